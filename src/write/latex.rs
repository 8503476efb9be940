//! Text for LaTeX to set over a PDF, in a file that is used as those of Inkscape are.

use std::io::Write;

use anyhow::{Result, ensure};

use super::common::prepare::Prepared;
use super::common::text::{latex_source, printable};
use crate::color::Color;
use crate::drawing::{Anchor, Drawing, Marks, Text};

const POINTS_PER_PIXEL: f64 = 72.0 / 96.0;
/// Text of this many points or more is set in the document's own size.
const USUAL_SIZE: f64 = 9.5;

/// Whether LaTeX is to set a text. With no package loaded it knows few letters beyond ASCII, and
/// stops at any other; such text stays in the PDF.
fn is_set(text: &Text) -> bool {
    let is_known = |c| matches!(c, ' '..='~' | 'µ' | '°' | '±' | 'À'..='ÿ') && !"ÐÞðþ".contains(c);
    text.latex || printable(&text.text).chars().all(is_known)
}

/// The drawing without the text that LaTeX sets.
pub fn underlay(drawing: &Drawing) -> Drawing {
    let mut drawing = drawing.clone();
    for layer in &mut drawing.layers {
        if let Marks::Text(texts) = &mut layer.marks {
            texts.retain(|text| !is_set(text));
        }
    }
    drawing
}

/// Fails unless `\includegraphics` would take a file's name as no more than that.
pub fn check_pdf_name(name: &str) -> Result<()> {
    let is_special = |c: char| c.is_control() || "\\{}%#$&^~\"|`".contains(c);
    ensure!(!name.contains(is_special), "LaTeX cannot include a file with the name {name:?}");
    Ok(())
}

/// A picture that holds the file `pdf`, and the page's text over it.
pub fn write(page: &Prepared, pdf: &str, out: &mut dyn Write) -> Result<()> {
    check_pdf_name(pdf)?;
    let (width, height) = (page.size.x, page.size.y / page.size.x);
    let mut lines = vec![
        "%% Made by meshink. Needs \\usepackage{graphicx}; use it with \\input.".to_owned(),
        "%% Before that, \\def\\svgwidth{\\columnwidth} or \\def\\svgscale{0.5} scales the picture.".into(),
        r"\begingroup".into(),
        r"\providecommand\color[2][]{}".into(),
        format!(r"\setlength\unitlength{{{:.3}bp}}", width * POINTS_PER_PIXEL),
        r"\ifx\svgscale\undefined\else\setlength\unitlength{\svgscale\unitlength}\fi".into(),
        r"\ifx\svgwidth\undefined\else\setlength\unitlength{\svgwidth}\fi".into(),
        r"\global\let\svgwidth\undefined\global\let\svgscale\undefined".into(),
        format!(r"\begin{{picture}}(1,{height:.5})"),
        format!(r"\put(0,0){{\includegraphics[width=\unitlength]{{{pdf}}}}}"),
    ];
    for text in page.texts().filter(|text| is_set(text)) {
        let (x, y) = (text.at.x / width, height - text.at.y / width);
        lines.push(format!(r"\put({x:.5},{y:.5}){{{}}}", boxed(text)));
    }
    lines.extend([r"\end{picture}", r"\endgroup", ""].map(String::from));
    Ok(out.write_all(lines.join("%\n").as_bytes())?)
}

/// A box of no size, whose reference point is the text's anchor.
fn boxed(text: &Text) -> String {
    let mut style = String::new();
    let points = text.size * POINTS_PER_PIXEL;
    if points < USUAL_SIZE {
        style += &format!(r"\fontsize{{{0}}}{{{0}}}\selectfont", points.round().max(5.0));
    }
    if text.color != Color::BLACK {
        let [red, green, blue] = text.color.to_unit().to_array();
        style += &format!(r"\color[rgb]{{{red:.3},{green:.3},{blue:.3}}}");
    }
    let side = match text.anchor {
        Anchor::Start => "lb",
        Anchor::Middle => "b",
        Anchor::End => "rb",
    };
    let words = if text.latex { latex_source(&text.text) } else { escaped(&text.text) };
    let level = format!(r"\makebox(0,0)[{side}]{{\smash{{{style}{{}}{words}}}}}");
    if text.angle == 0.0 { level } else { format!(r"\rotatebox{{{:.2}}}{{{level}}}", text.angle) }
}

/// LaTeX that prints `text` as it is, in any font encoding and language.
fn escaped(text: &str) -> String {
    let spelt = |c: char| match c {
        '%' | '#' | '&' | '{' | '}' => format!(r"\{c}"),
        // The usual text font has other signs in these places, or none.
        '\\' | '$' | '_' | '^' | '~' | '"' | '<' | '>' | '|' => {
            format!(r"{{\ttfamily\char{}}}", u32::from(c))
        }
        '`' => r"\textasciigrave{}".into(),
        '\'' => r"\textquotesingle{}".into(),
        ' ' => r"\ ".into(),
        // These would join into dashes and quotes.
        '-' | ',' => format!("{c}{{}}"),
        _ => c.into(),
    };
    printable(text).chars().map(spelt).collect()
}
