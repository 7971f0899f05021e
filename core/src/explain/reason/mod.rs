//! Reasons from the deciding message and the tables to a cause and the ways out.

mod availability;
mod features;
mod run_time;
mod targets;
mod versions;

use super::Cause;
use super::facts::Known;
use super::scan::{LogHit, Means};
use super::signal::Signal;
use crate::advice::Advice;
use crate::catalog::{Driver, Toolkit};
use crate::policy::Policy;
use crate::select::select;

/// The log, and what it states.
pub(super) struct Case<'a> {
    pub(super) text: &'a [u8],
    pub(super) hits: &'a [LogHit],
    pub(super) known: &'a Known,
}

impl Case<'_> {
    fn has(&self, means: Means) -> bool {
        self.hits.iter().any(|hit| hit.means == means)
    }

    fn has_signal(&self, signal: Signal) -> bool {
        self.has(Means::Signal(signal))
    }
}

/// A conclusion. It starts as the signal's row of the table, and the reasoning refines it.
pub(super) struct Conclusion {
    pub(super) cause: Cause,
    pub(super) candidates: Vec<Cause>,
    pub(super) summary: String,
    pub(super) advice: Vec<Advice>,
    /// The toolkit or the driver that refused, where the tables give it away.
    pub(super) toolkit: Option<Toolkit>,
    pub(super) driver: Option<Driver>,
}

impl Conclusion {
    fn of(signal: Signal) -> Self {
        let meaning = signal.meaning();
        Self {
            cause: meaning.cause,
            candidates: meaning.candidates.to_vec(),
            summary: meaning.summary.to_owned(),
            advice: meaning.advice.map(Advice::new).into_iter().collect(),
            toolkit: None,
            driver: None,
        }
    }

    fn settle(&mut self, cause: Cause, candidates: &[Cause]) {
        (self.cause, self.candidates) = (cause, candidates.to_vec());
    }

    fn say(&mut self, sentence: impl AsRef<str>) {
        if !self.summary.is_empty() {
            self.summary.push(' ');
        }
        self.summary += sentence.as_ref();
    }

    fn advise(&mut self, message: impl Into<String>) {
        self.advice.push(Advice::new(message));
    }

    /// Names the one command that would tell more.
    fn ask(&mut self, message: &str, command: &str) {
        let command = Some(command.to_owned());
        self.advice.push(Advice {
            command,
            ..Advice::new(message)
        });
    }

    fn ask_doctor(&mut self) {
        let message = "A machine often has several CUDAs: the system's, pip's, Triton's own ptxas and the driver's. One command lists them.";
        self.ask(message, "caniptx doctor");
    }
}

pub(super) fn conclude(case: &Case, hit: Option<&LogHit>) -> Conclusion {
    let Some((hit, signal)) = hit.and_then(|hit| Some((hit, hit.signal()?))) else {
        return nothing_recognised(case);
    };
    let mut conclusion = Conclusion::of(signal);
    let refine = match signal {
        Signal::VersionTooNew => versions::too_new,
        Signal::VersionTooOld => versions::too_old_for_target,
        Signal::FeatureNeedsVersion => versions::too_old_for_feature,
        Signal::ArchUnknown | Signal::HeaderTargetUnknown => targets::refused_by_toolkit,
        Signal::ProcessorUnknown => targets::newer_than_compiler,
        Signal::CompilerTargetUnknown => targets::refused_by_compiler,
        Signal::FeatureNeedsTarget => features::needs_target,
        Signal::SuffixRequired => features::needs_suffix,
        Signal::IntrinsicUnavailable => features::unselected_intrinsic,
        Signal::UnknownWord => features::unknown_word,
        Signal::DriverRefusesVersion => run_time::version_refused,
        Signal::DriverTooOld => run_time::driver_too_old,
        Signal::NoImage | Signal::WheelLacksGpu => run_time::no_image,
        Signal::MissingPart => run_time::missing_part,
        Signal::JitFailed => run_time::jit_failed,
        Signal::LibraryMix
        | Signal::LinkerTooOld
        | Signal::ObjectTooNew
        | Signal::ImageInvalid
        | Signal::CubinTooNew => {
            |_: &Case, _: &LogHit, conclusion: &mut Conclusion| conclusion.ask_doctor()
        }
        _ => return conclusion,
    };
    refine(case, hit, &mut conclusion);
    conclusion
}

fn nothing_recognised(case: &Case) -> Conclusion {
    let mut conclusion = Conclusion::of(Signal::Harmless);
    conclusion.summary = "The log has no message that we know.".to_owned();
    // What it states of the machine can still show a problem to come.
    let known = case.known;
    if let Some((toolkit, gpu)) = known.toolkit().zip(known.device) {
        let decision = select(toolkit, gpu, known.driver(), Policy::default());
        if !decision.stages.assemble.passes() {
            conclusion.say(format!(
                "It does name CUDA {toolkit} and {gpu}, which do not go together."
            ));
            conclusion.advice = decision.advice;
        }
    }
    if let Some(driver) = known.driver().filter(|_| known.cuda.is_none()) {
        let shown = driver.cuda_version();
        let message = format!(
            "nvidia-smi's \"CUDA Version: {shown}\" is the driver's, and not the installed toolkit's."
        );
        conclusion.ask(&message, "nvcc --version");
    }
    conclusion
}
