//! Keeps each release's answers on disk, so that editing one form asks about that form alone.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use caniptx_tables::data::isa::probes::{Probe, digest};
use caniptx_tables::data::scale::Scale;

use super::search::Accepted;
use crate::kernel::DECLARATIONS;
use crate::ptxas::{Ptxas, cache_folder};

/// Stands for "under no version". A record is a probe's digest, then two bytes for each target.
const REFUSED: [u8; 2] = [u8::MAX; 2];

pub struct Cache {
    path: PathBuf,
    answers: HashMap<u64, Vec<Accepted>>,
}

fn key(probe: &Probe) -> u64 {
    digest(&format!(
        "{}{}",
        probe.question(),
        probe.until.as_deref().unwrap_or_default()
    ))
}

impl Cache {
    pub fn open(ptxas: &Ptxas, targets: &Scale) -> Result<Self> {
        let context = digest(&(targets.0.concat() + DECLARATIONS));
        let name = format!("answers-{}-{context:x}", ptxas.build);
        let path = cache_folder()?.join(&ptxas.cuda).join(name);
        let bytes = fs::read(&path).unwrap_or_default();
        let records = bytes
            .chunks_exact(8 + 2 * targets.0.len())
            .filter_map(|record| {
                let (key, ranges) = record.split_first_chunk()?;
                let ranges = ranges
                    .chunks(2)
                    .map(|range| (range != REFUSED).then(|| (range[0], range[1])));
                Some((u64::from_le_bytes(*key), ranges.collect()))
            });
        Ok(Self {
            path,
            answers: records.collect(),
        })
    }

    pub fn get(&self, probe: &Probe) -> Option<&[Accepted]> {
        self.answers.get(&key(probe)).map(Vec::as_slice)
    }

    pub fn add<'a>(
        &mut self,
        answers: impl Iterator<Item = (&'a Probe, Vec<Accepted>)>,
    ) -> Result<()> {
        let mut bytes = Vec::new();
        for (probe, ranges) in answers {
            bytes.extend(key(probe).to_le_bytes());
            bytes.extend(
                ranges
                    .iter()
                    .flat_map(|range| range.map_or(REFUSED, Into::into)),
            );
            self.answers.insert(key(probe), ranges);
        }
        let mut file = File::options().create(true).append(true).open(&self.path)?;
        Ok(file.write_all(&bytes)?)
    }
}
