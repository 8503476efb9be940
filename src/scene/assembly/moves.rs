//! Parts that are moved by name, and their trails.

use std::slice;

use anyhow::Result;
use glam::DVec3;

use super::{middle, union};
use crate::error::Remedy;
use crate::model::{ByTag, Model, Selection};

/// A move leaves no more trails than this.
const MOST_TRAILS: usize = 200;

/// A shift of some parts.
#[derive(Clone, Debug)]
pub struct Move {
    /// As in [`Model::select`].
    pub name: String,
    /// In model units.
    pub offset: DVec3,
}

impl Move {
    pub(super) fn select(&self, model: &Model) -> Result<Selection> {
        let chosen = model.select(slice::from_ref(&self.name));
        Ok(chosen.map_err(|error| Remedy::CheckMoves.because(error))?)
    }
}

/// Where the moves, one after another, take each tag. What moves as one lump leaves one trail.
pub fn offsets(
    model: &Model,
    moves: &[Move],
    trails: &mut Vec<[DVec3; 2]>,
) -> Result<ByTag<DVec3>> {
    let (bounds, mut offsets) = (model.bounds_by_tag(), ByTag::<DVec3>::default());
    for moved in moves {
        let (chosen, mut lumps) = (moved.select(model)?, Vec::<[DVec3; 2]>::new());
        for (&tag, corners) in bounds.iter().filter(|(tag, _)| chosen.contains(**tag)) {
            let offset = offsets.entry(tag).or_default();
            let own = corners.map(|corner| corner + *offset);
            *offset += moved.offset;
            let meets = |it: &mut [DVec3; 2]| (it[0].cmple(own[1]) & own[0].cmple(it[1])).all();
            let lump = lumps.extract_if(.., meets).fold(own, union);
            if lumps.len() < MOST_TRAILS {
                lumps.push(lump);
            }
        }
        let ends = lumps.into_iter().map(middle).map(|from| [from, from + moved.offset]);
        trails.extend(ends.filter(|[from, to]| from != to && to.is_finite()));
    }
    Ok(offsets)
}
