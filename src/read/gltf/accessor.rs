//! Typed views of glTF buffers. The crate's own iterators trust counts and strides, and panic.

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};
use rustc_hash::FxHashMap;

use super::document::{Document, item};
use crate::read::limits;

/// Rows of numbers, all within their buffer.
pub struct Accessor<'a> {
    pub count: usize,
    /// How many numbers a row has.
    pub width: usize,
    kind: ComponentType,
    normalized: bool,
    /// Empty where every row is zero.
    bytes: &'a [u8],
    stride: usize,
    /// Rows that replace those of `bytes`.
    sparse: FxHashMap<usize, &'a [u8]>,
}

impl Document<'_> {
    /// Accessor `index`, whose rows must have at least `width` numbers.
    pub fn accessor(&self, index: Index<json::Accessor>, width: usize) -> Result<Accessor<'_>> {
        let json = item(&self.root.accessors, index, "accessor")?;
        self.checked(json, width).with_context(|| format!("accessor {index}"))
    }

    fn checked(&self, json: &json::Accessor, width: usize) -> Result<Accessor<'_>> {
        let (Valid(kind), Valid(shape)) = (json.component_type, json.type_) else {
            bail!("its type is not one of glTF's");
        };
        ensure!(shape.multiplicity() >= width, "its rows have fewer than {width} numbers");
        limits::PLACED.check(json.count.0)?;
        let (count, size) = (json.count.0 as usize, kind.0.size() * shape.multiplicity());
        let offset = json.byte_offset.unwrap_or_default().0;
        let rows = json.buffer_view.map(|view| self.rows(view, offset, count, size));
        let (bytes, stride) = rows.transpose()?.unwrap_or_default();

        // Rows of zeros take no room, so nothing else keeps their count honest.
        let held = self.buffer_bytes;
        ensure!(count <= held, "it claims {count} rows, but the buffers have only {held} bytes");

        let mut sparse = FxHashMap::default();
        if let Some(json::accessor::sparse::Sparse { count, indices, values, .. }) = &json.sparse {
            let Valid(kind) = indices.component_type else { bail!("its indices have no type") };
            ensure!(count.0 <= json.count.0, "it replaces more rows than it has");
            let count = count.0 as usize;
            let places =
                self.rows(indices.buffer_view, indices.byte_offset.0, count, kind.0.size())?;
            let rows = self.rows(values.buffer_view, values.byte_offset.0, count, size)?;
            let places = places.0.chunks(places.1).map(|place| number(kind.0, place).0 as usize);
            sparse.extend(places.zip(rows.0.chunks(rows.1)));
        }
        let width = shape.multiplicity();
        Ok(Accessor {
            count,
            width,
            kind: kind.0,
            normalized: json.normalized,
            bytes,
            stride,
            sparse,
        })
    }

    /// The bytes of `count` rows of `size` bytes, and the stride between them.
    fn rows(
        &self,
        view: Index<json::buffer::View>,
        offset: u64,
        count: usize,
        size: usize,
    ) -> Result<(&[u8], usize)> {
        let stride = item(&self.root.buffer_views, view, "buffer view")?.byte_stride;
        let stride = stride.map(|stride| stride.0).filter(|&stride| stride > 0).unwrap_or(size);
        let view = self.view(view)?;
        ensure!(stride >= size, "its rows overlap");
        let bytes = || {
            let Some(last) = count.checked_sub(1) else { return Some(&[][..]) };
            view.get(offset.try_into().ok()?..)?.get(..stride.checked_mul(last)?.checked_add(size)?)
        };
        Ok((bytes().context("it reaches past the end of its buffer")?, stride))
    }
}

impl Accessor<'_> {
    /// The first `N` numbers of a row; zeros past the last row.
    #[inline]
    pub fn row<const N: usize>(&self, index: usize) -> [f64; N] {
        let dense = || self.bytes.get(index.checked_mul(self.stride)?..);
        let row = self.sparse.get(&index).copied().or_else(dense);
        let Some(row) = row.filter(|row| !row.is_empty()) else { return [0.0; N] };
        let size = self.kind.size();
        std::array::from_fn(|column| match number(self.kind, &row[column * size..]) {
            (value, full) if self.normalized => (value / full).max(-1.0),
            (value, _) => value,
        })
    }

    #[inline]
    pub fn vector(&self, index: usize) -> DVec3 {
        DVec3::from_array(self.row(index))
    }

    /// Makes whole numbers stand for fractions, as they always do in colours and weights.
    pub fn normalized(self) -> Self {
        Self { normalized: true, ..self }
    }
}

/// The number that `bytes` begin with, and the value that stands for 1 when it is normalised.
#[inline]
fn number(kind: ComponentType, bytes: &[u8]) -> (f64, f64) {
    let two = || [bytes[0], bytes[1]];
    let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
    match kind {
        ComponentType::I8 => ((bytes[0] as i8).into(), i8::MAX.into()),
        ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
        ComponentType::I16 => (i16::from_le_bytes(two()).into(), i16::MAX.into()),
        ComponentType::U16 => (u16::from_le_bytes(two()).into(), u16::MAX.into()),
        ComponentType::U32 => (u32::from_le_bytes(four()).into(), u32::MAX.into()),
        ComponentType::F32 => (f32::from_le_bytes(four()).into(), 1.0),
    }
}
