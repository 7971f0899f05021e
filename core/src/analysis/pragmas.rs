//! The rules for `.pragma`.

use super::analyzer::Analyzer;
use crate::code::Code;
use crate::isa::PRAGMAS;
use crate::syntax::Listener;
use crate::text::Span;

impl Analyzer<'_> {
    /// ptxas knows more pragmas than its manual lists. Inside a function it ignores any other.
    pub(super) fn check_pragma(&mut self, text: Span, at_module_level: bool) {
        let known = PRAGMAS
            .iter()
            .find(|(name, _)| text.of(self.source)[1..].starts_with(name.as_bytes()));
        match known {
            Some(_) if at_module_level => self.refuse(
                Code::InvalidDirective,
                text,
                "this pragma belongs inside a function",
            ),
            Some((_, feature)) => self.requirements.note_feature(*feature, text),
            None if at_module_level && text.of(self.source) != b"\"nounroll\"" => {
                self.skipped(text)
            }
            None => {}
        }
    }
}
