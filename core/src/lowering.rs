//! Which operations on narrow floats are native under a decision, and which a compiler must expand.
//!
//! It is no field of [`Decision`], so that choosing a version does not need the instruction tables.

use serde::Serialize;

use crate::catalog::{PtxVersion, Suffix, Target, Toolkit};
use crate::compat;
use crate::isa::{Gate, Setting, first_match};
use crate::select::Decision;

include!(concat!(env!("OUT_DIR"), "/atlas_lowering.rs"));

/// How a compiler gets one operation on one narrow float.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Lowering {
    /// Such as `Add` or `From f32`.
    pub operation: &'static str,
    /// `f16`, `bf16`, `tf32`, `FP8`, `FP6` or `FP4`.
    pub format: &'static str,
    /// Whether it is native under the decision's version and target.
    pub native: Native,
    /// The instruction that does it, here or elsewhere. `None` if no GPU has one.
    pub instruction: Option<&'static str>,
    /// The same GPU's `a` or `f` target, if that would make it native.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with_target: Option<Target>,
    /// Failing that, the lowest later version that would.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with_ptx: Option<PtxVersion>,
    /// A compiler that went by the toolkit's highest version would decide otherwise.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub differs_from_toolkit: bool,
}

/// Whether a header has an instruction for an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Native {
    /// It has.
    Yes,
    /// The compiler must expand the operation.
    No,
    /// The instruction has not been measured.
    Unknown,
}

/// Each operation on each format, under the decision's version and target.
///
/// ```
/// use caniptx_core::{Native, Policy, lowering, select};
///
/// let decision = select("12.4".parse()?, "sm_86".parse()?, None, Policy::default());
/// let all = lowering(&decision);
/// let add = all.iter().find(|one| (one.operation, one.format) == ("Add", "bf16"));
/// assert_eq!(add.unwrap().native, Native::No);
/// # Ok::<(), caniptx_core::ParseError>(())
/// ```
pub fn lowering(decision: &Decision) -> Vec<Lowering> {
    let mut all = Vec::new();
    for (operation, by_format) in OPERATIONS {
        for (format, opcodes) in FORMATS.into_iter().zip(by_format) {
            all.push(lower(operation, format, opcodes, decision));
        }
    }
    all
}

fn lower(
    operation: &'static str,
    format: &'static str,
    opcodes: &'static str,
    decision: &Decision,
) -> Lowering {
    let Decision {
        cuda, target, ptx, ..
    } = *decision;
    let (own, first) = (
        legal(opcodes, cuda, ptx, target),
        opcodes.split_whitespace().next(),
    );
    let by_toolkit = legal(opcodes, cuda, cuda.max_ptx(), target);
    let mut lowering = Lowering {
        operation,
        format,
        native: Native::No,
        instruction: first,
        with_target: None,
        with_ptx: None,
        differs_from_toolkit: own.is_some() != by_toolkit.is_some(),
    };
    if own.is_some() {
        (lowering.native, lowering.instruction) = (Native::Yes, own);
    } else if let Some((suffixed, opcode)) = with_suffix(opcodes, decision) {
        (lowering.with_target, lowering.instruction) = (Some(suffixed), Some(opcode));
    } else if let Some((later, opcode)) = with_later_version(opcodes, decision) {
        (lowering.with_ptx, lowering.instruction) = (Some(later), Some(opcode));
    }
    lowering
}

fn with_suffix<'a>(opcodes: &'a str, decision: &Decision) -> Option<(Target, &'a str)> {
    let Decision {
        cuda, target, ptx, ..
    } = *decision;
    for suffix in [Suffix::Family, Suffix::Arch] {
        if let Some(other) = target.with_suffix(suffix)
            && compat::names(ptx, other)
            && let Some(opcode) = legal(opcodes, cuda, ptx, other)
        {
            return Some((other, opcode));
        }
    }
    None
}

fn with_later_version<'a>(opcodes: &'a str, decision: &Decision) -> Option<(PtxVersion, &'a str)> {
    let mut later = PtxVersion::all().filter(|ptx| *ptx > decision.ptx);
    later.find_map(|ptx| Some((ptx, legal(opcodes, decision.cuda, ptx, decision.target)?)))
}

/// The first of `opcodes` that is legal, in the eyes of the first ptxas that can read the header.
fn legal(opcodes: &str, toolkit: Toolkit, ptx: PtxVersion, target: Target) -> Option<&str> {
    let setting = Setting {
        toolkit: compat::first_reader(toolkit, Some(ptx), target),
        ptx,
        target,
    };
    opcodes.split_whitespace().find(|opcode| {
        let gates = gates(opcode);
        !gates.is_empty() && gates.iter().all(|gate| gate.allows(setting))
    })
}

/// The gates that an opcode must pass. None if it is no form of the tables.
fn gates(opcode: &str) -> Vec<Gate> {
    let Some(found) = first_match(opcode) else {
        return Vec::new();
    };
    let of_choices = found.choices.iter().filter_map(|choice| choice.gate);
    found.form.gate.varied_by(of_choices).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_opcode_is_a_form_of_the_tables() {
        let cells = OPERATIONS.iter().flat_map(|(_, by_format)| by_format);
        for opcode in cells.flat_map(|opcodes| opcodes.split_whitespace()) {
            assert!(!gates(opcode).is_empty(), "{opcode}");
        }
    }
}
