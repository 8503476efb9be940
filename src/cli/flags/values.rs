//! Parsers for the values of the flags that describe a picture.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3};
use meshink::{Color, Fill, LARGEST_PAGE, PIXELS_PER_MM, Page};

/// What a parser gives: the value, or what would have been right.
pub type Parsed<T> = Result<T, String>;

const LENGTH_UNITS: [(&str, f64); 5] = [
    ("px", 1.0),
    ("mm", PIXELS_PER_MM),
    ("cm", 10.0 * PIXELS_PER_MM),
    ("in", 96.0),
    ("pt", 96.0 / 72.0),
];

/// Upright, in millimetres.
const PAPERS: [(&str, [f64; 2]); 7] = [
    ("a0", [841.0, 1189.0]),
    ("a1", [594.0, 841.0]),
    ("a2", [420.0, 594.0]),
    ("a3", [297.0, 420.0]),
    ("a4", [210.0, 297.0]),
    ("a5", [148.0, 210.0]),
    ("letter", [215.9, 279.4]),
];

/// Any finite number.
pub fn number(text: &str) -> Parsed<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("{text:?} is not a number"))
}

/// A parser for values of `parse` that lie in `range`, whose ends are in `unit`.
pub fn within(
    parse: fn(&str) -> Parsed<f64>,
    range: RangeInclusive<f64>,
    unit: &'static str,
) -> impl Fn(&str) -> Parsed<f64> + Clone {
    move |text| {
        let value = Some(parse(text)?).filter(|value| range.contains(value));
        value.ok_or_else(|| format!("it must be from {} to {}{unit}", range.start(), range.end()))
    }
}

/// `N` numbers with commas between.
pub fn numbers<const N: usize>(text: &str) -> Parsed<[f64; N]> {
    let numbers: Vec<f64> = text.split(',').map(number).collect::<Parsed<_>>()?;
    numbers.try_into().map_err(|_| format!("give {N} numbers with commas between"))
}

/// `X,Y,Z`.
pub fn point(text: &str) -> Parsed<DVec3> {
    numbers(text).map(DVec3::from)
}

/// A length's number, and its unit in pixels if it has one.
fn measure(text: &str) -> Parsed<(f64, Option<f64>)> {
    let text = text.to_ascii_lowercase();
    let with_unit =
        LENGTH_UNITS.iter().find_map(|(name, unit)| Some((text.strip_suffix(name)?, Some(*unit))));
    let (digits, unit) = with_unit.unwrap_or((&text, None));
    let number = number(digits).map_err(|_| "a length is a number with px, mm, cm, in or pt")?;
    Ok((number, unit))
}

/// A length, in pixels.
pub fn length(text: &str) -> Parsed<f64> {
    measure(text).map(|(number, unit)| number * unit.unwrap_or(1.0))
}

/// A page without its margin: by its size, or by its width alone.
pub fn page(text: &str) -> Parsed<Page> {
    let Ok((width, unit)) = measure(text) else {
        let (size, physical) = page_size(text)?;
        return Ok(Page { size: Some(size), physical, ..Page::default() });
    };
    let unit = unit.unwrap_or(1.0);
    let width = Some(width * unit).filter(|width| (1.0..=LARGEST_PAGE).contains(width));
    width.ok_or(format!("the width must be from 1 to {LARGEST_PAGE} px"))?;
    Ok(Page { width, physical: unit != 1.0, ..Page::default() })
}

/// A page's size in pixels, and whether it is physical. In `210x297mm` the unit serves both sides.
fn page_size(text: &str) -> Parsed<(DVec2, bool)> {
    let text = text.to_ascii_lowercase();
    let upright = text.strip_suffix("-landscape");
    if let Some(&(_, [width, height])) =
        PAPERS.iter().find(|(name, _)| *name == upright.unwrap_or(&text))
    {
        let size = if upright.is_some() { [height, width] } else { [width, height] };
        return Ok((DVec2::from(size) * PIXELS_PER_MM, true));
    }
    let sides = text
        .match_indices('x')
        .find_map(|(at, _)| measure(&text[..at]).ok().zip(measure(&text[at + 1..]).ok()));
    let ((width, width_unit), (height, height_unit)) =
        sides.ok_or("a size is WxH, such as 800x600 or 120mmx80mm, a width, such as 85mm, or a0 to a5 or letter, with or without -landscape")?;
    let units = DVec2::new(width_unit.or(height_unit).unwrap_or(1.0), height_unit.unwrap_or(1.0));
    let size = DVec2::new(width, height) * units;
    if size.min_element() < 1.0 || size.max_element() > LARGEST_PAGE {
        return Err(format!("each side must be from 1 to {LARGEST_PAGE} px"));
    }
    Ok((size, units != DVec2::ONE))
}

/// A CSS colour, or nothing for `none` and `transparent`.
pub fn paint(text: &str) -> Parsed<Option<Color>> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    let color =
        csscolorparser::parse(text).map_err(|_| "give a CSS colour, such as teal or '#3a7bd5'")?;
    match color.to_rgba8() {
        [r, g, b, 255] => Ok(Some(Color([r, g, b]))),
        [.., 0] => Ok(None),
        _ => Err("give an opaque colour; --opacity makes faces translucent".into()),
    }
}

/// An opaque CSS colour.
pub fn color(text: &str) -> Parsed<Color> {
    paint(text)?.ok_or_else(|| "give a colour that can be seen".into())
}

/// A CSS colour or `none`.
pub fn fill(text: &str) -> Parsed<Fill> {
    Ok(paint(text)?.map_or(Fill::None, Fill::Color))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_come_to_pixels() {
        let cases = [
            ("2", 2.0),
            ("2px", 2.0),
            ("25.4mm", 96.0),
            ("2.54CM", 96.0),
            ("1 in", 96.0),
            ("72pt", 96.0),
            ("1e1", 10.0),
            ("-.5", -0.5),
        ];
        for (text, pixels) in cases {
            assert!((length(text).unwrap() - pixels).abs() < 1e-9, "{text}");
        }
        for text in ["", "mm", "1m", "1,5", "inf", "nan", "1e999", "1mmm"] {
            assert!(length(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_size_is_physical_if_it_names_a_paper_or_a_true_unit() {
        let mm = |width, height| DVec2::new(width, height) * PIXELS_PER_MM;
        for (text, size, physical) in [
            ("800x600", DVec2::new(800.0, 600.0), false),
            ("800pxX600px", DVec2::new(800.0, 600.0), false),
            ("210x297mm", mm(210.0, 297.0), true),
            ("1inx48", DVec2::new(96.0, 48.0), true),
            ("A4", mm(210.0, 297.0), true),
            ("a3-landscape", mm(420.0, 297.0), true),
        ] {
            assert_eq!(page_size(text), Ok((size, physical)), "{text}");
        }
        for text in ["", "x", "800x", "0x600", "1x2x3", "a6", "8x6-landscape", "100001x1"] {
            assert!(page_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_paint_is_opaque_or_nothing() {
        for (text, rgb) in [
            ("teal", Some([0, 128, 128])),
            ("#F80", Some([255, 136, 0])),
            ("rgb(1 2 3)", Some([1, 2, 3])),
            ("None", None),
            ("transparent", None),
        ] {
            assert_eq!(paint(text), Ok(rgb.map(Color)), "{text}");
            assert_eq!(color(text).ok(), rgb.map(Color), "{text}");
        }
        for text in ["", "#ff000080", "reddish"] {
            assert!(paint(text).is_err(), "{text}");
        }
    }

    #[test]
    fn numbers_are_counted_and_kept_in_range() {
        assert_eq!(numbers("1, -2,3e2"), Ok([1.0, -2.0, 300.0]));
        for text in ["1,2", "1,2,3,4", "1,,3", "1 2 3", "1,2,inf"] {
            assert!(point(text).is_err(), "{text}");
        }
        let share = within(number, 0.0..=1.0, "");
        assert_eq!(
            ["-0.1", "0", "1", "1.1"].map(|it| share(it).ok()),
            [None, Some(0.0), Some(1.0), None]
        );
    }
}
