//! A PLY file's header and rows, parsed by ply-rs.

use anyhow::{Result, anyhow, bail, ensure};
use glam::DVec3;
use ply_rs_bw::parser::{Parser, Reader};
use ply_rs_bw::ply::{
    ElementDef, Encoding, Header, Property, PropertyAccess, PropertyAccessResult, PropertyType,
    ScalarType,
};
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::read::limits;
use crate::read::text::{self, LineError};

/// How many rows are held at once.
const BATCH: usize = 4096;

/// The properties of one row that a drawing can use.
#[derive(Default)]
pub struct Row {
    pub position: DVec3,
    pub normal: DVec3,
    pub color: DVec3,
    pub indices: SmallVec<[f64; 4]>,
}

/// The channel that a property holds.
pub fn channel(property: &str) -> Option<usize> {
    match property {
        "red" | "diffuse_red" | "r" => Some(0),
        "green" | "diffuse_green" | "g" => Some(1),
        "blue" | "diffuse_blue" | "b" => Some(2),
        _ => None,
    }
}

/// Whether a property is the list of a face's corners.
pub fn is_corners(property: &str) -> bool {
    matches!(property, "vertex_indices" | "vertex_index")
}

impl Row {
    #[inline]
    fn set(&mut self, name: &str, value: impl Into<f64>) {
        let value = value.into();
        match name {
            "x" => self.position.x = value,
            "y" => self.position.y = value,
            "z" => self.position.z = value,
            "nx" | "normal_x" => self.normal.x = value,
            "ny" | "normal_y" => self.normal.y = value,
            "nz" | "normal_z" => self.normal.z = value,
            "vertex1" | "vertex2" => self.indices.push(value),
            _ => channel(name).into_iter().for_each(|channel| self.color[channel] = value),
        }
    }

    fn set_list(&mut self, name: &str, values: Vec<impl Into<f64>>) {
        if is_corners(name) {
            self.indices.extend(values.into_iter().map(Into::into));
        }
    }
}

impl PropertyAccess for Row {
    fn new() -> Self {
        Self::default()
    }

    #[inline]
    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        match property {
            Property::Char(value) => self.set(name, value),
            Property::UChar(value) => self.set(name, value),
            Property::Short(value) => self.set(name, value),
            Property::UShort(value) => self.set(name, value),
            Property::Int(value) => self.set(name, value),
            Property::UInt(value) => self.set(name, value),
            Property::Float(value) => self.set(name, value),
            Property::Double(value) => self.set(name, value),
            Property::ListChar(values) => self.set_list(name, values),
            Property::ListUChar(values) => self.set_list(name, values),
            Property::ListShort(values) => self.set_list(name, values),
            Property::ListUShort(values) => self.set_list(name, values),
            Property::ListInt(values) => self.set_list(name, values),
            Property::ListUInt(values) => self.set_list(name, values),
            Property::ListFloat(values) => self.set_list(name, values),
            Property::ListDouble(values) => self.set_list(name, values),
        }
        PropertyAccessResult::Set
    }
}

/// A place in a PLY file.
pub struct Cursor<'a> {
    file: &'a [u8],
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { file, offset: 0 }
    }

    /// The next line that is not blank, and where it starts.
    fn line(&mut self) -> Option<(usize, &'a [u8])> {
        let start = self.file.len() - self.file[self.offset..].trim_ascii_start().len();
        let rest = Some(&self.file[start..]).filter(|rest| !rest.is_empty())?;
        let (line, length) = text::first_line(rest);
        self.offset = start + length;
        Some((start, line))
    }

    /// Reads the header. ply-rs gets it without comments, which come in any encoding and spelling.
    pub fn header(&mut self) -> Result<Header> {
        let is_ply =
            self.line().is_some_and(|(_, line)| line.trim_ascii().eq_ignore_ascii_case(b"ply"));
        ensure!(is_ply, "not a PLY file: it begins {}", text::beginning(self.file));
        let parser = Parser::<Row>::new();
        let mut lines = vec!["ply".to_owned()];
        while lines.last().is_some_and(|line| line != "end_header") {
            let Some((start, line)) = self.line() else { bail!("the header has no end_header") };
            // Names such as `scalar_Original(m)` are common, and ply-rs refuses them.
            let foreign = |c: char| !c.is_ascii_alphanumeric() && !" \t.-".contains(c);
            let plain = text::name(line).trim().to_ascii_lowercase().replace(foreign, "_");
            let plain = match plain.split_whitespace().next() {
                Some("property") => plain.replace('.', "_"),
                Some("format" | "element" | "end_header") => plain,
                _ => continue,
            };
            if parser.read_header_line(&plain).is_err() {
                let cause = format!("{} is not a valid header line", text::quoted(line));
                return Err(LineError::at(self.file, start, cause));
            }
            lines.push(plain);
            limits::HEADER_LINES.check(lines.len())?;
        }
        let header = parser.read_header(&mut Reader::new(lines.join("\n").as_bytes()));
        header
            .map_err(|_| anyhow!("the header needs one format, and an element before any property"))
    }

    /// Gives each row of `element` to `take`, whose errors get the row's place.
    pub fn rows(
        &mut self,
        header: &Header,
        element: &ElementDef,
        mut take: impl FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        let (name, count) = (&element.name, element.count);
        let cut_short =
            || anyhow!("the file is cut short: its header promises {count} {name} rows");
        if element.properties.is_empty() {
            return Ok(());
        }
        let mut batch = element.clone();
        if header.encoding == Encoding::Ascii {
            widen(&mut batch);
        }
        for first in (0..count).step_by(BATCH) {
            batch.count = BATCH.min(count - first);
            if header.encoding == Encoding::Ascii {
                let lines: Option<Vec<_>> = (0..batch.count).map(|_| self.line()).collect();
                let lines = lines.ok_or_else(cut_short)?;
                let rows: Vec<_> = lines.par_iter().map(|line| text_row(line.1, &batch)).collect();
                for (row, (start, line)) in rows.into_iter().zip(lines) {
                    let misfit = || {
                        anyhow!("{} does not fit the header's {name} element", text::quoted(line))
                    };
                    let taken = row.ok_or_else(misfit).and_then(&mut take);
                    taken.map_err(|cause| LineError::at(self.file, start, cause))?;
                }
            } else {
                let mut reader = Reader::new(&self.file[self.offset..]);
                let rows = Parser::new().read_payload_for_element(&mut reader, &batch, header);
                self.offset = self.file.len() - reader.into_inner().len();
                let rows = rows.map_err(|error| match error.kind() {
                    std::io::ErrorKind::UnexpectedEof => cut_short(),
                    _ => anyhow!("a {name} has a list whose length is not a count"),
                })?;
                for (index, row) in (first..).zip(rows) {
                    take(row).map_err(|cause| cause.context(format!("{name} {index}")))?;
                }
            }
        }
        Ok(())
    }
}

/// Text keeps all its digits, and may spell a whole number `255.0`.
fn widen(element: &mut ElementDef) {
    for property in element.properties.values_mut() {
        property.data_type = match property.data_type {
            PropertyType::Scalar(_) => PropertyType::Scalar(ScalarType::Double),
            PropertyType::List(..) => PropertyType::List(ScalarType::UInt, ScalarType::Double),
        };
    }
}

fn text_row(line: &[u8], element: &ElementDef) -> Option<Row> {
    let parse = |line: &str| Parser::new().read_ascii_element(line, element).ok();
    let line = str::from_utf8(line).ok()?;
    parse(line).or_else(|| {
        // ply-rs has no `.5`, `1.`, `0,5`, `nan` or `1.#QNAN`; it reads 1e999 as infinity.
        let plain = line.split_whitespace().map(|word| {
            let number: f64 = if word.contains("1.#") {
                f64::NAN
            } else {
                word.replace(',', ".").parse().ok()?
            };
            Some(if number.is_finite() { number.to_string() } else { "1e999".to_owned() })
        });
        parse(&plain.collect::<Option<Vec<_>>>()?.join(" "))
    })
}
