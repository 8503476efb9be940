//! Where a triangle's colour comes from.

use glam::Vec2;

use crate::color::Color;
use crate::compose::field::ColorScale;
use crate::compose::resolved::Resolved;
use crate::compose::style::Fill;
use crate::model::{Material, Model, Texture};
use crate::scene::Body;

/// The colour of faces that have none: a light slate blue, which also prints well in grey.
const DEFAULT_COLOR: Color = Color([0xb4, 0xcb, 0xe6]);

/// A colour, or what gives one at each corner.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Plain(Color),
    /// Shares of the scale's range.
    Field([f64; 3], &'a ColorScale),
    Vertices([Color; 3]),
    /// With the colours of the vertices, if they multiply it.
    Texture {
        texture: &'a Texture,
        uvs: [Vec2; 3],
        tints: Option<[Color; 3]>,
    },
}

impl<'a> Source<'a> {
    /// `corners` are those of a triangle of the face, if the model has anything on them.
    #[inline]
    pub fn of(body: &'a Body, face: usize, corners: Option<[u32; 3]>, style: &'a Resolved) -> Self {
        let model = &body.model;
        let material = &model.materials[body.tag(face).material as usize];
        let plain = |color: Option<Color>| Self::Plain(color.unwrap_or(DEFAULT_COLOR));
        if let Some(color) = imposed(material, style) {
            return plain(color);
        }
        // What is on a surface says nothing of the inside.
        match style.coloring.scale.as_ref().filter(|scale| !material.cap || scale.is_coordinate) {
            Some(scale) if scale.on_faces => {
                Self::Plain(scale.color(scale.shares(model).get(face)))
            }
            Some(scale) => {
                let at = |corners| {
                    model.vertices_at(corners).map(|it| scale.shares(model).get(it as usize))
                };
                match corners.map(at).filter(|shares| !shares.iter().any(|share| share.is_nan())) {
                    Some(shares) => Self::Field(shares, scale),
                    None => Self::Plain(scale.color(f64::NAN)),
                }
            }
            None => match corners.and_then(|corners| Self::painted(model, face, material, corners))
            {
                Some(Self::Vertices([a, b, c])) if a == b && b == c => {
                    Self::Plain(style.coloring.allowed(a))
                }
                Some(source) => source,
                None => plain(model.face_color(face).or(material.color)),
            },
        }
    }

    /// A triangle's texture or vertex colours.
    #[inline]
    pub fn painted(
        model: &Model,
        face: usize,
        material: &'a Material,
        corners: [u32; 3],
    ) -> Option<Self> {
        let colors = || {
            let has_any = model.has_vertex_colors() && model.face_color(face).is_none();
            let [a, b, c] =
                model.vertices_at(has_any.then_some(corners)?).map(|it| model.vertex_color(it));
            Some([a?, b?, c?])
        };
        match material.texture.as_ref().and_then(|it| Some((it, model.uvs_at(corners)?))) {
            Some((texture, uvs)) => {
                let tints = texture.modulated.then(colors).flatten();
                Some(Self::Texture {
                    texture,
                    uvs,
                    tints: tints.filter(|it| *it != [Color::WHITE; 3]),
                })
            }
            None => colors().map(Self::Vertices),
        }
    }
}

/// The colour, or the lack of one, that the user has put in the place of the model's own.
#[inline]
pub fn imposed(material: &Material, style: &Resolved) -> Option<Option<Color>> {
    match style.fill {
        _ if material.chosen => Some(material.color),
        Fill::Color(color) => Some(Some(color)),
        Fill::Auto | Fill::Own | Fill::None => None,
    }
}
