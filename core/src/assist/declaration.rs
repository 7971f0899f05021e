//! Finds what stands at an offset, and the declaration in scope there. The analysis keeps no
//! symbols, so this parses again.

use crate::isa::Feature;
use crate::syntax::{
    self, Function, Header, Instruction, Labelled, Listener, Oddity, SyntaxError, Variable,
};
use crate::text::Span;

/// What a name means where it stands.
pub(super) enum Mention {
    Opcode(Span),
    /// An operand, with its declaration if it has one.
    Name(Option<Variable>),
}

/// `None` unless `name` is part of an instruction.
pub(super) fn mention(source: &[u8], is_fragment: bool, name: Span) -> Option<Mention> {
    let mut finder = Finder {
        source,
        name,
        depth: 0,
        declared: Vec::new(),
        found: None,
    };
    syntax::parse(source, is_fragment, &mut finder);
    finder.found
}

struct Finder<'a> {
    source: &'a [u8],
    name: Span,
    depth: usize,
    /// The declarations of that name in the open scopes, each with its depth.
    declared: Vec<(usize, Variable)>,
    found: Option<Mention>,
}

impl Finder<'_> {
    fn is_within(&self, span: Span) -> bool {
        span.range().contains(&(self.name.start as usize))
    }

    /// `%r<8>` declares `%r0` to `%r7`.
    fn is_declared_by(&self, variable: &Variable) -> bool {
        let Some(rest) = self
            .name
            .of(self.source)
            .strip_prefix(variable.name.of(self.source))
        else {
            return false;
        };
        let number = || str::from_utf8(rest).ok()?.parse::<u64>().ok();
        variable.count.map_or(rest.is_empty(), |count| {
            number().is_some_and(|number| number < count)
        })
    }
}

impl Listener for Finder<'_> {
    fn variable(&mut self, variable: &Variable) {
        if self.is_declared_by(variable) {
            self.declared.push((self.depth, variable.clone()));
        }
    }

    fn function(&mut self, function: &Function) {
        if function.has_body {
            self.open();
            function
                .results
                .iter()
                .chain(&function.parameters)
                .for_each(|parameter| self.variable(parameter));
        }
    }

    fn loose_statements(&mut self) {
        self.open();
    }

    fn open(&mut self) {
        self.depth += 1;
    }

    fn close(&mut self) {
        while self
            .declared
            .pop_if(|(depth, _)| *depth == self.depth)
            .is_some()
        {}
        self.depth -= 1;
    }

    fn instruction(&mut self, instruction: &Instruction) {
        if self.is_within(instruction.opcode) {
            self.found = Some(Mention::Opcode(instruction.opcode));
        } else if self.is_within(instruction.span) {
            self.found = Some(Mention::Name(
                self.declared.last().map(|(_, variable)| variable.clone()),
            ));
        }
    }

    fn header(&mut self, _: Header) {}
    fn alias(&mut self, _: Span, _: Span) {}
    fn label(&mut self, _: Span, _: Labelled) {}
    fn pragma(&mut self, _: Span, _: bool) {}
    fn file(&mut self, _: i64, _: Span) {}
    fn feature(&mut self, _: Feature, _: Span) {}
    fn skipped(&mut self, _: Span) {}
    fn section_label(&mut self, _: Span) {}
    fn lenient(&mut self, _: &'static str, _: Span) {}
    fn oddity(&mut self, _: Oddity, _: Span) {}
    fn error(&mut self, _: SyntaxError) {}
}
