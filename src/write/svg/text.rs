//! Text as `text` elements.

use std::io;

use svg::Node;
use svg::node::element::{Element, Group};

use super::file::Svg;
use super::names::start_tag;
use crate::drawing::{Anchor, Text};
use crate::write::common::grid::Grid;
use crate::write::common::text::printable;

impl Svg<'_> {
    pub(super) fn texts(&mut self, layer: Group, texts: &[Text]) -> io::Result<()> {
        // Text is set in pixels: renderers mishandle font sizes in the thousands.
        let layer = layer
            .set("font-family", "Helvetica,Arial,sans-serif")
            .set("transform", format!("scale({})", self.grid.per_pixel))
            .set("xml:space", "preserve");
        self.out.put(start_tag(layer))?;
        let pixels = |length| Grid { per_pixel: 1.0 }.length(length);
        texts.iter().try_for_each(|text| {
            let (x, y) = (pixels(text.at.x), pixels(text.at.y));
            // The crate's own `Text` element would put line breaks around the words.
            let mut element = Element::new("text");
            element.append(svg::node::Text::new(printable(&text.text)));
            element.assign("x", x);
            element.assign("y", y);
            element.assign("font-size", pixels(text.size));
            element.assign("fill", text.color.to_string());
            match text.anchor {
                Anchor::Start => {}
                Anchor::Middle => element.assign("text-anchor", "middle"),
                Anchor::End => element.assign("text-anchor", "end"),
            }
            if text.angle != 0.0 {
                element.assign("transform", format!("rotate({} {x} {y})", -text.angle as f32));
            }
            self.out.put(format!("{element}\n"))
        })
    }
}
