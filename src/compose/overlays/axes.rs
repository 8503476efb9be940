//! The overlay of labelled X, Y and Z arrows.

use glam::{DVec2, DVec3};

use crate::color::Color;
use crate::compose::body_view::BodyView;
use crate::compose::line_kind::LineKind;
use crate::compose::lines::{Network, Stroke};
use crate::compose::occluder::Occluder;
use crate::drawing::{Anchor, Block, Dash, Layer, Marks, Pen, Text};
use crate::scene::Space;
use crate::view::View;
use crate::visibility::{Spans, stretches};

/// Each axis's label, layer names and colour.
const AXES: [(&str, [&str; 2], Color); 3] = [
    ("X", ["x axis", "x axis hidden"], Color([0xc6, 0x28, 0x28])),
    ("Y", ["y axis", "y axis hidden"], Color([0x2e, 0x7d, 0x32])),
    ("Z", ["z axis", "z axis hidden"], Color([0x15, 0x65, 0xc0])),
];
/// In diagonals of the model: how far outside its box the origin may be, how far the arrows go on
/// beyond the box, and the room kept around their tips for labels.
const NEAR: f64 = 0.5;
const OVERHANG: f64 = 0.15;
const LABEL_ROOM: f64 = 0.04;
/// Labels and arrowheads, as a share of the page's longer side.
const LABEL_SIZE: f64 = 0.024;

/// Three arrows in scene space.
pub struct Axes {
    origin: DVec3,
    tips: [DVec3; 3],
    /// The origin, and points around each tip.
    points: Vec<DVec3>,
}

/// An arrow's tip on the page.
struct Tip {
    at: DVec2,
    /// Zero where the axis points at the eye.
    direction: DVec2,
    size: f64,
}

impl Axes {
    /// From the model's origin, or from its box's corner if that is far away.
    pub fn new(space: &Space) -> Self {
        let [min, max] = space.bounds.map(|corner| space.place(corner));
        let origin = space.place(DVec3::ZERO);
        let origin = if origin.distance(origin.clamp(min, max)) <= NEAR { origin } else { min };
        let tips =
            DVec3::AXES.map(|axis| origin + axis * ((max - origin).max(DVec3::ZERO) + OVERHANG));
        let around =
            |tip: DVec3| DVec3::AXES.map(|way| [tip + way * LABEL_ROOM, tip - way * LABEL_ROOM]);
        let points = tips.into_iter().flat_map(around).flatten().chain([origin]).collect();
        Self { origin, tips, points }
    }

    /// What the page must hold.
    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    fn tip(&self, view: &View, axis: usize) -> Option<Tip> {
        let at = view.point(self.tips[axis])?.truncate();
        let way = at - view.segment([self.origin, self.tips[axis]])?[0].truncate();
        let size = LABEL_SIZE * view.placement.window.size().max_element();
        Some(Tip {
            at,
            direction: if way.length() > size { way.normalize() } else { DVec2::ZERO },
            size,
        })
    }

    /// Adds the arrows, dotted where the model hides them.
    pub fn add_lines(&self, network: &mut Network, bodies: &[BodyView]) {
        let (view, style) = (&bodies[0].view, bodies[0].style);
        for (axis, (_, names, color)) in AXES.into_iter().enumerate() {
            let pen =
                style.chosen(LineKind::Axes, Pen { color, ..style.usual_pen(LineKind::Axes) });
            let solid = network.ink(names[0], Block::Axes, pen);
            let dotted =
                network.hidden_ink(names[1], Block::Axes, Pen { dash: Dash::Dotted, ..pen });
            let Some(ends) = view.segment([self.origin, self.tips[axis]]) else { continue };
            let [from, to] = ends.map(DVec3::truncate);
            if from.distance(to) < pen.width {
                continue;
            }
            let hidden: Spans =
                bodies.iter().map(|shown| Occluder::of(shown).hides(ends)).collect();
            let stroke = |ends, ink| Stroke { ends, ink, part: u32::MAX };
            let shaft = stretches(hidden.iter(), from.distance(to)).into_iter().map(|span| {
                let ink =
                    if hidden.covers([(span[0] + span[1]) / 2.0; 2]) { dotted } else { solid };
                stroke(span.map(|share| from.lerp(to, share)), ink)
            });
            let window = view.placement.window;
            let barbs = self.tip(view, axis).into_iter().flat_map(|Tip { at, direction, size }| {
                let barb = |way| at + direction.rotate(DVec2::new(-0.6, way)) * size;
                [-0.22, 0.22]
                    .map(|way| stroke([at, barb(way).clamp(window.min, window.max)], solid))
            });
            network.add(shaft.chain(barbs).collect());
        }
    }

    /// The letters beyond the tips.
    pub fn labels(&self, view: &View) -> Layer {
        let label = |(axis, (text, _, color)): (usize, (&str, _, Color))| {
            let Tip { at, direction, size } = self.tip(view, axis)?;
            let away = if direction == DVec2::ZERO { DVec2::new(-0.8, 0.8) } else { direction };
            let window = view.placement.window.grown(-size / 2.0);
            let middle = (at + away * 0.75 * size).max(window.min).min(window.max);
            let at = middle + DVec2::Y * 0.36 * size;
            Some(Text {
                text: text.into(),
                latex: false,
                at,
                anchor: Anchor::Middle,
                size,
                angle: 0.0,
                color,
            })
        };
        let marks = Marks::Text(AXES.into_iter().enumerate().filter_map(label).collect());
        Layer { name: "axis labels".into(), block: Block::Axes, marks }
    }
}
