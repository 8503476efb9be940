//! The most that a model may hold. docs/formats.md lists the same figures.

use std::io::Read;

use anyhow::{Result, ensure};

/// An upper bound on a count.
#[derive(Clone, Copy)]
pub struct Limit {
    pub most: u64,
    of: &'static str,
}

pub const FILE_BYTES: Limit = Limit { most: 4_000_000_000, of: "bytes in one file" };
pub const VERTICES: Limit = Limit { most: 150_000_000, of: "vertices" };
pub const FACES: Limit = Limit { most: 50_000_000, of: "faces" };
pub const FACE_CORNERS: Limit = Limit { most: 1_000_000, of: "corners in one face" };

impl Limit {
    /// Refuses a count that is past the limit.
    pub fn check(self, count: impl TryInto<u64>) -> Result<()> {
        let within = count.try_into().is_ok_and(|count| count <= self.most);
        ensure!(within, "past the limit of {} {}", self.most, self.of);
        Ok(())
    }

    /// All the bytes of `reader`, which may have no end.
    pub fn read(self, reader: impl Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        reader.take(self.most + 1).read_to_end(&mut bytes)?;
        self.check(bytes.len())?;
        Ok(bytes)
    }
}
