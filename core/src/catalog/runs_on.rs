//! Which GPUs load a cubin, and which can JIT a PTX module.
//!
//! Sources: the PTX manual's section on `.target`, and pytorch/pytorch, torch/cuda/__init__.py.

use super::{Suffix, Target};

impl Target {
    pub(crate) fn plain(self) -> Self {
        if self.suffix() == Suffix::Plain {
            return self;
        }
        self.with_suffix(Suffix::Plain).unwrap_or(self)
    }

    /// `compute_90a` for `sm_90a`.
    pub(crate) fn virtual_name(self) -> String {
        self.name().replace("sm_", "compute_")
    }

    /// Whether a cubin for this target loads on `gpu`. Renaming took sm_101 out of sm_100's major.
    pub(crate) fn cubin_runs_on(self, gpu: Self) -> bool {
        let (own, gpu) = (self.current_name(), gpu.current_name());
        match self.suffix() {
            Suffix::Arch => own.sm() == gpu.sm(),
            Suffix::Plain | Suffix::Family => {
                own.precedes_in_major(gpu) && own.is_tegra() == gpu.is_tegra()
            }
        }
    }

    pub(crate) fn precedes_in_major(self, gpu: Self) -> bool {
        self.sm() / 10 == gpu.sm() / 10 && self.sm() <= gpu.sm()
    }

    /// Whether a driver that knows the version can JIT this target's PTX for `gpu`.
    pub(crate) fn ptx_runs_on(self, gpu: Self) -> bool {
        match self.suffix() {
            Suffix::Plain => self.sm() <= gpu.current_name().sm(),
            Suffix::Arch | Suffix::Family => self.cubin_runs_on(gpu),
        }
    }
}
