//! PyTorch's wheels, as ready-made arch lists.

use std::fmt;
use std::str::FromStr;

use super::{ArchList, ParseError, Target, TargetSet, Toolkit, serialize_as_text};
use crate::prose::quote;

struct Row {
    torch: &'static str,
    cuda: Toolkit,
    cubins: TargetSet,
    ptx: TargetSet,
}

include!(concat!(env!("OUT_DIR"), "/wheels.rs"));

/// A PyTorch wheel for Linux on x86-64. It prints as `2.8+cu128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wheel(u8);

impl Wheel {
    /// Every wheel whose arch list a source confirms, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..ROWS.len() as u8).map(Self)
    }

    fn row(self) -> &'static Row {
        &ROWS[usize::from(self.0)]
    }

    /// The toolkit that built it.
    pub fn toolkit(self) -> Toolkit {
        self.row().cuda
    }

    /// What it holds.
    pub fn arch_list(self) -> ArchList {
        let (cubins, ptx) = (self.row().cubins, self.row().ptx);
        ArchList { cubins, ptx }
    }

    /// The wheels with a cubin that this GPU loads, oldest first.
    pub(crate) fn running_on(gpu: Target) -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::all().filter(move |wheel| {
            wheel
                .arch_list()
                .cubins()
                .any(|cubin| cubin.cubin_runs_on(gpu))
        })
    }
}

impl FromStr for Wheel {
    type Err = ParseError;

    /// Reads `2.8+cu128`, `2.8.0+cu128` or `torch 2.8 cu128`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lower = text.to_ascii_lowercase();
        let rest = lower.trim_start_matches(|character: char| !character.is_ascii_digit());
        let (version, tag) = rest.split_at(rest.find("cu").unwrap_or(rest.len()));
        let numbers = version.split(|character: char| !character.is_ascii_digit());
        let torch = numbers.take(2).collect::<Vec<&str>>().join(".");
        let release = || Self::all().filter(|wheel| wheel.row().torch == torch);
        release()
            .find(|wheel| tag.parse() == Ok(wheel.toolkit()))
            .ok_or_else(|| {
                let cause = format!(
                    "{} is not a PyTorch wheel whose arch list we know",
                    quote(text)
                );
                match release().next() {
                    Some(_) => ParseError::new(cause, release()),
                    None => ParseError::new(cause, Self::all().next_back()),
                }
            })
    }
}

impl fmt::Display for Wheel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (major, minor) = self.toolkit().major_minor();
        f.pad(&format!("{}+cu{major}{minor}", self.row().torch))
    }
}

serialize_as_text!(Wheel);
