//! Runs the parser from one function's body to the next, so that its caller may pass over a body.

use std::mem::take;

use super::lexer::Lexer;
use super::parser::Parser;
use super::token::{Kind, Token};
use super::{Instruction, Listener};
use crate::text::Span;

/// Reads a whole module, or with `is_fragment` the statements of a body that may lack all else.
pub(crate) fn parse(source: &[u8], is_fragment: bool, listener: &mut dyn Listener) {
    Reader::new(source, is_fragment, listener).read_rest(listener);
}

/// What the parser keeps between two items of a module.
pub(crate) struct Reader<'a> {
    lexer: Lexer<'a>,
    token: Token,
    previous: Span,
    instruction: Instruction,
    gave_up: bool,
    is_fragment: bool,
    /// Off only in the test that compares them with the grammar proper.
    pub(crate) takes_short_ways: bool,
}

impl<'a> Reader<'a> {
    /// Reads the header.
    pub(crate) fn new(source: &'a [u8], is_fragment: bool, listener: &mut dyn Listener) -> Self {
        let mut lexer = Lexer::new(source);
        let mut reader = Self {
            token: lexer.next(),
            lexer,
            previous: Span::default(),
            instruction: Instruction::default(),
            gave_up: false,
            is_fragment,
            takes_short_ways: true,
        };
        reader.resume(listener, &mut |parser| parser.module_header());
        reader
    }

    /// Reads up to the brace that opens a function's body, and returns it. The listener has then
    /// heard of the function. `None` ends the module.
    pub(crate) fn next_body(&mut self, listener: &mut dyn Listener) -> Option<Span> {
        let brace = self.body_before(usize::MAX, listener);
        if brace.is_none() {
            for (oddity, span) in take(&mut self.lexer.oddities) {
                listener.oddity(oddity, span);
            }
        }
        brace
    }

    /// As [`Self::next_body`], but reads only the items that start before `limit`.
    pub(crate) fn body_before(
        &mut self,
        limit: usize,
        listener: &mut dyn Listener,
    ) -> Option<Span> {
        let (is_fragment, mut brace) = (self.is_fragment, None);
        self.resume(listener, &mut |parser| {
            brace = parser.items(is_fragment, limit)
        });
        brace
    }

    pub(crate) fn read_rest(&mut self, listener: &mut dyn Listener) {
        while let Some(brace) = self.next_body(listener) {
            self.read_body(brace, listener);
        }
    }

    /// Where the next item starts. `None` at the end.
    pub(crate) fn position(&self) -> Option<usize> {
        (self.token.kind != Kind::End && !self.gave_up).then_some(self.token.span.start as usize)
    }

    pub(crate) fn last_token(&self) -> Span {
        self.previous
    }

    /// Returns all that the body took up, from `brace` on.
    pub(crate) fn read_body(&mut self, brace: Span, listener: &mut dyn Listener) -> Span {
        self.resume(listener, &mut |parser| parser.body(Some(brace)));
        brace.to(self.previous)
    }

    /// The listener hears only that `body` closes.
    pub(crate) fn pass_body(&mut self, body: Span, listener: &mut dyn Listener) {
        let start = body.end - 1;
        self.pass_to(Span { start, ..body });
        listener.close();
    }

    /// Goes on after `last_token`, with no word to a listener.
    pub(crate) fn pass_to(&mut self, last_token: Span) {
        self.lexer.position = last_token.end as usize;
        (self.previous, self.token) = (last_token, self.lexer.next());
    }

    fn resume(&mut self, listener: &mut dyn Listener, work: &mut dyn FnMut(&mut Parser)) {
        let mut parser = Parser {
            lexer: take(&mut self.lexer),
            token: self.token,
            previous: self.previous,
            listener,
            instruction: take(&mut self.instruction),
            open_braces: 0,
            statement_start: 0,
            gave_up: self.gave_up,
            takes_short_ways: self.takes_short_ways,
            depth: 0,
        };
        work(&mut parser);
        (self.lexer, self.token, self.previous) = (parser.lexer, parser.token, parser.previous);
        (self.instruction, self.gave_up) = (parser.instruction, parser.gave_up);
    }
}
