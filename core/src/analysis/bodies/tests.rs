//! Every faster way of reading gives what the plain one does, on whole and on damaged modules.

use std::cell::Cell;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::parallel::{self, Deal};
use crate::analysis::{Analysis, Extent, Room, read_by};
use crate::syntax::Reader;

thread_local! {
    static REPLAYS: Cell<usize> = const { Cell::new(0) };
    static ADOPTIONS: Cell<usize> = const { Cell::new(0) };
}

pub(super) fn count_adoption() {
    ADOPTIONS.set(ADOPTIONS.get() + 1);
}

pub(super) fn count_replay() {
    REPLAYS.set(REPLAYS.get() + 1);
}

/// A lead that no helper gains, so that the leader reads every body.
const NEVER: usize = 1 << 20;

/// Its bodies and declarations leave every kind of note, and lean on each other's.
const ENTANGLED: &str = include_str!("entangled.ptx");

/// That one, and real modules: those of `core/tests/modules/`, or of the folder in `PTX_MODULES`.
static MODULES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/modules");
    let folder = std::env::var("PTX_MODULES").unwrap_or(own.to_owned());
    let entries = std::fs::read_dir(folder).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut modules: Vec<_> = paths
        .iter()
        .map(|path| std::fs::read(path).unwrap())
        .collect();
    modules.extend(vec![ENTANGLED.into(); modules.len()]);
    modules
});

const PIECES: [&str; 43] = [
    "",
    "",
    "{",
    "}",
    "}\n",
    "\n",
    " ",
    ";",
    ",",
    "[",
    "]",
    "+",
    "-",
    "_",
    "%",
    "0",
    "9",
    "256",
    "x",
    ".",
    ":",
    "|",
    "!",
    "/*",
    "*/",
    "//",
    "\"",
    "é",
    "// é\n",
    "0f",
    "1e",
    "U",
    "@",
    "@!%p1 ",
    "@5 ",
    "WARP_SZ",
    "%r1",
    "ret;",
    ".b8 ",
    "\n.entry added() {",
    "\n.reg .f32 %r1;",
    "\n.reg .f64 %r<2>;",
    ".pragma \"}\";",
];

#[derive(Clone, Debug)]
struct Damage {
    at: Index,
    removed: usize,
    inserted: &'static str,
    /// It starts a line, where it more often leaves the module legal.
    starts_line: bool,
}

impl Damage {
    fn any() -> impl Strategy<Value = Self> {
        let removed = prop_oneof![4 => Just(0), 3 => 1..4_usize, 1 => 4..300_usize];
        let parts = (any::<Index>(), removed, select(&PIECES[..]), any::<bool>());
        parts.prop_map(|(at, removed, inserted, starts_line)| Self {
            at,
            removed,
            inserted,
            starts_line,
        })
    }

    fn done_to(&self, text: &[u8]) -> Vec<u8> {
        let mut start = self.at.index(text.len() + 1);
        while self.starts_line && start > 0 && text[start - 1] != b'\n' {
            start -= 1;
        }
        let end = text.len().min(start + self.removed);
        [&text[..start], self.inserted.as_bytes(), &text[end..]].concat()
    }
}

/// All of an analysis that a verdict rests on, with no id in it.
fn digest(analysis: &Analysis) -> String {
    let requirements = &analysis.requirements;
    let uses = requirements.uses.iter();
    let uses: Vec<_> = uses
        .map(|(span, id)| (span, requirements.get(*id)))
        .collect();
    let (faults, totals) = (&analysis.faults, &analysis.totals);
    format!(
        "{:?}\n{:?}\n{:?}\n{:?}\n{uses:?}",
        (faults.errors, faults.warnings, &faults.list),
        (&totals.shared_bytes, totals.narrow_address, &totals.faults),
        (analysis.is_ptx, &analysis.header, &requirements.modern),
        requirements.gates(),
    )
}

/// One thread, the grammar proper, and no earlier revision.
fn plainly(source: &[u8]) -> String {
    digest(&read_by(
        source,
        Extent::Module,
        Room::default(),
        &|analyzer| {
            let mut reader = Reader::new(source, false, analyzer);
            reader.takes_short_ways = false;
            reader.read_rest(analyzer);
        },
    ))
}

fn in_parallel(source: &[u8], deal: Deal) -> String {
    digest(&read_by(
        source,
        Extent::Module,
        Room::default(),
        &|analyzer| parallel::read(analyzer, deal),
    ))
}

/// With the facts of its bodies, as an editor has it.
fn revisable(source: &[u8]) -> Analysis<'_> {
    crate::analyze(b"").revised(source)
}

/// The first stretch in which two digests differ. They are too long to print whole.
fn difference(one: &str, other: &str) -> Option<[String; 2]> {
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b);
    let start = shared.count().saturating_sub(200);
    (one != other).then(|| [one, other].map(|text| text.chars().skip(start).take(500).collect()))
}

fn config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(300, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(17),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_short_ways_agree_with_the_grammar(
        module: Index,
        damage in prop::collection::vec(Damage::any(), 0..40),
    ) {
        let text = damage.iter().fold(module.get(&MODULES).clone(), |text, one| one.done_to(&text));
        prop_assert_eq!(difference(&digest(&crate::analyze(&text)), &plainly(&text)), None);
    }

    #[test]
    fn threads_give_the_plain_result(
        module: Index,
        damage in prop::collection::vec(Damage::any(), 0..3),
        helpers in 1..4_usize,
        stretch in 1..2000_usize,
        lead in select(&[0, 1, 4, NEVER][..]),
    ) {
        let text = damage.iter().fold(module.get(&MODULES).clone(), |text, one| one.done_to(&text));
        let shared = in_parallel(&text, Deal { helpers, stretch, lead });
        prop_assert_eq!(difference(&shared, &plainly(&text)), None);
    }

    #[test]
    fn each_revision_gives_the_plain_result(
        module: Index,
        damage in prop::collection::vec(Damage::any(), 1..4),
    ) {
        let mut texts = vec![module.get(&MODULES).clone()];
        for one in &damage {
            texts.push(one.done_to(&texts[texts.len() - 1]));
        }
        // Each edit is made, and then undone.
        let mut analysis = revisable(&texts[0]);
        for text in texts.iter().chain(texts.iter().rev().skip(1)).skip(1) {
            analysis = analysis.revised(text);
            prop_assert_eq!(difference(&digest(&analysis), &plainly(text)), None);
        }
    }
}

/// How many bodies are not read again once `old` has become `new`.
fn spared(old: &str, new: &str) -> usize {
    let (edited, before) = (
        ENTANGLED.replacen(old, new, 1),
        revisable(ENTANGLED.as_bytes()),
    );
    assert_ne!(edited, ENTANGLED);
    REPLAYS.set(0);
    let revised = digest(&before.revised(edited.as_bytes()));
    assert_eq!(difference(&revised, &plainly(edited.as_bytes())), None);
    REPLAYS.get()
}

#[test]
fn an_edit_spares_the_bodies_that_it_cannot_have_changed() {
    let analysis = revisable(ENTANGLED.as_bytes());
    assert_eq!(analysis.faults.errors, 0, "{:?}", analysis.faults.list);
    // Of twelve bodies, one has a hint, one a prototype, and one an outdated spelling.
    let quiet = analysis.bodies.iter().filter(|body| body.facts.is_some());
    assert_eq!((analysis.bodies.len(), quiet.count()), (12, 9));
    assert_eq!(spared("// first", "nonsense;"), 8);
    assert_eq!(spared(".loc 1 10 1", ".loc 1 11 1"), 8);
    // The rest of the module is now inside the first body, or outside any.
    assert_eq!(spared("// first", "/*"), 0);
    assert_eq!(spared("// first", "}"), 0);
    // Only the first body comes before this declaration.
    assert_eq!(spared("late[64]", "late[640000]"), 1);
}

/// How many bodies, and how many runs of items, the leader takes from a helper.
fn taken(text: &str, deal: Deal) -> (usize, usize) {
    REPLAYS.set(0);
    ADOPTIONS.set(0);
    let shared = in_parallel(text.as_bytes(), deal);
    assert_eq!(difference(&shared, &plainly(text.as_bytes())), None);
    (REPLAYS.get(), ADOPTIONS.get())
}

#[test]
fn helpers_read_their_share_unless_braces_mislead_them() {
    let deal = |helpers, lead| Deal {
        helpers,
        stretch: ENTANGLED.len() + 100,
        lead,
    };
    // A run of items ends at each of twelve bodies, and at the end. One of them has an alias.
    assert_eq!(taken(ENTANGLED, deal(1, 0)), (9, 12));
    assert_eq!(taken(ENTANGLED, deal(3, 0)), (9, 12));
    assert_eq!(taken(ENTANGLED, deal(3, NEVER)), (0, 12));
    for slip in ["{", ".pragma \"}\";"] {
        let text = ENTANGLED.replace("// first", slip);
        assert!(taken(&text, deal(3, 0)) <= (0, 1));
        assert!(taken(&text, deal(1, NEVER)) <= (0, 1));
    }
}

#[test]
fn a_slip_in_one_declaration_leaves_the_others_to_the_scout() {
    for (old, new) in [
        ("late[64]", "tile[64]"),
        (".shared .align 8", ".shared .align 3"),
        (".shared .align 8 .b8", ".shared /* é */ .b8"),
        (".file 2", ".file 1"),
        ("$L__other:", "$L__name:"),
        (".func (.param .b32 result) later(.param .b32 value);", ""),
    ] {
        let text = ENTANGLED.replacen(old, new, 1);
        assert_ne!(plainly(text.as_bytes()), plainly(ENTANGLED.as_bytes()));
        for (stretch, lead) in [(1, 0), (1, NEVER), (300, 0), (300, NEVER)] {
            let deal = Deal {
                helpers: 1,
                stretch,
                lead,
            };
            assert!(taken(&text, deal).1 >= 10, "{new}");
        }
    }
}

#[test]
fn nothing_is_taken_once_a_limit_has_stopped_the_leader() {
    // The string hides a brace, so the scout takes the body to end just where the parser gives up.
    let operands = "0, ".repeat(crate::limits::OPERANDS - 1);
    let slip = format!(".pragma \"//\"; mov.b32 {operands}{{0\n}}");
    let deal = Deal {
        helpers: 1,
        stretch: ENTANGLED.len() + slip.len(),
        lead: NEVER,
    };
    assert_eq!(taken(&ENTANGLED.replace("// first", &slip), deal), (0, 1));
}
