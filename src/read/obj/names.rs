//! Follows `o`, `g`, `usemtl` and `mtllib` through a file, to give each element its tag.

use indexmap::IndexSet;

use crate::model::{Part, Tag};

/// A statement that names something.
pub enum Naming {
    Object(String),
    Group(String),
    Material(String),
    /// As written, since it may be one file name or several.
    Library(Vec<u8>),
}

/// The names in force, and those that elements have used.
#[derive(Default)]
pub struct Names {
    object: String,
    group: String,
    material: String,
    /// Whether an element has followed the last `g`.
    group_used: bool,
    /// The current part and material, once an element has used them.
    part_index: Option<u32>,
    material_index: Option<u32>,
    pub parts: IndexSet<Part>,
    pub materials: IndexSet<String>,
    pub libraries: IndexSet<Vec<u8>>,
}

impl Names {
    pub fn follow(&mut self, naming: Naming) {
        match naming {
            Naming::Object(name) => {
                (self.object, self.part_index) = (name, None);
                if self.group_used {
                    self.group.clear();
                }
            }
            Naming::Group(name) => {
                (self.group, self.group_used, self.part_index) = (name, false, None);
            }
            // Blender's words for no material.
            Naming::Material(name) if name == "(null)" => self.follow(Naming::Material("".into())),
            Naming::Material(name) => (self.material, self.material_index) = (name, None),
            Naming::Library(names) => drop(self.libraries.insert(names)),
        }
    }

    /// The tag of an element that stands here.
    #[inline]
    pub fn tag(&mut self) -> Tag {
        self.group_used = true;
        let part = || self.parts.insert_full(part(&self.object, &self.group)).0 as u32;
        let material = || self.materials.insert_full(self.material.clone()).0 as u32;
        Tag {
            part: *self.part_index.get_or_insert_with(part),
            material: *self.material_index.get_or_insert_with(material),
        }
    }
}

/// `g a b` is two groups by the specification, and one name with a space to many exporters.
fn part(object: &str, group: &str) -> Part {
    let unnamed = group.is_empty() || (group == "default" && !object.is_empty());
    if unnamed {
        return Part::new(object, []);
    }
    Part::new(group, group.split(' ').chain([object]))
}
