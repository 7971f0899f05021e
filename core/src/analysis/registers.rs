//! The registers that a kernel's directives leave each thread, against the instructions that can
//! never make do with them. Only what is certain is refused: a kernel's own statements, under the
//! largest budget that any GPU gives.

use super::analyzer::Analyzer;
use super::notes::Note;
use crate::code::Code;
use crate::finding::Finding;
use crate::isa::Feature;
use crate::isa::limit::{FEWEST_REGISTERS, MOST_REGISTERS, SM_BLOCKS, SM_REGISTERS, SM_THREADS};
use crate::syntax::{Function, Instruction, Value};
use crate::text::Span;

const WARP: u64 = 32;

/// An SM has this many register files, and each warp lives in one.
const FILES: u64 = 4;

/// Registers are handed out in steps of this many.
const STEP: u64 = 8;

#[derive(Clone, Copy)]
struct Budget {
    registers: u64,
    /// The directive that sets it.
    cause: &'static str,
}

/// A `setmaxnreg`.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) opcode: Span,
    pub(super) statement: Span,
    is_increase: bool,
    count: u64,
}

#[derive(Clone)]
pub(super) struct Kernel {
    pub(super) function: usize,
    budget: Option<Budget>,
    /// Whether ptxas knows the count at entry, without which it ignores `setmaxnreg`.
    has_entry_count: bool,
    first_change: Option<Span>,
    highest_increase: u64,
    highest_decrease: Option<(u64, Span)>,
    hungriest: Option<(u64, Span)>,
}

#[derive(Default)]
pub(super) struct Registers {
    pub(super) kernels: Vec<Kernel>,
    /// The highest `setmaxnreg.inc` in a device function, which any kernel may reach.
    increase_elsewhere: u64,
}

/// The product of a directive's values.
fn stated(kernel: &Function, name: &'static str) -> Option<(u64, &'static str)> {
    let values = kernel.directive(name)?.values.iter();
    let product = values.fold(1_u64, |all, number| all.saturating_mul(number.value as u64));
    (product > 0).then_some((product, name))
}

/// What `blocks` blocks on one SM leave each thread, if every SM holds them.
fn share(threads: u64, blocks: u64) -> Option<u64> {
    let warps = threads.div_ceil(WARP).saturating_mul(blocks);
    if warps > SM_THREADS / WARP || blocks > SM_BLOCKS {
        return None;
    }
    let registers = SM_REGISTERS / (warps.next_multiple_of(FILES) * WARP) / STEP * STEP;
    Some(registers.min(MOST_REGISTERS))
}

impl Registers {
    pub(super) fn open_kernel(&mut self, kernel: &Function, function: usize) {
        let most = stated(kernel, ".maxnreg");
        let threads = stated(kernel, ".maxntid").or(stated(kernel, ".reqntid"));
        let bounds = threads.zip(stated(kernel, ".minnctapersm"));
        let of_blocks = bounds.and_then(|((threads, _), (blocks, cause))| {
            let registers = share(threads, blocks)?;
            Some(Budget { registers, cause })
        });
        // `.maxnreg` overrides a thread count, but not a count of blocks.
        let own = match (most, threads) {
            (Some((most, cause)), _) => (most <= MOST_REGISTERS).then(|| Budget {
                registers: most.max(FEWEST_REGISTERS),
                cause,
            }),
            (None, Some((threads, cause))) => {
                share(threads, 1).map(|registers| Budget { registers, cause })
            }
            (None, None) => None,
        };
        let budget = match (own, of_blocks) {
            (Some(own), Some(of_blocks)) if of_blocks.registers < own.registers => Some(of_blocks),
            _ => own,
        };
        self.kernels.push(Kernel {
            function,
            budget,
            has_entry_count: most.is_some() || bounds.is_some(),
            first_change: None,
            highest_increase: 0,
            highest_decrease: None,
            hungriest: None,
        });
    }

    fn kernel(&mut self, current: Option<usize>) -> Option<&mut Kernel> {
        let last = self.kernels.last_mut();
        last.filter(|kernel| Some(kernel.function) == current)
    }

    pub(super) fn note_demand(&mut self, current: Option<usize>, opcode: Span, registers: u64) {
        if let Some(kernel) = self.kernel(current) {
            keep_highest(&mut kernel.hungriest, registers, opcode);
        }
    }

    pub(super) fn note_change(&mut self, current: Option<usize>, change: Change) {
        let count = change.count;
        let Some(kernel) = self.kernel(current) else {
            if change.is_increase {
                self.increase_elsewhere = self.increase_elsewhere.max(count);
            }
            return;
        };
        kernel.first_change.get_or_insert(change.opcode);
        if change.is_increase {
            kernel.highest_increase = kernel.highest_increase.max(count);
        } else {
            keep_highest(&mut kernel.highest_decrease, count, change.statement);
        }
    }
}

fn keep_highest(highest: &mut Option<(u64, Span)>, count: u64, span: Span) {
    if highest.is_none_or(|(known, _)| known < count) {
        *highest = Some((count, span));
    }
}

impl Analyzer<'_> {
    /// An instruction that holds all of its vectors in registers at once, and `spare` more.
    pub(super) fn note_register_demand(&mut self, instruction: &Instruction, spare: u64) {
        let (opcode, mut registers) = (instruction.opcode, spare);
        for operand in &instruction.operands {
            if let Value::Vector(parts) = operand.value {
                registers += instruction.parts(parts).len() as u64;
            }
        }
        self.note(Note::Demand { opcode, registers });
    }

    pub(super) fn note_register_change(&mut self, instruction: &Instruction) {
        let Some(Value::Constant(count)) = instruction.operands.first().map(|first| first.value)
        else {
            return;
        };
        let opcode = instruction.opcode;
        self.note(Note::Change(Change {
            opcode,
            statement: instruction.span,
            is_increase: opcode.of(self.source).starts_with(b"setmaxnreg.inc"),
            count: (count.integer().unwrap_or(0) as u64).min(MOST_REGISTERS),
        }));
    }

    /// Returns what code generation refuses.
    pub(super) fn check_registers(&mut self) -> Vec<Finding> {
        let Registers {
            kernels,
            increase_elsewhere,
        } = std::mem::take(&mut self.registers);
        let mut faults = Vec::new();
        for kernel in kernels {
            if let Some(span) = kernel.first_change.filter(|_| !kernel.has_entry_count) {
                self.faults.add(ignored(span));
            }
            let Some(budget) = kernel.budget else {
                continue;
            };
            if let Some((needed, span)) = kernel.hungriest
                && needed > budget.registers
            {
                faults.push(self.too_few(needed, span, budget));
            }
            let most = budget
                .registers
                .max(kernel.highest_increase)
                .max(increase_elsewhere);
            match kernel.highest_decrease {
                Some((count, span)) if count > most => faults.push(no_decrease(count, span, most)),
                Some((count, span)) if count == most => {
                    self.requirements
                        .note_feature(Feature::DecreaseToMost, span);
                }
                _ => {}
            }
        }
        faults
    }

    fn too_few(&self, needed: u64, span: Span, Budget { registers, cause }: Budget) -> Finding {
        let message = format!(
            "{} alone needs {needed} registers, but `{cause}` leaves each thread at most {registers}",
            self.quote(span)
        );
        let help = "Use a smaller shape, or allow more registers: `setmaxnreg.inc` does not count. ptxas reports this as C7602 or C7600.";
        Finding::error(Code::ResourceLimit, span, message).help(help.to_owned())
    }
}

fn no_decrease(count: u64, span: Span, most: u64) -> Finding {
    let message = format!(
        "`setmaxnreg.dec` cannot lower the count to {count}: this kernel never has more than {most} registers"
    );
    let help = "Use `setmaxnreg.inc` to raise the count. ptxas reports this as C7406.";
    Finding::error(Code::ResourceLimit, span, message).help(help.to_owned())
}

fn ignored(span: Span) -> Finding {
    let message = "ptxas ignores `setmaxnreg`, since it cannot tell how many registers this kernel starts with";
    let help = "State `.maxnreg`, or `.minnctapersm` with `.maxntid` or `.reqntid`. ptxas reports this as C7508.";
    Finding::warning(Code::IgnoredSetmaxnreg, span, message).help(help.to_owned())
}
