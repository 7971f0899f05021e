//! Advice on approximate f64 arithmetic, where the nearest legal spelling can be a trap.

use super::analyzer::Analyzer;
use super::opcode::Opcode;
use crate::code::Code;
use crate::diagnostic::{Fix, Severity};
use crate::finding::{Finding, Proposal};
use crate::isa::{Root, Word};
use crate::syntax::Instruction;
use crate::text::Span;

const COARSE: &str =
    "keeps only 20 mantissa bits, fewer than f32 has, and flushes subnormals to zero";

/// The functions with no f64 instruction, and libdevice's name for each.
const LIBDEVICE: [(&str, &str); 5] = [
    ("ex2", "__nv_exp2"),
    ("lg2", "__nv_log2"),
    ("sin", "__nv_sin"),
    ("cos", "__nv_cos"),
    ("tanh", "__nv_tanh"),
];

/// How many instructions may stand between a first guess and the step that refines it.
const REFINED_WITHIN: usize = 24;

/// A legal `rcp.approx.ftz.f64`. Compilers use it as the first guess of Newton's iteration, whose
/// step is an `fma`, so it gets its hint only if no such step follows.
pub(super) struct Reciprocal<'a> {
    opcode: Span,
    /// The registers that hold the result.
    holders: Vec<&'a [u8]>,
    instructions_since: usize,
}

impl Analyzer<'_> {
    pub(super) fn note_reciprocal(&mut self, instruction: &Instruction) {
        let result = instruction.operands.iter().take(1);
        self.reciprocals.push(Reciprocal {
            opcode: instruction.opcode,
            holders: result.map(|operand| operand.span.of(self.source)).collect(),
            instructions_since: 0,
        });
    }

    #[cold]
    pub(super) fn follow_reciprocals(&mut self, instruction: &Instruction) {
        let source = self.source;
        let root = Opcode::new(instruction.opcode, source).root;
        self.reciprocals.retain_mut(|reciprocal| {
            reciprocal.instructions_since += 1;
            let mut texts = instruction
                .operands
                .iter()
                .map(|operand| operand.span.of(source));
            let result = texts.next();
            let is_read = texts.any(|text| reciprocal.holders.contains(&text));
            if is_read && matches!(root, "mov" | "neg") {
                reciprocal.holders.extend(result);
            }
            !(is_read && matches!(root, "fma" | "mad"))
        });
        self.report_reciprocals(REFINED_WITHIN);
    }

    /// Gives up on those that `patience` instructions have not refined.
    pub(super) fn report_reciprocals(&mut self, patience: usize) {
        let is_due = |reciprocal: &mut Reciprocal| reciprocal.instructions_since >= patience;
        for reciprocal in self.reciprocals.extract_if(.., is_due) {
            self.faults
                .add_with(Severity::Hint, || coarse_reciprocal(reciprocal.opcode));
        }
    }
}

fn coarse_reciprocal(opcode: Span) -> Finding {
    let finding = Finding::new(
        Severity::Hint,
        Code::LowPrecision,
        opcode,
        format!("`rcp.approx.ftz.f64` {COARSE}"),
    );
    let fix = Fix::replace("Use rcp.rn.f64", opcode, "rcp.rn.f64")
        .risking("It is slower, and needless if the result is refined afterwards.");
    finding
        .help("For a full-precision result, use `rcp.rn.f64`.".to_owned())
        .fix(fix)
}

/// Improves the finding on an illegal opcode, if it is one of these. `unary` is the statement, if
/// its operands are those of an f64 function.
pub(super) fn advise(
    mut finding: Finding,
    root: &Root,
    opcode: &Opcode,
    unary: Option<&Instruction>,
    source: &[u8],
) -> Finding {
    if !opcode.has("f64") {
        return finding;
    }
    if let Some((name, function)) = LIBDEVICE.iter().find(|(name, _)| *name == root.name) {
        let span = Word::named(b"f64").map_or(opcode.span, |word| opcode.span_of(word));
        let help = format!(
            "Call libdevice's `{function}`, or a software routine of your own. `{name}.approx.f32` is legal, at far lower precision."
        );
        let mut finding = Finding::error(
            Code::IllegalType,
            span,
            format!("`{name}` has no f64 form, on any GPU"),
        )
        .help(help);
        finding
            .proposals
            .extend(unary.and_then(|instruction| detour(root, instruction, source)));
        return finding;
    }
    let coarse = finding
        .proposals
        .iter_mut()
        .find(|proposal| proposal.fix.edits[0].text == "rcp.approx.ftz.f64");
    if let Some(proposal) = coarse {
        proposal.fix = Fix {
            title: "Add .ftz: 20 bits".to_owned(),
            ..proposal.fix.clone()
        }
        .risking(format!("It {COARSE}."));
        finding.help = Some(format!(
            "Use `rcp.rn.f64`. `rcp.approx.ftz.f64` is legal too, but {COARSE}."
        ));
    }
    finding
}

/// Narrows to f32, computes there, and widens again.
fn detour(root: &Root, instruction: &Instruction, source: &[u8]) -> Option<Proposal> {
    let [result, argument] = &instruction.operands[..] else {
        return None;
    };
    let words = ["approx", "f32"].map(|word| Word::named(word.as_bytes()));
    let gate = root.matches(&words).next()?.form.gate;
    let text = |span: Span| String::from_utf8_lossy(span.of(source));
    let guard = text(Span {
        end: instruction.opcode.start,
        ..instruction.span
    });
    let (name, result, argument) = (root.name, text(result.span), text(argument.span));
    let block = format!(
        "{{ .reg .f32 %narrow; cvt.rn.f32.f64 %narrow, {argument}; {name}.approx.f32 %narrow, %narrow; {guard}cvt.f64.f32 {result}, %narrow; }}"
    );
    let fix = Fix::replace("Compute it in f32", instruction.span, block);
    Some(Proposal {
        fix: fix.risking("The result has f32's range, and about 22 correct bits at best."),
        gates: vec![gate],
    })
}
