//! Shares one large module among threads.
//!
//! The leader goes through the module in order, and makes the analysis. Helpers run ahead of it.
//! The first of them, the scout, hands it the module's declarations ready-made. The text is cut
//! into stretches, and a helper that is well ahead claims a stretch and reads the bodies that open
//! there. The leader reads the bodies that nobody has claimed, so the work evens out by itself.

mod delivery;
mod helper;
mod items;
mod leader;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;
use std::thread;

use crate::analysis::analyzer::Analyzer;
use crate::text::Span;
use helper::Helper;

/// Below this, threads save only a few milliseconds.
const SMALLEST_MODULE: usize = 4 << 20;
const STRETCH: usize = 128 << 10;
/// So much work keeps the leader busy while the scout is in a long run of declarations.
const LEAD: usize = 16;
/// Each helper reads all declarations, so more would gain little.
const MOST_THREADS: usize = 16;
/// As much as a main thread has, so that deep nesting fares the same in each.
const STACK_BYTES: usize = 8 << 20;

/// Helpers are numbered from 0.
const SCOUT: usize = 0;

#[derive(Clone, Copy)]
pub(in crate::analysis) struct Deal {
    pub(super) helpers: usize,
    /// In bytes.
    pub(super) stretch: usize,
    /// How many stretches a helper must be ahead of the leader to claim one.
    pub(super) lead: usize,
}

impl Deal {
    /// `None` where one thread serves as well.
    pub(in crate::analysis) fn for_module(source: &[u8]) -> Option<Self> {
        if source.len() < SMALLEST_MODULE {
            return None;
        }
        let cores = thread::available_parallelism().ok()?.get();
        let threads = cores.min(MOST_THREADS);
        (threads > 1).then_some(Self {
            helpers: threads - 1,
            stretch: STRETCH,
            lead: LEAD,
        })
    }
}

/// Who reads the bodies of each stretch.
struct Claims {
    deal: Deal,
    /// `None` is the leader.
    owners: Vec<OnceLock<Option<usize>>>,
    /// The stretch that the leader has come to.
    reached: AtomicUsize,
}

impl Claims {
    fn new(deal: Deal, source: &[u8]) -> Self {
        Self {
            deal,
            owners: vec![OnceLock::new(); source.len().div_ceil(deal.stretch)],
            reached: AtomicUsize::new(0),
        }
    }

    /// Whether the body that `brace` opens falls to `helper`.
    fn try_claim(&self, brace: Span, helper: usize) -> bool {
        let stretch = brace.start as usize / self.deal.stretch;
        let owner = &self.owners[stretch];
        if stretch >= self.reached.load(Ordering::Relaxed) + self.deal.lead {
            owner.get_or_init(|| Some(helper));
        }
        owner.get() == Some(&Some(helper))
    }

    /// The helper that has the body at `brace`, now that the leader has come to it.
    fn reach(&self, brace: Span) -> Option<usize> {
        let stretch = brace.start as usize / self.deal.stretch;
        self.reached.store(stretch, Ordering::Relaxed);
        *self.owners[stretch].get_or_init(|| None)
    }
}

pub(in crate::analysis) fn read(analyzer: &mut Analyzer, deal: Deal) {
    let source = analyzer.source;
    let claims = &Claims::new(deal, source);
    thread::scope(|scope| {
        let start = |own: usize| {
            let (sender, deliveries) = channel();
            let symbols = analyzer.symbols.companion();
            let help = move || Helper::new(source, symbols, claims, own).help(&sender);
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            // A helper that cannot start delivers nothing, and the leader does without.
            let _ = builder.spawn_scoped(scope, help);
            deliveries
        };
        let deliveries = (0..deal.helpers).map(start).collect();
        leader::lead(analyzer, claims, deliveries);
    });
}
