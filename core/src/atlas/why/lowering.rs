//! Lays out which operations on narrow floats are native.

use crate::atlas::sheet::cell;
use crate::atlas::{Body, Cell, Instruction, Mark, Section, Topic};
use crate::lowering::{Lowering, Native, lowering};
use crate::prose::each;
use crate::select::Decision;

const LEGEND: [(Mark, &str, &str); 4] = [
    (Mark::Yes, "Native", ""),
    (Mark::Partly, "Native with that suffix or version", ""),
    (Mark::No, "The compiler must expand it", ""),
    (Mark::Absent, "Always expanded", "no GPU has it"),
];

const KEY: &str =
    "An outlined cell differs under the toolkit's own version. Arithmetic on FP6 or FP4 gives FP8.";

pub(super) fn section(decision: &Decision) -> Section {
    let all = lowering(decision);
    let (mut head, mut rows) = (vec![cell(&"Operation")], Vec::new());
    for by_format in all.chunk_by(|one, other| one.operation == other.operation) {
        if rows.is_empty() {
            head.extend(by_format.iter().map(|one| cell(&one.format)));
        }
        let mut row = vec![cell(&by_format[0].operation)];
        row.extend(by_format.iter().map(verdict));
        rows.push(row);
    }
    let note = format!(
        "Lowering must use the same decision as the header: PTX {} on {}.{}",
        decision.ptx,
        decision.target,
        contrast(decision, &all)
    );
    let matrix = Body::matrix(head, rows, &LEGEND, KEY);
    Section::new("Low-precision floats", &note, vec![matrix])
}

fn contrast(decision: &Decision, all: &[Lowering]) -> String {
    let own = decision.toolkit_max_ptx;
    let mut differing = Vec::new();
    for one in all.iter().filter(|one| one.differs_from_toolkit) {
        differing.push(format!(
            "{} ({})",
            one.format,
            one.operation.to_ascii_lowercase()
        ));
    }
    if decision.ptx == own {
        String::new()
    } else if differing.is_empty() {
        format!(" The toolkit's own PTX {own} gives the same answers.")
    } else {
        format!(
            " Going by the toolkit's own PTX {own}, a compiler would decide otherwise for {}.",
            each(differing)
        )
    }
}

fn verdict(one: &Lowering) -> Cell {
    let Some(opcode) = one.instruction else {
        return cell(&"")
            .mark(Mark::Absent)
            .detail("no GPU has an instruction");
    };
    let shown = match (one.native, one.with_target, one.with_ptx) {
        (Native::Yes, ..) => cell(&"native").mark(Mark::Yes),
        (Native::Unknown, ..) => cell(&"unknown").mark(Mark::Unknown),
        (_, Some(target), _) => cell(&target).mark(Mark::Partly),
        (_, _, Some(ptx)) => cell(&format_args!("PTX {ptx}")).mark(Mark::Partly),
        _ => cell(&"expand").mark(Mark::No),
    };
    let shown = shown.detail(opcode).chosen(one.differs_from_toolkit);
    match Instruction::of_opcode(opcode) {
        Some(instruction) => shown.to(Topic::Instruction(instruction)),
        None => shown,
    }
}
