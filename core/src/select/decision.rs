//! What selection returns.

use serde::Serialize;

use crate::advice::Advice;
use crate::catalog::{Driver, Evidence, Gpu, PtxVersion, Target, Toolkit};
use crate::policy::Policy;

/// The PTX version for one toolkit, GPU and policy, with the reasons and the consequences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// The code can reach the GPU: the driver compiles it, or ptxas does and the cubin may load.
    pub ok: bool,
    /// The toolkit that was asked about.
    pub cuda: Toolkit,
    /// The GPU that was asked about.
    pub gpu: Gpu,
    /// The target by which the toolkit knows the GPU.
    pub target: Target,
    /// The driver that was asked about.
    pub driver: Option<Driver>,
    /// The rule that chose the version.
    pub policy: Policy,
    /// The chosen version.
    pub ptx: PtxVersion,
    /// The highest version that the toolkit's ptxas reads.
    pub toolkit_max_ptx: PtxVersion,
    /// The lowest version that can name the target.
    pub target_min_ptx: PtxVersion,
    /// The highest version that the driver compiles.
    pub driver_max_ptx: Option<PtxVersion>,
    /// The reason that decides, and whether only the cubin or only the JIT works.
    pub summary: String,
    /// How far a module with this header gets.
    pub stages: Stages,
    /// The reasoning, in order.
    pub steps: Vec<Step>,
    /// The ways out, then what is worth knowing.
    pub advice: Vec<Advice>,
}

/// The route to the GPU: through `codegen`, and then either `assemble` and `load`, or `jit`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stages {
    /// Whether the version can name the target.
    pub codegen: Stage,
    /// Whether the toolkit's ptxas builds the module.
    pub assemble: Stage,
    /// Whether the driver compiles the module for this GPU.
    pub jit: Stage,
    /// Whether the driver loads the cubin that ptxas built.
    pub load: Stage,
}

impl Stages {
    /// ptxas builds a cubin, and nothing says that it will not load.
    pub(crate) fn has_cubin(&self) -> bool {
        self.assemble.passes() && self.load.verdict != Outcome::Fails
    }

    pub(crate) fn reach_the_gpu(&self) -> bool {
        self.codegen.passes() && (self.has_cubin() || self.jit.passes())
    }
}

/// The verdict on one stage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// Whether the module gets through.
    pub verdict: Outcome,
    /// Why.
    pub message: String,
}

impl Stage {
    pub(crate) fn passes(&self) -> bool {
        self.verdict == Outcome::Ok
    }
}

/// Whether something works.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// It works.
    Ok,
    /// It does not.
    Fails,
    /// We were not told enough, or the tables do not say.
    Unknown,
}

impl Outcome {
    pub(crate) fn of(works: bool) -> Self {
        if works { Self::Ok } else { Self::Fails }
    }
}

/// One step of the reasoning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Whole sentences.
    pub message: String,
    /// How the fact is known. A conclusion has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
}
