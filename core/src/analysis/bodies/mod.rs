//! Functions' bodies, each on its own.
//!
//! A body sees only what the module declares before it, and changes none of that. So its [`Facts`]
//! hold in any reading that has come to it through the same declarations. Such a reading is *in
//! step*: the text between the bodies is the same, and each body so far has ended where expected.
//!
//! Only a body with nothing to report has facts. Any other is read in its turn, with all that came
//! before it, which keeps every finding exactly that of a plain reading.

pub(super) mod parallel;
pub(super) mod revision;
#[cfg(test)]
mod tests;

use std::mem::take;
use std::ops::Range;

use super::Analysis;
use super::analyzer::Analyzer;
use super::notes::Note;
use super::requirements::RequirementId;
use crate::syntax::Reader;
use crate::text::Span;

pub(crate) struct Body {
    /// With its braces.
    span: Span,
    facts: Option<Facts>,
}

/// All that a body adds to the analysis, or several bodies, one after another.
#[derive(Default)]
struct Facts {
    uses: Vec<Use>,
    notes: Vec<Note>,
}

type Use = (Span, RequirementId);

/// Where one text's facts stand among several.
struct Share {
    uses: Range<usize>,
    notes: Range<usize>,
}

impl Facts {
    fn of(&self, share: Share) -> (&[Use], &[Note]) {
        (&self.uses[share.uses], &self.notes[share.notes])
    }
}

/// Returns where in `list` they are.
fn append<T: Clone>(list: &mut Vec<T>, new: &[T]) -> Range<usize> {
    list.extend_from_slice(new);
    list.len() - new.len()..list.len()
}

impl Analysis<'_> {
    /// The text, less the bodies that are known to hold nothing but PTX.
    pub(crate) fn doubtful_text(&self) -> Vec<u8> {
        let (mut text, mut start) = (Vec::new(), 0);
        for body in self.bodies.iter().filter(|body| body.facts.is_some()) {
            text.extend_from_slice(&self.source[start..body.span.start as usize]);
            start = body.span.end as usize;
        }
        text.extend_from_slice(&self.source[start..]);
        text
    }
}

/// Where an analysis stood before the text whose facts are wanted.
struct Recording {
    found: usize,
    first_use: usize,
}

impl Analyzer<'_> {
    fn start_recording(&mut self) -> Recording {
        self.has_facts = true;
        self.notes.clear();
        Recording {
            found: self.faults.found,
            first_use: self.requirements.uses.len(),
        }
    }

    /// Adds the facts of the text at `span`, which has been read since `start`, if it has any.
    fn end_recording(&mut self, start: Recording, span: Span, facts: &mut Facts) -> Option<Share> {
        let is_quiet = take(&mut self.has_facts) && self.faults.found == start.found;
        // The lexer reports on what is not ASCII, and the spellings tell whether it is PTX at all.
        let has_facts = is_quiet && self.is_ptx && span.of(self.source).is_ascii();
        has_facts.then(|| Share {
            uses: append(&mut facts.uses, &self.requirements.uses[start.first_use..]),
            notes: append(&mut facts.notes, &self.notes),
        })
    }

    fn replay(&mut self, uses: &[Use], notes: &[Note]) {
        for &(span, id) in uses {
            self.requirements.note(id, span);
        }
        for &note in notes {
            self.note(note);
        }
    }

    /// Reads the body that `brace` opens. Returns its span, and what it has added to `facts`.
    fn record_body(
        &mut self,
        reader: &mut Reader,
        brace: Span,
        facts: &mut Facts,
    ) -> (Span, Option<Share>) {
        let (functions, start) = (self.functions.len(), self.start_recording());
        let span = reader.read_body(brace, self);
        self.has_facts &= self.functions.len() == functions;
        (span, self.end_recording(start, span, facts))
    }

    /// Does what reading the body at `span` would.
    fn replay_body(&mut self, reader: &mut Reader, span: Span, uses: &[Use], notes: &[Note]) {
        self.replay(uses, notes);
        reader.pass_body(span, self);
        #[cfg(test)]
        tests::count_replay();
    }
}
