//! Where the views of a sheet go.

use glam::DVec2;

use crate::drafting::spec::Arrangement;
use crate::geom::Rect;
use crate::view::NamedView;

/// The places of the views.
pub struct Layout {
    /// The size of the whole, with a gap around it.
    pub size: DVec2,
    /// Where each view's camera axis is, from the top left corner.
    pub origins: Vec<DVec2>,
}

/// Cells in a row or a column.
struct Track {
    /// The middle of each.
    middles: Vec<f64>,
    length: f64,
}

impl Track {
    /// Sets cells at least `gap` apart and half that from the ends. What is left of `room` is
    /// shared evenly.
    fn new(sizes: &[f64], gap: f64, room: f64, backward: bool) -> Self {
        let count = sizes.len() as f64;
        let needed = sizes.iter().sum::<f64>() + gap * count;
        let spare = (room - needed).max(0.0) / (count + 1.0);
        let length = needed.max(room);
        let mut next = gap / 2.0 + spare;
        let middle = |size: &f64| {
            let middle = next + size / 2.0;
            next += size + gap + spare;
            if backward { length - middle } else { middle }
        };
        Self { middles: sizes.iter().map(middle).collect(), length }
    }
}

/// Where the isometric view stands.
#[derive(Clone, Copy)]
enum Spot {
    /// In a column and row that the others leave free.
    Cell([usize; 2]),
    /// In a column or row of its own.
    Beyond(usize),
}

/// The views of a sheet in columns and rows, so that they are aligned.
pub struct Grid {
    how: Arrangement,
    /// The column and row of each view but the isometric one, which comes last.
    cells: Vec<[usize; 2]>,
    counts: [usize; 2],
    /// Best first.
    spots: Vec<Spot>,
}

impl Grid {
    pub fn new(views: &[NamedView], how: Arrangement) -> Self {
        // In third angle, from the left and from below.
        let cell = |view: &NamedView| match view {
            NamedView::Left => Some([0, 1]),
            NamedView::Front => Some([1, 1]),
            NamedView::Right => Some([2, 1]),
            NamedView::Back => Some([3, 1]),
            NamedView::Bottom => Some([1, 0]),
            NamedView::Top => Some([1, 2]),
            NamedView::Iso => None,
        };
        let all: Vec<[usize; 2]> = views.iter().filter_map(cell).collect();
        let used_before = |axis: usize, end: usize| {
            (0..end).filter(|&place| all.iter().any(|cell| cell[axis] == place)).count()
        };
        let cells =
            Vec::from_iter(all.iter().map(|cell| [0, 1].map(|it| used_before(it, cell[it]))));
        let counts = [0, 1].map(|axis| used_before(axis, 4));
        let every = (0..counts[1]).flat_map(|row| (0..counts[0]).map(move |column| [column, row]));
        let free = every.rev().filter(|cell| !cells.contains(cell)).map(Spot::Cell);
        let spots = free.chain([0, 1].map(Spot::Beyond)).collect();
        Self { how, cells, counts, spots }
    }

    /// Spreads views that take these `bounds` about their origins over the room, if they fit.
    pub fn fit(&self, bounds: &[Rect], gap: f64, room: DVec2) -> Option<Layout> {
        let mut layouts = self.spots.iter().map(|&spot| self.lay_out(bounds, spot, gap, room));
        layouts.find(|layout| layout.size.cmple(room + 1e-6).all())
    }

    /// Sets them out in as little room as they need, but at least `room`.
    pub fn crop(&self, bounds: &[Rect], gap: f64, room: DVec2) -> Layout {
        self.lay_out(bounds, self.spots[0], gap, room)
    }

    fn lay_out(&self, bounds: &[Rect], spot: Spot, gap: f64, room: DVec2) -> Layout {
        let iso = bounds.get(self.cells.len());
        let mut layout = Layout { size: DVec2::ZERO, origins: vec![DVec2::ZERO; bounds.len()] };
        for axis in 0..2 {
            let mut unions = vec![Rect::EMPTY; self.counts[axis]];
            for (cell, &own) in self.cells.iter().zip(bounds) {
                unions[cell[axis]] = unions[cell[axis]].union(own);
            }
            let mut sizes = Vec::from_iter(unions.iter().map(|union| union.size()[axis]));
            let (mut room, mut place) = (room[axis], None);
            match (iso.map(|iso| iso.size()[axis]), spot) {
                (None, _) => {}
                (Some(size), Spot::Cell(cell)) => {
                    sizes[cell[axis]] = sizes[cell[axis]].max(size);
                    place = Some(cell[axis]);
                }
                (Some(size), Spot::Beyond(beyond)) if beyond == axis => {
                    place = Some(sizes.len());
                    sizes.push(size);
                }
                (Some(size), Spot::Beyond(_)) => room = room.max(size + gap),
            }
            let backward = (self.how == Arrangement::FirstAngle) == (axis == 0);
            let Track { middles, length } = Track::new(&sizes, gap, room, backward);
            for (origin, cell) in layout.origins.iter_mut().zip(&self.cells) {
                origin[axis] = middles[cell[axis]] - unions[cell[axis]].centre()[axis];
            }
            if let Some(iso) = iso {
                let middle = place.map_or(length / 2.0, |place| middles[place]);
                layout.origins[self.cells.len()][axis] = middle - iso.centre()[axis];
            }
            layout.size[axis] = length;
        }
        layout
    }
}
