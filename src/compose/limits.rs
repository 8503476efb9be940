//! How many elements a picture may have. librsvg refuses a million.

/// Where lines or sorted faces would need more groups than this, they are not grouped by part.
pub const MOST_GROUPS: usize = 10_000;
/// A region can take two elements, and its part a third.
pub const MOST_REGIONS: usize = 150_000;
/// Each run of dots of one colour is an element.
pub const MOST_RUNS: usize = 500_000;
