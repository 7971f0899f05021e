//! Puts questions about the text to the worker, and keeps their replies fresh.

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_futures::js_sys::{Array, Uint8Array};

use super::Draft;
use crate::checker::replies::{Change, Spot};
use crate::checker::{Question, to_js};

/// The worker's reply, and the text that it is about.
#[derive(Clone)]
pub struct Reply {
    question: Question,
    pub of: Snapshot,
    /// `None` if the checker crashed.
    bytes: Option<Vec<u8>>,
}

impl Reply {
    /// `T` is the type that the question names. `None` if the checker crashed.
    pub fn unpack<T: DeserializeOwned>(&self) -> Option<T> {
        let unpacked = postcard::from_bytes(self.bytes.as_ref()?);
        Some(unpacked.expect("the worker packed this reply"))
    }
}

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
            self.draft.host().apply(to_js(&changes));
        }
    }
}

/// The latest reply to a question that is asked again whenever it or the text changes.
#[derive(Clone, Copy)]
pub struct Watch {
    pub reply: ReadSignal<Option<Reply>>,
    /// Whether a fresher reply is on its way.
    pub is_busy: Memo<bool>,
}

impl Draft {
    pub async fn ask(self, question: Question) -> Reply {
        let of = Snapshot {
            draft: self,
            revision: self.revision().get_untracked(),
        };
        let asked = self.host().ask(question.pack(), question == Question::Link);
        let pair = JsFuture::from(asked)
            .await
            .ok()
            .map(Array::unchecked_from_js);
        if matches!(question, Question::Check(_)) && of.is_present() {
            let marks = pair.as_ref().map(|pair| pair.get(1));
            self.host()
                .mark(marks.unwrap_or_else(|| Array::new().into()));
        }
        Reply {
            question,
            of,
            bytes: pair.map(|pair| Uint8Array::from(pair.get(0)).to_vec()),
        }
    }

    /// Only one question is under way at a time, so fast typing never builds a queue. All but the
    /// check wait for a pause in the typing, so that the marks have the worker to themselves.
    pub fn watch(self, question: Signal<Question>) -> Watch {
        let (reply, set_reply) = signal(None::<Reply>);
        let is_stale = move || {
            let wanted = (self.revision().get(), question.get());
            let reply = reply.read();
            reply
                .as_ref()
                .is_none_or(|reply| reply.of.revision != wanted.0 || reply.question != wanted.1)
        };
        let is_asking = StoredValue::new(false);
        Effect::new(move || {
            let question = question.get();
            let may_ask = matches!(question, Question::Check(_)) || self.is_at_rest();
            if is_stale() && may_ask && !is_asking.get_value() {
                is_asking.set_value(true);
                spawn_local(async move {
                    let reply = self.ask(question).await;
                    is_asking.try_set_value(false);
                    set_reply.try_set(Some(reply));
                });
            }
        });
        let is_busy = Memo::new(move |_| is_stale());
        Watch { reply, is_busy }
    }
}
