//! Splits the `.forms` files into rows, and expands their `let` names.

use std::collections::HashMap;

use super::{Form, Ignored, Tables, modifiers, operands};
use crate::data::Data;

/// The file whose `let` names every other file sees.
const SHARED: &str = "_sets.forms";

type Names = HashMap<String, String>;

pub fn read_all(data: &Data, tables: &mut Tables) {
    let entries = std::fs::read_dir(data.path("isa")).expect("core/data/isa is a folder");
    let mut files: Vec<String> = entries
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .filter(|name| name.ends_with(".forms") && name != SHARED)
        .collect();
    files.sort();
    let shared = read_file(data, SHARED, Names::new(), tables);
    for file in files {
        read_file(data, &file, shared.clone(), tables);
    }
}

fn read_file(data: &Data, file: &str, mut names: Names, tables: &mut Tables) -> Names {
    for (line, row) in rows(&data.text(&format!("isa/{file}"))) {
        let place = format!("core/data/isa/{file}:{line}");
        let result =
            expand(&row, &names).and_then(|row| read_row(&row, &place, &mut names, tables));
        result.unwrap_or_else(|error| panic!("{place}: {error}"));
    }
    names
}

/// Each row with its line number. An indented line continues the row above.
fn rows(text: &str) -> Vec<(usize, String)> {
    let mut rows: Vec<(usize, String)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        match rows.last_mut() {
            _ if line.trim().is_empty() || line.starts_with('#') => {}
            Some((_, row)) if line.starts_with(' ') => row.push_str(line),
            _ => rows.push((number, line.to_owned())),
        }
    }
    rows
}

fn expand(row: &str, names: &Names) -> Result<String, String> {
    let mut pieces = row.split('$');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &piece[..piece.len() - rest.len()];
        text += names.get(name).ok_or(format!("`${name}` is not defined"))?;
        text += rest;
    }
    Ok(text)
}

fn read_row(row: &str, place: &str, names: &mut Names, tables: &mut Tables) -> Result<(), String> {
    let words = |list: &str| -> Vec<String> {
        let words = list.split_whitespace();
        words.map(|word| word.replace('.', "")).collect()
    };
    match row.split_once(' ').unwrap_or((row, "")) {
        ("let", definition) => {
            let (name, text) = definition.split_once('=').ok_or("`let` needs `=`")?;
            names.insert(name.trim().to_owned(), text.trim().to_owned());
        }
        ("ordered", list) => tables.ordered.push(words(list)),
        ("repeatable", list) => tables.repeatable.extend(words(list)),
        ("ignored", list) => {
            let only = list.split_once(" only ");
            let (list, roots) = only.or(list.split_once(" except ")).unwrap_or((list, ""));
            tables.ignored.push(Ignored {
                words: words(list),
                only: only.is_some(),
                roots: words(roots),
            });
        }
        ("lax", row) => tables.lax_forms.extend(forms(row, place)?),
        _ => tables.forms.extend(forms(row, place)?),
    }
    Ok(())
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
