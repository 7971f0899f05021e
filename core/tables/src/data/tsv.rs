//! Tab-separated tables with a header row and `#` comments.

pub struct Row {
    /// File and line, for messages.
    pub place: String,
    cells: Vec<(String, String)>,
}

impl Row {
    pub fn get(&self, column: &str) -> &str {
        let cell = self.cells.iter().find(|(name, _)| name == column);
        &cell
            .unwrap_or_else(|| panic!("{}: no column `{column}`", self.place))
            .1
    }

    /// The cell, unless it is empty or `-`.
    pub fn optional(&self, column: &str) -> Option<&str> {
        Some(self.get(column)).filter(|cell| !matches!(*cell, "" | "-"))
    }
}

pub fn parse(file: &str, text: &str) -> Vec<Row> {
    let mut lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let Some((_, header)) = lines.next() else {
        return Vec::new();
    };
    let columns = || header.split('\t').map(str::to_owned);
    lines
        .map(|(number, line)| {
            let place = format!("core/data/{file}:{number}");
            let cells = || line.split('\t').map(str::to_owned);
            assert_eq!(cells().count(), columns().count(), "{place}: cell count");
            let cells = columns().zip(cells()).collect();
            Row { place, cells }
        })
        .collect()
}
