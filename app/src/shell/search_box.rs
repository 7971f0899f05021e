//! One box that finds a GPU, a target, a release, a version code or an instruction.

use caniptx_core::atlas::{Hit, search};
use leptos::prelude::*;

use crate::navigation::Navigation;
use crate::view::View;
use crate::widgets::{Combobox, Glyph, Suggestion};

const HINT: &str = "Try `5090`, `sm_90a`, `12.8`, `ptx87`, `0x9004` or `wgmma`.";

#[component]
pub fn SearchBox(navigation: Navigation) -> impl IntoView {
    let search = Callback::new(move |query: String| {
        if query.trim().is_empty() {
            return Err(HINT.to_owned());
        }
        let address = navigation.address().read();
        let suggestion = |hit: Hit| Suggestion {
            value: address.to(View::Reference(hit.topic)),
            label: hit.label,
            detail: hit.detail,
        };
        let hits = search(&query).map_err(|error| error.to_string())?;
        Ok(hits.into_iter().map(suggestion).collect())
    });
    let on_pick = Callback::new(move |query: String| {
        navigation.go(|address| *address = address.leading_to(&query))
    });
    view! {
        <label for="search" class="sr-only">"Search"</label>
        <Combobox id="search" placeholder="Search GPUs, CUDA, instructions" glyph=Glyph::Search shown=Signal::derive(String::new) search on_pick />
    }
}
