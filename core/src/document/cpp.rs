//! Reads just enough C++ to find its `asm` statements. Nothing is preprocessed.

use memchr::{memchr, memmem};

use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An identifier or a number.
    Word,
    /// A string literal, whose span leaves out the quotes. A raw one has no escapes.
    Text {
        is_raw: bool,
    },
    Mark(u8),
    /// A character literal, or a byte that is not ASCII.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Span,
}

pub(super) struct Tokens<'a> {
    source: &'a [u8],
    position: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: &'a [u8]) -> Self {
        Self {
            source,
            position: 0,
        }
    }

    fn skip_space(&mut self) {
        loop {
            let rest = &self.source[self.position..];
            self.position += match rest {
                [b' ' | b'\t' | b'\r' | b'\n' | b'\\', ..] => 1,
                [0xc2, 0xa0, ..] => 2,
                [b'/', b'/', ..] => memchr(b'\n', rest).unwrap_or(rest.len()),
                [b'/', b'*', inside @ ..] => {
                    memmem::find(inside, b"*/").map_or(rest.len(), |end| end + 4)
                }
                _ => return,
            };
        }
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.skip_space();
        let (start, rest) = (self.position, &self.source[self.position..]);
        let whole = |kind, length| (kind, 0..length, length);
        let (kind, inside, length) = match *rest.first()? {
            b'R' if let Some((inside, length)) = raw_string(rest) => {
                (Kind::Text { is_raw: true }, inside, length)
            }
            b'"' => {
                let end = closing_quote(rest);
                (
                    Kind::Text { is_raw: false },
                    1..end,
                    rest.len().min(end + 1),
                )
            }
            b'\'' => whole(Kind::Other, rest.len().min(closing_quote(rest) + 1)),
            first @ (b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_') => {
                let continues = |byte: &&u8| {
                    byte.is_ascii_alphanumeric()
                        || **byte == b'_'
                        || **byte == b'\'' && first.is_ascii_digit()
                };
                whole(Kind::Word, rest.iter().take_while(continues).count())
            }
            0x80.. => whole(Kind::Other, 1),
            mark => whole(Kind::Mark(mark), 1),
        };
        self.position += length;
        Some(Token {
            kind,
            span: Span::new(start + inside.start, start + inside.end),
        })
    }
}

/// Where the literal that opens `text` is closed, or else where its line ends.
fn closing_quote(text: &[u8]) -> usize {
    let mut position = 1;
    loop {
        position += match text[position.min(text.len())..] {
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', _, ..] => 2,
            [byte, ..] if byte != text[0] && byte != b'\n' => 1,
            _ => return position.min(text.len()),
        };
    }
}

/// The inside and the length of `R"tag(inside)tag"`.
fn raw_string(text: &[u8]) -> Option<(std::ops::Range<usize>, usize)> {
    const LONGEST_TAG: usize = 16;
    let tag = text.strip_prefix(b"R\"")?;
    let tag = &tag[..tag
        .iter()
        .take(LONGEST_TAG + 1)
        .position(|byte| *byte == b'(')?];
    let (start, closing) = (tag.len() + 3, [b")", tag, b"\""].concat());
    Some(match memmem::find(&text[start..], &closing) {
        Some(length) => (start..start + length, start + length + closing.len()),
        None => (start..text.len(), text.len()),
    })
}

/// `asm volatile("template" : outputs : inputs : clobbers)`.
pub(super) struct Statement {
    pub(super) keyword: Span,
    /// The string literals that make up the PTX.
    pub(super) template: Vec<Token>,
    /// Outputs, then inputs.
    pub(super) operands: Vec<Operand>,
    /// Why it cannot be checked, to follow "since".
    pub(super) obstacle: Option<&'static str>,
}

/// `"=r"(expression)`.
pub(super) struct Operand {
    pub(super) constraint: Span,
    pub(super) expression: Span,
}

pub(super) fn statements(source: &[u8]) -> impl Iterator<Item = Statement> {
    let mut tokens = Tokens::new(source);
    std::iter::from_fn(move || {
        let mut keyword = None;
        loop {
            let token = tokens.next()?;
            match (token.kind, token.span.of(source), keyword) {
                (Kind::Word, b"asm" | b"__asm" | b"__asm__", _) => keyword = Some(token.span),
                (Kind::Word, b"volatile" | b"__volatile" | b"__volatile__" | b"inline", _) => {}
                (Kind::Mark(b'('), _, Some(keyword)) => {
                    return Some(statement(keyword, &mut tokens));
                }
                _ => keyword = None,
            }
        }
    })
}

/// Reads from after the opening parenthesis to the closing one.
fn statement(keyword: Span, tokens: &mut Tokens) -> Statement {
    let mut statement = Statement {
        keyword,
        template: Vec::new(),
        operands: Vec::new(),
        obstacle: None,
    };
    let (mut colons, mut constraint) = (0, None);
    while let Some(token) = tokens.next() {
        match (token.kind, colons) {
            (Kind::Mark(b')'), _) => return statement,
            (Kind::Mark(b';'), _) => break,
            (Kind::Mark(b':'), _) => colons += 1,
            (Kind::Text { .. }, 0) => statement.template.push(token),
            (Kind::Text { .. }, _) => constraint = Some(token.span),
            (Kind::Mark(b','), 1..) => {}
            (Kind::Mark(b'('), _) => {
                let expression = Span::new(token.span.end as usize, closing_parenthesis(tokens));
                statement
                    .operands
                    .extend(constraint.take().map(|constraint| Operand {
                        constraint,
                        expression,
                    }));
            }
            _ => statement.obstacle = Some("part of it comes from the preprocessor"),
        }
    }
    Statement {
        obstacle: Some("its parenthesis is never closed"),
        ..statement
    }
}

fn closing_parenthesis(tokens: &mut Tokens) -> usize {
    let mut depth = 1;
    let closing = tokens.find(|token| {
        depth +=
            i32::from(token.kind == Kind::Mark(b'(')) - i32::from(token.kind == Kind::Mark(b')'));
        depth == 0
    });
    closing.map_or(tokens.source.len(), |token| token.span.start as usize)
}
