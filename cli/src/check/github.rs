//! Workflow commands, which GitHub Actions turns into annotations.

use caniptx_core::Severity;

use super::Checked;
use crate::output::printable;

pub fn render(checked: &Checked) -> String {
    let file = escape(checked.file).replace(':', "%3A").replace(',', "%2C");
    let findings = checked.merged.findings();
    let commands = findings.iter().map(|finding| {
        let diagnostic = finding.diagnostic;
        let level = match diagnostic.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Hint => "notice",
        };
        let (line, column, code) = (diagnostic.line, diagnostic.column, diagnostic.code);
        let message = escape(&finding.full_text());
        format!("::{level} file={file},line={line},col={column},title={code}::{message}\n")
    });
    let totals = checked
        .merged
        .notes_on_the_cut()
        .map(|note| format!("::notice file={file}::{note}\n"));
    commands.chain(totals).collect()
}

fn escape(text: &str) -> String {
    printable(
        &text
            .replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A"),
    )
}
