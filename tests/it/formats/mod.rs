//! Reading each format. Exact values are checked on the library's `Model`, which a picture rounds.

mod built;
mod compressed;
mod gltf;
mod obj;
mod off;
mod pack;
mod ply;
mod references;
pub mod save;
mod sides;
mod slicers;
mod stl;
mod threemf;

use std::io::Read;

use meshink::model::Model;
use meshink::read::{self, Format, Loaded};

use crate::support::Folder;

/// Reads `name` from `folder`. Messages come without the folder's path.
fn load(folder: &Folder, name: &str) -> Result<Loaded, String> {
    let local = |message: &str| message.replace(folder.path("").to_str().unwrap(), "");
    let mut loaded = read::file(&folder.path(name), None).map_err(|e| local(&e.to_string()))?;
    loaded.warnings = loaded.warnings.iter().map(|warning| local(warning)).collect();
    Ok(loaded)
}

fn attempt(name: &str, bytes: impl AsRef<[u8]>) -> anyhow::Result<Loaded> {
    read::bytes(bytes.as_ref(), Format::of(name.as_ref()).unwrap(), name.as_ref())
}

/// The model in a file that must be read without a warning.
#[track_caller]
fn model(name: &str, bytes: impl AsRef<[u8]>) -> Model {
    let loaded = attempt(name, bytes).unwrap();
    assert_eq!(loaded.warnings, [""; 0]);
    loaded.model
}

#[track_caller]
fn error(name: &str, bytes: impl AsRef<[u8]>) -> String {
    attempt(name, bytes).map(|loaded| loaded.warnings).unwrap_err().to_string()
}

/// The corners of each face.
fn faces(model: &Model) -> Vec<Vec<[f64; 3]>> {
    let position = |&corner: &u32| model.positions()[corner as usize].to_array();
    model.faces().corners.iter().map(|face| face.iter().map(position).collect()).collect()
}

/// The name, colour and opacity of each face's material.
fn looks(model: &Model) -> Vec<(&str, Option<[u8; 3]>, f64)> {
    let materials = model.faces().tags.iter().map(|tag| &model.materials()[tag.material as usize]);
    materials.map(|m| (m.name.as_str(), m.color.map(|color| color.0), m.opacity)).collect()
}

/// All the names of each part.
fn part_names(model: &Model) -> Vec<String> {
    model.parts().iter().map(|part| part.names().cloned().collect::<Vec<_>>().join("|")).collect()
}

fn rgb(colors: &[Option<meshink::color::Color>]) -> Vec<Option<[u8; 3]>> {
    colors.iter().map(|color| color.map(|color| color.0)).collect()
}

#[test]
fn a_mesh_of_many_chunks_has_the_same_faces_in_every_format() {
    let mesh = save::Mesh::hills(90);
    let corner = |index: u32| mesh.positions[index as usize].map(f64::from);
    let expected: Vec<_> = mesh.triangles.iter().map(|face| face.map(corner).to_vec()).collect();
    for (name, bytes) in mesh.in_every_format() {
        assert!(faces(&model(name, bytes)) == expected, "{name}");
    }
}

#[test]
fn a_file_of_another_kind_is_refused_with_its_beginning() {
    for name in ["a.obj", "a.stl", "a.ply", "a.gltf", "a.glb", "a.3mf", "a.off"] {
        let message = error(name, "<!DOCTYPE html>\n<html>Not found</html>\n");
        assert!(message.starts_with(name) && message.ends_with("\"<!DOCTYPE html>\""), "{message}");
        assert_eq!(error(name, ""), format!("{name}: the file is empty"));
        assert!(error(name, "version https://git-lfs.github.com/spec/v1\n").contains("Git LFS"));
    }
}

#[test]
fn a_format_that_is_not_read_is_named_with_what_to_export() {
    let folder = Folder::new();
    folder.write("a.STP", "ISO-10303-21;\n");
    let message = load(&folder, "a.STP").unwrap_err();
    assert!(message.starts_with("a.STP: this is a STEP file") && message.contains("export 3MF"));
    let message = error("a.obj", "Kaydara FBX Binary  \0");
    assert!(message.starts_with("a.obj: this is an FBX file") && message.contains("export glTF"));
}

#[test]
fn a_count_past_the_limit_is_refused_before_the_rest_is_read() {
    let ply = "ply\nformat ascii 1.0\nelement face 60000000\nend_header\n";
    let stl = [&[0; 80][..], &60_000_000_u32.to_le_bytes()].concat();
    for (header, format) in
        [(ply.as_bytes(), Format::Ply), (b"OFF\n3 60000000 0\n", Format::Off), (&stl, Format::Stl)]
    {
        let mut rest = std::io::repeat(b' ').take(10_000_000);
        let message = read::stream(header.chain(&mut rest), format, "a".as_ref()).unwrap_err();
        assert_eq!(message.to_string(), "a: past the limit of 50000000 faces");
        assert!(rest.limit() > 9_900_000);
    }
}

#[test]
fn a_binary_file_cut_short_anywhere_is_refused() {
    let is_binary = |name: &&str| !name.starts_with("text");
    for (name, bytes) in save::Mesh::hills(2).in_every_format().iter().filter(|f| is_binary(&f.0)) {
        for length in 0..bytes.len() {
            assert!(error(name, &bytes[..length]).starts_with(name));
        }
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("a.obj")).unwrap().set_len(4_000_000_001).unwrap();
    let message = load(&folder, "a.obj").unwrap_err();
    assert_eq!(message, "a.obj: past the limit of 4000000000 bytes of input");
}

#[test]
fn one_model_gives_the_same_picture_in_every_format() {
    let folder = Folder::new();
    let mut pictures = Vec::new();
    for (name, bytes) in save::Mesh::hills(6).in_every_format() {
        let name = name.to_uppercase();
        folder.write(&name, bytes);
        pictures
            .push((folder.svg(&format!("{name} --up y --two-sided --size 400x200")).image(), name));
    }
    let first = &pictures[0].0;
    assert!(
        first.difference(&folder.svg("TEXT.OBJ --up y --size 400x200 --azimuth 33").image(), 0)
            > 0.0
    );
    for (picture, name) in &pictures {
        assert_eq!(picture.difference(first, 0), 0.0, "{name}");
    }
}
