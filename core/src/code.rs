//! The stable code of each kind of diagnostic. `docs/diagnostics.md` explains them.

macro_rules! codes {
    ($($variant:ident = $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Code { $($variant,)* }

        const TEXTS: &[&str] = &[$($text,)*];
    };
}

codes! {
    NotPtx = "not-ptx",
    Encoding = "encoding",
    TooLarge = "too-large",
    Syntax = "syntax",
    InvalidHeader = "invalid-header",
    UnsupportedVersion = "unsupported-version",
    UnsupportedTarget = "unsupported-target",
    VersionBelowTarget = "version-below-target",
    UnsupportedArch = "unsupported-arch",
    TargetArchMismatch = "target-arch-mismatch",
    UnknownInstruction = "unknown-instruction",
    UnknownModifier = "unknown-modifier",
    MissingModifier = "missing-modifier",
    IllegalModifier = "illegal-modifier",
    IllegalType = "illegal-type",
    OperandCount = "operand-count",
    OperandType = "operand-type",
    OperandValue = "operand-value",
    AddressSpace = "address-space",
    UndefinedName = "undefined-name",
    DuplicateName = "duplicate-name",
    InvalidDeclaration = "invalid-declaration",
    InvalidInitializer = "invalid-initializer",
    InvalidDirective = "invalid-directive",
    CallMismatch = "call-mismatch",
    NeedsVersion = "needs-version",
    NeedsToolkit = "needs-toolkit",
    NeedsSuffix = "needs-suffix",
    NotOnTarget = "not-on-target",
    Removed = "removed",
    ResourceLimit = "resource-limit",
    AddressSize = "address-size",
    MixedCtaGroup = "mixed-cta-group",
    IgnoredSetmaxnreg = "ignored-setmaxnreg",
    NeedsLinking = "needs-linking",
    Lenient = "lenient",
    NotChecked = "not-checked",
    LowPrecision = "low-precision",
    Fragment = "fragment",
}

impl Code {
    pub(crate) fn text(self) -> &'static str {
        TEXTS[self as usize]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_explains_every_code() {
        let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/diagnostics.md");
        let manual = std::fs::read_to_string(manual).unwrap();
        for code in super::TEXTS {
            assert!(manual.contains(&format!("| `{code}` |")), "{code}");
        }
    }
}
