//! The second pass over a chunk: its faces, lines and points, and the names they stand under.
//!
//! Indices are resolved here, because tobj renumbers them, needs every vertex in the same text,
//! cannot tell `l` from `f`, and would not say on which line one is wrong.

use anyhow::{Result, bail, ensure};
use glam::Vec3;

use super::names::Naming;
use crate::model::{Model, Tag};
use crate::read::limits;
use crate::read::statements::{Chunk, name, words};
use crate::read::text::quoted;

/// What a chunk's indices refer to.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// How many positions the whole file has.
    pub positions: usize,
    /// The normals of the whole file.
    pub normals: &'a [Vec3],
    /// How many positions have been defined so far; negative indices count back from here.
    pub positions_seen: usize,
    /// The same for normals.
    pub normals_seen: usize,
}

/// The elements of one chunk.
#[derive(Default)]
pub struct Piece {
    /// Only elements and normals. A tag's `part` is how many of `namings` precede the element.
    pub model: Model,
    pub namings: Vec<Naming>,
    pub has_free_form: bool,
}

pub fn read(chunk: &Chunk, mut scope: Scope) -> Result<Piece> {
    let mut piece = Piece::default();
    let (mut corners, mut normals) = (Vec::new(), Vec::new());
    for statement in chunk.clone() {
        let (keyword, data) = statement.split();
        match keyword {
            b"f" | b"F" | b"fo" | b"l" | b"L" | b"p" | b"P" => {
                let kind = match keyword[0].to_ascii_lowercase() {
                    b'f' => "face",
                    b'l' => "line",
                    _ => "point",
                };
                let fault = |cause| chunk.error(&statement, cause);
                scope.resolve(kind, data, &mut corners, &mut normals).map_err(fault)?;
                if kind == "face" && corners.len() < 3 && chunk.ends_in(&statement) {
                    return Err(chunk.error(&statement, "the file ends in the middle of a face"));
                }
                piece.push(kind, &corners, &normals);
            }
            b"v" | b"V" => scope.positions_seen += 1,
            b"vn" | b"VN" => scope.normals_seen += 1,
            b"vt" | b"" => {}
            _ => match &keyword.to_ascii_lowercase()[..] {
                b"o" | b"g" if data.len() as u64 > limits::NAME_BYTES.most => {
                    return Err(chunk.error(&statement, limits::NAME_BYTES));
                }
                b"o" => piece.namings.push(Naming::Object(name(data))),
                b"g" => piece.namings.push(Naming::Group(name(data))),
                b"usemtl" => piece.namings.push(Naming::Material(name(data))),
                b"mtllib" => piece.namings.push(Naming::Library(data.trim_ascii().to_vec())),
                b"surf" | b"curv" => piece.has_free_form = true,
                _ => {}
            },
        }
    }
    Ok(piece)
}

impl Piece {
    #[inline]
    fn push(&mut self, kind: &str, corners: &[u32], normals: &[Vec3]) {
        let tag = Tag { part: self.namings.len() as u32, material: 0 };
        // Exporters write loose edges and vertices as faces of two corners and of one.
        let elements = match (kind, corners.len()) {
            (_, 0) => return,
            ("point", _) | (_, 1) => &mut self.model.points,
            ("line", _) | (_, 2) => &mut self.model.lines,
            _ => {
                self.model.corner_attributes.normals.0.extend_from_slice(normals);
                &mut self.model.faces
            }
        };
        elements.push(corners.iter().copied(), tag);
    }
}

impl Scope<'_> {
    /// Turns words of the form `v`, `v/vt`, `v//vn` or `v/vt/vn` into corners and their normals.
    #[inline]
    fn resolve(
        &self,
        kind: &str,
        data: &[u8],
        corners: &mut Vec<u32>,
        normals: &mut Vec<Vec3>,
    ) -> Result<()> {
        corners.clear();
        normals.clear();
        for word in words(data) {
            let mut fields = word.split(|&byte| byte == b'/');
            let Some(number) = fields.next().and_then(integer) else {
                bail!("{kind} has {} where a vertex number belongs", quoted(word));
            };
            ensure!(number != 0, "{kind} uses vertex 0, but vertices are numbered from 1");
            let corner = index(number, self.positions_seen);
            match corner.filter(|&corner| corner < self.positions) {
                Some(corner) => corners.push(corner as u32),
                None if number < 0 => {
                    bail!(
                        "{kind} uses vertex {number}, but only {} precede it",
                        self.positions_seen
                    )
                }
                None => bail!("{kind} uses vertex {number}, but the file has {}", self.positions),
            }
            if !self.normals.is_empty() {
                // A normal can be worked out, so a wrong reference to one costs nothing.
                let mut normal = || index(integer(fields.nth(1)?)?, self.normals_seen);
                normals.push(*normal().and_then(|n| self.normals.get(n)).unwrap_or(&Vec3::ZERO));
            }
        }
        if kind == "face" { limits::FACE_CORNERS.check(corners.len()) } else { Ok(()) }
    }
}

#[inline]
pub fn integer(word: &[u8]) -> Option<isize> {
    let (sign, digits) = match word {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    // `str::parse` would first need the bytes checked as UTF-8, which takes as long again.
    let append =
        |sum: i64, digit: &u8| digit.is_ascii_digit().then(|| sum * 10 + i64::from(digit - b'0'));
    let digits = Some(digits).filter(|digits| (1..=18).contains(&digits.len()))?;
    (sign * digits.iter().try_fold(0, append)?).try_into().ok()
}

#[inline]
pub fn index(number: isize, seen: usize) -> Option<usize> {
    if number < 0 { seen.checked_add_signed(number) } else { (number as usize).checked_sub(1) }
}
