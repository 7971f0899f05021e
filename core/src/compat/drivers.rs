//! What a driver must be before any code matters.

use super::Drivers;
use crate::catalog::{Driver, PtxVersion, Target, Toolkit};

/// Why a driver does not drive a GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsupported {
    Predates,
    Dropped,
}

pub(super) fn unsupported(driver: Driver, gpu: Target) -> Option<Unsupported> {
    if driver.has_dropped(gpu) {
        Some(Unsupported::Dropped)
    } else if driver.predates(gpu) {
        Some(Unsupported::Predates)
    } else {
        None
    }
}

impl Unsupported {
    pub(super) fn message(self, driver: Driver, gpu: Target) -> String {
        match self {
            Self::Dropped => format!("Driver {driver} no longer supports {gpu} GPUs."),
            Self::Predates => format!(
                "Driver {driver} predates {gpu}, and stops at PTX {}.",
                driver.max_ptx()
            ),
        }
    }
}

impl Drivers {
    pub(crate) fn supporting(gpu: Target) -> Option<Self> {
        Self::that(&|driver| driver.supports(gpu))
    }
}

/// The first driver that compiles what needs this toolkit and this version. A driver holds the
/// ptxas of its own time.
pub(crate) fn first_driver_as_new(toolkit: Toolkit, ptx: PtxVersion) -> Option<Driver> {
    Some(Driver::reaching_cuda(toolkit.major_minor())?.max(ptx.first_driver()?))
}
