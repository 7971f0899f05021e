//! What an instruction expects of each operand.

use std::fmt;

use super::{Space, Type, Word};
use crate::prose;

/// An operand as its table row states it.
pub(super) struct Spec {
    pub(super) name: &'static str,
    pub(super) shape: Shape,
    pub(super) class: Class,
    pub(super) flags: Flags,
    pub(super) values: Option<&'static Values>,
    /// If not empty, the operand is there only with one of these modifiers.
    pub(super) when: &'static [Word],
}

pub(super) enum Shape {
    Scalar,
    Sink,
    Address,
    Vector(&'static [u8]),
    /// The length that each modifier gives. With none of them it is a scalar.
    VectorBy(&'static [(Word, u8)]),
    Tuple(&'static [&'static Spec]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Unstated,
    Type(Type),
    /// The type that the modifier in this slot names.
    OfSlot(u8),
    DoubleOfSlot(u8),
    Label,
    /// The label of a `.branchtargets` list.
    Targets,
    /// All of a `call`'s operands, which are too irregular for a table.
    Call,
    /// A register of either address size.
    Pointer,
    Texture,
    Sampler,
    Surface,
    Tensormap,
    Global,
    Shared,
    /// Tensor memory, whose addresses are 32-bit registers.
    Tmem,
}

bitflags::bitflags! {
    /// The words after an operand in its table row. `docs/instruction-tables.md` explains each.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Flags: u32 {
        const WRITTEN = 1;
        const PAIRED = 1 << 1;
        const WIDER = 1 << 2;
        const REG = 1 << 3;
        const CONST = 1 << 4;
        const SINK = 1 << 5;
        const SYMBOL = 1 << 6;
        const SREG = 1 << 7;
        const NEGATE = 1 << 8;
        const BARE = 1 << 9;
        const LAYERED = 1 << 10;
        const SELECT = 1 << 11;
        const SELECT2 = 1 << 12;
        const SELECT4 = 1 << 13;
        const MERGE = 1 << 14;
        const MASK2 = 1 << 15;
        const MASK4 = 1 << 16;
        const POINTER = 1 << 17;
        const EXACT = 1 << 18;
        const BRACED = 1 << 19;
        const SAMPLED = 1 << 20;
        const SINK2 = 1 << 21;
        const GAP = 1 << 22;
        const PLAIN = 1 << 23;
        const WIDE = 1 << 24;
        const CONVERTED = 1 << 25;
        const TYPED = 1 << 26;
        const TRUNCATED = 1 << 27;
        const ARRIVALS = 1 << 28;
        const LOOSE = 1 << 29;
        const FREED = 1 << 30;
    }
}

/// The constants that an operand may be.
#[derive(Debug)]
pub(crate) enum Values {
    OneOf(&'static [i64]),
    Range {
        first: i64,
        last: Option<i64>,
        step: i64,
    },
    PowersOfTwo,
    /// Above 0 and at most 1.
    Fractions,
}

impl Values {
    pub(crate) fn contains(&self, value: i64) -> bool {
        match *self {
            // 0xFFFFFFFF may be written -1.
            Self::OneOf(values) => values
                .iter()
                .any(|known| *known == value || i64::from(*known as i32) == value),
            Self::Range { first, last, step } => {
                (first..=last.unwrap_or(i64::MAX)).contains(&value) && value % step == 0
            }
            Self::PowersOfTwo => value > 0 && value.count_ones() == 1,
            Self::Fractions => value == 1,
        }
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OneOf(values) => f.write_str(&prose::either(values)),
            Self::Range { first, last, step } => {
                if step > 1 {
                    write!(f, "a multiple of {step}, ")?;
                }
                match last {
                    Some(last) => write!(f, "from {first} to {last}"),
                    None => write!(f, "{first} or more"),
                }
            }
            Self::PowersOfTwo => f.write_str("a power of two"),
            Self::Fractions => f.write_str("above 0 and at most 1"),
        }
    }
}

/// An operand once the modifiers are known.
#[derive(Debug)]
pub(crate) struct Expected {
    pub(crate) name: &'static str,
    pub(crate) layout: Layout,
    /// Never one that refers to a slot.
    pub(crate) class: Class,
    pub(crate) flags: Flags,
    pub(crate) values: Option<&'static Values>,
    /// Where an address or a symbol must lie. `None` is the generic space.
    pub(crate) space: Option<Space>,
    /// The modifier that names the space, such as `.param::entry`.
    pub(crate) space_word: Option<Word>,
    /// A generic or global address, so its register's size is the module's address size.
    pub(crate) is_pointer: bool,
}

#[derive(Debug)]
pub(crate) enum Layout {
    Scalar,
    /// A scalar that may also stand in braces, as the data of `ld` and `st` may.
    Single,
    Sink,
    Address,
    /// In braces, with one of these lengths.
    Vector(&'static [u8]),
    Tuple(Vec<Expected>),
}

/// The operands of a signature, for a statement with `words` in the form's slots.
pub(super) fn expect(specs: &'static [&'static Spec], words: &[Option<Word>]) -> Vec<Expected> {
    let has = |word: &Word| words.contains(&Some(*word));
    let present = specs
        .iter()
        .filter(|spec| spec.when.is_empty() || spec.when.iter().any(has));
    let type_in = |slot: u8| words[usize::from(slot)].and_then(Word::as_type);
    let space_of = |word: &Word| Space::named(word.text().as_bytes());
    let space_word = words
        .iter()
        .flatten()
        .copied()
        .find(|word| space_of(word).is_some());
    let named_space = space_word.as_ref().and_then(space_of);
    let expected = present.map(|spec| Expected {
        name: spec.name,
        layout: match spec.shape {
            Shape::Scalar if spec.flags.contains(Flags::BRACED) => Layout::Single,
            Shape::Scalar => Layout::Scalar,
            Shape::Sink => Layout::Sink,
            Shape::Address => Layout::Address,
            Shape::Vector(lengths) => Layout::Vector(lengths),
            Shape::VectorBy(lengths) => {
                let given = lengths.iter().find(|(word, _)| has(word));
                given.map_or(Layout::Single, |(_, length)| {
                    Layout::Vector(std::slice::from_ref(length))
                })
            }
            Shape::Tuple(parts) => Layout::Tuple(expect(parts, words)),
        },
        class: match spec.class {
            Class::OfSlot(slot) => type_in(slot).map_or(Class::Unstated, Class::Type),
            Class::DoubleOfSlot(slot) => type_in(slot)
                .and_then(Type::doubled)
                .map_or(Class::Unstated, Class::Type),
            class => class,
        },
        flags: spec.flags,
        values: spec.values,
        space_word,
        is_pointer: spec.flags.contains(Flags::POINTER)
            && matches!(named_space, None | Some(Space::Global)),
        space: match spec.class {
            Class::Global => Some(Space::Global),
            Class::Shared => Some(Space::Shared),
            _ => named_space,
        },
    });
    // `collect` would leave room for four, and a module keeps a thousand such lists.
    let mut list = Vec::with_capacity(specs.len());
    list.extend(expected);
    list
}

/// As the manual would write it: `d`, `[a]`, `{4 × a}`.
impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.layout {
            Layout::Scalar | Layout::Single | Layout::Sink => f.write_str(self.name),
            Layout::Address => write!(f, "[{}]", self.name),
            Layout::Vector(lengths) => write!(f, "{{{} × {}}}", lengths[0], self.name),
            Layout::Tuple(parts) => {
                let parts: Vec<String> = parts.iter().map(Self::to_string).collect();
                write!(f, "[{}]", parts.join(", "))
            }
        }?;
        f.write_str(if self.flags.contains(Flags::PAIRED) {
            "|p"
        } else {
            ""
        })
    }
}
