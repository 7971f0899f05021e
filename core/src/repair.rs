//! Applies safe fixes until nothing changes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::diagnostic::{Edit, Severity};
use crate::verdict::Report;

/// How many rounds may pass without a new low in errors. A fix can uncover errors, so one is too few.
const PATIENCE: usize = 20;

/// A text after its safe fixes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fixed<'a> {
    /// The source itself, byte for byte, if `applied` is 0.
    pub text: Cow<'a, [u8]>,
    /// How many fixes went into it.
    pub applied: usize,
}

/// Applies the first safe fix of each error that `check` reports, and checks again, until no error
/// has one. Of two fixes that overlap, the later waits for the next round.
///
/// Configurations may pull a header both ways for ever. The result is then the first text that had
/// the fewest errors. Either way, a second call changes nothing.
///
/// ```
/// use caniptx_core::{analyze, apply_safe_fixes};
///
/// let source = ".version 8.7\n.target sm_120\n.entry k() { .reg .f64 x; sqrt.approx.f64 x, x; }";
/// let fixed = apply_safe_fixes(source.as_bytes(), |text| vec![analyze(text).verdict(None, None)]);
/// assert_eq!(*fixed.text, *source.replace("approx", "rn").as_bytes());
/// assert_eq!(fixed.applied, 1);
/// ```
pub fn apply_safe_fixes(source: &[u8], check: impl Fn(&[u8]) -> Vec<Report>) -> Fixed<'_> {
    let mut current = Fixed {
        text: Cow::Borrowed(source),
        applied: 0,
    };
    let (mut best, mut fewest, mut idle) = (current.clone(), usize::MAX, 0);
    while idle < PATIENCE {
        let reports = check(&current.text);
        let (edits, fixes) = compatible_edits(&reports, &current.text);
        if fixes == 0 {
            return current;
        }
        let next = Fixed {
            text: Cow::Owned(splice(&current.text, edits.into_values())),
            applied: current.applied + fixes,
        };
        let errors = reports.iter().map(|report| report.error_count).sum();
        if errors < fewest {
            (best, fewest, idle) = (current, errors, 0);
        }
        (current, idle) = (next, idle + 1);
    }
    best
}

/// The edits of one round by their start and their place in their fix, and the number of fixes that they belong to.
fn compatible_edits<'r>(
    reports: &'r [Report],
    text: &[u8],
) -> (BTreeMap<(usize, usize), &'r Edit>, usize) {
    let diagnostics = reports.iter().flat_map(|report| &report.diagnostics);
    let errors = diagnostics.filter(|diagnostic| diagnostic.severity == Severity::Error);
    let changes = |fix: &&[Edit]| {
        fix.iter()
            .any(|edit| text[edit.span.clone()] != *edit.text.as_bytes())
    };
    let listed =
        errors.filter_map(|error| Some(&error.fixes.iter().find(|fix| fix.safe)?.edits[..]));
    let unlisted = reports
        .iter()
        .flat_map(|report| report.unlisted_fixes.chunks(1));
    let safe = listed.chain(unlisted).filter(changes);
    let (mut taken, mut fixes) = (BTreeMap::<(usize, usize), &Edit>::new(), 0);
    for fix in safe {
        // Edits that only touch count too: neither was made with the other's text in mind.
        let collides = |edit: &Edit| {
            taken
                .range(..=(edit.span.end, usize::MAX))
                .next_back()
                .is_some_and(|(_, other)| other.span.end >= edit.span.start)
        };
        if !fix.iter().any(collides) {
            taken.extend(
                fix.iter()
                    .enumerate()
                    .map(|(index, edit)| ((edit.span.start, index), edit)),
            );
            fixes += 1;
        }
    }
    (taken, fixes)
}

/// `edits` are in source order, and do not overlap.
fn splice<'e>(text: &[u8], edits: impl Iterator<Item = &'e Edit>) -> Vec<u8> {
    let (mut spliced, mut kept_from) = (Vec::with_capacity(text.len()), 0);
    for edit in edits {
        spliced.extend(&text[kept_from..edit.span.start]);
        spliced.extend(edit.text.as_bytes());
        kept_from = edit.span.end;
    }
    spliced.extend(&text[kept_from..]);
    spliced
}
