//! PNG's one zlib stream, made of bands that are filtered and compressed each by itself.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use zlib_rs::adler32::{adler32, adler32_combine};

/// Deflate with a window of 32 KB.
pub const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];

/// An empty block that is marked as the last.
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];

/// The filter that subtracts the pixel to the left, and so needs nothing from another band.
const SUB: u8 = 1;

/// The Adler-32 of some bytes, and how many they are.
#[derive(Clone, Copy)]
pub struct Checksum(u32, u64);

impl Checksum {
    pub const OF_NOTHING: Self = Self(1, 0);

    pub fn followed_by(self, next: Self) -> Self {
        Self(adler32_combine(self.0, next.0, next.1), self.1 + next.1)
    }

    /// The end of the stream that it is the checksum of.
    pub fn trailer(self) -> Vec<u8> {
        [&LAST_BLOCK[..], &self.0.to_be_bytes()].concat()
    }
}

/// Deflate blocks that end on a whole byte and refer to nothing before them.
pub fn band(pixels: &[u32], width: usize, level: Compression) -> (Vec<u8>, Checksum) {
    let (mut encoder, mut adler) = (DeflateEncoder::new(Vec::new(), level), 1);
    let mut filtered = vec![SUB; 1 + 4 * width];
    for row in pixels.chunks(width) {
        subtract(&mut filtered[1..], row, &[0]);
        subtract(&mut filtered[5..], &row[1..], row);
        adler = adler32(adler, &filtered);
        encoder.write_all(&filtered).expect("memory takes any write");
    }
    encoder.flush().expect("memory takes any write");
    let length = pixels.len() / width * filtered.len();
    (std::mem::take(encoder.get_mut()), Checksum(adler, length as u64))
}

/// Subtracts each byte by itself.
fn subtract(out: &mut [u8], pixels: &[u32], others: &[u32]) {
    const HIGH: u32 = 0x8080_8080;
    for ((out, a), b) in out.as_chunks_mut().0.iter_mut().zip(pixels).zip(others) {
        *out = (((a | HIGH) - (b & !HIGH)) ^ ((a ^ !b) & HIGH)).to_le_bytes();
    }
}
