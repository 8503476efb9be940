//! Faces as filled shapes, and points as dots.

mod borders;
pub mod dots;
mod paint;
mod painter;
mod regions;

use super::body_view::BodyView;
use super::shade::Shader;
use super::style::Sort;
use crate::drawing::Layer;
use crate::visibility::Seen;

/// A body's fills, with all that they share with its lines already solved, so that the two can be
/// drawn side by side.
pub enum Filler<'a, 'b> {
    Exact(&'a BodyView<'b>, Box<Shader<'a>>, &'a Seen),
    Sorted(&'a BodyView<'b>),
}

impl<'a, 'b> Filler<'a, 'b> {
    /// None if the style paints no faces.
    pub fn new(view: &'a BodyView<'b>) -> Option<Self> {
        view.style.is_filled().then(|| match view.style.sort {
            Sort::Exact => Self::Exact(view, Box::new(Shader::new(view)), view.seen()),
            _ => Self::Sorted(view),
        })
    }

    pub fn layers(&self) -> Vec<Layer> {
        match self {
            Self::Exact(view, shader, seen) => regions::layers(view, shader, seen),
            Self::Sorted(view) => vec![painter::layer(view)],
        }
    }
}
