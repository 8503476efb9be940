//! A body's surface as evenly spread points, however it is meshed.

use glam::{DVec3, IVec3, Vec3};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::scene::Body;

/// A small disc of surface.
#[derive(Clone, Copy, Default)]
pub struct Surfel {
    pub position: Vec3,
    pub normal: Vec3,
    pub area: f32,
}

/// A box of cubic cells.
#[derive(Clone, Copy)]
pub struct Lattice {
    min: Vec3,
    per_unit: f32,
    pub counts: IVec3,
}

impl Lattice {
    /// Cells of side `cell` around a box. They begin at an odd distance from it, so that rounding
    /// does not deal a face at a round coordinate into two layers.
    pub fn around([min, max]: [Vec3; 2], cell: f32) -> Self {
        let min = min - 0.618 * cell;
        Self { min, per_unit: cell.recip(), counts: ((max - min) / cell).as_ivec3() + 2 }
    }

    pub fn len(&self) -> usize {
        self.counts.element_product() as usize
    }

    /// The cell nearest to a point.
    #[inline]
    pub fn cell(&self, point: Vec3) -> IVec3 {
        ((point - self.min) * self.per_unit).as_ivec3().clamp(IVec3::ZERO, self.counts - 1)
    }

    /// Cells along x follow one another.
    #[inline]
    pub fn number(&self, cell: IVec3) -> usize {
        (cell.x + self.counts.x * (cell.y + self.counts.y * cell.z)) as usize
    }
}

/// The area of a body's opaque faces.
pub fn opaque_area(body: &Body) -> f64 {
    opaque(body).map(|([a, b, c], _)| (b - a).cross(c - a).length() / 2.0).sum()
}

/// Points about `fine` apart on the opaque faces, which lie within `bounds`, and surfels that are
/// `coarse` apart.
pub fn scatter(body: &Body, bounds: [Vec3; 2], fine: f32, coarse: f32) -> (Vec<Vec3>, Vec<Surfel>) {
    let [voxels, cells] = [fine, coarse].map(|cell| Lattice::around(bounds, cell));
    let (mut taken, mut points) = (vec![0u64; voxels.len().div_ceil(64)], Vec::new());
    let mut sums = IndexMap::<usize, Surfel, FxBuildHasher>::default();
    for (corners, normal) in opaque(body) {
        // Faces that look different ways keep their own surfels, on both sides of an edge or a wall.
        let axis = normal.abs().max_position();
        let heading = 2 * axis + usize::from(normal[axis] < 0.0);
        cover(corners.map(|corner| corner.as_vec3()), fine, |point, area| {
            let voxel = voxels.number(voxels.cell(point));
            if taken[voxel / 64] >> (voxel % 64) & 1 == 0 {
                taken[voxel / 64] |= 1 << (voxel % 64);
                points.push(point);
            }
            let sum = sums.entry(6 * cells.number(cells.cell(point)) + heading).or_default();
            sum.position += point * area;
            sum.normal += normal * area;
            sum.area += area;
        });
    }
    let mean = |Surfel { position, normal, area }| {
        Some(Surfel { position: position / area, normal: (normal / area).try_normalize()?, area })
    };
    (points, sums.into_values().filter(|sum| sum.area.is_normal()).filter_map(mean).collect())
}

/// The opaque triangles, each with its face's normal.
fn opaque(body: &Body) -> impl Iterator<Item = ([DVec3; 3], Vec3)> {
    let mesh = body.mesh();
    let faces = mesh.triangles.iter().map(|triangle| triangle.face as usize).enumerate();
    (faces.filter(|&(_, face)| body.is_opaque(face)))
        .map(|(triangle, face)| (mesh.corners(triangle), body.normals[face]))
}

/// Gives `emit` points of a triangle at most `spacing` apart, each with the area that it stands for.
/// They stand in rows across the longest side, so that a sliver takes no more than its length needs.
fn cover([a, b, c]: [Vec3; 3], spacing: f32, mut emit: impl FnMut(Vec3, f32)) {
    let length = |[from, to, _]: &[Vec3; 3]| from.distance_squared(*to);
    let longer = |best, next| if length(&next) > length(&best) { next } else { best };
    let [a, b, c] = [[b, c, a], [c, a, b]].into_iter().fold([a, b, c], longer);
    let (base, area) = (b - a, (b - a).cross(c - a).length() / 2.0);
    let rows = (base.length() / spacing).ceil();
    if rows <= 1.0 {
        return emit((a + b + c) / 3.0, area);
    }
    let foot = (c - a).dot(base) / base.length_squared();
    let rise = c - a - base * foot;
    for along in (0..rows as u32).map(|row| (row as f32 + 0.5) / rows) {
        let share = if along < foot { along / foot } else { (1.0 - along) / (1.0 - foot) };
        let count = (rise.length() * share / spacing).ceil().max(1.0);
        for up in (0..count as u32).map(|step| (step as f32 + 0.5) / count) {
            emit(a + base * along + rise * (share * up), 2.0 * area * share / (rows * count));
        }
    }
}
