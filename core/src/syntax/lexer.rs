//! Splits bytes into tokens, and allocates nothing.

use std::ops::Range;

use memchr::{memchr, memchr2, memmem};

use super::bytes::Bytes;
use super::token::{Kind, Token};
use crate::diagnostic::Edit;
use crate::text::Span;

/// Something in how the file was saved that the lexer reads past, and that ptxas may not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Oddity {
    ByteOrderMark,
    /// A no-break or zero-width space, as web pages and word processors leave them.
    UnicodeSpace,
    NotAsciiComment,
    NotAsciiString,
    TrailingNul,
}

#[derive(Default)]
pub(super) struct Lexer<'a> {
    pub(super) source: &'a [u8],
    pub(super) position: usize,
    /// Of the last token. Only its kind is returned, which then stays in registers.
    start: usize,
    /// Of the comments and of the strings that are not ASCII, only the first is listed.
    pub(super) oddities: Vec<(Oddity, Span)>,
    /// Whether a comment, and whether a string, could still be the first that is not ASCII.
    watch_text: [bool; 2],
}

impl<'a> Lexer<'a> {
    pub(super) fn new(source: &'a [u8]) -> Self {
        let length = source
            .iter()
            .rposition(|byte| *byte != 0)
            .map_or(0, |last| last + 1);
        let nuls =
            (length < source.len()).then(|| (Oddity::TrailingNul, Span::new(length, source.len())));
        Self {
            source: &source[..length],
            position: 0,
            start: 0,
            oddities: nuls.into_iter().collect(),
            watch_text: [true; 2],
        }
    }

    /// A second lexer from here on, whose findings are dropped.
    pub(super) fn ahead(&self) -> Self {
        Self {
            oddities: Vec::new(),
            ..*self
        }
    }

    pub(super) fn at(&self, position: usize) -> u8 {
        Bytes(self.source).at(position)
    }

    /// The commonest tokens are taken here, in the caller, and spare it a call.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Token {
        let start = self.position;
        let kind = match self.at(start) {
            mark @ (b',' | b';') => self.take(Kind::Mark(mark), start, start + 1),
            _ => self.scan(),
        };
        let span = Span::new(self.start, self.position);
        Token { kind, span }
    }

    /// Takes the words of declarations and the marks of calls. It calls nothing but at its end, so
    /// it saves no registers, which would cost as much as the token.
    fn scan(&mut self) -> Kind {
        let bytes = Bytes(self.source);
        let start = bytes.space_end(self.position);
        self.position = start;
        let kind = match bytes.at(start) {
            b'a'..=b'z' | b'_' | b'$' => Kind::Name,
            b'.' if bytes.at(start + 1).is_ascii_lowercase() => Kind::Dotted,
            mark @ (b'(' | b')' | b'{' | b'}' | b'[' | b']' | b'=') => {
                return self.take(Kind::Mark(mark), start, start + 1);
            }
            _ => return self.scan_any(),
        };
        let end = bytes.name_end(start + 1);
        if kind == Kind::Dotted && bytes.at(end) == b':' {
            return self.scan_any();
        }
        self.take(kind, start, end)
    }

    #[inline(always)]
    fn take(&mut self, kind: Kind, start: usize, end: usize) -> Kind {
        (self.start, self.position) = (start, end);
        kind
    }

    #[inline(never)]
    fn scan_any(&mut self) -> Kind {
        let bytes = Bytes(self.source);
        let mut start = self.position;
        loop {
            start = bytes.space_end(start);
            let (kind, end) = match bytes.at(start) {
                b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' => (Kind::Name, bytes.name_end(start + 1)),
                b'%' if bytes.is_in_name(start + 1) => (Kind::Name, bytes.name_end(start + 1)),
                b'0'..=b'9' => (Kind::Number, bytes.number_end(start)),
                b'.' if bytes.at(start + 1).is_ascii_digit() => {
                    (Kind::Number, bytes.number_end(start))
                }
                b'.' if bytes.is_in_name(start + 1) => (Kind::Dotted, bytes.word_end(start + 1)),
                b'/' | b'"' | 0..=0x1f | 0x7f.. => match self.rare(start) {
                    (Some(kind), end) => (kind, end),
                    (None, end) => {
                        start = end;
                        continue;
                    }
                },
                mark => (Kind::Mark(mark), start + 1),
            };
            return self.take(kind, start, end);
        }
    }

    /// The token at `start` and its end, or the end of what counts as space there.
    #[inline(never)]
    fn rare(&mut self, start: usize) -> (Option<Kind>, usize) {
        let rest = &self.source[start..];
        let (kind, length) = match rest {
            [] => (Some(Kind::End), 0),
            [b'/', b'/', ..] => (
                None,
                self.free_text(start, memchr(b'\n', rest).unwrap_or(rest.len())),
            ),
            [b'/', b'*', inside @ ..] => match memmem::find(inside, b"*/") {
                Some(length) => (None, self.free_text(start, length + 4)),
                None => (Some(Kind::Stray), rest.len()),
            },
            [b'/', ..] => (Some(Kind::Mark(b'/')), 1),
            [b'"', inside @ ..] => match memchr2(b'"', b'\n', inside) {
                Some(length) if inside[length] == b'"' => {
                    (Some(Kind::Text), self.free_text(start, length + 2))
                }
                length => (Some(Kind::Stray), length.unwrap_or(inside.len()) + 1),
            },
            _ => self.character(start),
        };
        (kind, start + length)
    }

    /// Notes the first comment, and the first string, that is not ASCII, and returns `length`.
    fn free_text(&mut self, start: usize, length: usize) -> usize {
        let text = &self.source[start..start + length];
        let kind = usize::from(text[0] == b'"');
        if self.watch_text[kind] && !text.is_ascii() {
            self.watch_text[kind] = false;
            let oddity = [Oddity::NotAsciiComment, Oddity::NotAsciiString][kind];
            self.oddities
                .push((oddity, Span::new(start, start + length)));
        }
        length
    }

    fn character(&mut self, start: usize) -> (Option<Kind>, usize) {
        let window = &self.source[start..self.source.len().min(start + 4)];
        let character = window
            .utf8_chunks()
            .next()
            .and_then(|chunk| chunk.valid().chars().next());
        let length = character.map_or(1, char::len_utf8);
        let oddity = match character {
            Some('\u{feff}') if start == 0 => Oddity::ByteOrderMark,
            Some(other) if is_invisible(other) => Oddity::UnicodeSpace,
            _ => return (Some(Kind::Stray), length),
        };
        self.oddities
            .push((oddity, Span::new(start, start + length)));
        (None, length)
    }
}

/// Edits that replace with `?` all that is not ASCII in the strings of `source`, or else in its comments.
pub(crate) fn ascii_edits(source: &[u8], in_strings: bool) -> Vec<Edit> {
    let (mut lexer, mut edits) = (Lexer::new(source), Vec::new());
    loop {
        let gap = lexer.position;
        let token = lexer.next();
        let Range { mut start, end } = match (in_strings, token.kind) {
            (true, Kind::Text) => token.span.range(),
            (true, _) => 0..0,
            (false, _) => gap..token.span.start as usize,
        };
        for run in source[start..end].chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
            let is_space = String::from_utf8_lossy(run)
                .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
                .is_empty();
            if !run.is_ascii() {
                edits.push(Edit::new(
                    Span::new(start, start + run.len()),
                    if is_space { " " } else { "?" },
                ));
            }
            start += run.len();
        }
        if token.kind == Kind::End {
            return edits;
        }
    }
}

/// Whether `character` is a space, or takes up none.
pub(crate) fn is_invisible(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200d}')
}
