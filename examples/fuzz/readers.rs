//! Feeds the readers changed copies of good files.

use std::fs;
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use meshink::read::{self, Format};

use crate::Target;
use crate::mutate::mutate;
use crate::save::{Mesh, zip};

const OBJ: &[u8] = include_bytes!("../../tests/it/formats/data/mixed.obj");
const MTL: &[u8] = include_bytes!("../../tests/it/formats/data/mixed.mtl");
const PLY: &[u8] = include_bytes!("../../tests/it/formats/data/mixed.ply");
const GLTF: &[u8] = include_bytes!("../../tests/it/formats/data/mixed.gltf");
const OFF: &[u8] = include_bytes!("../../tests/it/formats/data/mixed.off");
const SETTINGS: &[u8] = include_bytes!("../../tests/it/formats/data/mixed.config");
const XML: &[u8] = include_bytes!("../../tests/it/formats/data/mixed.model");

/// The names and contents of the files that a target starts from.
pub struct Files(Vec<(&'static str, Vec<u8>)>);

impl Files {
    /// `None` for the target that is not a reader.
    pub fn new(target: Target) -> Option<Self> {
        let (format, mixed) = match target {
            Target::Obj => (Some(Format::Obj), Some(("mixed.obj", OBJ))),
            Target::Mtl => (None, Some(("mixed.mtl", MTL))),
            Target::Stl => (Some(Format::Stl), None),
            Target::Ply => (Some(Format::Ply), Some(("mixed.ply", PLY))),
            Target::Gltf => (Some(Format::Gltf), Some(("mixed.gltf", GLTF))),
            Target::ThreeMf => (Some(Format::ThreeMf), Some(("mixed.3mf", XML))),
            Target::Off => (Some(Format::Off), Some(("mixed.off", OFF))),
            Target::Slicer => (None, Some(("slicer.3mf", SETTINGS))),
            Target::Compressed => {
                let mesh = Mesh::hills(4);
                return Some(Self(vec![
                    ("draco.glb", mesh.draco()),
                    ("meshopt.glb", mesh.meshopt()),
                ]));
            }
            Target::Pipeline => return None,
        };
        let mut files = Mesh::hills(2).in_every_format();
        files.retain(|(name, _)| Format::of(name.as_ref()) == format);
        // The mixed file reaches the most code, so it is chosen most often.
        files.extend(mixed.iter().cycle().take(3).map(|&(name, bytes)| (name, bytes.to_vec())));
        Some(Self(files))
    }

    /// Whether the reader accepted the case.
    pub fn try_one(&self, random: &mut Rng, folder: &Path) -> Result<bool> {
        let (name, mut bytes) = self.0[random.usize(..self.0.len())].clone();
        mutate(&mut bytes, random);
        let mut path = folder.join(name);
        match name {
            // Changed before it is packed, or the checksum would stop every case.
            "mixed.3mf" => bytes = zip(&[("3D/3dmodel.model", &bytes)]),
            "slicer.3mf" => {
                bytes =
                    zip(&[("3D/3dmodel.model", XML), ("Metadata/model_settings.config", &bytes)])
            }
            "mixed.mtl" => {
                fs::write(&path, bytes)?;
                (path, bytes) = (path.with_extension("obj"), OBJ.to_vec());
            }
            _ => {}
        }
        fs::write(&path, bytes)?;
        let loaded = read::file(&path, None);
        match &loaded {
            Ok(loaded) => loaded.model.validate()?,
            Err(error) => {
                assert!(error.to_string().starts_with(&*path.to_string_lossy()), "{error}")
            }
        }
        Ok(loaded.is_ok())
    }
}
