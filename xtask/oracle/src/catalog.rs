//! Measures which versions, targets and archs each release accepts, and its limits on each arch.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use caniptx_tables::data::Data;
use caniptx_tables::data::scale::{Scale, Set, members};
use rayon::prelude::*;

use crate::measured;
use crate::ptxas::Ptxas;

const EMPTY_KERNEL: &str = ".visible .entry kernel() { ret; }";
const HUGE_SHARED: &str =
    ".shared .b8 s[16000000];\n.visible .entry kernel() { st.volatile.shared.b8 [s], 1; ret; }";

/// The rows that one release contributes to each table, less the `cuda` column.
struct Release {
    versions: Vec<String>,
    /// Target, floor, archs.
    headers: Vec<(usize, String, Set)>,
    /// For each pair of limits, the archs that have it.
    archs: BTreeMap<(u64, bool), Set>,
}

pub fn measure(data: &Data, releases: &[Ptxas]) -> Result<()> {
    let mut names = data.targets().0;
    for ptxas in releases {
        names.extend(ptxas.listed_archs()?);
    }
    let targets = Scale::of_targets(names);
    let found = releases.par_iter().map(|ptxas| ask(ptxas, &targets));
    let found = found.collect::<Result<Vec<Release>>>()?;

    let toolkits = data.toolkits();
    let mut versions = BTreeMap::<_, Set>::new();
    let mut headers = BTreeMap::<_, Set>::new();
    let mut archs = BTreeMap::<_, Set>::new();
    for (ptxas, release) in releases.iter().zip(found) {
        let bit = 1 << toolkits.index(&ptxas.cuda);
        for version in release.versions {
            let order = caniptx_tables::data::major_minor(&version);
            *versions.entry((order, version)).or_default() |= bit;
        }
        for header in release.headers {
            *headers.entry(header).or_default() |= bit;
        }
        for group in release.archs {
            *archs.entry(group).or_default() |= bit;
        }
    }

    let rows = versions.into_iter();
    let rows = rows.map(|((_, version), cuda)| format!("{version}\t{}", toolkits.write(cuda)));
    let about = "Each PTX version, and the releases that read it.";
    measured::write(data, "versions.tsv", about, "ptx\tcuda", rows)?;

    let mut rows: Vec<_> = headers.into_iter().collect();
    rows.sort_by_key(|((target, ..), cuda)| (*target, *cuda));
    let rows = rows.into_iter().map(|((target, floor, archs), cuda)| {
        let (cuda, archs) = (toolkits.write(cuda), targets.write(archs));
        format!("{}\t{cuda}\t{floor}\t{archs}", targets.0[target])
    });
    let about = "Each .target that a release reads: its lowest .version, and the -arch values it assembles for.";
    let columns = "target\tcuda\tmin_ptx\tarchs";
    measured::write(data, "headers.tsv", about, columns, rows)?;

    let mut rows: Vec<_> = archs.into_iter().collect();
    rows.sort_by_key(|((_, archs), cuda)| (*cuda, *archs));
    let rows = rows.into_iter().map(|(((shared, narrow), archs), cuda)| {
        let (cuda, archs) = (toolkits.write(cuda), targets.write(archs));
        let narrow = if narrow { "yes" } else { "no" };
        format!("{cuda}\t{shared}\t{narrow}\t{archs}")
    });
    let about = "The -arch values of each release, grouped by their limits.";
    let columns = "cuda\tstatic_shared_bytes\taddress_size_32\tarchs";
    measured::write(data, "archs.tsv", about, columns, rows)
}

fn ask(ptxas: &Ptxas, targets: &Scale) -> Result<Release> {
    let listed = ptxas.listed_archs()?;
    let archs: Set = targets.parse(&listed.join(" "));
    let newest_arch = members(archs).last().context("ptxas lists no arch")?;
    let versions = versions(ptxas, &targets.0[newest_arch]);
    let newest = versions.last().context("ptxas takes no .version")?;
    let assemble = |version: &str, target: &str, arch: usize, size: u8, body: &str| {
        let module =
            format!(".version {version}\n.target {target}\n.address_size {size}\n{body}\n");
        ptxas.run(module, &targets.0[arch], &[])
    };

    let mut headers = Vec::new();
    for (index, target) in targets.0.iter().enumerate() {
        let is_refused = |version: &String| {
            let outcome = assemble(version, target, newest_arch, 64, EMPTY_KERNEL);
            outcome.errors.iter().any(|(line, _)| *line == 2)
        };
        if is_refused(newest) {
            continue;
        }
        let too_low = versions.partition_point(is_refused);
        let fits = |arch: &usize| assemble(newest, target, *arch, 64, EMPTY_KERNEL).accepted;
        let fitting: Set = members(archs).filter(fits).map(|arch| 1 << arch).sum();
        headers.push((index, versions[too_low].clone(), fitting));
    }

    let mut groups = BTreeMap::<_, Set>::new();
    for arch in members(archs) {
        let name = &targets.0[arch];
        let refusal = assemble(newest, name, arch, 64, HUGE_SHARED).errors;
        let shared = refusal
            .iter()
            .find_map(|(_, message)| stated_limit(message));
        let shared = shared.with_context(|| format!("no shared-memory limit for {name}"))?;
        let narrow = assemble(newest, name, arch, 32, EMPTY_KERNEL).accepted;
        *groups.entry((shared, narrow)).or_default() |= 1 << arch;
    }
    Ok(Release {
        versions,
        headers,
        archs: groups,
    })
}

/// Tries each major version in turn, until one has no release.
fn versions(ptxas: &Ptxas, arch: &str) -> Vec<String> {
    let reads = |version: &String| {
        let outcome = ptxas.run(format!(".version {version}\n.target sm_10\n"), arch, &[]);
        outcome.errors.iter().all(|(line, _)| *line != 1)
    };
    let series = |major: u8| -> Vec<String> {
        let minors = (0..10).map(|minor| format!("{major}.{minor}"));
        minors.filter(reads).collect()
    };
    let found = (1..).map(series).take_while(|series| !series.is_empty());
    found.flatten().collect()
}

/// Reads the limit from `… (0xc400 bytes, 0xc000 max)`.
fn stated_limit(message: &str) -> Option<u64> {
    let (_, limit) = message.strip_suffix(" max)")?.rsplit_once("0x")?;
    u64::from_str_radix(limit, 16).ok()
}
