//! A designed part has the edges of its solid, and none of its facets.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3, dvec2, dvec3};

use crate::support::*;

/// A polygon in x and y, drawn out along z, and the edges that its corners sweep.
fn prism(profile: &[DVec2], depth: f64) -> Scene {
    let ends = Scene::new().face(profile.iter().rev().map(|at| at.extend(0.0)));
    let ends = ends.face(profile.iter().map(|at| at.extend(depth)));
    (0..profile.len()).fold(ends, |scene, index| {
        let [a, b] = [profile[index], profile[(index + 1) % profile.len()]];
        scene.face([a.extend(0.0), b.extend(0.0), b.extend(depth), a.extend(depth)])
    })
}

/// The x of each upright line of a layer in the top view of something 10 wide.
fn uprights(scene: &Scene, flags: &str, layer: &str) -> Vec<f64> {
    let svg = Folder::with(scene)
        .svg(&format!("scene.obj --view top --size 1000x1000 --margin 0 {flags}"));
    let lines = svg.layer(layer);
    let upright = segments(&lines).filter(|[a, b]| a.x == b.x && a.distance(*b) > 100.0);
    let mut places: Vec<f64> = upright.map(|[a, _]| a.x.round() / 100.0).collect();
    places.sort_by(f64::total_cmp);
    places
}

/// A block whose top runs into its right side by a fillet of radius 2.
fn filleted(facets: u32) -> Scene {
    let arc = (0..=facets).map(|step| {
        DVec2::from_angle(FRAC_PI_2 * f64::from(step) / f64::from(facets)) * 2.0 + dvec2(8.0, 3.0)
    });
    prism(
        &Vec::from_iter(
            [dvec2(0.0, 5.0), dvec2(0.0, 0.0), dvec2(10.0, 0.0)].into_iter().chain(arc),
        ),
        6.0,
    )
}

#[test]
fn a_ramp_has_its_edges_at_any_angle() {
    for rise in [0.1, 0.5, 1.5] {
        let profile = [
            [0.0, 0.0],
            [10.0, 0.0],
            [10.0, 2.0],
            [7.0, 2.0],
            [4.0, 2.0 + rise],
            [0.0, 2.0 + rise],
        ];
        assert_eq!(
            uprights(&prism(&profile.map(DVec2::from), 6.0), "", "crease"),
            [4.0, 7.0],
            "{rise}"
        );
    }
}

#[test]
fn a_fillet_has_a_tangent_edge_and_no_facet_however_it_is_divided() {
    for facets in [3, 4, 9, 40] {
        assert_eq!(uprights(&filleted(facets), "--fill none", "tangent"), [8.0], "{facets}");
        assert_eq!(uprights(&filleted(facets), "--fill none", "crease"), [0.0; 0], "{facets}");
    }
}

#[test]
fn tangent_edges_are_drawn_without_fills_but_not_in_a_sheets_straight_views() {
    let count = |flags: &str| {
        Folder::with(&filleted(8)).svg(&format!("scene.obj {flags}")).layer("tangent").len()
    };
    let counts = [
        "",
        "--edges tangent",
        "--fill none",
        "--fill none --crease-angle 30",
        "--sheet",
        "--sheet --edges outline,tangent --hidden hide",
    ];
    assert_eq!(counts.map(count), [0, 2, 2, 0, 2, 4]);
}

#[test]
fn a_flat_stays_one_tone_beside_its_fillet() {
    let image = Folder::with(&filleted(4))
        .svg("scene.obj --view top --shading smooth --size 200x200 --margin 0")
        .image();
    let [far, near, round] = [20.0, 155.0, 192.0].map(|x| image.at(dvec2(x, 100.0)));
    assert!(far == near && near != round, "{far:?} {near:?} {round:?}");
}

#[test]
fn a_crease_angle_gives_the_plain_rule() {
    assert_eq!(uprights(&filleted(4), "--crease-angle 15", "crease").len(), 3);
}

#[test]
fn a_slight_taper_has_its_ring_and_a_ball_has_none() {
    let shaft =
        Scene::new().lathe([0.0; 3], &[[0., 0.], [2., 0.], [2., 6.], [1.6, 10.], [0., 10.]], 32);
    let creases = |scene: &Scene| {
        Folder::with(scene).svg("scene.obj --view front --size 200x200 --margin 0").layer("crease")
    };
    assert_near(length(&creases(&shaft)), 80.0, 0.5);
    assert!(creases(&Scene::new().ball([0.0; 3], 1.0, 16)).is_empty());
}

#[test]
fn a_mitre_is_followed_as_its_fold_fades() {
    // Two round bars meet at a corner, where the fold runs from 90 degrees to none.
    let ring = |step: u32| DVec2::from_angle(TAU * f64::from(step % 36) / 36.0);
    let stations =
        |at: DVec2| [dvec3(-4.0, at.x, at.y), dvec3(at.x, at.x, at.y), dvec3(at.x, -4.0, at.y)];
    let elbow = (0..72).fold(Scene::new(), |scene, index| {
        let ([a, b], bar) =
            ([index / 2, index / 2 + 1].map(|step| stations(ring(step))), index as usize % 2);
        scene.face([a[bar], a[bar + 1], b[bar + 1], b[bar]])
    });
    let svg = Folder::with(&elbow).svg("scene.obj --view front --size 500x500 --margin 0");
    assert_near(length(&svg.layer("crease")), 200.0 * 2_f64.sqrt(), 1.0);
}

#[test]
fn a_pin_in_a_bore_of_its_own_size_shows_no_facets() {
    let bush = Scene::new().part("bush").lathe(
        [0.0; 3],
        &[[1., 0.], [2., 0.], [2., 3.], [1., 3.], [1., 0.]],
        48,
    );
    for (sides, low, high) in [(48, 0.0, 3.0), (40, -1.0, 4.0), (64, 0.0, 3.0)] {
        let pin = [[0.0, low], [1.0, low], [1.0, high], [0.0, high]];
        let folder = Folder::with(&bush.clone().part("pin").lathe([0.0; 3], &pin, sides));
        for flags in ["--hidden show", "--hidden dashed", "--opacity 0.5"] {
            let svg = folder.svg(&format!("scene.obj --view front --scale 10:1 {flags}"));
            let (lines, middle) = (svg.lines(), svg.size / 2.0);
            let within = segments(&lines)
                .filter(|[a, b]| (a.y - b.y).abs() > MM && (a.x - middle.x).abs() < 9.5 * MM);
            assert_eq!(within.count(), 0, "{sides} {flags}");
        }
    }
}

#[test]
fn hidden_lines_that_nearly_coincide_are_one_run_of_dashes() {
    let cover = Scene::new().pane([-1.0; 2], [11.0; 2], 9.0);
    let rods = (0..5).fold(cover, |scene, index| {
        let (shift, z) = (f64::from(index) * 0.004, f64::from(index));
        scene
            .part(&format!("rod{index}"))
            .line([DVec3::new(z, 5.0 + shift, z), DVec3::new(6.0 + z, 5.0 + shift, z)])
    });
    let hidden = Folder::with(&rods)
        .svg("scene.obj --view front --hidden dashed --size 240x240 --margin 0")
        .layer("hidden");
    assert_eq!(hidden.len(), 1);
    assert_near(length(&hidden), 200.0, 0.1);
}
