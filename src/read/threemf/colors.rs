//! 3MF's property groups: base materials, colours, and layers of those.

use anyhow::Result;
use glam::DVec3;
use rustc_hash::FxHashMap;

use super::package::Element;
use crate::color::Color;
use crate::model::Material;
use crate::read::limits;

/// A material's index, and a colour that replaces its own.
type Look = (u32, Option<Color>);

pub struct Palette {
    /// The first is the default.
    pub materials: Vec<Material>,
    groups: FxHashMap<u32, Vec<Look>>,
    /// The group being read, and the groups that its layers come from.
    group: u32,
    layers: Vec<u32>,
    looks: usize,
}

impl Default for Palette {
    fn default() -> Self {
        let materials = vec![Material::default()];
        Self { materials, groups: FxHashMap::default(), group: 0, layers: Vec::new(), looks: 0 }
    }
}

impl Palette {
    /// Each entry of the archive numbers its groups afresh.
    pub fn forget_groups(&mut self) {
        self.groups.clear();
    }

    pub fn visit(&mut self, element: &Element) -> Result<()> {
        let look = match element.name() {
            "basematerials" | "colorgroup" | "multiproperties" => {
                self.group = element.numbers(["id"])?[0].unwrap_or_default();
                self.layers = list(&element.texts(["pids"])?[0]).collect();
                return Ok(());
            }
            "base" => {
                let [name, color] = element.texts(["name", "displaycolor"])?;
                self.materials.push(Material { name, color: parse(&color), ..Material::default() });
                (self.materials.len() as u32 - 1, None)
            }
            "color" => (0, parse(&element.texts(["color"])?[0])),
            "multi" => {
                let [indices] = element.texts(["pindices"])?;
                let layers = self.layers.iter().zip(list(&indices).chain([0; 2]));
                let looks = layers.map(|(&group, index)| self.look(Some(group), [index; 3]));
                looks.fold((0, None), |under, over| (under.0.max(over.0), over.1.or(under.1)))
            }
            _ => return Ok(()),
        };
        self.groups.entry(self.group).or_default().push(look);
        self.looks += 1;
        limits::PROPERTIES.check(self.looks)
    }

    /// The look of a triangle with these properties at its corners. Textures get the default.
    #[inline]
    pub fn look(&self, group: Option<u32>, indices: [u32; 3]) -> Look {
        let Some(group) = group.and_then(|id| self.groups.get(&id)) else { return (0, None) };
        match indices.map(|index| group.get(index as usize).copied().unwrap_or_default()) {
            [(material, Some(a)), (_, Some(b)), (_, Some(c))] => {
                let sum: DVec3 = [a, b, c].map(Color::to_unit).iter().sum();
                (material, Some(Color::from_unit(sum / 3.0)))
            }
            [first, ..] => first,
        }
    }
}

fn list(text: &str) -> impl Iterator<Item = u32> {
    text.split_whitespace().map_while(|word| word.parse().ok())
}

/// From `#RRGGBB` or `#RRGGBBAA`.
fn parse(text: &str) -> Option<Color> {
    let [red, green, blue, _] = csscolorparser::parse(text).ok()?.to_rgba8();
    Some(Color([red, green, blue]))
}
