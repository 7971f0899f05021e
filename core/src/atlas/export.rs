//! The catalog as data, for a compiler to test its own version table against.

use serde::Serialize;

use crate::catalog::{Driver, Evidence, Gpu, PtxVersion, Target, Toolkit};

/// Rises only when a field goes or changes its meaning.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Catalog {
    version: u32,
    toolkits: Vec<ToolkitRow>,
    targets: Vec<TargetRow>,
    drivers: Vec<DriverRow>,
    ptx_versions: Vec<PtxVersion>,
    gpus: Vec<GpuRow>,
}

#[derive(Serialize)]
struct ToolkitRow {
    cuda: Toolkit,
    released: &'static str,
    max_ptx: PtxVersion,
    targets: Vec<Target>,
    evidence: Evidence,
}

#[derive(Serialize)]
struct TargetRow {
    target: Target,
    architecture: Option<&'static str>,
    min_ptx: PtxVersion,
    first_cuda: Option<Toolkit>,
    last_cuda: Option<Toolkit>,
    renamed_to: Option<Target>,
}

#[derive(Serialize)]
struct DriverRow {
    driver: Driver,
    cuda: String,
    max_ptx: PtxVersion,
}

#[derive(Serialize)]
struct GpuRow {
    name: Gpu,
    target: Target,
}

/// Every toolkit, target, driver, PTX version and GPU, as `caniptx tables --format json` prints them.
pub fn catalog() -> impl Serialize {
    let toolkit = |cuda: Toolkit| ToolkitRow {
        cuda,
        released: cuda.released(),
        max_ptx: cuda.max_ptx(),
        targets: cuda.archs().iter().collect(),
        evidence: cuda.evidence(),
    };
    let target = |target: Target| TargetRow {
        target,
        architecture: target.architecture(),
        min_ptx: target.min_ptx(),
        first_cuda: target.toolkits().next(),
        last_cuda: target.toolkits().next_back(),
        renamed_to: Some(target.current_name()).filter(|name| *name != target),
    };
    let driver = |driver: Driver| DriverRow {
        driver,
        cuda: driver.cuda_version(),
        max_ptx: driver.max_ptx(),
    };
    Catalog {
        version: VERSION,
        toolkits: Toolkit::all().map(toolkit).collect(),
        targets: Target::all().map(target).collect(),
        drivers: Driver::all().map(driver).collect(),
        ptx_versions: PtxVersion::all().collect(),
        gpus: Gpu::products()
            .map(|name| GpuRow {
                name,
                target: name.current_target(),
            })
            .collect(),
    }
}
