//! PLY, text and binary.

mod rows;

use anyhow::{Context, Result, ensure};
use glam::{DVec3, Vec3};
use ply_rs_bw::ply::{ElementDef, PropertyType, ScalarType};

use super::assembly::strip_triangles;
use super::source::Source;
use super::units::full_scale;
use super::{limits, text};
use crate::color::Color;
use crate::model::{Channel, Material, Model, Part, Tag};
use rows::{Cursor, Row};

pub fn read(bytes: &[u8], source: &mut Source) -> Result<Model> {
    let file = text::plain(bytes);
    let mut cursor = Cursor::new(&file);
    let header = cursor.header()?;
    let vertices = header.elements.get("vertex").context("the header has no vertex element")?;
    let has = |name: &str| vertices.properties.contains_key(name);
    ensure!(has("x") && has("y"), "the vertices have no x and y properties");
    limits::VERTICES.check(vertices.count)?;
    limits::FACES.check(header.elements.get("face").map_or(0, |faces| faces.count))?;
    let has_elements = |name| header.elements.get(name).is_some_and(|found| found.count > 0);
    let is_cloud = !["face", "tristrips", "edge"].into_iter().any(has_elements);
    let has_normals = !is_cloud && (has("nx") || has("normal_x"));

    let mut model = Model::default();
    let mut normals = Vec::new();
    let mut skipped = 0;
    for element in header.elements.values() {
        let mut colors = Colors::of(element);
        match element.name.as_str() {
            "vertex" => {
                cursor.rows(&header, element, |row| {
                    if !row.position.is_finite() {
                        // Scanners write NaN where they saw nothing.
                        ensure!(is_cloud, "a coordinate is not a finite number");
                        skipped += 1;
                        return Ok(());
                    }
                    model.positions.push(row.position);
                    normals.extend(has_normals.then(|| row.normal.normalize_or_zero().as_vec3()));
                    colors.push(&row);
                    Ok(())
                })?;
                model.vertex_attributes.colors = colors.finish();
            }
            "face" | "edge" => {
                let has_list = element.properties.keys().any(|name| rows::is_corners(name));
                let usable = has_list || element.count == 0 || element.name == "edge";
                ensure!(usable, "the face element has no vertex_indices");
                cursor.rows(&header, element, |row| {
                    limits::FACE_CORNERS.check(row.indices.len())?;
                    let corners = corners(&row.indices, vertices.count)?;
                    match row.indices.len() {
                        0 => {}
                        1 => model.points.push(corners, Tag::default()),
                        2 => model.lines.push(corners, Tag::default()),
                        _ => {
                            model.faces.push(corners, Tag::default());
                            colors.push(&row);
                        }
                    }
                    Ok(())
                })?;
                let colors = colors.finish();
                model
                    .face_attributes
                    .colors
                    .append(model.faces.tags.len() - colors.0.len(), &colors);
            }
            "tristrips" => cursor.rows(&header, element, |row| {
                for strip in row.indices.split(|&index| index == -1.0) {
                    limits::FACES.check(model.faces.tags.len() + strip.len())?;
                    let strip: Vec<_> = corners(strip, vertices.count)?.collect();
                    strip_triangles(&strip).for_each(|face| model.faces.push(face, Tag::default()));
                }
                Ok(())
            })?,
            _ => cursor.rows(&header, element, |_| Ok(()))?,
        }
    }

    if skipped > 0 {
        source.warn(format!("points without finite coordinates are left out: {skipped}"));
    }
    if is_cloud && !model.positions.is_empty() {
        model.points.push(0..model.positions.len() as u32, Tag::default());
    }
    model.vertex_attributes.normals.0 = normals;
    model.move_to_corners();
    Ok(Model { parts: vec![Part::default()], materials: vec![Material::default()], ..model })
}

fn corners(indices: &[f64], vertices: usize) -> Result<impl Iterator<Item = u32>> {
    for &index in indices {
        ensure!(
            index == f64::from(index as u32) && (index as usize) < vertices,
            "vertex {index} is used, but the file has {vertices}, numbered from 0"
        );
    }
    Ok(indices.iter().map(|&index| index as u32))
}

/// The colours of an element's rows, whose scale may be known only once all are read.
struct Colors {
    kind: Option<ScalarType>,
    values: Vec<Vec3>,
}

impl Colors {
    fn of(element: &ElementDef) -> Self {
        let red = element.properties.values().find(|p| rows::channel(&p.name) == Some(0));
        let has_blue = element.properties.keys().any(|name| rows::channel(name) == Some(2));
        let kind = red.filter(|_| has_blue).and_then(|red| match &red.data_type {
            PropertyType::Scalar(kind) => Some(kind.clone()),
            PropertyType::List(..) => None,
        });
        Self { kind, values: Vec::new() }
    }

    fn push(&mut self, row: &Row) {
        if self.kind.is_some() {
            self.values.push(row.color.as_vec3());
        }
    }

    fn finish(self) -> Channel<Option<Color>> {
        let largest = self.values.iter().map(|rgb| rgb.max_element()).fold(0.0, f32::max).into();
        let scale = match self.kind {
            Some(ScalarType::Float | ScalarType::Double) => full_scale(largest),
            _ if largest > 255.0 => 65535.0,
            _ => 255.0,
        };
        // A signed byte holds the same bits as an unsigned one.
        let unsigned = |rgb: DVec3| match self.kind {
            Some(ScalarType::Char) => rgb.rem_euclid(DVec3::splat(256.0)),
            _ => rgb,
        };
        let color = |rgb: &Vec3| Some(Color::from_unit(unsigned(rgb.as_dvec3()) / scale));
        self.values.iter().map(color).collect()
    }
}
