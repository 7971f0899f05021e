//! Reads a large file with few page faults, to which most of the time would otherwise go.

use std::fs::File;
use std::ops::Deref;
use std::os::unix::fs::FileExt;
use std::thread;

use memmap2::{MmapMut, MmapOptions};

const HUGE_PAGE: usize = 2 << 20;

/// A smaller file has too few pages to gain by it.
pub const SMALLEST: u64 = 256 << 10;

/// A smaller file loses by huge pages on a virtual machine, whose host has to supply each anew.
const HUGE_FILE: usize = 16 << 20;

/// A copy of a file, in memory that is mapped for it alone.
pub struct Pages {
    memory: MmapMut,
    length: usize,
}

impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.memory[..self.length]
    }
}

/// `None` if anything is amiss, such as a length that has changed.
pub fn read(file: &File, length: usize) -> Option<Pages> {
    let memory = if length < HUGE_FILE {
        into_ready_pages(file, length)?
    } else {
        into_huge_pages(file, length)?
    };
    let is_whole = file.read_at(&mut [0], length as u64).ok()? == 0;
    is_whole.then_some(Pages { memory, length })
}

fn into_ready_pages(file: &File, length: usize) -> Option<MmapMut> {
    let mut memory = MmapOptions::new().len(length).populate().map_anon().ok()?;
    file.read_exact_at(&mut memory, 0).ok()?;
    Some(memory)
}

/// Two threads share the copying.
fn into_huge_pages(file: &File, length: usize) -> Option<MmapMut> {
    let mut memory = MmapMut::map_anon(length.next_multiple_of(HUGE_PAGE)).ok()?;
    // A kernel without them gives small pages.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    let middle = length / 2;
    let (first, second) = memory[..length].split_at_mut(middle);
    thread::scope(|scope| {
        let read_second = || file.read_exact_at(second, middle as u64).ok();
        let other = thread::Builder::new().spawn_scoped(scope, read_second);
        file.read_exact_at(first, 0).ok()?;
        other.ok()?.join().ok()?
    })?;
    Some(memory)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn it_gives_the_whole_file_or_nothing() {
        for length in [5, HUGE_FILE - 1, HUGE_FILE, HUGE_FILE + 1] {
            let bytes: Vec<u8> = (0..length).map(|index| (index % 251) as u8).collect();
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(&bytes).unwrap();
            assert!(*read(&file, length).unwrap() == bytes);
            assert!(read(&file, length - 1).is_none());
            assert!(read(&file, length + 1).is_none());
        }
    }
}
