//! The one place that lets a fix stay safe. Whoever proposes it vouches only for its meaning. It is
//! safe if, besides, it loses no text, the text is known to be PTX, its statement is clean
//! afterwards, and no toolkit calls for it that the user did not name.

use super::Judge;
use crate::analysis::Faults;
use crate::diagnostic::{Edit, Severity};
use crate::finding::{Finding, Proposal};
use crate::isa::Gate;
use crate::text::{Span, Utf16};

/// Judges the fixes of one verdict.
pub(super) struct Safety<'s> {
    judge: &'s Judge<'s>,
    /// Where each error starts that no safe fix cures, in source order.
    lasting: Vec<u32>,
}

impl<'s> Safety<'s> {
    pub(super) fn new(judge: &'s Judge, faults: &Faults) -> Self {
        let mut safety = Self {
            judge,
            lasting: Vec::new(),
        };
        let unlisted = &faults.unlisted;
        let mut lasting = unlisted.incurable.clone();
        for curable in &unlisted.curable {
            if !safety.passes(&unlisted.remedies[usize::from(curable.remedy)].1) {
                lasting.push(curable.replaced.start);
            }
        }
        for finding in &faults.list {
            let cures = |proposal: &Proposal| {
                proposal.fix.safe
                    && safety.passes(&proposal.gates)
                    && safety.objection(finding, &proposal.fix.edits).is_none()
            };
            if finding.severity == Severity::Error && !finding.proposals.iter().any(cures) {
                lasting.push(finding.span.start);
            }
        }
        lasting.sort_unstable();
        safety.lasting = lasting;
        safety
    }

    /// Leaves to a person each fix of `finding` that is not safe, and says why.
    pub(super) fn vet(&self, mut finding: Finding) -> Finding {
        let mut proposals = std::mem::take(&mut finding.proposals);
        for Proposal { fix, .. } in proposals.iter_mut().filter(|found| found.fix.safe) {
            if let Some(why) = self.objection(&finding, &fix.edits) {
                fix.safe = false;
                fix.cost = Some(match &fix.cost {
                    Some(cost) => format!("{why} {cost}"),
                    None => why.to_owned(),
                });
            }
        }
        Finding {
            proposals,
            ..finding
        }
    }

    /// The safe fixes of the errors that the report has no room for.
    pub(super) fn unlisted_fixes(&self, faults: &Faults) -> Vec<Edit> {
        let mut edits = Vec::new();
        for curable in &faults.unlisted.curable {
            let (text, gates) = &faults.unlisted.remedies[usize::from(curable.remedy)];
            let edit = [Edit::new(curable.replaced, text)];
            if self.passes(gates) && self.flaw(Some(curable.statement), &edit).is_none() {
                edits.extend(edit);
            }
        }
        edits
    }

    fn passes(&self, gates: &[Gate]) -> bool {
        gates.iter().all(|gate| gate.allows(self.judge.setting))
    }

    fn objection(&self, finding: &Finding, edits: &[Edit]) -> Option<&'static str> {
        let is_unasked = finding.depends_on_toolkit && !self.judge.is_toolkit_named;
        self.flaw(finding.statement, edits)
            .or(is_unasked.then_some("Not every toolkit needs this, and none was named."))
    }

    fn flaw(&self, statement: Option<Span>, edits: &[Edit]) -> Option<&'static str> {
        let analysis = self.judge.analysis;
        if !analysis.is_ptx {
            Some("This text may not be PTX.")
        } else if edits.iter().any(|edit| loses_text(edit, analysis.source)) {
            Some("Some of the text is lost.")
        } else if statement.is_some_and(|statement| self.stays_wrong(statement)) {
            Some("The statement has another error.")
        } else {
            None
        }
    }

    fn stays_wrong(&self, statement: Span) -> bool {
        let first = self.lasting.partition_point(|at| *at < statement.start);
        self.lasting
            .get(first)
            .is_some_and(|at| *at < statement.end)
    }
}

/// Whether the edit drops a comment, or a visible character that is not ASCII.
fn loses_text(edit: &Edit, source: &[u8]) -> bool {
    let weight = |text: &str| {
        let is_invisible =
            |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200d}');
        let counts = |c: &char| *c == '/' || !(c.is_ascii() || is_invisible(*c));
        text.chars().filter(counts).count()
    };
    // The one fix for UTF-16 decodes it whole, or is not offered.
    weight(&String::from_utf8_lossy(&source[edit.span.clone()])) > weight(&edit.text)
        && Utf16::of(source).is_none()
}
