//! One small edit to a module.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use regex::Regex;

/// A comment, a string, a word or number with the dot before it, or a mark.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"//.*|"[^"]*"|[.%]?[\w$]+(::\w+)*|\S"#).expect("the pattern is valid")
});

const NUMBERS: [&str; 14] = [
    "0",
    "1",
    "3",
    "-1",
    "255",
    "1025",
    "65536",
    "0x7fffffff",
    "0x80000000",
    "4294967295",
    "4294967296",
    "0xffffffffffffffff",
    "18446744073709551616",
    "1.5",
];

const SUFFIXES: [&str; 6] = [".global", ".x", ".u32", ".b0", "+4", "[0]"];

const MARKS: &[u8] = b",;:()[]{}<>+-!@|=_";

pub struct Text {
    lines: Vec<String>,
    /// The lines that hold code, by their first word. Kinds are drawn evenly, so that a module's
    /// one `.maxntid` is edited as often as its hundred `mov`s.
    kinds: Vec<Vec<usize>>,
}

pub struct Mutant {
    pub module: String,
    /// Counts from 1.
    pub line: usize,
    pub before: String,
    pub after: String,
}

fn tokens(line: &str) -> Vec<Range<usize>> {
    let found = TOKEN.find_iter(line);
    let code = found.filter(|token| !token.as_str().starts_with("//"));
    code.map(|token| token.range()).collect()
}

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

impl Text {
    /// `None` for a text with no code.
    pub fn new(module: &str) -> Option<Self> {
        let lines: Vec<String> = module.lines().map(str::to_owned).collect();
        let mut kinds = BTreeMap::<&str, Vec<usize>>::new();
        for (index, line) in lines.iter().enumerate() {
            if let Some(first) = tokens(line).first() {
                let is_label = line[first.end..].starts_with(':');
                let kind = if is_label { ":" } else { &line[first.clone()] };
                kinds.entry(kind).or_default().push(index);
            }
        }
        let kinds: Vec<_> = kinds.into_values().collect();
        (!kinds.is_empty()).then_some(Self { lines, kinds })
    }

    fn any_line(&self, rng: &mut Rng) -> usize {
        let kind = &self.kinds[rng.usize(..self.kinds.len())];
        pick(rng, kind)
    }

    fn any_token(&self, rng: &mut Rng) -> &str {
        let line = &self.lines[self.any_line(rng)];
        &line[pick(rng, &tokens(line))]
    }

    pub fn mutant(&self, rng: &mut Rng) -> Mutant {
        let index = self.any_line(rng);
        let before = self.lines[index].clone();
        let mut after = before.clone();
        while after == before {
            after = self.edited(&before, rng);
        }
        let mut lines: Vec<&str> = self.lines.iter().map(String::as_str).collect();
        lines[index] = &after;
        Mutant {
            module: lines.join("\n") + "\n",
            line: index + 1,
            before,
            after,
        }
    }

    /// May be the same line, where the drawn edit does not suit the drawn token.
    fn edited(&self, line: &str, rng: &mut Rng) -> String {
        let tokens = tokens(line);
        let index = rng.usize(..tokens.len());
        let mut span = tokens[index].clone();
        let token = &line[span.clone()];
        let is_number = token.starts_with(|c: char| c.is_ascii_digit());
        let is_name = token.starts_with(|c: char| c.is_alphabetic() || "%$_".contains(c));
        let new = match rng.u8(..14) {
            0 => String::new(),
            1 => format!("{token} {token}"),
            2 if let Some(next) = tokens.get(index + 1) => {
                let gap = &line[span.end..next.start];
                span.end = next.end;
                format!("{}{gap}{token}", &line[next.clone()])
            }
            3 | 4 => self.any_token(rng).to_owned(),
            5 => format!("{} {token}", self.any_token(rng)),
            6 => format!("{token}{}", char::from(pick(rng, MARKS))),
            7 => {
                let mut letters: Vec<char> = token.chars().collect();
                letters.remove(rng.usize(..letters.len()));
                letters.into_iter().collect()
            }
            8 if is_name => format!("{token}{}", pick(rng, &SUFFIXES)),
            9..=12 if is_number => pick(rng, &NUMBERS).to_owned(),
            13 if rng.bool() => return String::new(),
            13 => return format!("{line}\n{line}"),
            _ => token.to_owned(),
        };
        [&line[..span.start], &new, &line[span.end..]].concat()
    }
}
