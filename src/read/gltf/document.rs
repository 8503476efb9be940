//! A glTF or GLB file's description and buffers.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::DAffine3;
use gltf::json::{self, Index, Root, Value};
use percent_encoding::percent_decode_str;

use super::{draco, meshopt, texture, transform};
use crate::read::limits;
use crate::read::source::Source;
use crate::read::text::{self, LineError};

/// Extensions that are read, or that change only what is not drawn.
const HARMLESS: [&str; 18] = [
    draco::NAME,
    meshopt::NAMES[0],
    meshopt::NAMES[1],
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "KHR_node_visibility",
    "KHR_materials_",
    "KHR_texture_",
    "KHR_technique",
    "KHR_lights_",
    "KHR_animation_",
    "KHR_xmp",
    "EXT_materials_",
    "EXT_texture_",
    "EXT_lights_",
    "MSFT_texture_",
    "MSFT_packing_",
    "CESIUM_RTC",
];

pub struct Document<'a> {
    /// Not validated: the crate's validation refuses what does not matter here, and can panic.
    pub root: Root,
    /// Of each node. The crate's own are f32, in which map coordinates lose decimetres.
    pub transforms: Vec<DAffine3>,
    pub buffers: Vec<Cow<'a, [u8]>>,
    pub buffer_bytes: usize,
    /// See [`texture::descriptions`].
    pub textures: Value,
    /// The set of UVs that each material uses, if it has a texture.
    pub uv_sets: Vec<Option<u32>>,
}

impl<'a> Document<'a> {
    pub fn read(bytes: &'a [u8], source: &mut Source) -> Result<Self> {
        let (value, mut blob) = if bytes.starts_with(b"glTF") {
            let glb = container(bytes)?;
            let json =
                serde_json::from_slice(glb.json.split(|&byte| byte == 0).next().unwrap_or(&[]));
            (json.context("the JSON in the GLB is not valid")?, glb.bin)
        } else {
            (json_text(&text::plain(bytes))?, None)
        };
        let transforms =
            value["nodes"].as_array().into_iter().flatten().map(transform::of).collect();
        let textures = texture::descriptions(&value);
        let root = root(value)?;
        let files = root.buffers.iter().flat_map(|buffer| &buffer.uri);
        limits::FILES.check(files.filter(|uri| !uri.starts_with("data:")).count())?;
        let buffers = root.buffers.iter().map(|buffer| match &buffer.uri {
            _ if meshopt::is_fallback(buffer) => Ok(Cow::default()),
            Some(uri) => fetch(uri, source).map(Cow::Owned),
            None => Ok(blob.take().unwrap_or_default()),
        });
        let buffers = buffers.collect::<Result<_>>()?;
        let mut document =
            Self { root, transforms, buffers, buffer_bytes: 0, textures, uv_sets: Vec::new() };
        document.unpack_meshopt()?;
        document.unpack_draco()?;
        document.buffer_bytes = document.buffers.iter().map(|buffer| buffer.len()).sum();
        Ok(document)
    }

    /// The bytes of a buffer view.
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<&[u8]> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let buffer = self.buffers.get(view.buffer.value());
        let buffer = buffer.with_context(|| format!("there is no buffer {}", view.buffer))?;
        let bytes = || {
            let start = view.byte_offset.unwrap_or_default().0.try_into().ok()?;
            buffer.get(start..)?.get(..view.byte_length.0.try_into().ok()?)
        };
        bytes().context("it reaches past the end of its buffer")
    }
}

/// The item that `index` names; `kind` is for the error.
pub fn item<'a, T>(items: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T> {
    items.get(index.value()).with_context(|| format!("there is no {kind} {index}"))
}

fn container(bytes: &[u8]) -> Result<gltf::Glb<'_>> {
    let word = |index| bytes.as_chunks().0.get(index).copied().map(u32::from_le_bytes);
    let (Some(version), Some(length @ 12..)) = (word(1), word(2)) else {
        bail!("the GLB header is broken");
    };
    ensure!(version == 2, "glTF {version} is not supported; convert the file to glTF 2");
    let whole = bytes.get(..length as usize).with_context(|| {
        format!("the file is cut short: it has {} of its {length} bytes", bytes.len())
    })?;
    gltf::Glb::from_slice(whole).map_err(|error| anyhow!("the GLB is broken: {error}"))
}

fn json_text(text: &[u8]) -> Result<Value> {
    let is_json = text.trim_ascii_start().starts_with(b"{");
    ensure!(is_json, "not a glTF file: it begins {}", text::beginning(text));
    serde_json::from_str(&text::name(text)).map_err(|error| {
        let cause = match error.is_eof() {
            true => "the JSON is cut short".to_owned(),
            false => format!("the JSON is not valid at column {}", error.column()),
        };
        LineError::on(error.line(), cause)
    })
}

fn root(mut value: Value) -> Result<Root> {
    let version = &value["asset"]["version"];
    // Only glTF 1 keeps its meshes in an object.
    let is_old =
        value["meshes"].is_object() && version.as_str().is_none_or(|v| !v.starts_with('2'));
    ensure!(!is_old, "glTF 1 is not supported; convert the file to glTF 2");
    for name in value["extensionsRequired"].as_array().into_iter().flatten().flat_map(Value::as_str)
    {
        let is_known = HARMLESS.iter().any(|prefix| name.starts_with(prefix));
        ensure!(
            is_known,
            "a required extension ({name}) is not supported; export the model without it"
        );
    }

    make_whole(&mut value);
    // What is not drawn must not fail the file, and the crate wants a list in every scene.
    let fields = value.as_object_mut().context("the JSON is not an object")?;
    for unused in ["animations", "cameras", "images", "samplers", "textures", "extensions"] {
        fields.remove(unused);
    }
    let scenes = fields.get_mut("scenes").and_then(Value::as_array_mut);
    for scene in scenes.into_iter().flatten().flat_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json::Value::Array(Vec::new()));
    }
    serde_path_to_error::deserialize(value).map_err(|error| anyhow!("not valid glTF: {error}"))
}

/// JSON does not tell `8.0` from `8`, but serde does.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|&it| it == f64::from(it as u32));
            whole.into_iter().for_each(|it| *number = (it as u32).into());
        }
        _ => {}
    }
}

fn fetch(uri: &str, source: &mut Source) -> Result<Vec<u8>> {
    if let Ok(data) = data_url::DataUrl::process(uri) {
        return Ok(data.decode_to_vec().context("an embedded buffer is not valid base64")?.0);
    }
    // Not every exporter escapes the `%` of a file's name.
    let path =
        source.find(&percent_decode_str(uri).decode_utf8_lossy()).or_else(|_| source.find(uri));
    let bytes = path.and_then(|path| source.read(&path));
    bytes.with_context(|| format!("cannot read the buffer {}", text::quoted(uri.as_bytes())))
}
