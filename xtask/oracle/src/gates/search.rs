//! Finds, for one release, the versions under which each probe assembles on each target.

use std::collections::BTreeMap;

use caniptx_tables::data::isa::probes::{Place, Probe};
use caniptx_tables::data::scale::Scale;

use crate::compare::judges;
use crate::kernel::{Refusal, Setting};
use crate::ptxas::Ptxas;

/// The first and last accepted version, as indices into the list of versions.
pub type Accepted = Option<(u8, u8)>;

/// A `.target` that the release reads.
pub struct Header {
    pub target: usize,
    pub floor: usize,
    pub arch: usize,
}

/// Probes asked in one run. More would make the rerun after a fatal one slow.
const BATCH: usize = 4000;

pub struct Search<'a> {
    pub ptxas: &'a Ptxas,
    pub versions: &'a Scale,
    pub targets: &'a Scale,
    /// The release's highest version.
    pub newest: usize,
    pub probes: &'a [&'a Probe],
    /// Probes that this release cannot even read, whatever the header.
    pub unreadable: Vec<bool>,
    /// What code generation said, by target and probe.
    pub late: BTreeMap<(usize, usize), Option<String>>,
}

/// Narrows down where acceptance ends, between a version known to pass and one known to fail.
struct Edge {
    probe: usize,
    passes: isize,
    fails: isize,
    /// Where it lay on the previous target, which is nearly always right.
    guess: Option<isize>,
}

impl Edge {
    fn next_question(&self) -> Option<usize> {
        let outwards = (self.fails - self.passes).signum();
        let between = |version: &isize| (version - self.passes) * (self.fails - version) > 0;
        let guesses = self
            .guess
            .into_iter()
            .flat_map(|guess| [guess, guess + outwards]);
        let mut candidates = guesses.chain([(self.passes + self.fails) / 2]);
        candidates.find(between).map(|version| version as usize)
    }
}

impl Search<'_> {
    /// For each probe, what it is accepted under on each target of the scale.
    pub fn run(&mut self, headers: &[Header]) -> Vec<Vec<Accepted>> {
        let mut found = vec![vec![None; self.targets.0.len()]; self.probes.len()];
        let mut previous = vec![None; self.probes.len()];
        for header in headers {
            for (probe, accepted) in self.on_target(header, &previous) {
                found[probe][header.target] = Some(accepted);
                previous[probe] = Some(accepted);
            }
        }
        found
    }

    fn on_target(&mut self, header: &Header, previous: &[Accepted]) -> Vec<(usize, (u8, u8))> {
        let everything = (0..self.probes.len()).map(|probe| (probe, self.newest));
        let (mut passing, failing) = self.ask(header, everything.collect());
        let retired = failing.into_iter().filter_map(|(probe, _)| {
            let until = self.versions.index(self.probes[probe].until.as_ref()?);
            // Far below the floor, the header is refused anyway.
            (previous[probe].is_none() || until >= header.floor).then_some((probe, until))
        });
        let retired = retired.collect();
        passing.extend(self.ask(header, retired).0);

        let edges = |fails: &dyn Fn(usize) -> isize, guess: fn((u8, u8)) -> u8| -> Vec<Edge> {
            let edge = |&(probe, passes): &(usize, usize)| Edge {
                probe,
                passes: passes as isize,
                fails: fails(passes),
                guess: previous[probe].map(|range| guess(range).into()),
            };
            passing.iter().map(edge).collect()
        };
        let newest = self.newest;
        let mut lasts = edges(
            &|passes| (newest + usize::from(passes == newest)) as isize,
            |range| range.1,
        );
        let mut firsts = edges(&|_| -1, |range| range.0);
        self.trust_guesses_below_floor(header, &mut firsts);
        self.narrow(header, &mut firsts);
        self.narrow(header, &mut lasts);
        let ranges = firsts.iter().zip(&lasts);
        ranges
            .map(|(first, last)| (first.probe, (first.passes as u8, last.passes as u8)))
            .collect()
    }

    /// Below the floor the header is already wrong, so one run at the floor is proof enough there.
    fn trust_guesses_below_floor(&mut self, header: &Header, edges: &mut [Edge]) {
        let floor = header.floor as isize;
        let is_low =
            |edge: &Edge| edge.guess.is_some_and(|guess| guess <= floor) && floor <= edge.passes;
        let low = edges.iter().filter(|edge| is_low(edge));
        let (passing, _) = self.ask(header, low.map(|edge| (edge.probe, header.floor)).collect());
        let passing: BTreeMap<usize, usize> = passing.into_iter().collect();
        for edge in edges
            .iter_mut()
            .filter(|edge| passing.contains_key(&edge.probe))
        {
            edge.passes = edge.guess.unwrap_or(floor);
            edge.fails = edge.passes - 1;
        }
    }

    fn narrow(&mut self, header: &Header, edges: &mut [Edge]) {
        loop {
            let open = edges
                .iter()
                .filter_map(|edge| Some((edge.probe, edge.next_question()?)));
            let questions: Vec<_> = open.collect();
            if questions.is_empty() {
                return;
            }
            let passing: BTreeMap<usize, usize> =
                self.ask(header, questions).0.into_iter().collect();
            for edge in edges.iter_mut() {
                match edge.next_question() {
                    Some(version) if passing.contains_key(&edge.probe) => {
                        edge.passes = version as isize
                    }
                    Some(version) => edge.fails = version as isize,
                    None => {}
                }
            }
        }
    }

    /// Splits `(probe, version)` questions into those that pass and those that fail.
    fn ask(&mut self, header: &Header, questions: Vec<Question>) -> (Vec<Question>, Vec<Question>) {
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        for (probe, version) in questions {
            let group = (version, self.probes[probe].place);
            groups.entry(group).or_default().push(probe);
        }
        let (mut passing, mut failing) = (Vec::new(), Vec::new());
        for ((version, place), mut waiting) in groups {
            // A whole module would be refused for its header alone.
            let lowest = if place == Place::Whole {
                header.floor
            } else {
                0
            };
            let setting = Setting {
                ptxas: self.ptxas,
                version: &self.versions.0[version.max(lowest)],
                target: &self.targets.0[header.target],
                arch: &self.targets.0[header.arch],
            };
            loop {
                failing.extend(
                    waiting
                        .extract_if(.., |probe| self.unreadable[*probe])
                        .map(|probe| (probe, version)),
                );
                if waiting.is_empty() {
                    break;
                }
                let lines = waiting
                    .iter()
                    .take(BATCH)
                    .map(|probe| self.probes[*probe].text.as_str());
                let lines: Vec<&str> = lines.collect();
                let mut verdicts = setting.ask_until_fatal(&lines, place);
                if place == Place::Assembled {
                    self.assemble(header, setting, &waiting, &mut verdicts);
                }
                for (probe, verdict) in waiting.drain(..verdicts.len()).zip(verdicts) {
                    let list = if verdict.is_some() {
                        &mut failing
                    } else {
                        &mut passing
                    };
                    list.push((probe, version));
                    verdict.inspect(|refusal| self.note_unreadable(probe, refusal));
                }
            }
        }
        (passing, failing)
    }

    /// Adds code generation's refusals. They do not follow the version, so each is asked for once.
    fn assemble(
        &mut self,
        header: &Header,
        setting: Setting,
        probes: &[usize],
        verdicts: &mut [Option<Refusal>],
    ) {
        let passed = probes
            .iter()
            .zip(verdicts.iter())
            .filter(|(_, verdict)| verdict.is_none());
        let mut new: Vec<usize> = passed.map(|(probe, _)| *probe).collect();
        new.retain(|probe| !self.late.contains_key(&(header.target, *probe)));
        let lines: Vec<&str> = new.iter().map(|probe| &*self.probes[*probe].text).collect();
        let version = &self.versions.0[self.newest];
        let refusals = judges::theirs(Setting { version, ..setting }, &lines);
        for (probe, refusal) in new.into_iter().zip(refusals) {
            self.late.insert((header.target, probe), refusal);
        }
        for (probe, verdict) in probes.iter().zip(verdicts) {
            if let Some(Some(message)) = self.late.get(&(header.target, *probe)) {
                verdict.get_or_insert(Refusal {
                    message: format!("late: {message}"),
                    fatal: false,
                });
            }
        }
    }

    /// Each fatal probe costs a run, so one with an unknown word rules out its kin with that word.
    fn note_unreadable(&mut self, probe: usize, refusal: &Refusal) {
        let unknown = [
            "Unknown modifier",
            "Not a name of any known",
            "Parsing error",
        ];
        if !unknown
            .iter()
            .any(|start| refusal.message.starts_with(start))
        {
            return;
        }
        self.unreadable[probe] = true;
        let text = &self.probes[probe].text;
        let word = refusal
            .message
            .split('\'')
            .nth(1)
            .filter(|word| word.len() > 2);
        let Some(word) = word.filter(|_| refusal.fatal && self.probes[probe].place == Place::Body)
        else {
            return;
        };
        let opcode = text.split(' ').next().unwrap_or_default();
        if let Some(start) = opcode.find(word) {
            let prefix = &opcode[..start + word.len()];
            for (other, unreadable) in self.probes.iter().zip(&mut self.unreadable) {
                *unreadable |= other.text.starts_with(prefix);
            }
        }
    }
}

/// A probe, and the version to try it under.
type Question = (usize, usize);
