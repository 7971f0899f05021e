//! One box that finds a GPU, a target, a release, a version code or an instruction.

use caniptx_service::replies::Hit;
use caniptx_service::{Reply, Request};
use leptos::prelude::*;

use crate::address::Address;
use crate::engine::{Outcome, Watch};
use crate::navigation::Navigation;
use crate::view::View;
use crate::widgets::{Combobox, Found, Glyph, Suggestion};

const HINT: &str = "Try `5090`, `sm_90a`, `12.8`, `ptx87`, `0x9004` or `wgmma`.";

#[component]
pub fn SearchBox(navigation: Navigation) -> impl IntoView {
    let typed = RwSignal::new(String::new());
    let watch = Watch::paced(
        Box::new(move || Request::Search(typed.get()).into()),
        Box::new(move || !typed.read().is_empty()),
    );
    let search = Callback::new(move |query: String| {
        if query.trim().is_empty() {
            return Found::Nothing(HINT.to_owned());
        }
        match watch.latest() {
            Some(latest) if latest.asked.request == Request::Search(query) => {
                found(&latest.outcome, &navigation.address().read())
            }
            _ => Found::Soon,
        }
    });
    let on_type = Callback::new(move |query| typed.set(query));
    let on_pick = Callback::new(move |query: String| {
        navigation.go(|address| *address = address.leading_to(&query))
    });
    view! {
        <label for="search" class="sr-only">"Search"</label>
        <Combobox id="search" placeholder="Search GPUs, CUDA, instructions" glyph=Glyph::Search shown=Signal::derive(String::new) search on_type on_pick />
    }
}

fn found(outcome: &Outcome, address: &Address) -> Found {
    let suggestion = |hit: &Hit| Suggestion {
        value: address.to(View::Reference(hit.topic)),
        label: hit.label.clone(),
        detail: hit.detail.clone(),
    };
    match outcome {
        Ok(Reply::Hits(Ok(hits))) => Found::These(hits.iter().map(suggestion).collect()),
        Ok(Reply::Hits(Err(cause))) => Found::Nothing(cause.clone()),
        Ok(_) => Found::These(Vec::new()),
        Err(failure) => Found::Nothing(failure.sentence().to_owned()),
    }
}
