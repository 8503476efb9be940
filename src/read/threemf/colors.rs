//! 3MF's property groups: base materials, mixtures of them, colours, and layers of those.

use anyhow::Result;
use glam::{DVec3, Vec2};
use rustc_hash::FxHashMap;

use super::package::Element;
use super::textures::Textures;
use crate::color::Color;
use crate::model::Material;
use crate::read::limits;
use crate::read::units::{from_linear, to_linear};

/// More layers or constituents than any printer has; it bounds the work for each property.
const MOST_LAYERS: usize = 64;

/// A material's index, and a colour that replaces its own.
type Look = (u32, Option<Color>);

/// An entry of a group.
#[derive(Clone, Copy, Default)]
struct Property {
    look: Look,
    /// Of its colour, which counts only in a layer above the first.
    alpha: f32,
    uv: Option<Vec2>,
}

/// What the group being read says of its entries.
#[derive(Default)]
struct Group {
    id: u32,
    /// The groups that its layers come from, and for each but the first whether it multiplies.
    layers: Vec<u32>,
    multiplies: Vec<bool>,
    /// The materials that it mixes.
    constituents: Vec<u32>,
    /// The material of its texture.
    textured: u32,
}

pub struct Palette {
    /// The first is the default.
    pub materials: Vec<Material>,
    pub textures: Textures,
    groups: FxHashMap<u32, Vec<Property>>,
    group: Group,
    count: usize,
}

impl Default for Palette {
    fn default() -> Self {
        let materials = vec![Material::default()];
        Self {
            materials,
            textures: Textures::default(),
            groups: FxHashMap::default(),
            group: Group::default(),
            count: 0,
        }
    }
}

impl Palette {
    /// Each entry of the archive numbers its groups afresh.
    pub fn forget_groups(&mut self) {
        self.groups.clear();
        self.textures.by_id.clear();
    }

    pub fn visit(&mut self, element: &Element) -> Result<()> {
        let (mut alpha, mut uv) = (1.0, None);
        let look = match element.name() {
            "basematerials" | "colorgroup" | "multiproperties" | "compositematerials"
            | "texture2dgroup" => {
                let [id, bases, texture] = element.numbers(["id", "matid", "texid"])?;
                let [layers, methods, mixed] =
                    element.texts(["pids", "blendmethods", "matindices"])?;
                self.group = Group {
                    id: id.unwrap_or_default(),
                    textured: texture
                        .and_then(|id| self.textures.by_id.get(&id).copied())
                        .unwrap_or(0),
                    layers: list(&layers).collect(),
                    multiplies: list(&methods).map(|it: String| it == "multiply").collect(),
                    constituents: list(&mixed)
                        .map(|index| self.corners(bases, [index; 3]).material)
                        .collect(),
                };
                return Ok(());
            }
            "base" => {
                let [name, color] = element.texts(["name", "displaycolor"])?;
                (self.add(name, parse(&color).map(|it| it.0)), None)
            }
            "color" => {
                let color = parse(&element.texts(["color"])?[0]);
                alpha = color.map_or(0.0, |it| it.1);
                (0, color.map(|it| it.0))
            }
            "composite" => (self.mixture(&element.texts(["values"])?[0]), None),
            "multi" => {
                let (look, textured) = self.layered(&element.texts(["pindices"])?[0]);
                uv = textured.and_then(|layer| layer.uv);
                match (textured, look.1.or(self.materials[look.0 as usize].color)) {
                    (None, _) => look,
                    (Some(layer), None) => layer.look,
                    (Some(layer), Some(under)) => {
                        (self.textures.over(layer.look.0, under, &mut self.materials), None)
                    }
                }
            }
            "texture2d" => {
                limits::FILES.check(self.textures.by_id.len())?;
                return self.textures.add(element, &mut self.materials);
            }
            "tex2coord" => {
                let [u, v] = element.numbers(["u", "v"])?;
                uv = u.zip(v).map(Vec2::from).filter(|uv| uv.is_finite());
                (self.group.textured, None)
            }
            _ => return Ok(()),
        };
        self.groups.entry(self.group.id).or_default().push(Property { look, alpha, uv });
        self.count += 1;
        limits::PROPERTIES.check(self.count)
    }

    /// Adds a material, and gives its index.
    pub fn add(&mut self, name: String, color: Option<Color>) -> u32 {
        self.materials.push(Material { name, color, ..Material::default() });
        self.materials.len() as u32 - 1
    }

    /// The material that has the group's constituents in these proportions.
    fn mixture(&mut self, values: &str) -> u32 {
        let bases = &self.group.constituents;
        let given = list(values).map(|value: f64| if value > 0.0 { value.min(1e9) } else { 0.0 });
        let mut shares: Vec<_> = given.take(bases.len()).collect();
        if shares.iter().all(|&share| share == 0.0) {
            shares = vec![1.0; bases.len()];
        }
        let (mut sum, mut total) = (DVec3::ZERO, 0.0);
        for (&base, share) in bases.iter().zip(shares) {
            if let Some(color) = self.materials[base as usize].color {
                (sum, total) = (sum + to_linear(color) * share, total + share);
            }
        }
        let place = self.groups.get(&self.group.id).map_or(0, Vec::len);
        let name = format!("composite {}.{place}", self.group.id);
        self.add(name, (total > 0.0).then(|| from_linear(sum / total)))
    }

    /// Colours are blended among themselves, in linear light, and then laid over the material.
    /// The last layer that is a texture is given apart, to lie over all that.
    fn layered(&self, indices: &str) -> (Look, Option<Property>) {
        let mut textured = None;
        // The colours so far are premultiplied by their alpha.
        let (mut material, mut blended) = (0, None::<(DVec3, f64)>);
        let indices = list(indices).chain(std::iter::repeat(0));
        for (layer, (group, index)) in self.group.layers.iter().zip(indices).enumerate() {
            let found = self.groups.get(group).and_then(|all| all.get::<usize>(index));
            let property @ Property { look, alpha, uv } = found.copied().unwrap_or_default();
            if uv.is_some() {
                textured = Some(property);
                continue;
            }
            material = material.max(look.0);
            let Some(rgb) = look.1.map(to_linear) else { continue };
            let multiplies = layer > 0 && self.group.multiplies.get(layer - 1) == Some(&true);
            let alpha = f64::from(alpha);
            blended = Some(match blended {
                None if layer == 0 || multiplies => (rgb, 1.0),
                None => (rgb * alpha, alpha),
                Some((under, cover)) if multiplies => (under * rgb * alpha, cover * alpha),
                Some((under, cover)) => (under.lerp(rgb, alpha), alpha + cover * (1.0 - alpha)),
            });
        }
        let base = self.materials[material as usize].color.map_or(DVec3::ONE, to_linear);
        ((material, blended.map(|(rgb, cover)| from_linear(rgb + base * (1.0 - cover)))), textured)
    }

    /// What these properties at its corners give to a triangle.
    #[inline]
    pub fn corners(&self, group: Option<u32>, indices: [u32; 3]) -> Corners {
        let Some(group) = group.and_then(|id| self.groups.get(&id)) else {
            return Corners::default();
        };
        let all = indices.map(|index| group.get(index as usize).copied().unwrap_or_default());
        Corners {
            material: all[0].look.0,
            colors: all.map(|it| it.look.1),
            uvs: all.map(|it| it.uv),
        }
    }
}

/// A triangle's material, and what its corners have.
#[derive(Default)]
pub struct Corners {
    pub material: u32,
    pub colors: [Option<Color>; 3],
    pub uvs: [Option<Vec2>; 3],
}

fn list<T: std::str::FromStr>(text: &str) -> impl Iterator<Item = T> {
    text.split_whitespace().take(MOST_LAYERS).map_while(|word| word.parse().ok())
}

/// A colour and its alpha, from `#RRGGBB` or `#RRGGBBAA`.
pub fn parse(text: &str) -> Option<(Color, f32)> {
    let [red, green, blue, alpha] = csscolorparser::parse(text).ok()?.to_rgba8();
    Some((Color([red, green, blue]), f32::from(alpha) / 255.0))
}
