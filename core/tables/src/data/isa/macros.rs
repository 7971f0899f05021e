//! The `let` names of the `.forms` files.

use std::collections::BTreeMap;

struct Macro {
    text: String,
    /// File and line, for messages.
    place: String,
    is_used: bool,
}

#[derive(Default)]
pub struct Macros(BTreeMap<String, Macro>);

impl Macros {
    /// `definition` is what follows `let`.
    pub fn define(&mut self, definition: &str, place: &str) -> Result<(), String> {
        let (name, text) = definition.split_once('=').ok_or("`let` needs `=`")?;
        let name = name.trim();
        if let Some(earlier) = self.0.get(name) {
            return Err(format!("`{name}` is already defined, at {}", earlier.place));
        }
        if text.contains('$') {
            return Err(format!("`{name}` uses another macro; spell that one out"));
        }
        let new = Macro {
            text: text.trim().to_owned(),
            place: place.to_owned(),
            is_used: false,
        };
        self.0.insert(name.to_owned(), new);
        Ok(())
    }

    pub fn expand(&mut self, row: &str) -> Result<String, String> {
        let mut pieces = row.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
            let name = &piece[..piece.len() - rest.len()];
            let found = self
                .0
                .get_mut(name)
                .ok_or(format!("`${name}` is not defined"))?;
            found.is_used = true;
            text += &found.text;
            text += rest;
        }
        Ok(text)
    }

    /// Forgets the names of one file, and returns a message for each that nothing used.
    pub fn close(&mut self, file: &str) -> Vec<String> {
        let start = format!("core/data/isa/{file}:");
        let own = self
            .0
            .extract_if(.., |_, known| known.place.starts_with(&start));
        own.filter(|(_, known)| !known.is_used)
            .map(|(name, known)| format!("{}: `{name}` is never used", known.place))
            .collect()
    }
}
