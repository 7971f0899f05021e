//! Puts questions about the text to the engine, and keeps their replies fresh.

use caniptx_service::replies::{Change, Spot};
use caniptx_service::{Question, Request, TextId};
use leptos::prelude::*;

use super::Draft;
use crate::engine::{Asked, Reading, Watch};

/// The text as it was at one moment. A reply's positions mean nothing in any other.
#[derive(Clone, Copy)]
pub struct Snapshot {
    draft: Draft,
    revision: u32,
}

impl Snapshot {
    pub fn is_present(self) -> bool {
        self.draft.revision().try_get_untracked() == Some(self.revision)
    }

    /// Selects a spot in the editor and scrolls to it.
    pub fn reveal(self, spot: Spot) {
        self.draft.host().reveal(spot.from, spot.to);
    }

    /// Makes the changes as one step of undo, unless the text has moved on.
    pub fn apply(self, changes: &[Change]) {
        if self.is_present() {
            let changes = serde_wasm_bindgen::to_value(changes);
            self.draft.host().apply(changes.unwrap_or_default());
        }
    }
}

/// The editor's is the only open text.
pub fn about_text(question: Question) -> Request {
    Request::Text(TextId::default(), question)
}

impl Draft {
    pub fn now(self) -> Snapshot {
        self.at(self.revision().get_untracked())
    }

    pub fn at(self, revision: u32) -> Snapshot {
        Snapshot {
            draft: self,
            revision,
        }
    }

    /// All but the check wait for a pause in the typing, so that the marks have the engine to themselves.
    pub fn watch(self, question: Reading<Question>) -> Watch {
        let is_check = matches!(untrack(&question), Question::Check(_));
        let wanted = move || Asked {
            request: about_text(question()),
            revision: self.revision().get(),
        };
        Watch::paced(
            Box::new(wanted),
            Box::new(move || is_check || self.is_at_rest()),
        )
    }
}
