//! Bores that follow one another along an axis, as one hole.

use glam::DVec3;

use super::cylinder::Cylinder;
use super::hole::{Bore, Countersink, Hole, Outline};
use super::rims::Rim;
use crate::geom::tolerance::{COAXIAL, COPLANAR, SAME_BORE};

/// A hollow wall with its ends.
#[derive(Clone, Copy)]
pub struct Step {
    pub cylinder: Cylinder,
    pub rims: [Rim; 2],
    pub outline: Outline,
    pub piece: u32,
}

impl Step {
    /// The slot from this half, which is open toward `opening`, to another.
    pub fn slot_to(&self, other: &Self, opening: DVec3) -> Option<Self> {
        let Cylinder { foot, radius, .. } = self.cylinder;
        let reach = self.cylinder.radial(other.cylinder.at(self.rims[0].height)) / 2.0;
        let alike = (other.cylinder.radius - radius).abs() < SAME_BORE * radius;
        (alike && reach.normalize().dot(opening) > 0.99).then_some(Self {
            cylinder: Cylinder { foot: foot + reach, ..self.cylinder },
            outline: Outline::Slot(reach),
            ..*self
        })
    }
}

/// Sorts things into those that have one axis.
pub fn by_axis<T>(mut all: Vec<T>, cylinder: impl Fn(&T) -> Cylinder) -> Vec<Vec<T>> {
    let key = |it: &T| cylinder(it).foot.dot(Cylinder::ASKEW);
    all.sort_by(|a, b| key(a).total_cmp(&key(b)));
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in all {
        let own = cylinder(&item);
        let is_coaxial = |group: &&mut Vec<T>| {
            let other = cylinder(&group[0]);
            let near = COAXIAL.min(own.radius.min(other.radius) / 20.0);
            own.axis.dot(other.axis) > f64::from(COPLANAR) && own.foot.distance(other.foot) < near
        };
        let near = groups.iter_mut().rev().take_while(|it| key(&item) - key(&it[0]) < COAXIAL);
        match near.into_iter().find(is_coaxial) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

/// The holes that these steps make, narrowest first.
pub fn holes(steps: Vec<Step>) -> Vec<Hole> {
    let mut holes = Vec::new();
    for mut coaxial in by_axis(steps, |step| step.cylinder) {
        let key = |step: &Step| (step.piece, step.rims[0].height + step.rims[1].height);
        coaxial.sort_by(|a, b| key(a).0.cmp(&key(b).0).then(key(a).1.total_cmp(&key(b).1)));
        let follows = |a: &Step, b: &Step| {
            a.piece == b.piece
                && b.rims[0].reach - a.rims[1].reach < COAXIAL
                && (0..2).all(|end| a.rims[end].height < b.rims[end].height)
                && (a.rims[1].narrows || b.rims[0].narrows)
        };
        holes.extend(coaxial.chunk_by(follows).map(hole));
    }
    let key = |hole: &Hole| {
        let [x, y, z] = hole.mouth.to_array();
        [hole.bores[hole.narrowest()].diameter, x, y, z]
            .map(|it| (it / COAXIAL + 0.25).floor() as i64)
    };
    holes.sort_by_key(key);
    holes
}

fn hole(steps: &[Step]) -> Hole {
    let (first, last) = (steps[0], steps[steps.len() - 1]);
    let ends = [first.rims[0], last.rims[1]];
    let bore = |step: &Step| Bore {
        diameter: 2.0 * step.cylinder.radius,
        depths: step.rims.map(|rim| rim.height - ends[0].height),
        outline: step.outline,
    };
    let countersink = |rim: Rim| {
        let (radius, angle) = rim.cone.filter(|_| !rim.narrows)?;
        Some(Countersink { diameter: 2.0 * radius, angle })
    };
    let hole = Hole {
        mouth: first.cylinder.at(ends[0].height),
        direction: first.cylinder.axis,
        bores: steps.iter().map(bore).collect(),
        open: ends.map(|rim| !rim.narrows),
        countersinks: ends.map(countersink),
    };
    let widths = [(first, 0), (last, 1)].map(|(step, end)| {
        hole.countersinks[end].map_or(2.0 * step.cylinder.radius, |sink| sink.diameter)
    });
    // Between like ends, the upper one is the mouth.
    let from_below = match hole.open {
        [below, above] if below != above => below,
        _ => widths[0] > widths[1] * (1.0 + SAME_BORE),
    };
    if from_below { hole } else { hole.reversed() }
}
