//! What a PLY element's rows have besides shape and colour: UVs, and fields.

use glam::{DVec2, Vec2};
use indexmap::IndexMap;

use super::header::Element;
use super::rows::Row;
use crate::model::{Attributes, Channel, Material, Model, Texture};
use crate::read::images::Images;
use crate::read::source::Source;

const UVS: [[&str; 2]; 4] =
    [["texture_u", "texture_v"], ["s", "t"], ["u", "v"], ["texture_s", "texture_t"]];

/// Properties that are no fields, and the starts of the many that a Gaussian splat has.
const TAKEN: &str = "x y z nx ny nz normal_x normal_y normal_z red green blue alpha \
    diffuse_red diffuse_green diffuse_blue texnumber";
const OF_SPLATS: [&str; 4] = ["f_dc_", "f_rest_", "scale_", "rot_"];

/// The materials of the images that MeshLab's `TextureFile` comments name, in their order.
pub fn materials(names: &[String], source: &mut Source) -> Vec<Material> {
    let mut images = Images::default();
    let material = |name: &String| {
        let texture = images.named(&[name], source).map(Texture::new);
        Material { name: name.clone(), texture, ..Material::default() }
    };
    names.iter().map(material).collect()
}

/// Gathers the properties of one element.
pub struct Properties {
    /// The columns of a vertex's UV, of a face's list of UVs, and of the number of its image.
    uv: Option<[usize; 2]>,
    texcoord: Option<usize>,
    texnumber: Option<usize>,
    uvs: Channel<Option<Vec2>>,
    fields: IndexMap<String, (usize, Vec<f64>)>,
}

impl Properties {
    /// UVs count only if the model is `textured`; else `u` and `v` may be velocities.
    pub fn of(element: &Element, textured: bool) -> Self {
        let column = |name, is_list| element.column(&[name], is_list).filter(|_| textured);
        let uv = UVS.iter().find_map(|[u, v]| Some([column(u, false)?, column(v, false)?]));
        let rgb = element.triple(&[["r", "g", "b"]]);
        let is_splat = element.column(&["f_dc_0"], false).is_some();
        let mut fields = IndexMap::new();
        for (column, property) in element.properties.iter().enumerate() {
            let name = &property.name;
            let is_taken = TAKEN.split(' ').any(|taken| taken.eq_ignore_ascii_case(name))
                || uv.iter().flatten().chain(rgb.iter().flatten()).any(|&taken| taken == column)
                || (is_splat && OF_SPLATS.iter().any(|start| name.starts_with(start)));
            if property.length.is_none() && !is_taken {
                fields.entry(name.clone()).or_insert((column, Vec::new()));
            }
        }
        let (texcoord, texnumber) = (column("texcoord", true), column("texnumber", false));
        Self { uv, texcoord, texnumber, uvs: Channel::default(), fields }
    }

    #[inline]
    fn push_fields(&mut self, row: &Row) {
        self.fields.values_mut().for_each(|(column, values)| values.push(row.number(*column)));
    }

    #[inline]
    pub fn push_vertex(&mut self, row: &Row) {
        self.push_fields(row);
        self.uvs.0.extend(self.uv.map(|columns| uv(columns.map(|column| row.number(column)))));
    }

    /// Takes the row of the model's last face.
    #[inline]
    pub fn push_face(&mut self, row: &Row, model: &mut Model) {
        self.push_fields(row);
        let face = model.faces.tags.len() - 1;
        let number = self.texnumber.map_or(0.0, |column| row.number(column));
        if !(0.0..model.materials.len() as f64).contains(&number) {
            return;
        }
        model.faces.tags[face].material = number as u32;
        let given = self.texcoord.map_or(&[][..], |column| row.list(column)).as_chunks().0;
        for (corner, &pair) in model.faces.corners.range(face).zip(given) {
            model.corner_attributes.uvs.set(corner, uv(pair));
        }
    }

    pub fn finish(self) -> Attributes {
        let fields =
            self.fields.into_iter().map(|(name, (_, values))| (name, Channel::of_numbers(values)));
        Attributes { uvs: self.uvs, fields: fields.collect(), ..Attributes::default() }
    }
}

fn uv(pair: [f64; 2]) -> Option<Vec2> {
    Some(DVec2::from(pair).as_vec2()).filter(|uv| uv.is_finite())
}
