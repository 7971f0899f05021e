//! What a statement tells the rest of its module. All that it leaves behind goes through here,
//! findings, requirements and declarations aside, so that it can be noted again without the text.

use super::analyzer::Analyzer;
use super::registers::Change;
use super::symbols::{Meaning, Storage};
use crate::syntax::Location;
use crate::text::Span;

/// A variable or a function goes by where it is declared, since indices differ between readings.
#[derive(Clone, Copy)]
pub(super) enum Note {
    Shared(Span, Storage),
    Constant(Span, Storage),
    Extern(Span),
    /// An `.extern` array of unstated length.
    Unsized(Span),
    Function {
        name: Span,
        is_call: bool,
    },
    CtaGroup {
        opcode: Span,
        is_pair: bool,
    },
    NarrowAddress(Span),
    Demand {
        opcode: Span,
        registers: u64,
    },
    Change(Change),
    /// A call's `.param` variable is read, though no call has returned in it.
    Unreturned {
        declared: Span,
        read: Span,
    },
    Location(Location),
    File(i64, Span),
    SectionLabel(Span),
}

impl Note {
    /// For a text in which each span has moved.
    pub(super) fn moved(mut self, shift: impl Fn(&mut Span)) -> Self {
        match &mut self {
            Self::Shared(span, _)
            | Self::Constant(span, _)
            | Self::Extern(span)
            | Self::Unsized(span)
            | Self::File(_, span)
            | Self::SectionLabel(span)
            | Self::Function { name: span, .. }
            | Self::CtaGroup { opcode: span, .. }
            | Self::NarrowAddress(span)
            | Self::Demand { opcode: span, .. } => shift(span),
            Self::Change(Change {
                opcode: one,
                statement: other,
                ..
            })
            | Self::Unreturned {
                declared: one,
                read: other,
            } => {
                shift(one);
                shift(other);
            }
            Self::Location(location) => {
                if let Some(inlined) = &mut location.inlined {
                    shift(&mut inlined.span);
                    inlined.function_name.as_mut().map(shift);
                }
            }
        }
        self
    }
}

impl Analyzer<'_> {
    pub(super) fn note(&mut self, note: Note) {
        self.keep(note);
        if self.is_helper {
            return;
        }
        match (note, self.current) {
            (Note::Shared(declared, storage), Some(function)) => {
                self.resources.note_shared(function, declared, storage)
            }
            (Note::CtaGroup { opcode, is_pair }, Some(function)) => {
                self.resources.note_cta_group(function, is_pair, opcode)
            }
            (Note::Shared(..) | Note::CtaGroup { .. }, None) => {}
            (Note::Constant(name, storage), _) => self.resources.note_constant(name, storage),
            (Note::Extern(name), _) => self.externs.note_variable(name),
            (Note::Unsized(name), _) => self.externs.note_unsized(name),
            (Note::Function { name, is_call }, _) => {
                let symbol = self.symbols.find(name.of(self.source));
                if let Some(Meaning::Function(index)) = symbol.map(|symbol| symbol.meaning) {
                    self.use_function(index, is_call);
                }
            }
            (Note::NarrowAddress(span), _) => self.resources.note_narrow_address(span),
            (Note::Demand { opcode, registers }, current) => {
                self.registers.note_demand(current, opcode, registers)
            }
            (Note::Change(change), current) => self.registers.note_change(current, change),
            (Note::Unreturned { declared, read }, _) => self.refuse_unreturned(declared, read),
            (Note::Location(location), _) => self.note_location(location),
            (Note::File(index, span), _) => self.declare_file(index, span),
            (Note::SectionLabel(name), _) => self.declare_section_label(name),
        }
    }

    /// As `note` of [`Note::Function`], for a caller that has looked the name up already.
    pub(super) fn note_function(&mut self, index: usize, is_call: bool) {
        let name = self.functions[index].name;
        self.keep(Note::Function { name, is_call });
        if !self.is_helper {
            self.use_function(index, is_call);
        }
    }

    fn use_function(&mut self, index: usize, is_call: bool) {
        match self.current {
            Some(caller) if is_call => self.resources.note_call(caller, index),
            None if is_call => return,
            _ => {}
        }
        self.note_if_extern(index, is_call);
    }

    #[inline]
    fn keep(&mut self, note: Note) {
        if self.has_facts {
            self.notes.push(note);
        }
    }
}
