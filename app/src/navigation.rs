//! Keeps the page's state and the browser's address in step, both ways.

use caniptx_service::Choices;
use gloo_events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, MouseEvent};

use crate::address::Address;

#[derive(Clone, Copy)]
pub struct Navigation {
    address: RwSignal<Address>,
    after_travel: StoredValue<Box<dyn Fn()>, LocalStorage>,
}

impl Navigation {
    /// Starts from the browser's address, and follows Back, Forward and a new fragment from then on.
    pub fn start() -> Self {
        let navigation = Self {
            address: RwSignal::new(Address::read(&query())),
            after_travel: StoredValue::new_local(Box::new(|| ())),
        };
        EventListener::new(&window(), "popstate", move |_| navigation.travelled()).forget();
        let options = EventListenerOptions::enable_prevent_default();
        let on_click = move |event: &Event| navigation.follow(event);
        EventListener::new_with_options(&document(), "click", options, on_click).forget();
        navigation
    }

    /// `then` runs after each such move, before anything is drawn for the new address.
    pub fn after_travel(self, then: Box<dyn Fn()>) {
        self.after_travel.set_value(then);
    }

    fn travelled(self) {
        let next = self.address.read_untracked().leading_to(&query());
        self.address.set(next);
        self.after_travel.with_value(|then| then());
    }

    /// A link within the page is a plain `<a href="?…">`, which needs no listener of its own.
    fn follow(self, click: &Event) {
        if let Some(query) = query_clicked(click) {
            click.prevent_default();
            self.go(|address| *address = address.leading_to(&query));
        }
    }

    pub fn address(self) -> ReadSignal<Address> {
        self.address.read_only()
    }

    pub fn choices(self) -> Choices {
        self.address.read().choices
    }

    pub fn choose(self, change: impl FnOnce(&mut Choices)) {
        self.go(|address| change(&mut address.choices));
    }

    /// Every change of the address goes through here, and becomes one entry of the history.
    pub fn go(self, change: impl FnOnce(&mut Address)) {
        let mut next = self.address.get_untracked();
        change(&mut next);
        // The history of a frame is its parent's too.
        self.arrive(next, !is_framed());
    }

    /// As `go`, but in place of the present entry: for what changes with each keystroke.
    pub fn amend(self, change: impl FnOnce(&mut Address)) {
        let mut next = self.address.get_untracked();
        change(&mut next);
        self.arrive(next, false);
    }

    /// As `go`, for another text: the entry is new even if its query is the same, and has no fragment.
    pub fn open(self, change: &dyn Fn(&mut Address)) {
        let mut next = self.address.get_untracked();
        change(&mut next);
        next.settle();
        record(&next.write(), !is_framed());
        self.address.set(next);
    }

    fn arrive(self, mut next: Address, is_new_entry: bool) {
        next.settle();
        let before = self.address.get_untracked();
        if next == before {
            return;
        }
        record(&(next.write() + &fragment()), is_new_entry);
        if next.view.title() != before.view.title() {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        self.address.set(next);
    }
}

pub fn query() -> String {
    window().location().search().unwrap_or_default()
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// `wanted` starts with its `#`, or is empty.
pub fn set_fragment(wanted: &str) {
    if fragment() != wanted {
        record(&(query() + wanted), false);
    }
}

fn is_framed() -> bool {
    window()
        .parent()
        .ok()
        .flatten()
        .is_some_and(|parent| parent != window())
}

/// `None` for a click that asks for a new tab or window, which is the browser's to handle.
fn query_clicked(event: &Event) -> Option<String> {
    let click = event.dyn_ref::<MouseEvent>()?;
    let modified = click.ctrl_key() || click.meta_key() || click.shift_key() || click.alt_key();
    // The editor's links lie in a shadow root, which `target` does not look into.
    let clicked: Element = event.composed_path().get(0).dyn_into().ok()?;
    let link = clicked.closest("a[href^='?']:not([target])").ok()??;
    link.get_attribute("href").filter(|_| !modified)
}

/// The entry keeps the state of the present one, which says whose text it shows.
/// A browser may refuse, as in a sandboxed frame. The page works on without the entry.
fn record(query_and_fragment: &str, is_new_entry: bool) {
    let (Ok(history), Ok(path)) = (window().history(), window().location().pathname()) else {
        return;
    };
    let (state, url) = (
        history.state().unwrap_or_default(),
        path + query_and_fragment,
    );
    let _ = if is_new_entry {
        history.push_state_with_url(&state, "", Some(&url))
    } else {
        history.replace_state_with_url(&state, "", Some(&url))
    };
}
