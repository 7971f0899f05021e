//! Merges a file's reports, so that what holds in several configurations is said once.

use std::collections::{BTreeMap, HashSet};

use caniptx_core::{Diagnostic, Report, Severity};

/// The most findings that are printed for one file. The summary has the true counts.
pub const MOST_SHOWN: usize = 50;

pub struct Finding<'a> {
    pub diagnostic: &'a Diagnostic,
    /// The configurations in which it arises, unless that is all of them.
    pub only_under: Option<String>,
}

impl Finding<'_> {
    /// Everything that there is to say, for formats that have one text field.
    pub fn full_text(&self) -> String {
        let diagnostic = self.diagnostic;
        let parts = [
            Some(&diagnostic.message),
            diagnostic.help.as_ref(),
            self.only_under.as_ref(),
        ];
        let parts: Vec<&str> = parts.into_iter().flatten().map(String::as_str).collect();
        parts.join("\n")
    }
}

pub struct Summary {
    pub is_ok: bool,
    pub tally: String,
    pub configuration: String,
}

/// Takes reports one at a time, and keeps no more of them than will be shown.
pub struct Merged {
    limit: usize,
    /// A library's inlined code brings the same hint dozens of times.
    has_each_hint_once: bool,
    /// Errors come first. Each has the indices of the reports that hold it.
    groups: BTreeMap<(Severity, usize, String), (Diagnostic, Vec<usize>)>,
    /// One for each report.
    pub summaries: Vec<Summary>,
    /// Whether any finding was left out for want of room.
    pub is_cut: bool,
}

impl Merged {
    pub fn new(limit: usize, has_each_hint_once: bool) -> Self {
        Self {
            limit,
            has_each_hint_once,
            groups: BTreeMap::new(),
            summaries: Vec::new(),
            is_cut: false,
        }
    }

    pub fn add(&mut self, mut report: Report) {
        let diagnostics = std::mem::take(&mut report.diagnostics);
        let listed = diagnostics
            .iter()
            .filter(|found| found.severity != Severity::Hint);
        self.is_cut |= listed.count() < report.error_count + report.warning_count;
        let mut hinted = HashSet::new();
        for diagnostic in diagnostics {
            let (severity, message) = (diagnostic.severity, diagnostic.message.clone());
            if self.has_each_hint_once
                && severity == Severity::Hint
                && !hinted.insert(message.clone())
            {
                continue;
            }
            let group = self
                .groups
                .entry((severity, diagnostic.span.start, message));
            let (_, under) = group.or_insert((diagnostic, Vec::new()));
            under.push(self.summaries.len());
            if self.groups.len() > self.limit {
                self.groups.pop_last();
                self.is_cut = true;
            }
        }
        self.summaries.push(Summary {
            is_ok: report.ok,
            tally: tally(&report),
            configuration: format!("CUDA {}, {}", report.cuda, report.arch),
        });
    }

    /// In source order.
    pub fn findings(&self) -> Vec<Finding<'_>> {
        let mut findings = Vec::new();
        for (diagnostic, under) in self.groups.values() {
            let only_under = (under.len() < self.summaries.len()).then(|| {
                let names = under
                    .iter()
                    .map(|index| &*self.summaries[*index].configuration);
                format!("under {}", names.collect::<Vec<_>>().join("; "))
            });
            findings.push(Finding {
                diagnostic,
                only_under,
            });
        }
        findings.sort_by_key(|finding| finding.diagnostic.span.start);
        findings
    }

    /// For each configuration, a sentence with the true counts, if any finding was left out.
    pub fn notes_on_the_cut(&self) -> impl Iterator<Item = String> {
        let summaries = self.summaries.iter().filter(|_| self.is_cut);
        summaries.map(|summary| {
            format!(
                "Not all findings are shown: {} ({})",
                summary.tally, summary.configuration
            )
        })
    }
}

/// `ok`, `ok, 1 warning` or `2 errors, 1 warning`.
fn tally(report: &Report) -> String {
    let count = |number, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    let errors = match report.error_count {
        0 => "ok".to_owned(),
        errors => count(errors, "error"),
    };
    match report.warning_count {
        0 => errors,
        warnings => format!("{errors}, {}", count(warnings, "warning")),
    }
}
