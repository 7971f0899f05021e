//! Turns byte offsets into lines and columns, in one pass over the source.

pub(crate) struct Cursor<'a> {
    source: &'a [u8],
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(source: &'a [u8]) -> Self {
        Self {
            source,
            offset: 0,
            line: 1,
            column: 1,
        }
    }

    /// Offsets must not decrease from one call to the next.
    pub(crate) fn position(&mut self, offset: usize) -> (usize, usize) {
        let mut passed = &self.source[self.offset..offset];
        if let Some(last_break) = memchr::memrchr(b'\n', passed) {
            self.line += memchr::memchr_iter(b'\n', passed).count();
            self.column = 1;
            passed = &passed[last_break + 1..];
        }
        let starts_character = |byte: &&u8| **byte & 0xC0 != 0x80;
        self.column += passed.iter().filter(starts_character).count();
        self.offset = offset;
        (self.line, self.column)
    }
}
