//! The UVs of the faces' corners, in passes of their own that only a textured model pays for.

use glam::Vec2;
use rayon::prelude::*;

use super::elements::{index, integer};
use crate::model::Channel;
use crate::read::statements::{Chunk, words};
use crate::read::text;

/// A row for each corner of each face. A wrong reference leaves its face without a texture.
pub fn read(chunks: &[Chunk]) -> Channel<Option<Vec2>> {
    let defined: Vec<Vec<Option<Vec2>>> = chunks.par_iter().map(defined).collect();
    let seen = defined.iter().scan(0, |seen, uvs| Some(std::mem::replace(seen, *seen + uvs.len())));
    let (seen, all) = (Vec::from_iter(seen), defined.concat());
    if all.is_empty() {
        return Channel::default();
    }
    let used: Vec<_> =
        chunks.par_iter().zip(seen).map(|(chunk, seen)| used(chunk, &all, seen)).collect();
    Channel(used.concat())
}

fn defined(chunk: &Chunk) -> Vec<Option<Vec2>> {
    let uv = |data: &[u8]| {
        let mut numbers = words(data).map(text::number);
        let uv = glam::DVec2::new(numbers.next()??, numbers.next().unwrap_or(Some(0.0))?);
        Some(uv.as_vec2()).filter(|uv| uv.is_finite())
    };
    let rows = chunk.clone().filter_map(|statement| {
        let (keyword, data) = statement.split();
        keyword.eq_ignore_ascii_case(b"vt").then(|| uv(data))
    });
    rows.collect()
}

/// `seen` of `all` are defined before the chunk.
fn used(chunk: &Chunk, all: &[Option<Vec2>], mut seen: usize) -> Vec<Option<Vec2>> {
    let mut uvs = Vec::new();
    for statement in chunk.clone() {
        let (keyword, data) = statement.split();
        seen += usize::from(keyword.eq_ignore_ascii_case(b"vt"));
        if matches!(keyword, b"f" | b"F" | b"fo") {
            let uv = |word: &[u8]| {
                *all.get(index(integer(word.split(|&it| it == b'/').nth(1)?)?, seen)?)?
            };
            let first = uvs.len();
            uvs.extend(words(data).map(uv));
            // With fewer corners it is a line or a point.
            uvs.truncate(if uvs.len() - first < 3 { first } else { uvs.len() });
        }
    }
    uvs
}
