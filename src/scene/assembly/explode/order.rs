//! The order in which a model comes apart, and the way that each part leaves by.

use std::collections::BTreeMap;

use glam::{DMat3, DVec3};

use super::blocking::Link;

/// Ways that are blocked less than this are free.
const FREE: f64 = 1e-9;
/// How much a direction counts for, beside the 1 of leading straight outward: along the axis of a
/// pin in its hole, and away from a contact.
const SLIDING: f64 = 4.0;
const LIFTING: f64 = 2.0;

/// One part's leaving.
pub struct Removal {
    pub part: usize,
    pub way: usize,
    /// The parts that it is taken off; none if it touches nothing that is left.
    pub holders: Vec<usize>,
}

/// The unit vector of a way.
pub fn direction(axes: &[DMat3], way: usize) -> DVec3 {
    axes[way / 2].row(2) * if way.is_multiple_of(2) { 1.0 } else { -1.0 }
}

impl Link {
    /// Whether one of the two is round the other, and can leave it only along an axis.
    fn guides(&self, axis: usize) -> bool {
        let grips =
            |(index, both): (usize, &[f64])| (index == axis) != (both[0] > 0.0 && both[1] > 0.0);
        self.touches != 0 && self.blocks.chunks(2).enumerate().all(grips)
    }

    /// How firmly the other holds a part that leaves by a way.
    fn hold(&self, way: usize) -> u32 {
        let seated = self.touches >> (way ^ 1) & 1;
        4 * u32::from(self.guides(way / 2)) + 2 * seated + u32::from(self.touches != 0)
    }
}

/// Takes off the outermost part that is free, or else the least blocked, until none is left.
/// `boxes` are in scene space.
pub fn removals(
    links: &[BTreeMap<usize, Link>],
    boxes: &[[DVec3; 2]],
    axes: &[DMat3],
) -> Vec<Removal> {
    let ways = 0..2 * axes.len();
    let centre = |part: usize| boxes[part][0].midpoint(boxes[part][1]);
    let mut left = Vec::from_iter((0..boxes.len()).filter(|&part| boxes[part][0].is_finite()));
    let hub = left.iter().map(|&part| centre(part)).sum::<DVec3>() / left.len() as f64;
    // Of two parts about as far out, the smaller goes first.
    let outness = |part: usize| {
        centre(part).distance(hub)
            - 0.3 * (boxes[part][1] - boxes[part][0]).element_product().cbrt()
    };
    left.sort_by(|&a, &b| outness(b).total_cmp(&outness(a)));
    let sum = |links: &BTreeMap<usize, Link>| {
        Vec::from_iter(ways.clone().map(|way| links.values().map(|it| it.blocks[way]).sum::<f64>()))
    };
    let mut blocked = Vec::from_iter(links.iter().map(sum));
    // A pin leaves along its own axis, even once its hole has gone.
    let slides = |links: &BTreeMap<usize, Link>| {
        Vec::from_iter((0..axes.len()).map(|axis| links.values().any(|link| link.guides(axis))))
    };
    let slides = Vec::from_iter(links.iter().map(slides));

    let (mut removals, mut gone) = (Vec::new(), vec![false; boxes.len()]);
    while !left.is_empty() {
        let least = |part: usize| blocked[part].iter().copied().fold(f64::MAX, f64::min).max(FREE);
        let free = left.iter().position(|&part| least(part) == FREE);
        let loosest = || (0..left.len()).min_by(|&a, &b| least(left[a]).total_cmp(&least(left[b])));
        let place = free.or_else(loosest).unwrap_or(0);
        let limit = least(left[place]) + FREE;
        let part = left.remove(place);
        gone[part] = true;

        let others = || links[part].iter().filter(|(other, _)| !gone[**other]);
        let outward = (centre(part) - hub).normalize_or(DVec3::ONE * 0.01);
        let merit = |way: usize| {
            let lifts = others().any(|(_, link)| link.touches >> (way ^ 1) & 1 == 1);
            direction(axes, way).dot(outward) * if way < 6 { 1.0 } else { 0.5 }
                + SLIDING * f64::from(slides[part][way / 2])
                + LIFTING * f64::from(lifts)
        };
        let open = ways.clone().filter(|&way| blocked[part][way] <= limit);
        let way = open.max_by(|&a, &b| merit(a).total_cmp(&merit(b))).unwrap_or(0);

        let firmest = others().map(|(_, link)| link.hold(way)).max().unwrap_or(0).max(1);
        let holders = others().filter(|(_, link)| link.hold(way) == firmest).map(|it| *it.0);
        // A pin stays in line with one hole, and a plate between all that it carries.
        let holders = holders.take(if firmest >= 4 { 1 } else { usize::MAX }).collect();
        for (&other, link) in &links[part] {
            ways.clone().for_each(|way| blocked[other][way ^ 1] -= link.blocks[way]);
        }
        removals.push(Removal { part, way, holders });
    }
    removals
}
