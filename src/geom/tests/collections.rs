//! Lists, sets and the tree of points, each against the plain way of doing the same.

use glam::DVec2;

use super::{distance_to_segment, point, seeded};
use crate::geom::{Lists, PointTree, Sets};

#[test]
fn lists_keep_their_items_when_appended_and_grouped() {
    seeded(50, |rng| {
        let numbered: Vec<_> = (0..rng.u32(..30)).map(|item| (rng.u32(..12), item)).collect();
        let list = |number| numbered.iter().filter(move |it| it.0 == number).map(|it| it.1);
        let plain: Vec<Vec<u32>> = (0..12).map(|number| list(number).collect()).collect();
        let grouped = Lists::grouped(12, numbered.iter().copied());
        assert_eq!(grouped.iter().collect::<Vec<_>>(), plain);
        let mut appended: Lists<u32> = (0..5).map(list).collect();
        appended.append((5..12).map(list).collect());
        assert_eq!(appended, grouped);
    });
}

#[test]
fn the_root_of_a_set_is_its_lowest_member() {
    seeded(50, |rng| {
        let (mut sets, mut lowest) = (Sets::new(40), Vec::from_iter(0..40));
        for _ in 0..35 {
            let (a, b) = (rng.usize(..40), rng.usize(..40));
            sets.join(a, b);
            let (kept, lost) = (lowest[a].min(lowest[b]), lowest[a].max(lowest[b]));
            lowest.iter_mut().filter(|it| **it == lost).for_each(|it| *it = kept);
        }
        assert_eq!((0..40).map(|item| sets.root(item)).collect::<Vec<_>>(), lowest);
    });
}

#[test]
fn a_tree_finds_each_point_along_a_segment_once_and_none_far_from_it() {
    seeded(40, |rng| {
        let count = [0, 1, 8, 9, 17, 500, 5000][rng.usize(..7)];
        let points: Vec<_> = (0..count).map(|_| point(rng).round()).collect();
        let tree = PointTree::new(points.iter().copied());
        let start = point(rng);
        for segment in [[start, point(rng)], [start; 2]] {
            let mut visits = vec![0; count];
            tree.along(segment, 4.0, |number, _| visits[number as usize] += 1);
            for (&point, visits) in points.iter().zip(visits) {
                // The search reaches into the corners of a box around each end.
                match distance_to_segment(point, segment) {
                    ..4.0 => assert_eq!(visits, 1),
                    8.0.. => assert_eq!(visits, 0),
                    _ => assert!(visits <= 1),
                }
            }
        }
    });
}

#[test]
fn a_tree_gives_the_nearest_point_that_is_left_until_none_is() {
    seeded(20, |rng| {
        let points: Vec<DVec2> = (0..rng.usize(..200)).map(|_| point(rng)).collect();
        let mut tree = PointTree::new(points.iter().copied());
        let mut left = Vec::from_iter(0..points.len() as u32);
        for _ in 0..=points.len() {
            let to = point(rng);
            let nearest =
                left.iter().copied().min_by_key(|&i| points[i as usize].distance(to).to_bits());
            assert_eq!(tree.nearest(to, |number| left.contains(&number)), nearest);
            left.retain(|&number| Some(number) != nearest);
        }
    });
}
