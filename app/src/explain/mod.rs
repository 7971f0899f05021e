//! "Explain an error": a log, and core's reading of it.

mod log_box;

use caniptx_core::{Cause, Explanation, LogLine, TextKind, explain, text_kind};
use leptos::prelude::*;

use crate::answer::AdviceList;
use crate::choices::Choices;
use crate::log::Log;
use crate::navigation::Navigation;
use crate::view::View;
use crate::widgets::{Badge, Button, PANEL, Part, Prose, Tone, live};
use log_box::LogBox;

const SAMPLE: &str = include_str!("../../logs/sample.txt");

/// `on_ptx` takes a text that turns out to be PTX to the editor.
#[component]
pub fn Explain(navigation: Navigation, log: Log, on_ptx: Callback<String>) -> impl IntoView {
    let reading = move || {
        let text = log.text();
        match text_kind(text.as_bytes()) {
            _ if text.trim().is_empty() => invitation(log),
            TextKind::Ptx => is_ptx(log, on_ptx),
            _ => explanation(navigation, explain(text.as_bytes())),
        }
    };
    view! {
        <div class="grid grid-cols-1 items-start gap-3 sm:gap-4 lg:grid-cols-2">
            <LogBox log />
            <section aria-label="Explanation" aria-live="polite" class=PANEL>{live(reading)}</section>
        </div>
    }
}

fn headline(title: &'static str, text: String, below: AnyView) -> AnyView {
    view! {
        <div class="flex flex-col items-start gap-2.5 p-4 sm:p-5">
            <h2 class="text-2xl font-bold tracking-tight">{title}</h2>
            <p class="max-w-full text-[0.9375rem] [overflow-wrap:anywhere]"><Prose text /></p>
            {below}
        </div>
    }
    .into_any()
}

fn invitation(log: Log) -> AnyView {
    let text = "Paste what ptxas, nvcc, NVRTC, LLVM, the driver, PyTorch, JAX or Triton printed, noise and all. \
                The first error is often not the cause. The output of `nvidia-smi` helps too.";
    let button = view! { <Button on_press=move || log.replace(SAMPLE.to_owned())>"Try a sample log"</Button> };
    headline(
        "Which of your CUDAs refused?",
        text.to_owned(),
        button.into_any(),
    )
}

fn is_ptx(log: Log, on_ptx: Callback<String>) -> AnyView {
    let on_press = move || on_ptx.run(untrack(|| log.text()));
    let button = view! { <Button on_press>"Check it as PTX"</Button> };
    headline(
        "This is PTX, not a log",
        "The checker marks each line that ptxas would refuse.".to_owned(),
        button.into_any(),
    )
}

fn explanation(navigation: Navigation, found: Explanation) -> AnyView {
    let now = untrack(|| navigation.choices());
    let about = Choices {
        toolkit: found.choices.cuda.unwrap_or(now.toolkit),
        gpu: found.choices.gpu.unwrap_or(now.gpu),
        driver: found.choices.driver.or(now.driver),
        ..now
    };
    let (tone, verdict) = match (found.recognised, found.cause) {
        (false, _) => (Tone::Unknown, "nothing recognised".to_owned()),
        (_, Cause::Unrelated) => (Tone::Note, found.cause.to_string()),
        (_, cause) => (Tone::Bad, cause.to_string()),
    };
    let part = |title, shown: bool, content: AnyView| {
        shown.then(|| view! { <Part title>{content}</Part> })
    };
    let others: Vec<&str> = found.candidates.iter().map(|cause| cause.title()).collect();
    let parts = [
        part(
            "What the log tells",
            found.choices != Default::default(),
            facts(navigation, &found, about),
        ),
        part("Shown by", !found.lines.is_empty(), lines(&found.lines)),
        part(
            "Also possible",
            !others.is_empty(),
            view! { <p>{others.join(". ") + "."}</p> }.into_any(),
        ),
        part(
            "What you can do",
            !found.advice.is_empty(),
            view! { <AdviceList navigation about advice=found.advice /> }.into_any(),
        ),
    ];
    let badge = view! { <Badge tone text=verdict /> }.into_any();
    (
        headline(found.cause.title(), found.summary, badge),
        Vec::from(parts),
    )
        .into_any()
}

fn facts(navigation: Navigation, found: &Explanation, about: Choices) -> AnyView {
    let told = [
        found.choices.cuda.map(|toolkit| format!("CUDA {toolkit}")),
        found.choices.gpu.map(|gpu| gpu.to_string()),
        found
            .choices
            .driver
            .map(|driver| format!("driver {driver}")),
        found.facts.ptx.as_ref().map(|ptx| format!("PTX {ptx}")),
    ];
    let told: Vec<String> = told.into_iter().flatten().collect();
    let on_press =
        move || navigation.go(|address| (address.choices, address.view) = (about, View::WHY));
    view! {
        <div class="flex flex-wrap items-center justify-between gap-2">
            <p class="text-sm font-semibold">{told.join(" · ")}</p>
            <Button on_press>"Use these in the pickers"</Button>
        </div>
    }
    .into_any()
}

fn lines(lines: &[LogLine]) -> AnyView {
    let line = |line: &LogLine| {
        view! {
            <li class="flex gap-3 rounded-md bg-wash px-2.5 py-1.5 text-xs leading-5">
                <span class="shrink-0 text-muted">{format!("Line {}", line.line)}</span>
                <samp class="min-w-0 whitespace-pre-wrap [overflow-wrap:anywhere]">{line.text.clone()}</samp>
            </li>
        }
    };
    view! { <ul class="flex flex-col gap-1.5">{lines.iter().map(line).collect_view()}</ul> }
        .into_any()
}
