//! What hides segments and points, what they lie on, and sets of stretches.

use glam::DVec3;

use super::{cast, solved};
use crate::view::Camera;
use crate::view::fixture::{Fixture, point, seeded};
use crate::visibility::Spans;

#[test]
fn segments_and_points_are_hidden_where_rays_toward_the_eye_are_stopped() {
    seeded(30, |rng, mesh, view| {
        let visibility = solved(mesh, view);
        let hides = |facet| !visibility.projected.face(facet).is_multiple_of(5);
        for _ in 0..20 {
            // The mesh's own edges lie on it, and must be hidden only by what is clear in front.
            let [a, b, _] = mesh.corners(rng.usize(..mesh.triangles.len()));
            let ends = if rng.bool() { [a, b] } else { [point(rng) * 0.3, point(rng) * 0.3] };
            let Some(ends) = view.segment(ends) else { continue };
            let hidden = visibility.hidden(ends, f64::INFINITY, hides);
            for share in (0..20).map(|step| (f64::from(step) + 0.5) / 20.0) {
                let at = ends[0].lerp(ends[1], share);
                let hits = cast(mesh, &view, view.unproject(at));
                let stopped = hits.iter().any(|&(ahead, face)| ahead > 1e-7 && face % 5 != 0);
                let border =
                    |end: &f64| (end - share).abs() * (ends[1] - ends[0]).truncate().length() < 0.1;
                if !hidden.iter().flatten().any(|end| border(&end)) {
                    assert_eq!(hidden.covers([share; 2]), stopped, "{ends:?} at {share}");
                    assert_eq!(visibility.in_front(at, f64::INFINITY, hides).is_some(), stopped);
                }
            }
        }
    });
}

#[test]
fn the_edge_between_two_facets_has_one_on_each_side_and_the_rim_has_only_one() {
    let [a, b, c, d] = [DVec3::ZERO, DVec3::X, DVec3::new(1.0, 1.0, 0.0), DVec3::Y];
    let fixture = Fixture::new(&[[a, b, c], [a, c, d]]);
    let view = fixture.view(&Camera::default());
    let visibility = solved(fixture.mesh(), view);
    let contacts = |ends: [DVec3; 2]| {
        let ends = view.segment(ends.map(|end| fixture.space.place(end))).unwrap();
        let long =
            visibility.contacts(ends).into_iter().filter(|it| it.span[1] - it.span[0] > 0.99);
        let mut found: Vec<_> =
            long.map(|it| (visibility.projected.face(it.facet), it.side)).collect();
        found.sort_unstable();
        found
    };
    assert_eq!(contacts([a, c]), [(0, 0), (1, 1)]);
    assert_eq!(contacts([a, b]), [(0, 1)]);
    assert_eq!(contacts([a, c].map(|end| end * 0.5 + DVec3::new(0.25, 0.25, 0.01))), []);
}

#[test]
fn crossings_lie_on_two_faces_and_none_is_missed() {
    seeded(15, |_, mesh, view| {
        let visibility = solved(mesh, view);
        let crossings = visibility.crossings(None);
        for &(_, [a, b]) in crossings.iter().filter(|(_, [a, b])| (a - b).truncate().length() > 0.1)
        {
            let hits = cast(mesh, &view, view.unproject(a.midpoint(b)));
            assert_eq!(hits.iter().filter(|hit| hit.0.abs() < 1e-6).count(), 2);
        }
        // Wherever an edge pierces a face, a crossing ends.
        let ends: Vec<_> =
            crossings.iter().flat_map(|it| it.1.map(|end| view.unproject(end))).collect();
        let triangles = || (0..mesh.triangles.len()).map(|triangle| mesh.corners(triangle));
        for ([p, q, _], corners) in triangles().flat_map(|one| triangles().map(move |it| (one, it)))
        {
            let [a, b, c] = corners.map(|corner| corner - p);
            let volumes = DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|it| it.dot(q - p)));
            let share = a.dot(b.cross(c)) / volumes.element_sum();
            let inside = (volumes / volumes.element_sum()).cmpgt(DVec3::splat(0.01)).all();
            let in_its_plane = volumes.element_sum().abs() < 1e-12;
            if inside
                && !in_its_plane
                && (0.01..0.99).contains(&share)
                && view.point(p.lerp(q, share)).is_some()
            {
                assert!(ends.iter().any(|end| end.distance(p.lerp(q, share)) < 1e-6));
            }
        }
    });
}

#[test]
fn spans_unite_and_intersect_as_sets_of_unit_stretches_do() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut random = || {
        let (mut spans, mut bits) = (Spans::default(), 0u64);
        for (start, length) in (0..rng.u8(..10)).map(|_| (rng.u8(..50), rng.u8(1..10))) {
            spans.add([start, start + length].map(f64::from), 0.0);
            bits |= ((1 << length) - 1) << start;
        }
        (spans, bits)
    };
    let check = |spans: Spans, bits: u64| {
        let has = |at: u8| spans.covers([at, at + 1].map(f64::from));
        assert_eq!((0..64).map(|at| u64::from(has(at)) << at).sum::<u64>(), bits);
        assert_eq!(spans.iter().count() as u32, (bits & !(bits << 1)).count_ones());
    };
    for _ in 0..500 {
        let ((a, a_bits), (b, b_bits)) = (random(), random());
        check(a.intersection(&b), a_bits & b_bits);
        check([a, b].into_iter().collect(), a_bits | b_bits);
    }
}

#[test]
fn spans_close_only_the_gaps_within_reach() {
    let mut spans = Spans::default();
    [[0.0, 1.0], [5.0, 6.0], [1.25, 2.0], [3.0, 4.75]]
        .into_iter()
        .for_each(|it| spans.add(it, 0.5));
    assert_eq!(spans.iter().collect::<Vec<_>>(), [[0.0, 2.0], [3.0, 6.0]]);
}
