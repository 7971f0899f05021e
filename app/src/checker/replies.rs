//! Core's answers as they cross from the worker. Positions count UTF-16 code units, as CodeMirror's
//! do, and code stands in backticks. `app/browser/editor/replies.ts` mirrors what the editor reads.

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// The ptxas command that the verdict is about.
    pub command: String,
    /// What the reader must know to weigh it.
    pub caveat: Option<String>,
    pub errors: usize,
    pub warnings: usize,
    /// Says how many are listed and marked, if not all are.
    pub cut: Option<String>,
    pub problems: Vec<Problem>,
    /// How many errors have a safe fix.
    pub curable: usize,
    pub is_log: bool,
    /// The text is blank. ptxas refuses such a file, but nobody has made a mistake yet.
    pub is_blank: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Hint,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub line: usize,
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub spot: Spot,
    pub level: Level,
    pub code: String,
    pub message: String,
    pub help: Option<String>,
    pub cures: Vec<Cure>,
}

/// A fix.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Cure {
    pub title: String,
    pub safe: bool,
    pub cost: Option<String>,
    pub changes: Vec<Change>,
}

/// A replacement, in the positions of the text before any of its fellows apply.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub from: usize,
    pub to: usize,
    pub insert: String,
}

/// What one module needs.
#[derive(Serialize, Deserialize)]
pub struct Needs {
    pub line: usize,
    pub bounds: Vec<Bound>,
    pub lower: Option<Cure>,
}

#[derive(Serialize, Deserialize)]
pub struct Bound {
    pub title: String,
    pub value: String,
    pub set_by: Vec<(Spot, String)>,
}

/// The matrix, newest toolkit first.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub gpus: Vec<String>,
    pub rows: Vec<GridRow>,
    pub note: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GridRow {
    pub toolkit: String,
    pub is_measured: bool,
    /// Indices into [`FITS`].
    pub fits: Vec<u8>,
}

pub const FITS: [caniptx_core::Fit; 4] = {
    use caniptx_core::Fit::{AsWritten, NoSuchGpu, OtherCode, OtherHeader};
    [AsWritten, OtherHeader, OtherCode, NoSuchGpu]
};

/// What lies behind one cell of the matrix.
#[derive(Serialize, Deserialize)]
pub struct Reasons {
    pub summary: String,
    pub header: Option<Cure>,
    pub failing: Vec<Problem>,
    /// The true number of failing places.
    pub count: usize,
}

#[derive(Serialize)]
pub struct Tip {
    pub from: usize,
    pub to: usize,
    pub title: String,
    pub facts: Vec<String>,
    pub declared: Option<Spot>,
    /// The name of the instruction's page.
    pub instruction: Option<String>,
}

#[derive(Serialize)]
pub struct Offers {
    pub from: usize,
    pub to: usize,
    /// Each modifier, with a whole opcode that it leads to.
    pub choices: Vec<(&'static str, String)>,
}
