//! The stacks of facets that are seen through one another.

use super::{faces_at, pieces, samples, solved, total_area};
use crate::geom::Rect;
use crate::geom::convex::contains;
use crate::view::Projected;
use crate::view::fixture::seeded;
use crate::visibility::Translucency;

/// Runs of so many faces look alike, and one run in seven is opaque.
struct Tinted<'a>(&'a Projected<'a>, usize);

impl Tinted<'_> {
    fn run(&self, face: usize) -> usize {
        face / self.1
    }

    fn is_opaque(&self, face: usize) -> bool {
        self.run(face) % 7 == 6
    }
}

impl Translucency for Tinted<'_> {
    type Look = usize;

    fn opacity(&self, facet: u32) -> f64 {
        if self.is_opaque(self.0.face(facet)) { 1.0 } else { 0.1 }
    }

    fn look(&self, facet: u32, _light: f64) -> Option<usize> {
        Some(self.run(self.0.face(facet)))
    }
}

#[test]
fn the_cells_of_glass_tile_its_pieces_and_stack_what_rays_meet_in_order() {
    seeded(15, |rng, mesh, view| {
        let visibility = solved(mesh, view);
        let pieces = pieces(&visibility, &visibility.faces());
        // Long runs make patches to peel, and short ones leave facets to be stacked one by one.
        for run in [1, 160] {
            let glass = Tinted(&visibility.projected, run);
            let mut cells = Vec::new();
            for (facet, piece) in &pieces {
                visibility.stacks(*facet, piece, &glass, |cell, stack| {
                    let faces: Vec<_> = stack.iter().map(|&facet| glass.0.face(facet)).collect();
                    cells.push(((Rect::around(cell.iter().copied()), faces), cell.to_vec()));
                });
            }
            assert!((total_area(&cells) - total_area(&pieces)).abs() < 1e-3);

            let looks = |faces: &[usize]| {
                let seen = faces.split_inclusive(|&face| glass.is_opaque(face)).next()?;
                Some(seen.iter().map(|&face| glass.run(face)).collect::<Vec<_>>())
            };
            for at in samples(rng) {
                let near = cells.iter().filter(|((bounds, _), _)| bounds.meets(Rect::around([at])));
                let over = near.filter(|(_, cell)| contains(cell, at));
                let stacks: Vec<_> = over.filter_map(|((_, faces), _)| looks(faces)).collect();
                assert_eq!(stacks, looks(&faces_at(mesh, &view, at)).as_slice(), "at {at}");
            }
        }
    });
}
