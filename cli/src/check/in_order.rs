//! Works on all cores, and hands the results over in order as soon as they are ready.

use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

/// As much as the main thread has, so that a file behaves the same alone and among others.
const STACK_BYTES: usize = 8 << 20;

/// How many items the workers may be ahead, and how many results of each. This bounds the memory.
const ITEMS_AHEAD: usize = 64;
const RESULTS_AHEAD: usize = 2;

/// `work` gives any number of results for an item. `take` gets them all, in the order of the items.
pub fn stream<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T, &mut dyn FnMut(R)) + Sync,
    mut take: impl FnMut(R) -> ControlFlow<()>,
) {
    let (announce, announced) = mpsc::sync_channel(ITEMS_AHEAD);
    // An item is drawn and its channel announced under one lock, which keeps the order.
    let queue = Mutex::new((items.iter(), Some(announce)));
    let next = || {
        let (items, announce) = &mut *queue.lock().ok()?;
        let Some(item) = items.next() else {
            *announce = None;
            return None;
        };
        let (sender, receiver) = mpsc::sync_channel(RESULTS_AHEAD);
        announce.as_ref()?.send(receiver).ok()?;
        Some((item, sender))
    };
    let worker = || {
        while let Some((item, sender)) = next() {
            work(item, &mut |result| drop(sender.send(result)));
        }
    };
    thread::scope(|scope| {
        let start = |_| {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, worker).ok()
        };
        if (0..workers(items.len())).filter_map(start).count() > 0 {
            let _ = announced.into_iter().flatten().try_for_each(take);
            return;
        }
        let mut goes_on = true;
        for item in items {
            work(item, &mut |result| goes_on &= take(result).is_continue());
            if !goes_on {
                break;
            }
        }
    });
}

/// One file needs no thread, nor the look-up of the cores, which costs as much as a small check.
fn workers(items: usize) -> usize {
    match items {
        0 | 1 => 0,
        _ => thread::available_parallelism().map_or(0, |cores| cores.get().min(items)),
    }
}
