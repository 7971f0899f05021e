//! Each test spoils a copy of the real tables in one way.

use std::fs;
use std::path::Path;

use caniptx_tables::data::Data;
use caniptx_tables::data::isa::Tables;
use caniptx_tables::{compile, expanded, lint};
use tempfile::TempDir;

const REAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data");

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

/// A copy with `rows` at the end of `file`, and the place of the last of them.
fn with(file: &str, rows: &str) -> (TempDir, Data, String) {
    let folder = TempDir::new().unwrap();
    copy(Path::new(REAL), folder.path());
    let data = Data(folder.path().to_owned());
    let text = format!("{}{rows}\n", data.text(file));
    fs::write(data.path(file), &text).unwrap();
    (
        folder,
        data,
        format!("core/data/{file}:{}", text.lines().count()),
    )
}

/// The last row of a table, with other cells at its start.
fn like_the_last(file: &str, start: &[&str]) -> String {
    let text = Data(REAL.into()).text(file);
    let rest = text.lines().last().unwrap().split('\t').skip(start.len());
    start
        .iter()
        .copied()
        .chain(rest)
        .collect::<Vec<_>>()
        .join("\t")
}

#[track_caller]
fn assert_names(found: &[String], place: &str, cause: &str) {
    let is_it = |line: &String| line.starts_with(&format!("{place}: ")) && line.contains(cause);
    assert!(found.iter().any(is_it), "{place}, {cause}: {found:#?}");
}

#[test]
fn the_real_tables_pass() {
    let data = Data(REAL.into());
    let tables = Tables::read(&data);
    assert_eq!(lint::mistakes(&tables), [""; 0]);
    assert_eq!(lint::unmeasured(&data, &tables), [""; 0]);
    assert!(
        compile(&data, &tables)
            .iter()
            .all(|(_, code)| !code.is_empty())
    );
}

#[test]
fn a_mistake_in_a_row_is_named_with_its_place() {
    for (rows, cause) in [
        ("neg {.ftz} .f32 : =d, a, b if .fzt", "`.fzt`"),
        ("neg .f32 : =d, a widr", "`widr` is no flag"),
        ("neg .f32 : [d, a widr]", "`widr` is no flag"),
        ("let rnd = .rn", "`rnd` is already defined"),
        (
            "let twice = .f32\nneg $twice : =d, a\nlet twice = .f64",
            "`twice` is already defined",
        ),
        ("let deep = $rnd .f32", "uses another"),
        ("let idle = .f32", "`idle` is never used"),
        ("neg $nowhere : =d, a", "`$nowhere` is not defined"),
        ("neg (.f32 : =d, a", "expected"),
    ] {
        let (_folder, data, place) = with("isa/warp.forms", rows);
        assert_names(&lint::mistakes(&Tables::read(&data)), &place, cause);
    }
}

#[test]
fn what_ptxas_was_never_asked_about_is_named_with_its_place() {
    for (file, row) in [
        ("isa/warp.forms", "neg .ftz .sat .f64 : =d, a".to_owned()),
        (
            "isa/special-registers.tsv",
            like_the_last("isa/special-registers.tsv", &["%made_up"]),
        ),
        (
            "isa/features.tsv",
            like_the_last("isa/features.tsv", &["MadeUp"]),
        ),
        ("toolkits.tsv", like_the_last("toolkits.tsv", &["99.0"])),
        ("targets.tsv", like_the_last("targets.tsv", &["sm_990"])),
        // This one lies inside ranges that are closed.
        ("targets.tsv", like_the_last("targets.tsv", &["sm_85"])),
    ] {
        let (_folder, data, place) = with(file, &row);
        assert_names(
            &lint::unmeasured(&data, &Tables::read(&data)),
            &place,
            "not measured",
        );
    }
}

#[test]
fn a_row_is_printed_with_its_macros_and_alternatives_spelt_out() {
    let rows = "let pair = (.f32 | .v2 .f16)\n\
                made.up {.a|~.b} $pair\n  # no part of the row\n  : =d<vec> wider, [a:shared]{, n:u32 const in 0..8 by 2 if .a}";
    let (_folder, data, _) = with("isa/warp.forms", rows);
    let printed = expanded(&Tables::read(&data), "made.up");
    let operands = "      : =d<vec> wider, [a:shared]\n      : =d<vec> wider, [a:shared], n:u32 const in 0..8 by 2 if .a\n";
    assert_eq!(
        printed.split_once('\n').unwrap().1,
        format!("  made.up {{.a|~.b}} .f32\n{operands}  made.up {{.a|~.b}} .v2 .f16\n{operands}")
    );
}
