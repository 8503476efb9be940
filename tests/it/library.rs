//! The library as a program sees it, and how its modules stand to one another.

use std::fs;
use std::path::{Path, PathBuf};

use meshink::{
    Arrangement, Camera, Drafting, Options, Remedy, Renderer, Scale, Shading, Sort, Style, read,
    write,
};

use crate::support::{Folder, sample};

fn svg(options: &Options) -> anyhow::Result<Vec<u8>> {
    let (model, camera) = (read::file(&sample("bracket.stl"), None)?.model, Camera::default());
    let drawing = Renderer::new(model, options, &[camera])?.draw(&camera)?;
    let mut bytes = Vec::new();
    write::write(&drawing, write::Format::Svg, &write::Options::default(), &mut bytes)?;
    Ok(bytes)
}

#[test]
fn a_program_gets_the_same_picture_and_sheet_as_a_shell() {
    let (folder, usual) = (Folder::with_samples(), Style::default);
    for (flags, style) in [
        ("", usual()),
        ("--sort average", Style { sort: Sort::Average, ..usual() }),
        ("--shading toon", Style { shading: Shading::Toon, ..usual() }),
    ] {
        for (more, sheet) in [("", None), ("--sheet", Some(Arrangement::ThirdAngle))] {
            let drafting = Drafting { sheet, ..Drafting::default() };
            let (style, title) = (style.clone(), "bracket".into());
            let options = Options { style, drafting, title, ..Options::default() };
            let from_shell = folder.ok(&format!("bracket.stl -o - {flags} {more}"));
            assert!(svg(&options).unwrap() == from_shell, "{flags} {more}");
        }
    }
}

#[test]
fn an_error_gives_a_program_its_remedy_as_a_value() {
    let mut options = Options { scale: Some(Scale(100.0)), ..Options::default() };
    options.page.size = Some([800.0, 600.0].into());
    let error = svg(&options).unwrap_err().downcast::<meshink::Error>().unwrap();
    assert_eq!(error.to_string(), "the drawing does not fit the page at 100:1");
    assert_eq!(error.remedy, Remedy::UseScale(1.0));
}

/// The top modules of the library. Each may use those before it.
const ROOMS: &str = "error lazy color geom model read scene view visibility drawing write compose \
    drafting options renderer";

/// The Rust files at `path`, which is a folder or a file without its extension.
fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn modules_import_one_way_and_name_no_flag() {
    let rooms: Vec<&str> = ROOMS.split_whitespace().collect();
    for (index, room) in rooms.iter().enumerate() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(room);
        for file in files(&path).into_iter().filter(|file| !file.ends_with("tests.rs")) {
            let source = fs::read_to_string(&file).unwrap();
            let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
                let later = |other: &&&str| line.contains(&format!("crate::{other}::"));
                assert_eq!(rooms[index + 1..].iter().find(later), None, "{file:?}: {line}");
                let flag = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase());
                assert!(!line.split("--").skip(1).any(flag), "{file:?}: {line}");
            }
        }
    }
}
