//! Sharing the cores among models without holding too many of them in memory.

use std::num::NonZeroUsize;
use std::sync::mpsc;

use anyhow::{Context, Result};

/// Models are worked on side by side only while their files come to less than this. One that is
/// larger keeps all cores busy by itself.
const BYTES_AT_ONCE: u64 = 32 << 20;

/// Starts the threads that all work is shared among, `with_this` one as one of them.
pub fn start(threads: Option<NonZeroUsize>, with_this: bool) -> Result<()> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get));
    let builder = if with_this { builder.use_current_thread() } else { builder };
    builder.build_global().context("cannot start threads")
}

/// Does `work` on each item and returns the results in order. `bytes` tells an item's size.
pub fn map<T: Sync, R: Send>(
    threads: Option<NonZeroUsize>,
    items: &[T],
    bytes: impl Fn(&T) -> u64,
    work: impl Fn(&T) -> R + Sync,
) -> Result<Vec<R>> {
    let alone = items.len() == 1;
    start(threads, alone)?;
    if alone {
        return Ok(vec![work(&items[0])]);
    }

    // This thread stays outside the pool, so it can wait for room without idling a core.
    let smallest_share = BYTES_AT_ONCE / (2 * rayon::current_num_threads() as u64);
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let (finished, freed) = mpsc::channel();
    rayon::in_place_scope_fifo(|scope| {
        let mut room = BYTES_AT_ONCE;
        for (item, result) in items.iter().zip(&mut results) {
            let share = bytes(item).clamp(smallest_share, BYTES_AT_ONCE);
            while room < share {
                room += freed.recv().expect("a sender is held here");
            }
            room -= share;
            let (lease, work) = (Lease { share, finished: &finished }, &work);
            scope.spawn_fifo(move |_| {
                *result = Some(work(item));
                drop(lease);
            });
        }
    });
    Ok(results.into_iter().flatten().collect())
}

/// Gives its share back when dropped, so that even a panic cannot leave the others waiting.
struct Lease<'a> {
    share: u64,
    finished: &'a mpsc::Sender<u64>,
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        _ = self.finished.send(self.share);
    }
}
