//! The names in scope.

use std::hash::{BuildHasher, Hasher};
use std::num::NonZeroU32;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::isa::{Space, Type};
use crate::syntax::{Element, Name, Numbered};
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

#[derive(Clone, Debug)]
pub(super) struct Symbol {
    pub(super) name: Span,
    pub(super) meaning: Meaning,
    /// The `N` of `%r<N>`.
    pub(super) count: Option<u64>,
    depth: u16,
    /// The symbol whose place this one has taken in their table.
    shadows: Option<u32>,
    /// With this and `slot`, neither a closing scope nor another thread reads the name again.
    hash: NameHash,
    /// That of a single name such as `%r1`.
    slot: Option<u8>,
}

/// Leads to a symbol. With the hash, neither a growing table nor a miss has to fetch that.
#[derive(Clone, Copy)]
struct Entry {
    index: u32,
    hash: NameHash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct NameHash(u32);

impl NameHash {
    /// A table looks at both ends of 64 bits.
    #[inline]
    fn wide(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

impl Symbol {
    pub(super) fn is_global(&self) -> bool {
        self.depth == 0
    }

    fn register_type(&self) -> Option<Type> {
        match self.meaning {
            Meaning::Variable(own) if own.space == Space::Reg && own.lanes == 1 => own.ty(),
            _ => None,
        }
    }
}

pub(super) struct Symbols<'a> {
    source: &'a [u8],
    /// Those of the outermost scope first.
    stack: Vec<Symbol>,
    hasher: DefaultHashBuilder,
    globals: HashTable<Entry>,
    /// The innermost of each name. Kept apart from the many globals, they stay in the cache.
    locals: HashTable<Entry>,
    /// `%r<N>` is one entry, under `%r`, however large `N` is.
    ranges: HashTable<Entry>,
    /// How many ranges in scope lack a `%`. Mostly none do, which spares other names a look-up.
    bare_ranges: usize,
    /// Most operands are found here, with no hashing.
    slots: [Slot; SLOTS],
    depth: u16,
}

const RECENT: usize = 200;
const SLOTS: usize = 64;

/// Several prefixes of [`Numbered`] names share one.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// The innermost range of this prefix has `count` registers, and is at `index` of the stack.
    prefix: Option<NonZeroU32>,
    count: u64,
    index: u32,
    /// Their type, if they are plain registers.
    register: Option<Type>,
    /// How many names such as `%r1` are declared singly. Any might hide one of the range.
    singles: usize,
}

#[inline]
fn slot_of(prefix: NonZeroU32) -> usize {
    (prefix.get().wrapping_mul(0x9e37_79b1) >> (u32::BITS - SLOTS.ilog2())) as usize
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
            hasher: DefaultHashBuilder::default(),
            globals: HashTable::new(),
            locals: HashTable::new(),
            ranges: HashTable::new(),
            bare_ranges: 0,
            slots: [Slot::default(); SLOTS],
            depth: 0,
        }
    }

    /// An empty table, whose symbols this one can take over.
    pub(super) fn companion(&self) -> Self {
        Self {
            hasher: self.hasher.clone(),
            ..Self::new(self.source)
        }
    }

    /// In the order of their declarations.
    pub(super) fn all(&self) -> &[Symbol] {
        &self.stack
    }

    /// 0 at module level.
    pub(super) fn depth(&self) -> usize {
        self.depth.into()
    }

    pub(super) fn open(&mut self) {
        self.depth += 1;
    }

    pub(super) fn close(&mut self) {
        while let Some(symbol) = self.stack.pop_if(|symbol| symbol.depth == self.depth) {
            let table = match (symbol.count, self.depth) {
                (Some(_), _) => &mut self.ranges,
                (None, 0) => &mut self.globals,
                (None, _) => &mut self.locals,
            };
            let own = self.stack.len() as u32;
            if let Ok(mut entry) = table.find_entry(symbol.hash.wide(), |entry| entry.index == own)
            {
                match symbol.shadows {
                    Some(outer) => entry.get_mut().index = outer,
                    None => drop(entry.remove()),
                }
            }
            if symbol.count.is_some() {
                let name = symbol.name.of(self.source);
                self.bare_ranges -= usize::from(!name.starts_with(b"%"));
                self.set_innermost_range(name, symbol.shadows);
            } else if let Some(slot) = symbol.slot {
                self.slots[usize::from(slot)].singles -= 1;
            }
        }
        self.depth -= 1;
    }

    /// The symbol of this very scope that a new one would clash with.
    pub(super) fn clash(&self, name: Span, count: Option<u64>) -> Option<&Symbol> {
        let name = name.of(self.source);
        let found = match count {
            Some(count) => self
                .innermost(&self.ranges, name, self.hash(name))
                .or_else(|| self.named_within(name, count)),
            None => self.find_among(name, self.depth == 0),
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
        let text = name.of(self.source);
        self.stack.push(Symbol {
            name,
            meaning,
            count,
            depth: self.depth,
            shadows: None,
            hash: self.hash(text),
            slot: Numbered::of(text).map(|numbered| slot_of(numbered.prefix) as u8),
        });
        self.enter(self.stack.len() as u32 - 1);
    }

    /// Declares symbols of the current scope that a [`Self::companion`] has made. `indices` has
    /// the new index for each of its functions.
    pub(super) fn adopt(&mut self, symbols: &[Symbol], indices: &[usize]) {
        let first = self.stack.len();
        // Copied apart from the look-ups, whose cache misses can then overlap.
        self.stack.extend_from_slice(symbols);
        for own in first..self.stack.len() {
            if let Meaning::Function(index) = &mut self.stack[own].meaning {
                *index = indices[*index];
            }
            self.enter(own as u32);
        }
    }

    /// Makes its name lead to the symbol at `index` of the stack.
    #[inline(always)]
    fn enter(&mut self, index: u32) {
        let Symbol {
            name,
            count,
            hash,
            slot,
            ..
        } = self.stack[index as usize];
        let text = name.of(self.source);
        let (stack, source) = (&self.stack, self.source);
        let table = match (count, self.depth) {
            (Some(_), _) => &mut self.ranges,
            (None, 0) => &mut self.globals,
            (None, _) => &mut self.locals,
        };
        let is_named = |known: &Entry| {
            known.hash == hash && stack[known.index as usize].name.of(source) == text
        };
        self.stack[index as usize].shadows = match table.find_mut(hash.wide(), is_named) {
            Some(known) => Some(std::mem::replace(&mut known.index, index)),
            None => {
                table.insert_unique(hash.wide(), Entry { index, hash }, |known| {
                    known.hash.wide()
                });
                None
            }
        };
        if count.is_some() {
            self.bare_ranges += usize::from(!text.starts_with(b"%"));
            self.set_innermost_range(text, Some(index));
        } else if let Some(slot) = slot {
            self.slots[usize::from(slot)].singles += 1;
        }
    }

    fn set_innermost_range(&mut self, prefix: &[u8], index: Option<u32>) {
        if let Some(prefix) = Numbered::prefix_of(prefix) {
            let slot = &mut self.slots[slot_of(prefix)];
            let symbol = index.map(|index| &self.stack[index as usize]);
            (slot.prefix, slot.index) = (Some(prefix), index.unwrap_or(0));
            slot.count = symbol.and_then(|symbol| symbol.count).unwrap_or(0);
            slot.register = symbol.and_then(Symbol::register_type);
        }
    }

    /// The slot whose range `name` surely means.
    #[inline(always)]
    fn slot(&self, name: &Name) -> Option<&Slot> {
        let Numbered { prefix, number } = name.numbered?;
        let slot = &self.slots[slot_of(prefix)];
        let holds = slot.prefix == Some(prefix) && u64::from(number) < slot.count;
        (holds && slot.singles == 0).then_some(slot)
    }

    /// As [`Self::find`], and mostly faster.
    #[inline(always)]
    pub(super) fn find_operand(&self, name: &Name) -> Option<&Symbol> {
        match self.slot(name) {
            Some(slot) => Some(&self.stack[slot.index as usize]),
            None => self.find(name.name.of(self.source)),
        }
    }

    /// The type of `name`, if it is a register and no vector.
    #[inline(always)]
    pub(super) fn register_type(&self, name: &Name) -> Option<Type> {
        match self.slot(name) {
            Some(slot) => slot.register,
            None => self.find(name.name.of(self.source))?.register_type(),
        }
    }

    pub(super) fn find(&self, name: &[u8]) -> Option<&Symbol> {
        self.find_among(name, true)
    }

    fn find_among(&self, name: &[u8], with_globals: bool) -> Option<&Symbol> {
        let may_be_ranged = name.starts_with(b"%") || self.bare_ranges > 0;
        let ranged = may_be_ranged.then(|| self.find_in_range(name)).flatten();
        if ranged.is_some_and(|symbol| symbol.depth == self.depth) {
            return ranged;
        }
        let hash = self.hash(name);
        let global = || with_globals.then(|| self.innermost(&self.globals, name, hash))?;
        let single = self.innermost(&self.locals, name, hash).or_else(global);
        match (single, ranged) {
            (Some(single), Some(ranged)) if single.depth <= ranged.depth => Some(ranged),
            _ => single.or(ranged),
        }
    }

    #[inline]
    fn hash(&self, name: &[u8]) -> NameHash {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(name);
        NameHash(hasher.finish() as u32)
    }

    #[inline]
    fn innermost(&self, table: &HashTable<Entry>, name: &[u8], hash: NameHash) -> Option<&Symbol> {
        let symbol = |entry: &Entry| &self.stack[entry.index as usize];
        let is_named =
            |entry: &Entry| entry.hash == hash && symbol(entry).name.of(self.source) == name;
        table.find(hash.wide(), is_named).map(symbol)
    }

    fn find_in_range(&self, name: &[u8]) -> Option<&Symbol> {
        let (prefix, number) = split_number(name)?;
        let mut symbol = self.innermost(&self.ranges, prefix, self.hash(prefix))?;
        while symbol.count <= Some(number) {
            symbol = &self.stack[symbol.shadows? as usize];
        }
        Some(symbol)
    }

    /// Whether the last declaration is of `name`, and the first of it.
    pub(super) fn is_newest(&self, name: Span) -> bool {
        let name = name.of(self.source);
        let hides_global = |symbol: &Symbol| {
            let is_local = symbol.depth > 0 && symbol.count.is_none();
            is_local && self.innermost(&self.globals, name, symbol.hash).is_some()
        };
        self.stack.last().is_some_and(|newest| {
            newest.name.of(self.source) == name && newest.shadows.is_none() && !hides_global(newest)
        })
    }

    /// The `%r<N>` that is too short for `name`.
    pub(super) fn short_range(&self, name: &[u8]) -> Option<&Symbol> {
        let (prefix, _) = split_number(name)?;
        self.innermost(&self.ranges, prefix, self.hash(prefix))
    }

    /// The names declared most recently, to look for a likely typo among.
    pub(super) fn recent_names(&self) -> impl Iterator<Item = &'a str> {
        self.recent()
            .filter(|symbol| symbol.count.is_none())
            .filter_map(|symbol| str::from_utf8(symbol.name.of(self.source)).ok())
    }
}
