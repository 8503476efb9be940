//! Which outer ring each hole of a shape belongs to.

use glam::DVec2;

/// An edge this near to a hole's corner, in pixels, touches it.
const TOUCHING: f64 = 1e-9;

/// A level line through the shape's inside, from a hole's top corner leftward to the next ring.
#[derive(Clone, Copy)]
struct Bridge {
    hole: usize,
    from: DVec2,
    /// The slope of the hole's own side below `from`, which breaks ties with touching rings.
    slope: f64,
    to: Option<Landing>,
}

#[derive(Clone, Copy)]
struct Landing {
    ring: usize,
    /// The edge from this corner to the next.
    edge: usize,
    x: f64,
    slope: f64,
}

/// The rings of a shape as trees: each outer ring, with the holes that bridges lead to from it.
pub struct Nest<'a> {
    rings: Vec<&'a [DVec2]>,
    outers: Vec<usize>,
    /// Sorted by the ring that they land on, and then along it.
    bridges: Vec<(Landing, Bridge)>,
}

impl<'a> Nest<'a> {
    /// Takes outer rings of positive area and holes of negative, which may touch but not cross.
    pub fn new(rings: impl Iterator<Item = &'a [DVec2]>) -> Self {
        let rings: Vec<_> = rings.filter(|ring| ring.len() >= 3).collect();
        let (holes, mut outers): (Vec<_>, Vec<_>) =
            (0..rings.len()).partition(|&ring| is_hole(rings[ring]));
        let mut bridges: Vec<_> =
            holes.iter().map(|&hole| Bridge::new(hole, rings[hole])).collect();
        bridges.sort_by(|a, b| a.from.y.total_cmp(&b.from.y));
        if !bridges.is_empty() {
            rings.iter().enumerate().for_each(|(index, ring)| land(&mut bridges, index, ring));
        }
        // A hole in nothing is a ring that was wound the other way.
        outers.extend(bridges.iter().filter(|it| it.to.is_none()).map(|it| it.hole));
        let mut bridges: Vec<_> = bridges.iter().filter_map(|it| Some((it.to?, *it))).collect();
        bridges.reverse();
        bridges.sort_by_key(|(to, _)| (to.ring, to.edge));
        Self { rings, outers, bridges }
    }

    /// Each outer ring, followed by its holes.
    pub fn polygons(&self) -> impl Iterator<Item = Vec<&'a [DVec2]>> {
        self.outers.iter().map(|&outer| {
            let (mut found, mut next) = (vec![outer], 0);
            while let Some(&ring) = found.get(next) {
                found.extend(self.landings_on(ring).iter().map(|(_, bridge)| bridge.hole));
                next += 1;
            }
            found.into_iter().map(|ring| self.rings[ring]).collect()
        })
    }

    fn landings_on(&self, ring: usize) -> &[(Landing, Bridge)] {
        let rest = &self.bridges[self.bridges.partition_point(|(to, _)| to.ring < ring)..];
        &rest[..rest.partition_point(|(to, _)| to.ring == ring)]
    }
}

impl Bridge {
    fn new(hole: usize, ring: &[DVec2]) -> Self {
        let higher = |a: DVec2, b: DVec2| (a.y, a.x) < (b.y, b.x);
        let corner = (1..ring.len())
            .fold(0, |best, corner| if higher(ring[corner], ring[best]) { corner } else { best });
        let (from, side) = (ring[corner], ring[(corner + 1) % ring.len()] - ring[corner]);
        Self { hole, from, slope: side.x / side.y, to: None }
    }
}

/// Shortens the bridges that `ring` lies across. They run infinitesimally below their corners, so
/// a corner of `ring` at the same height is no special case.
fn land(bridges: &mut [Bridge], index: usize, ring: &[DVec2]) {
    for (edge, &low) in ring.iter().enumerate() {
        // Only an edge that runs up the page has the inside on its right.
        let high = ring[(edge + 1) % ring.len()];
        if high.y >= low.y {
            continue;
        }
        let slope = (low.x - high.x) / (low.y - high.y);
        let first = bridges.partition_point(|bridge| bridge.from.y < high.y);
        for bridge in bridges[first..].iter_mut().take_while(|bridge| bridge.from.y < low.y) {
            let x = high.x + slope * (bridge.from.y - high.y);
            let x = if (x - bridge.from.x).abs() < TOUCHING { bridge.from.x } else { x };
            if bridge.hole != index
                && (x, slope) < (bridge.from.x, bridge.slope)
                && bridge.to.is_none_or(|to| (to.x, to.slope) < (x, slope))
            {
                bridge.to = Some(Landing { ring: index, edge, x, slope });
            }
        }
    }
}

fn is_hole(ring: &[DVec2]) -> bool {
    let fan = ring.windows(2).map(|edge| (edge[0] - ring[0]).perp_dot(edge[1] - ring[0]));
    fan.sum::<f64>() < 0.0
}
