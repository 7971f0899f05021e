//! Prints forms as the compiler sees them: no macros, no alternatives of several modifiers.

use crate::data::isa::modifiers::{Choice, Slot};
use crate::data::isa::operands::{Count, Operand, Shape, Values};
use crate::data::isa::{Form, Tables};

/// The forms of `opcode`, such as `cvt` or `tcgen05.mma`, under the rows that they come from.
pub fn expanded(tables: &Tables, opcode: &str) -> String {
    let (mut text, mut place) = (String::new(), "");
    let proper = tables.forms.iter().map(|form| ("", form));
    for (mark, form) in proper.chain(tables.lax_forms.iter().map(|form| ("lax ", form))) {
        if !is_of(form, opcode) {
            continue;
        }
        if form.place != place {
            place = &form.place;
            text += &format!("{place}\n");
        }
        let slots: String = form.slots.iter().map(slot).collect();
        text += &format!("  {mark}{}{slots}\n", form.root);
        for signature in form
            .signatures
            .iter()
            .filter(|operands| !operands.is_empty())
        {
            text += &format!("      : {}\n", operands(signature));
        }
    }
    text
}

fn is_of(form: &Form, opcode: &str) -> bool {
    let mut words = opcode.split('.');
    words.next() == Some(&form.root)
        && words.all(|word| {
            form.slots
                .iter()
                .flat_map(Slot::words)
                .any(|known| known == word)
        })
}

fn slot(slot: &Slot) -> String {
    let choice = |choice: &Choice| {
        let lax = if choice.lax { "~" } else { "" };
        match &choice.word {
            Some(word) => Some(format!("{lax}.{word}")),
            None => choice.lax.then(|| lax.to_owned()),
        }
    };
    let shown: Vec<String> = slot.choices.iter().filter_map(choice).collect();
    let space = if slot.fixed { "" } else { " " };
    match &shown[..] {
        _ if shown.len() < slot.choices.len() => format!("{space}{{{}}}", shown.join("|")),
        [only] => format!("{space}{only}"),
        _ => format!("{space}({})", shown.join("|")),
    }
}

fn operands(list: &[Operand]) -> String {
    list.iter().map(operand).collect::<Vec<_>>().join(", ")
}

fn operand(operand: &Operand) -> String {
    let name = &operand.name;
    let kind = match &*operand.kind {
        "" => String::new(),
        kind => format!(":{kind}"),
    };
    let mut text = match &operand.shape {
        Shape::Scalar | Shape::Sink => format!("{name}{kind}"),
        Shape::Vector(length) => format!("{name}<{}>{kind}", count(length)),
        Shape::Address => format!("[{name}{kind}]"),
        Shape::Tuple(parts) => format!("[{}]", operands(parts)),
    };
    if operand.written {
        text.insert(0, '=');
    }
    if operand.paired {
        text += "|p";
    }
    for flag in &operand.flags {
        text += &format!(" {flag}");
    }
    if let Some(allowed) = &operand.values {
        text += &format!(" in {}", values(allowed));
    }
    if !operand.when.is_empty() {
        text += &format!(" if .{}", operand.when.join("|."));
    }
    text
}

fn either(numbers: &[impl ToString]) -> String {
    numbers
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join("|")
}

/// `number` after `mark`, unless it is the one that goes without saying.
fn unless<T: PartialEq + std::fmt::Display>(plain: T, mark: &str, number: T) -> String {
    if number == plain {
        String::new()
    } else {
        format!("{mark}{number}")
    }
}

fn count(count: &Count) -> String {
    match count {
        Count::OneOf(lengths) => either(lengths),
        Count::Scaled {
            variable,
            times,
            over,
            less,
        } => [
            unless(1, "", *times),
            variable.clone(),
            unless(1, "/", *over),
            unless(0, "-", *less),
        ]
        .concat(),
    }
}

fn values(values: &Values) -> String {
    match values {
        Values::OneOf(values) => either(values),
        Values::Range { first, last, step } => {
            let last = last.map(|last| last.to_string()).unwrap_or_default();
            format!("{first}..{last}{}", unless(1, " by ", *step))
        }
        Values::PowersOfTwo => "powers of 2".to_owned(),
        Values::Fractions => "fractions".to_owned(),
    }
}
