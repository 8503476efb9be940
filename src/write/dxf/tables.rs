//! Layers, line types and line weights.

use dxf::entities::EntityCommon;
use dxf::tables::{Layer, LineType};

use super::entities::Millimetres;
use crate::drawing::{Dash, Pen};

/// The only widths that a line may have, in hundredths of a millimetre.
const LINE_WEIGHTS: [i16; 23] = [
    5, 9, 13, 15, 18, 20, 25, 30, 35, 40, 50, 53, 60, 70, 80, 90, 100, 106, 120, 140, 158, 200, 211,
];

/// The weight that is nearest to a width on paper.
pub fn line_weight(millimetres: f64) -> i16 {
    let wanted = (millimetres * 100.0).round() as i16;
    LINE_WEIGHTS.into_iter().min_by_key(|weight| weight.abs_diff(wanted)).unwrap_or_default()
}

/// Adds a layer unless there is one of its name, and puts entities with `common` on it.
pub fn add_layer(
    file: &mut dxf::Drawing,
    name: &str,
    pen: Option<Pen>,
    mm: Millimetres,
    common: &mut EntityCommon,
) {
    let forbidden = |c: char| c.is_control() || r#"<>/\":;?*|,=`"#.contains(c);
    let name = if name.is_empty() { "0".into() } else { name.replace(forbidden, "_") };
    let (line_type, scale) =
        pen.and_then(|pen| line_type(file, pen, mm)).unwrap_or(("CONTINUOUS", 1.0));
    let namesake = file.layers().find(|layer| layer.name.eq_ignore_ascii_case(&name));
    common.layer = namesake.map_or(&name, |layer| &layer.name).clone();
    common.line_type_scale = scale;
    match namesake {
        Some(layer) if layer.line_type_name != line_type => {
            common.line_type_name = line_type.into()
        }
        Some(_) => {}
        None => {
            _ = file.add_layer(Layer {
                name,
                line_type_name: line_type.into(),
                ..Default::default()
            })
        }
    }
}

/// The line type of a broken pen, and the scale at which it has the pen's lengths. The names are
/// the usual ones, which some programs go by instead of the pattern.
fn line_type(file: &mut dxf::Drawing, pen: Pen, mm: Millimetres) -> Option<(&'static str, f64)> {
    let name = match pen.dash {
        Dash::Solid => return None,
        Dash::Dashed => "DASHED",
        Dash::Dotted => "DOT",
        Dash::Chain => "DASHDOT",
    };
    let lengths = Vec::from_iter(pen.pattern().into_iter().map(|length| mm.length(length)));
    let total: f64 = lengths.iter().sum();
    if let Some(known) = file.line_types().find(|line_type| line_type.name == name) {
        return Some((name, total / known.total_pattern_length));
    }
    let signed = lengths.iter().zip([1.0, -1.0].into_iter().cycle()).map(|(it, sign)| it * sign);
    file.add_line_type(LineType {
        name: name.into(),
        element_count: lengths.len() as i32,
        total_pattern_length: total,
        dash_dot_space_lengths: signed.collect(),
        ..Default::default()
    });
    Some((name, 1.0))
}
