//! `caniptx check`.

mod diff;
mod excerpt;
mod files;
mod findings;
mod fix;
mod github;
mod in_order;
mod interrupt;
mod layout;
mod reach;
mod sarif;
mod text;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use caniptx_core::{Demands, Gpu, Matrix, Options, Report, Toolkit};
use caniptx_service::Source;
use serde::Serialize;

use crate::input;
use crate::output::{Output, json};
use crate::status::{Status, Trouble};
use findings::{MOST_SHOWN, Merged};

#[derive(clap::Args)]
pub struct Args {
    /// PTX files, folders to search for *.ptx, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The toolkit whose ptxas judges; may be repeated [default: one that fits the header]
    #[arg(long, value_name = "VERSION")]
    cuda: Vec<Toolkit>,
    /// The target or GPU to build for; may be repeated [default: the module's .target]
    #[arg(long, visible_alias = "gpu", value_name = "GPU")]
    arch: Vec<Gpu>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Apply the safe fixes in place, and report what is left
    #[arg(long)]
    fix: bool,
    /// Print what --fix would change, and change nothing
    #[arg(long, conflicts_with_all = ["fix", "format", "needs", "matrix"])]
    diff: bool,
    /// Also take PTX with no header or declarations, C++ asm statements, and cuobjdump output
    #[arg(long)]
    fragment: bool,
    /// Show the lowest PTX version, toolkit and driver, and the lines that set each
    #[arg(long)]
    needs: bool,
    /// Show which toolkits build it for which GPUs
    #[arg(long)]
    matrix: bool,
}

impl Args {
    /// What clap cannot refuse by itself, since it depends on values.
    fn conflict(&self) -> Option<&'static str> {
        if self.fix && self.files.iter().any(|path| input::is_stdin(path)) {
            return Some("--fix cannot rewrite standard input; --diff shows its fixes");
        }
        let has_room = matches!(self.format, Format::Text | Format::Json);
        ((self.needs || self.matrix) && !has_room)
            .then_some("--needs and --matrix go with --format text or json")
    }

    /// Each toolkit with each GPU.
    fn configurations(&self) -> Vec<Options> {
        let mut all = Vec::new();
        for toolkit in each_or_default(&self.cuda) {
            for gpu in each_or_default(&self.arch) {
                let mut options = Options::default();
                (options.toolkit, options.gpu) = (toolkit, gpu);
                all.push(options);
            }
        }
        all
    }
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// Each finding with its source line
    #[default]
    Text,
    /// One object a line, for each file and configuration
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// One SARIF 2.1.0 document
    Sarif,
}

impl Format {
    fn merger(self) -> Merged {
        match self {
            Self::Text => Merged::new(MOST_SHOWN, true),
            Self::Json => Merged::new(0, false),
            Self::Github => Merged::new(MOST_SHOWN, false),
            Self::Sarif => Merged::new(sarif::MOST_RESULTS, false),
        }
    }
}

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

/// A piece of a file's output. It is sent as soon as it is ready, so that little is held at once.
enum Piece {
    Text(String),
    Patch(Vec<u8>),
    Sarif(sarif::Results),
    End(Result<Status, Trouble>),
}

pub fn run(args: &Args, output: &mut Output) -> Result<Status, Trouble> {
    args.conflict().map(Trouble::new).map_or(Ok(()), Err)?;
    let (mut files, troubles) = files::expand(&args.files)?;
    if args.diff {
        files::drop_repeats(&mut files);
    }
    let mut status = troubles
        .into_iter()
        .map(Trouble::report)
        .max()
        .unwrap_or(Status::Fine);
    let mut sarif = (args.format == Format::Sarif).then(|| sarif::Document::begin(output));
    let check = |path: &PathBuf, send: &mut dyn FnMut(Piece)| {
        let result = check_file(path, args, send);
        send(Piece::End(result));
    };
    let is_for_a_reader = io::stdout().is_terminal() || Output::has_colour();
    in_order::stream(&files, check, |piece| {
        match piece {
            Piece::Text(text) => output.write(&text),
            Piece::Patch(patch) if is_for_a_reader => output.write(&diff::shown(&patch)),
            Piece::Patch(patch) => output.write_raw(&patch),
            Piece::Sarif(results) => {
                if let Some(document) = &mut sarif {
                    document.add(results, output);
                }
            }
            Piece::End(result) => status = status.max(result.unwrap_or_else(Trouble::report)),
        }
        output.flush();
        // With nobody reading, only the exit status is left to find out.
        match output.is_closed() && status != Status::Fine {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    if let Some(document) = sarif {
        document.end(status != Status::Trouble, output);
    }
    Ok(status)
}

fn check_file(path: &Path, args: &Args, send: &mut dyn FnMut(Piece)) -> Result<Status, Trouble> {
    let bytes = input::read(path)?;
    let layout = layout::of(path, &bytes, args.fragment);
    let mut source = Source::read(bytes, layout);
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
    let checked = Checked {
        file: &path.to_string_lossy(),
        fixed: fixed.transpose()?,
        source: &source,
        merged: args.format.merger(),
        demands: Vec::new(),
        matrix: args.matrix.then(|| source.document().matrix()),
    };
    Ok(report(checked, args, send))
}

/// Judges the document under each configuration, and sends what there is to print.
fn report(mut checked: Checked, args: &Args, send: &mut dyn FnMut(Piece)) -> Status {
    let document = checked.source.document();
    for options in args.configurations() {
        let report = document.verdict_with(&options);
        if args.needs {
            checked.demands.push(document.demands_with(&options));
        }
        if args.format == Format::Json {
            let line = Line {
                file: checked.file,
                report: &report,
                fixed: checked.fixed,
                demands: checked.demands.last(),
                matrix: checked.matrix.as_ref(),
            };
            send(Piece::Text(json(&line) + "\n"));
        }
        checked.merged.add(report);
    }
    match args.format {
        Format::Text => send(Piece::Text(text::render(&checked))),
        Format::Json => {}
        Format::Github => send(Piece::Text(github::render(&checked))),
        Format::Sarif => send(Piece::Sarif(sarif::results(&checked))),
    }
    Status::of(checked.merged.summaries.iter().all(|summary| summary.is_ok))
}

fn each_or_default<T: Copy>(given: &[T]) -> Vec<Option<T>> {
    match given {
        [] => vec![None],
        _ => given.iter().copied().map(Some).collect(),
    }
}
