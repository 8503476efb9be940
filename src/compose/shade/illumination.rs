//! The light that falls on the facets of a view, with shadows and occlusion.

use glam::{DVec2, DVec3, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::light::{Light, Lighting};
use crate::compose::body_view::BodyView;
use crate::compose::light::{Shadows, Sunlight};
use crate::geom::convex::{Linear, intersect, overlap, range};
use crate::geom::tolerance::EDGE_ON;
use crate::geom::{Rect, Squares};
use crate::scene::{Body, Occlusion};
use crate::view::{Projected, View};

/// Occlusion is looked up on a grid of at least this many squares across the page.
const FEWEST_SQUARES: f64 = 120.0;
/// A facet that spans no more squares than this is not divided for its occlusion.
const SMALL: f64 = 2.5;

/// Works out the light on the facets of one body in one view.
pub struct Illumination<'a> {
    body: &'a Body,
    projected: &'a Projected<'a>,
    lighting: Lighting,
    /// The normals at each triangle's corners, if light runs on across faces.
    smooth_normals: Option<&'a [[Vec3; 3]]>,
    shadows: Option<&'a Shadows>,
    /// Only where shadows fall on smooth surfaces.
    bulges: Option<&'a [f32]>,
    occlusion: Option<(&'a Occlusion, Squares)>,
}

/// The light on one facet.
pub struct FacetLight<'a> {
    facet: u32,
    /// At the corners of its triangle.
    corners: [Light; 3],
    sunlight: Sunlight<'a>,
    /// The occlusion, if it is not yet in the corners' light because it varies too much between them.
    occlusion: Option<&'a (&'a Occlusion, Squares)>,
}

impl FacetLight<'_> {
    /// Bounds on the light over the facet, if its corners tell them.
    #[inline]
    pub fn range(&self) -> Option<[f64; 2]> {
        let (Sunlight::Even(share), None) = (&self.sunlight, self.occlusion) else { return None };
        let corners = self.corners.map(|it| Light { direct: it.direct * share, ..it });
        let [low, high] = range(corners.map(Light::total));
        let [least, most] = range(corners.map(|it| it.direct));
        // Where the key light ends, between the corners, it may be darker than at any of them.
        let ends = least < 0.0 && most > 0.0;
        Some([if ends { range(corners.map(|it| it.ambient))[0] } else { low }, high])
    }
}

impl<'a> Illumination<'a> {
    pub fn new(view: &'a BodyView) -> Self {
        let BodyView { body, style, ref light, .. } = *view;
        let occlusion = style.occlusion.then(|| light.occlusion());
        Self {
            body,
            projected: &view.visibility().projected,
            lighting: Lighting::new(style, &view.view.pose),
            smooth_normals: style.is_smooth().then(|| body.smooth_normals()),
            shadows: style.shadows.then(|| view.shadows()),
            bulges: (style.shadows && style.is_smooth()).then(|| light.bulges()),
            occlusion: occlusion.map(|it| (it, squares(&view.view, it.spacing))),
        }
    }

    /// The normals at the corners of a facet's triangle, on the side that is seen.
    #[inline]
    pub fn corner_normals(&self, facet: u32) -> [Vec3; 3] {
        let triangle = self.projected.facets[facet as usize].triangle as usize;
        let normals = match self.smooth_normals {
            Some(normals) => normals[triangle],
            None => [self.body.normals[self.projected.face(facet)]; 3],
        };
        normals.map(|normal| normal * f32::from(self.projected.facing[triangle]))
    }

    /// The light on a facet.
    #[inline]
    pub fn on(&self, facet: u32) -> FacetLight<'_> {
        let (projected, normals) = (self.projected, self.corner_normals(facet));
        let triangle = projected.facets[facet as usize].triangle as usize;
        let corners = match self.bulges {
            _ if normals == [normals[0]; 3] => [self.lighting.on(normals[0]); 3],
            None => normals.map(|normal| self.lighting.on(normal)),
            Some(bulges) => std::array::from_fn(|corner| {
                let vertex = projected.mesh.triangles[triangle].corners[corner];
                self.lighting.on_bulge(normals[corner], bulges[vertex as usize])
            }),
        };
        let sunlight = self.shadows.map(|it| it.on(triangle, projected.facing[triangle]));
        let sunlight = sunlight.unwrap_or(Sunlight::Even(1.0));
        let mut light = FacetLight { facet, corners, sunlight, occlusion: None };
        if let Some(both @ (occlusion, squares)) = &self.occlusion
            && self.body.is_opaque(projected.face(facet))
        {
            let points = projected.mesh.corners(triangle);
            if Rect::around(projected.outline(facet)).size().max_element() > SMALL * squares.side
                || projected.is_clipped(facet)
            {
                light.occlusion = Some(both);
            } else if self.smooth_normals.is_some() {
                let at = |i: usize| corners[i].occluded(occlusion.at(points[i], normals[i]));
                light.corners = std::array::from_fn(at);
            } else {
                let middle = points.iter().sum::<DVec3>() / 3.0;
                light.corners = [corners[0].occluded(occlusion.at(middle, normals[0])); 3];
            }
        }
        light
    }

    /// Cuts a convex `piece` of a facet into cells over which its light is linear, and gives `emit`
    /// each with that light.
    pub fn split(
        &self,
        light: &FacetLight,
        piece: &[DVec2],
        mut emit: impl FnMut(&[DVec2], Linear),
    ) {
        let (projected, facet) = (self.projected, light.facet);
        let mut shade = |cell: &[DVec2], [ambient, direct]: [Linear; 2]| {
            let mut shine = |cell: &[DVec2], share: f64| {
                let sides = direct.sides(cell);
                let lit = ambient.minus(&direct.times(-share));
                if share == 0.0 || !sides.inside {
                    emit(cell, ambient);
                } else if !sides.outside {
                    emit(cell, lit);
                } else {
                    let [toward, away] = direct.split(cell);
                    emit(&toward, lit);
                    emit(&away, ambient);
                }
            };
            match &light.sunlight {
                Sunlight::Even(share) => shine(cell, *share),
                Sunlight::Cut(pattern) => pattern.split(projected, facet, cell, shine),
            }
        };
        let parts = parts(light.corners).map(|values| projected.interpolate(facet, values));
        match light.occlusion {
            None => shade(piece, parts),
            Some(occlusion) => self.occlude(facet, piece, parts, occlusion, shade),
        }
    }

    /// Cuts a piece by a mesh over its facet, and dims the ambient and the direct light at the mesh's
    /// corners. The mesh is that of the whole facet, so all its pieces and its neighbours agree.
    fn occlude(
        &self,
        facet: u32,
        piece: &[DVec2],
        [ambient, direct]: [Linear; 2],
        (occlusion, squares): &(&Occlusion, Squares),
        mut emit: impl FnMut(&[DVec2], [Linear; 2]),
    ) {
        let (projected, normals) = (self.projected, self.corner_normals(facet));
        let (outline, plane) = (projected.outline(facet), projected.plane(facet));
        let normal =
            [0, 1, 2].map(|axis| projected.interpolate(facet, normals.map(|it| it[axis].into())));
        let mut known = FxHashMap::default();
        let mut light_at = |at: DVec2| {
            *known.entry((at * 1024.0).as_ivec2()).or_insert_with(|| {
                let normal = DVec3::from(normal.map(|part| part.at(at))).normalize_or_zero();
                let point = projected.view.unproject(at.extend(plane.at(at)));
                let light = Light { ambient: ambient.at(at), direct: direct.at(at) };
                light.occluded(occlusion.at(point, normal.as_vec3()))
            })
        };
        for square in squares.over(piece) {
            let tile = square.clip(&outline);
            let lights: SmallVec<[Light; 7]> = tile.iter().map(|&at| light_at(at)).collect();
            for last in 2..tile.len() {
                let fan = [0, last - 1, last];
                let [a, b, c] = fan.map(|corner| tile[corner]);
                if (b - a).perp_dot(c - a) > EDGE_ON * squares.side && overlap(piece, &[a, b, c]) {
                    let values = parts(fan.map(|corner| lights[corner]));
                    let cell = intersect(piece, &[a, b, c], drop);
                    emit(&cell, values.map(|values| Linear::through([a, b, c], values)));
                }
            }
        }
    }
}

/// The ambient and the direct light at three corners.
#[inline]
fn parts(corners: [Light; 3]) -> [[f64; 3]; 2] {
    [corners.map(|it| it.ambient), corners.map(|it| it.direct)]
}

/// A grid on the page that is about as fine as samples that are `spacing` apart in the scene.
fn squares(view: &View, spacing: f64) -> Squares {
    let distance = if view.pose.perspective { view.pose.origin.length() } else { 1.0 };
    let coarsest = view.placement.window.size().max_element() / FEWEST_SQUARES;
    Squares { side: (spacing * view.placement.scale / distance).min(coarsest) }
}
