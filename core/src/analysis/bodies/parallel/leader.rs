//! The thread that goes through the module in order, and takes what the helpers have ready.

use std::sync::mpsc::Receiver;
use std::vec;

use super::delivery::{Body, Delivery, Step, Store};
use super::{Claims, SCOUT};
use crate::analysis::analyzer::Analyzer;
use crate::analysis::requirements::RequirementId;
use crate::syntax::Reader;

/// The leader's end of a helper.
struct Inbox {
    deliveries: Receiver<Delivery>,
    /// Those of the last delivery that are left, and its store.
    steps: vec::IntoIter<Step>,
    store: Store,
    /// The leader's id for each of the helper's.
    ids: Vec<RequirementId>,
}

impl Inbox {
    fn new(deliveries: Receiver<Delivery>) -> Self {
        let (steps, store, ids) = Default::default();
        Self {
            deliveries,
            steps,
            store,
            ids,
        }
    }

    /// `None` once the helper has ended.
    fn next(&mut self, analyzer: &mut Analyzer) -> Option<Step> {
        while self.steps.len() == 0 {
            let delivery = self.deliveries.recv().ok()?;
            (self.steps, self.store) = (delivery.steps.into_iter(), delivery.store);
            for requirement in delivery.requirements {
                self.ids.push(analyzer.requirements.intern(requirement));
            }
            for (_, id) in &mut self.store.facts.uses {
                *id = self.ids[id.0 as usize];
            }
        }
        self.steps.next()
    }
}

pub(super) fn lead(analyzer: &mut Analyzer, claims: &Claims, helpers: Vec<Receiver<Delivery>>) {
    let mut reader = Reader::new(analyzer.source, false, analyzer);
    let helpers = helpers.into_iter().map(Inbox::new).collect();
    follow(analyzer, &mut reader, claims, helpers);
    reader.read_rest(analyzer);
}

/// Goes on for as long as the helpers are in step. Dropping their inboxes then stops them.
fn follow(analyzer: &mut Analyzer, reader: &mut Reader, claims: &Claims, mut helpers: Vec<Inbox>) {
    let mut functions = Vec::new();
    while reader.position().is_some()
        && let Some(Step { items, body }) = helpers[SCOUT].next(analyzer)
    {
        let brace = items.brace;
        analyzer.take_items(reader, items, &helpers[SCOUT].store, &mut functions);
        let Some((brace, Body { span, facts })) = brace.zip(body) else {
            continue;
        };
        let owner = claims.reach(brace).unwrap_or(SCOUT);
        let facts = match owner {
            SCOUT => facts,
            _ => helpers[owner]
                .next(analyzer)
                .and_then(|step| step.body?.facts),
        };
        match facts.map(|share| helpers[owner].store.facts.of(share)) {
            Some((uses, notes)) => analyzer.replay_body(reader, span, uses, notes),
            None if reader.read_body(brace, analyzer) == span => {}
            None => return,
        }
    }
}
