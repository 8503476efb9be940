//! A FIG 3.2 file, read by its specification.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use resvg::tiny_skia::{FillRule, Paint, PathBuilder, Transform};

use super::{Image, Polyline, Rgb};

/// 1200 units and 96 pixels to the inch.
const UNITS_PER_PIXEL: f64 = 12.5;

pub struct Fig {
    /// In pixels, from the box that marks the page.
    pub size: DVec2,
    /// The user colours, by number.
    pub colors: BTreeMap<i32, Rgb>,
    /// In file order.
    pub objects: Vec<Object>,
}

/// A polyline, polygon, ellipse, arc or text.
#[derive(Clone, Debug, Default)]
pub struct Object {
    /// 1 is an ellipse, 2 a polyline or polygon, 4 a text and 5 an arc.
    pub code: i32,
    pub depth: i32,
    /// 0 is solid, 1 dashed and 2 dotted.
    pub style: i32,
    pub thickness: i32,
    pub fill: Option<Rgb>,
    /// In pixels. Curves are traced, but a dot has only its centre and a text its anchor.
    pub points: Polyline,
    pub text: Option<String>,
    /// The comments that name the compounds around it, outermost first.
    pub compounds: Vec<String>,
}

/// The order in which a reader paints objects of equal depth, which the format leaves open.
#[derive(Clone, Copy, Debug)]
pub enum Ties {
    FileOrder,
    Reversed,
}

impl Fig {
    pub fn parse(source: &str) -> Self {
        assert!(source.starts_with("#FIG 3.2"));
        let mut lines = source.lines();
        let header: Vec<_> = lines.by_ref().filter(|line| !line.starts_with('#')).take(8).collect();
        assert_eq!((header[2], header[7]), ("Inches", "1200 2"));

        let mut fig = Self { size: DVec2::ZERO, colors: BTreeMap::new(), objects: Vec::new() };
        let (mut comment, mut compounds) = ("", Vec::new());
        while let Some(line) = lines.next() {
            if let Some(text) = line.strip_prefix('#') {
                comment = text.trim();
                continue;
            }
            let fields: Vec<_> = line.split_whitespace().collect();
            let int = |index: usize| fields[index].parse::<i32>().unwrap();
            let real = |index: usize| fields[index].parse::<f64>().unwrap();
            let point = |index| dvec2(int(index).into(), int(index + 1).into()) / UNITS_PER_PIXEL;
            let mut object =
                Object { code: int(0), compounds: compounds.clone(), ..Object::default() };
            match int(0) {
                0 => {
                    assert!(fig.objects.is_empty() && (32..=543).contains(&int(1)), "{line}");
                    let [_, r, g, b] =
                        u32::from_str_radix(&fields[2][1..], 16).unwrap().to_be_bytes();
                    fig.colors.insert(int(1), [r, g, b]);
                }
                kind @ (1 | 2 | 5) => {
                    (object.style, object.thickness, object.depth) = (int(2), int(3), int(6));
                    assert!(matches!(int(8), -1 | 20), "a tint or pattern: {line}");
                    object.fill = (int(8) == 20).then(|| fig.color(int(5)));
                    object.points = match kind {
                        1 if object.fill.is_some() => vec![point(12)],
                        1 => ellipse(point(12), point(14), real(11)),
                        5 => {
                            let centre = dvec2(real(14), real(15)) / UNITS_PER_PIXEL;
                            arc(centre, [16, 18, 20].map(point), int(11) == 0)
                        }
                        _ => points(&fields[16..], &mut lines, int(15) as usize),
                    };
                    if (kind, int(1)) == (2, 2) {
                        fig.size = object.points[2];
                    }
                    // The page is marked by a box that has neither line nor fill.
                    if object.thickness > 0 || object.fill.is_some() {
                        fig.objects.push(object);
                    }
                }
                4 => {
                    (object.depth, object.points) = (int(3), vec![point(11)]);
                    let text = line.splitn(14, ' ').last().unwrap();
                    object.text = Some(text.strip_suffix("\\001").unwrap().into());
                    fig.objects.push(object);
                }
                6 => compounds.push(comment.to_string()),
                -6 => drop(compounds.pop().expect("an open compound")),
                _ => panic!("an unknown object: {line}"),
            }
            comment = "";
        }
        assert!(compounds.is_empty(), "an unclosed compound");
        assert!(fig.objects.iter().all(|object| (0..=999).contains(&object.depth)));
        fig
    }

    fn color(&self, number: i32) -> Rgb {
        match number {
            // The first eight count in binary, from black through blue to white.
            0..8 => [4, 2, 1].map(|bit| if number & bit == 0 { 0 } else { 255 }),
            _ => self.colors[&number],
        }
    }

    pub fn fills(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| object.fill.is_some())
    }

    pub fn strokes(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| object.fill.is_none() && object.thickness > 0)
    }

    pub fn lines(&self) -> Vec<Polyline> {
        self.strokes().map(|object| object.points.clone()).collect()
    }

    /// The filled polygons alone, each pixel with the colour at its centre.
    pub fn fill_image(&self, size: DVec2, ties: Ties) -> Image {
        let mut polygons: Vec<_> = self.fills().collect();
        if let Ties::Reversed = ties {
            polygons.reverse();
        }
        polygons.sort_by_key(|polygon| -polygon.depth);
        let mut image = Image::blank(size);
        for polygon in polygons {
            let mut path = PathBuilder::new();
            path.move_to(polygon.points[0].x as f32, polygon.points[0].y as f32);
            polygon.points.iter().for_each(|point| path.line_to(point.x as f32, point.y as f32));
            let [r, g, b] = polygon.fill.unwrap();
            let mut paint = Paint { anti_alias: false, ..Paint::default() };
            paint.set_color_rgba8(r, g, b, 255);
            let path = path.finish().unwrap();
            image.0.fill_path(&path, &paint, FillRule::EvenOdd, Transform::identity(), None);
        }
        image
    }
}

/// Reads `count` points from what is left of an object's line, and from the lines after it.
fn points<'a>(rest: &[&'a str], lines: &mut std::str::Lines<'a>, count: usize) -> Polyline {
    let mut fields = rest.to_vec();
    while fields.len() < 2 * count {
        fields.extend(lines.next().unwrap().split_whitespace());
    }
    assert_eq!(fields.len(), 2 * count);
    let pixels = |field: &str| f64::from(field.parse::<i32>().unwrap()) / UNITS_PER_PIXEL;
    fields.chunks(2).map(|pair| dvec2(pixels(pair[0]), pixels(pair[1]))).collect()
}

/// The points at even steps from 0 to 1.
fn traced(point: impl Fn(f64) -> DVec2) -> Polyline {
    (0..=256).map(|step| point(f64::from(step) / 256.0)).collect()
}

/// `angle` runs anticlockwise as the page is seen.
fn ellipse(centre: DVec2, radii: DVec2, angle: f64) -> Polyline {
    traced(|share| {
        centre + DVec2::from_angle(-angle).rotate(DVec2::from_angle(share * TAU) * radii)
    })
}

fn arc(centre: DVec2, [start, middle, end]: [DVec2; 3], clockwise: bool) -> Polyline {
    let sign = if clockwise { 1.0 } else { -1.0 };
    let turn = |to: DVec2| (sign * (start - centre).angle_to(to - centre)).rem_euclid(TAU);
    assert!(turn(middle) < turn(end), "an arc that misses its middle point");
    traced(|share| centre + DVec2::from_angle(sign * share * turn(end)).rotate(start - centre))
}
