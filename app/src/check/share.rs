//! Copies a link that carries the choices and, from the editor's view, the text.

use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::checker::Question;
use crate::editor::Draft;
use crate::navigation::{Navigation, set_fragment};
use crate::view::View;
use crate::widgets::{Button, HEADER_BUTTON, copy, live};

#[derive(Clone)]
struct Shared {
    link: String,
    /// What the link holds, or why it holds no text.
    contents: Result<String, String>,
}

#[component]
pub fn ShareButton(navigation: Navigation, draft: Draft) -> impl IntoView {
    let (shared, outcome) = (RwSignal::new(None::<Shared>), RwSignal::new(""));
    Effect::new(move || {
        navigation.address().track();
        draft.revision().track();
        shared.set(None);
    });
    let on_click = move |_| {
        spawn_local(async move {
            let made = share(navigation, draft).await;
            // A link that lacks the text is not slipped into the clipboard as if it had it.
            match made.contents {
                Ok(_) => copy(&made.link, outcome),
                Err(_) => outcome.set("This link has no PTX in it"),
            }
            shared.set(Some(made));
        });
    };
    let close = move || shared.set(None);
    let note = move || {
        let Shared { link, contents } = shared.get()?;
        Some(view! {
            <div role="status" aria-label="Share" class="absolute right-0 top-11 z-50 flex w-full max-w-lg flex-col gap-2 rounded-xl border border-edge bg-panel p-4 text-[0.8125rem] shadow-xl">
                <div class="flex items-center justify-between">
                    <p class="text-sm font-semibold">{live(move || outcome.get())}</p>
                    <Button quiet=true on_press=close>"Close"</Button>
                </div>
                <p class="text-muted">{contents.unwrap_or_else(|why| why)}</p>
                <input readonly aria-label="Link" prop:value=link class="w-full rounded-lg border border-rule bg-page px-3 py-2 font-mono text-xs" />
            </div>
        })
    };
    view! {
        <div class="contents" on:keydown=move |event| if event.key() == "Escape" { close() }>
            <button type="button" class=HEADER_BUTTON on:click=on_click>"Share"</button>
            {live(note)}
        </div>
    }
    .into_any()
}

async fn share(navigation: Navigation, draft: Draft) -> Shared {
    let address = navigation.address().get_untracked();
    let href = window().location().href().unwrap_or_default();
    let mut link = href.split(['?', '#']).next().unwrap_or_default().to_owned() + &address.write();
    let choices = match address.build.archs() {
        Some(_) => "your choices, the archs of your arch list",
        None => "your choices",
    };
    if address.view != View::Check {
        let contents = Ok(format!(
            "The link holds {choices} and this view. It holds no text that you pasted."
        ));
        return Shared { link, contents };
    }
    let reply = draft.ask(Question::Link).await;
    let fragment: Option<Result<String, String>> = reply.unpack();
    let contents = match fragment.unwrap_or_else(|| Err("the checker crashed".to_owned())) {
        Ok(fragment) => {
            // Embed and a bookmark take the address as it stands.
            let fragment = ["#", &fragment].concat();
            if reply.of.is_present() {
                set_fragment(&fragment);
            }
            link += &fragment;
            Ok(format!(
                "The link holds {choices} and the text. The text stands after the #, which browsers never send to a server."
            ))
        }
        Err(cause) => Err(format!(
            "It holds only your choices: {cause}. Save the text, and send the file."
        )),
    };
    Shared { link, contents }
}
