//! Where the camera stands and looks.

use anyhow::{Result, ensure};
use glam::{DMat3, DVec2, DVec3};
use rayon::prelude::*;

use crate::error::Remedy;
use crate::geom::Rect;
use crate::model::Up;
use crate::scene::Space;

/// The farthest that the eye or its target may be from the model, in diagonals of the model.
const FARTHEST: f64 = 1e6;

/// A way of looking at a model. Angles are in degrees and points in the model's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Around the up axis: 0 is from the front and 90 from the right.
    pub azimuth: f64,
    /// Above the horizon.
    pub elevation: f64,
    /// Turns the picture anticlockwise.
    pub roll: f64,
    /// A further turn around the up axis. Cameras that differ only in this share one fit.
    pub turn: f64,
    /// The axis that points up; by default that of the model's format.
    pub up: Option<Up>,
    /// How depth is shown.
    pub projection: Projection,
    /// The vertical angle of a perspective view.
    pub fov: f64,
    /// Where a perspective eye stands. It replaces the angles and the fit.
    pub eye: Option<DVec3>,
    /// The point in the middle of the page.
    pub target: Option<DVec3>,
    /// Enlarges the picture after it is fitted.
    pub zoom: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            azimuth: 30.0,
            elevation: 20.0,
            roll: 0.0,
            turn: 0.0,
            up: None,
            projection: Projection::Orthographic,
            fov: 30.0,
            eye: None,
            target: None,
            zoom: 1.0,
        }
    }
}

/// How depth is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Projection {
    /// Parallel lines stay parallel.
    Orthographic,
    /// Far things are smaller.
    Perspective,
    /// The front is true, and depth runs off at 45 degrees and half length.
    Cabinet,
    /// The front is true, and depth runs off at 45 degrees and full length.
    Cavalier,
}

/// A camera set down in scene space.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// Turns scene directions into the camera's: right, up and backward.
    pub rotation: DMat3,
    /// The eye; in a parallel projection, the point looked at.
    pub origin: DVec3,
    /// Whether sight lines meet at `origin`.
    pub perspective: bool,
    /// Turns scene directions so that y is up.
    pub upright: DMat3,
    /// How far the image moves for each unit of depth, in an oblique projection.
    shear: DVec2,
}

/// The unit vector at an azimuth and elevation, with y up.
fn direction(azimuth: f64, elevation: f64) -> DVec3 {
    DVec3::new(azimuth.sin() * elevation.cos(), elevation.sin(), azimuth.cos() * elevation.cos())
}

impl Camera {
    /// The azimuth and elevation from which the three axes look equally long.
    pub const ISOMETRIC: (f64, f64) = (45.0, 35.264_389_682_754_654);

    /// Whether the page may show only some of the model.
    pub(crate) fn crops(&self) -> bool {
        self.eye.is_some() || self.zoom > 1.0
    }

    /// Sets the camera down before a model whose format has `up` upward, and which lies within
    /// `radius` of the scene's origin.
    pub(crate) fn pose(&self, space: &Space, up: Up, radius: f64) -> Result<Pose> {
        let upright = self.up.unwrap_or(up).upright();
        let target = self.target.map_or(DVec3::ZERO, |target| space.place(target));
        let (mut azimuth, mut elevation) = (self.azimuth.to_radians(), self.elevation.to_radians());
        // From here the sphere around the model just fills the field of view.
        let mut distance = (radius + target.length()) / (self.fov.to_radians() / 2.0).sin();
        if let Some(eye) = self.eye {
            let back = upright * (space.place(eye) - target);
            distance = back.length();
            ensure!(
                distance > 0.0,
                Remedy::MoveTarget.because("the eye is at the point it looks at")
            );
            let level = back.x.hypot(back.z);
            elevation = back.y.atan2(level);
            if level > 1e-12 * distance {
                azimuth = back.x.atan2(back.z);
            }
        }
        ensure!(
            distance < FARTHEST,
            Remedy::CheckCamera.because("the camera is over a million times the model's size away")
        );
        azimuth += self.turn.to_radians();
        let back = direction(azimuth, elevation);
        let right = DVec3::new(azimuth.cos(), 0.0, -azimuth.sin());
        let rotation = DMat3::from_rotation_z(self.roll.to_radians())
            * DMat3::from_cols(right, back.cross(right), back).transpose()
            * upright;
        let perspective = self.projection == Projection::Perspective || self.eye.is_some();
        let recession = match self.projection {
            Projection::Cabinet if !perspective => 0.5,
            Projection::Cavalier if !perspective => 1.0,
            _ => 0.0,
        };
        Ok(Pose {
            rotation,
            origin: target + rotation.row(2) * if perspective { distance } else { 0.0 },
            perspective,
            upright,
            shear: DVec2::splat(recession * std::f64::consts::FRAC_1_SQRT_2),
        })
    }
}

impl Pose {
    /// An orthographic view of the scene's origin from a unit direction.
    pub fn from_direction(back: DVec3) -> Self {
        let right = back.any_orthonormal_vector();
        let rotation = DMat3::from_cols(right, back.cross(right), back).transpose();
        Self {
            rotation,
            origin: DVec3::ZERO,
            perspective: false,
            upright: rotation,
            shear: DVec2::ZERO,
        }
    }

    /// The scene direction that is up in the world.
    pub fn up(&self) -> DVec3 {
        self.upright.row(1)
    }

    /// The direction from which a camera at these degrees would look.
    pub fn world_direction(&self, azimuth: f64, elevation: f64) -> DVec3 {
        self.upright.transpose() * direction(azimuth.to_radians(), elevation.to_radians())
    }

    /// The direction at these degrees to the right of and above the camera's backward axis.
    pub fn direction(&self, azimuth: f64, elevation: f64) -> DVec3 {
        self.rotation.transpose() * direction(azimuth.to_radians(), elevation.to_radians())
    }

    /// A vector from a scene point toward the eye.
    #[inline]
    pub fn toward_eye(&self, point: DVec3) -> DVec3 {
        if self.perspective {
            self.origin - point
        } else {
            self.rotation.transpose() * self.shear.extend(1.0)
        }
    }

    /// A scene point's image, with y up and before any perspective division, and its depth.
    #[inline]
    pub fn homogeneous(&self, point: DVec3) -> (DVec2, f64) {
        let seen = self.rotation * (point - self.origin);
        (seen.truncate() - self.shear * seen.z, -seen.z)
    }

    /// The scene point at a depth behind a point of the image.
    pub(super) fn point_at(&self, image: DVec2, depth: f64) -> DVec3 {
        let across = if self.perspective { image * depth } else { image - self.shear * depth };
        self.origin + self.rotation.transpose() * across.extend(-depth)
    }

    /// The bounds of the image of scene points that are all in front of the eye.
    pub fn extent(&self, points: &[DVec3]) -> Rect {
        let image = |&point| match self.homogeneous(point) {
            (image, depth) if self.perspective => image / depth,
            (image, _) => image,
        };
        (points.par_chunks(1 << 15).map(|chunk| Rect::around(chunk.iter().map(image))))
            .reduce(|| Rect::EMPTY, Rect::union)
    }
}
