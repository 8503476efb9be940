//! PLY, text and binary.

mod colors;
mod header;
mod properties;
mod rows;

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use super::polygons::{self, corners, strip_triangles};
use super::source::Source;
use super::{limits, text};
use crate::model::{Attributes, Model, Tag};
use colors::Colors;
use header::{Element, Header};
use properties::Properties;
use rows::Cursor;

/// Refuses a file whose `start` has a header with counts past the limits.
pub fn check_start(start: &[u8]) -> Result<()> {
    Header::read(&text::plain(start)).map_or(Ok(()), |header| header.check())
}

pub fn read(bytes: &[u8], source: &mut Source) -> Result<Model> {
    let file = text::plain(bytes);
    let header = Header::read(&file)?;
    header.check()?;
    let mut cursor = Cursor::new(&file, &header);
    let first = header.elements.iter().position(|element| element.name == "vertex");
    let first = first.context("the header has no vertex element")?;
    let count = header.elements[first].count;
    let is_cloud = ["face", "tristrips", "edge"].into_iter().all(|name| header.count(name) == 0);

    let mut model = polygons::plain_model();
    if !header.images.is_empty() {
        model.materials = properties::materials(&header.images, source);
    }
    for (index, element) in header.elements.iter().enumerate() {
        let list = element.column(&["vertex_indices", "vertex_index"], true);
        let ends = ["vertex1", "vertex2"].map(|name| element.column(&[name], false));
        match (element.name.as_str(), list, ends) {
            _ if index == first => vertices(&mut cursor, element, is_cloud, &mut model, source)?,
            ("face" | "edge", Some(list), _) => {
                let (mut colors, first) = (Colors::of(element), model.faces.tags.len());
                let mut properties = Properties::of(element, is_textured(&model));
                cursor.rows(element, |row| {
                    if polygons::add(&mut model, row.list(list), count)? {
                        colors.push(&row);
                        properties.push_face(&row, &mut model);
                    }
                    Ok(())
                })?;
                model.face_attributes.colors.append(first, &colors.finish());
                model.face_attributes.append(first, &properties.finish());
            }
            ("edge", None, [Some(from), Some(to)]) => cursor.rows(element, |row| {
                polygons::add(&mut model, &[row.number(from), row.number(to)], count).map(drop)
            })?,
            ("tristrips", Some(list), _) => cursor.rows(element, |row| {
                for strip in row.list(list).split(|&index| index == -1.0) {
                    limits::FACES.check(model.faces.tags.len() + strip.len())?;
                    let strip: Vec<_> = corners(strip, count)?.collect();
                    strip_triangles(&strip).for_each(|face| model.faces.push(face, Tag::default()));
                }
                Ok(())
            })?,
            (name, ..) => {
                let is_needed = name == "face" && element.count > 0;
                ensure!(!is_needed, "the face element has no vertex_indices");
                cursor.rows(element, |_| Ok(()))?;
            }
        }
    }
    if is_cloud && !model.positions.is_empty() {
        model.points.push(0..model.positions.len() as u32, Tag::default());
    }
    model.move_to_corners();
    Ok(model)
}

fn is_textured(model: &Model) -> bool {
    model.materials.iter().any(|material| material.texture.is_some())
}

fn vertices(
    cursor: &mut Cursor,
    element: &Element,
    is_cloud: bool,
    model: &mut Model,
    source: &mut Source,
) -> Result<()> {
    let [x, y, z] = ["x", "y", "z"].map(|name| element.column(&[name], false));
    let (x, y) = x.zip(y).context("the vertices have no x and y properties")?;
    let normals = element.triple(&[["nx", "ny", "nz"], ["normal_x", "normal_y", "normal_z"]]);
    let normals = normals.filter(|_| !is_cloud);
    let (mut colors, mut skipped) = (Colors::of(element), 0);
    let mut properties = Properties::of(element, is_textured(model));
    cursor.rows(element, |row| {
        let position = DVec3::new(row.number(x), row.number(y), z.map_or(0.0, |z| row.number(z)));
        if !position.is_finite() {
            // Scanners write NaN where they saw nothing.
            ensure!(is_cloud, "a coordinate is not a finite number");
            skipped += 1;
            return Ok(());
        }
        model.positions.push(position);
        let normal = normals.map(|columns| row.vector(columns).normalize_or_zero().as_vec3());
        model.vertex_attributes.normals.0.extend(normal);
        colors.push(&row);
        properties.push_vertex(&row);
        Ok(())
    })?;
    model.vertex_attributes.colors = colors.finish();
    let Attributes { uvs, fields, .. } = properties.finish();
    (model.vertex_attributes.uvs, model.vertex_attributes.fields) = (uvs, fields);
    if skipped > 0 {
        source.warn(format!("points without finite coordinates are left out: {skipped}"));
    }
    Ok(())
}
