//! STL, binary and text.
//!
//! stl_io reads the binary form. Its text reader stops at the first `endsolid` and refuses capitals
//! and NaN normals, so text is read here, as statements.

mod colors;

use std::io::Cursor;

use anyhow::{Result, bail, ensure};
use glam::{DVec3, Vec3};
use indexmap::IndexSet;
use rayon::prelude::*;

use super::polygons::plain_model;
use super::source::Source;
use super::statements::{Chunk, name, words};
use super::{in_order, limits, text};
use crate::model::{Model, Part, Tag, Up};

const HEADER_BYTES: usize = 84;
const TRIANGLE_BYTES: usize = 50;
const BATCH: usize = 2048;

/// Refuses a binary file by its `start`, if it has too many triangles. A stream's `length` is 0.
pub fn check_start(start: &[u8], length: u64) -> Result<()> {
    let count = claimed(start).filter(|&count| length == 0 || size(count) <= length);
    count.filter(|_| is_binary(start, length)).map_or(Ok(()), |count| limits::FACES.check(count))
}

pub fn read(bytes: &[u8], source: &mut Source) -> Result<Model> {
    let model = match is_binary(bytes, bytes.len() as u64) {
        true => from_binary(bytes, source)?,
        false => from_text(&text::plain(bytes))?,
    };
    Ok(Model { up: Up::Z, ..model })
}

/// Binary files may begin with "solid" too, but no text has a NUL so early, or a count that fits.
fn is_binary(start: &[u8], length: u64) -> bool {
    let early = &start[..start.len().min(HEADER_BYTES + TRIANGLE_BYTES)];
    claimed(start).is_some_and(|count| size(count) == length) || text::plain(early).contains(&0)
}

fn claimed(bytes: &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(..HEADER_BYTES)?.last_chunk()?))
}

fn size(triangles: u32) -> u64 {
    HEADER_BYTES as u64 + TRIANGLE_BYTES as u64 * u64::from(triangles)
}

fn from_binary(bytes: &[u8], source: &mut Source) -> Result<Model> {
    let Some(claimed) = claimed(bytes) else { bail!("the file is too short for a binary STL") };
    let body = &bytes[HEADER_BYTES..];
    let held = (body.len() / TRIANGLE_BYTES) as u32;
    ensure!(
        claimed <= held,
        "the header promises {claimed} triangles, but there is room for {held}: the file is cut \
         short, or is not STL"
    );
    // A program that writes to a stream cannot go back to fill in the count.
    let count = if claimed == 0 && size(held) == bytes.len() as u64 { held } else { claimed };
    if count < held {
        source.warn(format!("{} bytes follow the last triangle", bytes.len() as u64 - size(count)));
    }
    limits::FACES.check(count)?;

    let mut positions = vec![DVec3::ZERO; 3 * count as usize];
    let batches = positions.par_chunks_mut(3 * BATCH).zip(body.par_chunks(TRIANGLE_BYTES * BATCH));
    batches.try_for_each(|(positions, triangles)| read_batch(triangles, positions))?;
    if let Some(index) = positions.iter().position(|position| !position.is_finite()) {
        bail!("triangle {} has a coordinate that is not a finite number", index / 3 + 1);
    }
    let mut model = Model { positions, ..plain_model() };
    (0..count).for_each(|index| model.faces.push(3 * index..3 * index + 3, Tag::default()));
    let triangles = body.as_chunks::<TRIANGLE_BYTES>().0.iter().take(count as usize);
    let spare = triangles.map(|&[.., low, high]| u16::from_le_bytes([low, high]));
    colors::apply(&mut model, &bytes[..HEADER_BYTES - 4], spare);
    Ok(model)
}

/// Hands some triangles to stl_io under a header that it cannot take for text.
fn read_batch(triangles: &[u8], positions: &mut [DVec3]) -> Result<()> {
    let count = (positions.len() as u32 / 3).to_le_bytes();
    let mut file = Cursor::new([&[b'\n'; HEADER_BYTES - 4][..], &count, triangles].concat());
    for (corners, triangle) in
        positions.as_chunks_mut().0.iter_mut().zip(stl_io::create_stl_reader(&mut file)?)
    {
        *corners = triangle?.vertices.map(|vertex| Vec3::from_array(vertex.0).as_dvec3());
    }
    Ok(())
}

/// What gives the vertices of a text file their meaning.
enum Mark {
    Solid(String),
    EndOfFacet,
}

/// A chunk's vertices, and its marks with how many of those vertices precede each.
type Scanned = (Vec<DVec3>, Vec<(usize, Mark)>);

fn scan(chunk: &Chunk) -> Result<Scanned> {
    let (mut vertices, mut marks) = (Vec::new(), Vec::new());
    for statement in chunk.clone() {
        let (keyword, data) = statement.split();
        let is = |word: &str| keyword.eq_ignore_ascii_case(word.as_bytes());
        if is("vertex") {
            let mut numbers = words(data).map(text::number);
            let [Some(x), Some(y), Some(z)] = [(); 3].map(|()| numbers.next()?) else {
                return Err(chunk.bad_vertex(&statement));
            };
            vertices.push(DVec3::new(x, y, z));
        } else if is("endloop") || is("endfacet") || is("end") {
            marks.push((vertices.len(), Mark::EndOfFacet));
        } else if is("solid") {
            marks.push((vertices.len(), Mark::Solid(name(data))));
        }
    }
    Ok((vertices, marks))
}

fn from_text(text: &[u8]) -> Result<Model> {
    let mut model = plain_model();
    let (mut parts, mut solid, mut part) = (IndexSet::new(), String::new(), None);
    let mut first = 0;
    let chunks = in_order(Chunk::split(text).par_iter().map(scan))?;
    model.positions.reserve(chunks.iter().map(|(positions, _)| positions.len()).sum());
    for (positions, marks) in chunks {
        for (before, mark) in marks {
            let end = model.positions.len() + before;
            match mark {
                Mark::Solid(name) => (solid, part) = (name, None),
                Mark::EndOfFacet if end == first => {}
                Mark::EndOfFacet => {
                    let count = end - first;
                    if count < 3 {
                        let cause = format!("a facet needs three vertices, but this has {count}");
                        return Err(at_vertex(text, end - 1, &cause));
                    }
                    limits::FACE_CORNERS.check(count)?;
                    let new = || parts.insert_full(Part::new(&solid, [])).0 as u32;
                    let tag = Tag { part: *part.get_or_insert_with(new), material: 0 };
                    model.faces.push(first as u32..end as u32, tag);
                    first = end;
                }
            }
        }
        model.positions.extend(positions);
    }
    let count = model.positions.len();
    ensure!(count > 0, "no STL facets in the file, which begins {}", text::beginning(text));
    if first < count {
        return Err(at_vertex(text, count - 1, "the file ends in the middle of a facet"));
    }
    model.parts = parts.into_iter().collect();
    Ok(model)
}

fn at_vertex(text: &[u8], index: usize, cause: &str) -> anyhow::Error {
    let chunk = Chunk::whole(text);
    chunk.error(&chunk.nth_with(b"vertex", index), cause)
}
