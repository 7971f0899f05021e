//! Core's answers, as data that can cross to whoever asked. In every text, code stands in backticks.

mod build;
mod log;
mod reference;
mod text;
#[cfg(test)]
mod typescript;

use serde::{Deserialize, Serialize};

pub use build::{Build, Coverage, Flags, Plan, Reach};
pub use log::{Explanation, Log};
pub use reference::{Body, Cell, Hit, Section, Sheet, Table};
pub use text::{
    Bound, Change, Cure, Findings, Grid, GridRow, Level, Needs, Offers, Problem, Reasons, Spot, Tip,
};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    NotOpen,
    Findings(Findings),
    /// One for each module.
    Needs(Vec<Needs>),
    Grid(Grid),
    Reasons(Reasons),
    Change(Change),
    Tip(Option<Tip>),
    Offers(Option<Offers>),
    /// The fragment of a link, or why there is none.
    Link(Result<String, String>),
    /// A sentence on what a binary file is.
    Identity(String),
    Log(Log),
    Sheet(Sheet),
    /// The pages that a search found, or why there are none.
    Hits(Result<Vec<Hit>, String>),
    Plan(Plan),
    Coverage(Coverage),
}

fn each<T, U: From<T>>(values: Vec<T>) -> Vec<U> {
    values.into_iter().map(U::from).collect()
}
