//! A part of a view that draws the engine's reply to what the address asks.

use caniptx_service::{Reply, Request};
use leptos::prelude::*;

use crate::address::Address;
use crate::engine::{Failure, Watch};
use crate::navigation::Navigation;
use crate::widgets::{Notice, Tone, live};

type Draw = Box<dyn Fn(&Reply, &Address) -> Option<AnyView> + Send>;

/// What is drawn stays until the next reply is there, so that no table is drawn twice.
pub fn consulting(navigation: Navigation, watch: Watch, draw: Draw) -> AnyView {
    let turn = Memo::new(move |turn: Option<&u32>| {
        navigation.address().track();
        let is_fresh = watch.latest().is_some() && !watch.is_busy();
        turn.unwrap_or(&0) + u32::from(is_fresh)
    });
    live(move || {
        // A memo that is only tracked is never computed.
        turn.get();
        let Some(latest) = untrack(|| watch.latest()) else {
            return Some(
                view! { <p aria-busy="true" class="p-4 text-sm text-muted">"Loading…"</p> }
                    .into_any(),
            );
        };
        match &latest.outcome {
            Ok(reply) => draw(reply, &navigation.address().get_untracked()),
            Err(failure) => Some(failed(*failure)),
        }
    })
}

/// Asks again whenever the address changes what there is to ask.
pub fn watch_address(navigation: Navigation, request: fn(&Address) -> Request) -> Watch {
    Watch::new(Box::new(move || {
        request(&navigation.address().read()).into()
    }))
}

pub fn failed(failure: Failure) -> AnyView {
    view! {
        <div role="alert" class="overflow-hidden rounded-lg">
            <Notice tone=Tone::Bad text=failure.sentence().to_owned() />
        </div>
    }
    .into_any()
}
