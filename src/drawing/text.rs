//! Text, and the room that it takes.

use glam::DVec2;

use crate::color::Color;

/// One line of text in a Helvetica-like face.
#[derive(Clone, Debug)]
pub struct Text {
    /// Any characters at all.
    pub text: String,
    /// Whether it is LaTeX, for the formats that pass it on. The others show it as it is.
    pub latex: bool,
    /// The point of the baseline that `anchor` names.
    pub at: DVec2,
    /// Which point of the baseline `at` is.
    pub anchor: Anchor,
    /// The font size.
    pub size: f64,
    /// Degrees, anticlockwise as the page is seen.
    pub angle: f64,
    /// The ink.
    pub color: Color,
}

/// A point along a text's baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// Where it begins.
    Start,
    /// Halfway.
    Middle,
    /// Where it ends.
    End,
}

/// The height of capitals and digits, as a share of the font size.
pub const CAPITALS: f64 = 0.72;

/// Helvetica's advances from space to tilde, in thousandths of the font size.
const ASCII_ADVANCES: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];

/// The length of `text` in Helvetica of this size: exact for ASCII, and an estimate beyond it.
pub fn text_width(text: &str, size: f64) -> f64 {
    let advance = |c: char| match c {
        ' '..='~' => ASCII_ADVANCES[c as usize - ' ' as usize],
        '\u{300}'..='\u{36f}' => 0,
        '\u{2e80}'.. => 1000,
        _ if c.is_lowercase() => 556,
        _ => 722,
    };
    text.chars().map(|c| f64::from(advance(c))).sum::<f64>() * size / 1000.0
}

/// Whether a label is meant as LaTeX: it has `$…$`, or a command.
pub(crate) fn is_latex(label: &str) -> bool {
    let mut commands = label.split('\\').skip(1);
    label.matches('$').count() >= 2
        || commands.any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '('))
}

/// A generous guess at the length of LaTeX once it is set, for which a command is one wide letter.
pub(crate) fn typeset_width(latex: &str, size: f64) -> f64 {
    let mut in_command = false;
    let shown = latex.chars().filter_map(|c| {
        let is_name = in_command && c.is_ascii_alphabetic();
        in_command = is_name || c == '\\';
        match c {
            '\\' | '=' | '+' | '-' | '<' | '>' => Some('W'),
            _ => (!is_name && !"${}^_".contains(c)).then_some(c),
        }
    });
    1.15 * text_width(&String::from_iter(shown), size)
}

impl Text {
    /// The unit vector along the baseline.
    pub(crate) fn direction(&self) -> DVec2 {
        DVec2::from_angle(-self.angle.to_radians())
    }

    /// Where the baseline begins and ends.
    pub(crate) fn baseline(&self) -> [DVec2; 2] {
        let run = self.direction() * text_width(&self.text, self.size);
        let start = match self.anchor {
            Anchor::Start => self.at,
            Anchor::Middle => self.at - run / 2.0,
            Anchor::End => self.at - run,
        };
        [start, start + run]
    }
}
