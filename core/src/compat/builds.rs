//! Whether a toolkit builds for a target.

use super::Toolkits;
use crate::catalog::{Gpu, Target, Toolkit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builds {
    Yes,
    /// `first` is the first that does, and calls the GPU `name`.
    TooOld {
        first: Toolkit,
        name: Target,
    },
    /// It builds for the same GPU under another name.
    Renamed {
        name: Target,
    },
    Dropped {
        last: Toolkit,
    },
    /// ptxas only reads the target in a header.
    Never,
}

pub(crate) fn builds(toolkit: Toolkit, target: Target) -> Builds {
    if toolkit.builds(target) {
        return Builds::Yes;
    }
    if let Some(name) = target.all_names().find(|name| toolkit.builds(*name)) {
        return Builds::Renamed { name };
    }
    match first_build(target).zip(last_build(target)) {
        Some(((first, name), _)) if toolkit < first => Builds::TooOld { first, name },
        Some((_, (last, _))) => Builds::Dropped { last },
        None => Builds::Never,
    }
}

/// The first toolkit that builds for the target under any of its names, and that name.
pub(crate) fn first_build(target: Target) -> Option<(Toolkit, Target)> {
    let first_of = |name: Target| Some((name.toolkits().next()?, name));
    target.all_names().filter_map(first_of).min()
}

/// The last toolkit that builds for the target under any of its names, and that name.
pub(crate) fn last_build(target: Target) -> Option<(Toolkit, Target)> {
    let last_of = |name: Target| Some((name.toolkits().next_back()?, name));
    target.all_names().filter_map(last_of).max()
}

impl Toolkits {
    /// A product follows its target through a renaming, and a bare target does not.
    pub(crate) fn building(gpu: Gpu) -> Option<Self> {
        Self::that(&|toolkit| toolkit.builds(gpu.target(toolkit)))
    }
}

impl Builds {
    /// The answer as a clause. `tool` is its subject, such as `CUDA 12.6` or `The ptxas of CUDA 12.6`.
    pub(crate) fn claim(self, tool: &str, target: Target) -> String {
        match self {
            Self::Yes => format!("{tool} builds for {target}"),
            Self::TooOld { .. } => format!("{tool} is too old to build for {target}"),
            Self::Renamed { name } => format!("{tool} knows {target} only as {name}"),
            Self::Dropped { .. } => format!("{tool} has dropped {target}"),
            Self::Never => format!("{tool} does not build for {target}"),
        }
    }

    /// The sentence that follows a refusal: which toolkit does build for the target.
    pub(crate) fn instead(self, target: Target) -> Option<String> {
        Some(match self {
            Self::Yes => return None,
            Self::TooOld { first, name } if name == target => {
                format!("CUDA {first} is the first that does.")
            }
            Self::TooOld { first, name } => {
                format!("CUDA {first} is the first that does, and calls it {name}.")
            }
            Self::Renamed { .. } => {
                let toolkits = Toolkits::building(target.into())?;
                format!("It is {target} in CUDA {toolkits}.")
            }
            Self::Dropped { last } => format!("CUDA {last} is the last to build for it."),
            Self::Never => "No toolkit that we know does.".to_owned(),
        })
    }

    /// The claim, and what follows it.
    pub(crate) fn message(self, tool: &str, target: Target) -> String {
        let claim = self.claim(tool, target);
        match self.instead(target) {
            Some(instead) => format!("{claim}. {instead}"),
            None => claim + ".",
        }
    }
}
