//! The driver and the GPUs, as nvidia-smi reports them.

use serde::Serialize;

use crate::catalog::{Driver, Gpu, Target};

/// What nvidia-smi reports.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hardware {
    /// The driver's release, such as `570.86.15`.
    pub driver: Option<String>,
    /// Each GPU.
    pub gpus: Vec<Device>,
}

/// One GPU of the machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Device {
    /// As the driver names it.
    pub name: String,
    /// `None` if the tables know neither its name nor its compute capability.
    pub gpu: Option<Gpu>,
}

impl Hardware {
    /// Reads the output of `nvidia-smi --query-gpu=name,driver_version,compute_cap --format=csv`,
    /// with or without the heading, and without the last column, which old drivers lack.
    pub fn from_csv(text: &str) -> Self {
        let mut hardware = Self::default();
        for line in text.lines() {
            let cells: Vec<&str> = line.split(',').map(str::trim).collect();
            let (name, driver, capability) = match cells[..] {
                [name, driver] => (name, driver, None),
                [name, driver, capability] => (name, driver, Some(capability)),
                _ => continue,
            };
            // Headings and messages have commas too; a field with no value is in brackets.
            if is_number(driver) || driver.starts_with('[') {
                hardware.driver = hardware
                    .driver
                    .or(is_number(driver).then(|| driver.to_owned()));
                hardware
                    .gpus
                    .push(Device::new(name, capability.filter(|cell| is_number(cell))));
            }
        }
        hardware
    }

    /// The driver's branch, if the tables have it.
    pub fn branch(&self) -> Option<Driver> {
        self.driver.as_ref()?.parse().ok()
    }

    /// One GPU for each target.
    pub(super) fn distinct_gpus(&self) -> Vec<Gpu> {
        let mut gpus: Vec<Gpu> = self.gpus.iter().filter_map(|device| device.gpu).collect();
        gpus.sort_by_key(|gpu| gpu.current_target());
        gpus.dedup_by_key(|gpu| gpu.current_target());
        gpus
    }
}

impl Device {
    /// The compute capability outranks the name, under which more than one chip may have been sold.
    fn new(name: &str, capability: Option<&str>) -> Self {
        let named = name.parse::<Gpu>().ok();
        let gpu = match capability {
            Some(capability) => capability.parse::<Target>().ok().map(|target| {
                let agrees = named.filter(|gpu| gpu.targets().any(|own| own == target));
                agrees.unwrap_or(target.into())
            }),
            None => named,
        };
        Self {
            name: name.to_owned(),
            gpu,
        }
    }
}

fn is_number(cell: &str) -> bool {
    cell.contains('.') && cell.split('.').all(|part| part.parse::<u32>().is_ok())
}
