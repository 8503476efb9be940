//! The models that are timed.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Quat, Vec3};

use crate::save::Mesh;

/// A surface over the unit square, cut into `rows` by `columns` pairs of triangles.
fn surface(rows: u32, columns: u32, point: impl Fn(f32, f32) -> Vec3) -> Mesh {
    let corners = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)));
    let place = |(row, column)| point(row as f32 / rows as f32, column as f32 / columns as f32);
    let cells = (0..rows * columns).map(|cell| cell + cell / columns);
    let halves = |a: u32| [[a, a + 1, a + columns + 1], [a + 1, a + columns + 2, a + columns + 1]];
    Mesh {
        positions: corners.map(|corner| place(corner).to_array()).collect(),
        triangles: cells.flat_map(halves).collect(),
    }
}

pub fn together(meshes: impl IntoIterator<Item = Mesh>) -> Mesh {
    let mut all = Mesh { positions: Vec::new(), triangles: Vec::new() };
    for mesh in meshes {
        let offset = all.positions.len() as u32;
        all.triangles.extend(mesh.triangles.iter().map(|corners| corners.map(|i| i + offset)));
        all.positions.extend(mesh.positions);
    }
    all
}

/// The point a share of the way around the level unit circle. Both ends are the same point.
fn around(share: f32) -> Vec3 {
    let (sin, cos) = (share.fract() * TAU).sin_cos();
    Vec3::new(cos, 0.0, sin)
}

/// A closed, rippled trefoil of `16 * sides²` triangles, which hides much of itself.
pub fn knot(sides: u32) -> Mesh {
    surface(8 * sides, sides, |along, across| {
        let (out, wave, ring) = (around(2.0 * along), around(3.0 * along), around(across));
        let radius = 0.5 + 0.04 * around(40.0 * along).x * around(5.0 * across).x;
        out * (2.0 + wave.x + radius * ring.x) + Vec3::Y * (wave.z + radius * ring.z)
    })
}

/// Small knots in layers of ten by ten.
pub fn heap(count: u32) -> Vec<Mesh> {
    let piece = |index: u32| {
        let place = Vec3::from([index % 10, index / 100, index / 10 % 10].map(|it| it as f32));
        let mut mesh = knot(5);
        mesh.positions.iter_mut().for_each(|it| *it = (Vec3::from(*it) + place * 7.0).into());
        mesh
    };
    (0..count).map(piece).collect()
}

/// A cone of slivers that all meet at its tip, over a floor.
pub fn fan(slivers: u32) -> Mesh {
    let cone = surface(1, slivers, |down, share| Vec3::Y * (1.0 - down) + around(share) * down);
    together([cone, surface(1, 1, |x, z| Vec3::new(4.0 * x - 2.0, -0.1, 4.0 * z - 2.0))])
}

/// A closed, flat cylinder whose ends are fans.
pub fn drum(sides: u32) -> Mesh {
    surface(3, sides, |down, share| {
        let radius = if down == 0.0 || down == 1.0 { 0.0 } else { 1.0 };
        around(share) * radius + Vec3::Y * if down < 0.5 { 0.2 } else { 0.0 }
    })
}

/// A square of washers, each with a hole of 32 sides.
pub fn washers(side: u32) -> Mesh {
    together((0..side * side).map(|index| {
        let centre = Vec3::new((index % side) as f32, 0.0, (index / side) as f32) * 10.0;
        surface(4, 32, |turn, share| {
            let (radius, y) =
                [(2.0, 0.0), (2.0, 1.0), (4.0, 1.0), (4.0, 0.0)][(4.0 * turn) as usize % 4];
            centre + around(share) * radius + Vec3::Y * y
        })
    }))
}

/// Long pipes of 128 sides that lie across and through one another.
pub fn pipes(count: u32) -> Mesh {
    let mut random = Rng::with_seed(4);
    let mut point = || Vec3::from_array([(); 3].map(|()| random.f32() - 0.5));
    together((0..count).map(|_| {
        let (turn, centre) = (Quat::from_rotation_arc(Vec3::Y, point().normalize()), point());
        surface(1, 128, |up, share| {
            centre + turn * (Vec3::Y * (2.0 * up - 1.0) + around(share) * 0.05)
        })
    }))
}

/// Hills of many sizes.
pub fn terrain(side: u32) -> Mesh {
    let mut random = Rng::with_seed(1);
    let waves: Vec<_> = (1..24).map(|k| (around(random.f32()) * k as f32, random.f32())).collect();
    surface(side, side, |x, z| {
        let ground = Vec3::new(x, 0.0, z);
        let height =
            |&(wave, phase): &(Vec3, f32)| around(wave.dot(ground) + phase).x / wave.length();
        ground + Vec3::Y * 0.02 * waves.iter().map(height).sum::<f32>()
    })
}

/// Sheets of 200 triangles, one close behind another.
pub fn sheets(count: u32) -> Mesh {
    together((0..count).map(|k| surface(10, 10, |x, y| Vec3::new(x, y, k as f32 / 2000.0))))
}

/// Thin leaning rods with six sides.
pub fn rods(count: u32) -> Mesh {
    let mut random = Rng::with_seed(2);
    together((0..count).map(|_| {
        let foot = Vec3::new(random.f32(), 0.0, random.f32()) * 2.0;
        let top = Vec3::Y + around(random.f32()) * 0.1 * random.f32();
        surface(1, 6, |up, share| foot + top * up + around(share) * 0.002)
    }))
}

/// The OBJ text of one face with a wavy rim.
pub fn one_face(corners: u32) -> String {
    let corner = |i: u32| {
        let share = i as f32 / corners as f32;
        let point = around(share) * (1.0 + 0.1 * around(200.0 * share).x);
        format!("v {} {} 0\n", point.x, point.z)
    };
    let face = (1..=corners).map(|i| format!(" {i}"));
    (0..corners).map(corner).chain(["f".into()]).chain(face).collect()
}

/// The OBJ text of coloured points.
pub fn cloud(points: u32) -> String {
    let mut random = Rng::with_seed(3);
    let point = |_| {
        let [x, y, z] = [(); 3].map(|()| random.f32());
        format!("v {x} {y} {z} {x} {y} {z}\n")
    };
    (0..points).map(point).collect()
}
