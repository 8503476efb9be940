//! Small models with repeated, collinear, coplanar, tiny and huge coordinates.

use fastrand::Rng;
use glam::{DQuat, DVec3};

pub const MTL: &str =
    "newmtl m0\nKd 1 0 0\nnewmtl m1\nKd 0 1 0\nnewmtl m2\nKd 0 0 1\nnewmtl m3\nKd 1 1 0\nd 0.5\n";

pub fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn point(random: &mut Rng) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| 2.0 * random.f64() - 1.0))
}

fn grid_point(random: &mut Rng) -> DVec3 {
    (point(random) * 2.5).round()
}

/// A point that is often in some degenerate relation to earlier ones.
fn next_point(random: &mut Rng, earlier: &[DVec3], wild: bool) -> DVec3 {
    if earlier.is_empty() {
        return grid_point(random);
    }
    let [a, b, c] = [(); 3].map(|()| pick(random, earlier));
    let along = pick(random, &[0.5, 2.0, -1.0, 1.0 / 3.0, 1e-9]);
    match random.u8(..if wild { 12 } else { 10 }) {
        0..=3 => grid_point(random),
        4 => point(random) * 2.0,
        5 => a,
        6 | 7 => a.lerp(b, along),
        8 => a + (b - c) * along,
        9 => a + point(random) * 10_f64.powi(random.i32(-17..-2)),
        10 => point(random) * 10_f64.powi(random.i32(-320..0)),
        _ => point(random) * 10_f64.powi(random.i32(2..20)),
    }
}

/// An OBJ file that uses the materials of [`MTL`], from `case.mtl`.
pub fn obj(random: &mut Rng) -> String {
    let (mut points, mut body) = (Vec::new(), String::from("o part0\n"));
    let (wild, materials) = (random.u8(..5) == 0, pick(random, &[1, 3, 3, 4]));
    let mut add = |kind: &str, corners: Vec<usize>| {
        let corners: Vec<_> = corners.iter().map(|corner| (corner + 1).to_string()).collect();
        body += &format!("{kind} {}\n", corners.join(" "));
    };
    for _ in 0..pick(random, &[1, 2, 3, 5, 10, 30, 100]) {
        if random.u8(..5) == 0 {
            let (first, origin, size) = (points.len(), grid_point(random), grid_point(random));
            let corner = |i: u8| DVec3::from_array([1, 2, 4].map(|bit| f64::from(i & bit != 0)));
            points.extend((0..8).map(|i| origin + size * corner(i)));
            for side in
                [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
            {
                add("f", side.map(|corner| first + corner).to_vec());
            }
        } else {
            let count = pick(random, &[2, 3, 3, 3, 3, 4, 4, 5, 12]);
            let corner = |_| {
                if points.is_empty() || random.bool() {
                    points.push(next_point(random, &points, wild));
                    return points.len() - 1;
                }
                random.usize(..points.len())
            };
            let corners = (0..count).map(corner).collect();
            add(pick(random, &["f", "f", "f", "f", "f", "f", "l", "p"]), corners);
        }
        if random.u8(..3) == 0 {
            add(&format!("o part{}\nusemtl m{}", random.u8(..3), random.u8(..materials)), vec![]);
        }
    }

    let turn = DQuat::from_scaled_axis(point(random) * pick(random, &[0.0, 0.0, 3.0, 1e-9]));
    let squash = DVec3::new(1.0, 1.0, pick(random, &[1.0, 1.0, 1.0, 1.0, 0.0, 1e-6, 1e-14]));
    let offset = point(random) * pick(random, &[0.0, 0.0, 0.0, 1e6, 1e15]);
    let scale = pick(random, &[1.0, 1.0, 1.0, 0.1, 1e-30, 1e30, 1e-300, 1e-320, 1e200, 4e307]);
    let vertices = points.iter().map(|&point| {
        let [x, y, z] = ((turn * (point * squash) + offset) * scale).to_array();
        format!("v {x:e} {y:e} {z:e}\n")
    });
    format!("mtllib case.mtl\n{}{body}", vertices.collect::<String>())
}
