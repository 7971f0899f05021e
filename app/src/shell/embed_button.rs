//! Copies the HTML that embeds the present view.

use leptos::prelude::*;

use crate::address::Address;
use crate::navigation::Navigation;
use crate::view::View;
use crate::widgets::{Button, CodeBlock, HEADER_BUTTON, copy, effect, live};

#[component]
pub fn EmbedButton(navigation: Navigation) -> impl IntoView {
    // Empty while the note is closed.
    let outcome = RwSignal::new("");
    let html = move || {
        let page = window().location().href().unwrap_or_default();
        snippet(&page, navigation.address().get_untracked())
    };
    effect(move || {
        navigation.address().track();
        outcome.set("");
    });
    let note = move || {
        (!outcome.get().is_empty()).then(|| view! {
            <div role="status" class="absolute right-0 top-11 z-50 flex w-full max-w-lg flex-col gap-2 rounded-xl border border-edge bg-panel p-4 text-[0.8125rem] shadow-xl">
                <div class="flex items-center justify-between">
                    <p class="text-sm font-semibold">{outcome.get()}</p>
                    <Button quiet=true on_press=move || outcome.set("")>"Close"</Button>
                </div>
                <p class="text-muted">"Paste this into any page. The script is optional, and fits the frame to its content. To embed your own PTX, press Share first."</p>
                <CodeBlock name="HTML" text=html() />
            </div>
        })
    };
    view! {
        <div class="contents" on:keydown=move |event| if event.key() == "Escape" { outcome.set("") }>
            <button type="button" class=HEADER_BUTTON on:click=move |_| copy(&html(), outcome)>"Embed"</button>
            {live(note)}
        </div>
    }
}

/// `page` is the browser's whole address. Its fragment, which may hold shared PTX, is kept
/// only for the view that shows it.
fn snippet(page: &str, mut address: Address) -> String {
    address.embed = true;
    let (page, fragment) = page.split_at(page.find('#').unwrap_or(page.len()));
    let fragment = if address.view == View::Check {
        fragment
    } else {
        ""
    };
    let page = page.split('?').next().unwrap_or(page);
    let folder = page.rsplit_once('/').map_or(page, |(folder, _)| folder);
    format!(
        "<iframe src=\"{}\" title=\"{}\" width=\"100%\" height=\"640\" style=\"border: 0\" allow=\"clipboard-write\"></iframe>\n\
         <script src=\"{}/embed.js\" async></script>",
        escaped(&format!("{page}{}{fragment}", address.write())),
        escaped(&address.view.title()),
        escaped(folder),
    )
}

fn escaped(attribute: &str) -> String {
    attribute.replace('&', "&amp;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_snippet_keeps_the_view_and_escapes_its_address() {
        let query = "?cuda=12.4&gpu=sm_86";
        let html = snippet(
            &format!("https://example.org/a/index.html{query}#\"x"),
            Address::read(query),
        );
        assert!(
            html.contains(
                "\"https://example.org/a/index.html?cuda=12.4&amp;gpu=sm_86&amp;embed=1#&quot;x\""
            ),
            "{html}"
        );
        assert!(
            html.contains("\"https://example.org/a/embed.js\""),
            "{html}"
        );
    }

    #[test]
    fn shared_text_is_not_published_with_another_view() {
        let html = snippet(
            "https://example.org/#ptx=1.secret",
            Address::read("?view=tables"),
        );
        assert!(
            html.contains("view=tables") && !html.contains("secret"),
            "{html}"
        );
    }
}
