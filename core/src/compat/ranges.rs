//! The releases for which something holds. Support begins once and ends once, so they are a range.

use std::fmt;

use crate::catalog::{Driver, Toolkit};

/// It prints as `570 or newer`, `575 to 580` or `580`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Releases<T> {
    pub(crate) first: T,
    pub(crate) last: T,
    /// The last is the newest that we know.
    pub(crate) is_open: bool,
}

pub(crate) type Toolkits = Releases<Toolkit>;
pub(crate) type Drivers = Releases<Driver>;

impl<T: Copy + Ord> Releases<T> {
    fn among(
        all: impl DoubleEndedIterator<Item = T> + Clone,
        holds: &dyn Fn(T) -> bool,
    ) -> Option<Self> {
        let first = all.clone().find(|release| holds(*release))?;
        let last = all.clone().rfind(|release| holds(*release))?;
        Some(Self {
            first,
            last,
            is_open: all.last() == Some(last),
        })
    }

    pub(crate) fn contains(self, release: T) -> bool {
        (self.first..=self.last).contains(&release)
    }
}

impl Toolkits {
    pub(crate) fn that(holds: &dyn Fn(Toolkit) -> bool) -> Option<Self> {
        Self::among(Toolkit::all(), holds)
    }
}

impl Drivers {
    pub(crate) fn that(holds: &dyn Fn(Driver) -> bool) -> Option<Self> {
        Self::among(Driver::all(), holds)
    }
}

impl<T: fmt::Display + PartialEq> fmt::Display for Releases<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_open {
            write!(f, "{} or newer", self.first)
        } else if self.first == self.last {
            self.first.fmt(f)
        } else {
            write!(f, "{} to {}", self.first, self.last)
        }
    }
}
