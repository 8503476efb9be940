//! The parts that the page lists, and the `--hide` or `--only` that shows just some of them.

use anyhow::{Result, ensure};
use indexmap::{IndexMap, IndexSet};
use meshink::model::{Model, Tag};
use serde::Serialize;

use crate::cli::flags::arguments::Argument;

#[derive(Serialize)]
pub struct Listed {
    name: String,
    /// Whether any of it is drawn.
    shown: bool,
}

pub struct Parts {
    /// Each pair of part and material that the model uses.
    tags: Vec<Tag>,
    /// The names on the page, each with its places in `tags`.
    names: IndexMap<String, Vec<usize>>,
}

/// The values of `--only` and `--hide`.
struct Choice {
    only: Vec<String>,
    hide: Vec<String>,
}

impl Choice {
    /// Leaves out names that match nothing, as after a part is renamed, so that a click mends that.
    fn of(model: &Model, arguments: &[Argument]) -> Self {
        let [only, hide] = ["only", "hide"].map(|name| {
            let flags = arguments.iter().filter(|it| it.is_any(&[name]));
            let names = flags.filter_map(Argument::value).map(String::from);
            names.filter(|name| model.select(std::slice::from_ref(name)).is_ok()).collect()
        });
        Self { only, hide }
    }

    fn arguments(&self) -> impl Iterator<Item = Argument> {
        let only = self.only.iter().map(|name| Argument::valued("only", name));
        only.chain(self.hide.iter().map(|name| Argument::valued("hide", name)))
    }

    /// Its length on a command line.
    fn length(&self) -> usize {
        self.only.iter().chain(&self.hide).map(|name| " --hide ".len() + name.len()).sum()
    }
}

impl Parts {
    /// Lists the model's parts, or its materials if it is all one part.
    pub fn new(model: &Model) -> Self {
        let runs = model.elements().into_iter().flat_map(|it| it.tags.chunk_by(Tag::eq));
        let tags = Vec::from_iter(IndexSet::<Tag>::from_iter(runs.map(|run| run[0])));
        let grouped = |name_of: &dyn Fn(&Tag) -> String| {
            let mut names = IndexMap::<_, Vec<_>>::new();
            for (place, name) in tags.iter().map(name_of).enumerate() {
                names.entry(name).or_default().push(place);
            }
            names
        };
        let mut names = grouped(&|tag| model.parts()[tag.part as usize].name.clone());
        if names.len() < 2 {
            names = grouped(&|tag| model.materials()[tag.material as usize].name.clone());
        }
        // No flag can spell these, and hiding the only part would leave nothing.
        let several = names.len() > 1;
        names.retain(|name, _| several && !name.is_empty() && !name.contains('\0'));
        Self { tags, names }
    }

    /// What the page lists, as it stands under the arguments.
    pub fn listed(&self, model: &Model, arguments: &[Argument]) -> Vec<Listed> {
        let kept = self.kept(model, &Choice::of(model, arguments));
        let shown = |places: &[usize]| kept.as_ref().is_ok_and(|kept| any(kept, places));
        (self.names.iter())
            .map(|(name, places)| Listed { name: name.clone(), shown: shown(places) })
            .collect()
    }

    /// Shows or hides one of the listed names, and leaves the others as they are.
    pub fn show(
        &self,
        model: &Model,
        arguments: &mut Vec<Argument>,
        name: &str,
        shown: bool,
    ) -> Result<()> {
        ensure!(self.names.contains_key(name), "the model has no part {name:?}");
        let mut choice = Choice::of(model, arguments);
        if shown {
            self.reveal(model, &mut choice, name)?;
        } else {
            choice.hide.push(name.to_owned());
        }
        let kept = self.kept(model, &choice)?;
        let names = |shown: bool| {
            let alike = self.names.iter().filter(|(_, places)| any(&kept, places) == shown);
            alike.map(|(name, _)| name.clone()).collect()
        };
        let hiding = Choice { only: Vec::new(), hide: names(false) };
        for other in [hiding, Choice { only: names(true), hide: Vec::new() }] {
            if other.length() < choice.length() && self.kept(model, &other)? == kept {
                choice = other;
            }
        }
        arguments.retain(|it| !it.is_any(&["only", "hide"]));
        arguments.extend(choice.arguments());
        Ok(())
    }

    /// Drops whatever hides `name`, and hides one by one the others that a wildcard hid with it.
    fn reveal(&self, model: &Model, choice: &mut Choice, name: &str) -> Result<()> {
        let before = self.kept(model, choice)?;
        let spares = |pattern: &String| {
            let hidden = model.select(std::slice::from_ref(pattern));
            hidden.is_ok_and(|it| !self.names[name].iter().any(|&tag| it.contains(self.tags[tag])))
        };
        choice.hide.retain(spares);
        if !choice.only.is_empty() && !choice.only.iter().any(|only| only == name) {
            choice.only.push(name.to_owned());
        }
        let after = self.kept(model, choice)?;
        let others = self.names.iter().filter(|(_, it)| any(&after, it) && !any(&before, it));
        choice.hide.extend(others.map(|(other, _)| other.clone()).filter(spares));
        Ok(())
    }

    /// Which of the tags are drawn.
    fn kept(&self, model: &Model, choice: &Choice) -> Result<Vec<bool>> {
        let (only, hide) = (model.select(&choice.only)?, model.select(&choice.hide)?);
        let kept = |&tag| (choice.only.is_empty() || only.contains(tag)) && !hide.contains(tag);
        Ok(self.tags.iter().map(kept).collect())
    }
}

fn any(kept: &[bool], places: &[usize]) -> bool {
    places.iter().any(|&place| kept[place])
}

#[cfg(test)]
mod tests {
    use meshink::model::Part;

    use super::*;
    use crate::cli::flags::arguments::{scan, words};

    #[test]
    fn a_click_changes_one_part_and_gives_the_shorter_of_hide_and_only() {
        let builder = Model::builder([[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
        let model = (["body", "wheel1", "wheel2", "roof", "door"].into_iter())
            .fold(builder, |it, name| it.part(Part::new(name, [])).faces([[0, 1, 2]]))
            .build()
            .unwrap();
        for (before, name, shown, after) in [
            ("", "roof", false, "--hide roof"),
            ("--hide roof", "roof", true, ""),
            ("--hide gone", "roof", false, "--hide roof"),
            ("--hide wheel*", "wheel1", true, "--hide wheel2"),
            ("--hide r*", "door", false, "--hide r* --hide door"),
            ("--hide roof --hide door --hide wheel1", "wheel2", false, "--only body"),
            ("--only body", "door", true, "--only body --only door"),
            ("--only body --only wheel*", "door", true, "--hide roof"),
        ] {
            let mut arguments = scan(before.split_whitespace().map(Into::into));
            Parts::new(&model).show(&model, &mut arguments, name, shown).unwrap();
            assert_eq!(words(&arguments)[1..].join(" ".as_ref()), after, "{before}");
        }
    }
}
