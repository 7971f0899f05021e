//! The ways in which compilers choose a PTX version.

use std::fmt;
use std::str::FromStr;

use crate::catalog::{ParseError, PtxVersion, Target, Toolkit, serialize_as_text};
use crate::prose::quote;

/// What openxla/xla pull request 48532 raises the version to, and from which SM number on.
const XLA_RAISED_PTX: PtxVersion = PtxVersion::new(8, 7);
const XLA_RAISED_FROM_SM: u16 = 120;

/// A rule that picks the `.version` to emit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Policy {
    /// The toolkit's highest version, raised to the target's floor.
    #[default]
    TargetFloor,
    /// The target's floor, which the most drivers can JIT.
    Lowest,
    /// The toolkit's highest version, whatever the target.
    XlaBefore48532,
    /// The toolkit's highest version, raised to 8.7 from compute capability 12 on.
    Xla48532,
}

impl Policy {
    /// Every policy, the default first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        [
            Self::TargetFloor,
            Self::Lowest,
            Self::XlaBefore48532,
            Self::Xla48532,
        ]
        .into_iter()
    }

    fn name(self) -> &'static str {
        match self {
            Self::TargetFloor => "target-floor",
            Self::Lowest => "lowest",
            Self::XlaBefore48532 => "xla-before-48532",
            Self::Xla48532 => "xla-48532",
        }
    }

    /// What it picks, as a phrase.
    pub fn description(self) -> &'static str {
        match self {
            Self::TargetFloor => "the toolkit's highest version, raised to the target's floor",
            Self::Lowest => "the target's floor, which the most drivers can JIT",
            Self::XlaBefore48532 => "the toolkit's highest version, whatever the target",
            Self::Xla48532 => {
                "the toolkit's highest version, raised to 8.7 from compute capability 12 on"
            }
        }
    }

    pub(crate) fn choose(self, toolkit: Toolkit, target: Target) -> PtxVersion {
        let highest = toolkit.max_ptx();
        match self {
            Self::TargetFloor => highest.max(target.min_ptx()),
            Self::Lowest => target.min_ptx(),
            Self::Xla48532 if target.sm() >= XLA_RAISED_FROM_SM => highest.max(XLA_RAISED_PTX),
            Self::Xla48532 | Self::XlaBefore48532 => highest,
        }
    }
}

impl FromStr for Policy {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = text.trim().to_ascii_lowercase().replace('_', "-");
        let found = Self::all().find(|policy| policy.name() == name);
        found
            .ok_or_else(|| ParseError::new(format!("{} is not a policy", quote(text)), Self::all()))
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

serialize_as_text!(Policy);
