use fastrand::Rng;
use glam::{DQuat, DVec3};

use super::section::cut;
use super::*;
use crate::geom::polygon_normal;
use crate::model::Model;

/// A cube of side 2 in which no two faces share a vertex, moved by `place`.
fn cube(place: impl Fn(DVec3) -> DVec3) -> Model {
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let corner =
        |bits: &u32| DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
    let positions = faces.as_flattened().iter().map(corner).map(place);
    Model::builder(positions).faces((0..6).map(|face| 4 * face..4 * face + 4)).build().unwrap()
}

fn point(random: &mut Rng) -> DVec3 {
    DVec3::from([(); 3].map(|()| 2.0 * random.f64() - 1.0))
}

fn body(model: Model) -> (Body, Space) {
    let space = Space::of(&model);
    (Body::new(model, &space, None), space)
}

fn sides(mesh: &Mesh) -> impl Iterator<Item = Side> {
    (0..3 * mesh.triangles.len()).map(|index| Side::new(index / 3, index % 3))
}

fn volume(mesh: &Mesh) -> f64 {
    let cone = |[a, b, c]: [DVec3; 3]| a.dot(b.cross(c)) / 6.0;
    (0..mesh.triangles.len()).map(|triangle| cone(mesh.corners(triangle))).sum()
}

#[test]
fn scene_space_is_centred_with_a_diagonal_of_one_at_any_size_and_place() {
    for (scale, offset) in [(1e-200, 0.0), (1.0, 4e9), (8e307, 0.0)] {
        let (body, _) = body(cube(|corner| corner * scale + offset));
        for position in body.model.positions() {
            assert!((position.length() - 0.5).abs() < 1e-12, "{position} at {scale}");
        }
    }
}

#[test]
fn loose_faces_weld_into_a_closed_surface() {
    let (body, _) = body(cube(|corner| corner));
    let mesh = body.mesh();
    assert_eq!((mesh.vertices.len(), mesh.triangles.len()), (8, 12));
    for side in sides(mesh) {
        let [start, end] = mesh.ends(side);
        assert_eq!(mesh.twin(side).map(|twin| mesh.ends(twin)), Some([end, start]));
    }
    assert!(std::ptr::eq(mesh, body.mesh()), "the mesh is kept");
}

#[test]
fn the_sides_of_every_edge_of_a_random_mesh_make_one_circle() {
    for mut random in (0..20).map(Rng::with_seed) {
        let positions: Vec<_> = (0..7).map(|_| point(&mut random)).collect();
        let faces: Vec<_> = (0..30).map(|_| [(); 3].map(|()| random.u32(..7))).collect();
        let (body, _) = body(Model::builder(positions).faces(faces).build().unwrap());
        let mesh = body.mesh();
        let edge = |side| mesh.ends(side).map(|vertex| 1 << vertex).iter().sum::<u32>();
        for side in sides(mesh) {
            let mut circle = mesh.edge(side).to_vec();
            circle.sort();
            assert_eq!(
                circle,
                Vec::from_iter(sides(mesh).filter(|&other| edge(other) == edge(side)))
            );
            assert_eq!(circle.iter().filter(|&&side| mesh.is_last(side)).count(), 1);
        }
    }
}

#[test]
fn smooth_normals_stop_at_creases_and_run_on_across_gentler_folds() {
    let space = Space::of(&cube(|corner| corner));
    for (crease_angle, cosine) in [(30.0, 1.0..=1.0), (100.0, 0.3..=0.9)] {
        let body = Body::new(cube(|corner| corner), &space, Some(crease_angle));
        for (triangle, normals) in body.smooth_normals().iter().enumerate() {
            let own = polygon_normal(&body.mesh().corners(triangle)).normalize().as_vec3();
            assert!(normals.iter().all(|normal| cosine.contains(&normal.dot(own))), "{normals:?}");
        }
    }
}

#[test]
fn the_two_sides_of_a_random_section_are_closed_and_add_up_to_the_whole() {
    for mut random in (0..30).map(Rng::with_seed) {
        let turn = DQuat::from_scaled_axis(3.0 * point(&mut random));
        let (whole, space) = body(cube(|corner| turn * corner));
        let (normal, offset) = (point(&mut random).normalize(), 0.3 * random.f64() - 0.15);
        let half = |sign: f64| {
            let plane = Plane { normal: normal * sign, offset: offset * sign };
            let half = cut(&whole, &space, plane).unwrap();
            assert!(half.model.positions().iter().all(|&at| plane.height(at) < 1e-12));
            assert!(sides(half.mesh()).all(|side| half.mesh().twin(side).is_some()));
            volume(half.mesh())
        };
        assert!((half(1.0) + half(-1.0) - volume(whole.mesh())).abs() < 1e-9);
    }
}
