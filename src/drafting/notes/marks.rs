//! The lines, arrowheads and text that notes are made of.

use glam::DVec2;
use indexmap::IndexMap;

use crate::color::Color;
use crate::drafting::spec::Spec;
use crate::drawing::{
    Anchor, Arc, Block, CAPITALS, Dash, FillGroup, Fills, Layer, Marks, Paths, Pen, Seam,
    StrokeGroup, Strokes, Text, is_latex,
};
use crate::geom::{Lists, Rect};

/// The usual font size, in millimetres, as are the other sizes here.
pub const TEXT: f64 = 3.5;
/// The length of an arrowhead.
pub const ARROW: f64 = 3.0;

/// What a line is for. Each has its own layer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Frame,
    TitleBlock,
    Dimensions,
    HoleLeaders,
    HolePositions,
    HoleTable,
    Symbols,
    Leaders,
    HiddenLeaders,
    Balloons,
    PartsList,
    Trails,
    Box,
    BoxGrid,
    CentreLines,
    CuttingLine,
    CuttingLineEnds,
    ColorBar,
}

impl Purpose {
    /// Its name, and its width and pattern after ISO 128.
    fn pen(self) -> (&'static str, f64, Dash) {
        match self {
            Self::Frame => ("frame", 0.7, Dash::Solid),
            Self::TitleBlock => ("title block", 0.25, Dash::Solid),
            Self::Dimensions => ("dimensions", 0.25, Dash::Solid),
            Self::ColorBar => ("colour bar scale", 0.25, Dash::Solid),
            Self::HoleLeaders => ("hole leaders", 0.25, Dash::Solid),
            Self::HolePositions => ("hole positions", 0.25, Dash::Solid),
            Self::HoleTable => ("hole table", 0.25, Dash::Solid),
            Self::Symbols => ("symbols", 0.28, Dash::Solid),
            Self::Leaders => ("leaders", 0.25, Dash::Solid),
            Self::HiddenLeaders => ("hidden leaders", 0.25, Dash::Dotted),
            Self::Balloons => ("balloons", 0.25, Dash::Solid),
            Self::PartsList => ("parts list", 0.25, Dash::Solid),
            Self::Trails => ("trails", 0.25, Dash::Dashed),
            Self::Box => ("box", 0.2, Dash::Solid),
            Self::BoxGrid => ("box grid", 0.13, Dash::Dotted),
            Self::CentreLines => ("centre lines", 0.18, Dash::Chain),
            Self::CuttingLine => ("cutting line", 0.25, Dash::Chain),
            Self::CuttingLineEnds => ("cutting line ends", 0.5, Dash::Solid),
        }
    }
}

/// What a new note must keep clear of.
#[derive(Clone, Default)]
pub struct Obstacles {
    pub texts: Vec<Rect>,
    pub lines: Vec<[DVec2; 2]>,
    /// Lines that a leader may cross.
    pub faint: Vec<[DVec2; 2]>,
}

/// Notes on a page. All their marks but swatches are strokes, so that a pen can draw them.
pub struct Notes {
    /// Pixels to a millimetre of the notes' own sizes.
    pub mm: f64,
    color: Color,
    lines: IndexMap<Purpose, Paths>,
    texts: Vec<Text>,
    /// For some of the texts, a better guess at the room that they take than their letters give.
    rooms: IndexMap<usize, Rect>,
    swatches: Vec<(Color, Lists<DVec2>)>,
}

impl Notes {
    pub fn new(spec: &Spec) -> Self {
        Self {
            mm: spec.millimetre(),
            color: spec.color,
            lines: IndexMap::new(),
            texts: Vec::new(),
            rooms: IndexMap::new(),
            swatches: Vec::new(),
        }
    }

    pub fn line(&mut self, purpose: Purpose, points: impl IntoIterator<Item = DVec2>) {
        self.lines.entry(purpose).or_default().push_polyline(points);
    }

    pub fn rectangle(&mut self, purpose: Purpose, rect: Rect) {
        self.line(purpose, rect.corners().into_iter().chain([rect.min]));
    }

    /// A patch of colour, under the lines.
    pub fn swatch(&mut self, rect: Rect, color: Color) {
        self.swatches.push((color, [rect.corners()].into_iter().collect()));
    }

    pub fn circle(&mut self, purpose: Purpose, centre: DVec2, radius: f64) {
        self.lines.entry(purpose).or_default().push_arc(Arc::circle(centre, radius));
    }

    /// A head that points along the unit vector `way`, inked in by strokes side by side.
    pub fn arrowhead(&mut self, purpose: Purpose, tip: DVec2, way: DVec2, length: f64) {
        let base = |across: f64| tip + (way.perp() * across / 7.0 - way) * length * self.mm;
        self.line(purpose, [tip, base(-1.0), base(1.0), tip, base(-0.45), base(0.45), tip]);
    }

    /// Level text whose capitals have their middle at the height of `at`.
    pub fn text(&mut self, text: &str, at: DVec2, anchor: Anchor, size: f64) {
        let at = at + DVec2::Y * size * self.mm * CAPITALS / 2.0;
        self.turned_text(text, at, anchor, size, 0.0);
    }

    /// Text on a baseline through `at`, at `angle` degrees anticlockwise.
    pub fn turned_text(&mut self, text: &str, at: DVec2, anchor: Anchor, size: f64, angle: f64) {
        let (text, size, color) = (text.into(), size * self.mm, self.color);
        self.texts.push(Text { text, latex: false, at, anchor, size, angle, color });
    }

    /// A user's label, which alone may be LaTeX.
    pub fn label(&mut self, text: &str, at: DVec2, anchor: Anchor, room: Rect) {
        self.text(text, at, anchor, TEXT);
        self.texts.last_mut().expect("just added").latex = is_latex(text);
        self.rooms.insert(self.texts.len() - 1, room);
    }

    /// Level text around `centre`, unless it would touch an earlier one.
    pub fn clear_text(&mut self, text: &str, centre: DVec2, size: f64) {
        self.text(text, centre, Anchor::Middle, size);
        if let [earlier @ .., new] = &Vec::from_iter(self.text_rooms())[..]
            && earlier.iter().any(|old| old.meets(*new))
        {
            self.texts.pop();
        }
    }

    fn text_rooms(&self) -> impl Iterator<Item = Rect> {
        self.texts.iter().enumerate().map(|(index, text)| {
            let up = -text.direction().perp() * text.size;
            let corners =
                text.baseline().into_iter().flat_map(|end| [end + up * 0.8, end - up * 0.2]);
            self.rooms.get(&index).copied().unwrap_or_else(|| Rect::around(corners))
        })
    }

    pub fn obstacles(&self) -> Obstacles {
        let mut all = Obstacles { texts: self.text_rooms().collect(), ..Obstacles::default() };
        for (purpose, paths) in &self.lines {
            let list = match purpose {
                Purpose::BoxGrid => continue,
                Purpose::Box => &mut all.faint,
                _ => &mut all.lines,
            };
            for path in paths.iter() {
                list.extend(path.points().windows(2).map(|ends| [ends[0], ends[1]]));
            }
        }
        all
    }

    pub fn append(&mut self, other: Self) {
        for (purpose, lines) in other.lines {
            self.lines.entry(purpose).or_default().append(lines);
        }
        self.rooms.extend(other.rooms.into_iter().map(|it| (self.texts.len() + it.0, it.1)));
        self.texts.extend(other.texts);
        self.swatches.extend(other.swatches);
    }

    pub fn bounds(&self) -> Rect {
        self.lines
            .values()
            .map(Paths::bounds)
            .chain(self.text_rooms())
            .fold(Rect::EMPTY, Rect::union)
    }

    pub fn layers(self) -> impl Iterator<Item = Layer> {
        let swatches = Vec::from_iter(self.swatches.iter().map(|(color, ring)| (*color, ring)));
        let groups = vec![FillGroup::of_regions("", &swatches)];
        let fills = Marks::Fills(Fills {
            groups,
            seam: Seam::new(0.0, true, DVec2::splat(self.mm * 200.0)),
            ..Fills::default()
        });
        let strokes = self.lines.into_iter().map(move |(purpose, lines)| {
            let (name, width, dash) = purpose.pen();
            let pen = Pen::new(self.color, width * self.mm, dash);
            let groups = vec![StrokeGroup { name: String::new(), lines }];
            (name, Marks::Strokes(Strokes { pen, groups }))
        });
        let layer =
            |(name, marks): (&str, _)| Layer { name: name.into(), block: Block::Notes, marks };
        (!fills.is_empty())
            .then_some(("colour bar", fills))
            .into_iter()
            .chain(strokes)
            .chain((!self.texts.is_empty()).then_some(("text", Marks::Text(self.texts))))
            .map(layer)
    }
}
