//! Cameras, pages and projection.

use glam::{DVec2, DVec3};

use super::fixture::{Fixture, PAGE, point, seeded};
use super::{Camera, Facet, Page, Projected, Scale};
use crate::geom::Rect;
use crate::geom::convex::{area, middle};

fn corner() -> Fixture {
    Fixture::new(&[DVec3::AXES, DVec3::AXES.map(|axis| -axis)])
}

#[test]
fn each_straight_view_has_the_right_axes_to_the_right_upward_and_toward_the_eye() {
    let [x, y, z] = DVec3::AXES;
    for (azimuth, elevation, roll, axes) in [
        (0.0, 0.0, 0.0, [x, y, z]),
        (90.0, 0.0, 0.0, [-z, y, x]),
        (180.0, 0.0, 0.0, [-x, y, -z]),
        (0.0, 90.0, 0.0, [x, -z, y]),
        (0.0, 0.0, 90.0, [-y, x, z]),
    ] {
        let view = corner().view(&Camera { azimuth, elevation, roll, ..Camera::default() });
        let moved = |axis| view.point(axis * 0.1).unwrap() - view.point(DVec3::ZERO).unwrap();
        // The page's y runs down.
        for (axis, expected) in axes.into_iter().zip([x, -y, z]) {
            assert!(moved(axis).normalize().abs_diff_eq(expected, 1e-9), "{azimuth} {elevation}");
        }
    }
}

#[test]
fn the_isometric_view_shows_the_axes_equally_long() {
    let (azimuth, elevation) = Camera::ISOMETRIC;
    let view = corner().view(&Camera { azimuth, elevation, ..Camera::default() });
    let [x, y, z] = DVec3::AXES.map(|axis| view.on_page(axis).distance(view.on_page(DVec3::ZERO)));
    assert!((x - y).abs() < 1e-9 && (x - z).abs() < 1e-9);
}

#[test]
fn unprojecting_undoes_projecting_and_z_grows_toward_the_eye() {
    seeded(20, |rng, _, view| {
        let points = (0..2000).map(|_| point(rng) * 0.3);
        let seen: Vec<_> = points.filter_map(|it| Some((it, view.point(it)?))).collect();
        assert!(!seen.is_empty());
        for (point, seen) in seen {
            assert!(view.unproject(seen).distance(point) < 1e-9);
            let nearer = view.point(point + view.pose.toward_eye(point) * 0.01).unwrap();
            assert!(nearer.z > seen.z && nearer.truncate().distance(seen.truncate()) < 1e-6);
        }
    });
}

#[test]
fn a_clipped_segment_holds_just_the_points_that_are_not_clipped() {
    seeded(20, |rng, _, view| {
        for [a, b] in (0..50).map(|_| [point(rng), point(rng)]) {
            let share = |end| view.unproject(end).distance(a) / a.distance(b);
            let [start, end] = view.segment([a, b]).map_or([1.0, 0.0], |ends| ends.map(share));
            for at in (0..20).map(|step| (f64::from(step) + 0.5) / 20.0) {
                assert_eq!(view.point(a.lerp(b, at)).is_some(), start < at && at < end);
            }
        }
    });
}

#[test]
fn facets_lie_on_the_page_and_on_their_triangles_and_share_sides_with_their_neighbours() {
    seeded(20, |_, mesh, view| {
        let projected = Projected::new(mesh, view, |_| false);
        let page = Rect { min: DVec2::ZERO, max: DVec2::splat(PAGE) }.grown(1e-3);
        assert!(!projected.facets.is_empty());
        for facet in 0..projected.facets.len() as u32 {
            let outline = projected.outline(facet);
            assert!(area(&outline) > 0.0 && page.union(Rect::around(outline)) == page);
            let [a, b, c] = mesh.corners(projected.facets[facet as usize].triangle as usize);
            let (at, normal) = (middle(&outline), (b - a).cross(c - a).normalize());
            let shown = view.unproject(at.extend(projected.plane(facet).at(at)));
            assert!(normal.dot(shown - a).abs() < 1e-7);
            let front = normal.dot(view.pose.toward_eye(shown)) > 0.0;
            assert_eq!(projected.facing_of(facet), if front { 1 } else { -1 });
            for ([from, to], next) in projected.sides(facet) {
                assert!(
                    next == Facet::NONE || projected.sides(next).contains(&([to, from], facet))
                );
            }
        }
    });
}

#[test]
fn culling_keeps_just_the_facets_that_face_the_eye() {
    seeded(10, |_, mesh, view| {
        let [all, culled] = [false, true].map(|cull| Projected::new(mesh, view, |_| cull));
        let fronts = (0..all.facets.len() as u32).filter(|&facet| all.facing_of(facet) > 0);
        let kept = (0..culled.facets.len() as u32).map(|facet| culled.outline(facet));
        assert!(fronts.map(|facet| all.outline(facet)).eq(kept));
    });
}

#[test]
fn an_image_is_centred_within_the_margins_of_its_page() {
    let extent = Rect { min: DVec2::new(1.0, 1.0), max: DVec2::new(3.0, 2.0) };
    for (size, margin, true_scale, page, scale) in [
        (None, None, None, [800.0, 416.0], 384.0),
        (None, Some(0.0), None, [800.0, 400.0], 400.0),
        (None, Some(5.0), Some(10.0), [30.0, 20.0], 10.0),
        (Some([100.0, 300.0]), Some(10.0), None, [100.0, 300.0], 40.0),
        (Some([300.0, 100.0]), None, None, [300.0, 100.0], 96.0),
    ] {
        let asked = Page { size: size.map(DVec2::from), margin, ..Page::default() };
        let placed = asked.fit(&Camera::default(), extent, true_scale).unwrap();
        assert_eq!((placed.window.size().to_array(), placed.scale), (page, scale));
        assert_eq!(placed.origin + DVec2::new(2.0, -1.5) * scale, placed.window.centre());
    }
}

#[test]
fn scales_are_read_and_rounded_down_to_standard_ones() {
    for (text, shown, standard) in [
        ("1:2", "1:2", "1:2"),
        ("3:2", "1.5:1", "1:1"),
        (" 1 : 3 ", "1:3", "1:5"),
        ("0.001", "1:1000", "1:1000"),
        ("49:1", "49:1", "20:1"),
    ] {
        let scale: Scale = text.parse().unwrap();
        assert_eq!([scale.to_string(), scale.standard().to_string()], [shown, standard]);
    }
    for text in ["", "1:0", "-1:2", "1:2:3", "inf", "nan:1", "half"] {
        assert!(text.parse::<Scale>().is_err(), "{text}");
    }
}
