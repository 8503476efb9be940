//! What a picture must show, found by casting rays at every face.

use glam::{DVec2, DVec3, dvec2};

use super::camera::Ray;
use super::scene::Element;
use super::{Camera, Image, Rgb, Scene, WHITE, gap};

/// Faces nearer to each other than this share of the scene's size coincide.
const COINCIDENT: f64 = 1e-7;
/// How far rounding in the file and in the rasteriser may move an edge, in pixels.
pub(super) const SLACK: f64 = 0.2;
/// 0.03% of the page.
const MOST_CRACKS: usize = 12;

pub struct Oracle<'a> {
    /// In file order.
    faces: Vec<Face<'a>>,
    pub camera: Camera,
    pub(super) diagonal: f64,
    pub(super) tolerance: f64,
}

/// A flat polygon, convex or not.
struct Face<'a> {
    element: &'a Element,
    normal: DVec3,
    axes: [DVec3; 2],
    /// Along `axes`, from the first corner.
    ring: Vec<DVec2>,
}

impl<'a> Face<'a> {
    /// `None` if it has no area.
    fn new(element: &'a Element) -> Option<Self> {
        let spokes: Vec<_> = element.corners.iter().map(|&p| p - element.corners[0]).collect();
        let normal = spokes.windows(2).map(|pair| pair[0].cross(pair[1])).sum::<DVec3>();
        let normal = normal.try_normalize()?;
        let (u, v) = normal.any_orthonormal_pair();
        let ring = spokes.iter().map(|spoke| dvec2(spoke.dot(u), spoke.dot(v))).collect();
        Some(Self { element, normal, axes: [u, v], ring })
    }

    /// How far along `ray` it is met.
    fn hit(&self, ray: &Ray) -> Option<f64> {
        let from = ray.from - self.element.corners[0];
        let slope = ray.along.dot(self.normal);
        let t = -from.dot(self.normal) / slope;
        if slope.abs() < 1e-12 || t <= ray.start {
            return None;
        }
        let point = from + ray.along * t;
        let point = dvec2(point.dot(self.axes[0]), point.dot(self.axes[1]));
        let mut inside = false;
        let mut a = self.ring[self.ring.len() - 1];
        for &b in &self.ring {
            inside ^= (a.y > point.y) != (b.y > point.y)
                && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
            a = b;
        }
        (inside && self.element.color_at(ray.from + ray.along * t).is_some()).then_some(t)
    }
}

impl<'a> Oracle<'a> {
    pub fn new(scene: &'a Scene, camera: Camera) -> Self {
        let corners = || scene.elements().flat_map(|element| element.corners.iter().copied());
        let size = corners().reduce(DVec3::max).unwrap() - corners().reduce(DVec3::min).unwrap();
        let faces = scene.faces.iter().filter_map(Face::new).collect();
        Self { faces, camera, diagonal: size.length(), tolerance: size.length() * COINCIDENT }
    }

    /// The faces at a point of the page, nearest first. Of those that coincide, only the last
    /// in the file counts.
    fn stack(&self, page: DVec2) -> Vec<(f64, &'a Element)> {
        self.along(&self.camera.ray(page))
    }

    /// The foremost point at a point of the page, and the normal of the side that is seen.
    pub(super) fn surface(&self, page: DVec2) -> Option<(DVec3, DVec3)> {
        let (ray, (t, element)) = (self.camera.ray(page), *self.stack(page).first()?);
        let normal = Face::new(element)?.normal;
        Some((ray.from + ray.along * t, -normal * normal.dot(ray.along).signum()))
    }

    /// The same faces for any ray, each with how far along it is met.
    pub(super) fn along(&self, ray: &Ray) -> Vec<(f64, &'a Element)> {
        let mut hits: Vec<(f64, &Element)> = Vec::new();
        for face in &self.faces {
            if let Some(t) = face.hit(ray) {
                hits.retain(|(earlier, _)| (earlier - t).abs() > self.tolerance);
                hits.push((t, face.element));
            }
        }
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));
        hits
    }

    /// The unshaded colour at a point of the page, over white paper.
    pub fn color(&self, page: DVec2) -> Rgb {
        let ray = self.camera.ray(page);
        let over = |behind: DVec3, (t, face): &(f64, &Element)| {
            let color = face.color_at(ray.from + ray.along * *t).unwrap();
            behind.lerp(DVec3::from_array(color.map(f64::from)), face.look.opacity)
        };
        let blend = self.stack(page).iter().rev().fold(DVec3::splat(255.0), over);
        blend.to_array().map(|channel| channel.round() as u8)
    }

    /// Whether faces cover all within `reach` pixels of a point of the page.
    pub fn covers(&self, page: DVec2, reach: f64) -> bool {
        around(page, reach, 1).all(|point| !self.stack(point).is_empty())
    }

    /// Whether no opaque face lies between `point` and the eye.
    pub fn sees(&self, point: DVec3) -> bool {
        let ray = self.camera.ray(self.camera.project(point));
        let limit = (point - ray.from).dot(ray.along) - self.tolerance;
        let opaque = self.faces.iter().filter(|face| face.element.look.opacity == 1.0);
        opaque.filter_map(|face| face.hit(&ray)).all(|t| t >= limit)
    }

    /// The pixels whose colour is further than `tolerance` from all that rays find there.
    ///
    /// Rounding leaves hairline cracks where shapes meet, which their strokes close. A few lone
    /// pixels of bare paper are therefore let pass.
    pub fn wrong_pixels(&self, image: &Image, tolerance: u8) -> Vec<DVec2> {
        let wrong = |&(centre, shown): &(DVec2, Rgb)| {
            let mut probes = [centre].into_iter().chain(around(centre, SLACK, 12));
            probes.all(|point| gap(self.color(point), shown) > tolerance)
        };
        let wrong: Vec<DVec2> = image.pixels().filter(wrong).map(|(centre, _)| centre).collect();
        let cracks = wrong.len() <= MOST_CRACKS && wrong.iter().all(|&at| image.at(at) == WHITE);
        if cracks { Vec::new() } else { wrong }
    }
}

/// A square grid about `centre`, with `steps` points to each side of it.
pub(super) fn around(centre: DVec2, reach: f64, steps: i32) -> impl Iterator<Item = DVec2> {
    let offsets =
        move || (-steps..=steps).map(move |step| reach * f64::from(step) / f64::from(steps));
    offsets().flat_map(move |x| offsets().map(move |y| centre + dvec2(x, y)))
}
