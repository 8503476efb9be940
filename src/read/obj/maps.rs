//! The texture statements of MTL files: options, and then the name of an image.

use std::path::Path;

use glam::{DAffine2, DVec2, DVec3};

use crate::color::Color;
use crate::model::{AlphaMode, Cutout, Material, Texture, Wrap};
use crate::read::images::Images;
use crate::read::source::Source;
use crate::read::text;

/// Gives a material the textures that its `definition`, from the MTL file in `folder`, names.
pub fn add(
    material: &mut Material,
    definition: &tobj::Material,
    folder: &Path,
    images: &mut Images,
    source: &mut Source,
) {
    let mut read = |statement: &Option<String>| {
        texture(statement.as_ref()?.trim_matches('"'), folder, images, source)
    };
    material.texture = read(&definition.diffuse_texture);
    let stated = read(&definition.dissolve_texture);
    let has_alpha = |texture: &Texture| texture.image.has_alpha();
    // Some exporters name the image of colours here too, whether or not it has an alpha channel.
    let is_colors =
        |it: &Texture| material.texture.as_ref().is_some_and(|own| own.image == it.image);
    material.cutout = match stated.filter(|it| has_alpha(it) || !is_colors(it)) {
        Some(texture) => Some(Cutout { texture, mode: AlphaMode::Blend }),
        None => (material.texture.clone().filter(has_alpha))
            .map(|texture| Cutout { texture, mode: AlphaMode::Unstated }),
    };
}

fn texture(
    statement: &str,
    folder: &Path,
    images: &mut Images,
    source: &mut Source,
) -> Option<Texture> {
    let mut words = statement.split(' ').peekable();
    let (mut offset, mut scale, mut levels, mut clamp) = (DVec2::ZERO, DVec2::ONE, DVec2::Y, false);
    while let Some(option) = words.next_if(|word| is_option(word)) {
        let mut numbers = |usual: DVec2, most: usize| {
            let number = |word: &str| text::number(word.as_bytes());
            let mut given =
                std::iter::from_fn(|| number(words.next_if(|it| number(it).is_some())?));
            let given: Vec<f64> = given.by_ref().take(most).collect();
            DVec2::from([0, 1].map(|i| given.get(i).copied().unwrap_or(usual[i])))
        };
        match &*option.to_ascii_lowercase() {
            "-o" => offset = numbers(DVec2::ZERO, 3),
            "-s" => scale = numbers(DVec2::ONE, 3),
            "-t" => _ = numbers(DVec2::ZERO, 3),
            "-mm" => levels = numbers(DVec2::Y, 2),
            "-clamp" => clamp = words.next().is_some_and(|word| word.eq_ignore_ascii_case("on")),
            _ => _ = words.next(),
        }
    }
    let name = Vec::from_iter(words).join(" ");
    let name = Some(name.trim_matches('"')).filter(|name| !name.is_empty())?;
    let image = images.named(&[&folder.join(name).to_string_lossy(), name], source)?;
    let usual = Texture::new(image);
    Some(Texture {
        transform: usual.transform * DAffine2::from_scale_angle_translation(scale, 0.0, offset),
        wrap: [if clamp { Wrap::Clamp } else { Wrap::Repeat }; 2],
        tint: Color::from_unit(DVec3::splat(levels.y)),
        lift: levels.x.clamp(-1.0, 1.0),
        ..usual
    })
}

fn is_option(word: &str) -> bool {
    let all =
        "-blendu -blendv -bm -boost -cc -clamp -colorspace -imfchan -mm -o -s -t -texres -type";
    all.split(' ').any(|option| option.eq_ignore_ascii_case(word))
}
