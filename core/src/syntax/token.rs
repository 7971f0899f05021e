//! Tokens.

use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An identifier, a register or an opcode's first word.
    Name,
    /// A word after a dot, with the dot.
    Dotted,
    Number,
    /// With its quotes.
    Text,
    /// One character of punctuation. Operators of two are put together by the parser.
    Mark(u8),
    /// A character that PTX has no use for, or a string or comment that is never closed.
    Stray,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Span,
}
