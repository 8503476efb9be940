//! The rows of a PLY file's elements, text or binary.

use anyhow::{Result, anyhow, bail};
use glam::DVec3;
use rayon::prelude::*;

use super::header::{Element, Encoding, Header, Kind};
use crate::geom::Lists;
use crate::read::statements::words;
use crate::read::text::{self, LineError};

/// How many rows one task reads, and how many tasks' rows are held at once.
const CHUNK: usize = 512;
const CHUNKS: usize = 16;

/// The values of one row, by the place of their property in the element.
pub struct Row<'a> {
    /// A list for each property of each of several rows.
    values: &'a Lists<f64>,
    first: usize,
}

impl Row<'_> {
    #[inline]
    pub fn list(&self, column: usize) -> &[f64] {
        &self.values[self.first + column]
    }

    #[inline]
    pub fn number(&self, column: usize) -> f64 {
        self.list(column)[0]
    }

    #[inline]
    pub fn vector(&self, [a, b, c]: [usize; 3]) -> DVec3 {
        DVec3::new(self.number(a), self.number(b), self.number(c))
    }
}

/// A place among the rows.
pub struct Cursor<'a> {
    file: &'a [u8],
    offset: usize,
    encoding: Encoding,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8], header: &Header) -> Self {
        Self { file, offset: header.length, encoding: header.encoding }
    }

    /// Gives each row of `element` to `take`, whose errors get the row's place.
    pub fn rows(
        &mut self,
        element: &Element,
        mut take: impl FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        let (name, count, width) = (&element.name, element.count, element.properties.len());
        let cut_short =
            || anyhow!("the file is cut short: its header promises {count} {name} rows");
        if width == 0 {
            return Ok(());
        }
        // Every value takes a byte at least.
        if count > (self.file.len() - self.offset) / width {
            return Err(cut_short());
        }
        for first in (0..count).step_by(CHUNK * CHUNKS) {
            let rows = first..count.min(first + CHUNK * CHUNKS);
            if self.encoding == Encoding::Text {
                let lines = rows.map(|_| text::next_line(self.file, &mut self.offset));
                let lines = lines.collect::<Option<Vec<_>>>().ok_or_else(cut_short)?;
                self.text_rows(element, &lines, &mut take)?;
                continue;
            }
            let mut values = Lists::with_capacity(width, width);
            for index in rows {
                values.clear();
                if !self.binary_row(element, &mut values)? {
                    return Err(cut_short());
                }
                let row = Row { values: &values, first: 0 };
                take(row).map_err(|cause| cause.context(format!("{name} {index}")))?;
            }
        }
        Ok(())
    }

    fn text_rows(
        &self,
        element: &Element,
        lines: &[(usize, &[u8])],
        take: &mut impl FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        let width = element.properties.len();
        let parse = |lines: &[(usize, &[u8])]| {
            let mut values = Lists::with_capacity(lines.len() * width, lines.len() * width);
            let good =
                lines.iter().map_while(|line| text_row(line.1, element, &mut values)).count();
            (values, good)
        };
        let chunks: Vec<_> = lines.par_chunks(CHUNK).map(parse).collect();
        for ((values, good), lines) in chunks.iter().zip(lines.chunks(CHUNK)) {
            for (index, &(start, line)) in lines.iter().enumerate() {
                let taken = if index < *good {
                    take(Row { values, first: index * width })
                } else {
                    let name = &element.name;
                    Err(anyhow!("{} does not fit the header's {name} element", text::quoted(line)))
                };
                taken.map_err(|cause| LineError::at(self.file, start, cause))?;
            }
        }
        Ok(())
    }

    /// Whether the file holds the whole row.
    #[inline]
    fn binary_row(&mut self, element: &Element, values: &mut Lists<f64>) -> Result<bool> {
        for property in &element.properties {
            let length = match property.length.map(|kind| self.numbers(kind, 1)?.next()) {
                None => 1,
                Some(None) => return Ok(false),
                Some(Some(length)) if length == f64::from(length as u32) => length as usize,
                Some(_) => bail!("a {} has a list whose length is not a count", element.name),
            };
            let Some(numbers) = self.numbers(property.kind, length) else { return Ok(false) };
            values.push(numbers);
        }
        Ok(true)
    }

    #[inline]
    fn numbers(&mut self, kind: Kind, count: usize) -> Option<impl Iterator<Item = f64> + use<'a>> {
        let (Kind::Signed(size) | Kind::Unsigned(size) | Kind::Float(size)) = kind;
        let bytes = self.file[self.offset..].get(..size.checked_mul(count)?)?;
        self.offset += bytes.len();
        let is_big = self.encoding == Encoding::BigEndian;
        Some((0..count).map(move |index| {
            let (bytes, push) =
                (bytes[index * size..][..size].iter(), |bits, &byte| bits << 8 | u64::from(byte));
            number(kind, if is_big { bytes.fold(0, push) } else { bytes.rfold(0, push) })
        }))
    }
}

#[inline]
fn number(kind: Kind, bits: u64) -> f64 {
    match kind {
        Kind::Unsigned(_) => bits as f64,
        Kind::Signed(size) => ((bits as i64) << (64 - 8 * size) >> (64 - 8 * size)) as f64,
        Kind::Float(4) => f32::from_bits(bits as u32).into(),
        Kind::Float(8) => f64::from_bits(bits),
        Kind::Float(_) => {
            let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64 / 1024.0);
            let size = match exponent {
                0 => fraction * 2_f64.powi(-14),
                31 => f64::NAN,
                _ => (1.0 + fraction) * 2_f64.powi(exponent - 15),
            };
            if bits >> 15 == 0 { size } else { -size }
        }
    }
}

/// Text keeps all its digits, whatever the type, and may spell a whole number `255.0`.
fn text_row(line: &[u8], element: &Element, values: &mut Lists<f64>) -> Option<()> {
    let mut numbers = words(line).map_while(text::any_number);
    for property in &element.properties {
        let length = if property.length.is_some() { numbers.next()? } else { 1.0 };
        let before = values.items().len();
        values.push(numbers.by_ref().take(length as usize));
        ((values.items().len() - before) as f64 == length).then_some(())?;
    }
    Some(())
}
