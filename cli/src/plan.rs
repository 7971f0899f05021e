//! `caniptx plan`.

use caniptx_core::{
    ArchList, Build, Coverage, Cubins, Driver, Gpu, Reach, Runs, Toolkit, Wheel, plan,
};
use clap::ArgGroup;

use crate::input;
use crate::output::{BAD, DOUBTFUL, GOOD, Output, STRONG, json, paint};
use crate::status::{Status, Trouble};
use crate::values::Format;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("question").required(true).multiple(true).args(["gpu", "list", "wheel", "wheels"])))]
#[command(group(ArgGroup::new("binary").args(["list", "wheel"])))]
pub struct Args {
    /// A GPU or target to serve; may be repeated, or be a list with commas
    #[arg(long, visible_alias = "arch", value_delimiter = ',')]
    gpu: Vec<Gpu>,
    /// The toolkit that builds [default: the newest that serves every GPU]
    #[arg(long, value_name = "VERSION")]
    cuda: Option<Toolkit>,
    /// Build one cubin for each GPU, and not the fewest that run on them all
    #[arg(long, conflicts_with = "binary")]
    each: bool,
    /// Tell which GPUs run this arch list, in any build tool's spelling; - reads standard input
    #[arg(long, allow_hyphen_values = true, value_name = "ARCH_LIST")]
    list: Option<String>,
    /// Tell which GPUs run this PyTorch wheel, such as 2.8+cu128
    #[arg(long, conflicts_with = "cuda")]
    wheel: Option<Wheel>,
    /// List the PyTorch wheels; with --gpu, those that run on it
    #[arg(long, conflicts_with_all = ["binary", "cuda", "each"])]
    wheels: bool,
    /// The driver that loads the binary
    #[arg(long, requires = "binary")]
    driver: Option<Driver>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args, output: &mut Output) -> Result<Status, Trouble> {
    let (list, toolkit) = match (&args.list, args.wheel) {
        (Some(text), _) => (read_list(text, args.cuda)?, args.cuda),
        (_, Some(wheel)) => (wheel.arch_list(), Some(wheel.toolkit())),
        _ if args.wheels => return Ok(wheels(args, output)),
        _ => return Ok(flags(args, output)),
    };
    let coverage = list.coverage(&args.gpu, toolkit, args.driver);
    match args.format {
        Format::Text => print_coverage(&coverage, output),
        Format::Json => output.line(json(&coverage)),
    }
    Ok(Status::of(coverage.ok))
}

fn read_list(text: &str, toolkit: Option<Toolkit>) -> Result<ArchList, Trouble> {
    let text = if input::is_stdin(text.as_ref()) {
        String::from_utf8_lossy(&input::read(text.as_ref())?).into_owned()
    } else {
        text.to_owned()
    };
    ArchList::read(&text, toolkit).map_err(|error| Trouble::new(format!("--list: {error}")))
}

fn flags(args: &Args, output: &mut Output) -> Status {
    let cubins = if args.each {
        Cubins::OnePerGpu
    } else {
        Cubins::Fewest
    };
    let plan = plan(args.cuda, &args.gpu, cubins);
    match args.format {
        Format::Json => output.line(json(&plan)),
        Format::Text => {
            output.line(&plan.summary);
            for build in &plan.builds {
                print_build(build, output);
            }
            output.advice(&plan.advice);
        }
    }
    Status::of(plan.ok)
}

fn wheels(args: &Args, output: &mut Output) -> Status {
    let runs = |wheel: &Wheel| {
        wheel
            .arch_list()
            .coverage(&args.gpu, Some(wheel.toolkit()), None)
            .ok
    };
    let wheels: Vec<Wheel> = Wheel::all().filter(runs).collect();
    for wheel in &wheels {
        let list = wheel.arch_list();
        output.line(match args.format {
            Format::Text => format!("{wheel:11} {list}"),
            Format::Json => json(
                &serde_json::json!({"wheel": wheel, "cuda": wheel.toolkit(), "arch_list": list}),
            ),
        });
    }
    if wheels.is_empty() && matches!(args.format, Format::Text) {
        output.line("No PyTorch wheel that we know runs on every GPU chosen.");
    }
    Status::of(!wheels.is_empty())
}

fn print_build(build: &Build, output: &mut Output) {
    output.line(format!(
        "\n{}",
        paint(STRONG, format!("With CUDA {}", build.cuda))
    ));
    for flags in &build.flags {
        let note = flags.note.iter().map(|note| format!("({note})"));
        let lines = flags
            .text
            .iter()
            .flat_map(|text| text.lines())
            .map(str::to_owned);
        for (index, line) in lines.chain(note).enumerate() {
            output.line(format!(
                "  {:8} {line}",
                if index == 0 { flags.tool } else { "" }
            ));
        }
    }
    print_reaches(&build.gpus, output);
}

fn print_coverage(coverage: &Coverage, output: &mut Output) {
    let toolkit = coverage
        .cuda
        .map(|toolkit| format!(", built with CUDA {toolkit}"));
    output.line(format!(
        "{}{}",
        paint(STRONG, coverage.arch_list),
        toolkit.unwrap_or_default()
    ));
    print_reaches(&coverage.gpus, output);
    output.advice(&coverage.advice);
}

fn print_reaches(reaches: &[Reach], output: &mut Output) {
    let name = |gpu: Gpu| match gpu.product() {
        Some(product) => format!("{product} ({})", gpu.current_target()),
        None => format!(
            "{gpu} {}",
            gpu.current_target().architecture().unwrap_or_default()
        ),
    };
    let width = reaches
        .iter()
        .map(|reach| name(reach.gpu).len())
        .max()
        .unwrap_or(0);
    output.line("");
    for reach in reaches {
        let runs = match reach.runs {
            Runs::Native => paint(GOOD, "native "),
            Runs::Jit => paint(DOUBTFUL, "JIT    "),
            Runs::No => paint(BAD, "no     "),
            _ => paint(DOUBTFUL, "unknown"),
        };
        output.line(format!(
            "  {:width$}  {runs} {}",
            name(reach.gpu),
            reach.message
        ));
    }
}
