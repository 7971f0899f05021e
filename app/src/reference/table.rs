//! A table that scrolls under its fixed head and first column.

use caniptx_core::atlas::Mark;
use caniptx_service::replies::{Cell, Table};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::cells::{href, look, value};
use crate::address::Address;
use crate::widgets::{Icon, Prose, classes};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    Matrix,
}

pub fn table(table: &Table, kind: Kind, title: &str, address: &Address) -> AnyView {
    const FRAME: &str = classes(
        "relative isolate overflow-auto border-y border-rule max-sm:-mx-4 sm:rounded-lg sm:border-x",
    );
    // On a wide screen, rows of text need no fixed head, and read better without a second scroll bar.
    let height = match kind {
        Kind::Text => classes("max-lg:max-h-[var(--table-height)]"),
        Kind::Matrix => classes("max-h-[var(--table-height)]"),
    };
    let head = table
        .head
        .iter()
        .enumerate()
        .map(|(index, cell)| column_head(cell, index == 0, kind, address));
    let rows = table
        .rows
        .iter()
        .map(|cells| row(cells, table.head.len(), kind, address));
    view! {
        {(!table.legend.is_empty()).then(|| view! {
            <ul aria-label="Legend" class="flex flex-wrap items-center gap-x-4 gap-y-1 text-xs">
                {table.legend.iter().map(meaning).collect_view()}
                <li class="text-muted"><Prose text=table.key.clone() /></li>
            </ul>
        })}
        // browser/table-keys.ts moves the focus between the cells, so that Tab passes them all at once.
        <div
            role="group"
            aria-label=title.to_owned()
            tabindex="0"
            data-matrix=(kind == Kind::Matrix).then_some("")
            class=format!("{FRAME} {height}")
        >
            <table class="w-full border-separate text-left [border-spacing:0]">
                <thead><tr>{head.collect_view()}</tr></thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// Scrolls a matrix sideways until the reader's own column shows, with a neighbour or two after it.
pub fn reveal_chosen_column() -> Option<()> {
    let head = document()
        .query_selector("[data-matrix] thead [aria-current]")
        .ok()??;
    let frame = head.closest("[data-matrix]").ok()??;
    let end = head.dyn_ref::<HtmlElement>()?.offset_left() + head.client_width() * 5 / 2;
    frame.set_scroll_left(end - frame.client_width());
    Some(())
}

fn meaning(cell: &Cell) -> AnyView {
    const SWATCH: &str = classes("flex rounded-sm px-1");
    let (tone, glyph) = look(cell.mark.unwrap_or(Mark::Unknown));
    view! {
        <li class="flex items-center gap-1.5">
            <span class=format!("{SWATCH} {} {}", tone.ink(), tone.wash())><Icon glyph /></span>
            {cell.text.clone()}
        </li>
    }
    .into_any()
}

fn ground(chosen: bool) -> &'static str {
    if chosen {
        classes("bg-accent-wash text-accent")
    } else {
        classes("bg-panel")
    }
}

fn column_head(cell: &Cell, is_corner: bool, kind: Kind, address: &Address) -> AnyView {
    const HEAD: &str =
        classes("sticky top-0 whitespace-nowrap border-b border-rule py-2 text-xs font-semibold");
    let place = match (is_corner, kind) {
        (true, _) => classes("left-0 z-30 px-3"),
        (_, Kind::Text) => classes("z-20 px-3"),
        (_, Kind::Matrix) => classes("z-20 px-1.5 text-center"),
    };
    view! {
        <th scope="col" aria-current=cell.chosen.then_some("true") class=format!("{HEAD} {place} {}", ground(cell.chosen))>
            {value(cell, "", address)}
        </th>
    }
    .into_any()
}

fn row(cells: &[Cell], width: usize, kind: Kind, address: &Address) -> AnyView {
    let (name, rest) = match cells {
        [group] => return group_head(group, width),
        [name, rest @ ..] => (name, rest),
        [] => return ().into_any(),
    };
    const NAME: &str = classes("left-0 z-10 px-3 font-medium");
    let shape = match kind {
        // A long name would leave a phone no room for the rest.
        Kind::Text if name.text.len() > 24 => {
            classes("min-w-72 border-b border-rule py-2 align-top [overflow-wrap:anywhere]")
        }
        Kind::Text => classes("sticky border-b border-rule py-2 align-top"),
        Kind::Matrix => classes("sticky w-px border-r border-rule py-1"),
    };
    let size = match kind {
        Kind::Text => "",
        Kind::Matrix => classes("w-max max-w-36 leading-4 [overflow-wrap:anywhere] sm:max-w-md"),
    };
    let cell = |cell| match kind {
        Kind::Text => text_cell(cell, name.chosen, address),
        Kind::Matrix => verdict_cell(cell, address),
    };
    view! {
        <tr>
            <th scope="row" aria-current=name.chosen.then_some("true") class=format!("{NAME} {shape} {}", ground(name.chosen))>
                <div class=size>{value(name, classes("font-semibold"), address)} {detail(name)}</div>
            </th>
            {rest.iter().map(cell).collect_view()}
        </tr>
    }
    .into_any()
}

fn group_head(group: &Cell, width: usize) -> AnyView {
    view! {
        <tr>
            <th colspan=width.to_string() class="bg-page py-1.5 text-xs font-semibold text-muted">
                <span class="sticky left-0 px-3">{group.text.clone()}</span>
            </th>
        </tr>
    }
    .into_any()
}

fn detail(cell: &Cell) -> Vec<AnyView> {
    let line = |text: &str| {
        view! { <p class="mt-0.5 text-xs font-normal leading-4 text-muted"><Prose text=text.to_owned() /></p> }.into_any()
    };
    cell.detail.lines().map(line).collect()
}

fn text_cell(cell: &Cell, chosen: bool, address: &Address) -> AnyView {
    const CELL: &str = classes("border-b border-rule px-3 py-2 align-top");
    let width = match cell.text.len() + cell.detail.len() {
        ..24 => classes("whitespace-nowrap"),
        _ => classes("min-w-64"),
    };
    let ground = if chosen {
        classes("bg-accent-wash")
    } else {
        ""
    };
    view! { <td class=format!("{CELL} {width} {ground}")>{value(cell, "", address)} {detail(cell)}</td> }.into_any()
}

fn verdict_cell(cell: &Cell, address: &Address) -> AnyView {
    const TILE: &str = classes(
        "relative flex h-8 min-w-[3.25rem] scroll-ml-44 scroll-mt-10 items-center justify-center gap-1 whitespace-nowrap \
         rounded-sm border-2 px-1 text-xs font-semibold hover:border-muted",
    );
    let (tone, glyph) = look(cell.mark.unwrap_or(Mark::Unknown));
    let border = if cell.chosen {
        classes("border-accent")
    } else {
        classes("border-transparent")
    };
    view! {
        <td class="p-px">
            <a href=href(cell, address) tabindex="-1" title=cell.detail.clone() class=format!("{TILE} {border} {} {}", tone.ink(), tone.wash())>
                <Icon glyph />
                {cell.text.clone()}
                <span class="sr-only">{format!(" {}", cell.detail)}</span>
            </a>
        </td>
    }
    .into_any()
}
