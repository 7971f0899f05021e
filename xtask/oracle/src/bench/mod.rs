//! Times `caniptx check` beside the front end of real ptxas, as whole processes.

pub mod binaries;
mod inputs;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use caniptx_core::analyze;
use wait4::Wait4;

use crate::ptxas::Ptxas;

pub const RELEASE: &str = "13.0";

/// Each figure is the median of this many runs. Short runs vary most, and cost least.
const SHORT_RUNS: usize = 41;
const LONG_RUNS: usize = 7;
const FLOOD_RUNS: usize = 3;

/// The size of the one module that is shared among the cores.
const HUGE_MB: usize = 200;

/// How many files the run on all cores gets.
const MANY: usize = 60;

#[derive(Clone, Copy)]
struct Usage {
    cpu: Duration,
    wall: Duration,
    bytes: u64,
}

pub struct Bench<'a> {
    pub caniptx: &'a Path,
    pub ptxas: &'a Ptxas,
    /// Where generated inputs go.
    pub scratch: &'a Path,
}

impl Bench<'_> {
    /// A folder among `paths` is a source tree.
    pub fn run(&self, paths: &[PathBuf]) -> Result<()> {
        let (trees, files): (Vec<PathBuf>, Vec<PathBuf>) =
            paths.iter().cloned().partition(|path| path.is_dir());
        trees.iter().try_for_each(|tree| self.source_tree(tree))?;
        if files.is_empty() {
            Ok(())
        } else {
            self.modules(&files)
        }
    }

    fn source_tree(&self, tree: &Path) -> Result<()> {
        let check = |toolkits: &[&str], archs: &[&str]| {
            let mut command = Command::new(self.caniptx);
            command.args(["check", "--sources"]).arg(tree);
            command.args(toolkits.iter().map(|cuda| format!("--cuda={cuda}")));
            command.args(archs.iter().map(|arch| format!("--arch={arch}")));
            command
        };
        let archs = ["75", "80", "86", "89", "90", "90a", "100a", "120a"];
        let many = check(&["12.8", "12.9", "13.0", "13.1", "13.2"], &archs);
        let usages = medians(
            LONG_RUNS,
            [check(&[], &[]), check(&[RELEASE], &["90a"]), many],
        )?;
        println!(
            "{}\n\n| configurations | CPU, ms | peak MB |",
            tree.display()
        );
        for (name, usage) in ["any", "1", "40"].into_iter().zip(usages) {
            println!(
                "| {name} | {:.0} | {:.0} |",
                millis(usage.cpu),
                usage.bytes as f64 / 1e6
            );
        }
        println!();
        Ok(())
    }

    fn modules(&self, files: &[PathBuf]) -> Result<()> {
        let small = self.write("small-kernel.ptx", inputs::SMALL_KERNEL)?;
        println!("CPU time, whole process\n");
        println!("| file | KB | caniptx, ms | ptxas {RELEASE} front end, ms | times faster |");
        for file in files.iter().chain([&small]) {
            self.beside_ptxas(file)?;
        }
        println!("\nTen times the input\n");
        println!("| file | errors | ms | times as long | peak MB | allowed MB |");
        for file in files {
            self.scaling(file, str::to_owned)?;
            self.scaling(file, inputs::spoilt)?;
        }
        self.huge_modules(files)?;
        self.floods()?;
        self.many_files(files)
    }

    fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.scratch.join(name);
        std::fs::write(&path, text)?;
        Ok(path)
    }

    fn check(&self, files: &[&Path]) -> Command {
        let mut command = Command::new(self.caniptx);
        command.args(["check", "--cuda", RELEASE]).args(files);
        command
    }

    fn beside_ptxas(&self, file: &Path) -> Result<()> {
        let text = read(file)?;
        let report = analyze(text.as_bytes()).verdict(RELEASE.parse().ok(), None);
        ensure!(report.ok, "{} has errors", file.display());
        let mut front_end = self.ptxas.front_end(file, &report.arch.to_string());
        ensure!(front_end.output()?.status.success(), "{front_end:?} fails");
        let [ours, theirs] = medians(SHORT_RUNS, [self.check(&[file]), front_end])?;
        println!(
            "| {} | {} | {:.1} | {:.1} | {:.1} |",
            name(file),
            text.len() / 1000,
            millis(ours.cpu),
            millis(theirs.cpu),
            theirs.cpu.div_duration_f64(ours.cpu),
        );
        Ok(())
    }

    fn scaling(&self, file: &Path, alter: fn(&str) -> String) -> Result<()> {
        let text = read(file)?;
        let small = self.write("1.ptx", &alter(&text))?;
        let large = self.write("10.ptx", &alter(&inputs::repeated(&text, 10)))?;
        // A child's peak memory starts from its parent's, so have Linux forget ours.
        std::fs::write("/proc/self/clear_refs", "5")?;
        let [once, tenfold] = medians(LONG_RUNS, [self.check(&[&small]), self.check(&[&large])])?;
        let larger = read(&large)?;
        let report = analyze(larger.as_bytes()).verdict(RELEASE.parse().ok(), None);
        println!(
            "| {} | {} | {:.1} | {:.1} | {:.0} | {:.0} |",
            name(file),
            report.error_count,
            millis(tenfold.cpu),
            tenfold.cpu.div_duration_f64(once.cpu),
            tenfold.bytes as f64 / 1e6,
            8.0 * larger.len() as f64 / 1e6 + 10.0,
        );
        Ok(())
    }

    fn huge_modules(&self, files: &[PathBuf]) -> Result<()> {
        println!("\nOne module of {HUGE_MB} MB, wall time\n");
        println!("| made of | one core, ms | all cores, ms | times faster | peak MB |");
        for file in files {
            let text = read(file)?;
            let copies = HUGE_MB * 1_000_000 / text.len();
            let huge = self.write("huge.ptx", &inputs::repeated(&text, copies))?;
            self.on_all_cores(&name(file).to_string(), &huge)?;
            let sorted = self.write("huge.ptx", &inputs::declarations_first(&read(&huge)?))?;
            self.on_all_cores("the same, declarations first", &sorted)?;
        }
        Ok(())
    }

    fn on_all_cores(&self, label: &str, huge: &Path) -> Result<()> {
        std::fs::write("/proc/self/clear_refs", "5")?;
        let free = self.check(&[huge]);
        let mut pinned = Command::new("taskset");
        pinned.args(["--cpu-list", "0"]).arg(self.caniptx);
        pinned.args(free.get_args());
        let [one, all] = medians(LONG_RUNS, [pinned, free])?;
        println!(
            "| {label} | {:.0} | {:.0} | {:.2} | {:.0} |",
            millis(one.wall),
            millis(all.wall),
            one.wall.div_duration_f64(all.wall),
            all.bytes as f64 / 1e6,
        );
        Ok(())
    }

    /// Inputs whose every line asks for extra work.
    fn floods(&self) -> Result<()> {
        println!("\nFloods, at ten times the size\n");
        println!("| input | MB | ms | times as long | peak MB | allowed MB |");
        self.flood("misspelt.ptx", inputs::misspelt, 30_000, &["--fix"])?;
        self.flood("constants.cu", inputs::asm_with_constants, 10_000, &[])?;
        let mut flags = vec!["--fragment", "--format=json"];
        flags.extend(["--cuda=12.0", "--cuda=12.4", "--cuda=12.8", "--cuda=12.9"]);
        flags.extend([
            "--gpu=80",
            "--gpu=86",
            "--gpu=87",
            "--gpu=89",
            "--gpu=90",
            "--gpu=90a",
            "--gpu=100",
            "--gpu=120",
        ]);
        self.flood("errors.dump", inputs::dump_of_errors, 200, &flags)
    }

    fn flood(
        &self,
        name: &str,
        make: fn(usize) -> String,
        size: usize,
        flags: &[&str],
    ) -> Result<()> {
        let mut usages = [Vec::new(), Vec::new()];
        for _ in 0..FLOOD_RUNS {
            for (usages, size) in usages.iter_mut().zip([size, 10 * size]) {
                // Written anew each time, since `--fix` mends it.
                let path = self.write(name, &make(size))?;
                std::fs::write("/proc/self/clear_refs", "5")?;
                usages.push(measure(self.check(&[&path]).args(flags))?);
            }
        }
        let [once, tenfold] = usages.map(median);
        let megabytes = make(10 * size).len() as f64 / 1e6;
        println!(
            "| {name} | {megabytes:.1} | {:.0} | {:.1} | {:.0} | {:.0} |",
            millis(tenfold.cpu),
            tenfold.cpu.div_duration_f64(once.cpu),
            tenfold.bytes as f64 / 1e6,
            8.0 * megabytes + 100.0,
        );
        Ok(())
    }

    fn many_files(&self, files: &[PathBuf]) -> Result<()> {
        let many: Vec<&Path> = files
            .iter()
            .map(|file| &**file)
            .cycle()
            .take(MANY)
            .collect();
        let [usage] = medians(LONG_RUNS, [self.check(&many)])?;
        println!(
            "\n{MANY} files: {:.0} ms, with {:.1} of {} cores busy",
            millis(usage.wall),
            usage.cpu.div_duration_f64(usage.wall),
            std::thread::available_parallelism()?,
        );
        Ok(())
    }
}

/// The commands take turns, so that a change in the machine's load touches them alike.
fn medians<const N: usize>(runs: usize, mut commands: [Command; N]) -> Result<[Usage; N]> {
    let mut samples = [(); N].map(|()| Vec::new());
    for _ in 0..runs {
        for (command, samples) in commands.iter_mut().zip(&mut samples) {
            samples.push(measure(command)?);
        }
    }
    Ok(samples.map(median))
}

fn median(mut samples: Vec<Usage>) -> Usage {
    samples.sort_by_key(|usage| usage.cpu);
    samples[samples.len() / 2]
}

fn measure(command: &mut Command) -> Result<Usage> {
    let start = Instant::now();
    let used = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?
        .wait4()?;
    // To caniptx, 1 means that it found errors.
    let has_finished = matches!(used.status.code(), Some(0 | 1));
    ensure!(has_finished, "{command:?} failed: {}", used.status);
    Ok(Usage {
        cpu: used.rusage.utime + used.rusage.stime,
        wall: start.elapsed(),
        bytes: used.rusage.maxrss,
    })
}

fn read(file: &Path) -> Result<String> {
    std::fs::read_to_string(file).with_context(|| file.display().to_string())
}

fn name(file: &Path) -> std::ffi::os_str::Display<'_> {
    file.file_name().unwrap_or_default().display()
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
