//! The camera, worked out from its description in the manual.

use glam::{DVec2, DVec3, dvec2, dvec3};

use super::Scene;

/// A view of a scene on a square page without a margin.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    right: DVec3,
    up: DVec3,
    /// Toward the viewer.
    back: DVec3,
    lens: Lens,
    /// Pixels to a model unit; in perspective, at a distance of one.
    scale: f64,
}

#[derive(Clone, Copy, Debug)]
enum Lens {
    Orthographic { azimuth: f64, elevation: f64, centre: DVec3 },
    Perspective { eye: DVec3, target: DVec3, fov: f64 },
}

/// The points `from + t * along` for `t` above `start`.
pub struct Ray {
    pub from: DVec3,
    pub along: DVec3,
    pub start: f64,
}

impl Camera {
    /// The page's side, in pixels.
    pub const PAGE: f64 = 200.0;

    /// Looks from a direction given in degrees, with the scene filling the page.
    pub fn orthographic(scene: &Scene, azimuth: f64, elevation: f64) -> Self {
        let (a, e) = (azimuth.to_radians(), elevation.to_radians());
        let back = dvec3(a.sin() * e.cos(), e.sin(), a.cos() * e.cos());
        let right = dvec3(a.cos(), 0.0, -a.sin());
        let up = back.cross(right);
        let corners = || scene.elements().flat_map(|element| &element.corners);
        let seen = || corners().map(|p| dvec3(p.dot(right), p.dot(up), p.dot(back)));
        let (min, max) = (seen().reduce(DVec3::min).unwrap(), seen().reduce(DVec3::max).unwrap());
        let middle = (min + max) / 2.0;
        let centre = right * middle.x + up * middle.y + back * middle.z;
        let scale = Self::PAGE / (max - min).truncate().max_element();
        Self { right, up, back, lens: Lens::Orthographic { azimuth, elevation, centre }, scale }
    }

    /// Looks from `eye` at `target`, with the page spanning `fov` degrees.
    pub fn perspective(eye: impl Into<DVec3>, target: impl Into<DVec3>, fov: f64) -> Self {
        let (eye, target) = (eye.into(), target.into());
        let back = (eye - target).normalize();
        let right = DVec3::Y.cross(back).normalize();
        let scale = Self::PAGE / 2.0 / (fov / 2.0).to_radians().tan();
        let lens = Lens::Perspective { eye, target, fov };
        Self { right, up: back.cross(right), back, lens, scale }
    }

    /// The flags that ask for this view.
    pub fn flags(&self) -> String {
        let list = |point: DVec3| format!("{},{},{}", point.x, point.y, point.z);
        let lens = match self.lens {
            Lens::Orthographic { azimuth, elevation, .. } => {
                format!("--azimuth {azimuth} --elevation {elevation}")
            }
            Lens::Perspective { eye, target, fov } => {
                format!("--eye {} --target {} --fov {fov}", list(eye), list(target))
            }
        };
        format!("{lens} --size {0}x{0} --margin 0", Self::PAGE)
    }

    /// Where `point`, which must be in front of the eye, is on the page.
    pub fn project(&self, point: impl Into<DVec3>) -> DVec2 {
        let point = point.into();
        let offset = match self.lens {
            Lens::Orthographic { centre, .. } => point - centre,
            Lens::Perspective { eye, .. } => (point - eye) / (eye - point).dot(self.back),
        };
        dvec2(offset.dot(self.right), -offset.dot(self.up)) * self.scale + Self::PAGE / 2.0
    }

    /// All that falls on one point of the page, from near to far.
    pub fn ray(&self, page: DVec2) -> Ray {
        let offset = (page - Self::PAGE / 2.0) / self.scale;
        let across = self.right * offset.x - self.up * offset.y;
        match self.lens {
            Lens::Orthographic { centre, .. } => {
                Ray { from: centre + across, along: -self.back, start: f64::NEG_INFINITY }
            }
            Lens::Perspective { eye, .. } => {
                Ray { from: eye, along: (across - self.back).normalize(), start: 0.0 }
            }
        }
    }
}
