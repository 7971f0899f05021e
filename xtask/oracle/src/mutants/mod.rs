//! Differential testing on whole modules: asks caniptx and real ptxas about valid modules with one
//! small edit each.

mod edit;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use caniptx_core::analyze;
use fastrand::Rng;
use rayon::prelude::*;

use crate::compare::Tally;
use crate::compare::judges::{first_error, report};
use crate::ptxas::Ptxas;
use edit::Text;

/// Larger modules take long to assemble, and hold no other kinds of line.
const LARGEST: usize = 32 * 1024;

struct Original<'a> {
    name: String,
    text: Text,
    arch: String,
    /// Those that caniptx says build it.
    releases: Vec<&'a Ptxas>,
}

fn originals<'a>(folder: &Path, releases: &'a [Ptxas]) -> Result<Vec<Original<'a>>> {
    let cannot_read = |path: &Path| format!("cannot read {}", path.display());
    let mut originals = Vec::new();
    for entry in std::fs::read_dir(folder).with_context(|| cannot_read(folder))? {
        let path = entry?.path();
        if path.extension().is_none_or(|extension| extension != "ptx") {
            continue;
        }
        let module = std::fs::read_to_string(&path).with_context(|| cannot_read(&path))?;
        let Some(text) = Text::new(&module).filter(|_| module.len() <= LARGEST) else {
            continue;
        };
        let arch = analyze(module.as_bytes()).verdict(None, None).arch;
        let arch = arch.to_string();
        let builds = |ptxas: &&Ptxas| report(&module, &ptxas.cuda, &arch).ok;
        originals.push(Original {
            name: path.display().to_string(),
            releases: releases.iter().filter(builds).collect(),
            text,
            arch,
        });
    }
    originals.retain(|original| !original.releases.is_empty());
    originals.sort_by(|a, b| a.name.cmp(&b.name));
    ensure!(
        !originals.is_empty(),
        "{} holds no valid .ptx module of at most {LARGEST} bytes",
        folder.display()
    );
    Ok(originals)
}

/// Prints each disagreement, then the totals. Returns the agreement in percent.
pub fn compare(folder: &Path, releases: &[Ptxas], seed: u64, draws: usize) -> Result<f64> {
    let originals = originals(folder, releases)?;
    println!("{} modules", originals.len());
    let mut rng = Rng::with_seed(seed);
    let seeds: Vec<u64> = (0..draws).map(|_| rng.u64(..)).collect();
    let verdicts = seeds.into_par_iter().map(|seed| judge(&originals, seed));
    let verdicts: Vec<(bool, bool)> = verdicts.flatten().collect();
    println!(
        "{} left out: ptxas ran out of memory or time",
        draws - verdicts.len()
    );
    Ok(Tally::of(verdicts).print())
}

/// Whether caniptx accepts one mutant, and whether ptxas does, if it comes to a verdict.
fn judge(originals: &[Original], seed: u64) -> Option<(bool, bool)> {
    let mut rng = Rng::with_seed(seed);
    let original = &originals[rng.usize(..originals.len())];
    let ptxas = original.releases[rng.usize(..original.releases.len())];
    let mutant = original.text.mutant(&mut rng);
    let ours = first_error(report(&mutant.module, &ptxas.cuda, &original.arch));
    let outcome = ptxas.run_linkable(&mutant.module, &original.arch);
    if outcome.is_exhausted {
        return None;
    }
    let theirs = outcome.refusal();
    let difference = match (&ours, &theirs) {
        (Some(message), None) => Some(("false alarm", message)),
        (None, Some(message)) => Some(("miss", message)),
        _ => None,
    };
    if let Some((kind, message)) = difference {
        println!(
            "{kind}: {}:{} (CUDA {})\n  - {}\n  + {}\n    {message}",
            original.name,
            mutant.line,
            ptxas.cuda,
            mutant.before.trim(),
            mutant.after.trim(),
        );
    }
    Some((ours.is_none(), theirs.is_none()))
}
