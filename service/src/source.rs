//! One revision of a file or a text, with its analysis.

use caniptx_core::{Document, Fixed, Layout, Options, Report, apply_safe_fixes};
use self_cell::self_cell;

self_cell!(
    /// An analysis borrows its bytes, so the two are kept together.
    struct Analysed {
        owner: Vec<u8>,
        #[covariant]
        dependent: Document,
    }
);

/// Any bytes, analysed once for however many questions follow.
pub struct Source {
    analysed: Analysed,
    layout: Layout,
}

impl Source {
    pub fn read(bytes: Vec<u8>, layout: Layout) -> Self {
        Self {
            analysed: Analysed::new(bytes, |bytes| Document::new(bytes, layout)),
            layout,
        }
    }

    pub fn bytes(&self) -> &[u8] {
        self.analysed.borrow_owner()
    }

    pub fn layout(&self) -> Layout {
        self.layout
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
                reports(&Document::new(text, self.layout))
            }
        })
    }
}
