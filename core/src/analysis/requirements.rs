//! What a module's statements ask of the toolkit and the header.

use hashbrown::HashMap;

use crate::catalog::{PtxVersion, TargetSet, Toolkit};
use crate::finding::Finding;
use crate::isa::{Feature, Gate, Setting, Word};
use crate::order;
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    /// The text at each use is the opcode.
    Instruction,
    /// The text at each use is a special register.
    Register,
    Feature(Feature),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Requirement {
    pub(crate) subject: Subject,
    /// The gate of the subject's plainest use.
    pub(crate) plainest: Gate,
    /// The gates that take its place, each with the modifier that brings it. `None` is the operands.
    pub(crate) variations: Vec<(Gate, Option<Word>)>,
}

impl Requirement {
    pub(crate) fn simple(subject: Subject, plainest: Gate) -> Self {
        Self {
            subject,
            plainest,
            variations: Vec::new(),
        }
    }

    /// All of these must pass.
    pub(crate) fn gates(&self) -> impl Iterator<Item = Gate> + Clone {
        self.plainest
            .varied_by(self.variations.iter().map(|(gate, _)| *gate))
    }

    pub(crate) fn allows(&self, setting: Setting) -> bool {
        self.gates().all(|gate| gate.allows(setting))
    }

    /// The targets on which `toolkit` takes it under some version.
    pub(crate) fn targets_in(&self, toolkit: Toolkit) -> TargetSet {
        let under = |ptx| {
            self.gates()
                .fold(TargetSet(!0), |set, gate| set & gate.targets(toolkit, ptx))
        };
        let versions = PtxVersion::all().take_while(|ptx| *ptx <= toolkit.max_ptx());
        versions.fold(TargetSet::default(), |set, ptx| set | under(ptx))
    }

    /// The targets for which some toolkit builds it.
    pub(crate) fn targets(&self) -> TargetSet {
        Toolkit::all().fold(TargetSet::default(), |set, toolkit| {
            set | (self.targets_in(toolkit) & toolkit.archs())
        })
    }
}

/// An index into [`Requirements::distinct`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct RequirementId(pub(crate) u32);

#[derive(Default)]
pub(crate) struct Requirements {
    /// A large module has only a few hundred. Each comes with whether anything uses it.
    pub(crate) distinct: Vec<(Requirement, bool)>,
    pub(crate) uses: Vec<(Span, RequirementId)>,
    /// In source order: for uses of dated spellings, what to write today.
    pub(crate) modern: Vec<(Span, Finding)>,
    ids: HashMap<Requirement, RequirementId>,
    /// By feature. Some are used on every other line, and this spares them the hashing.
    feature_ids: Vec<Option<RequirementId>>,
}

impl Requirements {
    /// Growing the list of uses would touch twice the memory. Past this size it grows in place.
    pub(super) fn with_room_for(source: &[u8]) -> Self {
        const BYTES_PER_USE: usize = 32;
        const MOST_USES: usize = 1 << 16;
        Self {
            uses: Vec::with_capacity(MOST_USES.min(source.len() / BYTES_PER_USE)),
            ..Self::default()
        }
    }

    pub(super) fn intern(&mut self, requirement: Requirement) -> RequirementId {
        *self
            .ids
            .entry(requirement)
            .or_insert_with_key(|requirement| {
                self.distinct.push((requirement.clone(), false));
                RequirementId(self.distinct.len() as u32 - 1)
            })
    }

    #[inline]
    pub(super) fn note(&mut self, id: RequirementId, span: Span) {
        self.distinct[id.0 as usize].1 = true;
        self.uses.push((span, id));
    }

    pub(super) fn note_feature(&mut self, feature: Feature, span: Span) {
        let index = feature as usize;
        if self.feature_ids.len() <= index {
            self.feature_ids.resize(index + 1, None);
        }
        let requirement = || Requirement::simple(Subject::Feature(feature), feature.gate());
        let id = self.feature_ids[index].unwrap_or_else(|| self.intern(requirement()));
        self.feature_ids[index] = Some(id);
        self.note(id, span);
    }

    pub(super) fn get(&self, id: RequirementId) -> &Requirement {
        &self.distinct[id.0 as usize].0
    }

    pub(super) fn gates_of(&self, id: RequirementId) -> Vec<Gate> {
        self.get(id).gates().collect()
    }

    /// Those that the text asks for at the offsets that `keeps`.
    pub(super) fn restricted(&self, keeps: &dyn Fn(u32) -> bool) -> Self {
        let (mut kept, mut ids) = (Self::default(), vec![None; self.distinct.len()]);
        for &(span, id) in self.uses.iter().filter(|(span, _)| keeps(span.start)) {
            let own = *ids[id.0 as usize].get_or_insert_with(|| kept.intern(self.get(id).clone()));
            kept.note(own, span);
        }
        kept.modern = self.modern.clone();
        kept
    }

    /// Every gate that the module must pass, once.
    pub(crate) fn gates(&self) -> Vec<Gate> {
        let used = self.distinct.iter().filter(|(_, is_used)| *is_used);
        let mut gates: Vec<Gate> = used
            .flat_map(|(requirement, _)| requirement.gates())
            .collect();
        order::ascending(&mut gates);
        gates.dedup();
        gates
    }
}
