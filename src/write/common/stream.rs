//! Formatting on all cores, in order, without holding a whole file in memory.

use std::io;

use rayon::prelude::*;

/// The number of points that one task formats. It does not depend on the number of threads, so
/// neither do the bytes.
pub const BATCH_POINTS: usize = 1 << 14;

/// Something to format.
pub trait Item: Send + Sync {
    /// Roughly how many points it has.
    fn points(&self) -> usize;
}

impl<T: Item> Item for &T {
    fn points(&self) -> usize {
        T::points(self)
    }
}

impl<T: Item> Item for (usize, T) {
    fn points(&self) -> usize {
        self.1.points()
    }
}

/// Hands `sink` what `format` makes of each batch of `items`, in order.
pub fn in_batches<T: Item, Made: Send + Sync>(
    mut items: impl Iterator<Item = T>,
    format: impl Fn(&[T]) -> Made + Sync,
    mut sink: impl FnMut(&Made) -> io::Result<()>,
) -> io::Result<()> {
    let mut next_wave = || -> Vec<Vec<T>> {
        let batches = std::iter::from_fn(|| next_batch(&mut items));
        batches.take(8 * rayon::current_num_threads()).collect()
    };
    let mut wave = next_wave();
    if let [only] = &wave[..] {
        return sink(&format(only));
    }
    let mut formatted: Vec<Made> = Vec::new();
    while !wave.is_empty() || !formatted.is_empty() {
        let ready = std::mem::take(&mut formatted);
        wave = rayon::in_place_scope(|scope| {
            scope.spawn(|_| formatted = wave.par_iter().map(|batch| format(batch)).collect());
            ready.iter().try_for_each(&mut sink).map(|()| next_wave())
        })?;
    }
    Ok(())
}

fn next_batch<T: Item>(items: &mut impl Iterator<Item = T>) -> Option<Vec<T>> {
    let (mut batch, mut points) = (Vec::new(), 0);
    while points < BATCH_POINTS
        && let Some(item) = items.next()
    {
        points += item.points() + 1;
        batch.push(item);
    }
    (!batch.is_empty()).then_some(batch)
}
