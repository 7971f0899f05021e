//! Checks one instruction: its guard, its spelling, then its operands.

use super::analyzer::Analyzer;
use super::inline::is_stand_in;
use super::mismatch::{self, Mismatch};
use super::notes::Note;
use super::opcode::Opcode;
use super::operands::{Effect, Operands};
use super::spelling::{Candidate, Remark};
use super::symbols::{Meaning, Storage};
use super::{Requirement, Subject, reading};
use crate::code::Code;
use crate::diagnostic::{Fix, Severity};
use crate::finding::{Finding, Proposal};
use crate::isa::{Root, SpecialRegister, Type};
use crate::syntax::{Instruction, Listener};
use crate::text::Span;

impl<'a> Analyzer<'a> {
    pub(super) fn operands_of<'c>(&'c mut self, instruction: &'c Instruction) -> Operands<'c, 'a> {
        let Self {
            source,
            symbols,
            functions,
            effects,
            current,
            header,
            ..
        } = self;
        let in_kernel = current.is_some_and(|index| functions[index].is_kernel);
        Operands {
            source,
            symbols,
            functions,
            instruction,
            effects,
            extent: self.extent,
            in_kernel,
            independent_samplers: header.independent_samplers,
        }
    }

    #[inline]
    pub(super) fn check_instruction(&mut self, instruction: &Instruction) {
        if let Some(guard) = instruction.guard {
            self.check_guard(guard);
        }
        let candidates =
            self.spellings
                .resolve(instruction.opcode, self.source, &mut self.requirements);
        if !instruction.missing.is_empty() && !self.report_missing_marks(instruction, &candidates) {
            return;
        }
        if candidates.is_empty() {
            return self.report_misspelling(instruction);
        }
        match self.operands_of(instruction).first_fit(&candidates) {
            Ok(candidate) => self.accept(instruction, candidate),
            Err(mismatch) => self.report_mismatch(instruction, &candidates, mismatch),
        }
    }

    /// Returns whether to check the statement further. With a mark that is only a guess, all else
    /// that could be said of it would rest on that guess.
    #[cold]
    fn report_missing_marks(
        &mut self,
        instruction: &Instruction,
        candidates: &[Candidate],
    ) -> bool {
        let opcode = Opcode::new(instruction.opcode, self.source);
        if Root::named(opcode.root.as_bytes()).is_none() {
            return true;
        }
        let is_sure = instruction
            .missing
            .iter()
            .all(|missing| missing.statement.is_some())
            && self.operands_of(instruction).first_fit(candidates).is_ok();
        let reported = if is_sure {
            instruction.missing.len()
        } else {
            1
        };
        for mut missing in instruction.missing[..reported].iter().copied() {
            missing.statement = is_sure.then_some(instruction.span);
            self.faults.add(reading::missing_mark(missing, self.source));
        }
        is_sure
    }

    #[inline(never)]
    fn check_guard(&mut self, guard: Span) {
        let name = guard.of(self.source);
        match self.symbols.find(name).map(|symbol| symbol.meaning) {
            Some(Meaning::Variable(storage)) if storage.ty() == Some(Type::PRED) => {}
            Some(_) => self.refuse(
                Code::OperandType,
                guard,
                format!(
                    "{} guards this line, so it must be a .pred register",
                    self.quote(guard)
                ),
            ),
            None if self.extent.is_fragment() => {
                self.note_if_undeclared(guard, false);
                self.apply(Effect::Inferred(guard, Type::PRED));
            }
            None => match SpecialRegister::named(name).filter(|register| register.ty == Type::PRED)
            {
                Some(register) => self.apply(Effect::Special(register, guard)),
                None => self.faults.add_error(guard, || {
                    mismatch::undefined(guard, &self.symbols, self.source)
                }),
            },
        }
    }

    #[cold]
    fn report_mismatch(
        &mut self,
        instruction: &Instruction,
        candidates: &[Candidate],
        mismatch: Option<Mismatch>,
    ) {
        if !self.faults.has_room() {
            return self.faults.add_unlisted(instruction.opcode);
        }
        let mut finding = match mismatch {
            Some(mismatch) => mismatch.finding(instruction, &self.symbols, self.source),
            None => mismatch::operand_count(instruction, candidates, self.source),
        };
        finding
            .proposals
            .extend(self.respellings_that_fit(instruction));
        self.faults.add(finding.within(instruction.span));
    }

    #[inline(always)]
    fn accept(&mut self, instruction: &Instruction, candidate: &Candidate) {
        self.requirements
            .note(candidate.requirement, instruction.opcode);
        if self.names.is_some() {
            self.note_undeclared_operands(instruction);
        }
        for index in 0..self.effects.len() {
            self.apply(self.effects[index]);
        }
        if !self.reciprocals.is_empty() {
            self.follow_reciprocals(instruction);
        }
        if candidate.sets_registers {
            self.note_register_change(instruction);
        }
        if let Some(remark) = candidate.remark {
            self.remark(remark, candidate, instruction);
        }
    }

    #[cold]
    fn remark(&mut self, remark: Remark, candidate: &Candidate, instruction: &Instruction) {
        let (source, span) = (self.source, instruction.opcode);
        let opcode = || Opcode::new(span, source);
        let lenient = |word, what: &str| {
            Finding::lenient(opcode().span_of(word), &format!("{what} `{word}` here"))
        };
        match remark {
            Remark::Repeated(word) => self.faults.add_with(Severity::Warning, || {
                let fix = Fix::replace(
                    format!("Remove the second {word}"),
                    opcode().span_of(word),
                    "",
                );
                let mut finding = lenient(word, "a second");
                let gates = self.requirements.gates_of(candidate.requirement);
                finding.proposals.push(Proposal { fix, gates });
                finding
            }),
            Remark::NotInManual(word) => self
                .faults
                .add_with(Severity::Warning, || lenient(word, "the modifier")),
            Remark::Dated => {
                // Its finding waits for the verdict, but is a finding all the same.
                self.has_facts = false;
                self.note_modern_spelling(instruction);
            }
            Remark::LaxForm => self.lenient("this instruction as it is written", span),
            Remark::CoarseReciprocal => self.note_reciprocal(instruction),
            Remark::CtaGroup { is_pair } => self.note(Note::CtaGroup {
                opcode: span,
                is_pair,
            }),
            Remark::Hungry(spare) => self.note_register_demand(instruction, spare),
            Remark::NarrowAddress => self.note(Note::NarrowAddress(span)),
        }
    }

    #[inline(never)]
    fn apply(&mut self, effect: Effect) {
        match effect {
            Effect::Label(name) => self.labels.note_use(name),
            Effect::Special(register, span) => self.note_special(register, span),
            Effect::NarrowAddress(span) => self.note(Note::NarrowAddress(span)),
            Effect::Feature(feature, span) => self.requirements.note_feature(feature, span),
            Effect::Shared(declared, storage) => self.note(Note::Shared(declared, storage)),
            Effect::Call(callee) => self.note_function(callee, true),
            Effect::Function(index) => self.note_function(index, false),
            Effect::Extern(name) => self.note(Note::Extern(name)),
            Effect::Returned(declared) => {
                self.returned.insert(declared.start);
            }
            Effect::Fetched(declared, _) if self.returned.contains(&declared.start) => {}
            Effect::Fetched(declared, read) => self.note(Note::Unreturned { declared, read }),
            Effect::Inferred(name, ty) => {
                let text = name.of(self.source);
                if self.symbols.find(text).is_none() && !is_stand_in(text) {
                    self.symbols
                        .declare(name, None, Meaning::Variable(Storage::register(ty)));
                }
            }
            Effect::Lenient(what, span) => self.lenient(what, span),
        }
    }

    fn note_special(&mut self, register: &'static SpecialRegister, span: Span) {
        let id = self
            .requirements
            .intern(Requirement::simple(Subject::Register, register.gate));
        self.requirements.note(id, span);
        let carried = self
            .current
            .map(|index| &self.functions[index])
            .filter(|function| function.is_kernel);
        let lacks = |directive: &&str| {
            carried.is_some_and(|kernel| {
                kernel
                    .directives
                    .iter()
                    .all(|known| known.of(self.source) != directive.as_bytes())
            })
        };
        if let Some(directive) = register.directive.filter(lacks) {
            self.refuse(
                Code::InvalidDirective,
                span,
                format!("`{}` needs `{directive}` on the kernel", register.name),
            );
        }
    }
}
