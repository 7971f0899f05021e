//! Reads a file, or standard input for `-`.

#[cfg(unix)]
mod large;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use caniptx_service::Bytes;

use crate::status::Trouble;

/// Five times the largest real module that we know of. It also stops a device that never ends.
const LARGEST_INPUT: u64 = 1 << 30;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file is copied and never mapped, since another program may cut it short meanwhile.
pub fn read(path: &Path) -> Result<Vec<u8>, Trouble> {
    let bytes = if is_stdin(path) {
        read_bounded(io::stdin().lock(), 0)
    } else {
        File::open(path).and_then(|file| read_bounded(&file, file.metadata()?.len()))
    };
    bytes.map_err(|error| unreadable(path, error))
}

/// As [`read`], for a text to analyse. It is faster on a large file.
pub fn read_source(path: &Path) -> Result<Bytes, Trouble> {
    #[cfg(unix)]
    if !is_stdin(path)
        && let Ok(length @ large::SMALLEST..=LARGEST_INPUT) = path.metadata().map(|file| file.len())
        && let Ok(file) = File::open(path)
        && let Some(pages) = large::read(&file, length as usize)
    {
        return Ok(Bytes::new(pages));
    }
    read(path).map(Bytes::from)
}

/// Unpacks gzip, and leaves other bytes as they are.
pub fn unpacked(bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    if !bytes.starts_with(b"\x1f\x8b") {
        return Ok(bytes);
    }
    let unpacked = read_bounded(flate2::read::MultiGzDecoder::new(&*bytes), 0);
    unpacked.map_err(|error| format!("it is gzip, and does not unpack: {error}"))
}

pub fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Trouble {
    Trouble::new(format!("cannot read {}: {cause}", path.display()))
}

fn read_bounded(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is larger than {} GiB", LARGEST_INPUT >> 30));
    if expected > LARGEST_INPUT {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected as usize);
    match reader.take(LARGEST_INPUT + 1).read_to_end(&mut bytes)? as u64 {
        ..=LARGEST_INPUT => Ok(bytes),
        _ => Err(too_large()),
    }
}
