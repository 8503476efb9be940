//! What lies beyond the ends and sides of a wall: a floor or a mouth, a cone or a fillet.

use glam::DVec3;

use super::cylinder::Cylinder;
use super::walls::{Wall, border, flood, slack};
use crate::scene::{Body, Mesh, Side};

/// The cosine of the largest turn by which a surface runs on from a wall.
const TANGENT: f32 = 0.9;
/// Slopes that differ by less, in radians, are of one cone.
const SAME_SLOPE: f64 = 0.01;
/// A surface that leaves the axis at more than this, in radians, is a face and no cone.
const FLATTEST_CONE: f64 = 1.4;
const MOST_BANDS: usize = 64;

/// One end of a wall.
#[derive(Clone, Copy)]
pub struct Rim {
    /// Whether the surface goes on toward the axis.
    pub narrows: bool,
    /// The height from or to which depths are measured. It takes in chamfers and fillets, but not
    /// a drill's point.
    pub height: f64,
    /// The height at which those end.
    pub reach: f64,
    /// The radius at the far end of a cone, and its included angle in degrees.
    pub cone: Option<(f64, f64)>,
    /// Whether the wall is just a row of facets in a surface that bends on.
    pub bends_on: bool,
}

fn length(mesh: &Mesh, side: Side) -> f64 {
    let [a, b, _] = mesh.points(side);
    a.distance(b)
}

/// From a side into its triangle, square to the side.
fn inward(mesh: &Mesh, side: Side) -> DVec3 {
    let [a, b, apex] = mesh.points(side);
    (apex - a).reject_from(b - a)
}

/// The lower and upper end of a wall that has this `edge` and goes `degrees` around.
pub fn of(body: &Body, wall: &Wall, edge: &[[Side; 2]], degrees: f64) -> [Rim; 2] {
    let (mesh, Wall { cylinder, span, .. }) = (body.mesh(), wall);
    let around = degrees.to_radians() * cylinder.radius;
    [(span[0], -1.0), (span[1], 1.0)].map(|(end, way)| {
        let from_end = |point: DVec3| (end - point.dot(cylinder.axis)) * way;
        let is_of_rim = |[side, _]: &[Side; 2]| {
            inward(mesh, *side).normalize().dot(cylinder.axis) * way < -0.3
                && from_end(mesh.points(*side)[0]) < 0.75 * (span[1] - span[0])
        };
        let rim = Vec::from_iter(edge.iter().copied().filter(is_of_rim));
        let share = |counts: &dyn Fn([Side; 2]) -> bool| {
            let sides = rim.iter().filter(|&&sides| counts(sides));
            sides.map(|sides| length(mesh, sides[0])).sum::<f64>() / around
        };
        let narrows = share(&|[_, twin]| {
            let [a, b, _] = mesh.points(twin);
            inward(mesh, twin).dot(cylinder.radial(a.midpoint(b))) < 0.0
        }) > 0.5;
        let bends_on = share(&|[side, twin]| {
            mesh.fold_cosine(&body.normals, side, twin) > TANGENT
                && inward(mesh, twin).length() > 0.4 * (span[1] - span[0])
        }) > 0.7;
        let is_level = |side| {
            mesh.points(side)[..2].iter().all(|&it| from_end(it) < slack(body, cylinder.radius))
        };
        let mut found = Rim { narrows, height: end, reach: end, cone: None, bends_on };
        if share(&|[side, _]| is_level(side)) > 0.25 {
            let level = rim.iter().map(|sides| sides[1]).filter(|&twin| is_level(twin));
            found.follow(body, cylinder, level.collect(), way);
        } else {
            // A slanting face meets the axis halfway up its rim.
            let depths = rim.iter().map(|sides| from_end(mesh.points(sides[0])[0]));
            found.height -= way * depths.fold(0.0, f64::max) / 2.0;
        }
        found
    })
}

impl Rim {
    /// Goes on from the sides of a `circle` over cones about the same axis. One is a chamfer or
    /// a drill's point, and several are the rows of a fillet.
    fn follow(&mut self, body: &Body, cylinder: &Cylinder, mut circle: Vec<Side>, way: f64) {
        let (mesh, slack) = (body.mesh(), slack(body, cylinder.radius));
        let place = |point: DVec3| {
            glam::DVec2::new(point.dot(cylinder.axis) * way, cylinder.radial(point).length())
        };
        let (mut bands, mut from) =
            (Vec::new(), glam::DVec2::new(self.height * way, cylinder.radius));
        while bands.len() < MOST_BANDS && !circle.is_empty() {
            let slope = |&side: &Side| (place(mesh.points(side)[2]) - from).to_angle();
            let mut slopes = Vec::from_iter(circle.iter().map(slope));
            slopes.sort_unstable_by(f64::total_cmp);
            let usual = slopes[slopes.len() / 2];
            let alike = slopes.iter().filter(|&slope| (slope - usual).abs() < SAME_SLOPE).count();
            let goes_on = usual.abs() > SAME_SLOPE && (usual < 0.0) == self.narrows;
            if 2 * alike <= slopes.len() || usual.abs() > FLATTEST_CONE || !goes_on {
                break;
            }
            let along = glam::DVec2::from_angle(usual);
            let is_on = |point| along.perp_dot(place(point) - from).abs() < 2.0 * slack;
            let rises = |triangle| {
                let corners = mesh.corners(triangle);
                let [a, b, c] = corners.map(|corner| place(corner).x);
                corners.into_iter().all(is_on) && a.max(b).max(c) - a.min(b).min(c) > slack
            };
            let band = flood(mesh, circle.iter().map(|side| side.triangle()), rises);
            let corners = band.iter().flat_map(|&triangle| mesh.corners(triangle)).map(place);
            let Some(far) = corners.max_by(|a, b| a.x.total_cmp(&b.x)) else { break };
            let is_far = |&twin: &Side| {
                mesh.points(twin)[..2].iter().all(|&end| place(end).x > far.x - slack)
            };
            circle = border(mesh, &band).into_iter().map(|sides| sides[1]).filter(is_far).collect();
            bands.push((far.y, 2.0 * usual.abs().to_degrees()));
            from = far;
        }
        self.reach = from.x * way;
        self.cone = bands.first().copied().filter(|_| bands.len() == 1);
        if !(self.narrows && self.cone.is_some()) {
            self.height = self.reach;
        }
    }
}

/// The triangles of the flats that run on from the straight sides of a wall with this `edge`.
pub fn flanks(body: &Body, cylinder: &Cylinder, edge: &[[Side; 2]]) -> Vec<Vec<usize>> {
    let (mesh, slack) = (body.mesh(), slack(body, cylinder.radius));
    let mut flanks: Vec<Vec<usize>> = Vec::new();
    for &[side, twin] in edge {
        let [a, b, _] = mesh.points(side);
        let is_new = flanks.iter().all(|flank| flank.binary_search(&twin.triangle()).is_err());
        if is_new
            && (b - a).normalize().dot(cylinder.axis).abs() > 0.99
            && mesh.fold_cosine(&body.normals, side, twin) > TANGENT
        {
            let normal = body.normals[mesh.face(twin)].as_dvec3();
            let is_on = |point: DVec3| (point - a).dot(normal).abs() < slack;
            flanks
                .push(flood(mesh, [twin.triangle()], |it| mesh.corners(it).into_iter().all(is_on)));
        }
    }
    flanks
}
