//! Near misses in a statement's operands: any one value, or the shape around it.

use std::ops::Range;

use fastrand::Rng;

/// What may take the place of one value.
const VALUES: [&str; 24] = [
    "_",
    "_",
    "_",
    "!%p1",
    "-%r1",
    "0",
    "1",
    "-1",
    "33",
    "0x100",
    "0x100000000",
    "2.5",
    "0f3F800000",
    "0d3FF0000000000000",
    "gbuf",
    "sbuf",
    "%tid.x",
    "%r1.x",
    "%nowhere",
    "%p1",
    "%h1",
    "%r1",
    "%f1",
    "%rd1",
];

/// What may take the place of a whole operand, or follow the last.
const OPERANDS: [&str; 8] = [
    "%p1",
    "%r1",
    "%rd1",
    "0",
    "_",
    "[%rd1]",
    "[sbuf]",
    "{%r1, %r2}",
];

/// A register of each width and type.
const REGISTERS: [&str; 11] = [
    "%p", "%c", "%h", "%hf", "%r", "%u", "%s", "%f", "%rd", "%ud", "%fd",
];

fn one_of(rng: &mut Rng, items: &[&'static str]) -> &'static str {
    items[rng.usize(..items.len())]
}

pub fn change(rng: &mut Rng, operands: &mut Vec<String>) {
    if operands.is_empty() {
        return operands.push(one_of(rng, &OPERANDS).to_owned());
    }
    let place = rng.usize(..operands.len());
    let operand = &mut operands[place];
    let values = values(operand);
    let value = values[rng.usize(..values.len())].clone();
    let register = one_of(rng, &REGISTERS);
    match rng.u8(..16) {
        0 => operands.push(one_of(rng, &OPERANDS).to_owned()),
        1 => drop(operands.remove(place)),
        2 => *operand = one_of(rng, &OPERANDS).to_owned(),
        3 | 4 => reshape(rng, operand, value),
        5..=7 => operand.replace_range(value, &format!("{register}1")),
        8..=10 => *operand = retyped(operand, register),
        11 => {
            let new = one_of(rng, &VALUES);
            for value in values.into_iter().rev() {
                operand.replace_range(value, new);
            }
        }
        _ => operand.replace_range(value, one_of(rng, &VALUES)),
    }
}

/// Each register, name and constant, however deep in braces and brackets.
fn values(operand: &str) -> Vec<Range<usize>> {
    let (mut start, mut found) = (0, Vec::new());
    for piece in operand.split(['{', '}', '[', ']', '(', ')', ',', '|', '+', ' ']) {
        if !piece.is_empty() {
            found.push(start..start + piece.len());
        }
        start += piece.len() + 1;
    }
    found
}

/// Lengthens or shortens a vector, or gives or takes the braces.
fn reshape(rng: &mut Rng, operand: &mut String, value: Range<usize>) {
    let text = operand[value.clone()].to_owned();
    if !operand.contains('{') {
        let lanes = vec![text; rng.usize(1..=2)];
        return operand.replace_range(value, &format!("{{{}}}", lanes.join(", ")));
    }
    match rng.u8(..3) {
        0 => operand.replace_range(value, &format!("{text}, {text}")),
        1 => *operand = operand.replacen(&format!(", {text}"), "", 1),
        _ => *operand = text,
    }
}

/// Gives all of the operand's registers another type.
fn retyped(operand: &str, prefix: &str) -> String {
    let mut pieces = operand.split('%');
    let head = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(head, |text, piece| {
        text + prefix + piece.trim_start_matches(char::is_alphabetic)
    })
}
