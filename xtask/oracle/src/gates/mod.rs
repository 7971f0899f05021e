//! Measures the gate of every form, special register and feature.

mod cache;
mod search;
mod summary;

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::Result;
use caniptx_tables::data::Data;
use caniptx_tables::data::isa::Tables;
use caniptx_tables::data::isa::probes::{self, Probe, Subject, digest};
use caniptx_tables::data::measured::Scales;
use caniptx_tables::data::scale::{Scale, members};
use rayon::prelude::*;

use crate::measured;
use crate::ptxas::Ptxas;
use cache::Cache;
use search::{Accepted, Header, Search};

/// One release, with all that it has answered.
pub struct Release<'a> {
    pub ptxas: &'a Ptxas,
    pub newest: usize,
    pub headers: Vec<Header>,
}

impl<'a> Release<'a> {
    pub fn new(data: &Data, ptxas: &'a Ptxas) -> Self {
        let (versions, targets) = (data.versions(), data.targets());
        let headers = data.measured_for("headers.tsv", &ptxas.cuda);
        let headers = headers.iter().map(|row| Header {
            target: targets.index(row.get("target")),
            floor: versions.index(row.get("min_ptx")),
            arch: members(targets.parse(row.get("archs")))
                .next()
                .expect("a target has an arch"),
        });
        let newest = data.measured_for("versions.tsv", &ptxas.cuda).len() - 1;
        Self {
            ptxas,
            newest,
            headers: headers.collect(),
        }
    }

    /// Asks ptxas about the probes that the cache lacks.
    fn answers(&self, versions: &Scale, targets: &Scale, probes: &[&Probe]) -> Result<Cache> {
        let mut cache = Cache::open(self.ptxas, targets)?;
        let mut missing = probes.to_vec();
        missing.retain(|probe| cache.get(probe).is_none());
        if !missing.is_empty() {
            eprintln!("ptxas {}: {} probes", self.ptxas.build, missing.len());
            let unreadable = vec![false; missing.len()];
            let (ptxas, newest) = (self.ptxas, self.newest);
            let mut search = Search {
                ptxas,
                versions,
                targets,
                newest,
                probes: &missing,
                unreadable,
                late: BTreeMap::new(),
            };
            cache.add(missing.iter().copied().zip(search.run(&self.headers)))?;
        }
        Ok(cache)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subjects {
    All,
    /// Those with no row yet. The others keep theirs.
    New,
}

/// The rows of `gates.tsv`, by subject.
fn known_rows(data: &Data) -> HashMap<String, Vec<String>> {
    let (mut known, mut key) = (HashMap::<_, Vec<_>>::new(), String::new());
    for row in data.table("measured/gates.tsv") {
        let cells = ["subject", "variations", "gate"].map(|column| row.get(column));
        if let Some(subject) = row.optional("subject") {
            key = subject.to_owned();
            known.remove(&key);
        }
        known.entry(key.clone()).or_default().push(cells.join("\t"));
    }
    known
}

pub fn measure(data: &Data, programs: &[Ptxas], which: Subjects) -> Result<()> {
    let tables = Tables::read(data);
    let subjects = probes::all(data, &tables);
    let mut seen = HashSet::new();
    let mut known = known_rows(data);
    // A row that was measured before a toolkit or a target came says nothing of it.
    if which == Subjects::All || Scales::stated_in(data, "gates.tsv") != Scales::of_catalog(data) {
        known.clear();
    }
    let new = subjects
        .iter()
        .filter(|subject| !known.contains_key(&subject.key));
    let probes = new.flat_map(|subject| &subject.probes);
    let probes: Vec<&Probe> = probes
        .filter(|probe| seen.insert(digest(&probe.question())))
        .collect();

    let (versions, targets) = (data.versions(), data.targets());
    let releases: Vec<Release> = programs
        .iter()
        .map(|ptxas| Release::new(data, ptxas))
        .collect();
    let caches = releases.par_iter().with_max_len(1);
    let caches = caches.map(|release| release.answers(&versions, &targets, &probes));
    let caches = caches.collect::<Result<Vec<Cache>>>()?;

    let mut summary = summary::Summary::new(data, &releases);
    let mut rows = Vec::new();
    for subject in &subjects {
        if let Some(kept) = known.get(&subject.key) {
            rows.extend(kept.iter().cloned());
            continue;
        }
        let grid = |probe| -> Vec<&[Accepted]> {
            caches.iter().filter_map(|cache| cache.get(probe)).collect()
        };
        let gates: Vec<String> = subject
            .probes
            .iter()
            .map(|probe| summary.gate(&grid(probe)))
            .collect();
        report_never(subject, &gates);
        let mut current = subject.probes.iter().filter(|probe| probe.until.is_none());
        if let Some(probe) = current.find(|probe| is_wider(&grid(probe), &grid(&subject.probes[0])))
        {
            eprintln!(
                "list {} first, since it asks less than {}",
                probe.variation, subject.key
            );
        }
        rows.extend(subject_rows(subject, &gates));
    }
    let about = "Where ptxas accepts each feature, special register and instruction form. Under a subject stand\n\
                 # the choices (slot:modifier) and signatures that need something else than its plainest use.";
    measured::write(
        data,
        "gates.tsv",
        about,
        "subject\tvariations\tgate",
        rows.into_iter(),
    )
}

/// Whether a variation passes somewhere that the plainest use does not. Its gate then hides those of
/// the other choices, which were measured beside the stricter first one.
fn is_wider(variation: &[&[Accepted]], plainest: &[&[Accepted]]) -> bool {
    let mut cells = variation.concat().into_iter().zip(plainest.concat());
    cells.any(|(wide, plain)| wide.is_some_and(|wide| plain.is_none_or(|plain| wide.0 < plain.0)))
}

/// A probe that nothing accepts is a mistake in the tables.
fn report_never(subject: &Subject, gates: &[String]) {
    let mut refused = subject
        .probes
        .iter()
        .zip(gates)
        .filter(|(_, gate)| *gate == summary::NEVER);
    if let Some((probe, _)) = refused.next() {
        eprintln!(
            "no ptxas accepts this, and {} more of its form: {}",
            refused.count(),
            probe.text
        );
    }
}

fn subject_rows(subject: &Subject, gates: &[String]) -> Vec<String> {
    let mut differing = BTreeMap::<&str, Vec<&str>>::new();
    for (probe, gate) in subject
        .probes
        .iter()
        .zip(gates)
        .filter(|(_, gate)| **gate != gates[0])
    {
        differing.entry(gate).or_default().push(&probe.variation);
    }
    let mut rows = vec![format!(
        "{}\t{}\t{}",
        subject.key,
        probes::PLAINEST,
        gates[0]
    )];
    rows.extend(
        differing
            .iter()
            .map(|(gate, variations)| format!("\t{}\t{gate}", variations.join(", "))),
    );
    rows
}

/// Shows what a table row expands to.
pub fn print_probes(data: &Data) {
    let tables = Tables::read(data);
    for form in tables.forms.iter().chain(&tables.lax_forms) {
        for probe in probes::of_form(&tables, form).probes {
            println!("{}\t{}\t{}", form.place, probe.variation, probe.text);
        }
    }
}
