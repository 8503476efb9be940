//! Sets of stretches along a line.

use smallvec::SmallVec;

use crate::geom::tolerance::{SPECK, line_end};

/// Stretches that do not meet, in rising order.
#[derive(Clone, Debug, Default)]
pub struct Spans(SmallVec<[[f64; 2]; 2]>);

impl Spans {
    /// Adds a stretch, joining it to any that is within `reach`.
    #[inline]
    pub fn add(&mut self, [start, end]: [f64; 2], reach: f64) {
        debug_assert!(start <= end && reach >= 0.0, "{start} to {end} is no stretch");
        let first = self.0.partition_point(|span| span[1] < start - reach);
        let past = self.0.partition_point(|span| span[0] <= end + reach);
        if first == past {
            return self.0.insert(first, [start, end]);
        }
        self.0[first] = [start.min(self.0[first][0]), end.max(self.0[past - 1][1])];
        if first + 1 < past {
            self.0.drain(first + 1..past);
        }
    }

    /// Whether all of a stretch is in the set.
    #[inline]
    pub fn covers(&self, [start, end]: [f64; 2]) -> bool {
        let first = self.0.partition_point(|span| span[1] < end);
        self.0.get(first).is_some_and(|span| span[0] <= start)
    }

    /// What is in both sets.
    pub fn intersection(&self, other: &Self) -> Self {
        let (mut left, mut right) = (self.iter().peekable(), other.iter().peekable());
        let mut both = Self::default();
        while let (Some(&a), Some(&b)) = (left.peek(), right.peek()) {
            let shared = [a[0].max(b[0]), a[1].min(b[1])];
            both.0.extend((shared[0] < shared[1]).then_some(shared));
            if a[1] < b[1] {
                left.next()
            } else {
                right.next()
            };
        }
        both
    }

    /// The stretches in order.
    pub fn iter(&self) -> impl Iterator<Item = [f64; 2]> {
        self.0.iter().copied()
    }
}

/// The union of sets.
impl FromIterator<Spans> for Spans {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        let mut union = Self::default();
        sets.into_iter().flat_map(|set| set.0).for_each(|span| union.add(span, 0.0));
        union
    }
}

/// Cuts 0..1 at the ends of `spans`, leaving no stretch a mere speck of a line of this `length`.
pub fn stretches(spans: impl Iterator<Item = [f64; 2]>, length: f64) -> SmallVec<[[f64; 2]; 3]> {
    let (speck, end) = (SPECK / length, line_end(length) / length);
    let mut cuts: SmallVec<[f64; 4]> =
        spans.flatten().filter(|cut| (end..1.0 - end).contains(cut)).collect();
    cuts.sort_unstable_by(f64::total_cmp);
    cuts.dedup_by(|later, earlier| *later - *earlier < speck);
    let starts = [0.0].into_iter().chain(cuts.iter().copied());
    starts.zip(cuts.iter().copied().chain([1.0])).map(Into::into).collect()
}
