//! `call (results), function, (arguments), prototype;`

use super::functions::Callee;
use super::mismatch::{Checked, Mismatch, Problem};
use super::operands::{Effect, Named, Operands, constant_fits};
use super::symbols::{Meaning, Role, Storage};
use crate::isa::{Feature, Kind, Space};
use crate::prose::{count, quote};
use crate::syntax::{Name, Operand, Value};
use crate::text::Span;

const SHAPE: &str = "a call is written `call (result), function, (arguments);`, with a prototype last if it is indirect";

impl<'c> Operands<'c, '_> {
    pub(super) fn call(&mut self) -> Checked {
        let mut rest = &self.instruction.operands[..];
        let results = self.take_list(&mut rest);
        let function = take_name(&mut rest);
        let arguments = self.take_list(&mut rest);
        let prototype = take_name(&mut rest);
        let Some(function) = function.filter(|_| rest.is_empty()) else {
            return Problem::Call(SHAPE.to_owned()).at(rest
                .first()
                .map_or(self.instruction.opcode, |operand| operand.span));
        };
        for result in results {
            if let Value::Name(name) = result.value
                && let Ok(Named::Variable(symbol, _)) = self.look_up(name)
            {
                self.effects.push(Effect::Returned(symbol.name));
            }
        }
        match self.callee(function, prototype)? {
            Some(callee) if callee.is_whole => {
                self.pass(results, callee.results(), true, function)?;
                self.pass(arguments, callee.parameters(), false, function)
            }
            _ => Ok(()),
        }
    }

    fn take_list(&self, rest: &mut &[Operand]) -> &'c [Operand] {
        let [
            Operand {
                value: Value::List(parts),
                ..
            },
            tail @ ..,
        ] = rest
        else {
            return &[];
        };
        *rest = tail;
        self.instruction.parts(*parts)
    }

    /// The function that gives the call its shape, if that is known.
    fn callee(
        &mut self,
        function: Span,
        prototype: Option<Span>,
    ) -> Result<Option<&'c Callee>, Mismatch> {
        let refuse = |why: &str, span: Span| {
            Problem::Call(format!("{} {why}", quote(span.of(self.source)))).at(span)
        };
        let index = match (self.look_up(Name::plain(function, None))?, prototype) {
            (Named::Unknown, _) => None,
            (Named::Other(Meaning::Function(index)), _) if self.functions[index].is_kernel => {
                return refuse("is a kernel; only a `.func` can be called", function);
            }
            (Named::Other(Meaning::Function(_)), Some(extra)) => {
                return refuse(
                    "is needless: only a call through a register takes a prototype",
                    extra,
                );
            }
            (Named::Other(Meaning::Function(index)), None) => {
                self.effects.push(Effect::Call(index));
                Some(index)
            }
            (
                Named::Variable(
                    _,
                    Storage {
                        space: Space::Reg, ..
                    },
                ),
                None,
            ) => {
                return refuse(
                    "is a register, so the call must end in a `.callprototype` or `.calltargets` label",
                    function,
                );
            }
            (
                Named::Variable(
                    _,
                    storage @ Storage {
                        space: Space::Reg, ..
                    },
                ),
                Some(prototype),
            ) if storage
                .ty()
                .is_some_and(|ty| matches!(ty.kind(), Kind::Int | Kind::Bits)) =>
            {
                let index = match self.look_up(Name::plain(prototype, None))? {
                    Named::Other(Meaning::Prototype(index)) => index,
                    Named::Unknown | Named::Variable(_, Storage { is_array: true, .. }) => None,
                    _ => {
                        return refuse(
                            "is not a `.callprototype`, a `.calltargets` list or a table of functions",
                            prototype,
                        );
                    }
                };
                self.effects
                    .push(Effect::Feature(Feature::IndirectCall, function));
                index
            }
            _ => {
                return refuse(
                    "is not a function, nor a register that points to one",
                    function,
                );
            }
        };
        Ok(index.map(|index| &self.functions[index]))
    }

    fn pass(
        &mut self,
        given: &[Operand],
        formal: &[Storage],
        are_results: bool,
        function: Span,
    ) -> Checked {
        let noun = if are_results { "result" } else { "argument" };
        // An array of unstated length may be left out.
        let optional = usize::from(formal.last().is_some_and(|last| last.bytes == 0));
        if !(formal.len() - optional..=formal.len()).contains(&given.len()) {
            let message = format!(
                "{} has {}, but this call has {}",
                quote(function.of(self.source)),
                count(formal.len(), noun),
                given.len()
            );
            return Problem::Call(message).at(function);
        }
        for (number, (operand, formal)) in (1..).zip(given.iter().zip(formal)) {
            if !self.suits(operand, formal, are_results)? {
                let message = format!(
                    "{noun} {number} of {} must be {}",
                    quote(function.of(self.source)),
                    describe(formal)
                );
                return Problem::Call(message).at(operand.span);
            }
        }
        Ok(())
    }

    fn suits(
        &mut self,
        operand: &Operand,
        formal: &Storage,
        is_result: bool,
    ) -> Result<bool, Mismatch> {
        let name = match operand.value {
            Value::Name(name) if name.name == operand.span => name,
            Value::Name(_) => {
                let message = "a call passes plain names, with no suffix, sign or offset";
                return Problem::Call(message.to_owned()).at(operand.span);
            }
            Value::Constant(value) => {
                return Ok(!is_result
                    && !formal.is_array
                    && formal.ty().is_some_and(|ty| {
                        ty.kind() == Kind::Bits || constant_fits(value, ty, None).is_ok()
                    }));
            }
            _ => return Ok(is_result),
        };
        let Named::Variable(
            _,
            given @ Storage {
                space: Space::Reg | Space::Param,
                ..
            },
        ) = self.look_up(name)?
        else {
            return Ok(self.extent.is_fragment());
        };
        if given.space == Space::Param && given.role != Role::Plain {
            return Problem::Call(
                "a `.param` parameter cannot be passed on; load it into a register first"
                    .to_owned(),
            )
            .at(operand.span);
        }
        let same_type = formal.is_array
            || formal
                .ty()
                .zip(given.ty())
                .is_none_or(|(wanted, found)| wanted.takes(found, false));
        let same_size = !formal.is_array
            || formal.bytes == 0
            || (formal.bytes, formal.align) == (given.bytes, given.align);
        Ok(same_type
            && same_size
            && (formal.is_array, formal.lanes) == (given.is_array, given.lanes))
    }
}

fn take_name(rest: &mut &[Operand]) -> Option<Span> {
    let [
        Operand {
            value: Value::Name(name),
            span,
        },
        tail @ ..,
    ] = rest
    else {
        return None;
    };
    (*span == name.name).then(|| {
        *rest = tail;
        name.name
    })
}

fn describe(formal: &Storage) -> String {
    match formal.ty() {
        Some(ty) if formal.is_array => format!(
            "a `.param` array of {ty}, {} bytes long and aligned to {}",
            formal.bytes, formal.align
        ),
        Some(ty) if formal.lanes > 1 => format!("a .v{}{ty} vector", formal.lanes),
        Some(ty) => format!("a {ty} register or `.param` variable"),
        None => "a texture, sampler or surface".to_owned(),
    }
}
