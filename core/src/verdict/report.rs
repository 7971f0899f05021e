//! The answer for one module under one toolkit and arch.

use serde::Serialize;

use crate::catalog::{Evidence, PtxVersion, Target, Toolkit};
use crate::diagnostic::{Diagnostic, Edit};

/// What `ptxas -arch=<arch>` of one toolkit makes of a module.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// True exactly when no diagnostic is an error.
    pub ok: bool,
    /// The toolkit that was asked for, or its default.
    pub cuda: Toolkit,
    /// The arch that was asked for, or its default.
    pub arch: Target,
    /// Whether the rules behind this verdict were measured on that toolkit's ptxas.
    pub evidence: Evidence,
    /// In source order. A flood is cut short; the counts below are not.
    pub diagnostics: Vec<Diagnostic>,
    /// The true number of errors.
    pub error_count: usize,
    /// The true number of warnings.
    pub warning_count: usize,
    /// What the module asks of a toolkit and a GPU.
    pub needs: Needs,
    /// The safe fixes, of one edit each, of the errors that are cut.
    #[serde(skip)]
    pub(crate) unlisted_fixes: Vec<Edit>,
}

/// The least that a module needs. Lines that are illegal everywhere do not count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Needs {
    /// The lowest `.version` under which the chosen toolkit takes the module with its `.target`.
    pub ptx: Option<PtxVersion>,
    /// The oldest toolkit that takes the module with its `.target`, under that `.version`. If there
    /// is none such, under any.
    pub cuda: Option<Toolkit>,
    /// The archs for which the chosen toolkit builds the module with its `.target`.
    pub targets: Vec<Target>,
}
