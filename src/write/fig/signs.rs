//! The signs of a callout, built from ASCII, since no encoding of them suits every fig2dev.

use crate::drawing::{Anchor, Text, text_width};

/// Texts that together look like this one. One that has any other character beyond ASCII stays whole.
pub fn in_ascii(text: &Text) -> Vec<Text> {
    let is_sign = |c: char| matches!(c, 'Ø' | '×' | '°');
    if text.latex || !text.text.chars().all(|c| c.is_ascii() || is_sign(c)) {
        return vec![text.clone()];
    }
    let stand_in = |c: char| match c {
        'Ø' => 'O',
        '×' => 'x',
        '°' => ' ',
        _ => c,
    };
    let plain = Text { text: text.text.chars().map(stand_in).collect(), ..text.clone() };
    let ([start, _], along) = (plain.baseline(), plain.direction());
    // Each mark with its size and rise, in font sizes.
    let marks = text.text.chars().enumerate().filter_map(|(index, c)| match c {
        'Ø' => Some((index, "/", 1.2, -0.07)),
        '°' => Some((index, "o", 0.55, 0.42)),
        _ => None,
    });
    let marks = Vec::from_iter(marks.map(|(index, mark, size, rise)| {
        let [from, to] = [index, index + 1].map(|end| text_width(&plain.text[..end], text.size));
        let at = start + along * from.midpoint(to) - along.perp() * rise * text.size;
        Text { text: mark.into(), at, anchor: Anchor::Middle, size: size * text.size, ..plain }
    }));
    [vec![plain], marks].concat()
}
