//! Tells a log from PTX, so that either can be sent to the right tool.

use super::clean::clean;
use super::scan::{LogHit, scan};

/// How much of either end of the text is looked at. This runs on every paste.
const SAMPLE: usize = 64 << 10;

/// What a pasted text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextKind {
    /// A PTX module or fragment.
    Ptx,
    /// Output with a message that [`explain`](crate::explain()) knows.
    Log,
    /// Neither, as far as can be told.
    Other,
}

/// Whether `text` is PTX or a log. A log that quotes PTX is a log; PTX whose comments or strings
/// quote an error is PTX.
pub fn text_kind(text: &[u8]) -> TextKind {
    let (head, rest) = text.split_at(text.len().min(SAMPLE));
    let sample = [head, &rest[rest.len().saturating_sub(SAMPLE)..]].join(&b'\n');
    let sample = without_comments(&String::from_utf8_lossy(&sample));
    let lines = || {
        sample
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
    };
    let prose: Vec<&str> = lines().filter(|line| !is_ptx(line)).collect();
    let hits = scan(&clean(prose.join("\n").as_bytes()));
    let has_header = lines().any(|line| line.starts_with(".version"));
    let mostly_ptx = prose.len() * 2 < lines().count() && lines().any(|line| line.ends_with(';'));
    match hits.iter().find_map(LogHit::signal) {
        Some(_) => TextKind::Log,
        None if has_header || mostly_ptx => TextKind::Ptx,
        None => TextKind::Other,
    }
}

fn without_comments(text: &str) -> String {
    let mut pieces = text.split("/*");
    let first = pieces.next().into_iter();
    let code =
        first.chain(pieces.map(|piece| piece.split_once("*/").map_or(piece, |(_, code)| code)));
    let code: String = code.collect();
    let lines = code.lines().map(|line| match line.split_once("//") {
        Some((code, _)) if !code.ends_with(':') => code,
        _ => line,
    });
    lines.collect::<Vec<&str>>().join("\n")
}

/// A directive, a brace, a label, or a statement whose first word has PTX's shape.
fn is_ptx(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    let directive = first.strip_prefix('.').is_some_and(|name| {
        name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && !name.is_empty()
    });
    let punctuation = line.len() == 1 && "{}()".contains(line);
    let label = first == line && line.ends_with(':');
    let opcode = first.starts_with('@')
        || first.contains('.') && !first.contains('(')
        || matches!(first, "ret;" | "exit;" | "bra");
    directive || punctuation || label || opcode && line.ends_with(';')
}
