//! DXF 2007: line work in millimetres, with a layer for each kind of line.

mod entities;
mod save;
mod tables;

use std::io::Write;

use anyhow::Result;
use dxf::entities::{Entity, EntityCommon, EntityType, ModelPoint};
use dxf::enums::{AcadVersion, DrawingUnits, Units};
use glam::DVec2;

use self::entities::Millimetres;
use super::common::prepare::{Prepared, PreparedMarks};
use super::common::runs::LineRun;
use crate::color::Color;

const MM_PER_PIXEL: f64 = 25.4 / 96.0;

/// The entity's line weight is its layer's.
const BY_LAYER: i16 = -1;

pub fn write(page: &Prepared, out: &mut dyn Write) -> Result<()> {
    // A page that was asked for in no physical length has no size of its own, but the model has.
    let per_pixel = page.model_mm.filter(|_| !page.physical).unwrap_or(MM_PER_PIXEL);
    let mm = Millimetres::new(per_pixel, page.size.y);
    let mut file = empty_file(mm, page.size);
    for layer in &page.layers {
        let mut common = EntityCommon { lineweight_enum_value: BY_LAYER, ..Default::default() };
        let pen = if let PreparedMarks::Strokes(pen, _) = layer.marks { Some(pen) } else { None };
        tables::add_layer(&mut file, layer.name, pen, mm, &mut common);
        if let Some(pen) = pen {
            common.lineweight_enum_value = tables::line_weight(pen.width * MM_PER_PIXEL);
        }
        let mut add = |specific, Color([red, green, blue])| {
            // Black is 0, which leaves the layer's colour: black on paper, white on a dark screen.
            let color_24_bit = i32::from_be_bytes([0, red, green, blue]);
            file.add_entity(Entity {
                common: EntityCommon { color_24_bit, ..common.clone() },
                specific,
            });
        };
        match &layer.marks {
            PreparedMarks::Fills(_) => unreachable!("a page is prepared for DXF without fills"),
            PreparedMarks::Strokes(pen, runs) => {
                for path in runs.iter().flat_map(LineRun::paths) {
                    mm.path(path, |entity| add(entity, pen.color));
                }
            }
            PreparedMarks::Dots(dots) => {
                for &(centre, color) in &dots.dots {
                    add(EntityType::ModelPoint(ModelPoint::new(mm.point(centre))), color);
                }
            }
            PreparedMarks::Text(texts) => texts.iter().for_each(|it| add(mm.text(it), it.color)),
        }
    }
    save::save(file, out)
}

fn empty_file(mm: Millimetres, size: DVec2) -> dxf::Drawing {
    let mut file = dxf::Drawing::new();
    let header = &mut file.header;
    // The first version whose text is UTF-8.
    header.version = AcadVersion::R2007;
    header.default_drawing_units = Units::Millimeters;
    header.drawing_units = DrawingUnits::Metric;
    header.maximum_drawing_extents = mm.point(size.with_y(0.0));
    header.maximum_drawing_limits = mm.point(size.with_y(0.0));

    // No date or random number may make the bytes differ between runs, or between time zones.
    header.creation_date = Default::default();
    header.creation_date -= header.creation_date.naive_local() - header.creation_date.naive_utc();
    header.update_date = header.creation_date;
    header.creation_date_universal = Default::default();
    header.update_date_universal = Default::default();
    header.fingerprint_guid = Default::default();
    header.version_guid = Default::default();

    file.styles_mut().for_each(|style| style.primary_font_file_name = "arial.ttf".into());
    for window in file.view_ports_mut() {
        window.view_center = mm.point(size / 2.0);
        window.view_height = mm.length(size.max_element());
    }
    file
}
