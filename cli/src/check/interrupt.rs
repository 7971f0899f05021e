//! Holds Ctrl+C back while a temporary file exists, so that none is left behind.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

struct Handlers {
    /// While this holds, a signal ends the program as it would with no handler.
    is_free: Arc<AtomicBool>,
    /// The signal that came, or 0.
    caught: Arc<AtomicUsize>,
}

static HANDLERS: Mutex<Option<Handlers>> = Mutex::new(None);

/// Runs `work` to its end, and only then obeys a signal that came meanwhile. One runs at a time.
pub fn deferred(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let mut handlers = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
    let Handlers { is_free, caught } = match &mut *handlers {
        Some(handlers) => handlers,
        none => none.insert(install()?),
    };
    is_free.store(false, Ordering::SeqCst);
    let result = work();
    is_free.store(true, Ordering::SeqCst);
    match caught.load(Ordering::SeqCst) {
        0 => result,
        signal => low_level::emulate_default_handler(signal as i32),
    }
}

fn install() -> io::Result<Handlers> {
    let handlers = Handlers {
        is_free: Arc::new(AtomicBool::new(true)),
        caught: Arc::default(),
    };
    for &signal in TERM_SIGNALS {
        flag::register_usize(signal, Arc::clone(&handlers.caught), signal as usize)?;
        flag::register_conditional_default(signal, Arc::clone(&handlers.is_free))?;
    }
    Ok(handlers)
}
