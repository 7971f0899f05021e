//! What the pickers hold. It drives every view.

use caniptx_core::{Advice, Decision, Driver, Gpu, Policy, Toolkit, select};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    pub toolkit: Toolkit,
    pub gpu: Gpu,
    pub driver: Option<Driver>,
    pub policy: Policy,
}

impl Choices {
    pub fn decide(self) -> Decision {
        select(self.toolkit, self.gpu, self.driver, self.policy)
    }

    /// The choices of someone who takes `advice`.
    pub fn following(self, advice: &Advice) -> Self {
        // An arch list is what to build, and the GPU that is to run it stays.
        let target = advice.target.filter(|_| advice.arch_list.is_none());
        Self {
            toolkit: advice.cuda.unwrap_or(self.toolkit),
            gpu: target.map_or(self.gpu, Gpu::from),
            driver: advice.driver.or(self.driver),
            policy: advice.policy.unwrap_or(self.policy),
        }
    }
}
