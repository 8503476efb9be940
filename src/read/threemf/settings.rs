//! What PrusaSlicer, Bambu Studio and their kin keep beside the model: the names, roles and
//! filaments of each object's volumes.

use std::ops::Range;

use anyhow::Result;
use indexmap::IndexMap;

use super::colors;
use super::package::{Element, Package};
use crate::color::Color;
use crate::read::{limits, text};

const PRUSA_OBJECTS: &str = "metadata/slic3r_pe_model.config";
const PRUSA_FILAMENTS: &str = "metadata/slic3r_pe.config";
const BAMBU_OBJECTS: &str = "metadata/model_settings.config";
const BAMBU_FILAMENTS: &str = "metadata/project_settings.config";

#[derive(Default)]
pub struct Settings {
    /// By their ids in the root entry.
    pub objects: IndexMap<u32, Object>,
    /// The colour of each filament.
    pub filaments: Vec<Option<Color>>,
}

#[derive(Default)]
pub struct Object {
    pub own: Volume,
    pub volumes: Vec<Volume>,
}

/// A component, or some of an object's triangles.
#[derive(Default)]
pub struct Volume {
    /// The object that the component places.
    pub id: Option<u32>,
    pub triangles: Option<Range<usize>>,
    pub name: String,
    pub role: Role,
    /// From 0.
    pub filament: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Solid,
    /// Cut out of the others when they are sliced.
    Negative,
    /// Changes settings, or blocks or enforces supports.
    Modifier,
}

impl Role {
    fn named(name: &str) -> Self {
        match name {
            "NegativeVolume" | "negative_part" => Self::Negative,
            "ParameterModifier" | "SupportBlocker" | "SupportEnforcer" => Self::Modifier,
            "modifier_part" | "support_blocker" | "support_enforcer" => Self::Modifier,
            _ => Self::Solid,
        }
    }
}

impl Settings {
    /// A file that has both slicers' settings is read by Bambu's.
    pub fn read(package: &mut Package) -> Result<Self> {
        let mut settings = Self::default();
        let Some(key) = [BAMBU_OBJECTS, PRUSA_OBJECTS].into_iter().find(|key| package.has(key))
        else {
            return Ok(settings);
        };
        let (mut object, mut count) = (None, 0);
        package.walk(key, |element| {
            count += usize::from(matches!(element.name(), "object" | "part" | "volume"));
            limits::INSTANCES.check(count)?;
            if element.depth == 1 {
                let is_object = element.name() == "object";
                object = if is_object { element.numbers(["id"])?[0] } else { None };
            } else if let Some(id) = object {
                settings.objects.entry(id).or_default().visit(&element)?;
            }
            Ok(())
        })?;
        if package.has(BAMBU_FILAMENTS) {
            settings.filaments = bambu_filaments(&package.bytes(BAMBU_FILAMENTS)?);
        } else if package.has(PRUSA_FILAMENTS) {
            settings.filaments = prusa_filaments(&text::name(&package.bytes(PRUSA_FILAMENTS)?));
        }
        Ok(settings)
    }
}

impl Object {
    fn visit(&mut self, element: &Element) -> Result<()> {
        let volume = match (element.name(), element.depth) {
            ("part" | "volume", 2) => {
                let [id, first, last] = element.numbers::<u32, 3>(["id", "firstid", "lastid"])?;
                let triangles = first
                    .zip(last)
                    .map(|(first, last)| first as usize..last.saturating_add(1) as usize);
                let role = Role::named(&element.texts(["subtype"])?[0]);
                self.volumes.push(Volume { id, triangles, role, ..Volume::default() });
                None
            }
            ("metadata", 2) => Some(&mut self.own),
            ("metadata", 3) => self.volumes.last_mut(),
            _ => None,
        };
        let Some(volume) = volume else { return Ok(()) };
        let [key, value] = element.texts(["key", "value"])?;
        match key.as_str() {
            "name" => volume.name = value,
            // 0 means that of the object.
            "extruder" => {
                volume.filament = value.parse().ok().and_then(|it: usize| it.checked_sub(1))
            }
            "volume_type" | "part_type" => volume.role = Role::named(&value),
            "modifier" if value == "1" && volume.role == Role::Solid => {
                volume.role = Role::Modifier
            }
            _ => {}
        }
        Ok(())
    }
}

fn color(text: &str) -> Option<Color> {
    Some(colors::parse(text.trim().trim_matches('"'))?.0)
}

fn bambu_filaments(json: &[u8]) -> Vec<Option<Color>> {
    #[derive(Default, serde::Deserialize)]
    struct Project {
        filament_colour: Vec<String>,
    }
    let project: Project = serde_json::from_slice(&text::plain(json)).unwrap_or_default();
    project.filament_colour.iter().map(|text| color(text)).collect()
}

/// From lines such as `; filament_colour = #FF8000;#DB5182`. An extruder's own colour comes first.
fn prusa_filaments(text: &str) -> Vec<Option<Color>> {
    let colors = |key: &str| -> Vec<_> {
        let pairs = text.lines().filter_map(|line| line.trim_start_matches(';').split_once('='));
        let values = pairs.filter(|pair| pair.0.trim() == key).take(1);
        values.flat_map(|pair| pair.1.split(';').map(color)).collect()
    };
    let lists = [colors("extruder_colour"), colors("filament_colour")];
    let count = lists[0].len().max(lists[1].len());
    (0..count).map(|index| lists.iter().find_map(|list| *list.get(index)?)).collect()
}
