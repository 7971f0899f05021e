//! Writes the files of `core/data/measured/`.

use anyhow::Result;
use caniptx_tables::data::Data;
use caniptx_tables::data::measured::Scales;

/// Leaves an unchanged file alone, so that cargo does not rebuild core.
pub fn write(
    data: &Data,
    name: &str,
    about: &str,
    columns: &str,
    rows: impl Iterator<Item = String>,
) -> Result<()> {
    let scales = Scales::of_catalog(data).comments();
    let mut text =
        format!("# {about}\n# Written by `cargo xtask oracle`. Do not edit.\n{scales}{columns}\n");
    text.extend(rows.map(|row| row + "\n"));
    let path = data.path("measured").join(name);
    if std::fs::read_to_string(&path).ok().as_ref() == Some(&text) {
        eprintln!("{name}: unchanged");
    } else {
        std::fs::write(path, text)?;
        eprintln!("{name}: rewritten");
    }
    Ok(())
}
