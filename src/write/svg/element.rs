//! `path` elements and their attributes, appended to a buffer.

use super::limits::{BLANKS, LONGEST_PATH};
use super::path::PathData;
use crate::color::Color;

/// Appends a path unless it is empty, and returns the length of its data.
#[inline]
pub fn push_path(out: &mut Vec<u8>, paint: &[u8], draw: impl FnOnce(&mut PathData)) -> usize {
    let start = out.len();
    out.extend_from_slice(b"<path");
    out.extend_from_slice(paint);
    out.extend_from_slice(b" d=\"");
    let mut path = PathData::new(out);
    draw(&mut path);
    let length = path.len();
    out.extend_from_slice(b"\"/>\n");
    if length == 0 {
        out.truncate(start);
    }
    length
}

/// Appends `items` in as few paths as readers allow. None may take half of [`LONGEST_PATH`].
pub fn push_paths<T>(
    out: &mut Vec<u8>,
    paint: &[u8],
    items: impl Iterator<Item = T>,
    mut draw: impl FnMut(&mut PathData, T),
) {
    let mut items = items.peekable();
    while items.peek().is_some() {
        let length = push_path(out, paint, |path| {
            while path.len() < LONGEST_PATH / 2
                && let Some(item) = items.next()
            {
                draw(path, item);
            }
        });
        if length >= LONGEST_PATH / 2 {
            out.extend(BLANKS);
        }
    }
}

#[inline]
pub fn push_color(out: &mut Vec<u8>, attribute: &str, color: Color) {
    let digits = color.0.map(|channel| [channel >> 4, channel & 15]);
    let hex = |digit: u8| b"0123456789abcdef"[usize::from(digit)];
    out.push(b' ');
    out.extend_from_slice(attribute.as_bytes());
    out.extend_from_slice(b"=\"#");
    if digits.iter().all(|[high, low]| high == low) {
        out.extend(digits.map(|[high, _]| hex(high)));
    } else {
        out.extend(digits.as_flattened().iter().map(|&digit| hex(digit)));
    }
    out.push(b'"');
}
