//! Differential testing: asks caniptx and real ptxas about the same drawn statements.

mod draw;
mod edges;
pub mod judges;
mod operands;
mod tally;

use caniptx_tables::data::Data;
use caniptx_tables::data::isa::Tables;
use caniptx_tables::data::scale::{Scale, members};
use rayon::prelude::*;

use crate::kernel::Setting;
use crate::ptxas::Ptxas;
use draw::{Draw, Drawer};
use judges::Verdict;
pub use tally::Tally;

/// Statements under one header.
const BATCH: usize = 100;

/// Of ten statements, this many start from one that the header allows. Otherwise most would be
/// refused for their gate, and agreeing on them would prove little.
const SUITED: u8 = 8;

pub struct Case {
    draw: Draw,
    pub text: String,
    pub ours: Verdict,
    pub theirs: Verdict,
}

impl Case {
    pub fn agrees(&self) -> bool {
        self.ours.is_some() == self.theirs.is_some()
    }
}

pub struct Batch<'a> {
    pub setting: Setting<'a>,
    pub cases: Vec<Case>,
}

pub struct Comparison<'a> {
    data: &'a Data,
    tables: Tables,
    releases: &'a [Ptxas],
    versions: Scale,
    targets: Scale,
}

impl<'a> Comparison<'a> {
    pub fn new(data: &'a Data, releases: &'a [Ptxas]) -> Self {
        Self {
            data,
            tables: Tables::read(data),
            releases,
            versions: data.versions(),
            targets: data.targets(),
        }
    }

    /// The same seed and the same tables give the same statements, half of them near misses.
    pub fn run(&self, seed: u64, draws: usize) -> Vec<Batch<'_>> {
        self.batches(seed, draws, false)
    }

    /// Only statements with one operand changed.
    pub fn operands(&self, seed: u64, draws: usize) -> Vec<Batch<'_>> {
        self.batches(seed, draws, true)
    }

    /// The releases take turns.
    fn batches(&self, seed: u64, draws: usize, only_operands: bool) -> Vec<Batch<'_>> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let turns = self.releases.iter().cycle().take(draws.div_ceil(BATCH));
        let turns: Vec<_> = turns.map(|ptxas| (ptxas, rng.u64(..))).collect();
        let batch = |(ptxas, seed)| self.batch(ptxas, seed, only_operands);
        turns.into_par_iter().map(batch).collect()
    }

    fn batch(&self, ptxas: &'a Ptxas, seed: u64, only_operands: bool) -> Batch<'_> {
        let mut drawer = Drawer::new(&self.tables, seed);
        let setting = self.setting(ptxas, &mut drawer.rng);
        let draws = (0..BATCH).map(|index| {
            let must_suit = only_operands || drawer.rng.u8(..10) < SUITED;
            let mut candidates = std::iter::repeat_with(|| drawer.legal());
            let legal =
                candidates.find(|draw| !must_suit || judges::ours(setting, &draw.text()).is_none());
            let legal = legal.expect("the candidates never end");
            if index % 2 == 0 && !only_operands {
                legal
            } else {
                drawer.near_miss(&legal, only_operands)
            }
        });
        Batch {
            setting,
            cases: judge(setting, draws.collect(), judges::theirs),
        }
    }

    /// An arch that the release builds for as the target, and a version that can name it.
    fn setting(&self, ptxas: &'a Ptxas, rng: &mut fastrand::Rng) -> Setting<'_> {
        let mut headers = self.data.measured_for("headers.tsv", &ptxas.cuda);
        headers.retain(|row| {
            members(self.targets.parse(row.get("archs")))
                .any(|arch| self.targets.0[arch] == row.get("target"))
        });
        let header = &headers[rng.usize(..headers.len())];
        let newest = self.data.measured_for("versions.tsv", &ptxas.cuda).len() - 1;
        // The kernel's own declarations need 6.0.
        let floor = self
            .versions
            .index(header.get("min_ptx"))
            .max(self.versions.index("6.0"));
        let version = &self.versions.0[if rng.bool() {
            newest
        } else {
            rng.usize(floor..=newest)
        }];
        let target = &self.targets.0[self.targets.index(header.get("target"))];
        Setting {
            ptxas,
            version,
            target,
            arch: target,
        }
    }
}

fn judge(
    setting: Setting,
    draws: Vec<Draw>,
    ptxas: fn(Setting, &[&str]) -> Vec<Verdict>,
) -> Vec<Case> {
    let texts: Vec<String> = draws.iter().map(Draw::text).collect();
    let theirs = ptxas(
        setting,
        &texts.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    let cases = draws.into_iter().zip(texts).zip(theirs);
    cases
        .map(|((draw, text), theirs)| Case {
            ours: judges::ours(setting, &text),
            draw,
            text,
            theirs,
        })
        .collect()
}

/// Drops modifiers for as long as the two checkers still differ in the same way.
fn shrink(setting: Setting, case: &Case) -> Option<Case> {
    let without = |index: usize| {
        let mut draw = case.draw.clone();
        draw.words.remove(index);
        draw
    };
    let smaller = judge(
        setting,
        (1..case.draw.words.len()).map(without).collect(),
        judges::theirs,
    );
    let smaller = smaller
        .into_iter()
        .find(|other| !other.agrees() && other.ours.is_some() == case.ours.is_some())?;
    Some(shrink(setting, &smaller).unwrap_or(smaller))
}

/// Prints each disagreement in its smallest form, then the totals. Returns the agreement in percent.
pub fn print(batches: &[Batch]) -> f64 {
    let cases = || {
        batches
            .iter()
            .flat_map(|batch| batch.cases.iter().map(|case| (batch.setting, case)))
    };
    let wrong: Vec<_> = cases().filter(|(_, case)| !case.agrees()).collect();
    let lines = wrong.par_iter().map(|&(setting, case)| {
        let smaller = shrink(setting, case);
        let case = smaller.as_ref().unwrap_or(case);
        let kind = if case.ours.is_some() {
            "false alarm"
        } else {
            "miss"
        };
        let message = case
            .ours
            .as_ref()
            .or(case.theirs.as_ref())
            .map_or("", String::as_str);
        format!("{kind}: {} ({setting})\n    {message}", case.text)
    });
    let mut lines: Vec<String> = lines.collect();
    lines.sort();
    lines.iter().for_each(|line| println!("{line}"));

    Tally::of(cases().map(|(_, case)| (case.ours.is_none(), case.theirs.is_none()))).print()
}
