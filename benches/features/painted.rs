//! Models with textures and vertex colours.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use glam::Vec2;
use image::{Rgb, RgbImage};

use crate::save::Mesh;

/// Writes `NAME.mtl` with its image for each of a painting, a photograph and a fence, and gives the names.
pub fn materials(folder: &Path) -> Result<[&'static str; 3]> {
    let disc = |x: u32, y: u32| {
        Vec2::new((x % 128) as f32, (y % 128) as f32).distance(Vec2::splat(64.0)) < 44.0
    };
    let painting =
        RgbImage::from_fn(1024, 1024, |x, y| Rgb(if disc(x, y) { [20, 40, 90] } else { [250; 3] }));
    painting.save(folder.join("painting.png"))?;
    let mut grain = fastrand::Rng::with_seed(1);
    let photograph = RgbImage::from_fn(4096, 4096, |x, y| {
        let wave = |size: f32| (x as f32 / size + (y as f32 / size * 1.3).sin()).sin();
        let shade = 30.0 * wave(17.0) + 20.0 * grain.f32();
        Rgb([300.0, 170.0, 90.0].map(|size| (110.0 + 60.0 * wave(size) + shade) as u8))
    });
    photograph.save(folder.join("photograph.jpg"))?;
    let maps = [
        ("painting", "map_Kd painting.png"),
        ("photograph", "map_Kd photograph.jpg"),
        ("fence", "map_d painting.png"),
    ];
    for (name, map) in maps {
        std::fs::write(folder.join(format!("{name}.mtl")), format!("newmtl it\n{map}\n"))?;
    }
    Ok(maps.map(|(name, _)| name))
}

/// An OBJ of a knot, with one of the [`materials`] projected from above.
pub fn textured(mesh: &Mesh, material: &str) -> Result<String> {
    let mut text = format!("mtllib {material}.mtl\nusemtl it\n");
    for [x, y, z] in &mesh.positions {
        writeln!(text, "v {x} {y} {z}\nvt {} {}", x / 7.2 + 0.5, z / 7.2 + 0.5)?;
    }
    for [a, b, c] in mesh.triangles.iter().map(|corners| corners.map(|corner| corner + 1)) {
        writeln!(text, "f {a}/{a} {b}/{b} {c}/{c}")?;
    }
    Ok(text)
}

/// An OBJ of a knot whose vertices are coloured by where they are.
pub fn blended(mesh: &Mesh) -> Result<String> {
    let mut text = String::new();
    for position @ [x, y, z] in &mesh.positions {
        let [red, green, blue] = position.map(|it| it / 7.2 + 0.5);
        writeln!(text, "v {x} {y} {z} {red} {green} {blue}")?;
    }
    for [a, b, c] in mesh.triangles.iter().map(|corners| corners.map(|corner| corner + 1)) {
        writeln!(text, "f {a} {b} {c}")?;
    }
    Ok(text)
}
