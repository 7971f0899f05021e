//! Readers for the files of `core/data/`.
//!
//! A malformed `.tsv` file is a panic that names the file and the line, since only developers read it.

pub mod isa;
pub mod measured;
pub mod scale;
pub mod tsv;

use std::path::{Path, PathBuf};

use scale::Scale;
use tsv::Row;

/// The `core/data/` folder.
pub struct Data(pub PathBuf);

impl Data {
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.join(name)
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name))
            .unwrap_or_else(|error| panic!("core/data/{name}: {error}"))
    }

    pub fn table(&self, name: &str) -> Vec<Row> {
        tsv::parse(name, &self.text(name))
    }

    /// The rows of a measured table that hold for one release.
    pub fn measured_for(&self, table: &str, cuda: &str) -> Vec<Row> {
        let toolkits = self.toolkits();
        let mut rows = self.table(&format!("measured/{table}"));
        rows.retain(|row| toolkits.parse(row.get("cuda")) >> toolkits.index(cuda) & 1 == 1);
        rows
    }

    pub fn toolkits(&self) -> Scale {
        self.column("toolkits.tsv", "cuda")
    }

    pub fn versions(&self) -> Scale {
        self.column("measured/versions.tsv", "ptx")
    }

    /// Every target that is documented or measured.
    pub fn targets(&self) -> Scale {
        let mut names = self.column("targets.tsv", "target").0;
        names.extend(self.column("measured/headers.tsv", "target").0);
        Scale::of_targets(names)
    }

    fn column(&self, table: &str, column: &str) -> Scale {
        let rows = self.table(table);
        Scale(rows.iter().map(|row| row.get(column).to_owned()).collect())
    }
}

/// `"12.6"` as `(12, 6)`.
pub fn major_minor(text: &str) -> (u8, u8) {
    text.split_once('.')
        .and_then(|(major, minor)| Some((major.parse().ok()?, minor.parse().ok()?)))
        .unwrap_or_else(|| panic!("`{text}` is not a version"))
}

/// `"sm_90a"` as `(90, "a")`.
pub fn split_target(name: &str) -> (u16, &str) {
    let rest = name.strip_prefix("sm_").unwrap_or_default();
    let digits = rest.trim_end_matches(['a', 'f']);
    let sm = digits.parse();
    let sm = sm.unwrap_or_else(|_| panic!("`{name}` is not a target"));
    (sm, &rest[digits.len()..])
}
