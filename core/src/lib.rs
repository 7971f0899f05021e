#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod advice;
mod analysis;
mod assist;
#[doc(hidden)]
pub mod atlas;
mod catalog;
mod code;
mod diagnostic;
pub mod doctor;
mod document;
mod explain;
mod finding;
mod isa;
mod limits;
mod plan;
mod prose;
mod repair;
mod select;
pub mod sharing;
mod syntax;
mod verdict;

pub use advice::Advice;
pub use analysis::{Analysis, analyze, analyze_fragment};
pub use assist::{Completion, Completions, Hover};
pub use catalog::{Driver, Evidence, Gpu, ParseError, PtxVersion, Suffix, Target, Toolkit};
pub use diagnostic::{Diagnostic, Edit, Fix, Severity};
pub use document::{Document, Layout, Options};
pub use explain::{Cause, Choices, Explanation, Facts, LogLine, TextKind, explain, text_kind};
pub use plan::{ArchList, Build, Coverage, Cubins, Flags, Plan, Reach, Runs, Wheel, plan};
pub use repair::{Fixed, apply_safe_fixes};
pub use select::{Decision, Outcome, Policy, Stage, Stages, Step, select};
pub use verdict::{Cell, Demands, Fit, Limit, LimitKind, Matrix, MatrixRow, Needs, Place, Report};
