//! The items of a parts list: which parts are the same thing.

use anyhow::{Result, ensure};
use glam::{DMat3, DVec3};

use super::{NOWHERE, middle, union};
use crate::error::Remedy;
use crate::geom::triangulate;
use crate::model::{Model, Part, Tag};

/// No page holds a longer list.
const MOST_ITEMS: usize = 200;
/// The share by which the measures of one shape may differ, however finely it was saved.
const ALIKE: f64 = 2e-5;

/// The kinds of part in a model, in the order of the file.
#[derive(Clone, Debug, Default)]
pub struct PartsList {
    /// The name of each item, and how many of it are drawn.
    pub items: Vec<(String, usize)>,
    /// The item of each part that is drawn.
    pub of_part: Vec<Option<u32>>,
}

impl PartsList {
    /// Parts are one item if they have one shape, and are instances of one mesh or have akin names.
    /// Those without a name go by `title`. Coordinates are exact within `tolerance`.
    pub fn new(
        model: &Model,
        shows: impl Fn(Tag) -> bool,
        title: &str,
        tolerance: f64,
    ) -> Result<Self> {
        let (mut bounds, mut shown) =
            (vec![NOWHERE; model.parts.len()], vec![false; model.parts.len()]);
        for (tag, own) in model.bounds_by_tag() {
            bounds[tag.part as usize] = union(bounds[tag.part as usize], own);
            shown[tag.part as usize] |= shows(tag);
        }
        let shapes = Shape::of_parts(model, &bounds);
        let mut list = Self { items: Vec::new(), of_part: vec![None; shown.len()] };
        // Each item's first part, and the words that all its names have.
        let mut kinds: Vec<(usize, Vec<&str>)> = Vec::new();
        for (index, part) in model.parts.iter().enumerate().filter(|it| bounds[it.0][0].is_finite())
        {
            let own = words(&part.name);
            let is_same = |(first, common): &(usize, Vec<&str>)| {
                let Part { name, mesh, .. } = &model.parts[*first];
                let akin = *name == part.name
                    || mesh.is_some() && *mesh == part.mesh
                    || *common == own && !own.is_empty()
                    || common.iter().any(|word| word.len() > 2 && own.contains(word));
                akin && shapes[*first].is_like(&shapes[index], tolerance)
            };
            let item = kinds.iter().position(is_same).unwrap_or(kinds.len());
            if item == kinds.len() {
                let cause = format!("a parts list holds at most {MOST_ITEMS} kinds of part");
                ensure!(item < MOST_ITEMS, Remedy::DropBalloons.because(cause));
                kinds.push((index, own.clone()));
                list.items.push((if part.name.is_empty() { title } else { &part.name }.into(), 0));
            }
            let (first, common) = &mut kinds[item];
            common.retain(|word| own.contains(word));
            if !common.is_empty() && model.parts[*first].name != part.name {
                list.items[item].0 = common.join(" ");
            }
            list.items[item].1 += usize::from(shown[index]);
            list.of_part[index] = shown[index].then_some(item as u32);
        }
        // A shortened name must still tell its item from the others.
        let names = Vec::from_iter(list.items.iter().map(|item| item.0.clone()));
        for ((name, _), (first, _)) in list.items.iter_mut().zip(kinds) {
            let full = &model.parts[first].name;
            if !full.is_empty() && names.iter().filter(|other| *other == name).count() > 1 {
                name.clone_from(full);
            }
        }
        Ok(list)
    }
}

/// The words of a name, without the count that it may end in.
fn words(name: &str) -> Vec<&str> {
    let counted = |c: char| c.is_ascii_digit() || "()<>[]".contains(c);
    let words = name.trim_end_matches(counted).split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect()
}

/// Measures of a surface that no turn or shift changes, but a mirror does.
struct Shape {
    /// Its radius of gyration.
    size: f64,
    /// For a size of 1.
    measures: [f64; 5],
}

/// A surface's area, and the integrals over it of r, r rᵀ and r |r|².
#[derive(Clone, Copy)]
struct Moments(f64, DVec3, DMat3, DVec3);

impl Shape {
    fn of_parts(model: &Model, bounds: &[[DVec3; 2]]) -> Vec<Self> {
        let mut centres = Vec::from_iter(bounds.iter().copied().map(middle));
        for (Moments(area, first, ..), centre) in
            moments(model, &centres).into_iter().zip(&mut centres)
        {
            *centre += first / area;
        }
        let shape = |(Moments(area, _, second, third), [min, max]): (Moments, &[DVec3; 2])| {
            if !area.is_normal() {
                return Self { size: min.distance(*max), measures: [0.0; 5] };
            }
            let trace = |it: DMat3| it.x_axis.x + it.y_axis.y + it.z_axis.z;
            let size = (trace(second) / area).sqrt();
            let (spread, skew) = (second / trace(second), third / area / size.powi(3));
            let hand = skew.cross(spread * skew).dot(spread * (spread * skew)).cbrt();
            let (square, cube) = (trace(spread * spread), trace(spread * spread * spread));
            Self { size, measures: [area.sqrt() / size, square, cube, skew.length(), hand] }
        };
        moments(model, &centres).into_iter().zip(bounds).map(shape).collect()
    }

    fn is_like(&self, other: &Self, tolerance: f64) -> bool {
        let slack = ALIKE + 2.0 * tolerance / self.size;
        let [own @ .., hand] = self.measures;
        let [others @ .., other_hand] = other.measures;
        // Rounding gives a symmetric shape a slight hand.
        (self.size - other.size).abs() <= slack * self.size
            && own.iter().zip(others).all(|(a, b)| (a - b).abs() <= slack * a.max(1.0))
            && (hand * other_hand >= 0.0
                || hand.abs().powi(3) <= slack * own[3].powi(2) * 0.01
                || own[3] <= 10.0 * slack)
    }
}

/// The moments of each part about a point of its own.
fn moments(model: &Model, centres: &[DVec3]) -> Vec<Moments> {
    let mut all = vec![Moments(0.0, DVec3::ZERO, DMat3::ZERO, DVec3::ZERO); centres.len()];
    for (face, tag) in model.faces.tags.iter().enumerate() {
        let (polygon, part) = (model.polygon(face), tag.part as usize);
        let Moments(area, first, second, third) = &mut all[part];
        triangulate(&polygon, |corners| {
            let [a, b, c] = corners.map(|corner| polygon[corner] - centres[part]);
            let (own, sum) = ((b - a).cross(c - a).length() / 2.0, a + b + c);
            // These four points integrate any cubic exactly, so the triangulation does not matter.
            let inner = [a, b, c].map(|corner| (0.2 * sum + 0.4 * corner, 25.0 / 48.0 * own));
            for (at, weight) in inner.into_iter().chain([(sum / 3.0, -27.0 / 48.0 * own)]) {
                *area += weight;
                *first += at * weight;
                *second += DMat3::from_cols(at * at.x, at * at.y, at * at.z) * weight;
                *third += at * at.length_squared() * weight;
            }
        });
    }
    all
}
