//! Spans, lines and encodings. Nothing here knows PTX.

mod lines;
mod span;
mod utf16;

pub(crate) use lines::Cursor;
pub(crate) use span::Span;
pub(crate) use utf16::Utf16;
