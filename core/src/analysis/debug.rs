//! The rules for debug information: each name is given once, and what `.loc` refers to exists.

use hashbrown::HashSet;

use super::analyzer::Analyzer;
use crate::code::Code;
use crate::syntax::Location;
use crate::text::Span;

#[derive(Default)]
pub(super) struct DebugData<'a> {
    pub(super) files: HashSet<i64>,
    /// They share no scope with other names.
    labels: HashSet<&'a [u8]>,
    positions: HashSet<[u32; 3]>,
    /// The labels that `function_name` refers to.
    function_names: Vec<Span>,
}

impl Analyzer<'_> {
    pub(super) fn declare_file(&mut self, index: i64, span: Span) {
        if !self.debug.files.insert(index) {
            let message = format!("another `.file` already has the index {index}");
            self.refuse(Code::DuplicateName, span, message);
        }
    }

    pub(super) fn declare_section_label(&mut self, name: Span) {
        if !self.debug.labels.insert(name.of(self.source)) {
            let message = format!("a section already has the label {}", self.quote(name));
            self.refuse(Code::DuplicateName, name, message);
        }
    }

    /// After another error, what seems to be missing may only have been skipped.
    fn has_seen_all(&self) -> bool {
        !self.extent.is_fragment() && self.faults.errors == 0
    }

    pub(super) fn note_location(&mut self, location: Location) {
        if let Some(inlined) = location.inlined {
            if self.has_seen_all() && !self.debug.positions.contains(&inlined.position) {
                let message = "`inlined_at` must name the place of an earlier `.loc`";
                self.refuse(Code::InvalidDirective, inlined.span, message);
            }
            self.debug.function_names.extend(inlined.function_name);
        }
        self.debug.positions.insert(location.position);
    }

    pub(super) fn resolve_function_names(&mut self) {
        let mut names = self.debug.function_names.iter().copied();
        let missing = names.find(|name| !self.debug.labels.contains(name.of(self.source)));
        if let Some(name) = missing.filter(|_| self.has_seen_all()) {
            let message = format!("no section has the label {}", self.quote(name));
            self.refuse(Code::UndefinedName, name, message);
        }
    }
}
