//! Drawings made by hand, and their files.

use glam::{DVec2, dvec2};
use meshink::Lists;
use meshink::color::Color;
use meshink::drawing::*;
use meshink::write::{self, Format, Options};

use crate::support::{Fig, Folder};

pub const SIZE: DVec2 = dvec2(320.0, 240.0);
pub const ORANGE: Color = Color([230, 120, 20]);
pub const TEAL: Color = Color([20, 140, 150]);
pub const AWKWARD: &str = "<a&b> \"c\" 'd' \\001 (é) Жук 屋根";

pub fn rectangle(left: f64, top: f64, right: f64, bottom: f64) -> Vec<DVec2> {
    vec![dvec2(left, top), dvec2(right, top), dvec2(right, bottom), dvec2(left, bottom)]
}

pub fn reversed(ring: Vec<DVec2>) -> Vec<DVec2> {
    ring.into_iter().rev().collect()
}

pub fn fills(name: &str, shapes: impl IntoIterator<Item = (Color, Vec<Vec<DVec2>>)>) -> Fills {
    let mut group = FillGroup { name: name.into(), ..FillGroup::default() };
    for (color, rings) in shapes {
        let first = group.rings.len() as u32;
        group.rings.append(Lists::from_iter(rings));
        let rings = first..group.rings.len() as u32;
        group.shapes.push(Shape { color, rings, opacity: 1.0, sealed: true });
    }
    Fills { groups: vec![group], ..Fills::default() }
}

pub fn line(dash: Dash, color: Color, y: f64) -> Marks {
    let lines = Lists::from_iter([[dvec2(20.0, y), dvec2(150.0, y), dvec2(300.0, y + 8.0)]]);
    let groups = vec![StrokeGroup { name: String::new(), lines: lines.into() }];
    Marks::Strokes(Strokes { pen: Pen::new(color, 2.4, dash), groups })
}

pub fn label(text: &str, at: DVec2, anchor: Anchor, angle: f64) -> Text {
    Text { text: text.into(), latex: false, at, anchor, size: 14.0, angle, color: Color::BLACK }
}

pub fn drawing(layers: impl IntoIterator<Item = (Block, Marks)>) -> Drawing {
    let layer = |(block, marks)| Layer { name: "marks".into(), block, marks };
    Drawing { size: SIZE, layers: layers.into_iter().map(layer).collect(), ..Drawing::default() }
}

/// A frame with an island in its hole, glass in two halves, lines, dots and text.
pub fn sampler() -> Drawing {
    let frame =
        vec![rectangle(20.0, 20.0, 140.0, 120.0), reversed(rectangle(50.0, 40.0, 120.0, 100.0))];
    let solid = fills(AWKWARD, [(ORANGE, frame), (TEAL, vec![rectangle(70.0, 60.0, 120.0, 80.0)])]);
    let mut glass = fills(
        "glass",
        [(Color([255, 0, 0]), 160.0, 210.5), (Color([0, 0, 255]), 210.5, 260.0)]
            .map(|(color, left, right)| (color, vec![rectangle(left, 20.0, right, 120.0)])),
    );
    let outline = Lists::from_iter([rectangle(160.0, 20.0, 260.0, 120.0)]);
    glass.glass = Some(Glass { opacity: 0.5, outline });
    let dots = vec![(dvec2(30.0, 190.0), TEAL), (dvec2(60.0, 190.0), ORANGE)];
    let texts = vec![
        label("Width 120 mm", dvec2(300.0, 225.0), Anchor::End, 0.0),
        label("Height", dvec2(290.0, 70.0), Anchor::Middle, 90.0),
    ];
    let marks = [
        Marks::Fills(solid),
        Marks::Fills(glass),
        line(Dash::Solid, Color::BLACK, 130.0),
        line(Dash::Dashed, TEAL, 142.0),
        line(Dash::Dotted, TEAL, 154.0),
        line(Dash::Chain, TEAL, 166.0),
        Marks::Dots(Dots { diameter: 12.0, dots }),
        Marks::Text(texts),
    ];
    drawing(marks.map(|marks| (Block::Model, marks)))
}

pub fn bytes(drawing: &Drawing, format: Format, options: &Options) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write::write(drawing, format, options, &mut bytes).map(|()| bytes)
}

/// A folder with the drawing as `it.svg` and so on.
pub fn saved(drawing: &Drawing, formats: &[Format]) -> Folder {
    let folder = Folder::new();
    for &format in formats {
        let bytes = bytes(drawing, format, &Options::default()).unwrap();
        folder.write(&format!("it.{}", format.extension()), bytes);
    }
    folder
}

pub fn fig(drawing: &Drawing, layers: std::ops::RangeInclusive<u16>) -> anyhow::Result<Fig> {
    let bytes = bytes(drawing, Format::Fig, &Options { layers, ..Options::default() })?;
    Ok(Fig::parse(&String::from_utf8(bytes).unwrap()))
}

pub const ALL: [Format; 4] = [Format::Svg, Format::Fig, Format::Pdf, Format::Png];
