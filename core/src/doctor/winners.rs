//! Who picks which copy of a tool. No one copy wins everywhere: each user has its own search.

use super::{Origin, Tool, ToolKind};

/// Somebody with a search of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum User {
    Shell,
    CudaHome,
    Wheels,
    Triton,
    TritonOnNewer,
    Loader,
    Python,
}

impl User {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Shell => "commands run from this shell",
            Self::CudaHome => "builds that follow CUDA_HOME",
            Self::Wheels => "Python packages that depend on NVIDIA's wheels",
            Self::Triton => "Triton",
            Self::TritonOnNewer => "Triton on newer GPUs",
            Self::Loader => "programs that find it through the loader's path",
            Self::Python => "this Python environment",
        }
    }
}

/// Each user of ptxas, and where it looks, in order.
const PTXAS_USERS: [(User, &[Origin]); 5] = [
    (User::Shell, &[Origin::Path]),
    (User::CudaHome, &[Origin::CudaHome]),
    (User::Wheels, &[Origin::Wheel]),
    (User::Triton, &[Origin::TritonOverride, Origin::Triton]),
    (
        User::TritonOnNewer,
        &[Origin::TritonBlackwellOverride, Origin::TritonBlackwell],
    ),
];

/// Each user of a library. The loader's path outranks the run path that a wheel records.
const LIBRARY_USERS: [(User, &[Origin]); 2] = [
    (User::Loader, &[Origin::LibraryPath]),
    (User::Python, &[Origin::Wheel, Origin::Conda]),
];

pub(super) fn users(tool: &Tool, all: &[Tool]) -> Vec<User> {
    let users: &[_] = match tool.kind {
        ToolKind::Ptxas => &PTXAS_USERS,
        _ => &LIBRARY_USERS,
    };
    let winning = users.iter().filter(|(_, origins)| wins(tool, all, origins));
    winning.map(|(user, _)| *user).collect()
}

fn wins(tool: &Tool, all: &[Tool], origins: &[Origin]) -> bool {
    // A library is asked for by its major version, so other majors are no rivals.
    let rivals = all.iter().filter(|other| {
        other.kind == tool.kind && (tool.kind == ToolKind::Ptxas || other.major() == tool.major())
    });
    let first = origins.iter().find_map(|origin| {
        Some((
            *origin,
            rivals.clone().find(|other| other.is_from(*origin))?,
        ))
    });
    match first {
        // A package picks among the wheels by major version.
        Some((Origin::Wheel, _)) => tool.is_from(Origin::Wheel),
        Some((_, first)) => first == tool,
        None => false,
    }
}
