//! The home view: the answer beside the editor.

use caniptx_core::Decision;
use leptos::prelude::*;

use crate::answer::Answer;
use crate::check::Check;
use crate::editor::Draft;
use crate::log::Log;
use crate::navigation::Navigation;
use crate::view::View;
use crate::widgets::{Button, Glyph, Icon, live};

#[component]
pub fn Home(
    navigation: Navigation,
    decision: Memo<Decision>,
    draft: Draft,
    log: Log,
) -> impl IntoView {
    let is_log = Memo::new(move |_| draft.status().read().is_log);
    let on_press = move || {
        log.replace(draft.text());
        navigation.go(|address| address.view = View::Explain);
    };
    let offer = move || {
        is_log.get().then(|| view! {
            <div role="status" class="flex items-center gap-2.5 rounded-lg border border-accent bg-panel px-4 py-2 text-[0.8125rem]">
                <Icon glyph=Glyph::Info class="text-accent" />
                <p>"The editor holds an error log, not PTX."</p>
                <Button on_press>"Explain this log"</Button>
            </div>
        })
    };
    view! {
        {live(offer)}
        <div class="grid min-h-0 flex-1 grid-cols-1 gap-3 sm:gap-4 lg:grid-cols-[28rem_minmax(0,1fr)] lg:grid-rows-1">
            <Answer navigation decision />
            <Check navigation decision draft />
        </div>
    }
}
