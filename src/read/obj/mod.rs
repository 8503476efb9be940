//! Wavefront OBJ: an adapter around tobj, for files as programs really save them.
//!
//! The text is cut into chunks, which are read side by side in two passes: vertices first, so that
//! each index can be checked on its own line in the second.

mod elements;
mod maps;
mod mtl;
mod names;
mod triples;
mod uvs;
mod vertices;

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

use super::source::Source;
use super::statements::{Chunk, words};
use super::units::{full_scale, millimetres};
use super::{in_order, limits, text};
use crate::color::Color;
use crate::model::Model;
use elements::{Piece, Scope};
use names::Names;
use vertices::Vertices;

pub fn read(bytes: &[u8], source: &mut Source) -> Result<Model> {
    let text = text::plain(bytes);
    let chunks = Chunk::split(&text);
    let vertices = in_order(chunks.par_iter().map(vertices::read))?;
    let count = vertices.iter().map(|chunk| chunk.positions.len()).sum();
    limits::VERTICES.check(count)?;
    let pieces = pieces(&chunks, &vertices, count)?;
    if count == 0 {
        bail!("no OBJ vertices in the file, which begins {}", text::beginning(&text));
    }
    let has_free_form = pieces.iter().any(|piece| piece.has_free_form);

    let mut names = Names::default();
    let (mut model, (colors, positions)) = rayon::join(
        || join(pieces, &mut names),
        || {
            let positions: Vec<_> = vertices.iter().map(|chunk| &chunk.positions[..]).collect();
            (colors(&vertices, count), positions.concat())
        },
    );
    (model.vertex_attributes.colors.0, model.positions) = (colors, positions);

    if has_free_form {
        let advice = "free-form curves and surfaces are not supported; export them as a mesh";
        ensure!(!model.is_empty(), advice);
        source.warn(advice);
    }
    if model.is_empty() {
        model.points.push(0..count as u32, names.tag());
    }
    model.unit_mm = unit_mm(&text);
    model.parts = names.parts.into_iter().collect();
    model.materials = mtl::materials(names.materials, names.libraries, source)?;
    if model.materials.iter().any(|it| it.texture.is_some() || it.cutout.is_some()) {
        model.corner_attributes.uvs = uvs::read(&chunks);
    }
    Ok(model)
}

fn pieces(chunks: &[Chunk], vertices: &[Vertices], positions: usize) -> Result<Vec<Piece>> {
    let normals = vertices.iter().map(|chunk| &chunk.normals[..]).collect::<Vec<_>>().concat();
    let mut scope = Scope { positions, normals: &normals, positions_seen: 0, normals_seen: 0 };
    let mut work = Vec::new();
    for (chunk, vertices) in chunks.iter().zip(vertices) {
        if vertices.has_more {
            work.push((chunk, scope));
        }
        scope.positions_seen += vertices.positions.len();
        scope.normals_seen += vertices.normals.len();
    }
    in_order(work.into_par_iter().map(|(chunk, scope)| elements::read(chunk, scope)))
}

/// The elements of all pieces, with their true tags.
fn join(pieces: Vec<Piece>, names: &mut Names) -> Model {
    let mut model = Model::default();
    let faces = pieces.iter().map(|piece| piece.model.faces.tags.len()).sum();
    let corners = pieces.iter().map(|piece| piece.model.faces.corners.items().len()).sum();
    model.faces.tags.reserve(faces);
    model.faces.corners.reserve(faces, corners);
    let normals = pieces.iter().map(|piece| piece.model.corner_attributes.normals.0.len());
    model.corner_attributes.normals.0.reserve(normals.sum());

    for Piece { model: mut piece, namings, .. } in pieces {
        let mut used = vec![false; namings.len() + 1];
        for tag in piece.elements().into_iter().flat_map(|elements| &elements.tags) {
            used[tag.part as usize] = true;
        }
        let mut namings = namings.into_iter();
        let mut tags = Vec::new();
        for used in used {
            tags.push(if used { names.tag() } else { Default::default() });
            namings.next().into_iter().for_each(|naming| names.follow(naming));
        }
        model.corner_attributes.append(model.faces.corners.items().len(), &piece.corner_attributes);
        for (all, more) in model.elements_mut().into_iter().zip(piece.elements_mut()) {
            all.tags.extend(more.tags.iter().map(|tag| tags[tag.part as usize]));
            all.corners.append(std::mem::take(&mut more.corners));
        }
    }
    model
}

/// The unit that SketchUp and Maya state in a comment at the top.
fn unit_mm(text: &[u8]) -> Option<f64> {
    let mut top =
        Chunk::whole(text).take_while(|line| line.text.first().is_none_or(|&first| first == b'#'));
    top.find_map(|comment| {
        let starts = [&b"# File units = "[..], b"# This file uses "];
        let rest = starts.into_iter().find_map(|start| comment.text.strip_prefix(start))?;
        match str::from_utf8(words(rest).next()?).ok()? {
            "feet" => millimetres("foot"),
            "inches" => millimetres("inch"),
            plural => millimetres(plural.strip_suffix('s')?),
        }
    })
}

fn colors(vertices: &[Vertices], count: usize) -> Vec<Option<Color>> {
    let written = || vertices.iter().flat_map(|chunk| &chunk.colors);
    let mut colors: Vec<_> = vertices.iter().flat_map(|chunk| chunk.paint.clone()).collect();
    // Some scanners put a normal where the colour belongs.
    let are_normals = written().any(|(_, rgb)| rgb.min_element() < -0.1);
    if are_normals || colors.is_empty() && written().next().is_none() {
        return Vec::new();
    }
    colors.resize(count, None);
    let scale = full_scale(written().map(|(_, rgb)| rgb.max_element()).fold(0.0, f64::max));
    let mut first = 0;
    for chunk in vertices {
        for &(index, rgb) in &chunk.colors {
            colors[first + index] = Some(Color::from_unit(rgb / scale));
        }
        first += chunk.positions.len();
    }
    colors
}
