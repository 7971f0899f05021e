//! Which ptxas takes a `.version` and a `.target`.

use super::{Builds, builds};
use crate::catalog::{PtxVersion, Target, Toolkit};

/// Whether a compiler may write this header. The floor is the highest that any release states.
pub(crate) fn names(ptx: PtxVersion, target: Target) -> bool {
    ptx >= target.min_ptx()
}

/// The versions under which this release takes that `.target`, lowest first. Its own floor counts.
pub(crate) fn versions_for(
    toolkit: Toolkit,
    target: Target,
) -> impl DoubleEndedIterator<Item = PtxVersion> + Clone {
    let floor = toolkit.header_rule(target).map(|rule| rule.min_ptx);
    PtxVersion::all()
        .filter(move |ptx| floor.is_some_and(|floor| (floor..=toolkit.max_ptx()).contains(ptx)))
}

/// The first toolkit from `toolkit` on that reads the header, or `toolkit` if none does. It stands
/// for the ptxas or the driver that will have to take the module.
pub(crate) fn first_reader(toolkit: Toolkit, ptx: Option<PtxVersion>, target: Target) -> Toolkit {
    let reads = |other: &Toolkit| {
        other.header_rule(target).is_some() && ptx.is_none_or(|ptx| ptx <= other.max_ptx())
    };
    let mut from_here = Toolkit::all().filter(|other| *other >= toolkit);
    from_here.find(reads).unwrap_or(toolkit)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assembles {
    Yes,
    /// It does not build for the target under any version.
    NotTheTarget(Builds),
    VersionTooNew,
    VersionTooOld,
}

/// Whether the toolkit's ptxas makes a cubin of this header. It looks at `-arch` first.
pub(crate) fn assembles(toolkit: Toolkit, ptx: PtxVersion, target: Target) -> Assembles {
    match builds(toolkit, target) {
        Builds::Yes if ptx > toolkit.max_ptx() => Assembles::VersionTooNew,
        Builds::Yes if !names(ptx, target) => Assembles::VersionTooOld,
        Builds::Yes => Assembles::Yes,
        refusal => Assembles::NotTheTarget(refusal),
    }
}

impl Assembles {
    /// `tool` is the subject, such as `The ptxas of CUDA 12.6`.
    pub(crate) fn message(self, tool: &str, ptx: PtxVersion, target: Target) -> String {
        match self {
            Self::Yes => format!("{tool} builds PTX {ptx} for {target}."),
            Self::NotTheTarget(refusal) => refusal.message(tool, target),
            Self::VersionTooNew => format!("{tool} does not read PTX {ptx}."),
            Self::VersionTooOld => format!("{tool} refuses {target} under PTX {ptx}."),
        }
    }
}
