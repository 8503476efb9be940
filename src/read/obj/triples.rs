//! Coordinates, normals and colours, parsed by tobj.

use anyhow::Result;
use glam::DVec3;

use crate::read::statements::Chunk;

/// Rows of three numbers, gathered as the plain `v` statements that tobj reads.
#[derive(Default)]
pub struct Triples {
    text: Vec<u8>,
    count: usize,
}

impl Triples {
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn push(&mut self, words: [&[u8]; 3]) {
        self.text.push(b'v');
        for word in words {
            self.text.push(b' ');
            self.text.extend_from_slice(word);
        }
        self.text.push(b'\n');
        self.count += 1;
    }

    /// The rows as positions. There is one for each statement of `chunk` that begins `v`.
    pub fn positions(self, chunk: &Chunk) -> Result<Vec<DVec3>> {
        let positions = self.parse();
        let Some(bad) = positions.iter().position(|position| !position.is_finite()) else {
            return Ok(positions);
        };
        Err(chunk.bad_vertex(&chunk.nth_with(b"v", bad)))
    }

    /// One value per row: NaN for a row that is not three numbers.
    pub fn parse(mut self) -> Vec<DVec3> {
        mend_decimal_commas(&mut self.text);
        load(&self.text, self.count).unwrap_or_else(|| {
            // tobj does not say which line it refused, so it is asked about each.
            let rows = self.text.split_inclusive(|&byte| byte == b'\n');
            rows.map(|row| load(row, 1).map_or(DVec3::NAN, |values| values[0])).collect()
        })
    }
}

/// The next three words, if there are so many.
#[inline]
pub fn take<'a>(words: &mut impl Iterator<Item = &'a [u8]>) -> Option<[&'a [u8]; 3]> {
    Some([words.next()?, words.next()?, words.next()?])
}

/// Exporters that follow the user's locale write `0,5`.
fn mend_decimal_commas(numbers: &mut [u8]) {
    numbers.iter_mut().for_each(|byte| *byte = if *byte == b',' { b'.' } else { *byte });
}

fn load(vertices: &[u8], count: usize) -> Option<Vec<DVec3>> {
    if count == 0 {
        return Some(Vec::new());
    }
    // tobj returns only the vertices that faces use, in order of use: so one face uses them all.
    let mut face = b"f".to_vec();
    for index in 1..=count {
        face.push(b' ');
        face.extend_from_slice(itoa::Buffer::new().format(index).as_bytes());
    }
    let mut text = std::io::Read::chain(vertices, &face[..]);
    let options = tobj::LoadOptions::default();
    let (models, _) = tobj::load_obj_buf(&mut text, &options, |_| Ok(Default::default())).ok()?;
    let (rows, _) = models.first()?.mesh.positions.as_chunks();
    (rows.len() == count).then(|| rows.iter().copied().map(DVec3::from_array).collect())
}
