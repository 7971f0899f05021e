//! What whole kernels and the whole module use. ptxas checks these last, when it generates code.

use std::collections::BTreeMap;

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::functions::Callee;
use super::symbols::Storage;
use crate::code::Code;
use crate::finding::Finding;
use crate::isa::limit::CONSTANT_BYTES;
use crate::limits;
use crate::text::Span;

#[derive(Default)]
struct Usage {
    /// By where each variable is declared.
    shared: BTreeMap<u32, Storage>,
    callees: SmallVec<[usize; 2]>,
    /// The first instruction with `.cta_group::1`, and the first with `::2`.
    cta_groups: [Option<Span>; 2],
}

#[derive(Default)]
pub(super) struct Resources {
    /// By function.
    usage: Vec<Usage>,
    constants: Vec<(Span, Storage)>,
    narrow_address: Option<Span>,
}

#[derive(Default)]
pub(crate) struct Totals {
    /// Each kernel that uses static shared memory, and how many bytes.
    pub(crate) shared_bytes: Vec<(Span, u64)>,
    /// The first thing that makes this a module with 32-bit addresses.
    pub(crate) narrow_address: Option<Span>,
    /// The first kernel whose calls were not followed, because [`limits::CALL_STEPS`] ran out.
    pub(super) unfollowed: Option<Span>,
    /// In each kernel that uses both, the first use of the later `.cta_group`.
    pub(super) mixed_cta_groups: Vec<Span>,
    /// What code generation refuses on every arch.
    pub(crate) faults: Vec<Finding>,
}

/// The bytes that variables take one after another, each at its alignment.
pub(super) fn pack<'a>(variables: impl Iterator<Item = &'a Storage>) -> u64 {
    let place = |end: u64, variable: &Storage| {
        let start = end.checked_next_multiple_of(variable.align).unwrap_or(end);
        start.saturating_add(variable.bytes)
    };
    variables.fold(0, place)
}

impl Resources {
    fn of(&mut self, function: usize) -> &mut Usage {
        if self.usage.len() <= function {
            self.usage.resize_with(function + 1, Usage::default);
        }
        &mut self.usage[function]
    }

    pub(super) fn note_shared(&mut self, function: usize, declared: Span, storage: Storage) {
        self.of(function).shared.insert(declared.start, storage);
    }

    pub(super) fn note_call(&mut self, function: usize, callee: usize) {
        self.of(function).callees.push(callee);
    }

    pub(super) fn note_cta_group(&mut self, function: usize, is_pair: bool, span: Span) {
        self.of(function).cta_groups[usize::from(is_pair)].get_or_insert(span);
    }

    pub(super) fn note_constant(&mut self, name: Span, storage: Storage) {
        self.constants.push((name, storage));
    }

    pub(super) fn note_narrow_address(&mut self, span: Span) {
        self.narrow_address.get_or_insert(span);
    }

    pub(super) fn totals(&self, functions: &[Callee]) -> Totals {
        let mut totals = Totals {
            narrow_address: self.narrow_address,
            ..Totals::default()
        };
        totals.faults.extend(self.too_many_constants());
        let counts = |usage: &Usage| {
            !usage.shared.is_empty() || usage.cta_groups.iter().any(Option::is_some)
        };
        let in_device_functions = functions
            .iter()
            .zip(&self.usage)
            .any(|(function, usage)| !function.is_kernel && counts(usage));
        let mut steps = 0;
        for (index, kernel) in functions
            .iter()
            .enumerate()
            .filter(|(_, function)| function.is_kernel)
        {
            if in_device_functions && steps > limits::CALL_STEPS {
                totals.unfollowed.get_or_insert(kernel.name);
            }
            let reached =
                self.reached_from(index, in_device_functions && totals.unfollowed.is_none());
            steps += reached
                .iter()
                .map(|usage| 1 + usage.callees.len() + usage.shared.len())
                .sum::<usize>();
            let mut shared = BTreeMap::new();
            for usage in &reached {
                shared.extend(&usage.shared);
            }
            totals
                .shared_bytes
                .extend((!shared.is_empty()).then(|| (kernel.name, pack(shared.into_values()))));
            let first_of = |group: usize| reached.iter().find_map(|usage| usage.cta_groups[group]);
            if let Some((single, pair)) = first_of(0).zip(first_of(1)) {
                let later = if single.start > pair.start {
                    single
                } else {
                    pair
                };
                totals.mixed_cta_groups.push(later);
            }
        }
        totals
    }

    /// The usage of a kernel, and with `follow_calls` of all that it calls.
    fn reached_from(&self, kernel: usize, follow_calls: bool) -> Vec<&Usage> {
        let (mut reached, mut waiting, mut seen) =
            (Vec::new(), vec![kernel], HashSet::<_>::from([kernel]));
        while let Some(function) = waiting.pop() {
            let usage = self.usage.get(function);
            let callees = usage
                .into_iter()
                .filter(|_| follow_calls)
                .flat_map(|usage| &usage.callees);
            waiting.extend(callees.filter(|callee| seen.insert(**callee)));
            reached.extend(usage);
        }
        reached
    }

    fn too_many_constants(&self) -> Option<Finding> {
        let bytes = pack(self.constants.iter().map(|(_, storage)| storage));
        let (largest, _) = self
            .constants
            .iter()
            .max_by_key(|(_, storage)| storage.bytes)?;
        let message =
            format!("the module has {bytes} bytes of `.const` data; the limit is {CONSTANT_BYTES}");
        let finding = Finding::error(Code::ResourceLimit, *largest, message);
        (bytes > CONSTANT_BYTES)
            .then(|| finding.help("Move the largest table to `.global`.".to_owned()))
    }
}
