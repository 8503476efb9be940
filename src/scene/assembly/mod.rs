//! Which parts a picture has, and where they stand. All here is in model space.

mod explode;
mod items;
mod moves;
mod pieces;

use anyhow::{Result, ensure};
use glam::DVec3;

pub use self::items::PartsList;
pub use self::moves::Move;
pub use self::pieces::split_into_pieces;
use super::space::Space;
use crate::error::Remedy;
use crate::model::{ByTag, Model, Tag};

/// A point this near a part, as a share of the model's diagonal, moves with it.
const ATTACHED: f64 = 0.02;

/// One step in putting a model together. By default, all of it as it is. Names are as in
/// [`Model::select`].
#[derive(Clone, Debug, Default)]
pub struct Step {
    /// If there are any, only these are drawn.
    pub only: Vec<String>,
    /// These are not drawn. Unlike what a [`Model::subset`] lacks, they keep their numbers in a
    /// parts list, and count toward the frame.
    pub hide: Vec<String>,
    /// Parts out of their places.
    pub moves: Vec<Move>,
    /// Whether the page is fitted to the whole model in its place, and so is that of every step.
    pub keep_frame: bool,
}

/// A model as a step shows it.
pub struct Arranged {
    /// Perhaps empty.
    pub model: Model,
    /// What the page is fitted to instead.
    pub frame: Option<Model>,
    /// From where each moved part was to where it is.
    pub trails: Vec<[DVec3; 2]>,
}

impl Step {
    /// Whether it draws the elements of a tag.
    pub(crate) fn shows(&self, model: &Model) -> Result<impl Fn(Tag) -> bool + use<>> {
        let (only, hide) = (model.select(&self.only)?, model.select(&self.hide)?);
        let all = self.only.is_empty();
        Ok(move |tag| (all || only.contains(tag)) && !hide.contains(tag))
    }

    /// Fails if a name is not the model's, or if nothing is left to draw or to move.
    pub(crate) fn check(&self, model: &Model) -> Result<()> {
        let shows = self.shows(model)?;
        let tags = || model.elements().into_iter().flat_map(|it| &it.tags).filter(|&&it| shows(it));
        ensure!(model.is_empty() || tags().next().is_some(), "all of the model is hidden");
        for moved in &self.moves {
            let chosen = moved.select(model)?;
            let cause = format!("{:?} cannot move, as it is not drawn", moved.name);
            ensure!(tags().any(|&tag| chosen.contains(tag)), Remedy::CheckMoves.because(cause));
        }
        Ok(())
    }

    /// Hides, explodes and moves a model's parts. `pins` are points that go with the part they are on.
    pub(crate) fn arrange(
        &self,
        mut model: Model,
        explosion: f64,
        pins: &mut [&mut DVec3],
    ) -> Result<Arranged> {
        let shows = self.shows(&model)?;
        let hides = !(self.only.is_empty() && self.hide.is_empty());
        if hides && !self.keep_frame {
            model = model.subset(&shows);
        }
        let mut holders = Vec::new();
        if !pins.is_empty() && (explosion != 0.0 || !self.moves.is_empty()) {
            let reach = ATTACHED * Space::of(&model).unit();
            holders.extend(pins.iter().map(|pin| {
                let near = model.distances(**pin).into_iter().filter(|it| it.1 <= reach);
                near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
            }));
        }
        let mut displace = |model: &mut Model, offset: &dyn Fn(Tag) -> DVec3| {
            model.displace(offset);
            for (pin, holder) in pins.iter_mut().zip(&holders) {
                **pin += holder.map_or(DVec3::ZERO, offset);
            }
        };
        if explosion != 0.0 {
            let offsets = explode::offsets(&model, explosion);
            displace(&mut model, &|tag| offsets[tag.part as usize]);
        }
        let mut frame = None;
        if self.keep_frame {
            let shown = model.subset(&shows);
            frame = Some(std::mem::replace(&mut model, shown));
        }
        let mut trails = Vec::new();
        if !self.moves.is_empty() {
            let offsets: ByTag<DVec3> = moves::offsets(&model, &self.moves, &mut trails)?;
            displace(&mut model, &|tag| offsets.get(&tag).copied().unwrap_or_default());
        }
        Ok(Arranged { model, frame, trails })
    }
}

/// The middle of a box, even if its size would overflow.
fn middle([min, max]: [DVec3; 2]) -> DVec3 {
    min / 2.0 + max / 2.0
}

/// The box around two others.
fn union(a: [DVec3; 2], b: [DVec3; 2]) -> [DVec3; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// The box that holds nothing.
const NOWHERE: [DVec3; 2] = [DVec3::INFINITY, DVec3::NEG_INFINITY];

/// A copy of a model's faces in a scene space, as a mesh.
fn mesh_of(model: &Model, space: &Space) -> super::Mesh {
    let positions = model.positions.iter().map(|&position| space.place(position)).collect();
    super::Mesh::new(&Model { positions, faces: model.faces.clone(), ..Model::default() })
}
