//! The first pass over a chunk: its positions, colours and normals.

use anyhow::Result;
use glam::{DVec3, Vec3};

use super::triples::{self, Triples};
use crate::color::Color;
use crate::read::statements::{Chunk, words};
use crate::read::text::quoted;

/// The vertex data of one chunk.
#[derive(Default)]
pub struct Vertices {
    pub positions: Vec<DVec3>,
    /// As written, by index into `positions`.
    pub colors: Vec<(usize, DVec3)>,
    /// ZBrush's polypaint, which follows the vertices in `#MRGB` comments.
    pub paint: Vec<Option<Color>>,
    pub normals: Vec<Vec3>,
    /// Whether there are other statements, for a second pass.
    pub has_more: bool,
}

pub fn read(chunk: &Chunk) -> Result<Vertices> {
    let mut vertices = Vertices::default();
    let [mut positions, mut colors, mut normals] = <[Triples; 3]>::default();
    let mut colored = Vec::new();
    for statement in chunk.clone() {
        let (keyword, data) = statement.split();
        let mut words = words(data);
        let mut triple = || triples::take(&mut words);
        match keyword {
            b"v" | b"V" => {
                positions.push(triple().unwrap_or_default());
                // A lone fourth number is a weight, which only curves use; a seventh is alpha.
                if let Some(color) = triple() {
                    colored.push(positions.len() - 1);
                    colors.push(color);
                }
            }
            b"vn" | b"VN" => normals.push(triple().unwrap_or_default()),
            b"#MRGB" => vertices.paint.extend(data.trim_ascii().chunks_exact(8).map(polypaint)),
            b"vt" | b"" => {}
            b"f" => vertices.has_more = true,
            _ if is_run_together(keyword) => {
                let cause =
                    format!("{} needs plain spaces between its words", quoted(&statement.text));
                return Err(chunk.error(&statement, cause));
            }
            _ => vertices.has_more = true,
        }
    }
    vertices.positions = positions.positions(chunk)?;
    vertices.colors = colored.into_iter().zip(colors.parse()).collect();
    vertices.colors.retain(|(_, color)| color.is_finite());
    vertices.normals = normals.parse().iter().map(|n| n.normalize_or_zero().as_vec3()).collect();
    Ok(vertices)
}

/// Whether this is a `v` or `f` with no plain space around it. To pass it over as unknown would
/// shift every later index, or leave a hole.
fn is_run_together(keyword: &[u8]) -> bool {
    let start = keyword.iter().position(u8::is_ascii).unwrap_or(keyword.len());
    match keyword[start..] {
        [b'v' | b'f'] => start > 0,
        [b'v' | b'f', next, ..] => !next.is_ascii_alphabetic(),
        _ => false,
    }
}

/// From eight hexadecimal digits: mask, red, green and blue.
fn polypaint(digits: &[u8]) -> Option<Color> {
    let [_, rgb @ ..] = u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?.to_be_bytes();
    Some(Color(rgb))
}
