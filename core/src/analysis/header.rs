//! What a module's header states, and what is wrong with it under every toolkit.

use super::Subject;
use super::analyzer::Analyzer;
use crate::catalog::{PtxVersion, Target, Toolkit};
use crate::code::Code;
use crate::finding::Finding;
use crate::isa::{Feature, TARGET_OPTIONS};
use crate::prose::{either, quote};
use crate::syntax::Header;
use crate::text::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stated<T> {
    pub(crate) value: T,
    pub(crate) span: Span,
}

/// A value that is missing or that no ptxas knows is `None`, and has been reported.
#[derive(Clone, Debug, Default)]
pub(crate) struct ModuleHeader {
    pub(crate) version: Option<Stated<PtxVersion>>,
    pub(crate) target: Option<Stated<Target>>,
    /// The directives besides those two, each with the version that brought it.
    pub(crate) options: Vec<Stated<PtxVersion>>,
    /// Where a fault of the whole module is shown.
    pub(crate) start: Span,
    /// Textures and samplers are separate objects.
    pub(super) independent_samplers: bool,
}

const FIRST_SM_WITH_F64: u16 = 13;

const ADDRESS_SIZE_SINCE: PtxVersion = PtxVersion::new(2, 3);

impl Analyzer<'_> {
    pub(super) fn read_header(&mut self, header: &Header) {
        self.header.start = header.start;
        self.header.version = header.version.and_then(|span| self.version(span));
        for &span in &header.target {
            self.target(span);
        }
        if let Some(span) = header.address_size {
            self.address_size(span);
        }
        let is_option = |span: &Span| {
            TARGET_OPTIONS
                .iter()
                .any(|(name, _)| name.as_bytes() == span.of(self.source))
        };
        let missing = match (header.version, header.target.iter().all(is_option)) {
            _ if self.is_fragment => return,
            (None, _) => "a module starts with `.version`, and then `.target`",
            (_, true) => "`.target`, with an architecture such as `sm_90`, must follow `.version`",
            _ => return,
        };
        self.faults.add(Finding::error(
            Code::InvalidHeader,
            header.version.unwrap_or(header.start),
            missing,
        ));
    }

    fn version(&mut self, span: Span) -> Option<Stated<PtxVersion>> {
        let text = String::from_utf8_lossy(span.of(self.source));
        let read = PtxVersion::from_digits(&text);
        if let Some(value) = read.filter(|version| version.exists()) {
            return Some(Stated { value, span });
        }
        let newest = Toolkit::newest();
        let help = match read {
            Some(version) if version > newest.max_ptx() => {
                format!(
                    "The newest that caniptx knows is {}, from CUDA {newest}.",
                    newest.max_ptx()
                )
            }
            Some(version) => format!("Use {}.", either(version.neighbours())),
            None => "Write it as two numbers, such as `8.7`.".to_owned(),
        };
        let message = format!(
            "no ptxas up to CUDA {newest} reads `.version` {}",
            quote(&*text)
        );
        self.faults
            .add(Finding::error(Code::UnsupportedVersion, span, message).help(help));
        None
    }

    fn target(&mut self, span: Span) {
        let text = String::from_utf8_lossy(span.of(self.source));
        if let Some(&(name, since)) = TARGET_OPTIONS.iter().find(|(name, _)| *name == text) {
            self.target_option(name, span);
            self.header.options.push(Stated { value: since, span });
        } else if let Some(value) = Target::named(&text.replacen("compute_", "sm_", 1)) {
            self.header.target = Some(Stated { value, span });
        } else {
            let nearest = text.parse::<Target>().map_or_else(
                |error| error.nearest().to_vec(),
                |target| vec![target.to_string()],
            );
            let help = (!nearest.is_empty()).then(|| format!("Did you mean {}?", either(nearest)));
            let message = format!(
                "no ptxas up to CUDA {} knows the target {}",
                Toolkit::newest(),
                quote(&*text)
            );
            self.faults
                .add(Finding::error(Code::UnsupportedTarget, span, message).help(help));
        }
    }

    fn target_option(&mut self, name: &str, span: Span) {
        let is_mode =
            |option: &Stated<PtxVersion>| option.span.of(self.source).starts_with(b"texmode");
        let is_independent = name == "texmode_independent";
        let why = match self.header.target {
            None => Some("the architecture comes first in `.target`"),
            Some(target) if name == "map_f64_to_f32" && target.value.sm() >= FIRST_SM_WITH_F64 => {
                Some("`map_f64_to_f32` is only for GPUs that have no f64")
            }
            _ if name.starts_with("texmode")
                && self.header.options.iter().any(is_mode)
                && self.header.independent_samplers != is_independent =>
            {
                Some("a module has one texturing mode")
            }
            _ => None,
        };
        why.into_iter()
            .for_each(|why| self.refuse(Code::InvalidHeader, span, why));
        self.header.independent_samplers |= is_independent;
    }

    /// `debug` promises debug information.
    pub(super) fn missing_debug_data(&self, has_files: bool) -> Option<Finding> {
        let debug = self
            .header
            .options
            .iter()
            .find(|option| option.span.of(self.source) == b"debug")?;
        let has_sections = self
            .requirements
            .distinct
            .iter()
            .any(|(requirement, _)| requirement.subject == Subject::Feature(Feature::Section));
        let message = "`debug` is stated, but the module has no debug information";
        (!has_files && !has_sections && !self.is_fragment)
            .then(|| Finding::error(Code::InvalidHeader, debug.span, message))
    }

    fn address_size(&mut self, span: Span) {
        self.header.options.push(Stated {
            value: ADDRESS_SIZE_SINCE,
            span,
        });
        match span.of(self.source) {
            b"64" => {}
            b"32" => self.resources.note_narrow_address(span),
            _ => self.faults.add(Finding::error(
                Code::InvalidHeader,
                span,
                "`.address_size` is 32 or 64",
            )),
        }
    }
}
