//! The page's address: its query, and the share link in its fragment.

#![no_main]
#![expect(dead_code, reason = "the page uses more of its modules")]

// These need no DOM, so they are compiled here without the rest of the page.
#[path = "../../app/src/address.rs"]
mod address;
#[path = "../../app/src/examples.rs"]
mod examples;
#[path = "../../app/src/view.rs"]
mod view;

use address::Address;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (query, fragment) = text.split_once('#').unwrap_or((text, ""));
    query_survives_writing(query);
    promises::of_share_links(fragment);
});

fn query_survives_writing(query: &str) {
    let mut address = Address::read(query);
    address.choices.decide();
    address.settle();
    assert_eq!(address.leading_to(&address.write()), address);
}
