//! What holds for the parts and the slips of valid modules. `PTX_MODULES` names another folder of
//! them than `tests/modules`.

use std::sync::LazyLock;
use std::{env, fs};

use caniptx_core::{Document, Layout, LimitKind, Report, Toolkit, analyze, apply_safe_fixes};
use proptest::prelude::*;
use proptest::sample::Index;

const MARKS: &[u8] = b",;:.{}[]()<>=+-|@!";

static MODULES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/modules");
    let folder = fs::read_dir(env::var("PTX_MODULES").as_deref().unwrap_or(own)).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let texts = paths.iter().map(|path| fs::read_to_string(path).unwrap());
    texts.filter(|text| verdict(text.as_bytes()).ok).collect()
});

fn verdict(text: &[u8]) -> Report {
    analyze(text).verdict(None, None)
}

/// The offsets between whole statements, after the header. A section of debug data counts as one.
fn boundaries(module: &str) -> Vec<usize> {
    let (mut offsets, mut offset, mut in_section) = (Vec::new(), 0, false);
    for line in module.split_inclusive('\n') {
        offset += line.len();
        let code = line.split("//").next().unwrap().trim();
        in_section = (in_section || code.starts_with(".section")) && !code.ends_with('}');
        // These directives are one statement with the label before them.
        let next = module[offset..].trim_start();
        let is_named = [".branchtargets", ".calltargets", ".callprototype"];
        let is_named = is_named.iter().any(|word| next.starts_with(word));
        let is_label = code.ends_with(':') && !code.contains(' ') && !is_named;
        let ends = code.ends_with(';') || matches!(code, "{" | "}") || is_label;
        if !in_section && (ends || code.starts_with(".address_size")) {
            offsets.push(offset);
        }
    }
    offsets
}

/// The same module under another `.version`.
fn with_version(module: &str, version: impl std::fmt::Display) -> String {
    let line = module.lines().find(|line| line.starts_with(".version"));
    module.replacen(line.unwrap(), &format!(".version {version}"), 1)
}

proptest! {
    #![proptest_config(super::seeded(2000))]

    #[test]
    fn any_run_of_whole_statements_is_a_clean_fragment(module: Index, from: Index, length in 1..40_usize) {
        let module = module.get(&MODULES);
        let (own, cuts) = (verdict(module.as_bytes()), boundaries(module));
        let from = from.index(cuts.len() - 1);
        let run = &module[cuts[from]..cuts[(from + length).min(cuts.len() - 1)]];
        let document = Document::new(run.as_bytes(), Layout::of(run.as_bytes()));
        let report = document.verdict(Some(own.cuda), Some(own.arch));
        prop_assert!(report.ok, "{run}\n{:#?}", report.diagnostics);
    }

    #[test]
    fn a_dropped_mark_is_restored_or_nothing_changes(module: Index, mark: Index, place: Index) {
        let module = module.get(&MODULES).as_bytes();
        let mark = *mark.get(MARKS);
        let places: Vec<usize> = (0..module.len()).filter(|at| module[*at] == mark).collect();
        if !places.is_empty() {
            let at = *place.get(&places);
            let damaged = [&module[..at], &module[at + 1..]].concat();
            let fixed = apply_safe_fixes(&damaged, |text| vec![verdict(text)]);
            let visible = |text: &[u8]| text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>();
            let around = String::from_utf8_lossy(&damaged[at.saturating_sub(80)..damaged.len().min(at + 40)]);
            prop_assert!(fixed.applied == 0 || visible(&fixed.text) == visible(module), "{} in {around}", mark as char);
        }
    }
}

#[test]
fn the_oldest_toolkit_builds_a_module_at_the_lowest_version() {
    let mut checked = 0;
    for (module, toolkit) in MODULES
        .iter()
        .flat_map(|text| Toolkit::all().map(move |cuda| (text, cuda)))
    {
        let document = Document::new(module.as_bytes(), Layout::Module);
        let needs = document.verdict(Some(toolkit), None).needs;
        let limits = document.demands(Some(toolkit), None).remove(0).limits;
        let value = |kind| {
            Some(
                limits
                    .iter()
                    .find(|limit| limit.kind == kind)?
                    .value
                    .clone(),
            )
        };
        let named = [
            needs
                .ptx
                .zip(needs.cuda)
                .map(|(ptx, cuda)| (ptx.to_string(), cuda.to_string())),
            value(LimitKind::Ptx).zip(value(LimitKind::Cuda)),
        ];
        for (ptx, cuda) in named.into_iter().flatten() {
            let report =
                analyze(with_version(module, &ptx).as_bytes()).verdict(cuda.parse().ok(), None);
            assert!(
                report.ok,
                "PTX {ptx} with CUDA {cuda}: {:#?}",
                report.diagnostics
            );
            checked += 1;
        }
    }
    assert!(checked > MODULES.len());
}
