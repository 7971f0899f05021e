//! The state of one reading, and where each kind of statement goes.

use hashbrown::HashSet;

use super::bodies::Body;
use super::debug::DebugData;
use super::externs::Externs;
use super::functions::Callee;
use super::inline::Names;
use super::labels::Labels;
use super::notes::Note;
use super::operands::Effect;
use super::precision::Reciprocal;
use super::registers::Registers;
use super::resources::Resources;
use super::respelling::Searches;
use super::spelling::Spellings;
use super::symbols::{Meaning, Role, Symbols};
use super::{Analysis, Extent, Faults, ModuleHeader, Requirements, Room, reading};
use crate::code::Code;
use crate::diagnostic::Severity;
use crate::finding::Finding;
use crate::isa::Feature;
use crate::prose::quote;
use crate::syntax::{
    Function, Header, Instruction, Labelled, Listener, Location, Oddity, SyntaxError, Variable,
};
use crate::text::Span;

pub(super) struct Analyzer<'a> {
    pub(super) source: &'a [u8],
    pub(super) extent: Extent<'a>,
    pub(super) is_ptx: bool,
    pub(super) header: ModuleHeader,
    pub(super) faults: Faults,
    pub(super) requirements: Requirements,
    pub(super) symbols: Symbols<'a>,
    pub(super) spellings: Spellings<'a>,
    pub(super) searches: Searches<'a>,
    pub(super) labels: Labels,
    /// Coarse reciprocals that the next instructions may still refine.
    pub(super) reciprocals: Vec<Reciprocal<'a>>,
    pub(super) functions: Vec<Callee>,
    /// The function whose body is being read.
    pub(super) current: Option<usize>,
    pub(super) resources: Resources,
    /// Reused from one instruction to the next.
    pub(super) effects: Vec<Effect>,
    pub(super) unicode_spaces: Vec<Span>,
    /// A limit stopped the parser, so what seems never to be declared may only be unread.
    pub(super) is_cut_short: bool,
    pub(super) debug: DebugData<'a>,
    pub(super) externs: Externs,
    pub(super) registers: Registers,
    /// Where each `.param` variable is declared in which a call has returned its result.
    pub(super) returned: HashSet<u32>,
    /// Only for inline assembly.
    pub(super) names: Option<Names>,
    /// The facts of the text being read are wanted, and so far it can have some.
    pub(super) has_facts: bool,
    /// Those of that text.
    pub(super) notes: Vec<Note>,
    /// It reads for another thread, which alone acts on the notes.
    pub(super) is_helper: bool,
    /// Only in a revision.
    pub(super) bodies: Vec<Body>,
}

impl<'a> Analyzer<'a> {
    pub(super) fn new(source: &'a [u8], extent: Extent<'a>, room: Room) -> Self {
        Self {
            source,
            extent,
            is_ptx: false,
            header: ModuleHeader::default(),
            faults: Faults {
                room,
                ..Faults::default()
            },
            requirements: Requirements::with_room_for(source),
            symbols: Symbols::new(source),
            spellings: Spellings::default(),
            searches: Searches::default(),
            labels: Labels::default(),
            reciprocals: Vec::new(),
            functions: Vec::new(),
            current: None,
            resources: Resources::default(),
            effects: Vec::new(),
            unicode_spaces: Vec::new(),
            is_cut_short: false,
            debug: DebugData::default(),
            externs: Externs::default(),
            registers: Registers::default(),
            returned: HashSet::new(),
            names: None,
            has_facts: false,
            notes: Vec::new(),
            is_helper: false,
            bodies: Vec::new(),
        }
    }

    pub(super) fn finish(mut self) -> Analysis<'a> {
        self.report_unicode_spaces();
        self.report_externs();
        self.resolve_function_names();
        let is_ptx = self.is_ptx || self.spellings.has_sure_instruction;
        let mut totals = self.resources.totals(&self.functions);
        for &span in &totals.mixed_cta_groups {
            self.feature(Feature::MixedCtaGroup, span);
        }
        totals.faults.extend(self.check_registers());
        if let Some(kernel) = totals.unfollowed {
            let message = "the calls are too many to follow, so from this kernel on the shared memory of callees is not counted";
            self.faults
                .add(Finding::warning(Code::NotChecked, kernel, message));
        }
        totals.faults.extend(self.never_defined());
        totals.faults.extend(self.missing_debug_data());
        let Self {
            source,
            header,
            faults,
            requirements,
            extent,
            names,
            bodies,
            ..
        } = self;
        Analysis {
            source,
            header,
            faults,
            requirements,
            totals,
            is_fragment: extent.is_fragment(),
            is_ptx,
            names,
            bodies,
        }
    }

    pub(super) fn quote(&self, span: Span) -> String {
        quote(span.of(self.source))
    }

    pub(super) fn refuse(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.faults.add(Finding::error(code, span, message));
    }

    /// Declares a name, unless this scope has it already.
    pub(super) fn declare(&mut self, name: Span, count: Option<u64>, meaning: Meaning) {
        let earlier = self.symbols.clash(name, count).map(|symbol| symbol.name);
        self.declare_after(earlier, name, count, meaning);
    }

    /// As [`Self::declare`], once it is known what `earlier` name it clashes with.
    pub(super) fn declare_after(
        &mut self,
        earlier: Option<Span>,
        name: Span,
        count: Option<u64>,
        meaning: Meaning,
    ) {
        if self.note_declared(name, earlier) || earlier.is_none() {
            return self.symbols.declare(name, count, meaning);
        }
        let message = format!("{} is already declared in this scope", self.quote(name));
        self.refuse(Code::DuplicateName, name, message);
    }
}

impl Listener for Analyzer<'_> {
    fn header(&mut self, header: Header) {
        self.is_ptx = header.version.is_some();
        self.read_header(&header);
    }

    fn variable(&mut self, variable: &Variable) {
        self.declare_variable(variable, Role::Plain);
    }

    fn function(&mut self, function: &Function) {
        self.declare_function(function);
    }

    fn loose_statements(&mut self) {
        self.open();
    }

    fn alias(&mut self, alias: Span, function: Span) {
        self.declare_alias(alias, function);
    }

    fn open(&mut self) {
        self.symbols.open();
        self.labels.open();
    }

    fn close(&mut self) {
        self.resolve_labels();
        self.symbols.close();
        if self.symbols.depth() == 0 {
            self.current = None;
            self.report_reciprocals(0);
        }
    }

    fn label(&mut self, name: Span, kind: Labelled) {
        self.declare_label(name, kind);
    }

    #[inline]
    fn instruction(&mut self, instruction: &Instruction) {
        self.check_instruction(instruction);
    }

    fn pragma(&mut self, text: Span, at_module_level: bool) {
        // An excerpt does not show whether a function stands around it.
        self.check_pragma(text, at_module_level && !self.extent.is_fragment());
    }

    fn file(&mut self, index: i64, span: Span) {
        self.note(Note::File(index, span));
    }

    fn location(&mut self, location: Location) {
        self.note(Note::Location(location));
    }

    fn section_label(&mut self, name: Span) {
        self.feature(Feature::SectionLabel, name);
        self.note(Note::SectionLabel(name));
    }

    fn feature(&mut self, feature: Feature, span: Span) {
        self.requirements.note_feature(feature, span);
    }

    fn skipped(&mut self, span: Span) {
        let message = format!("the contents of {} are not checked", self.quote(span));
        self.faults
            .add(Finding::warning(Code::NotChecked, span, message));
    }

    fn lenient(&mut self, what: &'static str, span: Span) {
        self.faults
            .add_with(Severity::Warning, || Finding::lenient(span, what));
    }

    fn oddity(&mut self, oddity: Oddity, span: Span) {
        self.note_oddity(oddity, span);
    }

    fn error(&mut self, error: SyntaxError) {
        self.is_cut_short |= matches!(error, SyntaxError::Limit { .. });
        // An excerpt may start or end anywhere, and inline assembly has its own rule for braces.
        if !(matches!(error, SyntaxError::Unpaired(_)) && self.extent != Extent::Module) {
            self.faults.add(reading::syntax_error(error, self.source));
        }
    }
}
