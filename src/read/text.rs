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

/// A name as text. Windows-1252 has a character for every byte, so two names stay two.
pub fn name(bytes: &[u8]) -> String {
    let legacy = |_| WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
    str::from_utf8(bytes).map_or_else(legacy, str::to_owned)
}

/// The start of some of the file's text, quoted and safe to print.
pub fn quoted(bytes: &[u8]) -> String {
    const LONGEST: usize = 60;
    let more = if bytes.len() > LONGEST { "..." } else { "" };
    format!("{:?}{more}", name(&bytes[..bytes.len().min(LONGEST)]))
}

/// The first line, quoted, to show what a file of the wrong kind really is.
pub fn beginning(bytes: &[u8]) -> String {
    quoted(bytes.trim_ascii().split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default())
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
