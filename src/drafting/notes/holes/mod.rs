//! The size and position of each hole: in the views if they are few and plain, or else in a table.

mod clearance;
mod leaders;
mod ordinates;
pub mod table;
mod words;

use glam::{DVec2, DVec3};
use indexmap::IndexMap;

use self::clearance::{Clearance, Ink};
use self::leaders::{FARTHEST, Leader};
use self::ordinates::Ordinate;
use self::table::Table;
use super::dimensions::Reach;
use super::marks::Notes;
use crate::compose::Scene;
use crate::drafting::spec::Spec;
use crate::geom::Rect;
use crate::geom::tolerance::{COAXIAL, COPLANAR};
use crate::scene::{Fold, Hole, Outline, Side};
use crate::view::{Pose, View};

/// More holes than this go in a table.
const FEW: usize = 8;

/// What one view says of the holes.
#[derive(Default)]
pub struct HoleNotes {
    leaders: Vec<Leader>,
    ordinates: Vec<Ordinate>,
    /// The lines that the view may draw, seen or hidden.
    edges: Vec<[DVec3; 2]>,
}

/// A hole in the view that carries its note.
struct Seen<'a> {
    hole: &'a Hole,
    view: usize,
    /// Positive if the mouth is toward the eye, and 1 or -1 if the hole is seen end-on.
    facing: f64,
}

impl<'a> Seen<'a> {
    /// In the first view that looks most nearly along it, and if two do, into its mouth.
    fn new(hole: &'a Hole, poses: &[Pose]) -> Self {
        let seen = |(view, pose): (usize, &Pose)| {
            let facing = -pose.toward_eye(hole.mouth).normalize().dot(hole.direction);
            Self { hole, view, facing }
        };
        let merit = |it: &Self| -((it.facing.abs() + it.facing / 20.0) * 1e3).round() as i64;
        poses.iter().enumerate().map(seen).min_by_key(merit).expect("at least one view")
    }

    fn is_end_on(&self) -> bool {
        self.facing.abs() > f64::from(COPLANAR)
    }

    /// The circle that a leader points to: the outermost one, or just the mouth's centre.
    fn target(&self) -> (DVec3, f64) {
        let Hole { mouth, bores, countersinks, .. } = self.hole;
        let radius = countersinks[0].map_or(bores[0].diameter, |sink| sink.diameter) / 2.0;
        match bores[0].outline {
            _ if !self.is_end_on() => (*mouth, 0.0),
            Outline::Slot(reach) => (mouth + reach, radius),
            _ => (*mouth, radius),
        }
    }
}

/// The model axes that run across and up a view, if it shows them true.
fn true_axes(pose: &Pose) -> Option<[usize; 2]> {
    let rows =
        [pose.rotation.row(0), pose.rotation.row(1), pose.toward_eye(DVec3::ZERO).normalize()];
    let is_true = !pose.perspective && rows.iter().all(|row| row.abs().max_element() > 1.0 - 1e-9);
    is_true.then(|| [0, 1].map(|row| rows[row].abs().max_position()))
}

/// The notes for each of the views, of which there is at least one, and the table if they need it.
pub fn plan(scene: &Scene, poses: &[Pose], spec: &Spec) -> (Vec<HoleNotes>, Option<Table>) {
    let holes = scene.bodies().flat_map(|body| &body.rounds().holes);
    let seen: Vec<Seen> = holes.map(|hole| Seen::new(hole, poses)).collect();
    let mut notes = Vec::from_iter(poses.iter().map(|_| HoleNotes::default()));
    if seen.is_empty() {
        return (notes, None);
    }
    let reaches = [0, 1, 2].map(|axis| Reach::of(scene, axis));
    let datum =
        DVec3::from(reaches.each_ref().map(
            |Reach { ends: [min, max], is_diameter }| {
                if *is_diameter { min.midpoint(*max) } else { *min }
            },
        ));

    // A callout could not tell apart holes that lie behind one another.
    let hides = |a: &Seen, b: &Seen| {
        (a.hole.mouth - b.hole.mouth).cross(a.hole.direction).length() < COAXIAL && a.view == b.view
    };
    let is_plain = |(index, it): (usize, &Seen)| {
        it.is_end_on()
            && true_axes(&poses[it.view]).is_some()
            && !seen[..index].iter().any(|other| hides(it, other))
    };
    let in_table = seen.len() > FEW || !seen.iter().enumerate().all(is_plain);
    let table = if in_table {
        let from = |axis: usize| if reaches[axis].is_diameter { "CENTRE" } else { "MIN" };
        let origin = [0, 1, 2].map(|axis| format!("{} {}", words::AXES[axis], from(axis)));
        let kinds = tabulate(&seen, datum, spec, &mut notes);
        Some(Table::new(kinds, format!("MOUTHS FROM {}", origin.join(", "))))
    } else {
        call_out(&seen, poses, datum, spec, &mut notes);
        None
    };
    for (notes, pose) in
        notes.iter_mut().zip(poses).filter(|it| in_table || !it.0.leaders.is_empty())
    {
        notes.ordinates.extend(true_axes(pose).into_iter().flatten().map(|axis| Ordinate {
            text: if in_table { format!("{}=0", words::AXES[axis]) } else { "0".into() },
            axis,
            point: datum,
            radius: None,
            has_arrow: in_table,
        }));
        if !notes.leaders.is_empty() {
            notes.edges = edges(scene, pose);
        }
    }
    (notes, table)
}

/// Gives each kind of hole in each view a callout, and each hole its two ordinates.
fn call_out(seen: &[Seen], poses: &[Pose], datum: DVec3, spec: &Spec, notes: &mut [HoleNotes]) {
    let mut kinds = IndexMap::<_, Vec<_>>::new();
    for it @ &Seen { hole, view, facing } in seen {
        let mut lines = words::sizes(hole, spec);
        if facing < 0.0 && !words::is_symmetric(hole, spec) {
            lines.push("FROM FAR SIDE".into());
        }
        kinds.entry((view, lines)).or_default().push(it.target());
        notes[view].ordinates.extend(true_axes(&poses[view]).into_iter().flatten().map(|axis| {
            Ordinate {
                text: words::length((hole.mouth - datum)[axis].abs(), spec),
                axis,
                point: hole.mouth,
                radius: Some(it.target().1),
                has_arrow: false,
            }
        }));
    }
    for ((view, lines), targets) in kinds {
        let lines = words::counted(targets.len(), lines);
        notes[view].leaders.push(Leader { lines, is_tag: false, targets });
    }
}

/// Tags each hole, and gives the callout and the rows of each kind.
fn tabulate(
    seen: &[Seen],
    datum: DVec3,
    spec: &Spec,
    notes: &mut [HoleNotes],
) -> Vec<(Vec<String>, Vec<[String; 4]>)> {
    let mut kinds = IndexMap::<_, Vec<_>>::new();
    for it in seen {
        let mut lines = words::sizes(it.hole, spec);
        lines.push(words::direction(it.hole.direction));
        kinds.entry(lines).or_default().push(it);
    }
    // Holes behind one another share a leader.
    let mut tags = IndexMap::<_, Leader>::new();
    let mut rows = Vec::new();
    for (kind, (lines, holes)) in kinds.into_iter().enumerate() {
        let letters = words::letters(kind);
        let mut lines = words::counted(holes.len(), lines);
        lines[0] = format!("{letters}: {}", lines[0]);
        let row = |(number, it): (usize, &Seen)| {
            let (tag, Hole { mouth, direction, .. }) = (format!("{letters}{number}"), it.hole);
            let spot = if it.is_end_on() { mouth.reject_from(*direction) } else { *mouth };
            let key = (it.view, (spot / COAXIAL + 0.37).floor().as_ivec3());
            let new = Leader { lines: Vec::new(), is_tag: true, targets: vec![it.target()] };
            tags.entry(key).or_insert(new).lines.push(tag.clone());
            let [x, y, z] = (mouth - datum).to_array().map(|it| words::length(it, spec));
            [tag, x, y, z]
        };
        rows.push((lines, (1..).zip(holes).map(row).collect()));
    }
    tags.into_iter().for_each(|((view, _), tag)| notes[view].leaders.push(tag));
    rows
}

/// The edges that are sharp, open or on a contour.
fn edges(scene: &Scene, pose: &Pose) -> Vec<[DVec3; 2]> {
    let mut edges = Vec::new();
    for body in scene.bodies() {
        let (mesh, surfaces) = (body.mesh(), body.surfaces());
        for side in (0..mesh.triangles.len()).flat_map(Side::of).filter(|&side| mesh.is_last(side))
        {
            let [a, b, _] = mesh.points(side);
            let sight = pose.toward_eye(a).normalize().as_vec3();
            let faces = |side| {
                let cosine = body.normals[mesh.face(side)].dot(sight);
                (cosine > 1e-4, cosine < -1e-4)
            };
            let is_smooth =
                |twin| surfaces.fold(side) == Fold::Smooth && faces(side) == faces(twin);
            if !mesh.twin(side).is_some_and(is_smooth) {
                edges.push([a, b]);
            }
        }
    }
    edges
}

impl HoleNotes {
    pub fn is_empty(&self) -> bool {
        self.leaders.is_empty() && self.ordinates.is_empty()
    }

    /// Draws the positions, whose values start `standoff` millimetres from the drawing.
    pub fn draw_ordinates(&self, view: &View, drawing: Rect, standoff: f64, notes: &mut Notes) {
        ordinates::draw(&self.ordinates, view, drawing, standoff, notes);
    }

    /// Draws the callouts and tags, clear of the model, its `centre_lines` and the notes so far.
    pub fn draw_leaders(
        &self,
        view: &View,
        drawing: Rect,
        centre_lines: impl FnOnce() -> Vec<[DVec2; 2]>,
        notes: &mut Notes,
    ) {
        if self.leaders.is_empty() {
            return;
        }
        let (mut taken, obstacles) = (drawing.union(notes.bounds()), notes.obstacles());
        let mut map = Clearance::new(drawing.grown(FARTHEST * 0.8 * notes.mm), notes.mm);
        let edges = self.edges.iter().map(|ends| ends.map(|end| view.on_page(end)));
        edges.chain(centre_lines()).for_each(|ends| map.add_line(ends, Ink::Model));
        obstacles.lines.into_iter().for_each(|ends| map.add_line(ends, Ink::Note));
        obstacles.texts.into_iter().for_each(|room| map.add_text(room));
        self.leaders.iter().for_each(|it| it.draw(view, drawing, &mut taken, &mut map, notes));
    }
}
