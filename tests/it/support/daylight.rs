//! The light that a picture must show, found by casting rays toward the sun and the sky.

use glam::{DVec2, DVec3, dvec3};

use super::camera::Ray;
use super::oracle::{SLACK, around};
use super::{Image, Oracle};

/// In diagonals of the scene: how far away a surface still occludes.
const REACH: f64 = 0.18;

/// A sun, in the angles of the camera.
#[derive(Clone, Copy, Debug)]
pub struct Sun(pub f64, pub f64);

impl Sun {
    pub fn flag(self) -> String {
        format!("--sun {},{}", self.0, self.1)
    }

    fn direction(self) -> DVec3 {
        let (azimuth, elevation) = (self.0.to_radians(), self.1.to_radians());
        dvec3(azimuth.sin() * elevation.cos(), elevation.sin(), azimuth.cos() * elevation.cos())
    }
}

/// The sRGB value of white in an amount of linear light.
pub fn grey(light: f64) -> f64 {
    255.0 * if light < 0.003_13 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

impl Oracle<'_> {
    /// The share of the sun's light on what is seen at a point of the page. Where that is no face, it
    /// is the level `ground` at that height if there is one, and else the paper, which is all lit.
    pub fn sunlight(&self, page: DVec2, sun: Sun, ground: Option<f64>) -> f64 {
        let Some((point, normal)) = self.surface(page).or_else(|| self.ground(page, ground?))
        else {
            return 1.0;
        };
        let ray = Ray { from: point, along: sun.direction(), start: self.tolerance };
        let passing = self.along(&ray).into_iter().map(|hit| 1.0 - hit.1.look.opacity);
        if normal.dot(ray.along) > 1e-9 { passing.product() } else { 0.0 }
    }

    /// The occlusion of the same, as the manual defines it.
    pub fn occlusion(&self, page: DVec2, ground: Option<f64>) -> f64 {
        const RAYS: u32 = 400;
        let Some((from, normal)) = self.surface(page).or_else(|| self.ground(page, ground?)) else {
            return 0.0;
        };
        let (u, v) = normal.any_orthonormal_pair();
        let blocked = |number: u32| {
            let share = (f64::from(number) + 0.5) / f64::from(RAYS);
            let across = DVec2::from_angle(f64::from(number) * 2.399_963) * share.sqrt();
            let along = u * across.x + v * across.y + normal * (1.0 - share).sqrt();
            let hits = self.along(&Ray { from, along, start: self.tolerance });
            let floor = ground.filter(|_| along.y < 0.0).map(|height| (height - from.y) / along.y);
            let distance = hits.iter().map(|hit| hit.0).chain(floor).fold(f64::MAX, f64::min);
            let share = (distance / (REACH * self.diagonal)).min(1.0);
            (1.0 - share) * (1.0 - share * share)
        };
        (0..RAYS).map(blocked).sum::<f64>() / f64::from(RAYS)
    }

    fn ground(&self, page: DVec2, height: f64) -> Option<(DVec3, DVec3)> {
        let ray = self.camera.ray(page);
        let distance = (height - ray.from.y) / ray.along.y;
        (ray.along.y < 0.0).then(|| (ray.from + ray.along * distance, DVec3::Y))
    }
}

/// The pixels of a grey picture that are farther than `tolerance` from all the values that are `right`
/// within them.
pub fn wrong_greys(image: &Image, tolerance: f64, right: impl Fn(DVec2) -> f64) -> Vec<DVec2> {
    let wrong = image.pixels().filter(|&(centre, shown)| {
        let mut probes = [centre].into_iter().chain(around(centre, SLACK, 8));
        probes.all(|point| (right(point) - f64::from(shown[0])).abs() > tolerance)
    });
    wrong.map(|(centre, _)| centre).collect()
}
