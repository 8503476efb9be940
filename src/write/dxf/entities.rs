//! Paths and text as DXF entities.

use std::f64::consts::TAU;

use dxf::entities::{self, EntityType};
use dxf::enums::HorizontalTextJustification;
use dxf::{LwPolylineVertex, Point, Vector};
use glam::DVec2;

use crate::drawing::{Anchor, Arc, CAPITALS, Curve, Path, Segment, Text};
use crate::write::common::text::printable;

/// From the page to DXF's millimetres, in which y runs up and so angles run the other way.
#[derive(Clone, Copy)]
pub struct Millimetres {
    per_pixel: f64,
    page_height: f64,
    /// Lengths are rounded to one part in this of a millimetre.
    steps: f64,
}

impl Millimetres {
    pub fn new(per_pixel: f64, page_height: f64) -> Self {
        // Decimals down to a ten-thousandth of a pixel.
        Self { per_pixel, page_height, steps: 10f64.powf((1e4 / per_pixel).log10().ceil()) }
    }

    pub fn length(self, pixels: f64) -> f64 {
        (pixels * self.per_pixel * self.steps).round() / self.steps + 0.0
    }

    pub fn point(self, point: DVec2) -> Point {
        Point::new(self.length(point.x), self.length(self.page_height - point.y), 0.0)
    }

    /// A closed path stays one entity, which a cutter follows in one go; in an open one, each arc
    /// is an entity of its own.
    pub fn path(self, path: Path, mut add: impl FnMut(EntityType)) {
        let points = path.points();
        let closed = points.len() > 2 && points.first() == points.last();
        let mut steps = Vec::new();
        for (segment, &from) in path.segments().zip(points) {
            match segment.curve {
                Some(Curve::Arc(arc)) if arc.is_whole() || !closed => {
                    self.polyline(&std::mem::take(&mut steps)).map(&mut add);
                    add(self.arc(&arc));
                }
                _ => steps.push((from, segment)),
            }
        }
        self.polyline(&steps).map(add);
    }

    /// Segments that follow one another, each with its start. Circular arcs are bulges.
    fn polyline(self, steps: &[(DVec2, Segment)]) -> Option<EntityType> {
        let (start, end) = (steps.first()?.0, steps.last()?.1.to);
        if let [(_, Segment { curve: None, .. })] = steps {
            return Some(EntityType::Line(entities::Line::new(self.point(start), self.point(end))));
        }
        let vertex = |point| {
            let Point { x, y, .. } = self.point(point);
            LwPolylineVertex { x, y, ..Default::default() }
        };
        let mut vertices = vec![vertex(start)];
        for &(from, segment) in steps {
            match (segment.curve, vertices.last_mut()) {
                (Some(Curve::Arc(arc)), Some(last)) if arc.is_circular() => {
                    last.bulge = -(arc.sweep / 4.0).tan();
                    vertices.push(vertex(segment.to));
                }
                _ => vertices.extend(segment.flatten(from).map(vertex)),
            }
        }
        vertices.truncate(vertices.len() - usize::from(start == end));
        let mut polyline = entities::LwPolyline { vertices, ..Default::default() };
        polyline.set_is_closed(start == end);
        // The line's pattern runs on across its vertices.
        polyline.set_is_pline_gen(true);
        Some(EntityType::LwPolyline(polyline))
    }

    fn arc(self, arc: &Arc) -> EntityType {
        // DXF's arcs run anticlockwise, and its ellipses begin at the longer axis.
        let turn = if arc.is_circular() || arc.radii.x >= arc.radii.y { 0.0 } else { TAU / 4.0 };
        let first = turn - arc.start - arc.sweep.max(0.0);
        let (centre, ends) = (self.point(arc.centre), [first, first + arc.sweep.abs()]);
        if arc.is_circular() {
            let radius = self.length(arc.radii.x);
            let [start, end] = ends.map(|angle| (angle - arc.tilt).rem_euclid(TAU).to_degrees());
            return match arc.is_whole() {
                true => EntityType::Circle(entities::Circle::new(centre, radius)),
                false => EntityType::Arc(entities::Arc::new(centre, radius, start, end)),
            };
        }
        let axis = DVec2::from_angle(-arc.tilt - turn) * arc.radii.max_element();
        let [start_parameter, end_parameter] =
            if arc.is_whole() { [0.0, TAU] } else { ends.map(|angle| angle.rem_euclid(TAU)) };
        EntityType::Ellipse(entities::Ellipse {
            center: centre,
            major_axis: Vector::new(self.length(axis.x), self.length(axis.y), 0.0),
            // The least that AutoCAD takes.
            minor_axis_ratio: (arc.radii.min_element() / arc.radii.max_element()).max(1e-6),
            start_parameter,
            end_parameter,
            ..Default::default()
        })
    }

    pub fn text(self, text: &Text) -> EntityType {
        // `%%` and `\U+` would begin control codes.
        let mut value = printable(&text.text).replace(r"\U+", r"\U+005CU+");
        if value.contains("%%") {
            value = value.replace('%', "%%%");
        }
        EntityType::Text(entities::Text {
            value,
            location: self.point(text.baseline()[0]),
            second_alignment_point: self.point(text.at),
            horizontal_text_justification: match text.anchor {
                Anchor::Start => HorizontalTextJustification::Left,
                Anchor::Middle => HorizontalTextJustification::Center,
                Anchor::End => HorizontalTextJustification::Right,
            },
            text_height: self.length(text.size * CAPITALS),
            rotation: text.angle.rem_euclid(360.0),
            ..Default::default()
        })
    }
}
