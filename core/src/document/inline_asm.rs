//! Turns the `asm` statements of C++ source into one PTX fragment, as the compiler would. Each
//! becomes a block that declares its operands: `{ .reg .f32 %0; … }`.

use super::cpp::{self, Kind, Operand, Statement};
use super::stitched::{Provenance, Stitched};
use crate::analysis::{Analysis, Extent, Room, has_sure_instruction, read};
use crate::code::Code;
use crate::finding::Finding;
use crate::limits;
use crate::text::Span;

/// The register type of each constraint letter.
const CONSTRAINTS: [(u8, &str); 6] = [
    (b'h', "b16"),
    (b'r', "b32"),
    (b'l', "b64"),
    (b'q', "b128"),
    (b'f', "f32"),
    (b'd', "f64"),
];

/// What cannot stand in a block. `asm` outside a function may hold these.
const MODULE_LEVEL: [&str; 6] = [
    ".version", ".target", ".entry", ".func", ".visible", ".weak",
];

/// Directives that no host assembler writes so.
const DECLARATIONS: [&str; 7] = [
    ".reg",
    ".pragma",
    ".shared",
    ".param",
    ".entry",
    ".visible",
    ".global .",
];

pub(super) struct InlineAsm {
    pub(super) ptx: Stitched,
    /// Where in that a number stands in for an `"n"` operand that is no literal.
    unknown_constants: Vec<Span>,
    /// The first statement's keyword.
    pub(super) start: Span,
    /// Warnings for the statements that are left out, with spans into the C++.
    pub(super) unchecked: Vec<Finding>,
    pub(super) unchecked_count: usize,
    /// How many statements are for the host, or only name a symbol.
    pub(super) foreign: usize,
}

impl InlineAsm {
    /// `None` if `source` has no `asm` statement.
    pub(super) fn read(source: &[u8]) -> Option<Self> {
        let mut statements = cpp::statements(source).peekable();
        let mut asm = Self {
            ptx: Stitched::default(),
            unknown_constants: Vec::new(),
            start: statements.peek()?.keyword,
            unchecked: Vec::new(),
            unchecked_count: 0,
            foreign: 0,
        };
        // An empty text would be refused as no PTX.
        asm.ptx.push(b"{}\n", asm.start, Provenance::Made);
        for statement in statements {
            let block = Block::new(source, &statement);
            if block.is_foreign() {
                asm.foreign += 1;
                continue;
            }
            match block.write() {
                Ok(block) => asm.ptx.copy(&block, 0..block.text.len()),
                Err(obstacle) => asm.leave_out(statement.keyword, obstacle),
            }
        }
        asm.unknown_constants = asm.ptx.spans_of(Provenance::Unknown);
        Some(asm)
    }

    pub(super) fn analyze(&self) -> Analysis<'_> {
        let extent = Extent::Statements {
            unknown_constants: &self.unknown_constants,
        };
        read(&self.ptx.text, extent, Room::default())
    }

    fn leave_out(&mut self, keyword: Span, obstacle: &str) {
        self.unchecked_count += 1;
        if self.unchecked.len() < limits::DIAGNOSTICS {
            let message = format!("this statement is not checked, since {obstacle}");
            self.unchecked
                .push(Finding::warning(Code::NotChecked, keyword, message));
        }
    }
}

/// One statement on its way to PTX.
struct Block<'a> {
    source: &'a [u8],
    statement: &'a Statement,
    /// The string literals, joined, with their escapes read.
    template: Stitched,
}

impl<'a> Block<'a> {
    fn new(source: &'a [u8], statement: &'a Statement) -> Self {
        Self {
            source,
            statement,
            template: template(source, statement),
        }
    }

    /// Whether nothing marks the text as PTX. Host code and symbol labels are written with `asm`
    /// too. Braces alone are kept, since they may pair with those of another statement.
    fn is_foreign(&self) -> bool {
        let text = &self.template.text;
        let is_braces = text.iter().all(|byte| b"{}; \t\r\n".contains(byte));
        let declares = || {
            DECLARATIONS
                .iter()
                .any(|word| memchr::memmem::find(text, word.as_bytes()).is_some())
        };
        let is_ptx = has_sure_instruction(text) || declares();
        // A macro may hold what would tell.
        let may_be_ptx = self.statement.obstacle.is_some()
            && (text.is_empty() || text.iter().any(|byte| b".;".contains(byte)));
        !(is_ptx || may_be_ptx || is_braces && text.iter().any(|byte| b"{}".contains(byte)))
    }

    fn write(&self) -> Result<Stitched, &'static str> {
        self.statement.obstacle.map_or(Ok(()), Err)?;
        let template = &self.template;
        if MODULE_LEVEL.iter().any(|word| {
            template
                .text
                .trim_ascii_start()
                .starts_with(word.as_bytes())
        }) {
            return Err("it stands outside any function");
        }
        let mut block = Stitched::default();
        block.push(b"{\n", self.statement.keyword, Provenance::Made);
        for (number, operand) in self.statement.operands.iter().enumerate() {
            if let Some(ty) = self.register_type(operand)? {
                block.push(
                    format!(".reg .{ty} %{number};\n").as_bytes(),
                    operand.constraint,
                    Provenance::Made,
                );
            }
        }
        self.substitute(&mut block)?;
        let length = template.text.len();
        let end = template.source_span(&(length.saturating_sub(1)..length));
        block.push(b"\n}\n", Span::new(end.start, end.end), Provenance::Made);
        Ok(block)
    }

    /// `None` for a constant.
    fn register_type(&self, operand: &Operand) -> Result<Option<&'static str>, &'static str> {
        let mut letters = operand
            .constraint
            .of(self.source)
            .iter()
            .filter(|byte| !b"=+&".contains(byte));
        let letter = letters.next().filter(|_| letters.next().is_none());
        match (
            letter,
            CONSTRAINTS.iter().find(|(known, _)| Some(known) == letter),
        ) {
            (_, Some((_, ty))) => Ok(Some(ty)),
            (Some(b'n' | b'i'), _) => Ok(None),
            (Some(b'C'), _) => Err("part of its text is an operand"),
            _ => Err("a constraint is none of `h`, `r`, `l`, `q`, `f`, `d` and `n`"),
        }
    }

    /// Copies the template, with each `%` sequence replaced.
    fn substitute(&self, block: &mut Stitched) -> Result<(), &'static str> {
        let (template, mut copied) = (&self.template, 0);
        for start in memchr::memchr_iter(b'%', &template.text) {
            if start < copied {
                continue;
            }
            let rest = &template.text[start + 1..];
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let end = start + 1 + digits.max(1);
            let replacement = match rest {
                [b'%', ..] => template
                    .provenance(start)
                    .map(|same| ("%".to_owned(), same)),
                [b'=', ..] => Some(("0".to_owned(), Provenance::Made)),
                _ if digits > 0 => self.operand(&template.text, start..end)?,
                _ => None,
            };
            if let Some((text, provenance)) = replacement {
                let origin = template.source_span(&(start..end));
                block.copy(template, copied..start);
                block.push(
                    text.as_bytes(),
                    Span::new(origin.start, origin.end),
                    provenance,
                );
                copied = end;
            }
        }
        block.copy(template, copied..template.text.len());
        Ok(())
    }

    /// What stands for the `%N` at `at`. A register keeps that name.
    fn operand(
        &self,
        template: &[u8],
        at: std::ops::Range<usize>,
    ) -> Result<Option<(String, Provenance)>, &'static str> {
        let number = String::from_utf8_lossy(&template[at.start + 1..at.end])
            .parse()
            .unwrap_or(usize::MAX);
        let Some(operand) = self.statement.operands.get(number) else {
            return Ok(Some(("% ".to_owned(), Provenance::Surplus)));
        };
        let is_constant = self.register_type(operand)?.is_none();
        if let Some(literal) = integer(operand.expression.of(self.source)).filter(|_| is_constant) {
            return Ok(Some((literal.to_owned(), Provenance::Made)));
        }
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
        if is_constant
            && (template[..at.start].last().is_some_and(is_in_word)
                || template.get(at.end).is_some_and(is_in_word))
        {
            return Err("an operand spells part of a word");
        }
        Ok(is_constant.then(|| ("1".to_owned(), Provenance::Unknown)))
    }
}

fn template(source: &[u8], statement: &Statement) -> Stitched {
    let mut template = Stitched::default();
    for token in &statement.template {
        let is_raw = token.kind == Kind::Text { is_raw: true };
        let (mut position, end) = (token.span.start as usize, token.span.end as usize);
        while position < end {
            let (text, length) = first_character(&source[position..end], is_raw);
            let span = Span::new(position, position + length);
            template.push(text, span, Provenance::Literal { is_raw });
            position += length;
        }
    }
    template
}

/// What the start of a literal's inside means, and how many bytes say so.
fn first_character(inside: &[u8], is_raw: bool) -> (&[u8], usize) {
    match inside {
        [b'\\', ..] if is_raw => (b"\\", 1),
        [b'\\', b'\r', b'\n', ..] => (b"", 3),
        [b'\\', b'\n', ..] => (b"", 2),
        [b'\\', b'n', ..] => (b"\n", 2),
        [b'\\', b't', ..] => (b"\t", 2),
        [b'\\', b'r', ..] => (b"\r", 2),
        [b'\\', ..0x80, ..] => (&inside[1..2], 2),
        _ => {
            let length = 1 + inside[1..]
                .iter()
                .take(3)
                .take_while(|byte| **byte & 0xC0 == 0x80)
                .count();
            (&inside[..length], length)
        }
    }
}

/// An integer literal, without the suffix that C++ allows.
fn integer(expression: &[u8]) -> Option<&str> {
    let literal = str::from_utf8(expression)
        .ok()?
        .trim()
        .trim_end_matches(['u', 'U', 'l', 'L']);
    let magnitude = literal.strip_prefix('-').unwrap_or(literal);
    let (digits, radix) = magnitude
        .strip_prefix("0x")
        .map_or((magnitude, 10), |digits| (digits, 16));
    u64::from_str_radix(digits, radix)
        .is_ok()
        .then_some(literal)
}
