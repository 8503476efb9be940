//! Follows the crests of the rate at which normals turn across a map.

use glam::{DVec2, Vec2};
use rayon::prelude::*;

use super::normal_map::NormalMap;
use crate::geom::Lists;

/// How fast the normal must turn for a stroke to begin, in radians across the whole image, in a fold
/// and on a ridge. A ball has about 2 in its middle.
const FOLD: f32 = 13.0;
const RIDGE: f32 = 22.0;
/// Those hold for an image of so many cells across. A coarser map has blurred its folds more.
const USUAL_CELLS: f32 = 350.0;
/// A stroke's length in cells, weighed by its strength, is at least this. Short ones must be bold.
const LEAST_WEIGHT: f32 = 28.0;
/// The share of the rate at which a stroke still goes on.
const FADING: f32 = 0.55;
/// So many cells to each side, the rate has fallen to this share.
const FLANK: f32 = 4.0;
const FALLEN: f32 = 0.93;

/// How the normal turns at a cell.
#[derive(Clone, Copy, Default)]
struct Bend {
    /// The fastest rate, for each cell; zero where it is not known.
    rate: f32,
    /// The unit direction of that.
    across: Vec2,
    convex: bool,
}

/// A point of a crest.
#[derive(Clone, Copy)]
struct Crest {
    /// In cells.
    at: Vec2,
    /// The rate, as a share of that at which a stroke begins.
    strength: f32,
}

/// The strokes, in page pixels.
pub fn find(map: &NormalMap) -> Lists<DVec2> {
    let cells = || (0..map.cells.len()).into_par_iter().with_min_len(1 << 12);
    let bends: Vec<Bend> = cells().map(|index| bend(map, index).unwrap_or_default()).collect();
    let mut crests: Vec<Option<Crest>> = cells().map(|index| crest(map, &bends, index)).collect();
    let strength =
        |index: usize, crests: &[Option<Crest>]| crests[index].map_or(0.0, |it| it.strength);
    let mut seeds: Vec<usize> =
        (0..crests.len()).filter(|&it| strength(it, &crests) >= 1.0).collect();
    seeds.sort_by(|&a, &b| strength(b, &crests).total_cmp(&strength(a, &crests)));

    let mut lines = Lists::default();
    for seed in seeds {
        let Some(first) = crests[seed].take() else { continue };
        let (mut passed, mut weight) = (vec![(seed, first.at)], 0.0);
        for way in [1.0, -1.0] {
            let mut heading = bends[seed].across.perp() * way;
            while let Some(next) = onward(map, &bends, &crests, passed[passed.len() - 1], heading) {
                let along = bends[next].across.perp();
                heading = (heading + along * along.dot(heading).signum()).normalize_or(heading);
                weight += strength(next, &crests);
                passed.extend(crests[next].take().map(|crest| (next, crest.at)));
            }
            passed.reverse();
        }
        // What lies right beside a stroke would only thicken it.
        for (index, _) in &passed {
            around(map, *index, 1).for_each(|near| crests[near] = None);
        }
        if weight >= LEAST_WEIGHT * ((map.image / map.cell) as f32 / USUAL_CELLS).sqrt().min(1.0) {
            lines.push(passed.iter().map(|(_, at)| map.origin + at.as_dvec2() * map.cell));
        }
    }
    lines
}

/// The cells within `reach` of one that is not in the map's border.
fn around(map: &NormalMap, index: usize, reach: usize) -> impl Iterator<Item = usize> + use<> {
    let columns = map.columns;
    (0..=2 * reach).flat_map(move |row| {
        (0..=2 * reach).map(move |x| index + row * columns + x - reach * (columns + 1))
    })
}

/// The nearest crest ahead that runs the same way.
fn onward(
    map: &NormalMap,
    bends: &[Bend],
    crests: &[Option<Crest>],
    (index, at): (usize, Vec2),
    heading: Vec2,
) -> Option<usize> {
    let cost = |near: usize| {
        let (way, distance) = (crests[near]?.at - at).normalize_and_length();
        let alike = bends[near].convex == bends[index].convex
            && bends[near].across.dot(heading).abs() < 0.6;
        (alike && way.dot(heading) > 0.6)
            .then_some((distance * (3.0 - 2.0 * way.dot(heading)), near))
    };
    around(map, index, 2).filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, near)| near)
}

fn bend(map: &NormalMap, index: usize) -> Option<Bend> {
    let slope = |axis: usize| {
        let (step, cells) = (map.steps()[axis], &map.cells);
        let known = cells[index].goes_on[axis] && cells[index - step].goes_on[axis];
        known.then(|| (cells[index + step].normal - cells[index - step].normal) / 2.0)
    };
    let (x, y) = (slope(0)?, slope(1)?);
    // The larger singular value of the two slopes, and its direction.
    let (lean, skew) = ((x.length_squared() - y.length_squared()) / 2.0, x.dot(y));
    let root = lean.hypot(skew);
    let across =
        if lean > 0.0 { Vec2::new(lean + root, skew) } else { Vec2::new(skew, root - lean) }
            .try_normalize()?;
    let rate = ((x.length_squared() + y.length_squared()) / 2.0 + root).sqrt();
    Some(Bend { rate, across, convex: (x * across.x + y * across.y).truncate().dot(across) > 0.0 })
}

fn crest(map: &NormalMap, bends: &[Bend], index: usize) -> Option<Crest> {
    let Bend { rate, across, convex } = bends[index];
    let strength = rate * (USUAL_CELLS * (map.image / map.cell) as f32).sqrt()
        / if convex { RIDGE } else { FOLD };
    if strength < FADING {
        return None;
    }
    let here = Vec2::new((index % map.columns) as f32, (index / map.columns) as f32);
    let rate_at = |offset: f32| {
        let at = here + across * offset;
        let (first, share) = (at.y as usize * map.columns + at.x as usize, at.fract());
        let known = |step: usize| Some(bends.get(first + step)?.rate).filter(|&rate| rate > 0.0);
        let row = |step: usize| Some(known(step)? * (1.0 - share.x) + known(step + 1)? * share.x);
        Some(row(0)? * (1.0 - share.y) + row(map.columns)? * share.y)
    };
    let (before, after) = (rate_at(-1.0)?, rate_at(1.0)?);
    let falls = |offset| rate_at(offset).is_some_and(|beside| beside < FALLEN * rate);
    let offset = (before - after) / (2.0 * (before + after - 2.0 * rate));
    (rate > before && rate >= after && falls(-FLANK) && falls(FLANK))
        .then_some(Crest { at: here + across * offset, strength })
}
