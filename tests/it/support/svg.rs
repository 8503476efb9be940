//! An SVG file as an independent reader understands it.

use glam::{DVec2, dvec2};
use resvg::tiny_skia::{PathSegment, Point, Transform};
use resvg::usvg;

use super::{Image, Polyline, Rgb};

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

pub struct Svg {
    pub source: String,
    /// In pixels, 96 to the inch, as are all lengths here.
    pub size: DVec2,
    /// The labels of the Inkscape layers.
    pub layers: Vec<String>,
    /// In paint order.
    pub paths: Vec<Path>,
    pub texts: Vec<Text>,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    /// Its anchor.
    pub at: DVec2,
}

#[derive(Clone, Debug)]
pub struct Path {
    /// The label of its layer.
    pub layer: String,
    /// The label, or else the id, of the innermost group that has one.
    pub group: String,
    pub fill: Option<Rgb>,
    pub stroke: Option<Rgb>,
    pub width: f64,
    pub dashed: bool,
    /// A filled path's are all closed.
    pub lines: Vec<Polyline>,
}

impl Svg {
    pub fn parse(source: &str) -> Self {
        let xml = roxmltree::Document::parse(source).unwrap();
        // Clones only repeat the shapes.
        let style_sheet = Some("use { display: none }".into());
        let options = usvg::Options { style_sheet, ..Default::default() };
        let tree = usvg::Tree::from_str(source, &options, &Default::default()).unwrap();
        let mut paths = Vec::new();
        collect(&xml, tree.root(), &[], &mut paths);
        let layers = xml.descendants().filter(|n| n.attribute((INKSCAPE, "groupmode")).is_some());
        let texts = xml.descendants().filter(|node| node.has_tag_name("text"));
        Self {
            source: source.into(),
            size: dvec2(tree.size().width().into(), tree.size().height().into()),
            layers: layers.map(|node| label(node).into()).collect(),
            paths,
            texts: texts.map(text).collect(),
        }
    }

    /// The picture as it is seen.
    pub fn image(&self) -> Image {
        self.render("")
    }

    /// The fills alone, each pixel with the colour at its centre.
    pub fn fill_image(&self) -> Image {
        self.render("* { stroke: none !important; shape-rendering: crispEdges !important }")
    }

    fn render(&self, style: &str) -> Image {
        let options = usvg::Options { style_sheet: Some(style.into()), ..Default::default() };
        let tree = usvg::Tree::from_str(&self.source, &options, &Default::default()).unwrap();
        let mut image = Image::blank(self.size);
        resvg::render(&tree, Transform::identity(), &mut image.0.as_mut());
        image
    }

    /// All its texts, in alphabetical order.
    pub fn words(&self) -> Vec<&str> {
        let mut words: Vec<_> = self.texts.iter().map(|it| it.text.as_str()).collect();
        words.sort_unstable();
        words
    }

    pub fn fills(&self) -> impl Iterator<Item = &Path> {
        self.paths.iter().filter(|path| path.fill.is_some())
    }

    pub fn strokes(&self) -> impl Iterator<Item = &Path> {
        self.paths.iter().filter(|path| path.fill.is_none())
    }

    /// The rings of all fills of one colour.
    pub fn rings(&self, color: Rgb) -> Vec<Polyline> {
        let paths = self.fills().filter(|path| path.fill == Some(color));
        paths.flat_map(|path| path.lines.clone()).collect()
    }

    /// All lines, in pen order.
    pub fn lines(&self) -> Vec<Polyline> {
        self.strokes().flat_map(|path| path.lines.clone()).collect()
    }

    /// The lines and rings of the layers that have `name` in their label.
    pub fn layer(&self, name: &str) -> Vec<Polyline> {
        let paths = self.paths.iter().filter(|path| path.layer.contains(name));
        paths.flat_map(|path| path.lines.clone()).collect()
    }
}

fn text(node: roxmltree::Node) -> Text {
    let at = ["x", "y"].map(|name| node.attribute(name).unwrap().parse().unwrap());
    Text { text: node.text().unwrap_or_default().trim().into(), at: at.into() }
}

fn label<'a>(node: roxmltree::Node<'a, '_>) -> &'a str {
    node.attribute((INKSCAPE, "label")).or(node.attribute("id")).unwrap_or_default()
}

fn collect(xml: &roxmltree::Document, group: &usvg::Group, outer: &[&str], paths: &mut Vec<Path>) {
    let element = xml.descendants().find(|node| node.attribute("id") == Some(group.id()));
    let labels: Vec<&str> = outer.iter().copied().chain(element.map(label)).collect();
    let rgb = |paint: &usvg::Paint| match paint {
        usvg::Paint::Color(color) => [color.red, color.green, color.blue],
        _ => panic!("a gradient or pattern"),
    };
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => collect(xml, inner, &labels, paths),
            usvg::Node::Path(path) => paths.push(Path {
                layer: labels.first().copied().unwrap_or_default().into(),
                group: labels.last().copied().unwrap_or_default().into(),
                fill: path.fill().map(|fill| rgb(fill.paint())),
                stroke: path.stroke().map(|stroke| rgb(stroke.paint())),
                width: (path.stroke().map_or(0.0, |stroke| stroke.width().get())
                    * path.abs_transform().sx)
                    .into(),
                dashed: path.stroke().is_some_and(|stroke| stroke.dasharray().is_some()),
                lines: polylines(path),
            }),
            _ => panic!("an image"),
        }
    }
}

fn polylines(path: &usvg::Path) -> Vec<Polyline> {
    let place = |mut point: Point| {
        path.abs_transform().map_point(&mut point);
        dvec2(point.x.into(), point.y.into())
    };
    let close = |line: &mut Polyline| {
        if line.first() != line.last() {
            line.push(line[0]);
        }
    };
    let mut lines: Vec<Polyline> = Vec::new();
    for segment in path.data().segments() {
        match segment {
            PathSegment::MoveTo(to) => lines.push(vec![place(to)]),
            PathSegment::LineTo(to) => lines.last_mut().unwrap().push(place(to)),
            PathSegment::QuadTo(a, to) => bezier(lines.last_mut().unwrap(), &[a, to].map(place)),
            PathSegment::CubicTo(a, b, to) => {
                bezier(lines.last_mut().unwrap(), &[a, b, to].map(place));
            }
            PathSegment::Close => close(lines.last_mut().unwrap()),
        }
    }
    if path.fill().is_some() {
        lines.iter_mut().for_each(close);
    }
    lines
}

/// Continues a line along a Bézier curve, by de Casteljau's construction.
fn bezier(line: &mut Polyline, controls: &[DVec2]) {
    const STEPS: u32 = 64;
    let controls = [&line[line.len() - 1..], controls].concat();
    line.extend((1..=STEPS).map(|step| {
        let (mut points, share) = (controls.clone(), f64::from(step) / f64::from(STEPS));
        while points.len() > 1 {
            points = points.windows(2).map(|pair| pair[0].lerp(pair[1], share)).collect();
        }
        points[0]
    }));
}
