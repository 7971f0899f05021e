//! A whole module around an instruction's plainest statement.

use super::Instruction;
use super::support::Column;
use crate::catalog::Toolkit;

/// What the statement may name, and its declaration. `#` stands for the number of registers.
const DECLARATIONS: [(&str, &str); 9] = [
    ("%p", ".reg .pred %p<#>;"),
    ("%c", ".reg .b8 %c<#>;"),
    ("%h", ".reg .b16 %h<#>;"),
    ("%r", ".reg .b32 %r<#>;"),
    ("%rd", ".reg .b64 %rd<#>;"),
    ("%q", ".reg .b128 %q<#>;"),
    ("%f", ".reg .f32 %f<#>;"),
    ("%fd", ".reg .f64 %fd<#>;"),
    ("TABLE", "TABLE: .branchtargets END, END;"),
];

/// What it may name outside the kernel.
const GLOBALS: [(&str, &str); 3] = [
    ("helper", ".func helper() { ret; }"),
    ("image", ".global .texref image;"),
    ("canvas", ".global .surfref canvas;"),
];

/// For the lowest target that has it, among those of the newest toolkit if there is one.
pub(super) fn module(instruction: Instruction, columns: &[Column]) -> Option<String> {
    let gate = instruction.spelt().first()?.gate();
    let having = || columns.iter().filter(|column| column.has(gate));
    let current = having().rfind(|column| Toolkit::newest().builds(column.target));
    let column = current.or(having().next())?;
    let (ptx, target) = (column.versions(gate).next()?, column.target);

    let statement = instruction.row().example;
    let names = |name: &str| {
        statement
            .split([' ', ',', ';', '{', '}', '[', ']', '|'])
            .any(|word| word.trim_end_matches(char::is_numeric) == name)
    };
    let registers = (statement.matches('%').count() + 1).to_string();
    let mut text = format!(".version {ptx}\n.target {target}\n.address_size 64\n\n");
    for (_, declaration) in GLOBALS.iter().filter(|(name, _)| names(name)) {
        text += &format!("{declaration}\n\n");
    }
    text += ".visible .entry example()\n{\n";
    for (_, declaration) in DECLARATIONS.iter().filter(|(name, _)| names(name)) {
        text += &format!("    {}\n", declaration.replace('#', &registers));
    }
    let label = if names("END") || names("TABLE") {
        "END:\n"
    } else {
        ""
    };
    Some(format!("{text}    {statement}\n{label}    ret;\n}}\n"))
}
