//! Which ptxas judges, for a toolkit and a GPU as people name them.

use super::Document;
use crate::{Gpu, Report, Toolkit};

/// What the user named. What is left out gets a default under which the header passes, if there is
/// one.
///
/// ```
/// use caniptx_core::{Document, Layout, Options};
///
/// let source = b".version 8.7\n.target sm_90a\n.entry k() { ret; }";
/// let mut options = Options::default();
/// options.gpu = "H100".parse().ok();
/// let report = Document::new(source, Layout::Module).verdict_with(&options);
/// assert_eq!((report.ok, report.arch.to_string()), (true, "sm_90a".to_owned()));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The toolkit whose ptxas judges.
    pub toolkit: Option<Toolkit>,
    /// A product takes the `a` or `f` suffix of the text's `.target`. A bare target is the `-arch`
    /// as it stands.
    pub gpu: Option<Gpu>,
}

impl Document<'_> {
    /// As [`verdict`](Self::verdict), for a GPU that may be named as a product.
    pub fn verdict_with(&self, options: &Options) -> Report {
        let Options { toolkit, gpu } = *options;
        let Some(gpu) = gpu else {
            return self.verdict(toolkit, None);
        };
        let under = |target| match gpu.product() {
            Some(_) => self.verdict(toolkit, Some(self.arch_for(target))),
            None => self.verdict(toolkit, Some(target)),
        };
        if let Some(toolkit) = toolkit {
            return under(gpu.target(toolkit));
        }
        // A renamed GPU has one target for each span of toolkits. Take the one that suits the text.
        let best = gpu
            .targets()
            .map(under)
            .min_by_key(|report| report.error_count);
        best.expect("a GPU has a target")
    }
}
