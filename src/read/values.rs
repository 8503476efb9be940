//! A text file of numbers.

use std::path::Path;

use anyhow::Result;

use super::text::{self, LineError};
use super::{limits, named, resolver};

/// The numbers in a text file, for [`Model::set_field`](crate::Model::set_field). Spaces, commas or
/// line ends part them, `#` begins a comment, the first line may be a heading, and `nan` is missing.
pub fn values(path: &Path) -> Result<Vec<f64>> {
    let read = || {
        let (file, size) = resolver::open(path)?;
        parse(&text::plain(&limits::FILE_BYTES.read(file, size)?))
    };
    read().map_err(|error| named(path, error))
}

fn parse(mut rest: &[u8]) -> Result<Vec<f64>> {
    let (mut values, mut number) = (Vec::new(), 0);
    while !rest.is_empty() {
        let (line, length) = text::first_line(rest);
        (rest, number) = (&rest[length..], number + 1);
        let data = line.split(|&byte| byte == b'#').next().unwrap_or_default();
        let words = data.split(|byte| byte.is_ascii_whitespace() || b",;".contains(byte));
        for word in words.filter(|word| !word.is_empty()) {
            match str::from_utf8(word).ok().and_then(|word| word.parse().ok()) {
                Some(value) => values.push(value),
                None if number == 1 && values.is_empty() => break,
                None => {
                    return Err(LineError::on(
                        number,
                        format!("{} is not a number", text::quoted(word)),
                    ));
                }
            }
        }
        limits::VERTICES.check(values.len())?;
    }
    Ok(values)
}
