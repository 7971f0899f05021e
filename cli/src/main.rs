use std::process::ExitCode;

/// musl's own has one lock for all threads, which takes away most of what more cores gain.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    ExitCode::from(caniptx::run(std::env::args_os()))
}
