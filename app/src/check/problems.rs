//! The list of diagnostics, each with its help and its fixes.

use caniptx_service::replies::{Level, Problem};
use caniptx_service::{Question, Reply, Setting};
use leptos::prelude::*;

use super::parts::{blank, fix, jump, replied};
use crate::editor::{Draft, Snapshot, about_text};
use crate::engine::{self, Watch};
use crate::widgets::{Button, Icon, Notice, Prose, Tone};

pub fn tab(draft: Draft, setting: Memo<Setting>, check: Watch) -> AnyView {
    let draw = move |reply: &Reply, text| {
        let Reply::Findings(findings) = reply else {
            return None;
        };
        let is_clean = findings.problems.is_empty();
        let notes = findings.caveat.iter().chain(&findings.cut).cloned();
        let rows = findings.problems.iter().cloned();
        let list = view! {
            {notes.map(|text| view! { <Notice tone=Tone::Note text /> }).collect_view()}
            <ul aria-label="Problems">{rows.map(|problem| row(text, problem)).collect_view()}</ul>
            {(findings.curable > 1).then(|| fix_all(draft, setting))}
            {is_clean.then(|| blank("Each edit is checked as you type."))}
        };
        Some(list.into_any())
    };
    replied(draft, check, Box::new(draw))
}

fn fix_all(draft: Draft, setting: Memo<Setting>) -> AnyView {
    let on_press = move || {
        let question = Question::Repair(setting.get_untracked());
        let text = draft.now();
        let repaired = move |outcome| {
            if let Ok(Reply::Change(change)) = outcome {
                text.apply(&[change]);
            }
        };
        engine::ask(&about_text(question), Box::new(repaired));
    };
    view! {
        <div class="sticky bottom-0 mt-auto border-t border-rule bg-panel px-4 py-1.5">
            <Button on_press>"Apply all safe fixes"</Button>
        </div>
    }
    .into_any()
}

fn row(text: Snapshot, problem: Problem) -> AnyView {
    let (tone, kind) = match problem.level {
        Level::Error => (Tone::Bad, "Error: "),
        Level::Warning => (Tone::Doubtful, "Warning: "),
        Level::Hint => (Tone::Note, "Hint: "),
    };
    view! {
        <li class="flex gap-2.5 border-t border-rule px-4 py-2 [contain-intrinsic-size:auto_5rem] [content-visibility:auto] first:border-t-0">
            <span class="pt-0.5"><Icon glyph=tone.glyph() class=tone.ink() /></span>
            <div class="flex min-w-0 flex-1 flex-col items-start gap-1">
                {jump(text, problem.spot, kind, problem.message)}
                {problem.help.map(|text| view! { <p class="text-muted"><Prose text /></p> })}
                {problem.cures.into_iter().map(|cure| fix(text, cure)).collect_view()}
            </div>
            <code class="shrink-0 text-[0.6875rem] text-muted max-sm:hidden">{problem.code}</code>
        </li>
    }
    .into_any()
}
