//! A page of the reference, as text.

use caniptx_core::Evidence;
use caniptx_core::atlas::{Body, Cell, Mark, Section, Sheet, Table};

use crate::output::{Output, STRONG, paint};

/// A table that is wider than this is printed a row at a time.
const WIDEST_TABLE: usize = 120;

pub fn print(sheet: &Sheet, output: &mut Output) {
    output.line(paint(STRONG, sheet.title.replace('`', "")));
    output.line(&sheet.lead);
    if !sheet.facts.is_empty() {
        output.line("");
        facts(&sheet.facts, output);
    }
    for part in &sheet.sections {
        section(part, output);
    }
}

fn section(section: &Section, output: &mut Output) {
    let source = if section.evidence == Some(Evidence::Reported) {
        " (third party)"
    } else {
        ""
    };
    output.line(format!("\n{}{source}", paint(STRONG, &section.title)));
    if !section.note.is_empty() {
        output.line(format!("  {}", section.note));
    }
    for body in &section.body {
        match body {
            Body::Text(text) | Body::Code(text) => {
                for line in text.lines() {
                    output.line(format!("  {line}").trim_end());
                }
            }
            Body::List(label, items) => list(label, items, output),
            Body::Facts(cells) | Body::Bits(cells) => facts(cells, output),
            Body::Table(table) => columns(table, output),
            Body::Matrix(table) => matrix(table, output),
            // A switch is of no use on paper.
            _ => {}
        }
    }
}

/// The address of a link elsewhere says more than its words.
fn text(cell: &Cell) -> String {
    cell.url
        .clone()
        .unwrap_or_else(|| cell.text.replace('`', ""))
}

fn facts(cells: &[Cell], output: &mut Output) {
    let width = cells
        .iter()
        .map(|cell| cell.detail.len())
        .max()
        .unwrap_or(0);
    for cell in cells {
        output.line(format!("  {:width$}  {}", cell.detail, text(cell)));
    }
}

fn list(label: &str, items: &[Cell], output: &mut Output) {
    let item = |cell: &Cell| match cell.detail.as_str() {
        "" => text(cell),
        detail => format!("{} ({detail})", text(cell)),
    };
    let items: Vec<String> = items.iter().map(item).collect();
    let colon = if label.is_empty() { "" } else { ": " };
    output.line(format!("  {label}{colon}{}", items.join(", ")));
}

fn columns(table: &Table, output: &mut Output) {
    let lines = || [&table.head].into_iter().chain(&table.rows);
    let width = |column: usize| {
        lines()
            .filter_map(|row| row.get(column))
            .map(|cell| text(cell).chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..table.head.len()).map(width).collect();
    if widths.iter().sum::<usize>() > WIDEST_TABLE {
        for row in &table.rows {
            record(&table.head, row, output);
        }
        return;
    }
    for row in lines() {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("  {:width$}", text(cell)));
        output.line(padded.collect::<String>().trim_end());
        details(row, output);
    }
}

fn record(head: &[Cell], row: &[Cell], output: &mut Output) {
    let filled = head
        .iter()
        .zip(row)
        .filter(|(_, cell)| !cell.text.is_empty());
    for (index, (name, cell)) in filled.enumerate() {
        let indent = if index == 0 { "  " } else { "    " };
        output.line(format!("{indent}{}: {}", name.text, text(cell)));
    }
    details(row, output);
}

fn details(row: &[Cell], output: &mut Output) {
    for line in row.iter().flat_map(|cell| cell.detail.lines()) {
        output.line(format!("      {}", line.replace('`', "")));
    }
}

/// Forty columns fit no terminal, so each row lists the columns that bear each mark.
fn matrix(table: &Table, output: &mut Output) {
    let unknown = [(Some(Mark::Unknown), "Not known")];
    let meanings = table
        .legend
        .iter()
        .map(|meaning| (meaning.mark, meaning.detail.as_str()))
        .chain(unknown);
    for row in &table.rows {
        output.line(format!("  {}  {}", text(&row[0]), row[0].detail).trim_end());
        for (mark, meaning) in meanings.clone() {
            let marked: Vec<bool> = row.iter().map(|cell| cell.mark == mark).collect();
            let runs = runs(&table.head, &marked);
            if !runs.is_empty() {
                output.line(format!("    {meaning}: {}", runs.join(", ")));
            }
        }
    }
}

/// The marked columns, oldest first, with a long run given by its ends.
fn runs(head: &[Cell], marked: &[bool]) -> Vec<String> {
    let columns: Vec<(&Cell, &bool)> = head.iter().zip(marked).rev().collect();
    let runs = columns
        .split(|(_, marked)| !**marked)
        .flat_map(|run| match run {
            [(first, _), _, _, .., (last, _)] => vec![format!("{} to {}", first.text, last.text)],
            _ => run.iter().map(|(cell, _)| cell.text.clone()).collect(),
        });
    runs.collect()
}
