//! The rules for declaring kernels and device functions.

use smallvec::SmallVec;

use super::analyzer::Analyzer;
use super::mismatch::undefined;
use super::resources::pack;
use super::symbols::{Meaning, Role, Storage};
use super::variables::storage;
use crate::code::Code;
use crate::finding::Finding;
use crate::isa::limit::{PARAMETER_BYTES, SMALL_PARAMETER_BYTES};
use crate::isa::{Feature, Space};
use crate::syntax::{Function, Linkage, Listener, Variable};
use crate::text::Span;

/// What calls and totals need to know of a function.
#[derive(Clone)]
pub(super) struct Callee {
    pub(super) name: Span,
    pub(super) is_kernel: bool,
    /// The results, and then the parameters.
    signature: SmallVec<[Storage; 4]>,
    result_count: usize,
    /// False if a syntax error may have hidden parameters.
    pub(super) is_whole: bool,
    pub(super) directives: Vec<Span>,
    pub(super) linkage: Linkage,
    has_body: bool,
    is_alias: bool,
    returns: bool,
}

impl Callee {
    fn new(function: &Function) -> Self {
        let signature = variables(function).map(|(variable, role)| storage(variable, role));
        Self {
            name: function.name,
            is_kernel: function.is_kernel,
            signature: signature.collect(),
            result_count: function.results.len(),
            is_whole: function.is_whole,
            directives: function
                .directives
                .iter()
                .map(|directive| directive.name)
                .collect(),
            linkage: function.linkage,
            has_body: function.has_body,
            is_alias: false,
            returns: function.directive(".noreturn").is_none(),
        }
    }

    pub(super) fn results(&self) -> &[Storage] {
        &self.signature[..self.result_count]
    }

    pub(super) fn parameters(&self) -> &[Storage] {
        &self.signature[self.result_count..]
    }

    fn has_shape_of(&self, other: &Self) -> bool {
        let same = self.is_kernel == other.is_kernel && self.signature == other.signature;
        same || !self.is_whole || !other.is_whole
    }
}

/// The results, and then the parameters.
fn variables(function: &Function) -> impl Iterator<Item = (&Variable, Role)> {
    let role = if function.is_kernel {
        Role::KernelParameter
    } else {
        Role::Parameter
    };
    let results = function.results.iter().map(|result| (result, Role::Result));
    results.chain(function.parameters.iter().map(move |one| (one, role)))
}

impl Analyzer<'_> {
    pub(super) fn declare_function(&mut self, function: &Function) {
        let index = self.enter_name(Callee::new(function));
        self.check_linkage(function);
        self.check_directives(function);
        if function.is_kernel {
            self.check_parameter_bytes(function.name, index);
            self.registers.open_kernel(function, index);
        }
        self.check_parameter_lists(function);
        let outer = self.current.replace(index);
        self.open();
        for (variable, role) in variables(function) {
            self.declare_variable(variable, role);
            if function.has_body {
                self.check_allocation(variable, role);
            }
        }
        if !function.has_body {
            self.close();
            self.current = outer;
        }
    }

    pub(super) fn add_prototype(&mut self, prototype: &Function) -> usize {
        self.check_directives(prototype);
        prototype
            .results
            .iter()
            .for_each(|result| self.check_variable(result, Role::Result));
        prototype
            .parameters
            .iter()
            .for_each(|parameter| self.check_variable(parameter, Role::Parameter));
        self.functions.push(Callee {
            linkage: Linkage::Extern,
            ..Callee::new(prototype)
        });
        self.functions.len() - 1
    }

    /// Gives the function its name, or joins it with an earlier declaration. Returns its index.
    fn enter_name(&mut self, new: Callee) -> usize {
        let name = new.name;
        let Some(Meaning::Function(index)) =
            self.symbols.clash(name, None).map(|symbol| symbol.meaning)
        else {
            self.declare(name, None, Meaning::Function(self.functions.len()));
            self.functions.push(new);
            return self.functions.len() - 1;
        };
        if let Some((code, why)) = conflict(&self.functions[index], &new) {
            self.refuse(code, name, format!("{} {why}", self.quote(name)));
        }
        if new.has_body {
            self.functions[index] = new;
        }
        index
    }

    fn check_parameter_lists(&mut self, function: &Function) {
        let mut before_last = function.parameters.iter().rev().skip(1);
        if let Some(open) = before_last
            .find(|parameter| !function.is_kernel && parameter.dimensions.contains(&None))
        {
            self.refuse(
                Code::InvalidDeclaration,
                open.name,
                "only the last parameter can be an array of unstated length",
            );
        }
        if let Some(result) = function
            .results
            .iter()
            .find(|result| function.results.len() > 1 && result.space != Space::Reg)
        {
            self.refuse(
                Code::InvalidDeclaration,
                result.name,
                "a function with several results returns them in `.reg`",
            );
        }
    }

    /// Only an `.extern` function is left to the linker.
    pub(super) fn never_defined(&self) -> impl Iterator<Item = Finding> {
        let is_missing = |function: &&Callee| {
            function.is_whole
                && !(function.has_body || function.is_alias || function.linkage == Linkage::Extern)
        };
        self.functions
            .iter()
            .filter(|_| !self.extent.is_fragment() && !self.is_cut_short)
            .filter(is_missing)
            .map(|function| {
                let message = format!(
                    "{} is declared, but never defined",
                    self.quote(function.name)
                );
                Finding::error(Code::UndefinedName, function.name, message)
                    .help("Declare it `.extern` if another module defines it.".to_owned())
            })
    }

    fn check_linkage(&mut self, function: &Function) {
        match function.linkage {
            Linkage::Extern if function.has_body => self.refuse(
                Code::InvalidDeclaration,
                function.name,
                "an `.extern` function has no body",
            ),
            Linkage::Common => self.refuse(
                Code::InvalidDeclaration,
                function.name,
                "only `.global` variables can be `.common`",
            ),
            Linkage::Weak => self.feature(Feature::Weak, function.name),
            _ => {}
        }
    }

    fn check_directives(&mut self, function: &Function) {
        for directive in &function.directives {
            let (rule, name) = (directive.rule, directive.rule.name);
            let mut refuse =
                |span, message: String| self.refuse(Code::InvalidDirective, span, message);
            let has = |other: &str| function.directive(other).is_some();
            if let Some(other) = rule.excludes.filter(|other| has(other)) {
                refuse(
                    directive.name,
                    format!("a kernel takes `{other}` or `{name}`, not both"),
                );
            }
            for other in rule.needs.iter().filter(|other| !has(other)) {
                refuse(
                    directive.name,
                    format!("`{name}` needs `{other}` on the same kernel"),
                );
            }
            if rule.feature == Feature::NoReturn && !function.results.is_empty() {
                let message = "a function with a result cannot be `.noreturn`";
                refuse(directive.name, message.to_owned());
            }
            let range = rule.least..=rule.most;
            let mut values = directive.values.iter();
            if let Some(number) = values.find(|number| !range.contains(&(number.value as u32))) {
                refuse(
                    number.span,
                    format!(
                        "`{name}` needs a value from {} to {}",
                        rule.least, rule.most
                    ),
                );
            }
        }
    }

    fn check_parameter_bytes(&mut self, name: Span, index: usize) {
        let bytes = pack(self.functions[index].parameters().iter());
        if bytes > PARAMETER_BYTES {
            let message = format!(
                "{} has {bytes} bytes of parameters; a kernel takes at most {PARAMETER_BYTES}",
                self.quote(name)
            );
            self.refuse(Code::ResourceLimit, name, message);
        } else if bytes > SMALL_PARAMETER_BYTES {
            self.feature(Feature::LargeParameters, name);
        }
    }

    /// ptxas crashes on this. After another error, the call may only have been skipped.
    pub(super) fn refuse_unreturned(&mut self, declared: Span, span: Span) {
        if self.faults.errors == 0 && !self.extent.is_fragment() {
            let message = format!(
                "{} is read, but no call before this returns its result there",
                self.quote(declared)
            );
            self.refuse(Code::CallMismatch, span, message);
        }
    }

    pub(super) fn declare_alias(&mut self, alias: Span, function: Span) {
        let (first, second) = (self.device_function(alias), self.device_function(function));
        let Some((first, second)) = first.zip(second) else {
            return;
        };
        // This changes an earlier declaration, which facts cannot tell.
        self.has_facts = false;
        self.functions[first].is_alias = true;
        let why = match (&self.functions[first], &self.functions[second]) {
            (alias, _) if alias.has_body => "an alias has no body of its own",
            (_, function) if function.linkage == Linkage::Weak => {
                "a `.weak` function cannot have an alias"
            }
            (alias, function) if !alias.has_shape_of(function) => {
                "an alias has the same parameters as its function"
            }
            _ => return,
        };
        self.refuse(Code::InvalidDeclaration, alias, why);
    }

    /// The `.func` called `name`. If there is none, that is reported.
    pub(super) fn device_function(&mut self, name: Span) -> Option<usize> {
        match self
            .symbols
            .find(name.of(self.source))
            .map(|symbol| symbol.meaning)
        {
            Some(Meaning::Function(index)) if !self.functions[index].is_kernel => {
                return Some(index);
            }
            Some(_) => self.refuse(
                Code::InvalidDeclaration,
                name,
                format!("{} is not a device function", self.quote(name)),
            ),
            None if self.extent.is_fragment() => {}
            None => self
                .faults
                .add_error(name, || undefined(name, &self.symbols, self.source)),
        }
        None
    }
}

/// Why a function that is declared as `old` cannot be declared again as `new`.
fn conflict(old: &Callee, new: &Callee) -> Option<(Code, &'static str)> {
    if old.has_body {
        return Some((Code::DuplicateName, "is already defined"));
    }
    let why = if !old.has_shape_of(new) {
        "was declared before with other parameters"
    } else if old.linkage == Linkage::Extern && new.has_body {
        "was declared `.extern`, so it cannot be defined here"
    } else if old.linkage != new.linkage && new.linkage != Linkage::Internal && new.has_body {
        "was declared before with another linkage"
    } else if old.returns != new.returns {
        "must be `.noreturn` in all its declarations or in none"
    } else {
        return None;
    };
    Some((Code::InvalidDeclaration, why))
}
