//! Materials from MTL files, parsed by tobj.

use std::path::PathBuf;

use anyhow::Result;
use glam::DVec3;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use crate::color::Color;
use crate::model::{Material, listed};
use crate::read::limits;
use crate::read::source::Source;
use crate::read::statements::{Chunk, name, words};
use crate::read::text::{self, quoted};
use crate::read::triples::mend_decimal_commas;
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
        match path.and_then(|path| source.read(&path)) {
            Ok(bytes) => {
                for (name, definition) in definitions(&text::plain(&bytes), &reference, source) {
                    defined.entry(name).or_insert(definition);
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
    let mut missing = Vec::new();
    let mut resolve = |name: String| {
        let similar = || defined.get(*by_likeness.get(&likeness(&name))?.as_ref()?);
        let found = defined.get(&name).or_else(similar);
        if found.is_none() && !name.is_empty() {
            missing.push(name.clone());
        }
        Material { name, ..found.map_or_else(Material::default, Definition::material) }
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
    let whole = name(data);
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
#[derive(Default)]
struct Definition {
    diffuse: Option<DVec3>,
    dissolve: Option<f64>,
    transparency: Option<f64>,
    textured: bool,
}

impl Definition {
    fn material(&self) -> Material {
        // Where a texture gives the colour, some exporters leave `Kd` black.
        let diffuse = self.diffuse.filter(|rgb| !self.textured || rgb.max_element() > 0.0);
        // Exporters disagree on the sense of `Tr`, but none means by `Tr 1` that nothing is seen.
        let from_transparency = self.transparency.filter(|&tr| tr < 1.0).map(|tr| 1.0 - tr);
        Material {
            color: diffuse.map(|rgb| Color::from_unit(rgb / full_scale(rgb.max_element()))),
            opacity: self.dissolve.or(from_transparency).unwrap_or(1.0).clamp(0.0, 1.0),
            ..Material::default()
        }
    }
}

fn definitions(text: &[u8], file: &str, source: &mut Source) -> Vec<(String, Definition)> {
    let mut all: Vec<(String, Definition)> = Vec::new();
    let mut first_fault = None;
    let chunk = Chunk::whole(text);
    for statement in chunk.clone() {
        let (keyword, data) = statement.split();
        let keyword = keyword.to_ascii_lowercase();
        if keyword == b"newmtl" {
            all.push((name(data), Definition::default()));
        }
        let Some((_, definition)) = all.last_mut() else { continue };
        let understood = match &keyword[..] {
            b"kd" => numbers(data).map(|rgb| definition.diffuse = Some(rgb)),
            b"d" => numbers(data).map(|d| definition.dissolve = Some(d.x)),
            b"tr" => numbers(data).map(|tr| definition.transparency = Some(tr.x)),
            b"map_kd" => {
                definition.textured = true;
                continue;
            }
            _ => continue,
        };
        if understood.is_none() && first_fault.is_none() {
            let cause = format!("{} is not understood, and is left out", quoted(&statement.text));
            first_fault = Some(chunk.error(&statement, cause));
        }
    }
    if let Some(fault) = first_fault {
        source.warn(format!("{}:{fault}", file.escape_debug()));
    }
    all
}

/// Three numbers, or one that stands for all three.
fn numbers(data: &[u8]) -> Option<DVec3> {
    let words: Vec<_> = words(data).filter(|word| word != b"-halo").take(3).collect();
    let rgb = if words.len() == 1 { words.repeat(3) } else { words };
    // tobj panics on fewer than three.
    if rgb.len() < 3 {
        return None;
    }
    let mut plain = [&b"newmtl m\nKd "[..], &rgb.join(&b' ')].concat();
    mend_decimal_commas(&mut plain);
    let (materials, _) = tobj::load_mtl_buf(&mut plain.is_ascii().then_some(&plain[..])?).ok()?;
    Some(DVec3::from_array(materials.first()?.diffuse?)).filter(|rgb| rgb.is_finite())
}
