//! What stands between bodies: variables, functions' signatures, and debug data.
//!
//! No body changes how these are read, so a run of them has facts too, if it has nothing to report.

use std::ops::Range;

use super::delivery::Store;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::bodies::{Share, append};
use crate::analysis::symbols::Symbol;
use crate::syntax::{Listener, Reader};
use crate::text::Span;

/// A run of items. It ends with the brace of a body, or with the last to start before `limit`.
pub(super) struct Items {
    limit: usize,
    last_token: Span,
    pub(super) brace: Option<Span>,
    declared: Option<Declared>,
}

/// All that a run adds to the analysis, as places in a store. Functions go by the helper's indices.
struct Declared {
    facts: Share,
    /// The module's, and then the parameters of `opened`.
    symbols: Range<usize>,
    functions: Range<usize>,
    kernels: Range<usize>,
    /// The function whose body follows, and where it is stored. It may replace its declaration.
    opened: Option<(usize, usize)>,
}

impl Analyzer<'_> {
    /// Reads a run of items. With a `store`, it also keeps what they declare.
    pub(super) fn record_items(
        &mut self,
        reader: &mut Reader,
        limit: usize,
        store: Option<&mut Store>,
    ) -> Items {
        let (symbols, functions) = (self.symbols.all().len(), self.functions.len());
        let kernels = self.registers.kernels.len();
        let (before, recording) = (reader.last_token(), self.start_recording());
        let brace = reader.body_before(limit, self);
        let last_token = reader.last_token();
        let declared = store.and_then(|store| {
            let span = before.after().to(last_token);
            Some(Declared {
                facts: self.end_recording(recording, span, &mut store.facts)?,
                symbols: append(&mut store.symbols, &self.symbols.all()[symbols..]),
                functions: append(&mut store.functions, &self.functions[functions..]),
                kernels: append(&mut store.kernels, &self.registers.kernels[kernels..]),
                opened: self.current.map(|index| {
                    store.functions.push(self.functions[index].clone());
                    (index, store.functions.len() - 1)
                }),
            })
        });
        Items {
            limit,
            last_token,
            brace,
            declared,
        }
    }

    /// Does what reading `items` would. `indices` has this reading's for each of the helper's
    /// functions, and grows with them.
    pub(super) fn take_items(
        &mut self,
        reader: &mut Reader,
        items: Items,
        store: &Store,
        indices: &mut Vec<usize>,
    ) {
        let first = self.functions.len();
        let Some(declared) = items.declared else {
            reader.body_before(items.limit, self);
            return indices.extend(first..self.functions.len());
        };
        let new = append(
            &mut self.functions,
            &store.functions[declared.functions.clone()],
        );
        indices.extend(new);
        self.adopt(declared, store, indices);
        reader.pass_to(items.last_token);
        #[cfg(test)]
        crate::analysis::bodies::tests::count_adoption();
    }

    fn adopt(&mut self, declared: Declared, store: &Store, indices: &[usize]) {
        let symbols = &store.symbols[declared.symbols];
        let (globals, parameters) = symbols.split_at(symbols.partition_point(Symbol::is_global));
        self.symbols.adopt(globals, indices);
        for mut kernel in store.kernels[declared.kernels].iter().cloned() {
            kernel.function = indices[kernel.function];
            self.registers.kernels.push(kernel);
        }
        // Before the parameters, which may hide a name that a note has.
        let (uses, notes) = store.facts.of(declared.facts);
        self.replay(uses, notes);
        if let Some((opened, stored)) = declared.opened {
            self.functions[indices[opened]] = store.functions[stored].clone();
            self.current = Some(indices[opened]);
            self.open();
            self.symbols.adopt(parameters, indices);
        }
    }
}
