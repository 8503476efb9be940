//! The cheaper pictures that keep up with a drag.

use std::time::{Duration, Instant};

use anyhow::Result;
use meshink::{Drawing, Model, Renderer};

use super::command::{self, Command};
use crate::cli::flags::arguments::Argument;
use crate::cli::run::input;

/// A picture that takes longer to draw makes the next ones cheaper. The browser needs as long again.
const PATIENCE: Duration = Duration::from_millis(30);
/// A model with over twice as many faces is coarsened to this many.
const FACES: usize = 10_000;

/// The flags that a drag changes, and a draft need not be prepared again for.
const MOVING: [&str; 4] = ["azimuth", "elevation", "view", "zoom"];
/// The flags that cost the most.
const COSTLY: [&str; 6] = ["opacity", "occlusion", "shadows", "hidden", "wireframe", "shading"];

/// How much of the picture a draft keeps.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    /// Every flag.
    Styled,
    /// None of the costly flags.
    Plain,
    /// Not even the exact order of faces, whose cost grows with their crossings.
    Sorted,
}

/// A model prepared for the quick pictures of one look.
pub struct Draft {
    look: Vec<Argument>,
    model: Model,
    is_coarse: bool,
    detail: Detail,
    renderer: Option<Renderer>,
    /// How many pictures in a row were slow. One alone may have paid for the preparation.
    slow: u32,
}

fn look(command: &Command) -> Vec<Argument> {
    command.arguments.iter().filter(|it| !it.is_any(&MOVING)).cloned().collect()
}

impl Draft {
    pub fn new(model: &Model, command: &Command) -> Result<Self> {
        let model = command.flags.parts.apply_with(model.clone(), &command.pictures.options)?;
        let is_coarse = model.faces().tags.len() > 2 * FACES;
        let model = model.coarsened(if is_coarse { FACES } else { 2 * FACES });
        Ok(Self {
            look: look(command),
            model,
            is_coarse,
            detail: Detail::Styled,
            renderer: None,
            slow: 0,
        })
    }

    /// Whether a command differs from this draft's only in what a drag changes.
    pub fn serves(&self, command: &Command) -> bool {
        self.look == look(command)
    }

    pub fn draw(&mut self, command: &Command) -> Result<Drawing> {
        // A section cuts away the side toward the eye, so its renderer holds for one camera.
        let kept = self.renderer.take().filter(|_| command.value("section").is_none());
        let renderer = kept.map_or_else(|| self.prepare(command), Ok)?;
        let started = Instant::now();
        let drawing = renderer.draw(&command.camera())?;
        let patience = if self.detail == Detail::Styled { PATIENCE } else { 3 * PATIENCE };
        let took = started.elapsed();
        self.slow = if took > patience { self.slow + 1 } else { 0 };
        if (self.slow > 2 || took > 10 * patience) && self.detail < Detail::Sorted {
            self.detail =
                if self.detail == Detail::Styled { Detail::Plain } else { Detail::Sorted };
            self.slow = 0;
        } else {
            self.renderer = Some(renderer);
        }
        Ok(drawing)
    }

    fn prepare(&self, command: &Command) -> Result<Renderer> {
        let (mut arguments, mut model) = (command.arguments.clone(), self.model.clone());
        let mut set = |name, value| {
            command::set(&mut arguments, name, Some(Argument::valued(name, value)));
        };
        // The creases of a coarsened model are not the real one's.
        if self.is_coarse && command.value("edges").is_none_or(|it| it.contains("outline")) {
            set("edges", "silhouette,boundary");
        }
        if self.detail == Detail::Sorted {
            set("sort", "average");
            set("edges", "none");
            arguments.retain(|it| !(it.is_any(&["fill"]) && it.value() == Some("none")));
        }
        if self.detail >= Detail::Plain {
            arguments.retain(|it| !it.is_any(&COSTLY));
            model.set_opacity(&model.select(&["*".to_owned()])?, 1.0);
        }
        let Command { flags, pictures, .. } = Command::new(arguments)?;
        input::prepare(model, input::name(&flags.files.models), &flags, &pictures)
    }
}
