//! The most that a model may hold. docs/formats.md lists the same figures.

use std::fmt;
use std::io::Read;

use anyhow::{Result, ensure};

/// An upper bound on a count.
#[derive(Clone, Copy)]
pub struct Limit {
    pub most: u64,
    of: &'static str,
}

pub const FILE_BYTES: Limit = Limit { most: 4_000_000_000, of: "bytes of input" };
pub const VERTICES: Limit = Limit { most: 150_000_000, of: "vertices" };
pub const FACES: Limit = Limit { most: 50_000_000, of: "faces" };
pub const FACE_CORNERS: Limit = Limit { most: 1_000_000, of: "corners in one face" };
pub const NAME_BYTES: Limit = Limit { most: 4096, of: "bytes in a name" };
pub const FILES: Limit = Limit { most: 10_000, of: "files named by one model" };
pub const PIXELS: Limit = Limit { most: 1_000_000_000, of: "pixels in all images" };
pub const HEADER_LINES: Limit = Limit { most: 10_000, of: "elements and properties" };
pub const UNPACKED_BYTES: Limit = Limit { most: 2_000_000_000, of: "bytes once unpacked" };
pub const XML_BYTES: Limit = Limit { most: 50_000_000, of: "bytes in one XML tag or text" };
pub const NAMESPACES: Limit = Limit { most: 200, of: "XML namespaces" };
pub const PROPERTIES: Limit = Limit { most: 10_000_000, of: "colours and materials" };
pub const DEPTH: Limit = Limit { most: 500, of: "levels of nesting" };
pub const INSTANCES: Limit = Limit { most: 2_000_000, of: "instances" };
pub const PLACED: Limit = Limit { most: 150_000_000, of: "corners or vertices in all instances" };
pub const PLACED_NAMES: Limit = Limit { most: 500_000_000, of: "bytes of names in all instances" };

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "past the limit of {} {}", self.most, self.of)
    }
}

impl Limit {
    /// Refuses a count that is past the limit.
    pub fn check(self, count: impl TryInto<u64>) -> Result<()> {
        let within = count.try_into().is_ok_and(|count| count <= self.most);
        ensure!(within, "{self}");
        Ok(())
    }

    /// All the bytes of `reader`, which may have no end. `size` is how many there are at least.
    pub fn read(self, reader: impl Read, size: u64) -> Result<Vec<u8>> {
        self.check(size)?;
        let mut bytes = Vec::with_capacity(size as usize);
        reader.take(self.most + 1).read_to_end(&mut bytes)?;
        self.check(bytes.len())?;
        Ok(bytes)
    }
}
