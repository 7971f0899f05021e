//! What CodeMirror calls for hover and completion.

use caniptx_core::atlas::Topic;
use caniptx_service::{Question, Setting};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::js_sys::Promise;

use super::about_text;
use crate::engine;
use crate::navigation::Navigation;
use crate::view::View;

/// `Assistant` in `app/browser/editor/assistant.ts`.
#[wasm_bindgen]
pub struct Assistant {
    navigation: Navigation,
}

impl Assistant {
    pub(super) fn new(navigation: Navigation) -> Self {
        Self { navigation }
    }

    fn ask(&self, question: fn(Setting, usize) -> Question, at: usize) -> Promise {
        let decision = self.navigation.address().read_untracked().choices.decide();
        let question = question(Setting::new(decision.cuda, decision.target), at);
        engine::send(&about_text(question))
    }
}

#[wasm_bindgen]
impl Assistant {
    pub fn hover(&self, at: usize) -> Promise {
        self.ask(Question::Hover, at)
    }

    pub fn complete(&self, at: usize) -> Promise {
        self.ask(Question::Complete, at)
    }

    #[wasm_bindgen(js_name = pageOf)]
    pub fn page_of(&self, instruction: &str) -> Option<String> {
        let view = View::Reference(Topic::Instruction(instruction.parse().ok()?));
        Some(self.navigation.address().read_untracked().to(view))
    }
}
