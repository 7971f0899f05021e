//! `caniptx check`.

mod args;
mod config;
mod diff;
mod excerpt;
mod files;
mod findings;
mod fix;
mod github;
mod headers;
mod in_order;
mod interrupt;
mod printer;
mod reach;
mod sarif;
mod text;
mod total;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use caniptx_core::{Demands, Layout, Matrix, Options, Project, Report};
use caniptx_service::Source;
use serde::Serialize;

use crate::calls::Printed;
use crate::input;
use crate::output::{Output, json};
use crate::status::{Status, Trouble};
pub use args::Args;
use args::Format;
pub use config::{SETTINGS_FILES, settings_of};
pub use files::is_named_ptx;
use findings::MOST_SHOWN;
pub use findings::{Finding, Merged};
pub use headers::Disk;
use printer::{Piece, Printer};
use total::Total;

/// One file, with its reports for all configurations.
struct Checked<'a> {
    /// The argument as it was given.
    file: &'a str,
    source: &'a Source,
    merged: Merged,
    /// How many fixes `--fix` applied. The reports are of the text after them.
    fixed: Option<usize>,
    /// With `--needs`, for each report.
    demands: Vec<Vec<Demands>>,
    matrix: Option<Matrix>,
}

impl<'a> Checked<'a> {
    fn new(file: &'a str, source: &'a Source, format: Format) -> Self {
        Self {
            file,
            source,
            merged: merger(format),
            fixed: None,
            demands: Vec::new(),
            matrix: None,
        }
    }

    fn json_line(&self, report: &Report) -> String {
        json(&Line {
            file: self.file,
            report,
            fixed: self.fixed,
            demands: self.demands.last(),
            matrix: self.matrix.as_ref(),
        })
    }
}

/// One line of `--format json`.
#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixed: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    demands: Option<&'a Vec<Demands>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matrix: Option<&'a Matrix>,
}

pub fn run(args: &Args, output: &mut Output) -> Result<Status, Trouble> {
    args.conflict().map(Trouble::new).map_or(Ok(()), Err)?;
    let args = &config::applied(args)?;
    let mut files = files::expand(&args.files, args.sources)?;
    if args.diff {
        files.drop_repeats();
    }
    let project = args.project(args.disk(files.include_folders));
    let mut printer = Printer::new(output, args.format);
    for trouble in files.troubles {
        printer.take(Piece::End(Err(trouble)));
    }
    let check = |path: &PathBuf, send: &mut dyn FnMut(Piece)| {
        let result = check_file(path, args, &project, send);
        send(Piece::End(result));
    };
    in_order::stream(&files.paths, check, |piece| {
        printer.take(piece);
        if printer.has_seen_enough() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    Ok(printer.end(&args.configurations()))
}

/// What `run` prints for one text that is no file.
pub fn in_memory(bytes: Vec<u8>, options: &Options, may_be_fragment: bool) -> Printed {
    let layout = guessed(&bytes, may_be_fragment);
    let source = Source::read(bytes, layout);
    let report = source.document().verdict_with(options);
    let mut checked = Checked::new("<ptx>", &source, Format::Text);
    let line = checked.json_line(&report);
    let total = Total::of(&report).and_then(|total| total.line(options));
    checked.merged.add(report);
    Printed::new(line, &(text::render(&checked) + &total.unwrap_or_default()))
}

fn guessed(bytes: &[u8], may_be_fragment: bool) -> Layout {
    if may_be_fragment {
        Layout::of(bytes)
    } else {
        Layout::Module
    }
}

/// Only a flag or an extension makes the reading less strict than that of ptxas.
fn read(path: &Path, may_be_fragment: bool, project: &Arc<Project>) -> Result<Source, Trouble> {
    let bytes = input::read_source(path)?;
    let layout = Layout::of_source_file(path).unwrap_or_else(|| guessed(&bytes, may_be_fragment));
    if !layout.is_source() {
        return Ok(Source::read(bytes, layout));
    }
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    Ok(Source::in_project(bytes, layout, project.clone(), real))
}

fn check_file(
    path: &Path,
    args: &Args,
    project: &Arc<Project>,
    send: &mut dyn FnMut(Piece),
) -> Result<Status, Trouble> {
    let mut source = read(path, args.fragment, project)?;
    if args.diff {
        let configurations = args.configurations();
        let fixed = source.repaired(&configurations);
        send(Piece::Patch(diff::unified(
            path,
            source.bytes(),
            &fixed.text,
        )));
        let is_ok = |options| source.document().verdict_with(options).ok;
        return Ok(Status::of(configurations.iter().all(is_ok)));
    }
    let fixed = args
        .fix
        .then(|| fix::apply(path, &mut source, &args.configurations()));
    let file = path.to_string_lossy();
    let mut checked = Checked::new(&file, &source, args.format);
    checked.fixed = fixed.transpose()?;
    checked.matrix = args
        .matrix
        .then(|| reach::asked(source.document().matrix(), args));
    Ok(report(checked, args, send))
}

fn merger(format: Format) -> Merged {
    match format {
        Format::Text | Format::Github => Merged::new(MOST_SHOWN, true),
        Format::Json => Merged::new(0, false),
        Format::Concise | Format::Sarif => Merged::new(sarif::MOST_RESULTS, false),
    }
}

/// Judges the document under each configuration, and sends what there is to print.
fn report(mut checked: Checked, args: &Args, send: &mut dyn FnMut(Piece)) -> Status {
    let document = checked.source.document();
    let (mut totals, mut is_ok, mut is_denied) = (Vec::new(), true, false);
    for options in args.configurations() {
        let report = document.verdict_with(&options);
        is_ok &= report.ok;
        is_denied |= args.deny.is_some() && report.warning_count > 0;
        totals.extend(Total::of(&report));
        if args.needs {
            checked.demands.push(document.demands_with(&options));
        }
        if args.format == Format::Json {
            send(Piece::Text(checked.json_line(&report) + "\n"));
        }
        checked.merged.add(report);
    }
    match args.format {
        Format::Text => send(Piece::Text(text::render(&checked))),
        Format::Json => {}
        Format::Concise => send(Piece::Text(text::concise(&checked))),
        Format::Github => send(Piece::Annotations(github::annotations(&checked))),
        Format::Sarif => send(Piece::Sarif(sarif::results(&checked))),
    }
    if is_ok && is_denied && matches!(args.format, Format::Text | Format::Concise) {
        send(Piece::Text(text::denied(checked.file)));
    }
    if !totals.is_empty() {
        send(Piece::Totals(totals));
    }
    Status::of(is_ok && !is_denied)
}
