//! Sharing FIG's depths among the layers of a drawing. A larger depth is farther.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use crate::color::Color;
use crate::drawing::{Block, Stacking};
use crate::error::Remedy;
use crate::write::common::prepare::{PreparedLayer, PreparedMarks};

/// The depths that one layer has.
#[derive(Clone, Copy)]
pub struct Depths {
    pub far: usize,
    count: usize,
}

impl Depths {
    /// The depth of the object at `rank` among `ranks`, spread evenly from far to near.
    pub fn of(self, rank: usize, ranks: usize) -> usize {
        if ranks >= self.count {
            self.far - rank * self.count / ranks
        } else {
            self.far - rank * (self.count - 1) / (ranks - 1).max(1)
        }
    }
}

/// Layers that follow one another in the same depths.
type Tier<'a> = &'a [PreparedLayer<'a>];

/// The depths of each layer. A background takes the farthest of `range` for itself.
pub fn allot(
    layers: &[PreparedLayer],
    background: bool,
    range: &RangeInclusive<u16>,
) -> Result<Vec<Depths>> {
    let (near, far) = (usize::from(*range.start()), usize::from(*range.end()));
    ensure!(near <= far && far <= 999, "FIG depths run from 0 to 999, not {near} to {far}");
    let (total, reserved) = (far - near + 1, usize::from(background));

    // A depth for each layer lets xfig show them one by one, but is not worth an error.
    let roomy = layers.len() + reserved <= total / 2;
    let tiers: Vec<Tier> = layers.chunk_by(|a, b| !roomy && order_is_free(a, b)).collect();
    let needed = tiers.len() + reserved;
    let enough = near.min(1000usize.saturating_sub(needed)) as u16
        ..=(near + needed).saturating_sub(1).min(999) as u16;
    ensure!(
        needed <= total,
        Remedy::UseDepths(enough)
            .because(format!("{near} to {far} is too few: this picture needs {needed} depths"))
    );

    let (model, overlays) =
        tiers.split_at(tiers.iter().take_while(|tier| tier[0].block == Block::Model).count());
    let mut depths = Vec::new();
    let model_share = match overlays.len() {
        0 => total,
        others => total.div_ceil(2).clamp(model.len() + reserved, total - others),
    };
    allot_block(model, far + 1 - reserved, model_share - reserved, &mut depths);

    let blocks: Vec<_> = overlays.chunk_by(|a, b| a[0].block == b[0].block).collect();
    let (mut behind, spare) = (far + 1 - model_share, total - model_share - overlays.len());
    for (index, block) in blocks.iter().enumerate() {
        let count = block.len() + even_share(spare, index, blocks.len());
        allot_block(block, behind, count, &mut depths);
        behind -= count;
    }
    Ok(depths)
}

/// Gives each tier one of the `count` depths nearer than `behind`, and the rest to ranked tiers.
fn allot_block(tiers: &[Tier], mut behind: usize, count: usize, depths: &mut Vec<Depths>) {
    let ranked = |tier: Tier| match &tier[0].marks {
        PreparedMarks::Fills(fills) => fills.stacking != Stacking::Unranked,
        marks => matches!(marks, PreparedMarks::Dots(_)),
    };
    let takers = tiers.iter().filter(|tier| ranked(tier)).count();
    let mut shares = (0..takers).map(|index| even_share(count - tiers.len(), index, takers));
    for tier in tiers {
        let count = 1 + if ranked(tier) { shares.next().unwrap_or(0) } else { 0 };
        depths.extend(tier.iter().map(|_| Depths { far: behind - 1, count }));
        behind -= count;
    }
}

fn even_share(amount: usize, index: usize, takers: usize) -> usize {
    amount * (index + 1) / takers - amount * index / takers
}

/// Whether two neighbouring layers of one block look the same in either order.
fn order_is_free(first: &PreparedLayer, second: &PreparedLayer) -> bool {
    first.block == second.block
        && match (&first.marks, &second.marks) {
            // Glass has only the page behind it.
            (PreparedMarks::Fills(under), PreparedMarks::Fills(fills)) => {
                fills.glass.is_some() && under.stacking != Stacking::Nested
            }
            (first, second) => ink(first).is_some() && ink(first) == ink(second),
        }
}

/// The one colour of a layer of lines or text.
fn ink(marks: &PreparedMarks) -> Option<Color> {
    match marks {
        PreparedMarks::Strokes(pen, _) => (pen.opacity >= 1.0).then_some(pen.color),
        PreparedMarks::Text(texts) => {
            texts.first().map(|it| it.color).filter(|&ink| texts.iter().all(|it| it.color == ink))
        }
        PreparedMarks::Fills(_) | PreparedMarks::Dots(_) => None,
    }
}
