//! Splits rings, which may be concave or holes, by a line.
//!
//! A corner is whatever the caller makes of it, so the rings may lie on the page or in space.

use super::Lists;

/// What lies on one side of a line, of some rings that cross neither themselves nor each other.
pub struct Split<T> {
    /// The rings that the line does not touch.
    whole: Lists<T>,
    /// Stretches of the others, each from where it enters the side to where it leaves.
    runs: Lists<T>,
}

impl<T: Copy> Split<T> {
    /// Keeps the corners that are `within`, which none on the line should be. `meet` gives the
    /// corner where an edge that has one end within meets the line.
    pub fn new<'a>(
        rings: impl IntoIterator<Item = &'a [T]>,
        within: impl Fn(T) -> bool,
        mut meet: impl FnMut(T, T) -> T,
    ) -> Self
    where
        T: 'a,
    {
        let (mut whole, mut runs, mut run) = (Lists::default(), Lists::default(), Vec::new());
        for ring in rings {
            let Some(start) = ring.iter().position(|&corner| !within(corner)) else {
                whole.push(ring.iter().copied());
                continue;
            };
            for step in start..start + ring.len() {
                let (a, b) = (ring[step % ring.len()], ring[(step + 1) % ring.len()]);
                match (within(a), within(b)) {
                    (false, true) => run.extend([meet(a, b), b]),
                    (true, true) => run.push(b),
                    (true, false) => runs.push(run.drain(..).chain([meet(a, b)])),
                    (false, false) => {}
                }
            }
        }
        Self { whole, runs }
    }

    /// The corners on the line.
    pub fn crossings(&self) -> impl Iterator<Item = T> {
        (0..self.runs.len()).flat_map(|run| self.ends(run))
    }

    /// Closes the rings along the line, where `along` says how far along it a corner is.
    ///
    /// Gives the closed rings, wound as before, and their new edges.
    pub fn close(self, along: impl Fn(T) -> f64) -> (Lists<T>, Vec<[T; 2]>) {
        // Along the line, runs enter and leave in turn, so the nth to leave goes on with the nth
        // to enter.
        let count = self.runs.len();
        let [entering, leaving] = [0, 1].map(|end| {
            let place = |run: usize| along(self.ends(run)[end]);
            let mut order = Vec::from_iter(0..count);
            order.sort_by(|&a, &b| place(a).total_cmp(&place(b)));
            order
        });
        let mut next = vec![0; count];
        leaving.into_iter().zip(entering).for_each(|(leaves, enters)| next[leaves] = enters);
        let edges = (0..count).map(|run| [self.ends(run)[1], self.ends(next[run])[0]]).collect();

        let (mut rings, mut used, mut ring) = (self.whole, vec![false; count], Vec::new());
        for mut run in 0..count {
            while !std::mem::replace(&mut used[run], true) {
                ring.extend_from_slice(&self.runs[run]);
                run = next[run];
            }
            if !ring.is_empty() {
                rings.push(ring.drain(..));
            }
        }
        (rings, edges)
    }

    fn ends(&self, run: usize) -> [T; 2] {
        let run = &self.runs[run];
        [run[0], run[run.len() - 1]]
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::geom::convex::area;

    /// The area of each ring beyond `height` along `normal`, and the length of the new edges.
    fn beyond(rings: &[&[DVec2]], normal: DVec2, height: f64) -> (Vec<f64>, f64) {
        let meet = |a: DVec2, b: DVec2| a.lerp(b, (height - a.dot(normal)) / (b - a).dot(normal));
        let split = Split::new(rings.iter().copied(), |point| point.dot(normal) > height, meet);
        let (rings, edges) = split.close(|point| normal.perp_dot(point));
        (rings.iter().map(area).collect(), edges.iter().map(|[a, b]| a.distance(*b)).sum())
    }

    fn ring<const N: usize>(corners: [(i32, i32); N]) -> [DVec2; N] {
        corners.map(|(x, y)| DVec2::new(x.into(), y.into()))
    }

    #[test]
    fn the_arms_of_a_u_come_apart_and_its_base_stays_one() {
        let u = ring([(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)]);
        assert_eq!(beyond(&[&u], DVec2::Y, 2.0), (vec![1.0, 1.0], 2.0));
        assert_eq!(beyond(&[&u], -DVec2::Y, -2.0), (vec![5.0], 2.0));
        // Through two corners, and along the edge between them.
        assert_eq!(beyond(&[&u], DVec2::Y, 1.0), (vec![2.0, 2.0], 2.0));
        assert_eq!(beyond(&[&u], DVec2::Y, 3.0), (vec![], 0.0));
    }

    #[test]
    fn a_hole_on_the_line_opens_and_one_beside_it_stays() {
        let plate = ring([(0, 0), (8, 0), (8, 4), (0, 4)]);
        let holes = [1, 5].map(|x| ring([(x, 1), (x, 3), (x + 2, 3), (x + 2, 1)]));
        assert_eq!(beyond(&[&plate, &holes[0], &holes[1]], DVec2::X, 2.0), (vec![-4.0, 22.0], 2.0));
    }

    #[test]
    fn the_two_sides_of_any_star_add_up_to_it_and_share_their_new_edges() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let count = random.u32(4..40);
            let turn = |step| {
                DVec2::from_angle(f64::from(step) / f64::from(count) * std::f64::consts::TAU)
            };
            let star = Vec::from_iter((0..count).map(|step| turn(step) * (0.1 + random.f64())));
            let (normal, height) = (DVec2::from_angle(random.f64() * 7.0), random.f64() - 0.5);
            let [a, b] = [1.0, -1.0].map(|side| beyond(&[&star], normal * side, height * side));
            let areas = [a.0, b.0].concat();
            assert!(areas.iter().all(|&area| area > 0.0));
            assert!((areas.iter().sum::<f64>() - area(&star)).abs() < 1e-12);
            assert!((a.1 - b.1).abs() < 1e-12);
        }
    }
}
