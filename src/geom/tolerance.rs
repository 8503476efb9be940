//! Every geometric tolerance. Lengths are in page pixels unless they say otherwise.

/// The longest side of a page. The tolerances below assume no larger coordinates.
pub const LARGEST_PAGE: f64 = 100_000.0;

/// A point this close to a line is on it. Far above the rounding error of page coordinates.
pub const ON_LINE: f64 = 1e-7;

/// A triangle this thin is seen edge-on, and neither shows nor hides.
pub const EDGE_ON: f64 = 4.0 * ON_LINE;

/// Surfaces this close coincide, as a share of the model's diagonal. Files commonly keep six or
/// seven digits, so faces that were made in one plane arrive about this far apart.
pub const COINCIDENT: f64 = 1e-6;

/// Surfaces farther apart than this never coincide, however closely the camera looks.
pub const COINCIDENT_ON_PAGE: f64 = 0.05;

/// The most by which a surface's slant may stretch the depth within which others coincide with it.
pub const STEEPEST: f64 = 100.0;

/// Planes whose slopes differ by more than this share cross; they cannot coincide.
pub const PARALLEL: f64 = 0.02;

/// Faces whose normals have a larger dot product than this, within half a degree, are in one plane.
pub const COPLANAR: f32 = 0.99996;

/// The distance of the near plane from the eye, as a share of the model's diagonal.
pub const NEAR_PLANE: f64 = 1e-6;

/// How far beside a line its surroundings are examined. Wider than the cracks that rounding in a
/// file leaves between faces, so that hidden lines do not show through them.
pub const BESIDE_LINE: f64 = 2e-3;

/// The shortest stretch of a line that is shown or hidden on its own.
pub const SPECK: f64 = 0.02;

/// The stretch at each end of a line of this length that goes the way of its neighbour. Without
/// it, every spoke of a huge fan would have to be tested against all others at the hub.
pub fn line_end(length: f64) -> f64 {
    SPECK.max(length / 4000.0)
}

/// How far the chords or cubics that stand for a curve may stray from it.
pub const FLATNESS: f64 = 0.01;

/// How far the cubics of a smooth stroke may stray from it, in widths of its pen.
pub const CURVE_FIT: f64 = 0.25;

/// The same for a slice, whatever its pen: a hundredth of a millimetre.
pub const CUTTER_FIT: f64 = 0.038;

/// A vertex this near to a circle or sphere is on it, as a share of the model's diagonal.
pub const ON_RIM: f64 = 1e-5;

/// Ellipses this close are one.
pub const SAME_ELLIPSE: f64 = 0.05;

/// A circle whose image has a shorter semi-axis than this is seen edge-on.
pub const THINNEST_ELLIPSE: f64 = 0.25;

/// An edge this near to a hole's corner touches it.
pub const TOUCHING: f64 = 1e-9;

/// Lines this close are one line.
pub const SAME_LINE: f64 = 5e-3;

/// The grid on which regions are united. [`LARGEST_PAGE`] on it fits an `i32`.
pub const GRID: f64 = 1.0 / 8192.0;

/// Borders of regions this close are one border.
pub const SAME_BORDER: f64 = 3.0 * GRID;

/// How far the border of a band of smooth shading may move to save points; less on a small page.
/// The strokes that close seams cover twice this.
pub const BAND_BORDER: f64 = 0.12;

/// How many times as far it may move between two bands that look nearly the same.
pub const FAINT_BORDER: f64 = 5.0;

/// A region thinner than this, and longer than a pixel, is a glimpse through a slit.
pub const HAIRLINE: f64 = 0.02;

/// A long region thinner than this is a stripe, whose width the usual grid of a file would change by a fifth.
pub const STRIPE: f64 = 0.25;

/// Images smaller than this, in diagonals of the model, are of a point or a line seen end-on.
pub const SMALLEST_IMAGE: f64 = 1e-9;

/// How far a vertex may be off its cylinder, as a share of the radius, besides what rounding does.
pub const ROUNDNESS: f64 = 5e-4;

/// Diameters that differ by less than this share are one.
pub const SAME_BORE: f64 = 5e-3;

/// Axes this close, as a share of the model's diagonal, are one.
pub const COAXIAL: f64 = 1e-3;

/// The widest gap, as a share of the model's diagonal, that may be a crack whatever the file's
/// precision. It is a tenth of a pixel on the usual page.
pub const HAIRLINE_CRACK: f64 = 1e-4;

/// A corner that turns by less than this share of its polygon's area lies on a straight side.
pub const STRAIGHT_CORNER: f64 = 1e-2;

/// Texels smaller than this on the page are averaged with their neighbours before tracing.
pub const FINEST_TEXEL: f64 = 0.9;

/// How far a border that is traced in a texture may move to save points, and one between like colours.
pub const TRACE: f64 = 0.2;
pub const FAINT_TRACE: f64 = 0.6;

/// A soft border in a texture that is wider than this gets a band of the colour between its sides.
pub const SOFT_BORDER: f64 = 8.0;

/// A piece smaller than this takes the one colour that a texture has at its middle.
pub const UNTRACED: f64 = 1.0;

/// Where a texture repeats more closely than this, its mean colour is painted.
pub const SMALLEST_REPEAT: f64 = 2.5;

/// Bands of a field, and those of each channel of blended colours, are joined to be about this wide.
pub const NARROWEST_BAND: f64 = 1.0;
pub const NARROWEST_BLEND: f64 = 2.5;

/// A corner of a cutout this near to an edge of its triangle, on the page where it is cut, is on it.
pub const ON_CUT_EDGE: f64 = 4.0 * GRID;

/// Cuts of an edge that are this close, as a share of its length, are one.
pub const SAME_CUT: f64 = 2e-5;

/// No one divides a round surface so coarsely that it is off by this share of the model's diagonal, so
/// a few equal edges that would sag by more are a polygon's sides.
pub const DEEPEST_SAG: f64 = 0.002;
