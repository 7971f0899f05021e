//! A cell of a sheet, in each of its guises but the table's.

use caniptx_core::atlas::Mark;
use caniptx_service::replies::Cell;
use leptos::prelude::*;

use crate::address::Address;
use crate::widgets::{CAPTION, Glyph, Icon, Prose, Tone, classes};

/// Each mark has a shape of its own, so that no verdict rests on colour.
pub fn look(mark: Mark) -> (Tone, Glyph) {
    match mark {
        Mark::Yes => (Tone::Good, Glyph::Check),
        Mark::Older => (Tone::Good, Glyph::Arrow),
        Mark::Partly => (Tone::Doubtful, Glyph::Half),
        Mark::No => (Tone::Bad, Glyph::Cross),
        Mark::Absent => (Tone::Unknown, Glyph::Dash),
        _ => (Tone::Unknown, Glyph::Question),
    }
}

pub fn href(cell: &Cell, address: &Address) -> Option<String> {
    cell.url
        .clone()
        .or_else(|| Some(address.following(cell.link?)))
}

/// The cell's text with its icon, as a link if it leads anywhere.
pub fn value(cell: &Cell, class: &'static str, address: &Address) -> AnyView {
    const LINK: &str = classes(
        "underline decoration-edge underline-offset-4 hover:text-accent hover:decoration-accent",
    );
    let (href, look) = (href(cell, address), cell.mark.map(look));
    let colour = look.map_or(if href.is_some() { LINK } else { "" }, |(tone, _)| {
        tone.ink()
    });
    let layout = if look.is_some() {
        classes("flex gap-1.5 whitespace-nowrap font-medium")
    } else {
        ""
    };
    let outward = cell.url.is_some();
    view! {
        <a href=href target=outward.then_some("_blank") class=format!("{class} {layout} {colour}")>
            {look.map(|(_, glyph)| view! { <Icon glyph /> })}
            <Prose text=cell.text.clone() />
            {outward.then(|| view! { <Icon glyph=Glyph::Outward class="inline" /> })}
        </a>
    }
    .into_any()
}

pub fn facts(facts: &[Cell], address: &Address) -> AnyView {
    let fact = |fact: &Cell| {
        view! {
            <div>
                <dt class="text-xs text-muted">{fact.detail.clone()}</dt>
                <dd>{value(fact, classes("text-lg font-semibold tracking-tight"), address)}</dd>
            </div>
        }
    };
    view! { <dl class="flex flex-wrap gap-x-8 gap-y-2">{facts.iter().map(fact).collect_view()}</dl> }.into_any()
}

pub fn list(label: &str, items: &[Cell], address: &Address) -> AnyView {
    const CHIP: &str =
        classes("block rounded-md border px-2 py-0.5 font-medium [overflow-wrap:anywhere]");
    let chip = |item: &Cell| {
        let href = href(item, address);
        let colours = match (item.chosen, &href) {
            (true, _) => classes("border-accent bg-accent-wash text-accent"),
            (_, Some(_)) => classes("border-rule bg-page hover:border-accent"),
            (_, None) => classes("border-dashed border-rule"),
        };
        view! {
            <li>
                <a href=href target=item.url.as_ref().map(|_| "_blank") aria-current=item.chosen.then_some("true") class=format!("{CHIP} {colours}")>
                    <Prose text=item.text.clone() />
                    <span class="text-xs font-normal text-muted">" " {item.detail.clone()}</span>
                </a>
            </li>
        }
    };
    view! {
        <div class="flex gap-x-3 gap-y-1 max-sm:flex-col">
            {(!label.is_empty()).then(|| view! {
                <h3 class=format!("{CAPTION} {}", classes("shrink-0 leading-[1.625rem] sm:w-32"))>{label.to_owned()}</h3>
            })}
            <ul aria-label=(!label.is_empty()).then(|| label.to_owned()) class="flex min-w-0 flex-wrap gap-1.5">{items.iter().map(chip).collect_view()}</ul>
        </div>
    }
    .into_any()
}

pub fn bits(fields: &[Cell]) -> AnyView {
    const BIT: &str =
        classes("flex h-8 w-4 items-center justify-center rounded-sm font-mono sm:w-7");
    let bit = |digit: char| {
        let colours = match digit {
            '1' => classes("bg-accent font-bold text-panel"),
            _ => classes("bg-wash text-muted"),
        };
        view! { <span class=format!("{BIT} {colours}")>{digit.to_string()}</span> }
    };
    let field = |field: &Cell| {
        view! {
            <div>
                <div class="flex gap-px sm:gap-0.5">{field.text.chars().map(bit).collect_view()}</div>
                <div class="mt-1 h-1.5 rounded-b-sm border-x border-b border-edge"></div>
                <p class="text-center text-[0.6875rem] text-muted">{field.detail.clone()}</p>
            </div>
        }
    };
    view! { <div class="flex gap-1.5 sm:gap-3">{fields.iter().map(field).collect_view()}</div> }
        .into_any()
}
