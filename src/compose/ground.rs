//! The shadow on an unseen plane under the model.

use glam::{DVec2, DVec3};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use rayon::prelude::*;

use super::body_view::BodyView;
use super::light::BodyLight;
use super::line_kind::LineKind;
use super::lines::hatch;
use super::occluder::Overpaint;
use super::resolved::Resolved;
use super::shade::OCCLUDED;
use crate::color::{Color, decode_srgb, encode_srgb};
use crate::drawing::{FillGroup, Fills, Layer, Marks, Seam, Shape, Stacking};
use crate::geom::tolerance::{FAINT_BORDER, FLATNESS};
use crate::geom::{Lists, Rect, Ruling, convex, simplify_ring};
use crate::scene::{Body, Floor};
use crate::view::{Pose, View};

/// The ground ends this far from the model's middle, in diagonals, so that the shadow of a low sun
/// does not shrink the model to nothing.
const RADIUS: f64 = 1.5;
/// The least sine of their elevation at which light falls on the ground, and the eye sees it.
const LOWEST: f64 = 1e-3;
/// The opacity of each of the shapes that add up to the contact shadow, and their most.
const VEIL: f64 = 2.0 / 255.0;
const VEILS: i32 = 96;
/// In line widths: the distance between the strokes of a hatched shadow. The occlusion beyond which
/// other strokes cross them.
const HATCH_SPACING: f64 = 3.2;
const HATCHED_CONTACT: f64 = 0.12;

/// A region of the page, as the overlay library takes it.
type Rings = Vec<Vec<[f64; 2]>>;

/// The bounds of the image of the shadows on the ground under a whole model.
pub fn extent(whole: &Body, light: &BodyLight, style: &Resolved, pose: &Pose) -> Rect {
    let Some(floor) = seen_floor(light, pose) else { return Rect::EMPTY };
    let mut places = Vec::new();
    if casts(style, light, floor) {
        let landed = whole.model.positions.iter().map(|&point| floor.place(point, light.direction));
        places.extend(landed.map(|place| place.clamp_length_max(RADIUS)));
    }
    if let Some(contact) = style.occlusion.then(|| light.occlusion().contact.as_ref()).flatten() {
        places.extend(contact.above(veil_level(0)).items());
    }
    // A shadow that runs toward a near eye would grow without bounds.
    let nearest = if pose.perspective { pose.origin.length() / 3.0 } else { f64::MIN };
    let points = places.into_iter().map(|place| floor.point(place));
    pose.extent(&Vec::from_iter(points.filter(|&point| pose.homogeneous(point).1 > nearest)))
}

/// The layer of the ground under a whole model, which the bodies `above` hide.
pub fn layer(whole: &BodyView, above: &[BodyView]) -> Option<Layer> {
    let BodyView { style, light, view, .. } = whole;
    let page = OnPage { floor: seen_floor(light, &view.pose)?, view };
    let disc =
        (0..96).map(|step| DVec2::from_angle(f64::from(step * 15).to_radians() / 4.0) * RADIUS);
    let disc = page.rings(&Lists::from_iter([disc]), 0.0);
    let outlines =
        if casts(style, light, page.floor) { &whole.shadows().outlines[..] } else { &[] };
    let cast = |(share, rings): &(f64, Lists<DVec3>)| {
        let land = |point: &DVec3| page.floor.place(*point, light.direction);
        let rings = page.rings(&rings.iter().map(|ring| ring.iter().map(land)).collect(), FLATNESS);
        let ambient = style.ambient.clamp(0.0, 1.0);
        (ambient + (1.0 - ambient) * share, overlay(&rings, &disc, OverlayRule::Intersect))
    };
    let shadows: Vec<(f64, Rings)> = outlines.iter().map(cast).filter(|it| it.0 < 1.0).collect();
    let contact = style.occlusion.then(|| light.occlusion().contact.as_ref()).flatten();
    let faint = FAINT_BORDER * Seam::band_border(view.placement.window.max);
    let contour = |level| contact.map(|it| page.rings(&it.above(level), faint)).unwrap_or_default();

    if !style.is_filled() {
        let spacing = HATCH_SPACING * style.line_width;
        let darkest = 1.0 - style.ambient.clamp(0.0, 1.0);
        let ruled = (shadows.into_iter())
            .map(|(light, rings)| (Ruling::new(0.0, spacing * darkest / (1.0 - light)), rings))
            .chain([(Ruling::new(28.0, spacing), contour(HATCHED_CONTACT))]);
        let strokes =
            ruled.flat_map(|(ruling, rings)| ruling.within(&lists(&rings), style.line_width));
        let above = Overpaint::by(above);
        let lines = strokes.flat_map(|ends| above.spared(ends)).collect();
        return Some(hatch::stroke_layer("ground", style.pen(LineKind::Hatch), lines, whole));
    }
    let veils: Vec<Rings> = (0..VEILS).into_par_iter().map(|it| contour(veil_level(it))).collect();
    let all_cast: Rings = shadows.iter().flat_map(|shadow| shadow.1.clone()).collect();
    let mut groups = vec![nest(None, &veils, &all_cast, OverlayRule::Difference)];
    groups.extend(shadows.iter().map(|(light, rings)| {
        nest(Some(1.0 - encode_srgb(*light)), &veils, rings, OverlayRule::Intersect)
    }));
    groups.retain(|group| !group.shapes.is_empty());
    let fills = Fills { groups, stacking: Stacking::Nested, glass: None, seam: Seam::default() };
    Some(Layer { name: "ground".into(), block: whole.block, marks: Marks::Fills(fills) })
}

/// The floor, unless it is seen edge-on.
fn seen_floor(light: &BodyLight, pose: &Pose) -> Option<Floor> {
    light.floor.filter(|it| pose.toward_eye(it.point(DVec2::ZERO)).dot(it.up()) > LOWEST)
}

/// Whether the light casts a shadow on the ground. Occlusion without shadows asks for contact alone.
fn casts(style: &Resolved, light: &BodyLight, floor: Floor) -> bool {
    (style.shadows || !style.occlusion) && light.direction.dot(floor.up()) > LOWEST
}

/// The occlusion at which a veil begins.
fn veil_level(veil: i32) -> f64 {
    (1.0 - decode_srgb((1.0 - VEIL).powf(f64::from(veil) + 0.75))) / OCCLUDED[0]
}

/// Black shapes, each within the last: a `zone` if it has an `opacity`, then what `rule` leaves of
/// each veil. Translucent shapes side by side would show seams, where these add up smoothly.
fn nest(opacity: Option<f64>, veils: &[Rings], zone: &Rings, rule: OverlayRule) -> FillGroup {
    let veils: Vec<_> = veils.par_iter().map(|veil| (VEIL, overlay(veil, zone, rule))).collect();
    let mut group = FillGroup::default();
    for (opacity, rings) in opacity.map(|opacity| (opacity, zone.clone())).into_iter().chain(veils)
    {
        let start = group.rings.len() as u32;
        group.rings.append(lists(&rings));
        let rings = start..group.rings.len() as u32;
        let shape = Shape { color: Color::BLACK, rings, opacity: opacity as f32, sealed: true };
        group.shapes.extend(Some(shape).filter(|shape| !shape.rings.is_empty()));
    }
    group
}

/// Outer rings come out with positive area, and holes with negative.
fn overlay(subject: &Rings, clip: &Rings, rule: OverlayRule) -> Rings {
    if subject.is_empty() {
        return Rings::new();
    }
    subject.overlay(clip, rule, FillRule::NonZero).into_iter().flatten().collect()
}

fn lists(rings: &Rings) -> Lists<DVec2> {
    rings.iter().map(|ring| ring.iter().map(|&corner| DVec2::from(corner))).collect()
}

/// The floor as a view sees it.
struct OnPage<'a> {
    floor: Floor,
    view: &'a View,
}

impl OnPage<'_> {
    /// Rings of places on the floor, clipped to the page and simplified within `tolerance`.
    fn rings(&self, rings: &Lists<DVec2>, tolerance: f64) -> Rings {
        let on_page = |places: &[DVec2]| {
            let mut ring = Vec::new();
            self.view
                .ring(&Vec::from_iter(places.iter().map(|&it| self.floor.point(it))), &mut ring);
            simplify_ring(&mut ring, tolerance);
            let seen = ring.len() >= 3 && convex::area(&ring).abs() > FLATNESS;
            seen.then(|| ring.iter().map(DVec2::to_array).collect())
        };
        rings.iter().filter_map(on_page).collect()
    }
}
