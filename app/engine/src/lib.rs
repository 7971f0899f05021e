//! The service as wasm. `app/browser/engine/` runs it, in a worker where it can.

use caniptx_service::{Reply, Session, TextId};
use js_sys::{Array, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine(Session);

#[wasm_bindgen]
impl Engine {
    pub fn start() -> Self {
        console_error_panic_hook::set_once();
        Self(Session::default())
    }

    /// The editor's text has changed.
    pub fn open(&mut self, text: String) {
        self.0.open(TextId::default(), text);
    }

    /// The reply is a pair: bytes for the shell, and plain objects for CodeMirror. Both wasm files
    /// are of one build, so the bytes need no version.
    pub fn answer(&self, request: &[u8]) -> Array {
        let request = postcard::from_bytes(request).expect("the shell packed this request");
        let mut reply = self.0.answer(&request);
        let for_editor = match &mut reply {
            Reply::Findings(findings) => to_js(&std::mem::take(&mut findings.marks)),
            Reply::Tip(tip) => to_js(tip),
            Reply::Offers(offers) => to_js(offers),
            _ => JsValue::NULL,
        };
        let for_shell = postcard::to_allocvec(&reply).expect(PLAIN);
        Array::of2(&Uint8Array::from(&for_shell[..]), &for_editor)
    }
}

const PLAIN: &str = "replies hold only numbers and text";

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect(PLAIN)
}
