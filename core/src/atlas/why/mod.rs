//! One decision, explained: its route, its rivals, and what it means for lowering.

mod lowering;
mod policies;
mod route;

pub use route::{Hop, route};

use super::Sheet;
use crate::select::Decision;

pub(super) fn sheet(decision: &Decision) -> Sheet {
    Sheet {
        title: format!("CUDA {} for {}", decision.cuda, decision.gpu),
        lead: decision.summary.clone(),
        facts: Vec::new(),
        sections: vec![
            policies::side_by_side(decision),
            policies::xla_patch(decision),
            lowering::section(decision),
        ],
    }
}
