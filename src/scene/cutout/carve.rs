//! What a cutout leaves of a face. Each triangle is laid flat on a page of its own, and cut there.

use glam::{DVec2, DVec3};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;

use super::opacities::Opacities;
use crate::color::Color;
use crate::geom::convex::area;
use crate::geom::tolerance::{ON_CUT_EDGE, SAME_BORDER};
use crate::geom::{Union, Varying, polygon_normal};
use crate::model::Model;
use crate::scene::space::Space;
use crate::texture::{Survey, Tracing};

/// Holes are as fine as on a page where the model's diagonal is this long, or where all faces that
/// have them cover this area, whichever is smaller.
const DIAGONAL: f64 = 4000.0;
const AREA: f64 = 4e6;

/// The pixels for each unit of model space at which `faces` are cut.
pub fn scale(model: &Model, space: &Space, faces: &[u32]) -> f64 {
    let area = |&face: &u32| polygon_normal(&model.polygon(face as usize)).length() / 2.0;
    (DIAGONAL / space.unit()).min((AREA / faces.iter().map(area).sum::<f64>()).sqrt())
}

/// A polygon within a triangle.
pub struct Carved {
    /// The triangle, as items of the faces' corners.
    pub corners: [u32; 3],
    /// Those of the triangle's corners, at each of the polygon's.
    pub weights: Vec<DVec3>,
    pub is_glass: bool,
}

pub struct Carver<'a> {
    model: &'a Model,
    tracing: Tracing<'a>,
    scale: f64,
}

impl<'a> Carver<'a> {
    pub fn new(model: &'a Model, opacities: &'a Opacities, faces: &[u32], scale: f64) -> Self {
        let mut survey = Survey::new(opacities.sampler);
        for &face in faces {
            model.triangles(face as usize, |corners| {
                if let Some((flat, uvs)) =
                    laid_flat(model, corners, scale).zip(model.uvs_at(corners))
                {
                    survey.add(uvs.map(|uv| opacities.sampler.place(uv)), area(&flat));
                }
            });
        }
        Self { model, tracing: survey.trace(Some(&opacities.palette)), scale }
    }

    /// None if the face stays as it is.
    pub fn carve(&self, face: usize) -> Option<Vec<Carved>> {
        let (mut carved, mut is_whole) = (Vec::new(), true);
        self.model.triangles(face, |corners| {
            let flat = laid_flat(self.model, corners, self.scale);
            let Some((flat, uvs)) = flat.zip(self.model.uvs_at(corners)) else { return };
            let places = uvs.map(|uv| self.tracing.sampler.place(uv).extend(0.0));
            let (mut kept, mut seen) = (<[Union; 2]>::default(), [false; 3]);
            self.tracing.split(
                &Varying::through(flat, [1.0; 3], places),
                &flat,
                &mut |cell, grey| {
                    let kind =
                        if grey == Color::BLACK { 2 } else { usize::from(grey != Color::WHITE) };
                    seen[kind] = true;
                    kept.get_mut(kind).into_iter().for_each(|union| union.add_polygon(cell));
                },
            );
            is_whole &= seen == [true, false, false];
            for (kind, union) in kept.into_iter().enumerate().filter(|(kind, _)| seen[*kind]) {
                let is_alone = seen.iter().filter(|&&seen| seen).count() == 1;
                let polygons =
                    if is_alone { vec![DVec3::AXES.to_vec()] } else { polygons(union, flat) };
                let polygon = |weights| Carved { corners, weights, is_glass: kind == 1 };
                carved.extend(polygons.into_iter().map(polygon));
            }
        });
        (!is_whole).then_some(carved)
    }
}

/// A triangle in its own plane, unless it has no area.
fn laid_flat(model: &Model, corners: [u32; 3], scale: f64) -> Option<[DVec2; 3]> {
    let [a, b, c] = model.vertices_at(corners).map(|vertex| model.positions[vertex as usize]);
    let (base, side) = ((b - a) * scale, (c - a) * scale);
    let apex = DVec2::new(base.dot(side), base.cross(side).length()) / base.length();
    (apex.y > 0.0 && apex.is_finite()).then(|| [DVec2::ZERO, DVec2::X * base.length(), apex])
}

/// A region of a flat triangle as polygons without holes, by the weights of its corners.
fn polygons(region: Union, flat: [DVec2; 3]) -> Vec<Vec<DVec3>> {
    let barycentric = Varying::through(flat, [1.0; 3], DVec3::AXES);
    let sides = DVec3::from([1, 2, 0].map(|i| flat[i].distance(flat[(i + 1) % 3])));
    let heights = 2.0 * area(&flat) / sides;
    let weights = |&point: &[f64; 2]| {
        let weights = barycentric.at(point.into());
        let off_edge = (weights * heights).cmpgt(DVec3::splat(ON_CUT_EDGE));
        let weights = DVec3::select(off_edge, weights, DVec3::ZERO);
        if off_edge.any() { weights / weights.element_sum() } else { DVec3::X }
    };
    let rings = region.finish(SAME_BORDER);
    let rings: Vec<Vec<_>> =
        rings.iter().map(|it| it.iter().map(DVec2::to_array).collect()).collect();
    let mut polygons = Vec::new();
    for shape in rings.simplify_shape(FillRule::NonZero) {
        if let [ring] = &shape[..] {
            polygons.push(ring.iter().map(weights).collect());
            continue;
        }
        let starts =
            shape.iter().scan(0, |start, ring| Some(std::mem::replace(start, *start + ring.len())));
        let (points, holes, mut corners) = (shape.concat(), Vec::from_iter(starts.skip(1)), vec![]);
        earcut::Earcut::new().earcut_slice(&points, &holes, &mut corners);
        // Slivers have no trustworthy normal, and would show as creases.
        earcut::refine(&mut corners, &points);
        polygons
            .extend(corners.chunks(3).map(|it| it.iter().map(|&i| weights(&points[i])).collect()));
    }
    polygons
}
