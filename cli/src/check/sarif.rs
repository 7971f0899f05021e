//! SARIF 2.1.0, for code scanning. The document is written as the files finish.

use caniptx_core::Severity;
use serde_json::{Value, json};

use super::Checked;
use super::findings::Finding;
use crate::output::{self, Output};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

/// The most results for one file. Code scanning refuses a run with many more.
pub const MOST_RESULTS: usize = 10_000;

/// What one file adds to the document.
pub struct Results {
    /// With commas between them.
    text: String,
    notifications: Vec<Value>,
}

pub struct Document {
    has_results: bool,
    notifications: Vec<Value>,
}

impl Document {
    pub fn begin(output: &mut Output) -> Self {
        let tool = json!({"driver": {"name": "caniptx", "version": env!("CARGO_PKG_VERSION")}});
        output.write(&format!(
            r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"tool":{tool},"#
        ));
        output.write(r#""columnKind":"unicodeCodePoints","results":["#);
        Self {
            has_results: false,
            notifications: Vec::new(),
        }
    }

    pub fn add(&mut self, results: Results, output: &mut Output) {
        if !results.text.is_empty() {
            output.write(if self.has_results { ",\n" } else { "\n" });
            output.write(&results.text);
            self.has_results = true;
        }
        self.notifications.extend(results.notifications);
    }

    pub fn end(self, read_every_file: bool, output: &mut Output) {
        let mut invocation = json!({"executionSuccessful": read_every_file});
        if !self.notifications.is_empty() {
            // The document goes to a file, where nobody would see this.
            eprintln!(
                "warning: not all findings are in the SARIF document; its notifications have the counts"
            );
            invocation["toolExecutionNotifications"] = self.notifications.into();
        }
        let invocation = output::json(&invocation);
        output.line(format!(r#"],"invocations":[{invocation}]}}]}}"#));
    }
}

pub fn results(checked: &Checked) -> Results {
    let uri = uri(checked.file);
    let findings = checked.merged.findings();
    let results = findings
        .iter()
        .map(|finding| output::json(&result(&uri, finding)));
    let notification = |note: String| {
        json!({
            "level": "warning",
            "message": {"text": note},
            "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}}}],
        })
    };
    Results {
        text: results.collect::<Vec<String>>().join(",\n"),
        notifications: checked
            .merged
            .notes_on_the_cut()
            .map(notification)
            .collect(),
    }
}

fn result(uri: &str, finding: &Finding) -> Value {
    let diagnostic = finding.diagnostic;
    let level = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "note",
    };
    // A single brace would begin a placeholder.
    let text = finding.full_text().replace('{', "{{").replace('}', "}}");
    json!({
        "ruleId": diagnostic.code,
        "level": level,
        "message": {"text": text},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": uri},
            "region": {"startLine": diagnostic.line, "startColumn": diagnostic.column},
        }}],
    })
}

fn uri(file: &str) -> String {
    let path = file.replace(std::path::MAIN_SEPARATOR, "/");
    let encoded = path.trim_start_matches("./").bytes().map(|byte| {
        match byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        }
    });
    let scheme = match std::path::Path::new(file).is_absolute() {
        true if path.starts_with('/') => "file://",
        true => "file:///",
        false => "",
    };
    format!("{scheme}{}", encoded.collect::<String>())
}
