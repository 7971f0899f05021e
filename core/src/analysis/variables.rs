//! The rules for declaring and initialising a variable.

use super::analyzer::Analyzer;
use super::initializers::length;
use super::notes::Note;
use super::symbols::{Meaning, Role, Storage};
use crate::code::Code;
use crate::isa::limit::{ALIGNMENT, CALL_ALIGNMENT, VECTOR_BITS};
use crate::isa::{Feature, Space, SpecialRegister, Type};
use crate::syntax::{Element, Handle, InitialValue, Linkage, Variable};

/// A kernel parameter that is a texture, sampler or surface takes this many bytes.
const HANDLE_BYTES: u64 = 8;

#[inline]
pub(super) fn storage(variable: &Variable, role: Role) -> Storage {
    let natural = match variable.element {
        Element::Scalar(ty) => u64::from(ty.bits()).div_ceil(8) * u64::from(variable.lanes),
        Element::Handle(_) => HANDLE_BYTES,
    };
    let listed = variable
        .initial
        .as_ref()
        .map_or(0, |initial| match &initial.value {
            InitialValue::List(items) => length(items),
            _ => 0,
        });
    let lengths = variable
        .dimensions
        .iter()
        .map(|length| length.unwrap_or(listed));
    Storage {
        space: variable.space,
        element: variable.element,
        lanes: variable.lanes,
        is_array: !variable.dimensions.is_empty(),
        is_extern: variable.linkage == Linkage::Extern,
        role,
        bytes: lengths.fold(natural, u64::saturating_mul),
        align: variable
            .align
            .map_or(natural, |align| natural.max(align.value as u64)),
    }
}

impl Analyzer<'_> {
    pub(super) fn declare_variable(&mut self, variable: &Variable, role: Role) {
        self.check_variable(variable, role);
        let storage = storage(variable, role);
        let earlier = self
            .symbols
            .clash(variable.name, variable.count)
            .map(|symbol| (symbol.name, symbol.meaning));
        match earlier {
            // `.extern` announces a variable, and may do so beside a definition that others can see.
            Some((_, Meaning::Variable(old)))
                if (storage.is_extern
                    || (old.is_extern && variable.linkage != Linkage::Internal))
                    && old.space == storage.space
                    && old.element == storage.element =>
            {
                if !storage.is_extern {
                    self.symbols
                        .declare(variable.name, variable.count, Meaning::Variable(storage));
                } else if old.is_extern {
                    self.requirements
                        .note_feature(Feature::RepeatedExtern, variable.name);
                }
            }
            _ if variable.name.of(self.source) == b"_" => {}
            _ => {
                let (meaning, earlier) =
                    (Meaning::Variable(storage), earlier.map(|(name, _)| name));
                self.declare_after(earlier, variable.name, variable.count, meaning);
            }
        }
        if storage.is_extern && storage.bytes == 0 && storage.space != Space::Shared {
            self.note(Note::Unsized(variable.name));
        }
        if storage.space == Space::Const && !storage.is_extern {
            self.note(Note::Constant(variable.name, storage));
        }
        // A function's own shared variables take room even if nothing uses them.
        if storage.space == Space::Shared {
            self.note(Note::Shared(variable.name, storage));
        }
        if let Some(initial) = &variable.initial {
            self.check_initial(variable, initial);
        }
        if role == Role::Plain {
            self.check_allocation(variable, role);
        }
    }

    /// For a variable that gets storage, as the parameters of a mere prototype do not.
    pub(super) fn check_allocation(&mut self, variable: &Variable, role: Role) {
        let is_of_call = role != Role::KernelParameter;
        let is_overaligned = variable
            .align
            .is_some_and(|align| align.value as u64 > CALL_ALIGNMENT);
        let why = match (variable.space, variable.element) {
            (Space::Param, Element::Scalar(Type::F16X2)) if variable.dimensions.is_empty() => {
                "a `.param` variable holds an `.f16x2` as `.b32`".to_owned()
            }
            (_, Element::Handle(_)) if matches!(role, Role::Parameter | Role::Result) => {
                "only a kernel's parameters can be textures, samplers or surfaces".to_owned()
            }
            (Space::Param, _) if is_of_call && is_overaligned => {
                format!("a call's parameters are aligned to at most {CALL_ALIGNMENT} bytes")
            }
            (Space::Global, _) if storage(variable, role).align > ALIGNMENT => {
                format!("a variable is aligned to at most {ALIGNMENT} bytes")
            }
            _ => return,
        };
        self.refuse_declaration(variable, &why);
    }

    fn refuse_declaration(&mut self, variable: &Variable, why: &str) {
        let message = format!("{} cannot be declared so: {why}", self.quote(variable.name));
        self.refuse(
            Code::InvalidDeclaration,
            variable.head.to(variable.name),
            message,
        );
    }

    pub(super) fn check_variable(&mut self, variable: &Variable, role: Role) {
        if let Some(align) = variable.align.filter(|align| align.value.count_ones() != 1) {
            self.refuse(
                Code::InvalidDeclaration,
                align.span,
                "an alignment must be a power of two",
            );
        }
        if let Some(why) = self
            .misplaced(variable, role)
            .or(misshapen(variable, role))
            .map(str::to_owned)
            .or_else(|| mistyped(variable))
        {
            self.refuse_declaration(variable, &why);
        }
        let mut needs = |feature| self.requirements.note_feature(feature, variable.head);
        match variable.element {
            Element::Scalar(Type::B128) => needs(Feature::B128),
            Element::Scalar(Type::F16X2) => needs(Feature::F16x2),
            Element::Scalar(_) => {}
            Element::Handle(_) => needs(Feature::Handle),
        }
        if variable.space == Space::Tex {
            needs(Feature::TexSpace);
        }
        match variable.linkage {
            Linkage::Weak => needs(Feature::WeakVariable),
            Linkage::Common => needs(Feature::Common),
            _ => {}
        }
        if role == Role::Parameter && variable.dimensions.contains(&None) {
            needs(Feature::UnsizedParameter);
        }
        if role == Role::Parameter && variable.space == Space::Param {
            needs(Feature::ParamOfFunction);
        }
    }

    /// Why the variable's state space does not suit where it stands.
    fn misplaced(&self, variable: &Variable, role: Role) -> Option<&'static str> {
        let at_module_level = self.symbols.depth() == 0 && role == Role::Plain;
        // Before PTX 3.0 there was no calling convention to forbid them.
        let has_abi = self
            .header
            .version
            .is_none_or(|version| version.value >= crate::catalog::PtxVersion::new(3, 0));
        Some(match (variable.space, role) {
            (Space::Reg | Space::Local, _) if at_module_level && has_abi => {
                "`.reg` and `.local` variables belong inside a function"
            }
            _ if at_module_level
                && SpecialRegister::named(variable.name.of(self.source)).is_some() =>
            {
                "a special register has that name"
            }
            (Space::Param, _) if variable.lanes > 1 && variable.dimensions.is_empty() => {
                "a `.param` variable cannot be a vector"
            }

            (Space::Param, _) if at_module_level => "`.param` variables belong inside a function",
            (space, Role::KernelParameter) if space != Space::Param => {
                "a kernel's parameters are `.param`"
            }
            (space, Role::Parameter | Role::Result)
                if !matches!(space, Space::Param | Space::Reg) =>
            {
                "a function's parameters are `.param` or `.reg`"
            }
            (space, _) if variable.linkage == Linkage::Common && space != Space::Global => {
                "only `.global` variables can be `.common`"
            }
            (space, _) if variable.has_attribute && space != Space::Global => {
                "only `.global` variables take an `.attribute`"
            }
            (_, Role::Parameter | Role::Result) if variable.is_pointer => {
                "only a kernel's parameters take `.ptr`"
            }
            _ if variable.element == Element::Handle(Handle::Sampler)
                && !self.header.independent_samplers =>
            {
                "a `.samplerref` needs `texmode_independent` in `.target`"
            }
            (space, Role::Plain)
                if matches!(variable.element, Element::Handle(_))
                    && (space != Space::Global || !at_module_level) =>
            {
                "textures, samplers and surfaces are `.global`, at module level"
            }
            _ => return None,
        })
    }
}

/// Why the variable's type is illegal.
fn mistyped(variable: &Variable) -> Option<String> {
    let Element::Scalar(ty) = variable.element else {
        let why = "there are no vectors of textures, samplers or surfaces";
        return (variable.lanes > 1).then(|| why.to_owned());
    };
    if !ty.can_be_declared() {
        let bits = ty.as_bits();
        Some(format!(
            "only instructions name {ty}; keep it in a {bits} variable"
        ))
    } else if ty == Type::PRED && variable.space != Space::Reg {
        Some("a predicate lives in `.reg`".to_owned())
    } else if ty == Type::PRED && variable.lanes > 1 {
        Some("there are no vectors of predicates".to_owned())
    } else if u64::from(ty.bits()) * u64::from(variable.lanes) > VECTOR_BITS {
        Some(format!("a vector holds at most {VECTOR_BITS} bits"))
    } else {
        None
    }
}

/// Why the variable's array lengths are illegal.
fn misshapen(variable: &Variable, role: Role) -> Option<&'static str> {
    let may_be_open = variable.linkage == Linkage::Extern
        || variable.initial.is_some()
        || role == Role::Parameter;
    Some(match &variable.dimensions[..] {
        [_, ..] if variable.space == Space::Reg => {
            "there are no arrays of registers; `name<N>` declares N of them"
        }
        [_, inner @ ..] if inner.contains(&None) => "only an array's first length may be left out",
        [None, ..] if !may_be_open => "an array needs a length, an initial value or `.extern`",
        _ => return None,
    })
}
