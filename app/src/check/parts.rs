//! What the three tabs under the editor have in common.

use caniptx_service::Reply;
use caniptx_service::replies::{Cure, Spot};
use leptos::prelude::*;

use crate::consulting::failed;
use crate::editor::{Draft, Snapshot};
use crate::engine::{Failure, Watch};
use crate::widgets::{Button, Notice, Prose, Tone, classes, live};

type Draw = Box<dyn Fn(&Reply, Snapshot) -> Option<AnyView> + Send>;

/// Draws the latest reply. A stale one stays, and fades if the next takes long.
pub fn replied(draft: Draft, watch: Watch, draw: Draw) -> AnyView {
    let content = move || {
        let Some(latest) = watch.latest() else {
            return Some(blank("Checking…"));
        };
        match &latest.outcome {
            Ok(reply) => draw(reply, draft.at(latest.asked.revision)),
            Err(Failure::Crashed) => Some(crashed()),
            Err(failure) => Some(failed(*failure)),
        }
    };
    view! {
        <div
            aria-busy=move || if watch.is_busy() { "true" } else { "false" }
            tabindex="0"
            class="relative flex max-h-[32rem] min-h-0 flex-1 flex-col overflow-y-auto focus-visible:[outline-offset:-2px] aria-[busy=true]:opacity-40 aria-[busy=true]:[transition:opacity_0.2s_0.4s]"
        >
            {live(content)}
        </div>
    }
    .into_any()
}

/// A sentence about one place, which takes the reader there.
pub fn jump(text: Snapshot, spot: Spot, kind: &'static str, sentence: String) -> AnyView {
    view! {
        <button
            type="button"
            class="min-h-6 cursor-pointer select-text rounded-sm text-left hover:text-accent"
            on:click=move |_| text.reveal(spot)
        >
            <span class="sr-only">{kind}</span>
            <span class="mr-1 font-semibold underline decoration-edge underline-offset-4">
                {format!("Line {}", spot.line)}
            </span>
            " "
            <Prose text=sentence />
        </button>
    }
    .into_any()
}

/// A fix's button, and beside it whether the fix is safe and what it costs.
pub fn fix(text: Snapshot, cure: Cure) -> AnyView {
    const SAFETY: &str = classes("font-semibold");
    let (tone, safety) = match cure.safe {
        true => (Tone::Good, "Safe. "),
        false => (Tone::Doubtful, "Not safe. "),
    };
    view! {
        <div class="flex flex-wrap items-center gap-x-2.5 gap-y-1">
            <Button quiet=!cure.safe on_press=move || text.apply(&cure.changes)><Prose text=cure.title /></Button>
            <p class="text-xs text-muted">
                <span class=format!("{SAFETY} {}", tone.ink())>{safety}</span>
                <Prose text=cure.cost.unwrap_or_default() />
            </p>
        </div>
    }
    .into_any()
}

/// Stands where a tab has nothing to list.
pub fn blank(sentence: &'static str) -> AnyView {
    view! { <p class="m-auto p-4 text-center text-muted">{sentence}</p> }.into_any()
}

fn crashed() -> AnyView {
    let text = "The checker crashed on this text, so nothing is known of it. Your text is kept, \
                and the next edit is checked afresh. The browser's console has the details.";
    view! { <div role="alert"><Notice tone=Tone::Bad text=text.to_owned() /></div> }.into_any()
}

pub fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("No {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}
