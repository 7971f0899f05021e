//! The frame around every view, and the state that outlives them.

use leptos::prelude::*;

use crate::address::Fault;
use crate::check::ShareButton;
use crate::editor::{Draft, Host};
use crate::explain::Explain;
use crate::flags::Flags;
use crate::home::Home;
use crate::log::Log;
use crate::navigation::Navigation;
use crate::pickers::Pickers;
use crate::reference::{Reference, Why};
use crate::shell::{EmbeddedMasthead, Masthead, dress_document};
use crate::view::View;
use crate::widgets::{Notice, Tone, classes, live};

#[component]
pub fn Page(host: Host) -> impl IntoView {
    const FRAME: &str = classes("mx-auto flex max-w-[110rem] flex-col gap-3 p-3");
    let navigation = Navigation::start();
    let (draft, log) = (Draft::start(host, navigation), Log::restore());
    let decision = Memo::new(move |_| navigation.choices().decide());
    let embed = navigation.address().read_untracked().embed;
    // All pages of the reference are one component, which follows the address by itself.
    let tab = Memo::new(move |_| navigation.address().read().view.tab());
    Effect::new(move || dress_document(&navigation.address().read()));

    let on_ptx = Callback::new(move |text: String| draft.replace(&text));
    let main = move || match tab.get() {
        View::Check => view! { <Home navigation decision draft log /> }.into_any(),
        View::WHY => view! { <Why navigation decision /> }.into_any(),
        View::Reference(_) => view! { <Reference navigation decision /> }.into_any(),
        View::Explain => view! { <Explain navigation log on_ptx /> }.into_any(),
        View::Flags => view! { <Flags navigation /> }.into_any(),
    };
    // A frame's height follows its content, so there the content's must not follow the frame's.
    let size = move || match (tab.get(), embed) {
        (View::Check, true) => classes("lg:h-[46rem]"),
        (View::Check, false) => classes("sm:gap-4 sm:p-5 lg:h-dvh lg:min-h-[40rem]"),
        (_, true) => "",
        (_, false) => classes("sm:gap-4 sm:p-5"),
    };
    let masthead = match embed {
        true => view! { <EmbeddedMasthead navigation /> }.into_any(),
        false => {
            view! { <Masthead navigation><ShareButton navigation draft /></Masthead> }.into_any()
        }
    };
    view! {
        <div class=move || format!("{FRAME} {}", size())>
            <header class="flex flex-col gap-3">
                {masthead}
                <Pickers navigation />
                {live(move || navigation.address().get().faults.into_iter().map(fault).collect_view())}
            </header>
            <main class="flex min-h-0 flex-1 flex-col gap-3">{live(main)}</main>
        </div>
    }
}

fn fault(Fault { key, cause }: Fault) -> impl IntoView {
    let text = format!("Ignored `{key}` in the address: {cause}");
    view! {
        <div role="alert" class="overflow-hidden rounded-lg">
            <Notice tone=Tone::Doubtful text />
        </div>
    }
}
