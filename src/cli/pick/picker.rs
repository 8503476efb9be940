//! What the page shows, and what its edits do.

use anyhow::Result;
use indexmap::IndexMap;
use meshink::{Model, write};
use serde::{Deserialize, Serialize};

use super::command::Command;
use super::controls::{self, Control, Setting};
use super::draft::Draft;
use super::parts::{Listed, Parts};
use super::watch::Watch;
use crate::cli::flags::Flags;
use crate::cli::flags::arguments::Argument;
use crate::cli::output::advice::advised;
use crate::cli::output::report::Report;
use crate::cli::run::{input, scene};

/// What the user has done since the last picture.
#[derive(Deserialize)]
pub struct Edit {
    flags: IndexMap<String, Setting>,
    /// Names, each with whether to show it.
    parts: Vec<(String, bool)>,
    /// Whether more is coming, so that a cheaper picture will do.
    draft: bool,
}

/// All that the page shows.
#[derive(Serialize)]
pub struct Answer {
    title: String,
    pub command: String,
    svg: Option<String>,
    error: Option<String>,
    warnings: Vec<String>,
    azimuth: f64,
    elevation: f64,
    zoom: f64,
    light: [f64; 2],
    /// A sheet has its own views.
    orbits: bool,
    controls: Vec<Control>,
    /// Left out beside a draft.
    parts: Option<Vec<Listed>>,
}

/// A model as it was last read.
struct Subject {
    model: Model,
    parts: Parts,
    warnings: Vec<String>,
    draft: Option<Draft>,
}

impl Subject {
    fn read(flags: &Flags, watch: &mut Watch) -> Result<Self> {
        let (paths, report) = (&flags.files.models, Report::collecting());
        watch.reset();
        paths.iter().filter(|path| !input::is_stdin(path)).for_each(|path| watch.add(path));
        let loaded = scene::load(paths, flags, &report)?;
        loaded.files.iter().for_each(|file| watch.add(file));
        let (parts, warnings) = (Parts::new(&loaded.model), report.collected());
        Ok(Self { model: loaded.model, parts, warnings, draft: None })
    }
}

pub struct Picker {
    command: Command,
    subject: Subject,
    watch: Watch,
    /// Why the model could not be read again after its file changed.
    unreadable: Option<String>,
}

impl Picker {
    /// Fails if the model cannot be read.
    pub fn new(mut arguments: Vec<Argument>, flags: &Flags) -> Result<Self> {
        arguments.retain(|it| !it.is_any(&["pick"]));
        let mut watch = Watch::default();
        let subject = Subject::read(flags, &mut watch)?;
        let command = Command::new(arguments)?.shortened(subject.model.up);
        Ok(Self { command, subject, watch, unreadable: None })
    }

    pub fn command_line(&self) -> String {
        self.command.line()
    }

    /// Whether the model's files have changed since the last picture.
    pub fn is_stale(&self) -> bool {
        self.watch.has_changed()
    }

    /// An edit that gives no picture is not made, so the command stays that of the picture shown.
    pub fn answer(&mut self, edit: &Edit) -> Answer {
        if self.is_stale() && !edit.draft {
            let read = Subject::read(&self.command.flags, &mut self.watch);
            self.unreadable =
                read.map(|subject| self.subject = subject).err().map(|it| advised(&it));
        }
        let drawn = self.edited(edit).and_then(|command| {
            let svg = self.draw(&command, edit.draft)?;
            self.command = command;
            Ok(svg)
        });
        let Self { command, subject: Subject { model, parts, warnings, .. }, .. } = &*self;
        let (camera, options) = (command.camera(), &command.pictures.options);
        Answer {
            title: model.name.clone(),
            command: command.line(),
            error: drawn.as_ref().err().map(advised).or(self.unreadable.clone()),
            svg: drawn.ok(),
            warnings: warnings.clone(),
            azimuth: camera.azimuth,
            elevation: camera.elevation,
            zoom: camera.zoom,
            light: options.resolved_style().light,
            orbits: options.drafting.sheet.is_none(),
            controls: controls::of(command, model.up),
            parts: (!edit.draft).then(|| parts.listed(model, &command.arguments)),
        }
    }

    fn edited(&self, edit: &Edit) -> Result<Command> {
        let Subject { model, parts, .. } = &self.subject;
        let mut arguments = self.command.arguments.clone();
        for (name, setting) in &edit.flags {
            controls::apply(&mut arguments, name, setting)?;
        }
        for (name, shown) in &edit.parts {
            parts.show(model, &mut arguments, name, *shown)?;
        }
        Ok(Command::new(arguments)?.shortened(model.up))
    }

    fn draw(&mut self, command: &Command, cheaply: bool) -> Result<String> {
        let (Subject { model, draft, .. }, flags) = (&mut self.subject, &command.flags);
        let drawing = if cheaply {
            let kept = draft.take().filter(|draft| draft.serves(command));
            draft.insert(kept.map_or_else(|| Draft::new(model, command), Ok)?).draw(command)?
        } else {
            // From the start, as the command itself would, so that the bytes are the same.
            let model = flags.parts.apply_with(model.clone(), &command.pictures.options)?;
            input::prepare(model, input::name(&flags.files.models), flags, &command.pictures)?
                .draw(&command.camera())?
        };
        let mut svg = Vec::new();
        write::write(&drawing, write::Format::Svg, &flags.formats.options(), &mut svg)?;
        Ok(String::from_utf8(svg)?)
    }
}
