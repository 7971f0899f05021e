//! Splits the `.forms` files into rows, and reads each.

use super::macros::Macros;
use super::modifiers::Slot;
use super::{Form, Ignored, Tables, modifiers, operands};
use crate::data::Data;

/// The file whose `let` names every other file sees.
const SHARED: &str = "_sets.forms";

struct Reader<'t> {
    tables: &'t mut Tables,
    macros: Macros,
    /// The modifiers after `if` that came from a macro and that their row lacks, with the row's place.
    unoffered: Vec<(String, String)>,
}

pub fn read_all(data: &Data, tables: &mut Tables) {
    let entries = std::fs::read_dir(data.path("isa")).expect("core/data/isa is a folder");
    let mut files: Vec<String> = entries
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .filter(|name| name.ends_with(".forms") && name != SHARED)
        .collect();
    files.sort();
    let mut reader = Reader {
        tables,
        macros: Macros::default(),
        unoffered: Vec::new(),
    };
    reader.file(data, SHARED);
    for file in files {
        reader.file(data, &file);
        reader.tables.mistakes.extend(reader.macros.close(&file));
    }
    reader.finish();
}

/// Each row with its line number. An indented line continues the row above.
fn rows(text: &str) -> Vec<(usize, String)> {
    let mut rows: Vec<(usize, String)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        match rows.last_mut() {
            _ if line.trim().is_empty() || line.trim_start().starts_with('#') => {}
            Some((_, row)) if line.starts_with(' ') => row.push_str(line),
            _ => rows.push((number, line.to_owned())),
        }
    }
    rows
}

impl Reader<'_> {
    fn file(&mut self, data: &Data, file: &str) {
        for (line, row) in rows(&data.text(&format!("isa/{file}"))) {
            let place = format!("core/data/isa/{file}:{line}");
            let result = match row.strip_prefix("let ") {
                Some(definition) => self.macros.define(definition, &place),
                None => self.row(&row, &place),
            };
            if let Err(error) = result {
                self.tables.mistakes.push(format!("{place}: {error}"));
            }
        }
    }

    fn row(&mut self, written: &str, place: &str) -> Result<(), String> {
        let words = |list: &str| -> Vec<String> {
            let words = list.split_whitespace();
            words.map(|word| word.replace('.', "")).collect()
        };
        let row = self.macros.expand(written)?;
        match row.split_once(' ').unwrap_or((&row, "")) {
            ("ordered", list) => self.tables.ordered.push(words(list)),
            ("repeatable", list) => self.tables.repeatable.extend(words(list)),
            ("ignored", list) => {
                let only = list.split_once(" only ");
                let (list, roots) = only.or(list.split_once(" except ")).unwrap_or((list, ""));
                self.tables.ignored.push(Ignored {
                    place: place.to_owned(),
                    words: words(list),
                    only: only.is_some(),
                    roots: words(roots),
                });
            }
            ("lax", row) => {
                let forms = self.checked_forms(row, written, place)?;
                self.tables.lax_forms.extend(forms);
            }
            _ => {
                let forms = self.checked_forms(&row, written, place)?;
                self.tables.forms.extend(forms);
            }
        }
        Ok(())
    }

    /// An operand whose `if` names no modifier of its row is dropped. That is meant only in a
    /// macro, which serves several rows.
    fn checked_forms(
        &mut self,
        row: &str,
        written: &str,
        place: &str,
    ) -> Result<Vec<Form>, String> {
        let forms = forms(row, place)?;
        let offered: Vec<&str> = forms
            .iter()
            .flat_map(|form| &form.slots)
            .flat_map(Slot::words)
            .collect();
        for word in conditions(row).filter(|word| !offered.contains(word)) {
            if conditions(written).any(|own| own == word) {
                return Err(format!(
                    "an operand needs `.{word}`, which the row does not have"
                ));
            }
            self.unoffered.push((word.to_owned(), place.to_owned()));
        }
        Ok(forms)
    }

    fn finish(mut self) {
        let vocabulary = self.tables.vocabulary();
        self.unoffered
            .retain(|(word, _)| !vocabulary.contains(&word.as_str()));
        for (word, place) in self.unoffered {
            self.tables.mistakes.push(format!(
                "{place}: an operand needs `.{word}`, which no row has"
            ));
        }
        self.tables.mistakes.extend(self.macros.close(SHARED));
    }
}

/// The modifiers that stand after an `if`, without their dots.
fn conditions(row: &str) -> impl Iterator<Item = &str> {
    let lists = row.split(" if ").skip(1);
    let lists = lists.filter_map(|rest| rest.split([',', ']', '}', '{', '/', '$']).next());
    let words = lists.flat_map(|list| list.split(['|', '.', ' ', '(', ')']));
    words.filter(|word| !word.is_empty())
}

fn forms(row: &str, place: &str) -> Result<Vec<Form>, String> {
    let is_assembled = row.starts_with("assembled ");
    let row = row.trim_start_matches("assembled ");
    let (until, row) = match row
        .strip_prefix("until ")
        .and_then(|rest| rest.split_once(' '))
    {
        Some((version, row)) => (Some(version), row),
        None => (None, row),
    };
    let (opcode, operands) = row.split_once(" : ").unwrap_or((row, ""));
    let signatures = operands::parse(operands)?;
    let spellings = modifiers::parse(opcode)?.into_iter();
    let forms = spellings.map(|(root, slots)| Form {
        place: place.to_owned(),
        signatures: operands::reachable(&signatures, &slots),
        until: until.map(str::to_owned),
        is_assembled,
        root,
        slots,
    });
    Ok(forms.collect())
}
