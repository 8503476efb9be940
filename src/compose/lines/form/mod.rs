//! The lines that give a scanned or sculpted shape its eyes, ears and folds.
//!
//! They are apparent ridges (Judd, Durand and Adelson 2007): where the normal turns fastest across the
//! page. They are sought in a smoothed map of the normals that are seen, so the detail follows the pen
//! and the page, not the mesh, and nothing that is hidden is found.

mod normal_map;
mod ridges;

use glam::DVec2;

use super::chain::polylines;
use super::hatch::stroke_layer;
use crate::compose::body_view::BodyView;
use crate::compose::edges::Edge;
use crate::compose::line_kind::LineKind;
use crate::compose::occluder::Overpaint;
use crate::drawing::{Block, Dash, Layer, Marks};
use crate::geom::{Lists, length, simplify_line};
use normal_map::NormalMap;

/// The shortest stroke, in line widths and in cells of the map.
const SHORTEST: f64 = 14.0;
const FEWEST_CELLS: f64 = 9.0;
/// How often a stroke is smoothed.
const SMOOTHING: usize = 8;

/// The layer of a body's form lines, which keep clear of the solid lines that are `drawn` already.
pub fn layer(shown: &BodyView, above: &Overpaint, drawn: &[Layer]) -> Option<Layer> {
    let style = shown.style;
    if !style.edges.has(Edge::Form)
        || shown.body.model.faces.tags.is_empty()
        || !shown.body.surfaces().has_organic
    {
        return None;
    }
    let mut map = NormalMap::new(shown)?;
    for layer in
        drawn.iter().filter(|layer| layer.block == shown.block && layer.block < Block::Wireframe)
    {
        if let Marks::Strokes(strokes) = &layer.marks
            && strokes.pen.dash == Dash::Solid
            && layer.name != Edge::Mesh.name()
        {
            let paths = strokes.groups.iter().flat_map(|group| group.lines.iter());
            paths.for_each(|path| map.clear_along(&path.flattened()));
        }
    }
    map.smooth();
    let shortest = (SHORTEST * style.line_width).max(FEWEST_CELLS * map.cell);
    let mut segments = Vec::new();
    for line in ridges::find(&map).iter().filter(|line| length(line) >= shortest) {
        let mut line = smoothed(line);
        simplify_line(&mut line, 0.05 * style.line_width);
        segments.extend(line.windows(2).flat_map(|ends| above.spared([ends[0], ends[1]])));
    }
    let lines: Lists<DVec2> = polylines(&segments);
    Some(stroke_layer(Edge::Form.name(), style.pen(LineKind::Edge(Edge::Form)), lines, shown))
}

/// A line without the jitter of the cells that it was found in.
fn smoothed(line: &[DVec2]) -> Vec<DVec2> {
    let mut line = line.to_vec();
    for _ in 0..SMOOTHING {
        let inner: Vec<_> =
            line.windows(3).map(|near| near[1].midpoint(near[0].midpoint(near[2]))).collect();
        line[1..=inner.len()].copy_from_slice(&inner);
    }
    line
}
