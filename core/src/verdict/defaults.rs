//! Chooses the toolkit and the arch that the caller left out.

use crate::analysis::Analysis;
use crate::catalog::{Target, Toolkit};

/// The module's own `.target` with the newest toolkit that builds it; or else the newest toolkit
/// that reads the header, with its lowest arch that fits.
pub(super) fn choose(
    analysis: &Analysis,
    toolkit: Option<Toolkit>,
    arch: Option<Target>,
) -> (Toolkit, Target) {
    let header = &analysis.header;
    let own = header.target.map(|target| target.value);
    let toolkits = || {
        Toolkit::all()
            .rev()
            .filter(move |known| toolkit.is_none_or(|chosen| chosen == *known))
    };
    let preferred = toolkits().filter_map(|toolkit| Some((toolkit, arch.or(own)?)));
    let others = toolkits()
        .filter(|_| arch.is_none())
        .flat_map(|toolkit| toolkit.archs().iter().map(move |arch| (toolkit, arch)));
    let pairs = preferred.clone().chain(others);

    let fits = |&(toolkit, arch): &(Toolkit, Target)| {
        toolkit
            .header_rule(own.unwrap_or(arch))
            .is_some_and(|rule| rule.archs.contains(arch))
    };
    let reads_version = |&(toolkit, arch): &(Toolkit, Target)| {
        let floor = toolkit
            .header_rule(own.unwrap_or(arch))
            .map(|rule| rule.min_ptx);
        header.version.is_none_or(|version| {
            floor <= Some(version.value) && version.value <= toolkit.max_ptx()
        })
    };
    let passing = pairs.clone().filter(fits).find(reads_version);
    // A toolkit that reads a `.target` before it can build it is no help in naming the fault.
    let first_builder = own.and_then(|own| own.toolkits().next());
    let mut current = pairs
        .clone()
        .filter(|(known, _)| toolkit.is_some() || Some(*known) >= first_builder);
    let found = passing.or_else(|| current.find(fits)).or_else(|| {
        preferred
            .clone()
            .find(|(toolkit, arch)| toolkit.builds(*arch))
    });
    found
        .or_else(|| pairs.clone().next())
        .expect("every toolkit has an arch")
}
