//! Unpacks the primitives that Draco compressed into plain accessors.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder, PointIndex};
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{self, Index};
use rayon::prelude::*;
use serde::Deserialize;

use super::document::{Document, item};
use crate::read::{in_order, limits};

pub const NAME: &str = "KHR_draco_mesh_compression";

/// More than all the attributes of a vertex take.
const VERTEX_BYTES: u64 = 512;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Packed {
    buffer_view: Index<json::buffer::View>,
    /// Draco's number for each attribute.
    attributes: BTreeMap<Checked<Semantic>, u32>,
}

/// The bytes of an accessor, and their form.
struct Rows {
    bytes: Vec<u8>,
    kind: ComponentType,
    shape: Type,
}

/// A primitive's indices, and those of its attributes that were compressed.
type Unpacked = (Rows, Vec<(Checked<Semantic>, Rows)>);

impl Document<'_> {
    /// Gives each compressed primitive new accessors, on new buffers.
    pub fn unpack_draco(&mut self) -> Result<()> {
        let (mut work, mut total) = (Vec::new(), 0_u64);
        for (mesh, json) in self.root.meshes.iter().enumerate() {
            for (place, primitive) in json.primitives.iter().enumerate() {
                let extensions = primitive.extensions.as_ref();
                let Some(fields) = extensions.and_then(|all| all.others.get(NAME)) else {
                    continue;
                };
                let accessors = primitive.attributes.values().chain(&primitive.indices);
                let counts = accessors.filter_map(|it| self.root.accessors.get(it.value()));
                let claimed = counts.map(|accessor| accessor.count.0).max().unwrap_or(0);
                total = total.saturating_add(claimed);
                limits::PLACED.check(total)?;
                work.push(((mesh, place), fields, claimed));
            }
        }
        let unpacked = in_order(work.into_par_iter().map(|(at, fields, claimed)| {
            let unpacked = || self.decoded(&Packed::deserialize(fields)?, claimed);
            let broken = || format!("the Draco compression of mesh {} is broken", at.0);
            Ok((at, unpacked().with_context(broken)?))
        }))?;
        for ((mesh, place), unpacked) in unpacked {
            let primitive = self.root.meshes[mesh].primitives[place].clone();
            self.root.meshes[mesh].primitives[place] = self.plain(primitive, unpacked)?;
        }
        Ok(())
    }

    /// `claimed` is the primitive's largest count, which the stream may not far exceed.
    fn decoded(&self, packed: &Packed, claimed: u64) -> Result<Unpacked> {
        let mut most = DecodeLimits::default();
        (most.max_points, most.max_faces) = (2 * claimed, 2 * claimed);
        most.max_decoded_bytes = (VERTEX_BYTES * claimed).min(limits::UNPACKED_BYTES.most);
        let mut source = DecoderBuffer::new(self.view(packed.buffer_view)?).with_limits(most);
        let mut mesh = Mesh::new();
        MeshDecoder::new().decode(&mut source, &mut mesh)?;
        ensure!(mesh.num_points() as u64 <= most.max_points, "it has more vertices than it claims");

        let bytes = mesh.faces().iter().flatten().flat_map(|it| it.0.to_le_bytes()).collect();
        let indices = Rows { bytes, kind: ComponentType::U32, shape: Type::Scalar };
        let attributes = packed.attributes.iter().filter(|(name, _)| matches!(name, Valid(_)));
        let attributes = attributes.map(|(name, &id)| Ok((name.clone(), rows(&mesh, id)?)));
        Ok((indices, attributes.collect::<Result<_>>()?))
    }

    fn plain(
        &mut self,
        mut primitive: Primitive,
        (indices, attributes): Unpacked,
    ) -> Result<Primitive> {
        for (name, rows) in attributes {
            let Some(&old) = primitive.attributes.get(&name) else { continue };
            let normalized = item(&self.root.accessors, old, "accessor")?.normalized;
            primitive.attributes.insert(name, self.add_accessor(rows, normalized));
        }
        let has_faces = !indices.bytes.is_empty();
        primitive.indices = has_faces.then(|| self.add_accessor(indices, false));
        primitive.mode = Valid(if has_faces { Mode::Triangles } else { Mode::Points });
        Ok(primitive)
    }

    fn add_accessor(&mut self, rows: Rows, normalized: bool) -> Index<json::Accessor> {
        let Rows { bytes, kind, shape } = rows;
        let view = self.root.push(json::buffer::View {
            buffer: Index::new(self.buffers.len() as u32),
            byte_length: bytes.len().into(),
            byte_offset: None,
            byte_stride: None,
            name: None,
            target: None,
            extensions: None,
            extras: Default::default(),
        });
        let count = (bytes.len() / kind.size() / shape.multiplicity()).into();
        self.buffers.push(bytes.into());
        self.root.push(json::Accessor {
            buffer_view: Some(view),
            byte_offset: None,
            count,
            component_type: Valid(GenericComponentType(kind)),
            type_: Valid(shape),
            normalized,
            min: None,
            max: None,
            name: None,
            sparse: None,
            extensions: None,
            extras: Default::default(),
        })
    }
}

/// An attribute's value at each vertex. Draco keeps equal values once.
fn rows(mesh: &Mesh, id: u32) -> Result<Rows> {
    let values =
        mesh.attribute_by_unique_id(id).with_context(|| format!("it has no attribute {id}"))?;
    let kind = match values.data_type() {
        DataType::Int8 => ComponentType::I8,
        DataType::Uint8 => ComponentType::U8,
        DataType::Int16 => ComponentType::I16,
        DataType::Uint16 => ComponentType::U16,
        DataType::Uint32 => ComponentType::U32,
        DataType::Float32 => ComponentType::F32,
        _ => bail!("attribute {id} has a type that glTF lacks"),
    };
    let shapes = [Type::Scalar, Type::Vec2, Type::Vec3, Type::Vec4];
    let shape =
        shapes.into_iter().find(|it| it.multiplicity() == usize::from(values.num_components()));
    let shape =
        shape.with_context(|| format!("attribute {id} is neither a number nor a vector"))?;
    let (size, stride) = (kind.size() * shape.multiplicity(), values.byte_stride() as usize);
    let mut bytes = Vec::with_capacity(mesh.num_points() * size);
    for point in 0..mesh.num_points() as u32 {
        let row = values.mapped_index(PointIndex(point)).0 as usize;
        let value = || values.buffer().data().get(row.checked_mul(stride)?..)?.get(..size);
        bytes.extend_from_slice(value().with_context(|| format!("attribute {id} lacks a value"))?);
    }
    Ok(Rows { bytes, kind, shape })
}
