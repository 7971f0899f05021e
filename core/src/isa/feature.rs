//! Directives and declarations that depend on the release, the `.version` or the `.target`.

use super::Gate;
use crate::code::Code;

include!(concat!(env!("OUT_DIR"), "/features.rs"));

impl Feature {
    /// A noun phrase, such as ``the `.b128` type``.
    pub(crate) fn description(self) -> &'static str {
        ROWS[self as usize].0
    }

    pub(crate) fn gate(self) -> Gate {
        ROWS[self as usize].1
    }

    /// For a mistake that only some releases let pass: the code of the others' error.
    pub(crate) fn refusal(self) -> Option<Code> {
        ROWS[self as usize].2
    }
}
