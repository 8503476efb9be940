//! What the text formats share: decoding, and errors that know their line.

use std::borrow::Cow;
use std::fmt::{self, Display};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The text without its byte-order mark, in an encoding where ASCII is itself.
pub fn plain(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        Some((encoding, mark)) if encoding == UTF_8 => Cow::Borrowed(&bytes[mark..]),
        Some((encoding, _)) => Cow::Owned(encoding.decode(bytes).0.into_owned().into_bytes()),
        None => Cow::Borrowed(bytes),
    }
}

/// The first line without its LF, CR LF or CR, and where the next begins.
#[inline]
pub fn first_line(text: &[u8]) -> (&[u8], usize) {
    let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
    let ending = if text[end..].starts_with(b"\r\n") { 2 } else { 1 };
    (&text[..end], text.len().min(end + ending))
}

/// A name as text. Windows-1252 has a character for every byte, so two names stay two.
pub fn name(bytes: &[u8]) -> String {
    let legacy = |_| WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
    str::from_utf8(bytes).map_or_else(legacy, str::to_owned)
}

/// The next line that is not blank, and where it starts. `offset` moves past it.
#[inline]
pub fn next_line<'a>(text: &'a [u8], offset: &mut usize) -> Option<(usize, &'a [u8])> {
    let rest = Some(text[*offset..].trim_ascii_start()).filter(|rest| !rest.is_empty())?;
    let (start, (line, length)) = (text.len() - rest.len(), first_line(rest));
    *offset = start + length;
    Some((start, line))
}

/// A number, finite or not. Exporters that follow the user's locale write `0,5`, and Windows
/// prints `1.#QNAN`.
#[inline]
pub fn any_number(word: &[u8]) -> Option<f64> {
    let word = str::from_utf8(word).ok()?;
    let odd =
        || if word.contains("1.#") { Some(f64::NAN) } else { word.replace(',', ".").parse().ok() };
    word.parse().ok().or_else(odd)
}

/// A finite number.
#[inline]
pub fn number(word: &[u8]) -> Option<f64> {
    any_number(word).filter(|number| number.is_finite())
}

/// A count in a header. One too large to hold is the largest there is, and so past any limit.
pub fn count(word: &[u8]) -> Option<usize> {
    number(word).filter(|&count| count >= 0.0 && count.fract() == 0.0).map(|count| count as usize)
}

/// The start of some of the file's text, quoted and safe to print.
pub fn quoted(bytes: &[u8]) -> String {
    const LONGEST: usize = 60;
    let more = if bytes.len() > LONGEST { "..." } else { "" };
    format!("{:?}{more}", name(&bytes[..bytes.len().min(LONGEST)]))
}

/// The first line, quoted, to show what a file of the wrong kind really is.
pub fn beginning(bytes: &[u8]) -> String {
    quoted(first_line(bytes.trim_ascii()).0)
}

/// A fault on one line of a text file.
#[derive(Debug)]
pub struct LineError {
    line: usize,
    cause: String,
}

impl LineError {
    /// A fault at byte `offset` of `text`, whose lines end in LF, CR LF or CR.
    pub fn at(text: &[u8], offset: usize, cause: impl Display) -> anyhow::Error {
        let before = &text[..offset.min(text.len())];
        let end = if before.contains(&b'\n') { b'\n' } else { b'\r' };
        Self::on(memchr::memchr_iter(end, before).count() + 1, cause)
    }

    /// A fault on a line, counted from 1.
    pub fn on(line: usize, cause: impl Display) -> anyhow::Error {
        Self { line, cause: cause.to_string() }.into()
    }
}

impl Display for LineError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.line, self.cause)
    }
}

impl std::error::Error for LineError {}
