//! Turns 3D models into exact vector drawings.
//!
//! [`read`] gives a [`Model`], a [`Renderer`] makes [`Drawing`]s of it, and [`write`](mod@write)
//! turns those into files. This is `cargo run --example house`:
//!
//! ```
#![doc = include_str!("../examples/house.rs")]
//! ```

pub mod color;
mod compose;
mod drafting;
pub mod drawing;
mod error;
mod geom;
mod lazy;
pub mod model;
mod options;
pub mod read;
mod renderer;
mod scene;
mod texture;
mod view;
mod visibility;
mod warning;
pub mod write;

pub use color::Color;
pub use compose::{
    Colormap, Edge, Edges, Field, Fill, Hidden, LineKind, PenChoice, Resolved as ResolvedStyle,
    Shading, Sort, Style,
};
pub use drafting::{Arrangement, Drafting, Label, SheetContents};
pub use drawing::Drawing;
pub use error::{Error, Remedy};
pub use geom::Lists;
pub use geom::tolerance::LARGEST_PAGE;
pub use model::{Model, Up};
pub use options::Options;
pub use renderer::Renderer;
pub use scene::{Bore, Countersink, Hole, Move, Outline, Section, Step, find_holes};
pub use view::{Camera, NamedView, PIXELS_PER_MM, Page, Projection, Scale, Unit};
pub use warning::{EmptyCause, SpeckCause, Warning};
