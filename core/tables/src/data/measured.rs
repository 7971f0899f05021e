//! What the files of `measured/` are about: the toolkits that were asked, and about which targets.

use super::Data;

pub const FILES: [&str; 4] = ["archs.tsv", "gates.tsv", "headers.tsv", "versions.tsv"];

const TOOLKITS: &str = "# toolkits: ";
const TARGETS: &str = "# targets: ";

#[derive(PartialEq)]
pub struct Scales {
    pub toolkits: Vec<String>,
    pub targets: Vec<String>,
}

impl Scales {
    /// What a measurement made now would be about.
    pub fn of_catalog(data: &Data) -> Self {
        let names = |table: &str, column: &str, needed: &str| {
            let mut rows = data.table(table);
            rows.retain(|row| row.optional(needed).is_some());
            rows.iter().map(|row| row.get(column).to_owned()).collect()
        };
        Self {
            toolkits: names("toolkits.tsv", "cuda", "ptxas"),
            targets: names("targets.tsv", "target", "target"),
        }
    }

    pub fn stated_in(data: &Data, file: &str) -> Self {
        let text = data.text(&format!("measured/{file}"));
        let list = |start: &str| {
            let line = text.lines().find_map(|line| line.strip_prefix(start));
            line.unwrap_or_default()
                .split_whitespace()
                .map(str::to_owned)
                .collect()
        };
        Self {
            toolkits: list(TOOLKITS),
            targets: list(TARGETS),
        }
    }

    /// The lines that state them in a file.
    pub fn comments(&self) -> String {
        format!(
            "{TOOLKITS}{}\n{TARGETS}{}\n",
            self.toolkits.join(" "),
            self.targets.join(" ")
        )
    }
}
