//! Judges sharp edges as whole chains. A true one runs on until it meets another or fades away; a fold
//! that is only an accident of the facets leads nowhere.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::shape::Fold;
use crate::geom::Sets;
use crate::scene::mesh::{Mesh, Side};

/// The cosine of the sharpest turn at which a chain still runs on.
const ONWARD: f64 = 0.8;
/// The most edges at one vertex that are looked at.
const MOST_EDGES: usize = 32;
/// The edges of a fading chain are less than this many times as long as the one before.
const LONGER: f64 = 3.0;

/// How sure it is that an edge is sharp.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    None,
    /// Enough to go on with a chain, but not to begin one.
    Faint,
    /// Enough for a chain that leads from one edge to another.
    Possible,
    Likely,
    Certain,
}

/// Edges that run on from one to the next .
#[derive(Default)]
pub struct Chain {
    pub edges: Vec<([Side; 2], Evidence)>,
    /// Whether it has an end at which no other edge begins.
    pub is_loose: bool,
    /// Whether it goes straight on from an edge that is certainly sharp.
    pub goes_on: bool,
}

/// The edges that are, or may be, no mere facet edges.
pub struct Chains<'a> {
    mesh: &'a Mesh,
    folds: &'a mut [Fold],
    edges: Vec<([Side; 2], Evidence)>,
    /// The edges at each vertex that has any.
    at: FxHashMap<u32, SmallVec<[u32; 4]>>,
}

impl<'a> Chains<'a> {
    /// Those of the `edges` that are drawn have their `folds` set.
    pub fn new(
        mesh: &'a Mesh,
        edges: impl Iterator<Item = ([Side; 2], Evidence)>,
        folds: &'a mut [Fold],
    ) -> Self {
        let matters = |(sides, evidence): &([Side; 2], _)| {
            *evidence > Evidence::None || folds[sides[0].index()] != Fold::Smooth
        };
        let edges: Vec<_> = edges.filter(matters).collect();
        let mut at = FxHashMap::<_, SmallVec<_>>::default();
        for (edge, (sides, _)) in (0..).zip(&edges) {
            mesh.ends(sides[0]).into_iter().for_each(|end| at.entry(end).or_default().push(edge));
        }
        Self { mesh, folds, edges, at }
    }

    fn side(&self, edge: u32) -> Side {
        self.edges[edge as usize].0[0]
    }

    fn is_drawn(&self, edge: u32) -> bool {
        self.folds[self.side(edge).index()] != Fold::Smooth
    }

    fn set(&mut self, edge: u32, fold: Fold) {
        self.edges[edge as usize].0.iter().for_each(|side| self.folds[side.index()] = fold);
    }

    /// The edges at a vertex, but for `edge`, that are or are not `drawn`.
    fn others(&self, edge: u32, vertex: u32, drawn: bool) -> impl Iterator<Item = u32> {
        self.at[&vertex]
            .iter()
            .copied()
            .take(MOST_EDGES)
            .filter(move |&other| other != edge && self.is_drawn(other) == drawn)
    }

    /// The cosine of the turn from one edge to another at their common vertex.
    fn straightness(&self, vertex: u32, edges: [u32; 2]) -> f64 {
        let at = |vertex: u32| self.mesh.vertices[vertex as usize];
        let [a, b] = edges
            .map(|edge| (at(self.mesh.far_end(self.side(edge), vertex)) - at(vertex)).normalize());
        -a.dot(b)
    }

    fn is_doubtful(&self, edge: u32) -> bool {
        self.is_drawn(edge) && self.edges[edge as usize].1 < Evidence::Certain
    }

    /// The edge at `vertex`, among those that are or are not `drawn`, that goes on straightest from `edge`.
    fn straightest(&self, edge: u32, vertex: u32, drawn: bool) -> Option<u32> {
        let onward = self
            .others(edge, vertex, drawn)
            .map(|next| (self.straightness(vertex, [edge, next]), next));
        onward.filter(|it| it.0 > ONWARD).max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    fn onward(&self, edge: u32, vertex: u32) -> Option<u32> {
        self.straightest(edge, vertex, true)
    }

    /// Whether `edge` ends at `vertex` on a likely edge, or where the surface does.
    fn is_anchored(&self, edge: u32, vertex: u32) -> bool {
        let holds = |other: u32| {
            self.edges[other as usize].1 >= Evidence::Likely
                && self.straightness(vertex, [edge, other]) > -0.95
        };
        self.others(edge, vertex, true).any(holds)
            || self.mesh.twin(self.mesh.along_boundary(self.side(edge), vertex)).is_none()
    }

    fn length(&self, edge: u32) -> f64 {
        let [a, b, _] = self.mesh.points(self.side(edge));
        a.distance(b)
    }

    /// Drops the uncertain chains that are not `convincing`.
    pub fn drop_strays(&mut self, convincing: impl Fn(&Chain) -> bool) {
        let count = self.edges.len() as u32;
        // Each round may leave further ends loose.
        for _ in 0..3 {
            let doubtful: Vec<u32> = (0..count).filter(|&edge| self.is_doubtful(edge)).collect();
            let (mut sets, mut loose) = (Sets::new(count as usize), Vec::new());
            let mut going_on = Vec::new();
            for &edge in &doubtful {
                for vertex in self.mesh.ends(self.side(edge)) {
                    match self.onward(edge, vertex) {
                        Some(next)
                            if self.onward(next, vertex) == Some(edge)
                                && self.is_doubtful(next) =>
                        {
                            sets.join(edge as usize, next as usize)
                        }
                        Some(next)
                            if !self.is_doubtful(next)
                                && self.folds[self.side(next).index()] == Fold::Sharp =>
                        {
                            going_on.push(edge)
                        }
                        _ if self.is_anchored(edge, vertex) => {}
                        _ => loose.push(edge),
                    }
                }
            }
            let mut chains = FxHashMap::<usize, Chain>::default();
            for &edge in &doubtful {
                chains
                    .entry(sets.root(edge as usize))
                    .or_default()
                    .edges
                    .push(self.edges[edge as usize]);
            }
            for edge in loose {
                chains.entry(sets.root(edge as usize)).or_default().is_loose = true;
            }
            for edge in going_on {
                chains.entry(sets.root(edge as usize)).or_default().goes_on = true;
            }
            chains.retain(|_, chain| !convincing(chain));
            let strays: Vec<_> = doubtful
                .into_iter()
                .filter(|&edge| chains.contains_key(&sets.root(edge as usize)))
                .collect();
            if strays.is_empty() {
                break;
            }
            for edge in strays {
                self.set(edge, Fold::Smooth);
            }
        }
    }

    /// Carries each sharp chain that has a loose end straight on, along folds however faint.
    pub fn follow_fading(&mut self) {
        for first in 0..self.edges.len() as u32 {
            for end in self.mesh.ends(self.side(first)) {
                let (mut edge, mut vertex) = (first, end);
                while self.folds[self.side(edge).index()] == Fold::Sharp
                    && self.others(edge, vertex, true).next().is_none()
                {
                    let alike = |&next: &u32| self.length(next) < LONGER * self.length(edge);
                    let Some(next) = self.straightest(edge, vertex, false).filter(alike) else {
                        break;
                    };
                    self.set(next, Fold::Sharp);
                    (edge, vertex) = (next, self.mesh.far_end(self.side(next), vertex));
                }
            }
        }
    }
}
