//! The visible pieces of faces.

use glam::{DVec2, DVec3};

use super::{RAYS, faces_at, pieces, samples, solved, total_area};
use crate::geom::Rect;
use crate::geom::convex::{Convex, Linear, area, contains, edges, middle};
use crate::view::Camera;
use crate::view::fixture::{Fixture, PAGE, seeded};
use crate::visibility::Exposure;

#[test]
fn each_ray_meets_one_piece_which_is_of_the_nearest_face() {
    seeded(30, |rng, mesh, view| {
        let visibility = solved(mesh, view);
        let pieces = pieces(&visibility, &visibility.faces());
        // The middles reach the pieces that are too small for the grid.
        let roomy = pieces.iter().filter(|(_, piece)| area(piece) > 1e-3);
        for at in samples(rng).into_iter().chain(roomy.map(|(_, piece)| middle(piece))) {
            let over = pieces.iter().filter(|(_, piece)| contains(piece, at));
            let shown: Vec<_> = over.map(|&(facet, _)| visibility.projected.face(facet)).collect();
            assert_eq!(shown, faces_at(mesh, &view, at).first().copied().as_slice(), "at {at}");
        }
    });
}

#[test]
fn visible_pieces_do_not_overlap() {
    let within = |piece: &[DVec2], window: &[DVec2]| {
        edges(window).fold(Convex::from_slice(piece), |rest, [a, b]| {
            let [inside, _] = Linear::left_of(a, b).split(&rest);
            inside
        })
    };
    seeded(30, |_, mesh, view| {
        let visibility = solved(mesh, view);
        let pieces = pieces(&visibility, &visibility.faces());
        let bounds: Vec<_> = pieces.iter().map(|it| Rect::around(it.1.iter().copied())).collect();
        let pairs = (0..pieces.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let near = pairs.filter(|&(a, b)| bounds[a].meets(bounds[b]));
        let twice: f64 = near.map(|(a, b)| area(&within(&pieces[a].1, &pieces[b].1))).sum();
        assert!(twice < 1e-4, "{twice} square pixels are drawn twice");
    });
}

#[test]
fn the_areas_of_visible_pieces_add_up_to_what_rays_hit() {
    seeded(30, |rng, mesh, view| {
        let visibility = solved(mesh, view);
        let drawn = total_area(&pieces(&visibility, &visibility.faces())) / (PAGE * PAGE);
        let hits = samples(rng).into_iter().filter(|&at| !faces_at(mesh, &view, at).is_empty());
        let hit = hits.count() as f64 / f64::from(RAYS * RAYS);
        // Only the 300 or so squares on the silhouette are in doubt: 3.5 standard deviations.
        assert!((drawn - hit).abs() < 0.015, "{drawn} of the page is drawn, and {hit} is hit");
    });
}

/// The exposure of each face from the front, and the area that is seen of it in model units.
fn from_the_front(triangles: &[[DVec3; 3]]) -> Vec<(Exposure, f64)> {
    let fixture = Fixture::new(triangles);
    let view = fixture.view(&Camera { azimuth: 0.0, elevation: 0.0, ..Camera::default() });
    let visibility = solved(fixture.mesh(), view);
    let seen = visibility.faces();
    let (pieces, pixels) =
        (pieces(&visibility, &seen), view.placement.scale / fixture.space.unit());
    let mut faces = vec![(Exposure::Hidden, 0.0); triangles.len()];
    for (&exposure, facet) in seen.exposures.iter().zip(0..) {
        let area = total_area(pieces.iter().filter(|piece| piece.0 == facet)) / pixels.powi(2);
        faces[visibility.projected.face(facet)] = (exposure, (area * 1e6).round() / 1e6);
    }
    faces
}

fn triangle(side: f64, [a, b, c]: [f64; 3]) -> [DVec3; 3] {
    [DVec3::new(0.0, 0.0, a), DVec3::new(side, 0.0, b), DVec3::new(0.0, side, c)]
}

#[test]
fn a_nearer_face_takes_exactly_its_own_area_from_a_farther_one() {
    let faces = [triangle(2.0, [1.0; 3]), triangle(4.0, [0.0; 3]), triangle(3.0, [-1.0; 3])];
    let expected = [(Exposure::Whole, 2.0), (Exposure::Partial, 6.0), (Exposure::Hidden, 0.0)];
    assert_eq!(from_the_front(&faces), expected);
}

#[test]
fn faces_that_pass_through_each_other_part_along_their_crossing() {
    let faces = [triangle(4.0, [0.0; 3]), triangle(4.0, [1.0, -1.0, -1.0])];
    assert_eq!(from_the_front(&faces), [(Exposure::Partial, 6.0), (Exposure::Partial, 2.0)]);
}

#[test]
fn of_faces_that_coincide_the_later_is_seen() {
    let (large, small) = (triangle(4.0, [0.0; 3]), triangle(2.0, [0.0; 3]));
    assert_eq!(from_the_front(&[large, small]), [(Exposure::Partial, 6.0), (Exposure::Whole, 2.0)]);
    assert_eq!(from_the_front(&[small, large]), [(Exposure::Hidden, 0.0), (Exposure::Whole, 8.0)]);
}
