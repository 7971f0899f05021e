//! Reads a module once. Each statement gets a fault, if it is illegal everywhere, or a requirement
//! on the toolkit and the header. Nothing here knows which toolkit or arch will be asked about.

mod address;
mod analyzer;
mod bodies;
mod call;
mod debug;
mod externs;
mod faults;
mod file_kind;
mod functions;
mod header;
mod initializers;
mod inline;
mod instruction;
mod labels;
mod mismatch;
mod misspelling;
mod notes;
mod older_spelling;
mod opcode;
mod operands;
mod pragmas;
mod precision;
mod reading;
mod references;
mod registers;
mod requirements;
mod resources;
mod respelling;
mod spelling;
mod symbols;
mod variables;
mod vectors;
mod wrapping;

pub(crate) use faults::{Faults, Room};
pub(crate) use header::{ModuleHeader, Stated};
pub(crate) use inline::{ANY_OPERAND, STAND_IN, analyze_inline};
pub(crate) use opcode::{Opcode, has_sure_instruction};
pub(crate) use requirements::{Requirement, Requirements, Subject};
pub(crate) use resources::Totals;

use crate::diagnostic::Severity;
use crate::finding::Finding;
use crate::syntax::{opens_with_version, parse};
use crate::text::{Span, Utf16};
use analyzer::Analyzer;

/// A module, read once. Any number of verdicts can be drawn from it.
pub struct Analysis<'a> {
    pub(crate) source: &'a [u8],
    pub(crate) header: ModuleHeader,
    pub(crate) faults: Faults,
    pub(crate) requirements: Requirements,
    pub(crate) totals: Totals,
    pub(crate) is_fragment: bool,
    /// It has a `.version`, or an instruction that no other language has.
    pub(crate) is_ptx: bool,
    /// Only for inline assembly.
    pub(crate) names: Option<inline::Names>,
    /// Only in a revision, for the next one.
    bodies: Vec<bodies::Body>,
}

impl Analysis<'_> {
    /// As [`analyze`], for a later revision of the module. From the second on, an edit inside one
    /// function has only that function read again.
    pub(crate) fn revised<'n>(&self, source: &'n [u8]) -> Analysis<'n> {
        read_by(source, Extent::Module, Room::default(), &|analyzer| {
            bodies::revision::read(analyzer, self)
        })
    }
}

/// How much of a module a text is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent<'a> {
    Module,
    /// The inline assembly of a source file.
    Statements {
        /// In source order: the numbers that stand in for constants of any value.
        unknown_constants: &'a [Span],
        /// Where each run of statements starts that are compiled together.
        runs: &'a [u32],
    },
    /// Any run of statements, which may start or end inside a block.
    Excerpt,
}

impl Extent<'_> {
    fn is_fragment(self) -> bool {
        self != Self::Module
    }

    /// Whether the value of the constant expression at `span` is unknown.
    fn hides_value(self, span: Span) -> bool {
        let Self::Statements {
            unknown_constants, ..
        } = self
        else {
            return false;
        };
        let first = unknown_constants.partition_point(|unknown| unknown.start < span.start);
        unknown_constants
            .get(first)
            .is_some_and(|unknown| unknown.start < span.end)
    }
}

/// Reads a PTX module, as strictly as ptxas does. Any bytes give a result. One of several
/// megabytes is read on all cores.
///
/// ```
/// let source = ".version 8.7\n.target sm_120\n.entry k() { .reg .f64 x; sqrt.approx.f64 x, x; }";
/// let report = caniptx_core::analyze(source.as_bytes()).verdict(None, None);
/// assert!(!report.ok);
/// assert_eq!(report.diagnostics[0].fixes[0].title, "Use sqrt.rn.f64");
/// ```
pub fn analyze(source: &[u8]) -> Analysis<'_> {
    read(source, Extent::Module, Room::default())
}

/// Reads PTX that may lack a header, a kernel around it, declarations, and the partner of a brace.
/// A missing header follows the toolkit and arch of each verdict, and an undeclared register takes
/// the size of its first use.
pub fn analyze_fragment(source: &[u8]) -> Analysis<'_> {
    read(source, Extent::Excerpt, Room::default())
}

pub(crate) fn read<'a>(source: &'a [u8], extent: Extent<'a>, room: Room) -> Analysis<'a> {
    if !cfg!(target_arch = "wasm32")
        && extent == Extent::Module
        && let Some(deal) = bodies::parallel::Deal::for_module(source)
    {
        return read_by(source, extent, room, &|analyzer| {
            bodies::parallel::read(analyzer, deal)
        });
    }
    read_by(source, extent, room, &|analyzer| {
        parse(source, extent.is_fragment(), analyzer)
    })
}

/// `feed` hands the analyzer the text's statements, unless the text is something other than PTX.
fn read_by<'a>(
    source: &'a [u8],
    extent: Extent<'a>,
    room: Room,
    feed: &dyn Fn(&mut Analyzer),
) -> Analysis<'a> {
    let refused = |refusal: Finding, is_ptx: bool| {
        // A refused text has no statements, and so nothing to say of how a fragment is read.
        let mut analyzer = Analyzer::new(source, Extent::Module, room);
        analyzer.is_ptx = is_ptx;
        analyzer.faults.add(refusal);
        analyzer.finish()
    };
    if let Some(refusal) = file_kind::refusal_of_bytes(source) {
        let is_ptx = Utf16::of(source).is_some_and(|wide| opens_with_version(&wide.narrowed()));
        return refused(refusal, is_ptx);
    }
    let analysis = match file_kind::refusal_of_text(source, extent.is_fragment()) {
        Some(refusal) => refused(refusal, false),
        None => {
            let mut analyzer = Analyzer::new(source, extent, room);
            feed(&mut analyzer);
            analyzer.finish()
        }
    };
    // Only text that fails is searched for another cause, so that this can raise no false alarm.
    let errors = analysis
        .faults
        .list
        .iter()
        .filter(|fault| fault.severity == Severity::Error);
    let Some(first_error) = errors.map(|error| error.span.start as usize).min() else {
        return analysis;
    };
    if let Some((refusal, mended)) = wrapping::bare_returns(source) {
        return refused(refusal, opens_with_version(&mended));
    }
    match wrapping::refusal(source, first_error) {
        Some(refusal) => refused(refusal, false),
        None => analysis,
    }
}
