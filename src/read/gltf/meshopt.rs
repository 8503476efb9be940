//! Unpacks the buffer views that meshoptimizer compressed.

use anyhow::{Context, Result, bail, ensure};
use gltf::json::{self, Index, Value};
use meshoptimizer_rs::{Limits, Workspace, codec};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Map;

use super::document::Document;
use crate::read::{in_order, limits};

pub const NAMES: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// Even a constant stream takes a byte for each few hundred.
const BEST_RATIO: usize = 4096;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Packed {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

fn fields(extensions: &Map<String, Value>) -> Option<&Value> {
    NAMES.iter().find_map(|name| extensions.get(*name))
}

/// Whether a buffer is only for readers that cannot unpack.
pub fn is_fallback(buffer: &json::Buffer) -> bool {
    let fields = buffer.extensions.as_ref().and_then(|all| fields(&all.others));
    fields.is_some_and(|fields| fields["fallback"] == true)
}

impl Document<'_> {
    /// Points each compressed view at a new buffer with its plain bytes.
    pub fn unpack_meshopt(&mut self) -> Result<()> {
        let (mut views, mut size) = (Vec::new(), 0_usize);
        for (index, view) in self.root.buffer_views.iter().enumerate() {
            let Some(fields) = view.extensions.as_ref().and_then(|all| fields(&all.others)) else {
                continue;
            };
            let packed = Packed::deserialize(fields).with_context(|| context(index))?;
            size = size.saturating_add(packed.count.saturating_mul(packed.byte_stride));
            limits::UNPACKED_BYTES.check(size)?;
            views.push((index, packed));
        }
        let unpack =
            |(index, packed): &(_, _)| self.unpacked(packed).with_context(|| context(*index));
        for (bytes, (index, _)) in in_order(views.par_iter().map(unpack))?.into_iter().zip(views) {
            let view = &mut self.root.buffer_views[index];
            (view.buffer, view.byte_offset) = (Index::new(self.buffers.len() as u32), None);
            self.buffers.push(bytes.into());
        }
        Ok(())
    }

    fn unpacked(&self, packed: &Packed) -> Result<Vec<u8>> {
        let &Packed { count, byte_stride: stride, .. } = packed;
        let source = || {
            self.buffers.get(packed.buffer)?.get(packed.byte_offset..)?.get(..packed.byte_length)
        };
        let source = source().context("it reaches past the end of its buffer")?;
        ensure!(count * stride / BEST_RATIO <= source.len(), "it is too short for {count} rows");
        let max_bytes = limits::UNPACKED_BYTES.most as usize;
        let room = &mut Workspace::new(Limits { max_bytes, ..Limits::default() });
        let mut bytes = match packed.mode.as_str() {
            "ATTRIBUTES" => codec::decode_vertex_buffer(count, stride, source, room),
            "TRIANGLES" => codec::decode_index_buffer(count, stride, source, room),
            "INDICES" => codec::decode_index_sequence(count, stride, source, room),
            other => bail!("{other:?} is not one of its modes"),
        }?;
        let filter = match packed.filter.as_deref() {
            None | Some("NONE") => return Ok(bytes),
            Some("OCTAHEDRAL") => codec::decode_filter_oct,
            Some("QUATERNION") => codec::decode_filter_quat,
            Some("EXPONENTIAL") => codec::decode_filter_exp,
            Some("COLOR") => codec::decode_filter_color,
            Some(other) => bail!("{other:?} is not one of its filters"),
        };
        filter(&mut bytes, count, stride, room)?;
        Ok(bytes)
    }
}

fn context(view: usize) -> String {
    format!("the meshopt compression of buffer view {view} is broken")
}
