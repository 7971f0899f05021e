//! Turns the arguments into a list of files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::input;
use crate::status::Trouble;

/// The files in the order given, each folder's sorted by name, and what went wrong in the folders.
pub fn expand(arguments: &[PathBuf]) -> Result<(Vec<PathBuf>, Vec<Trouble>), Trouble> {
    if arguments
        .iter()
        .filter(|path| input::is_stdin(path))
        .count()
        > 1
    {
        return Err(Trouble::new("standard input (-) can be read only once"));
    }
    let (mut files, mut troubles) = (Vec::new(), Vec::new());
    for argument in arguments {
        match !input::is_stdin(argument) && argument.is_dir() {
            true => search(argument, &mut files, &mut troubles),
            false => files.push(argument.clone()),
        }
    }
    Ok((files, troubles))
}

/// Keeps the first of the paths that lead to one file.
pub fn drop_repeats(files: &mut Vec<PathBuf>) {
    let mut seen = HashSet::new();
    files.retain(|path| path.canonicalize().map_or(true, |real| seen.insert(real)));
}

fn search(folder: &Path, files: &mut Vec<PathBuf>, troubles: &mut Vec<Trouble>) {
    let before = files.len() + troubles.len();
    // Links are followed, and a folder that several lead to is searched once.
    let mut seen = HashSet::new();
    let is_new = |entry: &DirEntry| {
        !entry.file_type().is_dir()
            || entry
                .path()
                .canonicalize()
                .map_or(true, |real| seen.insert(real))
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_new) {
        match entry {
            Ok(entry) if is_ptx_file(entry.path()) => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => match error
                .path()
                .filter(|path| path.is_symlink() && !path.exists())
            {
                Some(link) => files.extend(is_ptx_file(link).then(|| link.to_owned())),
                None => troubles.push(Trouble::new(error)),
            },
        }
    }
    // A CI step that checks nothing must not pass.
    if files.len() + troubles.len() == before {
        troubles.push(Trouble::new(format!(
            "{} holds no .ptx file",
            folder.display()
        )));
    }
}

/// A broken link counts, so that it is reported. A named pipe does not, since it could block.
fn is_ptx_file(path: &Path) -> bool {
    let named = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ptx"));
    named && (path.is_file() || !path.exists())
}
