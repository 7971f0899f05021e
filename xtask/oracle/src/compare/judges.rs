//! The two checkers, each asked about single statements. A verdict is the error's message, if any.

use caniptx_core::{Report, Severity, analyze};

use crate::kernel::Setting;

pub type Verdict = Option<String>;

pub fn report(module: &str, cuda: &str, arch: &str) -> Report {
    let known = "the catalog knows every release and arch that the oracle does";
    analyze(module.as_bytes()).verdict(
        Some(cuda.parse().expect(known)),
        Some(arch.parse().expect(known)),
    )
}

pub fn first_error(report: Report) -> Verdict {
    let mut errors = report
        .diagnostics
        .into_iter()
        .filter(|diagnostic| diagnostic.severity == Severity::Error);
    errors.next().map(|error| error.message)
}

pub fn ours(setting: Setting, statement: &str) -> Verdict {
    first_error(report(
        &setting.whole_module(&[statement]),
        &setting.ptxas.cuda,
        setting.arch,
    ))
}

/// The front end judges them all at once.
pub fn front_end(setting: Setting, statements: &[&str]) -> Vec<Verdict> {
    let refusals = setting.ask(statements).into_iter();
    refusals
        .map(|refusal| refusal.map(|refusal| refusal.message))
        .collect()
}

/// Those that the front end passes are then assembled.
pub fn theirs(setting: Setting, statements: &[&str]) -> Vec<Verdict> {
    let mut verdicts = front_end(setting, statements);
    let passed = (0..statements.len()).filter(|&index| verdicts[index].is_none());
    // One kernel cannot hold both of these, so spare the search below that discovery.
    let (pairs, others): (Vec<usize>, Vec<usize>) =
        passed.partition(|&index| statements[index].contains("cta_group::2"));
    for group in [pairs, others] {
        assemble(setting, statements, &group, &mut verdicts);
    }
    verdicts
}

/// Code generation names no line, or a wrong one, so halve until the culprit is alone.
fn assemble(setting: Setting, statements: &[&str], group: &[usize], verdicts: &mut [Verdict]) {
    let lines: Vec<&str> = group.iter().map(|&index| statements[index]).collect();
    if lines.is_empty() {
        return;
    }
    let module = setting.whole_module(&lines);
    match (
        setting.ptxas.run(module, setting.arch, &[]).refusal(),
        group,
    ) {
        (None, _) => {}
        (refusal, [index]) => verdicts[*index] = refusal,
        _ => group
            .chunks(group.len().div_ceil(2))
            .for_each(|half| assemble(setting, statements, half, verdicts)),
    }
}
