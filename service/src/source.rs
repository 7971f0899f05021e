//! One revision of a file or a text, with its analysis.

use std::ops::{Deref, Range};
use std::path::PathBuf;
use std::sync::Arc;

use caniptx_core::assist::Suggestions;
use caniptx_core::{Document, Fixed, Hover, Layout, Options, Project, Report, apply_safe_fixes};
use self_cell::self_cell;

/// Bytes in whatever memory their reader has put them.
pub struct Bytes(Box<dyn Deref<Target = [u8]> + Send + Sync>);

impl Bytes {
    pub fn new(owner: impl Deref<Target = [u8]> + Send + Sync + 'static) -> Self {
        Self(Box::new(owner))
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self::new(bytes)
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

self_cell!(
    /// An analysis borrows its bytes, so the two are kept together.
    struct Analysed {
        owner: Bytes,
        #[covariant]
        dependent: Document,
    }
);

/// Any bytes, analysed once for however many questions follow.
pub struct Source {
    analysed: Analysed,
    reader: Reader,
}

/// How each revision is read.
#[derive(Clone)]
struct Reader {
    layout: Layout,
    file: Option<(Arc<Project>, PathBuf)>,
}

impl Reader {
    fn document<'a>(&self, bytes: &'a [u8]) -> Document<'a> {
        match &self.file {
            Some((project, path)) => Document::in_project(bytes, self.layout, project, path),
            None => Document::new(bytes, self.layout),
        }
    }

    fn source(self, bytes: Bytes) -> Source {
        Source {
            analysed: Analysed::new(bytes, |bytes| self.document(bytes)),
            reader: self,
        }
    }
}

impl Source {
    pub fn read(bytes: impl Into<Bytes>, layout: Layout) -> Self {
        Reader { layout, file: None }.source(bytes.into())
    }

    /// For the file at `path`, whose includes are followed.
    pub fn in_project(
        bytes: impl Into<Bytes>,
        layout: Layout,
        project: Arc<Project>,
        path: PathBuf,
    ) -> Self {
        let file = Some((project, path));
        Reader { layout, file }.source(bytes.into())
    }

    /// Other bytes, read in the same way. Of a module, only what has changed is read again.
    pub fn revised(&self, bytes: Vec<u8>) -> Self {
        let (bytes, reader) = (Bytes::from(bytes), self.reader.clone());
        if reader.layout != Layout::Module {
            return reader.source(bytes);
        }
        let analysed = Analysed::new(bytes, |bytes| self.document().revised_module(bytes));
        Self { analysed, reader }
    }

    /// As [`Self::read`], for the text that takes the place of `earlier`.
    pub fn after(earlier: Option<&Self>, bytes: Vec<u8>, layout: Layout) -> Self {
        match earlier {
            Some(earlier) if earlier.layout() == layout && earlier.reader.file.is_none() => {
                earlier.revised(bytes)
            }
            _ => Self::read(bytes, layout),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        self.analysed.borrow_owner()
    }

    pub fn layout(&self) -> Layout {
        self.reader.layout
    }

    pub fn document(&self) -> &Document<'_> {
        self.analysed.borrow_dependent()
    }

    /// The bytes after every fix that is safe under one of `configurations`.
    pub fn repaired(&self, configurations: &[Options]) -> Fixed<'_> {
        let reports = |document: &Document| -> Vec<Report> {
            let all = configurations.iter();
            all.map(|options| document.verdict_with(options)).collect()
        };
        apply_safe_fixes(self.bytes(), |text| {
            if text == self.bytes() {
                reports(self.document())
            } else {
                reports(&self.reader.document(text))
            }
        })
    }

    /// The same for a text, as one replacement from the first difference to the last.
    pub fn repair(&self, configurations: &[Options]) -> (Range<usize>, String) {
        let fixed = self.repaired(configurations).text;
        let text = String::from_utf8_lossy(self.bytes());
        let fixed = String::from_utf8_lossy(&fixed);
        let start = shared_length(text.chars(), fixed.chars());
        let end = shared_length(text[start..].chars().rev(), fixed[start..].chars().rev());
        let insert = fixed[start..fixed.len() - end].to_owned();
        (start..text.len() - end, insert)
    }

    /// With what each of `configurations` has to say, each fact once.
    pub fn hover(&self, offset: usize, configurations: &[Options]) -> Option<Hover> {
        let ask = |options| self.document().hover_with(offset, options);
        let (first, others) = configurations.split_first()?;
        let mut hover = ask(first)?;
        for other in others.iter().filter_map(ask) {
            // A new fact goes before those that follow it in its own list.
            let mut place = hover.facts.len();
            for fact in other.facts.into_iter().rev() {
                match hover.facts.iter().position(|known| *known == fact) {
                    Some(known) => place = known,
                    None => hover.facts.insert(place, fact),
                }
            }
        }
        Some(hover)
    }

    /// What may be typed at a byte offset under any of `configurations`.
    pub fn suggestions(&self, offset: usize, configurations: &[Options]) -> Option<Suggestions> {
        let ask = |options| self.document().suggestions(offset, options);
        let mut all = configurations.iter().filter_map(ask);
        let mut first = all.next()?;
        all.for_each(|other| first.extend(other.choices));
        Some(first)
    }
}

/// In bytes.
fn shared_length(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    let shared = a.zip(b).take_while(|(a, b)| a == b);
    shared.map(|(a, _)| a.len_utf8()).sum()
}
