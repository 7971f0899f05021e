//! A thread that reads ahead of the leader.

use std::sync::mpsc::Sender;

use memchr::{memchr, memchr3, memmem};

use super::delivery::{Body, Delivery, Step, Store};
use super::{Claims, SCOUT};
use crate::analysis::analyzer::Analyzer;
use crate::analysis::symbols::Symbols;
use crate::analysis::{Extent, Room};
use crate::syntax::Reader;
use crate::text::Span;

pub(super) struct Helper<'a> {
    analyzer: Analyzer<'a>,
    reader: Reader<'a>,
    claims: &'a Claims,
    own: usize,
}

impl<'a> Helper<'a> {
    pub(super) fn new(
        source: &'a [u8],
        symbols: Symbols<'a>,
        claims: &'a Claims,
        own: usize,
    ) -> Self {
        let mut analyzer = Analyzer::new(source, Extent::Module, Room::NONE);
        (analyzer.symbols, analyzer.is_helper) = (symbols, true);
        Self {
            reader: Reader::new(source, false, &mut analyzer),
            analyzer,
            claims,
            own,
        }
    }

    /// Ends early if it falls out of step, or if the leader stops listening.
    pub(super) fn help(mut self, leader: &Sender<Delivery>) -> Option<()> {
        let mut delivered = 0;
        while let Some(start) = self.reader.position() {
            let end = (start + 1).next_multiple_of(self.claims.deal.stretch);
            let mut delivery = Delivery::default();
            while self.reader.position().is_some_and(|start| start < end) {
                self.step(end, &mut delivery)?;
            }
            let new = self.analyzer.requirements.distinct[delivered..].iter();
            delivery.requirements = new.map(|(requirement, _)| requirement.clone()).collect();
            delivered += delivery.requirements.len();
            leader.send(delivery).ok()?;
        }
        Some(())
    }

    fn step(&mut self, limit: usize, delivery: &mut Delivery) -> Option<()> {
        let (is_scout, store) = (self.own == SCOUT, &mut delivery.store);
        let kept = is_scout.then_some(&mut *store);
        let items = self.analyzer.record_items(&mut self.reader, limit, kept);
        let is_own = items
            .brace
            .is_some_and(|brace| self.claims.try_claim(brace, self.own));
        let body = match items.brace {
            Some(brace) if is_own => Some(self.read_body(brace, store)?),
            Some(brace) => Some(self.pass_body(brace)?),
            None => None,
        };
        if is_scout || is_own {
            delivery.steps.push(Step { items, body });
        }
        self.analyzer.requirements.uses.clear();
        Some(())
    }

    fn pass_body(&mut self, brace: Span) -> Option<Body> {
        let span = braced(self.analyzer.source, brace)?;
        self.reader.pass_body(span, &mut self.analyzer);
        Some(Body { span, facts: None })
    }

    /// `None` if it does not end where the other helpers take it to.
    fn read_body(&mut self, brace: Span, store: &mut Store) -> Option<Body> {
        let functions = self.analyzer.functions.len();
        let (span, facts) = self
            .analyzer
            .record_body(&mut self.reader, brace, &mut store.facts);
        // So a helper's indices count the module's own functions, whichever bodies it has read.
        self.analyzer.functions.truncate(functions);
        let is_alone = self.claims.deal.helpers == 1;
        (is_alone || braced(self.analyzer.source, brace)? == span).then_some(Body { span, facts })
    }
}

/// From `brace` to its partner, by a count of braces. It is a guess, which the parser must confirm.
fn braced(source: &[u8], brace: Span) -> Option<Span> {
    let (mut depth, mut position) = (1_usize, brace.end as usize);
    while depth > 0 {
        position += memchr3(b'{', b'}', b'/', &source[position..])?;
        match &source[position..] {
            [b'{', ..] => depth += 1,
            [b'}', ..] => depth -= 1,
            comment @ [b'/', b'/', ..] => position += memchr(b'\n', comment)?,
            [b'/', b'*', inside @ ..] => position += memmem::find(inside, b"*/")? + 3,
            _ => {}
        }
        position += 1;
    }
    Some(Span::new(brace.start as usize, position))
}
