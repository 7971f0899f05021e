//! Finds what would compile, and then give wrong answers in silence.

use crate::data::Data;
use crate::data::isa::operands::{Operand, Shape};
use crate::data::isa::{Tables, probes};
use crate::data::measured::{self, Scales};
use crate::gates::Gates;

/// The words that may follow an operand. `Flags` in core has a constant for each.
const FLAGS: &[&str] = &[
    "wider",
    "reg",
    "const",
    "sink",
    "symbol",
    "sreg",
    "negate",
    "bare",
    "layered",
    "select",
    "select2",
    "select4",
    "merge",
    "mask2",
    "mask4",
    "pointer",
    "exact",
    "braced",
    "sampled",
    "sink2",
    "gap",
    "plain",
    "wide",
    "converted",
    "typed",
    "truncated",
    "arrivals",
    "loose",
    "freed",
];

/// Mistakes in the rows as they are written, each with its file and line.
pub fn mistakes(tables: &Tables) -> Vec<String> {
    let mut found = tables.mistakes.clone();
    for form in tables.forms.iter().chain(&tables.lax_forms) {
        for flag in form.signatures.iter().flat_map(|operands| flags(operands)) {
            if !FLAGS.contains(&flag) {
                found.push(format!("{}: `{flag}` is no flag", form.place));
            }
        }
    }
    found.dedup();
    found
}

fn flags(operands: &[Operand]) -> Vec<&str> {
    let mut all = Vec::new();
    for operand in operands {
        all.extend(operand.flags.iter().map(String::as_str));
        if let Shape::Tuple(parts) = &operand.shape {
            all.extend(flags(parts));
        }
    }
    all
}

/// The rows that ptxas has not been asked about, each with its file and line.
pub fn unmeasured(data: &Data, tables: &Tables) -> Vec<String> {
    let mut found = unmeasured_catalog(data);
    let gates = Gates::read(data);
    for subject in probes::all(data, tables) {
        if !gates.has(&subject) {
            found.push(format!(
                "{}: not measured; run `cargo xtask oracle gates`",
                subject.place
            ));
        }
    }
    found.dedup();
    found
}

/// A range such as `13.4+` would take in any toolkit or target that is added later. So each
/// measured file lists those that it is about.
fn unmeasured_catalog(data: &Data) -> Vec<String> {
    let (toolkits, targets) = (data.table("toolkits.tsv"), data.table("targets.tsv"));
    let files = measured::FILES.map(|file| Scales::stated_in(data, file));
    let mut found = Vec::new();
    let mut demand = |place: &str, name: &str, lists: fn(&Scales) -> &Vec<String>| {
        if !files
            .iter()
            .all(|scales| lists(scales).iter().any(|known| known == name))
        {
            found.push(format!(
                "{place}: {name} is not measured; run `cargo xtask oracle`"
            ));
        }
    };
    for row in toolkits
        .iter()
        .filter(|row| row.optional("ptxas").is_some())
    {
        demand(&row.place, row.get("cuda"), |scales| &scales.toolkits);
    }
    for row in &targets {
        demand(&row.place, row.get("target"), |scales| &scales.targets);
    }
    found
}
