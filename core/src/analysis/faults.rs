//! What is wrong under every toolkit and arch.

use crate::diagnostic::Severity;
use crate::finding::Finding;
use crate::isa::Gate;
use crate::limits;
use crate::text::Span;

/// The most distinct replacements that are kept for errors past the limit.
const MOST_REMEDIES: usize = 256;

#[derive(Clone, Default)]
pub(crate) struct Faults {
    /// As many findings as [`Room`] allows.
    pub(crate) list: Vec<Finding>,
    pub(crate) errors: usize,
    pub(crate) warnings: usize,
    /// Of any severity, listed or not.
    pub(crate) found: usize,
    pub(crate) room: Room,
    pub(crate) unlisted: Unlisted,
}

/// How many more findings of each severity may be listed.
#[derive(Clone, Copy)]
pub(crate) struct Room([usize; 3]);

impl Default for Room {
    fn default() -> Self {
        Self([limits::DIAGNOSTICS; 3])
    }
}

impl Room {
    pub(super) const NONE: Self = Self([0; 3]);

    pub(crate) fn for_errors(self) -> usize {
        self.0[Severity::Error as usize]
    }

    /// Returns whether there was any.
    pub(crate) fn take(&mut self, severity: Severity) -> bool {
        let left = &mut self.0[severity as usize];
        let had_room = *left > 0;
        *left -= usize::from(had_room);
        had_room
    }
}

/// The errors past the limit, in a few bytes each, so that one round of fixing can reach them all.
#[derive(Clone, Default)]
pub(crate) struct Unlisted {
    /// Where each error without a safe fix starts.
    pub(crate) incurable: Vec<u32>,
    pub(crate) curable: Vec<Curable>,
    /// The text that a fix writes, and the gates that it must pass.
    pub(crate) remedies: Vec<(String, Vec<Gate>)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Curable {
    pub(crate) statement: Span,
    pub(crate) replaced: Span,
    /// An index into [`Unlisted::remedies`].
    pub(crate) remedy: u8,
}

impl Faults {
    pub(crate) fn add(&mut self, finding: Finding) {
        if self.count(finding.severity) {
            self.list.push(finding);
        } else if finding.severity == Severity::Error {
            match self.unlisted.curable_form(&finding) {
                Some(curable) => self.unlisted.curable.push(curable),
                None => self.unlisted.incurable.push(finding.span.start),
            }
        }
    }

    /// Counts a warning or a hint, and words it only if there is room to list it.
    pub(crate) fn add_with(&mut self, severity: Severity, finding: impl FnOnce() -> Finding) {
        debug_assert!(
            severity != Severity::Error,
            "an error goes through `add_error`"
        );
        if self.count(severity) {
            self.list.push(finding());
        }
    }

    /// The same for an error in the statement at `span`. Its fixes wait until it is listed.
    pub(crate) fn add_error(&mut self, span: Span, finding: impl FnOnce() -> Finding) {
        if self.has_room() {
            self.add(finding());
        } else {
            self.add_unlisted(span);
        }
    }

    pub(crate) fn add_unlisted(&mut self, span: Span) {
        self.found += 1;
        self.errors += 1;
        self.unlisted.incurable.push(span.start);
    }

    /// Whether the next error will be listed.
    pub(crate) fn has_room(&self) -> bool {
        self.room.for_errors() > 0
    }

    /// Returns whether to list it.
    fn count(&mut self, severity: Severity) -> bool {
        self.found += 1;
        self.errors += usize::from(severity == Severity::Error);
        self.warnings += usize::from(severity == Severity::Warning);
        self.room.take(severity)
    }
}

impl Unlisted {
    fn curable_form(&mut self, finding: &Finding) -> Option<Curable> {
        let statement = finding.statement?;
        let proposal = finding.proposals.iter().find(|found| found.fix.safe)?;
        let [edit] = &proposal.fix.edits[..] else {
            return None;
        };
        let is_same =
            |(text, gates): &(String, Vec<Gate>)| *text == edit.text && *gates == proposal.gates;
        let remedy = match self.remedies.iter().position(is_same) {
            Some(index) => index,
            None if self.remedies.len() == MOST_REMEDIES => return None,
            None => {
                let remedy = (edit.text.clone(), proposal.gates.clone());
                self.remedies.push(remedy);
                self.remedies.len() - 1
            }
        };
        Some(Curable {
            statement,
            replaced: Span::new(edit.span.start, edit.span.end),
            remedy: remedy as u8,
        })
    }
}
