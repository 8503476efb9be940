//! The plane that cuts.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use glam::DVec3;

use crate::scene::plane::Plane;
use crate::scene::space::Space;

/// A cutting plane, in the model's own coordinates.
///
/// It parses from `x=12`, `y=50%` or `A,B,C,D`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    /// Of unit length, toward the positive side.
    normal: DVec3,
    offset: Offset,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Offset {
    /// From the origin, along the normal.
    Distance(f64),
    /// Of the way through the model's bounding box.
    Share(f64),
}

impl FromStr for Section {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const FORMS: &str = "expected x=12, y=50%, z=-3, or A,B,C,D for the plane Ax+By+Cz+D=0";
        let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.is_finite());
        if let Some((axis, at)) = text.split_once('=') {
            let axis = ["x", "y", "z"].iter().position(|it| it.eq_ignore_ascii_case(axis.trim()));
            let offset = match at.strip_suffix('%') {
                Some(percent) => number(percent).map(|percent| Offset::Share(percent / 100.0)),
                None => number(at).map(Offset::Distance),
            };
            let (axis, offset) = axis.zip(offset).context(FORMS)?;
            return Ok(Self { normal: DVec3::AXES[axis], offset });
        }
        let numbers: Option<Vec<f64>> = text.split(',').map(number).collect();
        let [a, b, c, d] = numbers.and_then(|all| all.try_into().ok()).context(FORMS)?;
        let (normal, length) = DVec3::new(a, b, c).normalize_and_length();
        ensure!(length > 0.0, "A, B and C are the plane's normal, and cannot all be 0");
        Ok(Self { normal, offset: Offset::Distance(-d / length) })
    }
}

impl Section {
    /// The plane in scene space, facing its positive side.
    pub(crate) fn plane(&self, space: &Space) -> Plane {
        let [min, max] = space.bounds;
        let point = match self.offset {
            Offset::Distance(distance) => self.normal * distance,
            Offset::Share(share) => min.lerp(max, share),
        };
        Plane { normal: self.normal, offset: self.normal.dot(space.place(point)) }
    }
}
