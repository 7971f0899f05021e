//! A module: its header, then declarations, functions and debug data.

use super::parser::{Parsed, Parser};
use super::token::Kind;
use super::{Header, Linkage, SyntaxError};
use crate::isa::Feature;
use crate::text::Span;

pub(super) const LINKAGES: [(&str, Linkage); 4] = [
    (".extern", Linkage::Extern),
    (".visible", Linkage::Visible),
    (".weak", Linkage::Weak),
    (".common", Linkage::Common),
];

/// The directives that start an item of a module, besides state spaces and linkages.
pub(super) const OTHER_ITEMS: [&str; 8] = [
    ".entry",
    ".func",
    ".alias",
    ".pragma",
    ".file",
    ".section",
    ".nv_intermediate_source_section",
    ".metadata_section",
];

impl Parser<'_, '_> {
    pub(super) fn module_header(&mut self) {
        let mut header = Header {
            start: self.token.span,
            ..Header::default()
        };
        self.recovering(|parser| parser.header(&mut header));
        self.listener.header(header);
    }

    /// Reads up to the next function's body, and returns the brace that opens it. Starts no item
    /// from `limit` on.
    pub(super) fn items(&mut self, is_fragment: bool, limit: usize) -> Option<Span> {
        while !self.at_end() && (self.token.span.start as usize) < limit {
            if is_fragment && self.at_loose_statement() {
                self.listener.loose_statements();
                self.body(None);
                continue;
            }
            match self.item() {
                Ok(None) => {}
                Ok(brace) => return brace,
                Err(error) => {
                    self.report(error);
                    self.skip_to_item();
                }
            }
        }
        None
    }

    fn at_loose_statement(&self) -> bool {
        matches!(self.text(), b".reg" | b".local" | b".param") || !self.at_module_item()
    }

    fn header(&mut self, header: &mut Header) -> Parsed<()> {
        if self.eat_word(".version").is_some() {
            header.version = Some(self.expect_kind(Kind::Number, "a version such as `8.7`")?);
        }
        while self.eat_word(".target").is_some() {
            header.target.extend(self.targets()?);
        }
        if self.eat_word(".address_size").is_some() {
            header.address_size = Some(self.integer()?.span);
        }
        Ok(())
    }

    pub(super) fn targets(&mut self) -> Parsed<Vec<Span>> {
        self.separated(|parser| parser.expect_kind(Kind::Name, "a target such as `sm_90`"))
    }

    pub(super) fn linkage(&self) -> Option<Linkage> {
        let found = LINKAGES
            .iter()
            .find(|(name, _)| name.as_bytes() == self.text());
        found.map(|(_, linkage)| *linkage)
    }

    pub(super) fn at_module_item(&self) -> bool {
        let is_other = OTHER_ITEMS
            .iter()
            .any(|name| name.as_bytes() == self.text());
        self.at_end() || self.at_declaration() || self.linkage().is_some() || is_other
    }

    /// For a function with a body, stops after the brace and returns it.
    fn item(&mut self) -> Parsed<Option<Span>> {
        self.begin_statement();
        let linkage = self.linkage().inspect(|_| {
            self.bump();
        });
        if matches!(self.text(), b".entry" | b".func") {
            return self.function(linkage.unwrap_or(Linkage::Internal));
        }
        self.other_item(linkage).map(|()| None)
    }

    fn other_item(&mut self, linkage: Option<Linkage>) -> Parsed<()> {
        match (self.text(), linkage) {
            _ if self.at_declaration() => self.declaration(linkage.unwrap_or(Linkage::Internal)),
            (_, Some(_)) => self.expected("`.entry`, `.func` or a state space"),
            (b".alias", _) => self.alias(),
            (b".pragma", _) => self.pragma(true),
            (b".file", _) => self.file(),
            (b".section", _) => self.section(),
            (b".nv_intermediate_source_section" | b".metadata_section", _) => self.opaque_section(),
            (b".version" | b".target" | b".address_size", _) => {
                let order = "`.version`, `.target` and `.address_size` stand once, in that order, before all else";
                Err(SyntaxError::Invalid(order, self.bump()))
            }
            (b"#", _) => Err(SyntaxError::Invalid(
                "ptxas has no preprocessor: run `cpp` on the file first",
                self.bump(),
            )),
            _ => {
                let error = self.expected("a function, a variable or a directive");
                self.bump();
                error
            }
        }
    }

    /// Skips all up to the next thing that can stand at module level, and whole blocks with it.
    fn skip_to_item(&mut self) {
        while !self.at_end() {
            let after_statement =
                matches!(self.previous.of(self.lexer.source), b";" | b"}") || self.starts_line();
            let is_local = matches!(self.text(), b".reg" | b".param" | b".local");
            if self.open_braces == 0 && after_statement && self.at_module_item() && !is_local {
                return;
            }
            self.open_braces = (self.open_braces + usize::from(self.at(b'{')))
                .saturating_sub(self.at(b'}').into());
            self.bump();
        }
    }

    fn alias(&mut self) -> Parsed<()> {
        let span = self.bump();
        self.listener.feature(Feature::Alias, span);
        let alias = self.expect_kind(Kind::Name, "a function's name")?;
        self.expect("`,`")?;
        let function = self.expect_kind(Kind::Name, "a function's name")?;
        self.listener.alias(alias, function);
        self.semicolon()
    }

    pub(super) fn pragma(&mut self, at_module_level: bool) -> Parsed<()> {
        let span = self.bump();
        self.listener.feature(Feature::Pragma, span);
        for text in
            self.separated(|parser| parser.expect_kind(Kind::Text, "a string in double quotes"))?
        {
            self.listener.pragma(text, at_module_level);
        }
        self.semicolon()
    }
}
