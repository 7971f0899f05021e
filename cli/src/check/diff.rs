//! `--diff`: a patch that `git apply` and `patch` take, whatever the bytes.

use std::path::{Component, Path};
use std::time::{Duration, Instant};
use std::{env, fs};

use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag, capture_diff_slices_deadline, group_diff_ops};

use crate::output::{BAD, GOOD, STRONG, paint, printable};

/// After this long the diff settles for longer hunks. It is still right.
const PATIENCE: Duration = Duration::from_secs(2);

const CONTEXT_LINES: usize = 3;

/// A unified diff, or nothing if the texts are the same.
pub fn unified(path: &Path, old: &[u8], new: &[u8]) -> Vec<u8> {
    if old == new {
        return Vec::new();
    }
    let name = name(path);
    let mut patch = format!("--- {name}\n+++ {name}\n").into_bytes();
    let (old, new) = (lines(old), lines(new));
    let deadline = Some(Instant::now() + PATIENCE);
    let steps = capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline);
    for hunk in group_diff_ops(steps, CONTEXT_LINES) {
        patch.extend(format!("{}\n", UnifiedHunkHeader::new(&hunk)).bytes());
        for change in hunk.iter().flat_map(|step| step.iter_changes(&old, &new)) {
            patch.push(match change.tag() {
                ChangeTag::Equal => b' ',
                ChangeTag::Delete => b'-',
                ChangeTag::Insert => b'+',
            });
            patch.extend(change.value());
            if !change.value().ends_with(b"\n") {
                patch.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    patch
}

/// Only a line feed ends a line, as in git.
fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|byte| *byte == b'\n').collect()
}

/// The file that `path` leads to, from the current folder if it lies in that. `./` is a first part
/// for `git apply` and `patch -p1` to drop, and does `patch -p0` no harm.
fn name(path: &Path) -> String {
    let here = env::current_dir().and_then(fs::canonicalize).ok();
    let real = fs::canonicalize(path).ok();
    let within = real
        .as_ref()
        .zip(here)
        .and_then(|(real, here)| real.strip_prefix(here).ok());
    let Some(within) = within else {
        return quoted(path.as_os_str().as_encoded_bytes());
    };
    let parts = [Component::CurDir].into_iter().chain(within.components());
    let parts: Vec<&[u8]> = parts
        .map(|part| part.as_os_str().as_encoded_bytes())
        .collect();
    quoted(&parts.join(&b'/'))
}

/// As git writes a name: in quotes, with octal escapes, unless all of it is plain.
fn quoted(name: &[u8]) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_graphic() && !b"\"\\".contains(byte);
    let spell = |byte: &u8| match is_plain(byte) || *byte == b' ' {
        true => char::from(*byte).to_string(),
        false => format!("\\{byte:03o}"),
    };
    let spelt: String = name.iter().map(spell).collect();
    if name.iter().all(is_plain) {
        spelt
    } else {
        format!("\"{spelt}\"")
    }
}

/// The patch for a terminal: in colour, and with no byte that could steer it.
pub fn shown(patch: &[u8]) -> String {
    let line = |line: &str| {
        let text = printable(line);
        let painted = match line.as_bytes().first() {
            Some(b'+') => paint(GOOD, text),
            Some(b'-') => paint(BAD, text),
            Some(b'@') => paint(STRONG, text),
            _ => text,
        };
        painted + "\n"
    };
    String::from_utf8_lossy(patch).lines().map(line).collect()
}
