//! Puts the reasoning into words.

use super::{Module, Question, Step};
use crate::catalog::{Driver, Evidence, Gpu, Suffix, Target, Toolkit};
use crate::compat::{self, Builds};

pub(super) fn reasoning(question: Question) -> Vec<Step> {
    let Module {
        toolkit, target, ..
    } = question.module;
    let steps = [
        product(question.gpu, target),
        Some(ceiling(toolkit)),
        Some(floor(target)),
        Some(conclusion(question)),
        refusal(toolkit, target),
        question.driver.map(driver),
    ];
    steps.into_iter().flatten().collect()
}

fn step(message: String, evidence: Evidence) -> Step {
    Step {
        message,
        evidence: Some(evidence),
    }
}

fn product(gpu: Gpu, target: Target) -> Option<Step> {
    let mut message = format!("The {} is {target}", gpu.product()?);
    if let Some(other) = gpu.targets().find(|other| *other != target) {
        let others = if other < target { "older" } else { "newer" };
        message += &format!(", which {others} toolkits call {other}");
    }
    if let Some(doubt) = gpu.doubt() {
        message += &format!(", though {doubt}");
    }
    Some(step(message + ".", Evidence::Reported))
}

fn ceiling(toolkit: Toolkit) -> Step {
    let highest = toolkit.max_ptx();
    let mut message = format!("The ptxas of CUDA {toolkit} reads PTX up to {highest}");
    // People take 12.x for 8.x, which held up to 12.5.
    if highest.minor() != toolkit.major_minor().1 {
        message += "; the two minor numbers need not match";
    }
    step(message + ".", toolkit.evidence())
}

fn floor(target: Target) -> Step {
    let floor = target.min_ptx();
    let reach = match target.suffix() {
        Suffix::Plain => "",
        Suffix::Arch => " Its code runs on that GPU alone, not on later ones.",
        Suffix::Family => " Its code runs only on that GPU and later ones of its family.",
    };
    let is_measured = target.toolkits().any(|toolkit| {
        let rule = toolkit.header_rule(target);
        toolkit.evidence() == Evidence::Measured && rule.is_some_and(|rule| rule.min_ptx == floor)
    });
    let evidence = if is_measured {
        Evidence::Measured
    } else {
        Evidence::Documented
    };
    step(
        format!("{target} needs PTX {floor} or later.{reach}"),
        evidence,
    )
}

fn conclusion(Question { policy, module, .. }: Question) -> Step {
    let message = format!(
        "The {policy} policy takes {}: PTX {}.",
        policy.description(),
        module.ptx
    );
    Step {
        message,
        evidence: None,
    }
}

/// The versions above already show a toolkit that is too old, and say nothing of the other refusals.
fn refusal(toolkit: Toolkit, target: Target) -> Option<Step> {
    match compat::builds(toolkit, target) {
        Builds::Yes | Builds::TooOld { .. } => None,
        refusal => {
            let claim = refusal.claim(&format!("CUDA {toolkit}"), target);
            Some(step(
                format!("{claim}, whatever the version."),
                toolkit.evidence(),
            ))
        }
    }
}

fn driver(driver: Driver) -> Step {
    let (highest, shown) = (driver.max_ptx(), driver.cuda_version());
    let message = format!(
        "Driver {driver} compiles PTX up to {highest}. nvidia-smi shows it as \"CUDA Version: \
         {shown}\", which says nothing of the installed toolkit."
    );
    step(message, Evidence::Documented)
}
