//! Geomview's OFF, text and binary, with its prefixes for colours, normals and dimensions.

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::statements::words;
use super::text::{self, LineError};
use super::units::full_scale;
use super::{limits, polygons};
use crate::color::Color;
use crate::geom::Lists;
use crate::model::{Model, Tag};

/// How many lines one task parses, and how many tasks' lines are held at once.
const CHUNK: usize = 512;
const CHUNKS: usize = 16;

/// What `[ST][C][N][4][n]OFF [BINARY]` and the counts after it say.
#[derive(Default)]
struct Header {
    has_uvs: bool,
    has_colors: bool,
    has_normals: bool,
    has_weight: bool,
    is_binary: bool,
    dimensions: usize,
    vertices: usize,
    faces: usize,
    /// Where the vertices begin.
    length: usize,
}

/// Refuses a file whose `start` has a header with counts past the limits.
pub fn check_start(start: &[u8]) -> Result<()> {
    Header::read(&text::plain(start)).map_or(Ok(()), |header| header.check())
}

pub fn read(bytes: &[u8]) -> Result<Model> {
    let file = text::plain(bytes);
    let header = Header::read(&file)?;
    header.check()?;
    let mut reader = Reader { header, model: polygons::plain_model(), colors: Default::default() };
    if reader.header.is_binary { reader.binary(&file) } else { reader.text(&file) }?;
    let Reader { header, mut model, colors } = reader;
    let channels = [&mut model.vertex_attributes.colors, &mut model.face_attributes.colors];
    for (channel, colors) in channels.into_iter().zip(colors) {
        let scale =
            full_scale(colors.iter().map(|it| it.1.max_element()).fold(0.0, f32::max).into());
        for (row, rgb) in colors {
            // Each colour is whole numbers or fractions on its own.
            let is_fraction = rgb.max_element() <= 1.0 && rgb != rgb.round();
            let unit = rgb.as_dvec3() / if is_fraction { 1.0 } else { scale };
            channel.set(row, Some(Color::from_unit(unit)));
        }
    }
    if header.faces == 0 && header.vertices > 0 {
        model.points.push(0..header.vertices as u32, Tag::default());
    }
    model.move_to_corners();
    Ok(model)
}

impl Header {
    fn read(file: &[u8]) -> Result<Self> {
        let other = || anyhow!("not an OFF file: it begins {}", text::beginning(file));
        let mut header = Self::default();
        let (_, mut line) = next_row(file, &mut header.length).ok_or_else(other)?;
        // The keyword may be left out, and some programs run it into the counts.
        let keyword = words(line).next().unwrap_or_default().to_ascii_uppercase();
        let prefix = memchr::memmem::find(&keyword, b"OFF").map_or(&b""[..], |end| {
            let prefix;
            (prefix, line) = (&line[..end], &line[end + 3..]);
            prefix
        });
        ensure!(prefix.iter().all(|letter| b"STCN4nstc".contains(letter)), other());
        let has = |letters: &[u8]| prefix.iter().any(|letter| letters.contains(letter));
        (header.has_uvs, header.has_colors) = (has(b"Ss"), has(b"Cc"));
        (header.has_normals, header.has_weight) = (has(b"N"), has(b"4"));
        header.is_binary = words(line).next().is_some_and(|it| it.eq_ignore_ascii_case(b"BINARY"));

        let mut counts = if has(b"n") { vec![] } else { vec![3] };
        if header.is_binary {
            let words = file[header.length..].as_chunks().0.iter().take(4 - counts.len());
            header.length += 4 * words.len();
            counts.extend(words.map(|&word| u32::from_be_bytes(word) as usize));
        } else {
            // The count of edges, which means nothing, is often left out.
            loop {
                for word in words(line).take(4) {
                    counts.push(text::count(word).ok_or_else(other)?);
                }
                if counts.len() >= 3 {
                    break;
                }
                let Some(next) = next_row(file, &mut header.length) else { break };
                line = next.1;
            }
        }
        let [dimensions, vertices, faces, ..] = counts[..] else {
            bail!("the header is cut short")
        };
        ensure!((2..=3).contains(&dimensions), "the vertices have {dimensions} dimensions");
        Ok(Self { dimensions, vertices, faces, ..header })
    }

    fn check(&self) -> Result<()> {
        limits::VERTICES.check(self.vertices)?;
        limits::FACES.check(self.faces)
    }

    fn cut_short(&self) -> String {
        let Self { vertices, faces, .. } = self;
        format!("the file is cut short: its header promises {vertices} vertices and {faces} faces")
    }
}

/// The next line that is neither blank nor a comment, and where it starts.
fn next_row<'a>(file: &'a [u8], offset: &mut usize) -> Option<(usize, &'a [u8])> {
    std::iter::from_fn(|| text::next_line(file, offset)).find(|(_, line)| line[0] != b'#')
}

struct Reader {
    header: Header,
    model: Model,
    /// As written, of vertices and of faces.
    colors: [Vec<(usize, Vec3)>; 2],
}

impl Reader {
    fn text(&mut self, file: &[u8]) -> Result<()> {
        let (mut offset, count) = (self.header.length, self.header.vertices + self.header.faces);
        for first in (0..count).step_by(CHUNK * CHUNKS) {
            let lines = (first..count).take(CHUNK * CHUNKS).map(|_| next_row(file, &mut offset));
            let lines: Vec<_> =
                lines.collect::<Option<_>>().with_context(|| self.header.cut_short())?;
            let parse = |lines: &[(usize, &[u8])]| {
                Lists::from_iter(lines.iter().map(|line| words(line.1).map_while(text::any_number)))
            };
            let chunks: Vec<_> = lines.par_chunks(CHUNK).map(parse).collect();
            for (row, (start, line)) in chunks.iter().flat_map(Lists::iter).zip(lines) {
                let found = |cause| format!("{cause}: {}", text::quoted(line));
                self.row(row).map_err(|cause| LineError::at(file, start, found(cause)))?;
            }
        }
        Ok(())
    }

    fn binary(&mut self, file: &[u8]) -> Result<()> {
        let Header { has_uvs, has_colors, has_normals, has_weight, dimensions, .. } = self.header;
        let extras = [(has_weight, 1), (has_normals, 3), (has_colors, 4), (has_uvs, 2)];
        let width = dimensions + extras.iter().filter(|it| it.0).map(|it| it.1).sum::<usize>();
        let (mut words, mut row) = (file[self.header.length..].as_chunks().0, Vec::new());
        let short = self.header.cut_short();
        let mut take = |row: &mut Vec<f64>, count: usize, number: fn([u8; 4]) -> f64| {
            let taken = words.split_off(..count).with_context(|| short.clone())?;
            row.extend(taken.iter().copied().map(number));
            anyhow::Ok(row.last().map_or(0, |&last| last as usize))
        };
        let whole = |word| u32::from_be_bytes(word).into();
        let float = |word| f32::from_be_bytes(word).into();
        for index in 0..self.header.vertices + self.header.faces {
            row.clear();
            let floats = if index < self.header.vertices {
                width
            } else {
                let corners = take(&mut row, 1, whole)?;
                take(&mut row, corners, whole)?;
                take(&mut Vec::new(), 1, whole)?
            };
            take(&mut row, floats, float)?;
            self.row(&row).with_context(|| format!("row {index}"))?;
        }
        Ok(())
    }

    /// Takes the numbers of the next vertex or face. Alpha, and a colour's index in a map, are ignored.
    fn row(&mut self, mut numbers: &[f64]) -> Result<()> {
        let Self { header, model, colors } = self;
        let (table, index) = if model.positions.len() < header.vertices {
            const CAUSE: &str = "a vertex needs finite coordinates";
            let mut position = DVec3::ZERO;
            let given = numbers.split_off(..header.dimensions).context(CAUSE)?;
            position.as_mut()[..given.len()].copy_from_slice(given);
            if header.has_weight {
                position /= numbers.split_off_first().context(CAUSE)?;
            }
            ensure!(position.is_finite(), CAUSE);
            let index = model.positions.len();
            model.positions.push(position);
            if let Some(normal) = header.has_normals.then(|| numbers.split_off(..3)).flatten() {
                let normal = DVec3::from_slice(normal).normalize_or_zero().as_vec3();
                model.vertex_attributes.normals.set(index, normal);
            }
            (0, header.has_colors.then_some(index))
        } else {
            let count = numbers.split_off_first().filter(|&&it| it == f64::from(it as u32));
            let corners = count.and_then(|&count| numbers.split_off(..count as usize));
            let corners = corners.context("a face needs a count, and so many vertices")?;
            (1, polygons::add(model, corners, header.vertices)?.then(|| model.faces.tags.len() - 1))
        };
        if let Some((index, &rgb)) = index.zip(numbers.first_chunk()) {
            colors[table].push((index, DVec3::from_array(rgb).as_vec3()));
        }
        Ok(())
    }
}
