//! What the module needs, with the lines that set each limit.

use caniptx_service::replies::{Bound, Needs};
use caniptx_service::{Question, Reply, Setting};
use leptos::prelude::*;

use super::parts::{blank, fix, jump, replied};
use crate::editor::{Draft, Snapshot};
use crate::widgets::Prose;

pub fn tab(draft: Draft, setting: Memo<Setting>) -> AnyView {
    let watch = draft.watch(Box::new(move || Question::Needs(setting.get())));
    let draw = |reply: &Reply, text| {
        let Reply::Needs(modules) = reply else {
            return None;
        };
        if modules.is_empty() {
            return Some(blank(
                "What it needs is unknown until its header can be read.",
            ));
        }
        let is_one_of_many = modules.len() > 1;
        let modules = modules.iter().cloned();
        let modules = modules.map(|needs| module(text, needs, is_one_of_many));
        Some(modules.collect_view().into_any())
    };
    replied(draft, watch, Box::new(draw))
}

fn module(text: Snapshot, needs: Needs, is_one_of_many: bool) -> AnyView {
    let heading = is_one_of_many.then(|| {
        view! { <h3 class="font-semibold">{format!("The module at line {}", needs.line)}</h3> }
    });
    let lower = needs.lower.map(|cure| {
        view! {
            <div class="flex flex-wrap items-center gap-x-2.5 gap-y-1">
                <p><Prose text="The header asks for a higher `.version` than the code needs." /></p>
                {fix(text, cure)}
            </div>
        }
    });
    let bounds = needs.bounds.into_iter().map(|own| bound(text, own));
    view! {
        <div class="flex flex-col gap-2 border-t border-rule px-4 py-3 first:border-t-0">
            {heading}
            {lower}
            <dl class="flex flex-col gap-1">{bounds.collect_view()}</dl>
            <p class="text-xs text-muted">"Lines that are illegal everywhere do not count."</p>
        </div>
    }
    .into_any()
}

fn bound(text: Snapshot, bound: Bound) -> AnyView {
    let places = bound.set_by.into_iter();
    let places = places.map(|(spot, quoted)| jump(text, spot, "Set by ", quoted));
    view! {
        <div class="flex gap-x-3 max-sm:flex-col">
            <dt class="w-32 shrink-0 py-0.5 text-muted">{bound.title}</dt>
            <dd class="flex min-w-0 flex-wrap items-baseline gap-x-4">
                <span class="min-w-12 py-0.5 font-semibold">{bound.value}</span>
                {places.collect_view()}
            </dd>
        </div>
    }
    .into_any()
}
