//! Polygons in space to triangles.

use glam::{DQuat, DVec2, DVec3};

use super::{angles, seeded};
use crate::geom::{polygon_normal, triangulate};

fn triangles(corners: &[DVec3]) -> Vec<[usize; 3]> {
    let mut triangles = Vec::new();
    triangulate(corners, |triangle| triangles.push(triangle));
    triangles
}

#[test]
fn the_triangles_of_a_concave_polygon_are_wound_as_it_is_and_add_up_to_it() {
    seeded(300, |rng| {
        let turn = DQuat::from_scaled_axis(DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 6.0);
        let count = rng.usize(4..20);
        let star =
            angles(rng, count).into_iter().map(|it| DVec2::from_angle(it) * (0.1 + rng.f64()));
        let corners: Vec<_> = star.map(|corner| turn * corner.extend(5.0)).collect();
        let normal = polygon_normal(&corners);
        let parts: Vec<_> =
            triangles(&corners).iter().map(|it| polygon_normal(&it.map(|i| corners[i]))).collect();
        assert_eq!(parts.len(), count - 2);
        assert!(parts.iter().all(|part| part.dot(normal) > 0.0));
        assert!(
            (parts.iter().map(|part| part.length()).sum::<f64>() - normal.length()).abs() < 1e-9
        );
    });
}

#[test]
fn a_quad_is_split_along_its_shorter_diagonal_unless_that_lies_outside() {
    let split = |quad: [[f64; 2]; 4]| triangles(&quad.map(|[x, y]| DVec3::new(x, y, 0.0)));
    let (from_first, from_second) = ([[0, 1, 2], [0, 2, 3]], [[0, 1, 3], [1, 2, 3]]);
    assert_eq!(split([[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [0.0, 1.0]]), from_first);
    assert_eq!(split([[0.0, 0.0], [5.0, -1.0], [10.0, 0.0], [5.0, 1.0]]), from_second);
    assert_eq!(split([[0.0, 0.0], [9.0, -1.0], [8.0, 0.0], [9.0, 1.0]]), from_first);
}

#[test]
fn a_polygon_without_area_gives_no_triangles() {
    for count in [0, 1, 2, 4, 7] {
        let corners: Vec<_> = (0..count).map(|i| DVec3::splat(f64::from(i))).collect();
        assert!(triangles(&corners).is_empty());
    }
}
