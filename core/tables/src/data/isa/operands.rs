//! Reads the right half of a row, `=d<vec> wider, [a]{, policy:b64}`, into signatures.

use super::modifiers::Slot;

#[derive(Clone, PartialEq)]
pub struct Operand {
    pub name: String,
    pub written: bool,
    pub shape: Shape,
    /// A type, `t` to `t4`, `2t`, a state space, or a kind such as `label`. Empty if none is given.
    pub kind: String,
    /// Followed by `|p`.
    pub paired: bool,
    pub flags: Vec<String>,
    pub values: Option<Values>,
    /// If not empty, the operand is there only with one of these modifiers.
    pub when: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub enum Shape {
    Scalar,
    Sink,
    Vector(Count),
    Address,
    Tuple(Vec<Operand>),
}

#[derive(Clone, PartialEq)]
pub enum Count {
    OneOf(Vec<u8>),
    /// `times × variable ÷ over − less`, rounded up. A modifier gives the variable its value.
    Scaled {
        variable: String,
        times: u32,
        over: u32,
        less: u32,
    },
}

/// The constants that an operand may be.
#[derive(Clone, PartialEq)]
pub enum Values {
    OneOf(Vec<i64>),
    Range {
        first: i64,
        last: Option<i64>,
        step: i64,
    },
    PowersOfTwo,
    Fractions,
}

impl Count {
    /// The length that `word` gives the vector, if it is a modifier that does.
    pub fn given(&self, word: &str) -> Option<u8> {
        let Self::Scaled {
            variable,
            times,
            over,
            less,
        } = self
        else {
            return None;
        };
        let digits = match variable.as_str() {
            "vec" => word.strip_prefix('v'),
            "x" => word.strip_prefix('x'),
            "dim" => word.strip_suffix('d'),
            "n" => word.strip_prefix("m64n")?.split('k').next(),
            other => panic!("`{other}` is no variable: use vec, x, dim or n"),
        };
        let length = (digits?.parse::<u32>().ok()? * times).div_ceil(*over) - less;
        Some(
            length
                .try_into()
                .expect("a vector has at most 255 elements"),
        )
    }
}

pub fn parse(text: &str) -> Result<Vec<Vec<Operand>>, String> {
    spell_out(text)?.iter().map(|text| list(text)).collect()
}

/// Drops the operands whose modifier no slot offers, and the signatures that this makes equal.
pub fn reachable(signatures: &[Vec<Operand>], slots: &[Slot]) -> Vec<Vec<Operand>> {
    let mut kept = Vec::new();
    for signature in signatures {
        let signature = prune(signature, slots);
        if !kept.contains(&signature) {
            kept.push(signature);
        }
    }
    kept
}

fn prune(operands: &[Operand], slots: &[Slot]) -> Vec<Operand> {
    let offered = |word: &String| {
        slots
            .iter()
            .flat_map(Slot::words)
            .any(|known| known == word)
    };
    let mut operands = operands.to_vec();
    operands.retain(|operand| operand.when.is_empty() || operand.when.iter().any(offered));
    for operand in &mut operands {
        operand.when.retain(offered);
        if let Shape::Tuple(parts) = &mut operand.shape {
            *parts = prune(parts, slots);
        }
    }
    operands
}

/// Every reading of the `{optional}` and `(this / that)` groups.
fn spell_out(text: &str) -> Result<Vec<String>, String> {
    let Some(open) = text.find(['{', '(']) else {
        return Ok(vec![text.to_owned()]);
    };
    let after = &text[open + 1..];
    let length = outermost(after, &['}', ')']).next();
    let length = length.ok_or(format!("a group is not closed in `{text}`"))?;
    let mut readings = split_outermost(&after[..length], '/');
    if text[open..].starts_with('{') {
        readings.insert(0, "");
    }
    let mut all = Vec::new();
    for reading in readings {
        let text = [&text[..open], reading, &after[length + 1..]].concat();
        all.extend(spell_out(&text)?);
    }
    Ok(all)
}

/// The offsets of those `marks` that stand in no brackets.
fn outermost<'a>(text: &'a str, marks: &'a [char]) -> impl Iterator<Item = usize> + 'a {
    let mut depth = 0;
    text.char_indices().filter_map(move |(offset, c)| {
        let found = depth == 0 && marks.contains(&c);
        depth += i32::from("([{<".contains(c)) - i32::from(")]}>".contains(c));
        found.then_some(offset)
    })
}

fn split_outermost(text: &str, mark: char) -> Vec<&str> {
    let mut start = 0;
    let ends: Vec<usize> = outermost(text, &[mark]).chain([text.len()]).collect();
    let piece = |end: usize| &text[std::mem::replace(&mut start, end + 1)..end];
    ends.into_iter().map(piece).collect()
}

fn list(text: &str) -> Result<Vec<Operand>, String> {
    let items = split_outermost(text, ',').into_iter().map(str::trim);
    items.filter(|item| !item.is_empty()).map(operand).collect()
}

fn operand(text: &str) -> Result<Operand, String> {
    let (text, when) = match text.rsplit_once(" if ") {
        Some((head, words)) if !words.contains(']') => (head.trim(), words),
        _ => (text, ""),
    };
    let mut operand = match text.strip_prefix('[') {
        Some(rest) => {
            let (inner, flags) = rest.rsplit_once(']').ok_or("`[` is not closed")?;
            Operand {
                flags: flags.split_whitespace().map(str::to_owned).collect(),
                ..bracketed(inner)?
            }
        }
        None => plain(text)?,
    };
    let words = when.split(['|', '.', ' ']).filter(|word| !word.is_empty());
    operand.when = words.map(str::to_owned).collect();
    Ok(operand)
}

fn bracketed(text: &str) -> Result<Operand, String> {
    let parts = list(text)?;
    let mut whole = parts.first().ok_or("`[]` is empty")?.clone();
    let is_address = parts.len() == 1 && ["", "global", "shared", "tmem"].contains(&&*whole.kind);
    whole.shape = if is_address {
        Shape::Address
    } else {
        Shape::Tuple(parts)
    };
    Ok(whole)
}

fn plain(text: &str) -> Result<Operand, String> {
    let (text, values) = text.split_once(" in ").unwrap_or((text, ""));
    let mut words = text.split_whitespace();
    let head = words.next().ok_or("an operand is empty")?;
    let (head, paired) = match split_outermost(head, '|')[..] {
        [head, _] => (head, true),
        _ => (head, false),
    };
    let (head, kind) = head.split_once(':').unwrap_or((head, ""));
    let (name, shape) = match head.split_once('<') {
        Some((name, length)) => (name, Shape::Vector(count(length.trim_end_matches('>'))?)),
        None if head == "_" => (head, Shape::Sink),
        None => (head, Shape::Scalar),
    };
    Ok(Operand {
        name: name.trim_start_matches('=').to_owned(),
        written: name.starts_with('='),
        shape,
        kind: kind.to_owned(),
        paired,
        flags: words.map(str::to_owned).collect(),
        values: constants(values.trim())?,
        when: Vec::new(),
    })
}

fn number<T: TryFrom<i64>>(text: &str) -> Result<T, String> {
    let value = match text.strip_prefix("0x") {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    };
    let value = value.and_then(|value| value.try_into().ok());
    value.ok_or(format!("`{text}` is no suitable number"))
}

fn count(text: &str) -> Result<Count, String> {
    let Some(start) = text.find(char::is_alphabetic) else {
        return Ok(Count::OneOf(
            text.split('|').map(number).collect::<Result<_, _>>()?,
        ));
    };
    let (rest, less) = text[start..]
        .split_once('-')
        .unwrap_or((&text[start..], "0"));
    let (variable, over) = rest.split_once('/').unwrap_or((rest, "1"));
    Ok(Count::Scaled {
        variable: variable.to_owned(),
        times: if start == 0 {
            1
        } else {
            number(&text[..start])?
        },
        over: number(over)?,
        less: number(less)?,
    })
}

fn constants(text: &str) -> Result<Option<Values>, String> {
    let (range, step) = text.split_once(" by ").unwrap_or((text, "1"));
    Ok(Some(match (text, range.split_once("..")) {
        ("", _) => return Ok(None),
        ("powers of 2", _) => Values::PowersOfTwo,
        ("fractions", _) => Values::Fractions,
        (_, Some((first, last))) => Values::Range {
            first: number(first)?,
            last: (!last.is_empty()).then(|| number(last)).transpose()?,
            step: number(step)?,
        },
        _ => Values::OneOf(text.split('|').map(number).collect::<Result<_, _>>()?),
    }))
}
