//! The planes that cut, as they are asked for.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use glam::DVec3;

use super::cut;
use super::cutaway::cut_away;
use crate::scene::body::Body;
use crate::scene::plane::Plane;
use crate::scene::space::Space;

/// One to three cutting planes, in the model's own coordinates.
///
/// It parses from `x=12`, `y=50%` or `A,B,C,D`, and from several of these with commas between.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section([Option<GivenPlane>; 3]);

#[derive(Clone, Copy, Debug, PartialEq)]
struct GivenPlane {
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

impl FromStr for GivenPlane {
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
    /// How many planes it has: one, or two or three for a cutaway.
    pub fn plane_count(&self) -> usize {
        self.0.iter().flatten().count()
    }

    /// Its planes in scene space, each facing its positive side.
    fn planes(&self, space: &Space) -> Vec<Plane> {
        self.0.iter().flatten().map(|given| given.plane(space)).collect()
    }

    /// The first of them.
    pub(crate) fn plane(&self, space: &Space) -> Plane {
        self.planes(space)[0]
    }

    /// The same, where there may be no other.
    pub(crate) fn only_plane(&self, space: &Space) -> Result<Plane> {
        ensure!(self.plane_count() == 1, "a slice has one plane");
        Ok(self.plane(space))
    }

    /// Cuts away what is on the eye's side of all the planes, given the vector `toward_eye` from a point.
    pub(crate) fn cut(
        &self,
        body: &Body,
        space: &Space,
        toward_eye: impl Fn(DVec3) -> DVec3,
    ) -> Result<Body> {
        let planes = self.planes(space).into_iter().map(|plane| plane.facing(&toward_eye));
        match Vec::from_iter(planes)[..] {
            [plane] => cut(body, space, plane),
            ref planes => cut_away(body, space, planes),
        }
    }
}

impl FromStr for Section {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut planes, mut words) = ([None; 3], &Vec::from_iter(text.split(','))[..]);
        for plane in &mut planes {
            if let Some(first) = words.first() {
                let (own, rest) =
                    words.split_at(if first.contains('=') { 1 } else { words.len().min(4) });
                (*plane, words) = (Some(own.join(",").parse()?), rest);
            }
        }
        ensure!(words.is_empty(), "a section has at most three planes");
        Ok(Self(planes))
    }
}

impl GivenPlane {
    fn plane(&self, space: &Space) -> Plane {
        let [min, max] = space.bounds;
        let point = match self.offset {
            Offset::Distance(distance) => self.normal * distance,
            Offset::Share(share) => min.lerp(max, share),
        };
        Plane { normal: self.normal, offset: self.normal.dot(space.place(point)) }
    }
}
