//! Where a gate is open. Each target is judged by the last toolkit that builds for it.

use crate::catalog::{PtxVersion, Target, TargetSet, Toolkit};
use crate::isa::{Gate, Setting};

/// A target with the toolkit that judges it.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub(super) target: Target,
    toolkit: Toolkit,
}

/// Every target, newest first.
pub(super) fn columns() -> Vec<Column> {
    Target::all().rev().map(Column::of).collect()
}

impl Column {
    pub(super) fn of(target: Target) -> Self {
        Self {
            target,
            toolkit: target.toolkits().next_back().unwrap_or(Toolkit::newest()),
        }
    }

    fn allows(self, gate: Gate, ptx: PtxVersion) -> bool {
        gate.allows(Setting {
            toolkit: self.toolkit,
            ptx,
            target: self.target,
        })
    }

    /// Whether it is legal under the highest version, and so not removed.
    pub(super) fn has(self, gate: Gate) -> bool {
        self.allows(gate, self.toolkit.max_ptx())
    }

    /// The versions under which it is legal, lowest first.
    pub(super) fn versions(self, gate: Gate) -> impl DoubleEndedIterator<Item = PtxVersion> {
        let range = self.target.min_ptx()..=self.toolkit.max_ptx();
        PtxVersion::all().filter(move |ptx| range.contains(ptx) && self.allows(gate, *ptx))
    }
}

pub(super) fn targets(gate: Gate, columns: &[Column]) -> TargetSet {
    columns
        .iter()
        .filter(|column| column.has(gate))
        .map(|column| column.target)
        .collect()
}

/// The lowest version that has it on any target, those of GPUs long dropped included.
pub(super) fn lowest_version(gate: Gate) -> Option<PtxVersion> {
    PtxVersion::all().find(|ptx| {
        gate.targets(Toolkit::newest(), *ptx)
            .iter()
            .any(|target| target.min_ptx() <= *ptx)
    })
}

/// The oldest toolkit that builds it for some target, under its highest version.
pub(super) fn first_toolkit(gate: Gate) -> Option<Toolkit> {
    Toolkit::all()
        .find(|toolkit| !(gate.targets(*toolkit, toolkit.max_ptx()) & toolkit.archs()).is_empty())
}
