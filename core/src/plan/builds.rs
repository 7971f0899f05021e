//! From a set of GPUs to the builds that serve them.

use serde::Serialize;

use super::{Flags, Reach, flags};
use crate::advice::Advice;
use crate::catalog::{ArchList, Gpu, Suffix, Target, Toolkit};
use crate::compat::{self, Toolkits};
use crate::prose::each;

/// How many cubins to build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cubins {
    /// As few as run natively on all the GPUs: an `sm_80` cubin serves `sm_89` too.
    #[default]
    Fewest,
    /// One for each GPU, so that the code can use all its features.
    OnePerGpu,
}

/// How to build for a set of GPUs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// One build serves every GPU, with the toolkit that was asked for, if any.
    pub ok: bool,
    /// The outcome in a sentence.
    pub summary: String,
    /// One build, or the split. Where the toolkit asked for falls short, these use others.
    pub builds: Vec<Build>,
    /// Alternatives, and what is worth knowing.
    pub advice: Vec<Advice>,
}

/// One run of one toolkit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Build {
    /// The toolkit.
    pub cuda: Toolkit,
    /// What the binary will hold.
    pub arch_list: ArchList,
    /// That list, for each build tool.
    pub flags: Vec<Flags>,
    /// How each GPU of this build runs it.
    pub gpus: Vec<Reach>,
}

/// The shortest flags that give each GPU a cubin, with PTX for later GPUs. Without a toolkit, it
/// takes the newest that serves them all.
///
/// ```
/// use caniptx_core::{Cubins, plan};
///
/// let gpus = ["A100".parse()?, "RTX 4090".parse()?, "H100".parse()?];
/// let plan = plan("12.6".parse().ok(), &gpus, Cubins::Fewest);
/// assert_eq!(plan.builds[0].arch_list.to_string(), "sm_80 sm_90 compute_90");
/// # Ok::<(), caniptx_core::ParseError>(())
/// ```
pub fn plan(toolkit: Option<Toolkit>, gpus: &[Gpu], cubins: Cubins) -> Plan {
    let mut distinct: Vec<Gpu> = Vec::new();
    for gpu in gpus {
        if !distinct.contains(gpu) {
            distinct.push(*gpu);
        }
    }
    let (gpus, hopeless): (Vec<Gpu>, Vec<Gpu>) = distinct
        .iter()
        .partition(|gpu| last_toolkit(**gpu).is_some());
    let groups = split(toolkit, &gpus).into_iter();
    let builds: Vec<Build> = groups
        .map(|(toolkit, gpus)| build(toolkit, &gpus, cubins))
        .collect();
    let one_build = matches!(&builds[..], [only] if toolkit.is_none_or(|asked| asked == only.cuda));
    let mut advice = Vec::new();
    if !one_build {
        let tried = toolkit.or(builds.first().map(|build| build.cuda));
        advice.extend(tried.and_then(|toolkit| make_do(toolkit, &gpus)));
    }
    advice.extend(builds.iter().filter_map(shared_cubins));
    Plan {
        ok: one_build && hopeless.is_empty(),
        summary: summary(toolkit, &gpus, &hopeless),
        builds,
        advice,
    }
}

fn builds_for(toolkit: Toolkit, gpu: Gpu) -> bool {
    toolkit.builds(gpu.target(toolkit))
}

fn last_toolkit(gpu: Gpu) -> Option<Toolkit> {
    Some(Toolkits::building(gpu)?.last)
}

fn serving_all(gpus: &[Gpu]) -> Option<Toolkits> {
    Toolkits::that(&|toolkit| gpus.iter().all(|gpu| builds_for(toolkit, *gpu)))
}

/// The fewest toolkits: the GPU that is dropped first sets each one, which takes all that it can.
fn split(asked: Option<Toolkit>, gpus: &[Gpu]) -> Vec<(Toolkit, Vec<Gpu>)> {
    let (mut groups, mut left) = (Vec::new(), gpus.to_vec());
    while let Some(newest) = left.iter().filter_map(|gpu| last_toolkit(*gpu)).min() {
        let (served, rest): (Vec<Gpu>, Vec<Gpu>) =
            left.iter().partition(|gpu| builds_for(newest, **gpu));
        let closest = match asked.zip(serving_all(&served)) {
            Some((asked, serving)) => asked.clamp(serving.first, serving.last),
            None => newest,
        };
        groups.push((closest, served));
        left = rest;
    }
    groups
}

fn build(toolkit: Toolkit, gpus: &[Gpu], cubins: Cubins) -> Build {
    let arch_list = cover(gpus.iter().map(|gpu| gpu.target(toolkit)).collect(), cubins);
    Build {
        cuda: toolkit,
        arch_list,
        flags: flags::spell(arch_list, toolkit),
        gpus: arch_list.coverage(gpus, Some(toolkit), None).gpus,
    }
}

/// A suffix is asked for because the code needs it, so no plain cubin stands in for one.
fn cover(mut wanted: Vec<Target>, cubins: Cubins) -> ArchList {
    wanted.sort_by_key(|target| (target.suffix() == Suffix::Plain, *target));
    let mut list = ArchList::default();
    for target in wanted {
        let serves = |cubin: Target| {
            let features = target.suffix() == Suffix::Plain || cubin.suffix() == target.suffix();
            let near = cubins == Cubins::Fewest || cubin.sm() == target.sm();
            features && near && cubin.cubin_runs_on(target)
        };
        if !list.cubins().any(serves) {
            list.add_cubin(target);
        }
    }
    if let Some(highest) = list.cubins().rfind(|cubin| cubin.suffix() == Suffix::Plain) {
        list.add_ptx(highest);
    }
    list
}

fn summary(asked: Option<Toolkit>, gpus: &[Gpu], hopeless: &[Gpu]) -> String {
    if !hopeless.is_empty() {
        return format!("No toolkit that we know builds for {}.", each(hopeless));
    }
    if gpus.is_empty() {
        return "No GPU is chosen.".to_owned();
    }
    let verdict = match serving_all(gpus) {
        Some(Toolkits { first, last, .. }) if first != last => {
            format!("CUDA {first} to {last} build for every GPU chosen.")
        }
        Some(only) => format!("Only CUDA {} builds for every GPU chosen.", only.first),
        None => "No one toolkit builds for every GPU chosen, so the build is split.".to_owned(),
    };
    match asked {
        Some(asked) if !missed(asked, gpus).is_empty() => {
            format!(
                "CUDA {asked} does not build for {}. {verdict}",
                each(missed(asked, gpus))
            )
        }
        _ => verdict,
    }
}

fn missed(toolkit: Toolkit, gpus: &[Gpu]) -> Vec<Gpu> {
    let all = gpus.iter().copied();
    all.filter(|gpu| !builds_for(toolkit, *gpu)).collect()
}

/// The GPU's own target, or else an older one whose code it runs. None stands in for a suffix.
fn nearest_target(toolkit: Toolkit, gpu: Gpu) -> Option<Target> {
    let target = gpu.target(toolkit);
    if toolkit.builds(target) {
        Some(target)
    } else if target.suffix() == Suffix::Plain {
        Some(compat::stand_in(toolkit, target)?.target())
    } else {
        None
    }
}

/// GPUs that are too new for a toolkit can still run its code for an older target.
fn make_do(toolkit: Toolkit, gpus: &[Gpu]) -> Option<Advice> {
    let targets = gpus.iter().map(|gpu| nearest_target(toolkit, *gpu));
    let list = cover(targets.collect::<Option<_>>()?, Cubins::Fewest);
    let coverage = list.coverage(&missed(toolkit, gpus), Some(toolkit), None);
    let nvcc = flags::spell(list, toolkit).into_iter().next()?.text?;
    let how = coverage
        .gpus
        .iter()
        .map(|reach| format!(" {}: {}", reach.gpu, reach.message));
    let message = format!(
        "One build with CUDA {toolkit} is possible if the newer GPUs do without their own \
         features: `nvcc {nvcc}`.{}",
        how.collect::<String>()
    );
    coverage.ok.then(|| Advice::new(message).cuda(toolkit))
}

fn shared_cubins(build: &Build) -> Option<Advice> {
    let sharing = build.gpus.iter().filter(|reach| {
        reach
            .through
            .is_some_and(|cubin| cubin.sm() != reach.gpu.target(build.cuda).sm())
    });
    let sharing: Vec<Gpu> = sharing.map(|reach| reach.gpu).collect();
    (!sharing.is_empty()).then(|| {
        Advice::new(format!(
            "{} will run an older target's cubin, and so without newer instructions. If the code \
             has a path for those, build one cubin for each GPU.",
            each(sharing)
        ))
    })
}
