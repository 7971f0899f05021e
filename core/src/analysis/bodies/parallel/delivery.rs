//! What a helper hands the leader.

use super::items::Items;
use crate::analysis::Requirement;
use crate::analysis::bodies::{Facts, Share};
use crate::analysis::functions::Callee;
use crate::analysis::registers::Kernel;
use crate::analysis::symbols::Symbol;
use crate::text::Span;

/// All that it has made of one stretch.
#[derive(Default)]
pub(super) struct Delivery {
    /// Every one from the scout. From another helper, those whose body it has read.
    pub(super) steps: Vec<Step>,
    pub(super) store: Store,
    /// Those that the helper has met since its last delivery, in the order of its ids.
    pub(super) requirements: Vec<Requirement>,
}

/// Some items of the module, and the body that they lead up to, if any.
pub(super) struct Step {
    pub(super) items: Items,
    pub(super) body: Option<Body>,
}

pub(super) struct Body {
    pub(super) span: Span,
    pub(super) facts: Option<Share>,
}

/// What the steps refer to. They have no lists of their own, since memory is slow to free in
/// another thread.
#[derive(Default)]
pub(super) struct Store {
    pub(super) facts: Facts,
    pub(super) symbols: Vec<Symbol>,
    pub(super) functions: Vec<Callee>,
    pub(super) kernels: Vec<Kernel>,
}
