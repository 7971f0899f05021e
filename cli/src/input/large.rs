//! Reads a large file into huge pages. With small ones, most of the time goes to page faults.

use std::fs::File;
use std::ops::Deref;
use std::os::unix::fs::FileExt;
use std::thread;

use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// A smaller file gains little, and on a virtual machine, whose host has to supply each huge page
/// anew, it loses.
pub const SMALLEST: u64 = 16 << 20;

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
    let mut memory = MmapMut::map_anon(length.next_multiple_of(HUGE_PAGE)).ok()?;
    // A kernel without them gives small pages.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    read_halves(file, &mut memory[..length])?;
    let is_whole = file.read_at(&mut [0], length as u64).ok()? == 0;
    is_whole.then_some(Pages { memory, length })
}

/// Two threads share the copying.
fn read_halves(file: &File, bytes: &mut [u8]) -> Option<()> {
    let middle = bytes.len() / 2;
    let (first, second) = bytes.split_at_mut(middle);
    thread::scope(|scope| {
        let read_second = || file.read_exact_at(second, middle as u64).ok();
        let other = thread::Builder::new().spawn_scoped(scope, read_second);
        file.read_exact_at(first, 0).ok()?;
        other.ok()?.join().ok()?
    })
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn it_gives_the_whole_file_or_nothing() {
        for length in [5, HUGE_PAGE, HUGE_PAGE + 1] {
            let bytes: Vec<u8> = (0..length).map(|index| (index % 251) as u8).collect();
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(&bytes).unwrap();
            assert!(*read(&file, length).unwrap() == bytes);
            assert!(read(&file, length - 1).is_none());
            assert!(read(&file, length + 1).is_none());
        }
    }
}
