//! A convex polygon divided by a tree of lines into cells of one value each.

use glam::DVec2;
use smallvec::SmallVec;

use super::Rect;
use super::convex::{Convex, Linear, area, edges, middle};
use super::tolerance::ON_LINE;

/// With more tiles than this, a line through their median is tried beside their own edges.
const CROWD: usize = 6;

/// A convex polygon and the value that holds in it.
pub type Tile = (Convex, u8);

/// A binary space partition. It cuts any polygon along the borders between its values in time that
/// goes with the number of cells that result.
pub struct Partition {
    /// The root is last.
    nodes: Vec<Node>,
}

enum Node {
    Leaf(u8),
    /// The nodes inside and outside a line.
    Fork(Linear, [u32; 2]),
}

impl Partition {
    /// Divides `whole`, in which the `tiles` lie without overlap. Between them the value is 0.
    pub fn new(whole: &[DVec2], tiles: Vec<Tile>) -> Self {
        let mut partition = Self { nodes: Vec::new() };
        partition.divide(whole, tiles);
        partition.nodes.shrink_to_fit();
        partition
    }

    /// The value, if there is only one.
    pub fn uniform(&self) -> Option<u8> {
        if let [Node::Leaf(value)] = self.nodes[..] { Some(value) } else { None }
    }

    /// Gives `emit` the cells of a convex `piece`, each with its value. The piece may lie in another
    /// plane, into which `carry` takes a line.
    pub fn split(
        &self,
        piece: &[DVec2],
        carry: impl Fn(&Linear) -> Linear,
        mut emit: impl FnMut(&[DVec2], u8),
    ) {
        let mut pending: SmallVec<[_; 4]> =
            smallvec::smallvec![(Convex::from_slice(piece), self.nodes.len() - 1)];
        while let Some((cell, node)) = pending.pop() {
            match &self.nodes[node] {
                Node::Leaf(value) => emit(&cell, *value),
                Node::Fork(line, sides) => {
                    let halves = carry(line).split(&cell).into_iter().zip(sides);
                    let halves = halves.filter(|(half, _)| !half.is_empty());
                    pending.extend(halves.map(|(half, &node)| (half, node as usize)));
                }
            }
        }
    }

    /// Adds the nodes of a cell, its own last.
    fn divide(&mut self, cell: &[DVec2], tiles: Vec<Tile>) {
        let value = tiles.first().map_or(0, |tile| tile.1);
        let filled = tiles.iter().all(|tile| tile.1 == value) && {
            let bare = area(cell) - tiles.iter().map(|tile| area(&tile.0)).sum::<f64>();
            bare <= 4.0 * ON_LINE * Rect::around(cell.iter().copied()).size().element_sum()
        };
        let line = if filled { None } else { divider(cell, &tiles) };
        let Some(line) = line else { return self.nodes.push(Node::Leaf(value)) };
        let mut shares = [Vec::new(), Vec::new()];
        for (tile, value) in tiles {
            for (share, part) in shares.iter_mut().zip(line.split(&tile)) {
                share.extend((!part.is_empty()).then_some((part, value)));
            }
        }
        let mut sides = [0; 2];
        for ((half, tiles), side) in line.split(cell).iter().zip(shares).zip(&mut sides) {
            self.divide(half, tiles);
            *side = self.nodes.len() as u32 - 1;
        }
        match sides.map(|side| &self.nodes[side as usize]) {
            [Node::Leaf(a), Node::Leaf(b)] if a == b => _ = self.nodes.pop(),
            _ => self.nodes.push(Node::Fork(line, sides)),
        }
    }
}

/// A line through a cell that shares out its tiles well. If there is none, one tile fills the cell.
fn divider(cell: &[DVec2], tiles: &[Tile]) -> Option<Linear> {
    let through = |line: &Linear| line.sides(cell).both();
    let borders = |tile: &Tile| -> SmallVec<[Linear; 4]> {
        edges(&tile.0).map(|[a, b]| Linear::left_of(a, b)).filter(through).collect()
    };
    let counts = |line: &Linear| {
        let sides = tiles.iter().map(|tile| line.sides(&tile.0));
        sides.fold([0; 2], |[a, b], it| [a + usize::from(it.inside), b + usize::from(it.outside)])
    };
    let around = tiles.iter().cycle().skip(tiles.len() / 2).take(tiles.len());
    let mut lines = around.map(borders).find(|lines| !lines.is_empty())?;
    if tiles.len() > CROWD {
        let mut middles: Vec<_> = tiles.iter().map(|tile| middle(&tile.0)).collect();
        // An edge cuts only once, but a median must leave less on each side if dividing is to end.
        let thins = |line: &Linear| counts(line).iter().all(|&count| count < tiles.len());
        lines.extend(Linear::median(&mut middles).filter(through).filter(thins));
    }
    lines
        .into_iter()
        .min_by_key(|line| counts(line).map(|count| count * count).iter().sum::<usize>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::convex::contains;

    #[test]
    fn the_cells_of_any_piece_have_the_values_of_the_tiles_under_them_and_fill_it() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut point = || DVec2::new(random.f64(), random.f64()) * 100.0;
        let square = Rect { min: DVec2::ZERO, max: DVec2::splat(100.0) }.corners();
        for cuts in 0..30 {
            let mut cells = vec![Convex::from_slice(&square)];
            for _ in 0..cuts {
                let line = Linear::left_of(point(), point());
                cells = cells
                    .iter()
                    .flat_map(|it| line.split(it))
                    .filter(|it| !it.is_empty())
                    .collect();
            }
            let tiles: Vec<Tile> =
                cells.into_iter().map(|it| (it, (point().x / 30.0) as u8)).collect();
            let given = tiles.iter().filter(|tile| tile.1 > 0).cloned().collect();
            let mut piece = [point(), point(), point()];
            if area(&piece) < 0.0 {
                piece.reverse();
            }
            let mut total = 0.0;
            Partition::new(&square, given).split(&piece, Linear::clone, |cell, value| {
                total += area(cell);
                let under = |tile: &Tile| tile.1 == value && contains(&tile.0, middle(cell));
                assert!(area(cell) < 1e-4 || tiles.iter().any(under), "{cuts} cuts");
            });
            assert!((total - area(&piece)).abs() < 1e-6);
        }
    }

    #[test]
    fn tiles_of_one_value_that_fill_the_whole_leave_it_undivided() {
        let [a, b, c, d] = Rect { min: DVec2::ZERO, max: DVec2::ONE }.corners();
        let halves = |values: [u8; 2]| {
            let tiles = [[a, b, c], [a, c, d]].map(|it| Convex::from_slice(&it));
            Partition::new(&[a, b, c, d], tiles.into_iter().zip(values).collect()).uniform()
        };
        assert_eq!([halves([5, 5]), halves([5, 6])], [Some(5), None]);
    }
}
