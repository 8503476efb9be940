//! Balloons and labels at points: notes that stand close to the model, on short leaders.

mod search;

use std::collections::BTreeMap;
use std::sync::Mutex;

use glam::{DVec2, DVec3};

use self::search::{Leader, Outline, Request, Search};
use super::marks::{Notes, Purpose, TEXT};
use crate::compose::{PartMap, SceneView};
use crate::drafting::spec::{Label, Spec};
use crate::drawing::{Anchor, is_latex, text_width, typeset_width};
use crate::geom::Rect;
use crate::view::{Placement, View};

/// A balloon's radius, in millimetres.
const BALLOON: f64 = 3.2;
/// Scales within this ratio share one arrangement, as a page is fitted by trying many.
const SAME_SCALE: f64 = 1.04;
/// A point this far under a surface, as a share of the model's diagonal, was meant to be on it.
const TYPED: f64 = 4e-3;

struct Callout {
    text: String,
    request: Request,
    is_hidden: bool,
}

/// The callouts of one view.
pub struct Callouts {
    map: PartMap,
    all: Vec<Callout>,
    /// Their leaders on a page without edges, by the rank of the scale.
    arranged: Mutex<BTreeMap<i64, Vec<Option<Leader>>>>,
}

/// The length of a label's text, in millimetres.
pub fn width(Label { text, .. }: &Label, spec: &Spec) -> f64 {
    if spec.drafting.typeset && is_latex(text) {
        typeset_width(text, TEXT)
    } else {
        text_width(text, TEXT)
    }
}

impl Callouts {
    /// Those that the spec asks of a view, whose image lies within `drawing`.
    pub fn new(shown: &SceneView, view: &View, drawing: Rect, spec: &Spec) -> Option<Self> {
        let (list, labels) = (&spec.annotations.parts, &spec.annotations.labels);
        if list.items.is_empty() && labels.is_empty() {
            return None;
        }
        let map = shown.part_map(drawing, &|part| *list.of_part.get(part as usize)?);
        let label = |label @ Label { point, text }: &Label| {
            let (image, depth) = view.pose.homogeneous(*point);
            let spot = image.with_y(-image.y) / if view.pose.perspective { depth } else { 1.0 };
            let lifted = *point + view.pose.toward_eye(*point).normalize_or(DVec3::ZERO) * TYPED;
            let outline = Outline::Text(DVec2::new(width(label, spec) / 2.0 + 0.6, 0.6 * TEXT));
            (spot.is_finite() && (depth > 0.0 || !view.pose.perspective)).then(|| Callout {
                text: text.clone(),
                request: Request { spots: vec![spot], own: None, outline },
                is_hidden: shown.hides(lifted),
            })
        };
        let balloon = |item: u32| {
            let spots = map.spots.get(&item)?.clone();
            let request = Request { spots, own: Some(item), outline: Outline::Circle(BALLOON) };
            Some(Callout { text: (item + 1).to_string(), request, is_hidden: false })
        };
        let balloons = (0..list.items.len() as u32).filter_map(balloon);
        let all = labels.iter().filter_map(label).chain(balloons).collect();
        Some(Self { map, all, arranged: Mutex::default() })
    }

    /// Draws them within the placement's window, clear of the model and of the `notes` so far.
    pub fn draw(&self, Placement { scale, origin, window }: Placement, notes: &mut Notes) {
        let mm = notes.mm;
        let requests = Vec::from_iter(self.all.iter().map(|callout| &callout.request));
        let arrange = |window| {
            let search = Search { map: &self.map, scale, origin, window, mm };
            search.arrange(&requests, notes.obstacles())
        };
        let rank = (scale.ln() / SAME_SCALE.ln()).floor() as i64;
        let known = self.arranged.lock().expect("no holder panics").get(&rank).cloned();
        let mut leaders = known.unwrap_or_else(|| arrange(None));
        self.arranged.lock().expect("no holder panics").insert(rank, leaders.clone());
        let on_page = |leader: &Leader| leader.map(|point| origin + point * scale);
        let fits = |(leader, request): (&Option<Leader>, &&Request)| {
            leader.as_ref().map(on_page).is_none_or(|ends| {
                window.union(request.outline.around(ends, mm)).union(Rect::around(ends)) == window
            })
        };
        if !leaders.iter().zip(&requests).all(fits) {
            leaders = arrange(Some(window));
        }

        for (callout, leader) in self.all.iter().zip(leaders) {
            let Some(ends @ [spot, end]) = leader.as_ref().map(on_page) else { continue };
            let purpose = if callout.is_hidden { Purpose::HiddenLeaders } else { Purpose::Leaders };
            notes.line(purpose, [end, spot]);
            // A hidden point is a ring.
            let radii: &[f64] = if callout.is_hidden { &[0.45] } else { &[0.15, 0.35] };
            radii.iter().for_each(|radius| notes.circle(Purpose::Leaders, spot, radius * mm));
            let room = callout.request.outline.around(ends, mm);
            if let Outline::Circle(radius) = callout.request.outline {
                notes.circle(Purpose::Balloons, room.centre(), radius * mm);
                let size = if callout.text.len() > 2 { 0.8 * TEXT } else { TEXT };
                notes.text(&callout.text, room.centre(), Anchor::Middle, size);
            } else {
                // Anchored by its leader, as another font will give it another length.
                let inner = room.grown(-0.6 * mm);
                let (x, anchor) = match room.centre().x - end.x {
                    aside if aside > 1e-6 => (inner.min.x, Anchor::Start),
                    aside if aside < -1e-6 => (inner.max.x, Anchor::End),
                    _ => (end.x, Anchor::Middle),
                };
                notes.label(&callout.text, room.centre().with_x(x), anchor, room);
            }
        }
    }
}
