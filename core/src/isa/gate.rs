//! Gates: under which releases, versions and targets ptxas accepts something.

use crate::catalog::{PtxVersion, Target, TargetSet, Toolkit};

/// A ptxas, and the header of the module that it reads. Gates follow `.target`, not `-arch`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    pub(crate) toolkit: Toolkit,
    pub(crate) ptx: PtxVersion,
    pub(crate) target: Target,
}

struct Alternative {
    /// Bit `i` is the `i`th toolkit.
    toolkits: u64,
    first: PtxVersion,
    last: PtxVersion,
    targets: TargetSet,
}

include!(concat!(env!("OUT_DIR"), "/gates.rs"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Gate(pub(super) u16);

impl Gate {
    fn alternatives(self) -> impl Iterator<Item = &'static Alternative> {
        GATES[usize::from(self.0)].iter()
    }

    /// The gates that a spelling must pass, given this one of its form and those of its modifiers and
    /// operands. Each of those was measured on the whole form, so it replaces the form's.
    pub(crate) fn varied_by(
        self,
        variations: impl Iterator<Item = Self> + Clone,
    ) -> impl Iterator<Item = Self> + Clone {
        let is_plainest = variations.clone().next().is_none();
        variations.chain(is_plainest.then_some(self))
    }

    /// The targets on which that toolkit accepts it under that version.
    pub(crate) fn targets(self, toolkit: Toolkit, ptx: PtxVersion) -> TargetSet {
        let applies = |way: &&Alternative| {
            way.toolkits >> toolkit.0 & 1 == 1 && (way.first..=way.last).contains(&ptx)
        };
        self.alternatives()
            .filter(applies)
            .fold(TargetSet::default(), |set, way| set | way.targets)
    }

    pub(crate) fn allows(self, setting: Setting) -> bool {
        self.targets(setting.toolkit, setting.ptx)
            .contains(setting.target)
    }

    /// The oldest toolkit that accepts it under some header.
    pub(super) fn first_toolkit(self) -> Option<Toolkit> {
        let accepts = |toolkit: &Toolkit| {
            let versions = PtxVersion::all().take_while(|ptx| *ptx <= toolkit.max_ptx());
            let mut targets = versions.flat_map(|ptx| self.targets(*toolkit, ptx).iter());
            targets.any(|target| toolkit.header_rule(target).is_some())
        };
        Toolkit::all().find(accepts)
    }
}
