//! Keeping within what libxml2, the parser under librsvg and Inkscape, will read.
//!
//! It gives up when its input buffer passes 10,000,000 bytes. Version 2.9 empties that buffer only
//! when it is between elements and near the end of a 4000-byte read, which a file of long paths may
//! never be. A run of blanks longer than one read makes sure of it.

use std::io::{self, Write};

/// The most path data in one element.
pub const LONGEST_PATH: usize = 8_000_000;

/// A polygon or polyline of no more points takes under half of [`LONGEST_PATH`].
pub const MOST_POINTS: usize = 200_000;

/// The most bytes between two runs of [`BLANKS`].
const LONGEST_STRETCH: usize = 9_500_000;

pub const BLANKS: &[u8] = &[b' '; 4500];

/// Passes on whole elements, with blanks between them where they are due.
pub struct Paced<'a> {
    out: &'a mut dyn Write,
    stretch: usize,
}

impl<'a> Paced<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, stretch: 0 }
    }

    pub fn put(&mut self, elements: impl AsRef<[u8]>) -> io::Result<()> {
        let elements = elements.as_ref();
        if self.stretch > 0 && self.stretch + elements.len() > LONGEST_STRETCH {
            self.out.write_all(BLANKS)?;
            self.stretch = 0;
        }
        self.stretch += elements.len();
        self.out.write_all(elements)
    }
}
