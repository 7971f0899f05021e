//! Build flags: from GPUs to the flags, and from the flags to the GPUs that run the result.

mod builds;
mod coverage;
mod flags;
mod reader;

pub use builds::{Build, Cubins, Plan, plan};
pub use coverage::{Coverage, Reach, Runs};
pub use flags::Flags;
