//! Words what the lexer and the parser could not read.

use super::analyzer::Analyzer;
use crate::code::Code;
use crate::diagnostic::{Edit, Fix};
use crate::finding::Finding;
use crate::isa::Feature;
use crate::prose::quote;
use crate::syntax::{Missing, Oddity, SyntaxError};
use crate::text::Span;

pub(super) fn syntax_error(error: SyntaxError, source: &[u8]) -> Finding {
    match error {
        SyntaxError::Expected { what, found } => {
            let message = match found.of(source) {
                [] => format!("expected {what}, but the file ends here"),
                [b'/', b'*', ..] => "this comment is never closed".to_owned(),
                text => format!("expected {what}, found {}", quote(text)),
            };
            let is_comment = found.of(source).starts_with(b"/*");
            Finding::error(
                Code::Syntax,
                if is_comment {
                    Span {
                        end: found.start + 2,
                        ..found
                    }
                } else {
                    found
                },
                message,
            )
        }
        SyntaxError::Missing(missing) => missing_mark(missing, source),
        SyntaxError::Unpaired(brace) => {
            let message = match brace.of(source) {
                b"{" => "this `{` is never closed",
                _ => "this `}` closes nothing",
            };
            Finding::error(Code::Syntax, brace, message)
        }
        SyntaxError::Invalid(message, span) => Finding::error(Code::Syntax, span, message),
        SyntaxError::Limit { what, limit, at } => {
            let message = format!(
                "caniptx reads at most {limit} {what}, so the rest of the file is not checked"
            );
            Finding::error(Code::TooLarge, at, message)
        }
    }
}

pub(super) fn missing_mark(missing: Missing, source: &[u8]) -> Finding {
    let Missing {
        mark,
        after,
        statement,
    } = missing;
    let message = match mark {
        "+" => "a negative offset is written `+-`, as in `[a+-4]`".to_owned(),
        _ => format!("`{mark}` is missing after {}", quote(after.of(source))),
    };
    let finding = Finding::error(Code::Syntax, after, message);
    let fix = Fix::replace(format!("Add {mark}"), after.after(), mark);
    match statement {
        Some(statement) => finding.within(statement).fix(fix),
        None => finding.fix(fix.risking("It is a guess: the slip may be another.")),
    }
}

/// An edit takes far more memory than a space does, so spaces that stand close share one.
fn plain_spaces(spaces: &[Span], source: &[u8]) -> Vec<Edit> {
    const CLOSE: u32 = 100;
    let between = |a: &Span, b: &Span| &source[a.end as usize..b.start as usize];
    let runs = spaces.chunk_by(|a, b| b.start - a.end < CLOSE && between(a, b).is_ascii());
    let edit = |run: &[Span]| {
        let kept = run
            .windows(2)
            .flat_map(|pair| between(&pair[0], &pair[1]).iter().chain(b" "));
        let text: String = b" "
            .iter()
            .chain(kept)
            .map(|byte| char::from(*byte))
            .collect();
        Edit::new(run[0].to(run[run.len() - 1]), text)
    };
    runs.map(edit).collect()
}

impl Analyzer<'_> {
    pub(super) fn note_oddity(&mut self, oddity: Oddity, span: Span) {
        match oddity {
            Oddity::NotAsciiComment => self.requirements.note_feature(Feature::NotAscii, span),
            Oddity::NotAsciiString => self
                .requirements
                .note_feature(Feature::NotAsciiString, span),
            Oddity::TrailingNul => self.requirements.note_feature(Feature::TrailingNul, span),
            Oddity::UnicodeSpace => self.unicode_spaces.push(span),
            Oddity::ByteOrderMark => {
                let finding = Finding::error(
                    Code::Encoding,
                    span,
                    "the file starts with a byte-order mark, which ptxas refuses",
                );
                let finding = finding.help("Save it as UTF-8 without a signature.".to_owned());
                self.faults
                    .add(finding.fix(Fix::replace("Remove the byte-order mark", span, "")));
            }
        }
    }

    /// One error for all of them, since they have one cause.
    pub(super) fn report_unicode_spaces(&mut self) {
        let Some(&first) = self.unicode_spaces.first() else {
            return;
        };
        let character = String::from_utf8_lossy(first.of(self.source))
            .chars()
            .next()
            .unwrap_or(' ');
        let message = format!(
            "ptxas refuses U+{:04X}, an invisible space that web pages leave in copied text ({} in this file)",
            u32::from(character),
            self.unicode_spaces.len(),
        );
        let fix = Fix {
            edits: plain_spaces(&self.unicode_spaces, self.source),
            ..Fix::replace("Replace them with plain spaces", first, " ")
        };
        self.faults
            .add(Finding::error(Code::Encoding, first, message).fix(fix));
    }
}
