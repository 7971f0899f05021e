//! What people really paste: a module, a fragment, C++ or a dump. Each is cut into parts that the
//! checker can read, and every answer is moved back onto the text as it came.

mod cpp;
mod dump;
mod inline_asm;
mod layout;
mod options;
mod part;
mod reach;
mod stitched;
mod verdict;

pub use layout::Layout;
pub use options::Options;

use self_cell::self_cell;

use crate::analysis::{Analysis, Extent, Room, analyze, analyze_fragment, read};
use crate::assist::{Completions, Hover};
use crate::catalog::{Target, Toolkit};
use crate::code::Code;
use crate::limits;
use crate::text::Utf16;
use inline_asm::InlineAsm;
use part::{Part, Position};

/// A text that holds PTX, read once.
///
/// ```
/// use caniptx_core::{Document, Layout};
///
/// let source = r#"asm("sqrt.approx.f64 %0, %1;" : "=d"(root) : "d"(x));"#.as_bytes();
/// let report = Document::new(source, Layout::of(source)).verdict(None, None);
/// assert_eq!(report.error_count, 1);
/// ```
pub struct Document<'a> {
    source: &'a [u8],
    content: Content<'a>,
}

enum Content<'a> {
    Whole(Box<Analysis<'a>>),
    /// Each with its offset. Never empty.
    Modules(Vec<(usize, Analysis<'a>)>),
    Asm(AnalysedAsm),
    /// ptxas reads none of it. The rest is checked on a copy with one byte for each unit.
    Utf16 {
        start: usize,
        narrowed: AnalysedCopy,
    },
}

// These analyses borrow a text that was made for them, so each is kept with its text.
self_cell!(
    struct AnalysedAsm {
        owner: InlineAsm,
        #[covariant]
        dependent: Analysis,
    }
);

self_cell!(
    struct AnalysedCopy {
        owner: Vec<u8>,
        #[covariant]
        dependent: Analysis,
    }
);

impl<'a> Document<'a> {
    /// Reads `source`. If it holds nothing of that layout, it is read as a module. Any bytes give a
    /// result.
    pub fn new(source: &'a [u8], layout: Layout) -> Self {
        let content = match layout {
            _ if source.len() > limits::SOURCE_BYTES => None,
            _ if let Some(wide) = Utf16::of(source) => Some(Content::Utf16 {
                start: wide.start,
                narrowed: AnalysedCopy::new(wide.narrowed(), |text| analyze(text)),
            }),
            Layout::Module => None,
            Layout::Fragment => Some(Content::Whole(Box::new(analyze_fragment(source)))),
            Layout::InlineAsm => InlineAsm::read(source)
                .map(|asm| Content::Asm(AnalysedAsm::new(asm, InlineAsm::analyze))),
            Layout::Dump => {
                // The limit on findings is for the whole text.
                let (mut modules, mut room) = (Vec::new(), Room::default());
                for span in dump::modules(source) {
                    let analysis = read(&source[span.clone()], Extent::Module, room);
                    room = analysis.faults.room;
                    modules.push((span.start, analysis));
                }
                (!modules.is_empty()).then_some(Content::Modules(modules))
            }
        };
        let content = content.unwrap_or_else(|| Content::Whole(Box::new(analyze(source))));
        Self { source, content }
    }

    /// What is known of the instruction, register or directive at a byte offset.
    pub fn hover(
        &self,
        offset: usize,
        toolkit: Option<Toolkit>,
        arch: Option<Target>,
    ) -> Option<Hover> {
        self.at(offset, |part, own| {
            let mut hover = part.analysis.hover(own, toolkit, arch)?;
            hover.span = part.span(&hover.span);
            hover
                .declared
                .iter_mut()
                .for_each(|place| self.place(place, part, (0, 1)));
            Some(hover)
        })
    }

    /// The modifiers that may stand at a byte offset inside an opcode: those that lead to a form
    /// which the manual has, and which passes under this toolkit and header.
    pub fn completions(
        &self,
        offset: usize,
        toolkit: Option<Toolkit>,
        arch: Option<Target>,
    ) -> Option<Completions> {
        self.at(offset, |part, own| {
            let completions = part.analysis.completions(own, toolkit, arch)?;
            Some(Completions {
                span: part.span(&completions.span),
                ..completions
            })
        })
    }

    /// Asks the part that holds `offset`, with its own offset for it.
    fn at<T>(&self, offset: usize, ask: impl Fn(&Part, usize) -> Option<T>) -> Option<T> {
        self.with_parts(|parts| {
            parts
                .iter()
                .find_map(|part| ask(part, part.offset_of(offset)?))
        })
    }

    fn with_parts<T>(&self, answer: impl FnOnce(&[Part]) -> T) -> T {
        let at = |start: usize, analysis| Part {
            analysis,
            position: Position::At(start),
        };
        match &self.content {
            Content::Whole(analysis) => answer(&[at(0, analysis)]),
            Content::Modules(modules) => answer(
                &modules
                    .iter()
                    .map(|(start, analysis)| at(*start, analysis))
                    .collect::<Vec<_>>(),
            ),
            Content::Utf16 { start, narrowed } => answer(&[Part {
                analysis: narrowed.borrow_dependent(),
                position: Position::Wide(*start),
            }]),
            Content::Asm(asm) => answer(&[Part {
                analysis: asm.borrow_dependent(),
                position: Position::Stitched(&asm.borrow_owner().ptx),
            }]),
        }
    }
}

fn has(analysis: &Analysis, code: Code) -> bool {
    analysis.faults.list.iter().any(|fault| fault.code == code)
}
