//! The names in scope.

use hashbrown::HashMap;

use crate::isa::{Space, Type};
use crate::syntax::Element;
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    KernelParameter,
    Parameter,
    Result,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Storage {
    pub(super) space: Space,
    pub(super) element: Element,
    pub(super) lanes: u8,
    pub(super) is_array: bool,
    pub(super) is_extern: bool,
    pub(super) role: Role,
    /// 0 for an array of unstated length.
    pub(super) bytes: u64,
    pub(super) align: u64,
}

impl Storage {
    pub(super) fn register(ty: Type) -> Self {
        let bytes = u64::from(ty.bits()).div_ceil(8);
        let element = Element::Scalar(ty);
        Self {
            space: Space::Reg,
            element,
            lanes: 1,
            is_array: false,
            is_extern: false,
            role: Role::Plain,
            bytes,
            align: bytes,
        }
    }

    pub(super) fn ty(&self) -> Option<Type> {
        match self.element {
            Element::Scalar(ty) => Some(ty),
            Element::Handle(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Variable(Storage),
    /// An index into the analyzer's functions.
    Function(usize),
    Label,
    BranchTargets,
    /// The label of a `.callprototype` or `.calltargets`, with the function that gives its shape.
    Prototype(Option<usize>),
}

#[derive(Debug)]
pub(super) struct Symbol {
    pub(super) name: Span,
    pub(super) meaning: Meaning,
    /// The `N` of `%r<N>`.
    pub(super) count: Option<u64>,
    depth: usize,
    /// The symbol of the same name in an outer scope.
    shadows: Option<usize>,
}

pub(super) struct Symbols<'a> {
    source: &'a [u8],
    /// Those of the outermost scope first.
    stack: Vec<Symbol>,
    names: HashMap<&'a [u8], usize>,
    /// `%r<N>` is one entry, under `%r`, however large `N` is.
    ranges: HashMap<&'a [u8], usize>,
    /// Some entries of `ranges` again, by [`short_key`]. Most operands are found here, unhashed.
    short_ranges: [(u32, usize); SHORT_SLOTS],
    depth: usize,
}

const RECENT: usize = 200;
const SHORT_SLOTS: usize = 64;

/// A prefix such as `%rd` as a number that is never 0, and its slot.
#[inline]
fn short_key(prefix: &[u8]) -> Option<(u32, usize)> {
    let key = match *prefix {
        [a] => u32::from_le_bytes([a, 0, 0, 1]),
        [a, b] => u32::from_le_bytes([a, b, 0, 2]),
        [a, b, c] => u32::from_le_bytes([a, b, c, 3]),
        _ => return None,
    };
    Some((
        key,
        (key.wrapping_mul(0x9e37_79b1) >> 16) as usize % SHORT_SLOTS,
    ))
}

/// `%r12` as `%r` and 12.
#[inline]
fn split_number(name: &[u8]) -> Option<(&[u8], u64)> {
    let (mut prefix, mut value, mut weight) = (name, 0_u64, 1_u64);
    while let [rest @ .., digit @ b'0'..=b'9'] = prefix {
        value = value.wrapping_add(weight.wrapping_mul(u64::from(digit - b'0')));
        (prefix, weight) = (rest, weight.wrapping_mul(10));
    }
    (1..=18)
        .contains(&(name.len() - prefix.len()))
        .then_some((prefix, value))
}

impl<'a> Symbols<'a> {
    pub(super) fn new(source: &'a [u8]) -> Self {
        Self {
            source,
            stack: Vec::new(),
            names: HashMap::new(),
            ranges: HashMap::new(),
            short_ranges: [(0, 0); SHORT_SLOTS],
            depth: 0,
        }
    }

    /// 0 at module level.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    pub(super) fn open(&mut self) {
        self.depth += 1;
    }

    pub(super) fn close(&mut self) {
        while let Some(symbol) = self.stack.pop_if(|symbol| symbol.depth == self.depth) {
            let map = if symbol.count.is_some() {
                &mut self.ranges
            } else {
                &mut self.names
            };
            let name = symbol.name.of(self.source);
            match symbol.shadows {
                Some(outer) => map.insert(name, outer),
                None => map.remove(name),
            };
            if let Some((_, slot)) = symbol.count.and(short_key(name)) {
                self.short_ranges[slot] = (0, 0);
            }
        }
        self.depth -= 1;
    }

    /// The symbol of this very scope that a new one would clash with.
    pub(super) fn clash(&self, name: Span, count: Option<u64>) -> Option<&Symbol> {
        let name = name.of(self.source);
        let found = match count {
            Some(count) => self
                .ranges
                .get(name)
                .map(|index| &self.stack[*index])
                .or_else(|| self.named_within(name, count)),
            None => self.find(name),
        };
        found.filter(|symbol| symbol.depth == self.depth)
    }

    /// A recent single name that `prefix<count>` would declare again.
    fn named_within(&self, prefix: &[u8], count: u64) -> Option<&Symbol> {
        let is_covered = |name| {
            split_number(name).is_some_and(|(start, number)| start == prefix && number < count)
        };
        let own = self
            .recent()
            .take_while(|symbol| symbol.depth == self.depth);
        own.filter(|symbol| symbol.count.is_none())
            .find(|symbol| is_covered(symbol.name.of(self.source)))
    }

    /// Only so many, so that looking through them for every declaration stays linear.
    fn recent(&self) -> impl Iterator<Item = &Symbol> {
        self.stack.iter().rev().take(RECENT)
    }

    pub(super) fn declare(&mut self, name: Span, count: Option<u64>, meaning: Meaning) {
        let map = if count.is_some() {
            &mut self.ranges
        } else {
            &mut self.names
        };
        let shadows = map.insert(name.of(self.source), self.stack.len());
        if let Some((key, slot)) = count.and(short_key(name.of(self.source))) {
            self.short_ranges[slot] = (key, self.stack.len());
        }
        self.stack.push(Symbol {
            name,
            meaning,
            count,
            depth: self.depth,
            shadows,
        });
    }

    #[inline]
    fn innermost_range(&self, prefix: &[u8]) -> Option<usize> {
        match short_key(prefix).map(|(key, slot)| (key, self.short_ranges[slot])) {
            Some((key, (known, index))) if key == known => Some(index),
            _ => self.ranges.get(prefix).copied(),
        }
    }

    #[inline]
    pub(super) fn find(&self, name: &[u8]) -> Option<&Symbol> {
        let ranged = split_number(name).and_then(|(prefix, number)| {
            let mut symbol = &self.stack[self.innermost_range(prefix)?];
            while symbol.count <= Some(number) {
                symbol = &self.stack[symbol.shadows?];
            }
            Some(symbol)
        });
        if ranged.is_some_and(|symbol| symbol.depth == self.depth) {
            return ranged;
        }
        let named = self.names.get(name).map(|index| &self.stack[*index]);
        named
            .into_iter()
            .chain(ranged)
            .max_by_key(|symbol| symbol.depth)
    }

    /// Whether the last declaration is of `name`, and the first of it.
    pub(super) fn is_newest(&self, name: Span) -> bool {
        let newest = self.stack.last().filter(|symbol| symbol.shadows.is_none());
        newest.is_some_and(|symbol| symbol.name.of(self.source) == name.of(self.source))
    }

    /// The `%r<N>` that is too short for `name`.
    pub(super) fn short_range(&self, name: &[u8]) -> Option<&Symbol> {
        Some(&self.stack[*self.ranges.get(split_number(name)?.0)?])
    }

    /// The names declared most recently, to look for a likely typo among.
    pub(super) fn recent_names(&self) -> impl Iterator<Item = &'a str> {
        self.recent()
            .filter(|symbol| symbol.count.is_none())
            .filter_map(|symbol| str::from_utf8(symbol.name.of(self.source)).ok())
    }
}
