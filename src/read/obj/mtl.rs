//! Materials from MTL files, parsed by tobj.

use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::DVec3;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::maps;
use crate::color::Color;
use crate::model::{Material, listed};
use crate::read::images::Images;
use crate::read::limits;
use crate::read::source::Source;
use crate::read::statements::{Chunk, name, words};
use crate::read::text::{self, quoted};
use crate::read::units::full_scale;

/// The materials called `used`, from the files that the `mtllib` statements name.
pub fn materials(
    used: IndexSet<String>,
    libraries: IndexSet<Vec<u8>>,
    source: &mut Source,
) -> Result<Vec<Material>> {
    let mut defined = FxHashMap::default();
    let mut complete = true;
    let named = libraries.iter().map(|data| words(data).count());
    limits::FILES.check(named.sum::<usize>())?;
    let files: Vec<_> = libraries.iter().flat_map(|data| files(data, source)).collect();
    let mut seen = IndexSet::new();
    for (reference, path) in files.into_iter().filter(|file| seen.insert(file.0.clone())) {
        if path.is_err() {
            source.miss(&reference);
        }
        match path.and_then(|path| source.read(&path)) {
            Ok(bytes) => {
                let tidy = tidy(&text::plain(&bytes), &reference, source);
                let folder = Path::new(&reference.replace('\\', "/")).with_file_name("");
                for definition in tobj::load_mtl_buf(&mut tidy.as_bytes())?.0 {
                    defined
                        .entry(unquoted(&definition.name).to_owned())
                        .or_insert((definition, folder.clone()));
                }
            }
            Err(cause) => {
                complete = false;
                source.warn(format!("drawn without the materials of {reference:?}: {cause}"));
            }
        }
    }

    let mut by_likeness = FxHashMap::default();
    for name in defined.keys() {
        by_likeness.entry(likeness(name)).and_modify(|only| *only = None).or_insert(Some(name));
    }
    let (mut missing, mut images) = (Vec::new(), Images::default());
    let mut resolve = |name: String| {
        let similar = || defined.get(*by_likeness.get(&likeness(&name))?.as_ref()?);
        let found = defined.get(&name).or_else(similar);
        if found.is_none() && !name.is_empty() {
            missing.push(name.clone());
        }
        let mut material =
            Material { name, ..found.map_or_else(Material::default, |it| material(&it.0)) };
        if let Some((definition, folder)) = found {
            maps::add(&mut material, definition, folder, &mut images, source);
        }
        material
    };
    let mut materials: Vec<_> = used.into_iter().map(&mut resolve).collect();
    // Some exporters write `d 0` for opaque; nobody saves a model that cannot be seen.
    if materials.iter().all(|material| material.opacity == 0.0) {
        materials.iter_mut().for_each(|material| material.opacity = 1.0);
    }
    if complete && !missing.is_empty() {
        source.warn(format!("no MTL file defines {}; using the default colour", listed(&missing)));
    }
    Ok(materials)
}

/// What is left of a name that one file spells in another case, or follows with a comment.
fn likeness(name: &str) -> String {
    let is_comment = |rest: &str| !rest.starts_with(|c: char| c.is_ascii_digit());
    let comment = name.match_indices(" #").find(|(at, _)| is_comment(&name[at + 2..]));
    name[..comment.map_or(name.len(), |(at, _)| at)].to_lowercase()
}

/// The files of one `mtllib`, which may be one name with spaces or several names.
fn files(data: &[u8], source: &Source) -> Vec<(String, Result<PathBuf>)> {
    let find = |reference: &str| (reference.to_owned(), source.find(reference));
    // Some exporters escape a space as the shell does.
    let whole = name(data).replace("\\ ", " ");
    if whole.is_empty() {
        return Vec::new();
    }
    if let Some(file) = [find(&text::name(data)), find(&whole)].into_iter().find(|f| f.1.is_ok()) {
        return vec![file];
    }
    let words: Vec<_> = whole.split(' ').take_while(|word| !word.starts_with('#')).collect();
    let ends_name = |word: &&str| word.trim_matches('"').to_lowercase().ends_with(".mtl");
    words.split_inclusive(ends_name).map(|words| find(words.join(" ").trim_matches('"'))).collect()
}

/// What a `newmtl` block says that a drawing can show.
fn material(definition: &tobj::Material) -> Material {
    // Where a texture gives the colour, some exporters leave `Kd` black.
    let is_meant = |rgb: &DVec3| definition.diffuse_texture.is_none() || rgb.max_element() > 0.0;
    let diffuse = definition.diffuse.map(DVec3::from_array).filter(is_meant);
    // Exporters disagree on the sense of `Tr`, but none means by `Tr 1` that nothing is seen.
    let transparency =
        definition.unknown_param.get("Tr").and_then(|tr| text::number(tr.as_bytes()));
    let from_transparency = transparency.filter(|&tr| tr < 1.0).map(|tr| 1.0 - tr);
    Material {
        color: diffuse.map(|rgb| Color::from_unit(rgb / full_scale(rgb.max_element()))),
        opacity: definition.dissolve.or(from_transparency).unwrap_or(1.0).clamp(0.0, 1.0),
        ..Material::default()
    }
}

/// The statements of a library that a drawing can use, spelt as tobj wants them: it refuses a
/// whole file for one odd line, and panics on a short colour. Names are put in quotes, since it
/// refuses an empty one and trims others.
fn tidy(text: &[u8], file: &str, source: &mut Source) -> String {
    let (mut tidy, mut first_fault) = (String::new(), None);
    let chunk = Chunk::whole(text);
    for statement in chunk.clone() {
        let (keyword, data) = statement.split();
        let line = match &keyword.to_ascii_lowercase()[..] {
            b"newmtl" => Some(format!("newmtl \"{}\"\n", name(data))),
            _ if tidy.is_empty() => continue,
            b"map_kd" => Some(format!("map_Kd \"{}\"\n", name(data))),
            b"map_d" => Some(format!("map_d \"{}\"\n", name(data))),
            b"kd" => numbers(data).map(|[red, green, blue]| format!("Kd {red} {green} {blue}\n")),
            b"d" => numbers(data).map(|[dissolve, ..]| format!("d {dissolve}\n")),
            b"tr" => numbers(data).map(|[transparency, ..]| format!("Tr {transparency}\n")),
            _ => continue,
        };
        if line.is_none() && first_fault.is_none() {
            let cause = format!("{} is not understood, and is left out", quoted(&statement.text));
            first_fault = Some(chunk.error(&statement, cause));
        }
        tidy.extend(line);
    }
    if let Some(fault) = first_fault {
        source.warn(format!("{}:{fault}", file.escape_debug()));
    }
    tidy
}

/// A name that [`tidy`] wrote.
fn unquoted(name: &str) -> &str {
    &name[1..name.len() - 1]
}

/// Three numbers, or one that stands for all three.
fn numbers(data: &[u8]) -> Option<[String; 3]> {
    let words = words(data).filter(|word| word != b"-halo").take(3);
    let numbers: Vec<_> = words.map(text::number).collect::<Option<_>>()?;
    let rgb = if numbers.len() == 1 { numbers.repeat(3) } else { numbers };
    Some(<[f64; 3]>::try_from(rgb).ok()?.map(|number| format!("{number:?}")))
}
