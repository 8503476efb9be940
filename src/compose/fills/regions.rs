//! The exact sort: what is seen of the faces, united into one shape for each part and colour.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::{DVec2, DVec4};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::borders;
use super::paint::Paint;
use crate::color::is_opaque;
use crate::compose::body_view::BodyView;
use crate::compose::limits::MOST_REGIONS;
use crate::compose::shade::{Albedo, Shader, blend};
use crate::drawing::{FillGroup, Fills, Glass, Layer, Marks, Seam, Stacking};
use crate::geom::convex::{Convex, area, edges};
use crate::geom::tolerance::SAME_BORDER;
use crate::geom::{Lists, Rect, Union};
use crate::view::Facet;
use crate::visibility::{Exposure, Seen};

/// The facets are gathered in about this many tasks, within these bounds on the size of one.
const TASKS: usize = 32;
const CHUNK: [usize; 2] = [64, 2048];

/// In a view of more than `MANY` facets, glass ones smaller than `FINE` pixels give a mosaic of cells,
/// in which a few inner edges are not worth the third of the time that finding them would take.
const MANY: usize = 50_000;
const FINE: f64 = 24.0;

/// All that is seen in one paint.
#[derive(Default)]
struct Region {
    union: Union,
    /// The sum and count of the z of its facets.
    depth: DVec2,
}

type Regions = FxHashMap<Paint, Region>;

/// The layers of a body's faces: one for each opacity of what has only the page behind it.
pub fn layers(shown: &BodyView, shader: &Shader, seen: &Seen) -> Vec<Layer> {
    let mut regions = gather(shown, shader, seen);
    for step in 1..=Paint::COARSEST {
        if regions.len() > MOST_REGIONS {
            regions = merge([regions], |paint| paint.coarser(step));
        }
    }
    let border = Seam::band_border(shown.view.placement.window.max);
    // Bands of light are simplified afterwards, all together.
    let straight = if is_banded(shown) && !shown.style.is_banded() { border } else { SAME_BORDER };
    let mut regions: Vec<_> = regions.into_iter().collect();
    regions.sort_unstable_by_key(|(paint, _)| *paint);
    let mut united: Vec<United> = (regions.into_par_iter().with_max_len(4))
        .map(|(paint, Region { union, depth })| United {
            paint,
            depth,
            rings: union.finish(straight),
        })
        .collect();
    if shown.style.is_banded() {
        let exact: Vec<_> = united.iter().map(|it| (it.paint, &it.rings)).collect();
        let simple = borders::simplified(&exact, border);
        united.iter_mut().zip(simple).for_each(|(united, rings)| united.rings = rings);
    }
    united.retain(|united| !united.rings.is_empty());
    let mut by_opacity = BTreeMap::<_, Vec<_>>::new();
    united
        .into_iter()
        .for_each(|united| by_opacity.entry(united.paint.opacity).or_default().push(united));
    by_opacity.into_values().map(|united| layer(shown, united)).collect()
}

/// Whether tones or colours are cut into bands across the faces.
fn is_banded(shown: &BodyView) -> bool {
    shown.style.is_banded() || Albedo::varies(shown)
}

/// Collects the edges of everything that is seen, by paint.
fn gather(shown: &BodyView, shader: &Shader, seen: &Seen) -> Regions {
    let (visibility, projected) = (shown.visibility(), shader.projected);
    let part = |facet| shown.body.tag(projected.face(facet)).part;
    let plain = |facet| Some(Paint::opaque(part(facet), shader.plain(facet)?.color(&shader.bands)));
    let plain: Vec<Option<Paint>> = (seen.exposures.par_iter().enumerate())
        .map(|(facet, &exposure)| (exposure == Exposure::Whole).then(|| plain(facet as u32))?)
        .collect();
    // The ground must show through glass.
    let background = shown.style.background.filter(|_| !shown.style.ground);
    let size = (seen.exposures.len() / TASKS).clamp(CHUNK[0], CHUNK[1]);
    let gather_chunk = |(chunk, exposures): (usize, &[Exposure])| {
        let (mut regions, mut cells) = (Regions::default(), Vec::new());
        for (facet, _) in ((chunk * size) as u32..)
            .zip(exposures)
            .filter(|(_, exposure)| **exposure != Exposure::Hidden)
        {
            let depth =
                DVec2::new(projected.corners(facet).iter().map(|corner| corner.z).sum(), 3.0);
            let Some(paint) = plain[facet as usize] else {
                seen.pieces_of(visibility, facet, |piece| {
                    cells.clear();
                    visibility.stacks(facet, piece, shader, |cell, stack| {
                        blend(shader, cell, stack, DVec4::ZERO, &mut |cell, light| {
                            cells.push((
                                cell.into(),
                                Paint::blended(part(facet), light, background),
                            ));
                        });
                    });
                    let span = Rect::around(projected.outline(facet)).size().max_element();
                    let fine_glass = seen.exposures.len() > MANY
                        && span < FINE
                        && !shown.body.is_opaque(projected.face(facet));
                    add_cells(&mut regions, piece, &cells, depth, fine_glass);
                });
                continue;
            };
            // Between two whole facets it is known already whether an edge cancels.
            let region = regions.entry(paint).or_default();
            region.depth += depth;
            for (edge, neighbour) in projected.sides(facet) {
                match (neighbour != Facet::NONE).then(|| plain[neighbour as usize]).flatten() {
                    None => region.union.add_edge(edge),
                    Some(beyond) if beyond != paint => region.union.add_border(edge),
                    Some(_) => {}
                }
            }
        }
        if shown.body.has_glass {
            regions.values_mut().for_each(|region| region.union.compact());
        }
        regions
    };
    let chunks: Vec<Regions> =
        seen.exposures.par_chunks(size).with_max_len(1).enumerate().map(gather_chunk).collect();
    merge(chunks, |paint| paint)
}

/// Adds the cells of a piece to the regions of their paints, and to the outlines of glass.
fn add_cells(
    regions: &mut Regions,
    piece: &[DVec2],
    cells: &[(Convex, Paint)],
    depth: DVec2,
    as_tiles: bool,
) {
    let mut add = |key: fn(Paint) -> Option<Paint>, as_tiles: bool| {
        // Where the cells are all alike, the piece stands for them with fewer edges.
        let alike = cells.windows(2).all(|pair| key(pair[0].1) == key(pair[1].1));
        for (cell, paint) in &cells[..if alike { cells.len().min(1) } else { cells.len() }] {
            if let Some(paint) = key(*paint).filter(|paint| paint.opacity > 0) {
                let region = regions.entry(paint).or_default();
                region.depth += depth;
                let add = if as_tiles { Union::add_tile } else { Union::add_polygon };
                add(&mut region.union, if alike { piece } else { cell });
            }
        }
    };
    add(Some, as_tiles);
    add(Paint::glass_outline, false);
}

fn merge(sets: impl IntoIterator<Item = Regions>, repaint: impl Fn(Paint) -> Paint) -> Regions {
    let mut merged = Regions::default();
    for (paint, region) in sets.into_iter().flatten() {
        let into = merged.entry(repaint(paint)).or_default();
        into.depth += region.depth;
        into.union.absorb(region.union);
    }
    merged
}

/// A region as rings.
struct United {
    paint: Paint,
    depth: DVec2,
    rings: Lists<DVec2>,
}

impl United {
    /// Its area over the length of its border.
    fn breadth(&self) -> f64 {
        let border: f64 = self.rings.iter().flat_map(edges).map(|[a, b]| a.distance(b)).sum();
        self.rings.iter().map(area).sum::<f64>().abs() / border
    }
}

/// The layer of regions of one opacity, which are in order of part.
///
/// No order is needed, but far to near lets the nearer of two shapes keep the seam between them.
/// A band may be both near and far, and its seam would fray outlines, so those go from dark to light.
fn layer(shown: &BodyView, mut united: Vec<United>) -> Layer {
    let opacity = united[0].paint.opacity();
    let outline = united.pop_if(|last| last.paint.part == Paint::GLASS_OUTLINE);
    let glass = (!is_opaque(opacity))
        .then(|| Glass { opacity, outline: outline.map(|o| o.rings).unwrap_or_default() });
    let rings = || united.iter().flat_map(|united| united.rings.iter());
    let striped = shown.style.shadows
        && !is_banded(shown)
        && Seam::are_stripes(rings(), shown.view.placement.window.max);
    let farther = |a: DVec2, b: DVec2| (a.x / a.y).total_cmp(&(b.x / b.y));
    let mut parts: Vec<_> = (united.chunk_by_mut(|a, b| a.paint.part == b.paint.part))
        .map(|part| (part.iter().map(|united| united.depth).sum(), part))
        .collect();
    parts.sort_by(|a, b| farther(a.0, b.0));
    let is_textured = shown.body.model.materials.iter().any(|it| it.texture.is_some());
    let groups = (parts.into_par_iter())
        .map(|(_, part)| {
            if shown.style.is_banded() {
                part.sort_by_key(|it| it.paint.color.0.map(u16::from).iter().sum::<u16>());
            } else {
                part.sort_by(|a, b| farther(a.depth, b.depth));
            }
            if is_textured {
                // The seams of broad regions would paint over the fine lines between them.
                part.sort_by_cached_key(|united| Reverse(united.breadth().to_bits()));
            }
            let name = shown.body.model.parts.get(part[0].paint.part as usize);
            group(name.map_or("", |part| &part.name), part)
        })
        .collect();
    let name = if glass.is_some() { "glass" } else { "faces" }.into();
    let marks = Marks::Fills(Fills {
        groups,
        stacking: Stacking::Disjoint,
        glass,
        seam: Seam {
            striped,
            ..Seam::new(
                shown.style.outline_width(),
                is_banded(shown),
                shown.view.placement.window.max,
            )
        },
    });
    Layer { name, block: shown.block, marks }
}

fn group(name: &str, part: &[United]) -> FillGroup {
    FillGroup::of_regions(name, &Vec::from_iter(part.iter().map(|it| (it.paint.color, &it.rings))))
}
