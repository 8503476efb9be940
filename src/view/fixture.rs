//! Meshes and views for the tests of this module and of visibility.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DQuat, DVec2, DVec3};

use super::{Camera, Page, Projection, View};
use crate::model::{Model, Up};
use crate::scene::{Body, Mesh, Space};

/// The side of the square page.
pub const PAGE: f64 = 200.0;

/// Triangles made ready to be viewed. Each is a face, in the order given.
pub struct Fixture {
    pub space: Space,
    body: Body,
}

impl Fixture {
    pub fn new(triangles: &[[DVec3; 3]]) -> Self {
        let faces = (0..triangles.len() as u32).map(|i| 3 * i..3 * i + 3);
        let model = Model::builder(triangles.concat()).faces(faces).build().unwrap();
        let space = Space::of(&model);
        Self { space, body: Body::new(model, &space, None) }
    }

    pub fn mesh(&self) -> &Mesh {
        self.body.mesh()
    }

    pub fn view(&self, camera: &Camera) -> View {
        let pose = camera.pose(&self.space, Up::Y, 0.5).unwrap();
        let page = Page { size: Some(DVec2::splat(PAGE)), ..Page::default() };
        let placement = page.fit(camera, pose.extent(&self.mesh().vertices), None).unwrap();
        View { pose, placement }
    }
}

/// Runs `case` on `count` random models, in each kind of view by turns. The last seed printed is
/// the one that failed.
pub fn seeded(count: u64, case: impl Fn(&mut Rng, &Mesh, View)) {
    for seed in 0..count {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        // Rings that hide themselves and pass through one another, among loose triangles.
        let mut triangles: Vec<_> = (0..seed % 3).flat_map(|_| torus(rng)).collect();
        triangles.extend((0..rng.usize(4..25)).map(|_| [(); 3].map(|()| point(rng))));
        let (azimuth, elevation) = (360.0 * rng.f64(), 180.0 * rng.f64() - 90.0);
        let camera = Camera { azimuth, elevation, roll: 90.0 * rng.f64(), ..Camera::default() };
        let camera = match seed % 5 {
            0 => camera,
            1 => Camera { projection: Projection::Perspective, ..camera },
            2 => Camera { projection: Projection::Cabinet, ..camera },
            3 => Camera { zoom: 3.0, ..camera },
            _ => Camera { eye: Some(point(rng)), fov: 80.0, ..camera },
        };
        let fixture = Fixture::new(&triangles);
        case(rng, fixture.mesh(), fixture.view(&camera));
    }
}

/// A point within 1 of the origin along each axis.
pub fn point(rng: &mut Rng) -> DVec3 {
    DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 2.0 - 1.0
}

fn torus(rng: &mut Rng) -> Vec<[DVec3; 3]> {
    const AROUND: u32 = 24;
    const ACROSS: u32 = 10;
    let (turn, centre) = (DQuat::from_scaled_axis(point(rng) * 3.0), point(rng) * 0.3);
    let at = |i: u32, j: u32| {
        let unit =
            |step, steps| DVec2::from_angle(TAU * f64::from(step % steps) / f64::from(steps));
        let tube = unit(j, ACROSS) * 0.3;
        centre + turn * (unit(i, AROUND) * (0.7 + tube.x)).extend(tube.y)
    };
    let quad = |(i, j)| {
        [[at(i, j), at(i + 1, j), at(i + 1, j + 1)], [at(i, j), at(i + 1, j + 1), at(i, j + 1)]]
    };
    (0..AROUND * ACROSS).map(|quad| (quad / ACROSS, quad % ACROSS)).flat_map(quad).collect()
}
