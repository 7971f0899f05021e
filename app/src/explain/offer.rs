//! Leads from a log in the editor to its explanation.

use leptos::prelude::*;

use crate::editor::Draft;
use crate::log::Log;
use crate::navigation::Navigation;
use crate::view::View;
use crate::widgets::{Button, Glyph, Icon, live, memo};

#[component]
pub fn LogOffer(navigation: Navigation, draft: Draft, log: Log) -> impl IntoView {
    let is_log = memo(move || draft.status().read().is_log);
    let on_press = move || {
        log.replace(draft.text());
        navigation.go(|address| address.view = View::Explain);
    };
    live(move || {
        is_log.get().then(|| view! {
            <div role="status" class="flex items-center gap-2.5 rounded-lg border border-accent bg-panel px-4 py-2 text-[0.8125rem]">
                <Icon glyph=Glyph::Info class="text-accent" />
                <p>"The editor holds an error log, not PTX."</p>
                <Button on_press>"Explain this log"</Button>
            </div>
        })
    })
}
