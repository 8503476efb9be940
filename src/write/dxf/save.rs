//! The crate's output, mended where it departs from the format.

use std::io::{BufWriter, Write};

use anyhow::Result;

/// As many tables as DXF has.
const TABLES: u64 = 9;

/// The material, plot style, colour name, transparency and shadow of an entity. The crate writes
/// them all as null, which is no valid transparency; leaving them out means the layer's.
const UNSET: [&str; 5] = ["347", "390", "430", "440", "284"];

/// Writes the file, with the handle that the crate omits from the head of each table.
pub fn save(mut file: dxf::Drawing, out: &mut dyn Write) -> Result<()> {
    let mut handle = file.header.next_available_handle.0;
    file.header.next_available_handle.0 += TABLES;
    let mut bytes = Vec::new();
    file.save(&mut bytes)?;
    drop(file);

    let mut out = BufWriter::with_capacity(1 << 16, out);
    let mut lines = str::from_utf8(&bytes)?.lines();
    let (mut record, mut section) = ("", "");
    while let Some((code, value)) = lines.next().zip(lines.next()) {
        if section == "ENTITIES" && UNSET.contains(&code) {
            continue;
        }
        for part in [code, "\r\n", value, "\r\n"] {
            out.write_all(part.as_bytes())?;
        }
        match (code.trim_start(), record) {
            ("0", _) => record = value,
            ("2", "SECTION") => section = value,
            ("2", "TABLE") => {
                write!(out, "  5\r\n{handle:X}\r\n")?;
                handle += 1;
            }
            // LibreCAD opens on a blank corner unless the view's height has its older code too.
            ("45", "VPORT") => write!(out, " 40\r\n{value}\r\n 41\r\n1.0\r\n")?,
            _ => {}
        }
    }
    Ok(out.flush()?)
}
