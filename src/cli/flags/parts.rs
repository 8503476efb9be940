//! The flags that pick parts of a model and recolour them.

use std::slice;

use anyhow::{Result, anyhow, ensure};
use meshink::model::Selection;
use meshink::{Color, Model, Options};

use super::values::{self, Parsed, number, within};

#[derive(clap::Args)]
#[command(next_help_heading = "Parts")]
pub struct PartFlags {
    /// Keep only this object, group or material. Repeatable
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,

    /// Leave out this object, group or material. Repeatable
    #[arg(long, value_name = "NAME")]
    hide: Vec<String>,

    /// Give NAME a colour, over the model's own and --fill. Repeatable; the last wins
    #[arg(long, value_name = "NAME=COLOR", value_parser = named_color)]
    color: Vec<(String, Color)>,

    /// Give NAME, or everything, an opacity from 0, clear, to 1. Repeatable; the last wins
    #[arg(long, value_name = "[NAME=]A", value_parser = named_opacity, allow_negative_numbers = true)]
    opacity: Vec<(String, f64)>,
}

impl PartFlags {
    /// The model with only the chosen parts, in their colours.
    pub fn apply(&self, model: Model) -> Result<Model> {
        self.paint(self.chosen(model)?)
    }

    /// The same, unless the options need all parts. Then it is for the renderer to choose.
    pub fn apply_with(&self, model: Model, options: &Options) -> Result<Model> {
        if !needs_whole(options) {
            return self.apply(model);
        }
        select(&model, "--only", &self.only)?;
        select(&model, "--hide", &self.hide)?;
        self.paint(model)
    }

    /// Hands the choice of parts to the options that need it.
    pub fn choose_in(&self, options: &mut Options) {
        if needs_whole(options) {
            (options.step.only, options.step.hide) = (self.only.clone(), self.hide.clone());
        }
    }

    fn chosen(&self, mut model: Model) -> Result<Model> {
        if !self.only.is_empty() || !self.hide.is_empty() {
            let only = select(&model, "--only", &self.only)?;
            let hide = select(&model, "--hide", &self.hide)?;
            model = model
                .subset(|tag| (self.only.is_empty() || only.contains(tag)) && !hide.contains(tag));
            let flags = if self.hide.is_empty() { "--only" } else { "--hide" };
            ensure!(!model.is_empty(), "{flags} leaves nothing of {} to draw", model.name);
        }
        Ok(model)
    }

    fn paint(&self, mut model: Model) -> Result<Model> {
        for (name, color) in &self.color {
            model.set_color(&select(&model, "--color", slice::from_ref(name))?, *color);
        }
        for (name, opacity) in &self.opacity {
            model.set_opacity(&select(&model, "--opacity", slice::from_ref(name))?, *opacity);
        }
        Ok(model)
    }
}

/// Hidden parts count toward a kept frame, and keep their numbers in a parts list.
fn needs_whole(options: &Options) -> bool {
    options.step.keep_frame || options.drafting.balloons
}

fn select(model: &Model, flag: &str, names: &[String]) -> Result<Selection> {
    model.select(names).map_err(|error| anyhow!("{}: {flag} {error}", model.name))
}

/// A name may hold `=`, which no colour does.
fn named_color(text: &str) -> Parsed<(String, Color)> {
    let advice = "give NAME=COLOR, such as roof=red; --fill COLOR colours the whole model";
    let (name, color) = text.rsplit_once('=').ok_or(advice)?;
    Ok((name.to_owned(), values::color(color)?))
}

fn named_opacity(text: &str) -> Parsed<(String, f64)> {
    let (name, opacity) = text.rsplit_once('=').unwrap_or(("*", text));
    Ok((name.to_owned(), within(number, 0.0..=1.0, "")(opacity)?))
}
