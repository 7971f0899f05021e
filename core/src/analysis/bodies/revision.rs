//! Reads the next revision of a module, and of its bodies only those that the edit may have changed.

use super::{Body, Facts};
use crate::analysis::Analysis;
use crate::analysis::analyzer::Analyzer;
use crate::syntax::Reader;
use crate::text::Span;

/// The one stretch of the old text that holds every difference.
struct Edit {
    old: Span,
    /// Negative numbers wrap.
    growth: u32,
}

impl Edit {
    fn between(old: &[u8], new: &[u8]) -> Self {
        let start = shared_start(old, new);
        let end = old.len() - shared_end(&old[start..], &new[start..]);
        Self {
            old: Span::new(start, end),
            growth: (new.len() as u32).wrapping_sub(old.len() as u32),
        }
    }

    fn is_inside(&self, body: Span) -> bool {
        body.start < self.old.start && self.old.end < body.end
    }

    /// For a span that the edit leaves whole.
    fn shift(&self, span: &mut Span) {
        if span.start >= self.old.end {
            span.start = span.start.wrapping_add(self.growth);
            span.end = span.end.wrapping_add(self.growth);
        }
    }

    /// The body as it should stand in the new text.
    fn moved(&self, body: &Body) -> Body {
        let mut span = body.span;
        if self.is_inside(span) {
            span.end = span.end.wrapping_add(self.growth);
            return Body { span, facts: None };
        }
        self.shift(&mut span);
        let facts = body.facts.as_ref().map(|facts| {
            let mut uses = facts.uses.clone();
            for (span, _) in &mut uses {
                self.shift(span);
            }
            let notes = facts.notes.iter();
            let notes = notes.map(|note| note.moved(|span| self.shift(span)));
            let notes = notes.collect();
            Facts { uses, notes }
        });
        Body { span, facts }
    }
}

pub(in crate::analysis) fn read(analyzer: &mut Analyzer, old: &Analysis) {
    // In this order, the old facts' ids keep their meaning.
    for (requirement, _) in &old.requirements.distinct {
        analyzer.requirements.intern(requirement.clone());
    }
    let edit = Edit::between(old.source, analyzer.source);
    let mut known = &old.bodies[..];
    if !known.iter().any(|body| edit.is_inside(body.span)) {
        // It may have changed a declaration, which any later body could use.
        known = &known[..known.partition_point(|body| body.span.end <= edit.old.start)];
    }
    let mut reader = Reader::new(analyzer.source, false, analyzer);
    while let Some(brace) = reader.next_body(analyzer) {
        let expected = known.split_off_first().map(|body| edit.moved(body));
        let expected_span = expected.as_ref().map(|body| body.span);
        let body = match expected {
            Some(Body {
                span,
                facts: Some(facts),
            }) => {
                analyzer.replay_body(&mut reader, span, &facts.uses, &facts.notes);
                let facts = Some(facts);
                Body { span, facts }
            }
            _ => {
                let mut facts = Facts::default();
                let (span, share) = analyzer.record_body(&mut reader, brace, &mut facts);
                let facts = share.map(|_| facts);
                Body { span, facts }
            }
        };
        if expected_span != Some(body.span) {
            known = &[];
        }
        analyzer.bodies.push(body);
    }
}

/// Eight bytes at a time, which a byte-wise `==` is not in wasm.
fn shared_start(one: &[u8], other: &[u8]) -> usize {
    let words = one.as_chunks().0.iter().zip(other.as_chunks().0);
    let whole = 8 * words.take_while(is_same_word).count();
    let rest = one[whole..].iter().zip(&other[whole..]);
    whole + rest.take_while(|(a, b)| a == b).count()
}

fn shared_end(one: &[u8], other: &[u8]) -> usize {
    let (words, others) = (one.as_rchunks().1.iter(), other.as_rchunks().1.iter());
    let whole = 8 * words
        .rev()
        .zip(others.rev())
        .take_while(is_same_word)
        .count();
    let (one, other) = (&one[..one.len() - whole], &other[..other.len() - whole]);
    let rest = one.iter().rev().zip(other.iter().rev());
    whole + rest.take_while(|(a, b)| a == b).count()
}

fn is_same_word((one, other): &(&[u8; 8], &[u8; 8])) -> bool {
    u64::from_ne_bytes(**one) == u64::from_ne_bytes(**other)
}
