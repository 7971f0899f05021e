//! A text box with a list of suggestions, after the ARIA combobox pattern.

use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::html::Input;
use leptos::prelude::*;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use super::icon::Chevron;
use super::{CONTROL, Glyph, Prose, classes, effect, live, memo};

#[derive(Clone, PartialEq)]
pub struct Suggestion {
    /// What `on_pick` receives.
    pub value: String,
    pub label: String,
    pub detail: String,
}

/// What `search` answers.
#[derive(Clone, PartialEq)]
pub enum Found {
    /// Best first.
    These(Vec<Suggestion>),
    /// Why there are none.
    Nothing(String),
    /// The search is under way, and `search` runs again when it is over.
    Soon,
}

impl Found {
    fn suggestions(self) -> Vec<Suggestion> {
        match self {
            Self::These(suggestions) => suggestions,
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Copy)]
struct State {
    id: &'static str,
    /// What has been typed since the list opened. `None` while it is closed.
    query: RwSignal<Option<String>>,
    /// The suggestion that Enter or Tab picks.
    active: RwSignal<Option<usize>>,
    found: Memo<Found>,
    /// Enter came before the suggestions did.
    is_picking: RwSignal<bool>,
    on_pick: Callback<String>,
}

impl State {
    fn is_open(self) -> bool {
        self.query.read().is_some()
    }

    fn open(self, query: String) {
        self.query.set(Some(query));
    }

    /// Typing proposes the best suggestion. An emptied box proposes only an empty value.
    fn typed(self, query: String) {
        let emptied = query.trim().is_empty();
        self.open(query);
        self.is_picking.set(false);
        let fits = |suggestion: &Suggestion| !emptied || suggestion.value.is_empty();
        self.active.set(match self.found.get() {
            Found::Soon => Some(0),
            found => found.suggestions().iter().position(fits),
        });
    }

    fn close(self) {
        self.is_picking.set(false);
        self.active.set(None);
        self.query.set(None);
    }

    fn option_id(self, index: usize) -> String {
        format!("{}-option-{index}", self.id)
    }

    fn active_id(self) -> Option<String> {
        let count = self.found.get().suggestions().len();
        let active = self.active.get().filter(|index| *index < count);
        active.map(|index| self.option_id(index))
    }

    fn pick(self, index: Option<usize>) {
        let found = self.found.get().suggestions();
        if let Some(suggestion) = index.and_then(|index| found.get(index)) {
            self.on_pick.run(suggestion.value.clone());
            self.close();
        }
    }

    fn step(self, by: isize) {
        if !self.is_open() {
            self.open(String::new());
        }
        let count = self.found.get().suggestions().len();
        let next = match self.active.get() {
            Some(index) => (index + count).saturating_add_signed(by),
            None => count.saturating_add_signed(by.min(0)),
        };
        self.active.set(next.checked_rem(count));
    }

    fn on_key(self, event: &KeyboardEvent) {
        match event.key().as_str() {
            "ArrowDown" => self.step(1),
            "ArrowUp" => self.step(-1),
            "Enter" if self.found.get() == Found::Soon => self.is_picking.set(true),
            "Enter" => self.pick(self.active.get()),
            "Tab" => return self.pick(self.active.get()),
            "Escape" => self.close(),
            _ => return,
        }
        event.prevent_default();
    }
}

/// Shows `shown` until the user types, and again once the list closes.
#[component]
pub fn Combobox(
    id: &'static str,
    placeholder: &'static str,
    shown: Signal<String>,
    search: Callback<String, Found>,
    /// Hears what is typed, for a search that takes time.
    #[prop(optional)]
    on_type: Option<Callback<String>>,
    on_pick: Callback<String>,
    #[prop(default = Glyph::Chevron)] glyph: Glyph,
) -> impl IntoView {
    let query = RwSignal::new(None);
    let state = State {
        id,
        query,
        active: RwSignal::new(None),
        found: memo(move || {
            query
                .get()
                .map_or(Found::These(vec![]), |query| search.run(query))
        }),
        is_picking: RwSignal::new(false),
        on_pick,
    };
    effect(move || {
        if state.is_picking.get() && state.found.get() != Found::Soon {
            state.is_picking.set(false);
            state.pick(Some(0));
        }
    });
    let on_input = move |event| {
        let query = event_target_value(&event);
        if let Some(on_type) = on_type {
            on_type.run(query.clone());
        }
        state.typed(query);
    };
    let input = NodeRef::<Input>::new();
    effect(move || {
        if let Some(input) = input.get().filter(|_| !state.is_open()) {
            show(&input, &shown.read());
        }
    });
    let is_open = memo(move || state.is_open());
    let on_click = move |_| {
        if let Some(input) = input.get().filter(|_| !state.is_open()) {
            input.select();
            state.open(String::new());
        }
    };
    view! {
        <div class="relative">
            <input
                id=id
                node_ref=input
                class=CONTROL
                placeholder=placeholder
                role="combobox"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                aria-autocomplete="list"
                aria-controls=format!("{id}-list")
                aria-expanded=move || state.is_open().to_string()
                aria-activedescendant=move || state.active_id()
                on:click=on_click
                on:input=on_input
                on:keydown=move |event| state.on_key(&event)
                on:blur=move |_| state.close()
            />
            <Chevron glyph />
            {live(move || is_open.get().then(|| view! { <List state /> }))}
        </div>
    }
}

/// Leaves the text selected while it has the focus, so that typing starts a new search.
fn show(input: &web_sys::HtmlInputElement, text: &str) {
    input.set_value(text);
    if input.matches(":focus") == Ok(true) {
        input.select();
    }
}

#[component]
fn List(state: State) -> impl IntoView {
    effect(move || {
        if let Some(id) = state.active_id() {
            scroll_to(&id);
        }
    });
    let options = move || {
        let found = state.found.get().suggestions().into_iter().enumerate();
        found
            .map(|(index, suggestion)| view! { <Row state index suggestion /> })
            .collect_view()
    };
    let trouble = move || {
        let text = match state.found.get() {
            Found::These(_) => return None,
            Found::Nothing(cause) => cause,
            Found::Soon => "Searching…".to_owned(),
        };
        Some(
            view! { <p role="status" class="px-2.5 py-1.5 text-muted [overflow-wrap:anywhere]"><Prose text /></p> },
        )
    };
    view! {
        // A press must not take the focus from the input, whose blur would close the list.
        <div
            class="absolute inset-x-0 top-10 z-50 rounded-lg border border-edge bg-panel p-1 text-sm shadow-xl"
            on:mousedown=|event: MouseEvent| event.prevent_default()
        >
            <ul
                id=format!("{}-list", state.id)
                role="listbox"
                aria-label="Suggestions"
                tabindex="-1"
                class="max-h-80 overflow-y-auto"
            >
                {live(options)}
            </ul>
            {live(trouble)}
        </div>
    }
}

#[component]
fn Row(state: State, index: usize, suggestion: Suggestion) -> impl IntoView {
    const ROW: &str = classes(
        "flex cursor-pointer items-baseline justify-between gap-x-3 rounded-md px-2.5 \
         py-1.5 hover:bg-wash aria-selected:bg-accent-wash aria-selected:text-accent",
    );
    view! {
        <li
            id=state.option_id(index)
            role="option"
            class=ROW
            aria-selected=move || (state.active.get() == Some(index)).to_string()
            on:click=move |_| state.pick(Some(index))
        >
            <span class="font-medium">{suggestion.label}</span>
            " "
            <span class="shrink-0 text-xs text-muted">{suggestion.detail}</span>
        </li>
    }
}

fn scroll_to(id: &str) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    if let Some(element) = document().get_element_by_id(id) {
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}
