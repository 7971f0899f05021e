//! Finds the smallest change of header or toolkit under which a requirement passes.

use crate::analysis::Requirement;
use crate::catalog::{Suffix, Target, TargetSet, Toolkit};
use crate::compat;
use crate::isa::Setting;

/// In order of effort.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cure {
    /// A higher `.version`, a newer toolkit, or both.
    Upgrade(Setting),
    /// The same GPU's `f` or `a` target.
    Suffix(Setting),
    /// It was dropped; this is the last setting that has it.
    Downgrade(Setting),
    /// This GPU never has it. These do.
    Elsewhere(TargetSet),
}

pub(super) fn find(requirement: &Requirement, setting: Setting) -> Cure {
    let Setting {
        toolkit,
        ptx,
        target,
    } = setting;
    let passes = |setting: &Setting| requirement.allows(*setting);
    let upwards = |toolkit: Toolkit, target: Target| {
        settings(toolkit, target)
            .filter(|other| other.ptx >= ptx)
            .find(passes)
    };
    // `f` first: it keeps the code portable within the family.
    let suffixes = [Suffix::Family, Suffix::Arch]
        .into_iter()
        .filter(|suffix| *suffix != target.suffix());
    let suffixed = suffixes.filter_map(|suffix| target.with_suffix(suffix));
    let with = |toolkit: Toolkit| {
        let suffix = || {
            suffixed
                .clone()
                .filter_map(|target| upwards(toolkit, target))
                .min_by_key(|found| found.ptx)
                .map(Cure::Suffix)
        };
        upwards(toolkit, target).map(Cure::Upgrade).or_else(suffix)
    };
    let older = || {
        Toolkit::all()
            .rev()
            .filter(|other| *other <= toolkit)
            .flat_map(|toolkit| settings(toolkit, target).rev())
    };
    // That an old ptxas let another GPU's feature through is no advice.
    let is_removal = |last: &Setting| last.toolkit == toolkit || anywhere(requirement).is_empty();
    let downgrade = || {
        older()
            .filter(|other| other.ptx <= ptx)
            .find(passes)
            .filter(is_removal)
            .map(Cure::Downgrade)
    };
    let newer = || {
        Toolkit::all()
            .filter(|other| *other > toolkit)
            .find_map(with)
    };
    with(toolkit)
        .or_else(newer)
        .or_else(downgrade)
        .unwrap_or_else(|| Cure::Elsewhere(anywhere(requirement)))
}

/// Each header with that target that the toolkit accepts, lowest version first.
fn settings(toolkit: Toolkit, target: Target) -> impl DoubleEndedIterator<Item = Setting> {
    compat::versions_for(toolkit, target).map(move |ptx| Setting {
        toolkit,
        ptx,
        target,
    })
}

/// The targets on which the newest toolkit accepts it, under any version.
fn anywhere(requirement: &Requirement) -> TargetSet {
    Target::all()
        .filter(|target| {
            settings(Toolkit::newest(), *target).any(|setting| requirement.allows(setting))
        })
        .collect()
}
