//! Scenes built in code, to be saved as OBJ and shown to the oracle.

use std::f64::consts::{PI, TAU};
use std::fmt::Write;

use glam::{DQuat, DVec3, dvec3};

use super::{Paint, Pattern, Rgb};

pub const RED: Rgb = [255, 0, 0];
pub const GREEN: Rgb = [0, 255, 0];
pub const BLUE: Rgb = [0, 0, 255];
pub const WHITE: Rgb = [255; 3];

/// What an element belongs to and is made of.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub part: String,
    pub color: Rgb,
    pub opacity: f64,
}

/// A face, a polyline or a set of points.
#[derive(Clone, Debug)]
pub struct Element {
    pub corners: Vec<DVec3>,
    pub look: Look,
    /// What takes the place of the look's colour.
    pub paint: Option<Paint>,
}

impl Element {
    /// The colour of a point of it, or `None` in a hole.
    pub fn color_at(&self, point: DVec3) -> Option<Rgb> {
        self.paint.as_ref().map_or(Some(self.look.color), |paint| paint.at(&self.corners, point))
    }
}

/// Elements in file order. Each takes the part, colour and opacity set last.
#[derive(Clone, Debug)]
pub struct Scene {
    pub faces: Vec<Element>,
    pub lines: Vec<Element>,
    pub points: Vec<Element>,
    look: Look,
}

impl Scene {
    pub fn new() -> Self {
        let look = Look { part: "part".into(), color: RED, opacity: 1.0 };
        Self { faces: Vec::new(), lines: Vec::new(), points: Vec::new(), look }
    }

    pub fn part(mut self, name: &str) -> Self {
        self.look.part = name.into();
        self
    }

    pub fn color(mut self, color: Rgb) -> Self {
        self.look.color = color;
        self
    }

    pub fn opacity(mut self, opacity: f64) -> Self {
        self.look.opacity = opacity;
        self
    }

    fn element(&self, corners: impl IntoIterator<Item = impl Into<DVec3>>) -> Element {
        Element {
            corners: corners.into_iter().map(Into::into).collect(),
            look: self.look.clone(),
            paint: None,
        }
    }

    pub fn face(mut self, corners: impl IntoIterator<Item = impl Into<DVec3>>) -> Self {
        self.faces.push(self.element(corners));
        self
    }

    /// Gives the last face a texture.
    pub fn textured<const N: usize>(mut self, uvs: [[f64; 2]; N], pattern: Pattern) -> Self {
        self.faces.last_mut().unwrap().paint =
            Some(Paint::Texture(uvs.map(Into::into).into(), pattern));
        self
    }

    /// Gives the corners of the last face colours.
    pub fn blended<const N: usize>(mut self, colors: [Rgb; N]) -> Self {
        self.faces.last_mut().unwrap().paint = Some(Paint::Corners(colors.into()));
        self
    }

    /// The pattern of the faces that have a texture.
    pub fn pattern(&self) -> Option<Pattern> {
        self.faces.iter().find_map(|face| match face.paint {
            Some(Paint::Texture(_, pattern)) => Some(pattern),
            _ => None,
        })
    }

    pub fn line(mut self, corners: impl IntoIterator<Item = impl Into<DVec3>>) -> Self {
        self.lines.push(self.element(corners));
        self
    }

    pub fn dots(mut self, points: impl IntoIterator<Item = impl Into<DVec3>>) -> Self {
        self.points.push(self.element(points));
        self
    }

    /// A rectangle at depth `z` that faces the front view.
    pub fn pane(self, [left, bottom]: [f64; 2], [right, top]: [f64; 2], z: f64) -> Self {
        self.face([[left, bottom, z], [right, bottom, z], [right, top, z], [left, top, z]])
    }

    /// Six faces, wound outwards.
    pub fn cuboid(mut self, min: impl Into<DVec3>, max: impl Into<DVec3>) -> Self {
        let ends = [min.into(), max.into()];
        let corner =
            |bits: usize| dvec3(ends[bits & 1].x, ends[bits >> 1 & 1].y, ends[bits >> 2].z);
        for face in
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
        {
            self = self.face(face.map(corner));
        }
        self
    }

    /// The surface swept by turning `[radius, y]` points about the upright through `centre`.
    pub fn lathe(mut self, centre: impl Into<DVec3>, profile: &[[f64; 2]], sides: usize) -> Self {
        let centre = centre.into();
        let at = |[radius, y]: [f64; 2], side: usize| {
            let (sin, cos) = (TAU * (side % sides) as f64 / sides as f64).sin_cos();
            centre + dvec3(radius * sin, y, radius * cos)
        };
        for ends in profile.windows(2) {
            for side in 0..sides {
                let [low, high] = [ends[0], ends[1]];
                let mut corners =
                    vec![at(low, side), at(low, side + 1), at(high, side + 1), at(high, side)];
                corners.dedup();
                self = self.face(corners);
            }
        }
        self
    }

    pub fn ball(self, centre: impl Into<DVec3>, radius: f64, sides: usize) -> Self {
        let rows = sides / 2;
        let point = |row: usize| {
            let (sin, cos) = (PI * row as f64 / rows as f64).sin_cos();
            [if row == rows { 0.0 } else { radius * sin }, -radius * cos]
        };
        self.lathe(centre, &(0..=rows).map(point).collect::<Vec<_>>(), sides)
    }

    /// Adds the elements of `other`.
    pub fn and(mut self, other: Self) -> Self {
        self.faces.extend(other.faces);
        self.lines.extend(other.lines);
        self.points.extend(other.points);
        self
    }

    /// Moves every vertex.
    pub fn map(mut self, moved: impl Fn(DVec3) -> DVec3) -> Self {
        for element in self.faces.iter_mut().chain(&mut self.lines).chain(&mut self.points) {
            element.corners.iter_mut().for_each(|corner| *corner = moved(*corner));
        }
        self
    }

    /// Splits every face, which must be convex, into a fan.
    pub fn triangulated(mut self) -> Self {
        for Element { corners, look, .. } in std::mem::take(&mut self.faces) {
            self.faces.extend(corners[1..].windows(2).map(|side| Element {
                paint: None,
                corners: vec![corners[0], side[0], side[1]],
                look: look.clone(),
            }));
        }
        self
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.faces.iter().chain(&self.lines).chain(&self.points)
    }

    /// The sides of all faces, and the segments of all polylines.
    pub fn edges(&self) -> Vec<[DVec3; 2]> {
        let closing =
            self.faces.iter().map(|face| [face.corners[face.corners.len() - 1], face.corners[0]]);
        let sides = self.faces.iter().chain(&self.lines).flat_map(|it| it.corners.windows(2));
        sides.map(|ends| [ends[0], ends[1]]).chain(closing).collect()
    }

    /// The OBJ file, in which no two elements share a vertex.
    pub fn obj(&self, library: &str) -> String {
        let mut text = format!("mtllib {library}\n");
        let mut last: Option<&Look> = None;
        let mut count = 0;
        for (keyword, elements) in [("f", &self.faces), ("l", &self.lines), ("p", &self.points)] {
            for Element { corners, look, paint } in elements {
                if last.is_none_or(|last| last.part != look.part) {
                    writeln!(text, "o {}", look.part).unwrap();
                }
                if last.replace(look) != Some(look) {
                    writeln!(text, "usemtl {}", look.material()).unwrap();
                }
                let mut statement = keyword.to_string();
                for (index, corner) in corners.iter().enumerate() {
                    count += 1;
                    write!(text, "v {} {} {}", corner.x, corner.y, corner.z).unwrap();
                    write!(statement, " {count}").unwrap();
                    match paint {
                        Some(Paint::Texture(uvs, _)) => {
                            write!(text, "\nvt {} {}", uvs[index].x, uvs[index].y).unwrap();
                            write!(statement, "/-{}", corners.len() - index).unwrap();
                        }
                        Some(Paint::Corners(colors)) => {
                            colors[index].iter().for_each(|it| write!(text, " {it}").unwrap());
                        }
                        None => {}
                    }
                    text.push('\n');
                }
                writeln!(text, "{statement}").unwrap();
            }
        }
        text
    }

    pub fn mtl(&self) -> String {
        let map = self.pattern().map_or("", |_| "map_Kd image.png\n");
        let entry = |Element { look, .. }: &Element| {
            let [r, g, b] = look.color.map(|channel| f64::from(channel) / 255.0);
            format!("newmtl {}\nKd {r} {g} {b}\nd {}\n{map}", look.material(), look.opacity)
        };
        let entries: std::collections::BTreeSet<_> = self.elements().map(entry).collect();
        entries.into_iter().collect()
    }
}

impl Look {
    fn material(&self) -> String {
        let [r, g, b] = self.color;
        format!("m{r}_{g}_{b}_{}", self.opacity)
    }
}

/// Seeded choices.
pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.f64()
    }

    /// A whole number from 0 up to, and without, `end`.
    pub fn below(&mut self, end: u32) -> f64 {
        self.0.u32(..end).into()
    }

    /// A point with no coordinate beyond `reach` either way.
    pub fn point(&mut self, reach: f64) -> DVec3 {
        DVec3::from_array([(); 3].map(|()| self.between(-reach, reach)))
    }

    pub fn rotation(&mut self) -> DQuat {
        DQuat::from_scaled_axis(self.point(PI))
    }

    /// Any colour that cannot be taken for the paper.
    pub fn color(&mut self) -> Rgb {
        [(); 3].map(|()| self.0.u8(..230))
    }

    /// Triangles of all sizes that cross freely.
    pub fn soup(&mut self, count: usize) -> Scene {
        (0..count).fold(Scene::new(), |scene, _| {
            let (centre, reach) = (self.point(1.0), self.between(0.2, 1.2));
            scene.color(self.color()).face([(); 3].map(|()| centre + self.point(reach)))
        })
    }

    /// Closed solids, turned at random, that run into one another.
    pub fn solids(&mut self, count: usize) -> Scene {
        (0..count).fold(Scene::new(), |scene, index| {
            let solid = Scene::new().part(&format!("solid{index}")).color(self.color());
            let half = self.point(0.6).abs() + 0.05;
            let solid = match index % 3 {
                0 => solid.ball([0.0; 3], half.max_element(), 8),
                _ => solid.cuboid(-half, half),
            };
            let (rotation, centre) = (self.rotation(), self.point(0.8));
            scene.and(solid.map(|point| rotation * point + centre))
        })
    }

    /// Boxes on a coarse grid, so that faces, edges and corners coincide all over.
    pub fn blocks(&mut self, count: usize) -> Scene {
        (0..count).fold(Scene::new(), |scene, _| {
            let min = DVec3::from_array([(); 3].map(|()| self.below(4)));
            let size = DVec3::from_array([(); 3].map(|()| self.below(2) + 1.0));
            scene.color(self.color()).cuboid(min / 2.0 - 1.0, (min + size) / 2.0 - 1.0)
        })
    }

    /// Triangles with their corners on a 3x3x3 grid: shared corners, edges in faces, slivers of
    /// no width and faces seen edge on.
    pub fn lattice(&mut self, count: usize) -> Scene {
        let frame = Scene::new().pane([-1.0; 2], [1.0; 2], -1.0);
        let frame = frame.face([[-1.0, -1.0, 1.0], [1.0, -1.0, 1.0], [-1.0, 1.0, 1.0]]);
        let frame = frame.face([[1.0, 1.0, 1.0], [1.0, 0.0, 1.0], [0.0, 1.0, 1.0]]);
        (0..count).fold(frame, |scene, _| {
            let corners = [(); 3].map(|()| [(); 3].map(|()| self.below(3) - 1.0));
            scene.color(self.color()).face(corners)
        })
    }
}
