//! Tells the things that people paste apart.

use super::{cpp, dump};
use crate::isa::Root;
use crate::syntax::opens_with_statement;

/// How PTX stands in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One whole module, read as strictly as ptxas reads it.
    Module,
    /// Statements that may lack a header, a kernel around them, and declarations.
    Fragment,
    /// The `asm("…")` statements of C++ source.
    InlineAsm,
    /// The modules in the output of `cuobjdump -ptx`.
    Dump,
}

impl Layout {
    /// The layout that `source` seems to have. Text that is no PTX at all counts as a module, whose
    /// one error then says what it is.
    pub fn of(source: &[u8]) -> Self {
        if dump::is_dump(source) {
            return Self::Dump;
        }
        let tokens = || cpp::Tokens::new(source).filter(|token| token.kind != cpp::Kind::Other);
        let text = |token: cpp::Token| &source[token.span.range()];
        let opening: Vec<&[u8]> = tokens().take(2).map(text).collect();
        let has_version =
            || tokens().any(|token| source[token.span.start as usize..].starts_with(b".version"));
        match opening[..] {
            [] | [b".", b"version"] => Self::Module,
            _ if cpp::statements(source).next().is_some() => Self::InlineAsm,
            _ if has_version() => Self::Module,
            [b"." | b"@" | b"{" | b"}", ..] => Self::Fragment,
            _ if opens_with_statement(source) => Self::Fragment,
            [word, ..] if Root::named(word).is_some() || source.contains(&b';') => Self::Fragment,
            _ => Self::Module,
        }
    }
}
