//! Every limit on what the checker reads and reports. Each lies far above real use.

/// The largest module, in bytes.
pub(crate) const SOURCE_BYTES: usize = 1 << 30;

/// How deep blocks, initialisers and constant expressions may nest.
pub(crate) const NESTING: usize = 200;

/// The most operands, with the elements of vectors and lists, in one statement.
pub(crate) const OPERANDS: usize = 10_000;

/// The longest opcode with its modifiers, in bytes.
pub(crate) const OPCODE_BYTES: usize = 1000;

/// The most errors, and separately the most warnings, that a report lists. It counts them all.
pub(crate) const DIAGNOSTICS: usize = 10_000;

/// The most distinct spellings whose legal neighbours are remembered. Others are searched for anew.
pub(crate) const REMEMBERED_SPELLINGS: usize = 2000;

/// The most functions, calls and shared variables visited to total all of a module's kernels.
pub(crate) const CALL_STEPS: usize = 5_000_000;

/// The most text in a share link, in bytes. A link that inflates to more is refused.
pub(crate) const LINK_TEXT_BYTES: usize = 1 << 20;

/// The longest compressed text in a share link, in characters.
pub(crate) const LINK_CHARACTERS: usize = 64_000;
