//! The flags that the page can set, and how they stand. None of them names a file.

use anyhow::{Context, Result};
use clap::{Arg, ValueEnum};
use meshink::{Edge, Edges, Fill, Up};
use serde::{Deserialize, Serialize};

use super::command::{self, Command};
use crate::cli::flags::arguments::{Argument, definition};

/// Flags with numbers, which the page has its own ways to set.
const NUMBERS: [&str; 4] = ["azimuth", "elevation", "zoom", "light"];

/// Flags that are rows of choices, or switches, each with the section of the page that holds it.
const CONTROLS: [(&str, &str, &str); 12] = [
    ("camera", "view", "View"),
    ("camera", "up", "Up"),
    ("camera", "projection", "Projection"),
    ("faces", "shading", "Shading"),
    ("faces", "fill", "Fill"),
    ("light", "shadows", "Shadows"),
    ("light", "occlusion", "Occlusion"),
    ("light", "ground", "Ground"),
    ("lines", "edges", "Edges"),
    ("lines", "hidden", "Hidden"),
    ("lines", "wireframe", "Wireframe"),
    ("lines", "axes", "Axes"),
];

/// What the page sets a flag to.
#[derive(Deserialize, Serialize, PartialEq)]
#[serde(untagged)]
pub enum Setting {
    /// Given without a value, or left out.
    Switch(bool),
    Value(String),
}

#[derive(Serialize)]
pub struct Control {
    section: &'static str,
    flag: &'static str,
    label: &'static str,
    /// A switch has none.
    choices: Vec<Choice>,
    /// How it stands, which may be none of the choices.
    setting: Setting,
}

#[derive(Serialize)]
struct Choice {
    label: String,
    setting: Setting,
}

/// Applies what the page has set, unless that is no flag of the page's.
pub fn apply(arguments: &mut Vec<Argument>, name: &str, setting: &Setting) -> Result<()> {
    let mut offered = NUMBERS.into_iter().chain(CONTROLS.map(|(_, flag, _)| flag));
    let name = (offered.find(|&flag| flag == name && definition(flag).is_some()))
        .with_context(|| format!("the page cannot set --{name}"))?;
    let flag = match setting {
        Setting::Switch(on) => on.then_some(Argument::Flag(name, None)),
        Setting::Value(value) => Some(Argument::valued(name, value)),
    };
    command::set(arguments, name, flag);
    Ok(())
}

/// The controls as they stand in a command, for a model that has `up` upward.
pub fn of(command: &Command, up: Up) -> Vec<Control> {
    let control = |(section, flag, label)| {
        let choices = choices(flag, definition(flag)?, command);
        Some(Control { section, flag, label, choices, setting: setting(flag, command, up) })
    };
    CONTROLS.into_iter().filter_map(control).collect()
}

fn choices(flag: &str, definition: &Arg, command: &Command) -> Vec<Choice> {
    let choice = |label: &str, value: &str| Choice {
        label: label.to_owned(),
        setting: Setting::Value(value.to_owned()),
    };
    let mut names: Vec<String> = match flag {
        "edges" => ["outline", "silhouette", "mesh", "none"].map(String::from).into(),
        "fill" => ["white", "none"].map(String::from).into(),
        _ if !definition.get_action().takes_values() => return Vec::new(),
        _ => definition.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect(),
    };
    // What was given on the command line stays in sight while it holds.
    names.extend(
        command.value(flag).filter(|it| !names.iter().any(|name| name == it)).map(String::from),
    );
    let own =
        (flag == "fill").then(|| Choice { label: "model".into(), setting: Setting::Switch(false) });
    own.into_iter().chain(names.iter().map(|name| choice(name, name))).collect()
}

/// A flag's value, or the one that has the effect of its default.
fn setting(flag: &str, command: &Command, up: Up) -> Setting {
    fn name(value: impl ValueEnum) -> Option<String> {
        Some(value.to_possible_value()?.get_name().to_owned())
    }
    let (style, camera) = (command.pictures.options.resolved_style(), command.camera());
    let usual = || match flag {
        "up" => name(up),
        "projection" => name(camera.projection),
        "shading" => name(style.shading),
        "hidden" => name(style.hidden),
        "fill" => (style.fill == Fill::None).then(|| "none".into()),
        "edges" if style.edges == Edges::NONE => Some("none".into()),
        "edges" => style.edges.has(Edge::Crease).then(|| "outline".into()),
        _ => None,
    };
    let is_given = || command.arguments.iter().any(|it| it.is_any(&[flag]));
    let value = command.value(flag).map(String::from).or_else(usual);
    value.map_or_else(|| Setting::Switch(is_given()), Setting::Value)
}
