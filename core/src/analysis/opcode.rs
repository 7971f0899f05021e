//! An opcode's text, cut into its first word and its modifiers.

use crate::isa::{Root, Word};
use crate::text::Span;

pub(crate) struct Opcode<'a> {
    pub(crate) span: Span,
    pub(super) root: &'a str,
    /// Each without its dot, and its span with the dot.
    pub(super) modifiers: Vec<(&'a str, Span)>,
}

impl<'a> Opcode<'a> {
    pub(crate) fn new(span: Span, source: &'a [u8]) -> Self {
        let text = span.of(source);
        let word_at = |start: usize| {
            let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_:$%".contains(byte);
            let length = text[start..].iter().take_while(in_word).count();
            str::from_utf8(&text[start..start + length]).unwrap_or_default()
        };
        let modifiers = memchr::memchr_iter(b'.', text).map(|dot| {
            let (word, start) = (word_at(dot + 1), span.start as usize + dot);
            (word, Span::new(start, start + 1 + word.len()))
        });
        Self {
            span,
            root: word_at(0),
            modifiers: modifiers.collect(),
        }
    }

    pub(super) fn texts(&self) -> Vec<&'a str> {
        self.modifiers.iter().map(|(text, _)| *text).collect()
    }

    /// `None` stands for a modifier that no instruction takes.
    pub(super) fn words(&self) -> Vec<Option<Word>> {
        self.modifiers
            .iter()
            .map(|(text, _)| Word::named(text.as_bytes()))
            .collect()
    }

    /// Whether it can only be meant as PTX, be it legal or not. Other assembly languages have
    /// short suffixes, as in `add.w` and `b.ne`. Arm has types too, as in `vadd.f32`, but only on
    /// words that start with `v`, and never three modifiers.
    pub(super) fn is_surely_ptx(&self) -> bool {
        let may_be_arm =
            self.root.starts_with('v') && self.root != "vote" && self.modifiers.len() < 3;
        let is_word = self
            .root
            .starts_with(|first: char| first.is_ascii_alphabetic());
        let is_instruction = Root::named(self.root.as_bytes()).is_some();
        let tells = |(text, _): &(&str, Span)| match Word::named(text.as_bytes()) {
            Some(word) if is_instruction => word.text().len() > 1,
            Some(word) => word.as_type().is_some(),
            None => is_instruction && text.len() > 2 && text.contains(|c: char| c.is_ascii_digit()),
        };
        is_word && !may_be_arm && self.modifiers.iter().any(tells)
    }

    pub(super) fn has(&self, text: &str) -> bool {
        self.modifiers.iter().any(|(known, _)| *known == text)
    }

    /// Where `word` stands last, or else the whole opcode.
    pub(crate) fn span_of(&self, word: Word) -> Span {
        let found = self
            .modifiers
            .iter()
            .rfind(|(text, _)| *text == word.text());
        found.map_or(self.span, |(_, span)| *span)
    }
}

/// Whether some word of `text` can only be meant as a PTX instruction.
pub(crate) fn has_sure_instruction(text: &[u8]) -> bool {
    let mut words = text.split(|byte| !(byte.is_ascii_alphanumeric() || b"_.:%$".contains(byte)));
    words.any(|word| {
        word.contains(&b'.') && Opcode::new(Span::new(0, word.len()), word).is_surely_ptx()
    })
}
