//! The models that a picture shows apart, each with its parts and labels in their places.

use anyhow::{Result, ensure};
use glam::DVec3;

use crate::drafting::Label;
use crate::model::{Model, Up};
use crate::options::Options;
use crate::scene::{Arranged, Space};

/// No page is wide enough for more.
const LONGEST_ROW: usize = 100;
/// A label goes to each member that is no farther than the nearest by this share of its diagonal.
const AS_NEAR: f64 = 5e-3;
/// The gap between members that are lined up, as a share of the largest one's diagonal.
const GAP: f64 = 0.15;

/// A whole model, or one of a row. All is in model space.
pub struct Member {
    pub name: String,
    pub arranged: Arranged,
    pub labels: Vec<Label>,
}

impl Member {
    /// The space of what the page is fitted to.
    pub fn space(&self) -> Space {
        Space::of(self.arranged.frame.as_ref().unwrap_or(&self.arranged.model))
    }
}

/// The model as its options arrange it: each member by itself if `apart`, and else all as one.
pub fn arranged(model: Model, options: &Options, apart: bool) -> Result<Vec<Member>> {
    let arrange = |name: &String, model, mut labels: Vec<Label>| {
        let mut pins = Vec::from_iter(labels.iter_mut().map(|label| &mut label.point));
        let arranged = options.step.arrange(model, options.drafting.explode, &mut pins)?;
        Ok(Member { name: name.clone(), arranged, labels })
    };
    if !apart {
        return Ok(vec![arrange(&options.title, model, options.labels.clone())?]);
    }
    let count = model.members().len();
    ensure!(
        count <= LONGEST_ROW,
        "a row holds at most {LONGEST_ROW} models, and there are {count}"
    );
    let models = Vec::from_iter((0..count as u32).map(|member| model.member(member)));
    let mut labels = vec![Vec::new(); count];
    for label in &options.labels {
        let distance =
            |it: &Model| it.distances(label.point).into_values().fold(f64::MAX, f64::min);
        let distances = Vec::from_iter(models.iter().map(distance));
        let least = distances.iter().copied().fold(f64::MAX, f64::min);
        for ((own, distance), model) in labels.iter_mut().zip(distances).zip(&models) {
            own.extend(
                (distance <= least + AS_NEAR * Space::of(model).unit()).then(|| label.clone()),
            );
        }
    }
    let members = model.members().iter().zip(models).zip(labels);
    let members = members.map(|((name, model), labels)| arrange(name, model, labels));
    let mut members = members.collect::<Result<Vec<_>>>()?;
    // In a kept frame, a hidden member leaves its place empty.
    members.retain(|it| !it.arranged.frame.as_ref().unwrap_or(&it.arranged.model).is_empty());
    ensure!(!members.is_empty(), "the row has nothing to draw");
    Ok(members)
}

/// The members as one, standing on one floor from left to right as seen from the front.
pub fn lined_up(members: Vec<Member>, up: Up, name: &str) -> Member {
    let upright = up.upright();
    let spaces = Vec::from_iter(members.iter().filter(|_| members.len() > 1).map(Member::space));
    let gap = GAP * spaces.iter().map(Space::unit).fold(0.0, f64::max);
    let mut left = 0.0;
    let offsets = spaces.iter().map(|space| {
        let [a, b] = space.bounds.map(|corner| upright * corner);
        let (min, max) = (a.min(b), a.max(b));
        let offset = DVec3::new(left - min.x, -min.y, -min.z.midpoint(max.z));
        left += max.x - min.x + gap;
        upright.transpose() * offset
    });
    let mut offsets = Vec::from_iter(offsets).into_iter();
    let shifted = members.into_iter().map(|mut member| {
        if let Some(offset) = offsets.next() {
            let Arranged { model, frame, trails } = &mut member.arranged;
            let points = frame.iter_mut().chain([model]).flat_map(|model| &mut model.positions);
            let pins = member.labels.iter_mut().map(|label| &mut label.point);
            points.chain(trails.as_flattened_mut()).chain(pins).for_each(|point| *point += offset);
        }
        member
    });
    let joined = shifted.reduce(|mut all, Member { arranged, labels, .. }| {
        let frames = all.arranged.frame.as_mut().zip(arranged.frame.as_ref());
        for (whole, more) in frames.into_iter().chain([(&mut all.arranged.model, &arranged.model)])
        {
            // They have one list of parts and materials, and were one model before.
            _ = whole.append(more, glam::DAffine3::IDENTITY, |tag| tag);
        }
        all.arranged.trails.extend(arranged.trails);
        all.labels.extend(labels);
        all
    });
    Member { name: name.to_owned(), ..joined.expect("at least one member") }
}
