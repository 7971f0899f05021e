//! The instruction tables of `core/data/isa/`. `docs/instruction-tables.md` describes their language.

pub mod example;
mod macros;
pub mod modifiers;
pub mod operands;
pub mod probes;
mod rows;

use super::Data;
use modifiers::Slot;
use operands::Operand;

/// One way to write an instruction: a modifier from each slot, then the operands of one signature.
pub struct Form {
    /// File and line, for messages.
    pub place: String,
    /// The opcode up to its first dot.
    pub root: String,
    pub slots: Vec<Slot>,
    pub signatures: Vec<Vec<Operand>>,
    /// A version that still had this form, if later ones dropped it.
    pub until: Option<String>,
    /// Code generation refuses some of what the front end passes, so the probes are assembled.
    pub is_assembled: bool,
}

pub struct Type {
    pub name: String,
    pub kind: String,
    pub bits: u8,
    pub declare: bool,
}

pub struct Ignored {
    /// File and line, for messages.
    pub place: String,
    pub words: Vec<String>,
    /// Whether only `roots` ignore them. Otherwise all but those do.
    pub only: bool,
    pub roots: Vec<String>,
}

#[derive(Default)]
pub struct Tables {
    pub types: Vec<Type>,
    pub forms: Vec<Form>,
    /// Forms that ptxas takes, though the manual does not.
    pub lax_forms: Vec<Form>,
    /// Groups of modifiers that an instruction with no use for them ignores.
    pub ignored: Vec<Ignored>,
    /// Groups of modifiers that keep their order among themselves.
    pub ordered: Vec<Vec<String>>,
    pub repeatable: Vec<String>,
    /// What was wrong in the rows, each with its file and line. A row that cannot be read is left out.
    pub mistakes: Vec<String>,
}

impl Tables {
    pub fn read(data: &Data) -> Self {
        let types = data.table("isa/types.tsv");
        let types = types.iter().map(|row| Type {
            name: row.get("type").to_owned(),
            kind: row.get("kind").to_owned(),
            bits: row.get("bits").parse().expect("a number of bits"),
            declare: row.get("declare") == "yes",
        });
        let mut tables = Self {
            types: types.collect(),
            ..Self::default()
        };
        rows::read_all(data, &mut tables);
        tables
    }

    pub fn type_index(&self, name: &str) -> Option<usize> {
        self.types.iter().position(|known| known.name == name)
    }

    /// The index of the slot that holds a form's `nth` type, counting from 0.
    pub fn type_slot(&self, form: &Form, nth: usize) -> usize {
        let is_type = |slot: &Slot| slot.words().all(|word| self.type_index(word).is_some());
        let mut slots = (0..form.slots.len()).filter(|&index| is_type(&form.slots[index]));
        let found = slots.nth(nth);
        found.unwrap_or_else(|| panic!("{}: there is no type {}", form.place, nth + 1))
    }

    /// The group that holds `word`, with its index.
    pub fn ignored_group(&self, word: &str) -> Option<(usize, &Ignored)> {
        let mut groups = self.ignored.iter().enumerate();
        groups.find(|(_, group)| group.words.iter().any(|known| known == word))
    }

    /// Every modifier of every form, sorted.
    pub fn vocabulary(&self) -> Vec<&str> {
        let slots = self
            .forms
            .iter()
            .chain(&self.lax_forms)
            .flat_map(|form| &form.slots);
        let mut words: Vec<&str> = slots.flat_map(Slot::words).collect();
        words.extend(self.types.iter().map(|known| known.name.as_str()));
        words.sort_unstable();
        words.dedup();
        words
    }
}

/// `m64n<8..24 by 8>k8` as `m64n8k8`, `m64n16k8` and `m64n24k8`. Any other text stands for itself.
pub fn expand_range(text: &str) -> Vec<String> {
    let Some((head, rest)) = text.split_once('<') else {
        return vec![text.to_owned()];
    };
    let numbers = || {
        let (range, tail) = rest.split_once('>')?;
        let (range, step) = range.split_once(" by ").unwrap_or((range, "1"));
        let (first, last) = range.split_once("..")?;
        let range = first.parse::<u32>().ok()?..=last.parse().ok()?;
        let numbers = range.step_by(step.parse().ok()?);
        Some(numbers.map(|n| format!("{head}{n}{tail}")).collect())
    };
    numbers().unwrap_or_else(|| panic!("`{text}` holds no range such as <8..24 by 8>"))
}
