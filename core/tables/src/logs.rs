//! Compiles the message formats of the log reader, and what they mean.

use crate::data::Data;
use crate::data::tsv::Row;

/// Each is compiled to the byte of its place here, from 1. `explain::pattern::LogSlot` has the same order.
const SLOTS: [&str; 14] = [
    "target", "floor", "only", "ptx", "need", "max", "cuda", "driver", "shown", "line", "code",
    "gpu", "n", "...",
];

pub fn signals(data: &Data) -> String {
    let rows = data.table("logs/signals.tsv");
    let variants: Vec<String> = rows.iter().map(|row| camel(row.get("signal"))).collect();
    let meanings = rows.iter().map(|row| {
        let candidates = row.optional("candidates").unwrap_or_default().split_whitespace();
        let candidates: String = candidates.map(|cause| format!("Cause::{},", camel(cause))).collect();
        format!(
            "Meaning {{ cause: Cause::{}, candidates: &[{candidates}], summary: {:?}, advice: {:?} }},\n",
            camel(row.get("cause")),
            row.optional("summary").unwrap_or_default(),
            row.optional("advice"),
        )
    });
    format!(
        "#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)] pub(super) enum Signal {{ {} }}\n\
         static MEANINGS: &[Meaning] = &[{}];",
        variants.join(","),
        meanings.collect::<String>()
    )
}

pub fn formats(data: &Data) -> String {
    let rows = data.table("logs/formats.tsv");
    let rows = rows.iter().map(|row| {
        let means = match row.get("means").strip_prefix("fact-") {
            Some(kind) => format!("Means::{}", camel(kind)),
            None => format!("Means::Signal(Signal::{})", camel(row.get("means"))),
        };
        format!("({means}, {:?}),\n", pattern(row))
    });
    format!(
        "static FORMATS: &[(Means, &str)] = &[{}];",
        rows.collect::<String>()
    )
}

/// Lower-case letters and digits, with a control character for each slot.
fn pattern(row: &Row) -> String {
    let mut pattern = String::new();
    for (index, piece) in row.get("format").split(['{', '}']).enumerate() {
        if index % 2 == 0 {
            pattern.extend(
                piece
                    .to_lowercase()
                    .chars()
                    .filter(char::is_ascii_alphanumeric),
            );
        } else {
            let slot = SLOTS.iter().position(|slot| *slot == piece);
            let slot = slot.unwrap_or_else(|| panic!("{}: no slot `{piece}`", row.place));
            pattern.push(char::from(slot as u8 + 1));
        }
    }
    let indexable = pattern.len() > 2
        && pattern
            .bytes()
            .take(2)
            .all(|byte| byte.is_ascii_alphanumeric());
    assert!(indexable, "{}: a format begins with two letters", row.place);
    pattern
}

fn camel(kebab: &str) -> String {
    let words = kebab
        .split('-')
        .map(|word| word[..1].to_uppercase() + &word[1..]);
    words.collect()
}
