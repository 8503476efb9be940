//! Picks elements by the names of their parts and materials.

use anyhow::{Result, bail};
use indexmap::IndexSet;
use wildmatch::WildMatchPattern;

use super::{Elements, Model, Part, Tag};

/// `*` is the only wildcard; no command line can hold the NUL that would match one character.
type Pattern = WildMatchPattern<'*', '\0'>;

/// Some of a model's parts and materials.
#[derive(Clone, Debug)]
pub struct Selection {
    parts: Vec<bool>,
    materials: Vec<bool>,
}

impl Selection {
    /// Whether the tag's part or its material is selected.
    pub fn contains(&self, tag: Tag) -> bool {
        self.parts[tag.part as usize] || self.materials[tag.material as usize]
    }
}

impl Part {
    /// Every name that selects the part.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases)
    }
}

impl Model {
    /// The objects, groups and materials that match any of `names`, in which `*` is a wildcard.
    ///
    /// A name that matches nothing is an error that lists the names there are.
    pub fn select(&self, names: &[String]) -> Result<Selection> {
        let mut parts = vec![false; self.parts.len()];
        let mut materials = vec![false; self.materials.len()];
        for name in names {
            let pattern = Pattern::new(name);
            let mut found = false;
            let mut mark = |selected: &mut bool, matches: bool| {
                *selected |= matches;
                found |= matches;
            };
            for (selected, part) in parts.iter_mut().zip(&self.parts) {
                mark(selected, part.names().any(|name| pattern.matches(name)));
            }
            for (selected, material) in materials.iter_mut().zip(&self.materials) {
                mark(selected, pattern.matches(&material.name));
            }
            if !found {
                bail!("{name:?} matches nothing; {}", self.known_names());
            }
        }
        Ok(Selection { parts, materials })
    }

    fn known_names(&self) -> String {
        let parts = listed(self.parts.iter().flat_map(Part::names));
        let materials = listed(self.materials.iter().map(|material| &material.name));
        match (parts.is_empty(), materials.is_empty()) {
            (true, true) => "it has no named parts or materials".to_owned(),
            (false, true) => format!("its parts are: {parts}"),
            (true, false) => format!("its materials are: {materials}"),
            (false, false) => format!("its parts are: {parts}; its materials are: {materials}"),
        }
    }

    /// The model with only the elements whose tags pass `keep`.
    ///
    /// Vertices, parts and materials keep their indices, so a [`Selection`] holds for both models.
    pub fn subset(&self, keep: impl Fn(Tag) -> bool) -> Self {
        let [faces, lines, points] = self.elements().map(|all| {
            let mut kept = Elements::default();
            for (corners, tag) in all.iter().filter(|(_, tag)| keep(*tag)) {
                kept.push(corners.iter().copied(), tag);
            }
            kept
        });
        let kept = || (0..self.faces.tags.len()).filter(|&face| keep(self.faces.tags[face]));
        let corners = kept().flat_map(|face| self.faces.corners.range(face));
        Self {
            name: self.name.clone(),
            positions: self.positions.clone(),
            vertex_attributes: self.vertex_attributes.clone(),
            faces,
            face_attributes: self.face_attributes.gather(kept()),
            corner_attributes: self.corner_attributes.gather(corners),
            lines,
            points,
            parts: self.parts.clone(),
            materials: self.materials.clone(),
            members: self.members.clone(),
            ..*self
        }
    }
}

/// Names for a message: each once, and not too many.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    const MOST: usize = 40;
    let names: IndexSet<_> = names.into_iter().filter(|name| !name.is_empty()).collect();
    let shown = names.iter().take(MOST).map(|name| name.to_string());
    let more = (names.len() > MOST).then(|| format!("and {} more", names.len() - MOST));
    shown.chain(more).collect::<Vec<_>>().join(", ")
}
