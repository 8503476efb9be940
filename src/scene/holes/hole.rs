//! A hole as a drawing describes it.

use glam::DVec3;

/// Bores on one axis that follow one another.
#[derive(Clone, Debug, PartialEq)]
pub struct Hole {
    /// Where the axis enters the part: at the open end, or else the wider one.
    pub mouth: DVec3,
    /// The unit vector from there along the axis.
    pub direction: DVec3,
    /// From the mouth on; at least one. The narrowest is the hole itself, and the others are its
    /// counterbores.
    pub bores: Vec<Bore>,
    /// Whether the mouth and the other end are open. Only a hole within a part has a closed mouth.
    pub open: [bool; 2],
    /// Those at the mouth and at the other end.
    pub countersinks: [Option<Countersink>; 2],
}

/// A stretch of a [`Hole`] that has one diameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bore {
    /// That of the true cylinder, on which the facets have their corners.
    pub diameter: f64,
    /// How far from the hole's mouth it begins and ends. A drill's point does not count.
    pub depths: [f64; 2],
    /// What it looks like along its axis.
    pub outline: Outline,
}

/// The shape of a [`Bore`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    /// A circle, or most of one.
    Round,
    /// Most of a circle, and a roof that can be printed without support.
    Teardrop,
    /// Two half circles, whose centres are this far to either side of the axis.
    Slot(DVec3),
}

/// A cone that widens an end of a [`Hole`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Countersink {
    /// At its widest.
    pub diameter: f64,
    /// The included angle, in degrees.
    pub angle: f64,
}

impl Hole {
    /// Whether it is open at both ends.
    pub fn is_through(&self) -> bool {
        self.open == [true; 2]
    }

    /// From the mouth to the other end.
    pub fn depth(&self) -> f64 {
        self.bores[self.bores.len() - 1].depths[1]
    }

    /// The point of the axis at a depth.
    pub fn at(&self, depth: f64) -> DVec3 {
        self.mouth + self.direction * depth
    }

    /// The place among the bores of the first narrowest one.
    pub fn narrowest(&self) -> usize {
        let diameter = |index: &usize| self.bores[*index].diameter;
        (0..self.bores.len()).min_by(|a, b| diameter(a).total_cmp(&diameter(b))).unwrap_or(0)
    }

    /// The same hole, from its other end.
    pub(crate) fn reversed(&self) -> Self {
        let turned = |bore: &Bore| Bore {
            depths: [bore.depths[1], bore.depths[0]].map(|depth| self.depth() - depth),
            ..*bore
        };
        Self {
            mouth: self.at(self.depth()),
            direction: -self.direction,
            bores: self.bores.iter().rev().map(turned).collect(),
            open: [self.open[1], self.open[0]],
            countersinks: [self.countersinks[1], self.countersinks[0]],
        }
    }

    /// The same hole, `factor` times as large about the origin and then moved.
    pub(crate) fn mapped(mut self, factor: f64, shift: DVec3) -> Self {
        self.mouth = self.mouth * factor + shift;
        for bore in &mut self.bores {
            bore.diameter *= factor;
            bore.depths = bore.depths.map(|depth| depth * factor);
            if let Outline::Slot(reach) = &mut bore.outline {
                *reach *= factor;
            }
        }
        self.countersinks.iter_mut().flatten().for_each(|sink| sink.diameter *= factor);
        self
    }
}
