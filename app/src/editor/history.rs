//! Shows the text that belongs to the present entry of the history, so that address and text agree.

use caniptx_core::sharing::read_link;
use leptos::prelude::*;

use super::{Draft, Host};
use crate::address::{Address, states_choices};
use crate::examples::Example;
use crate::navigation::{Navigation, fragment, query, set_fragment};
use crate::view::View;
use crate::widgets::effect;

/// An address that names neither choices nor a text goes on with the last draft, under its own choices.
pub fn resume_choices(host: &Host, navigation: Navigation) {
    if !states_choices(&query())
        && fragment().is_empty()
        && let Some(own) = host.last_choices()
    {
        navigation.amend(|address| address.choices = Address::read(&own).choices);
    }
}

impl Draft {
    pub(super) fn follow_history(self) {
        self.arrive(true);
        self.navigation
            .after_travel(Box::new(move || self.arrive(false)));
        // The other views change the choices too, but not for this text.
        effect(move || {
            self.revision().track();
            let address = self.navigation.address().read();
            if address.view == View::Check {
                self.host()
                    .set_choices(&Address::of(address.choices).write());
            }
        });
    }

    fn arrive(self, is_page_load: bool) {
        let (host, trail) = (self.host(), self.host().trail());
        host.flush();
        let link = read_link(&fragment());
        let shared = link.as_ref().ok().and_then(Option::as_deref);
        let mut is_new_text = false;
        if trail.is_here() || trail.draft().is_some_and(|id| self.load(&id)) {
            self.tidy_address(shared);
        } else if let Some(text) = shared {
            self.show(text);
        } else if self.status().read_untracked().is_edited && host.id().is_some() {
            // An example never takes the place of what has just been typed.
            is_new_text = true;
            self.drop_example();
        } else {
            self.show_unlinked(is_page_load || !trail.is_known());
        }
        host.claim_entry(is_new_text);
        if let Err(error) = link {
            self.complain(format!("The PTX in this link is not shown: {error}."));
        }
    }

    /// The example of the address. With none there, a fresh visit goes on with the last draft.
    fn show_unlinked(self, is_fresh_visit: bool) {
        let example = self.navigation.address().read_untracked().example;
        let last = self.host().last_id();
        let is_resumed =
            is_fresh_visit && example.is_none() && last.is_some_and(|id| self.load(&id));
        if !is_resumed {
            self.show_example(example.unwrap_or(Example::opening()));
        }
    }

    /// An entry that was made before an edit still names the text as it was then.
    fn tidy_address(self, shared: Option<&str>) {
        if shared.is_some_and(|shared| shared != self.text()) {
            set_fragment("");
        }
        if self.status().read_untracked().example.is_none() {
            self.drop_example();
        }
    }
}
