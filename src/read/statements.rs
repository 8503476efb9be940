//! OBJ, MTL and STL text as statements, whatever its line ends, continuations and comments.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use memchr::memchr2;

use crate::read::text::{self, LineError};

/// Small enough that tobj's tables stay in the cache, and that small files use every core.
const CHUNK_BYTES: usize = 64 << 10;

/// A run of whole statements.
#[derive(Clone)]
pub struct Chunk<'a> {
    text: &'a [u8],
    range: Range<usize>,
}

impl<'a> Chunk<'a> {
    pub fn whole(text: &'a [u8]) -> Self {
        Self { text, range: 0..text.len() }
    }

    /// Cuts `text` into chunks that can be read side by side.
    pub fn split(text: &'a [u8]) -> Vec<Self> {
        let mut chunks = Vec::new();
        let mut rest = Self::whole(text);
        while !rest.range.is_empty() {
            let start = rest.range.start;
            rest.range.start = text.len().min(start + CHUNK_BYTES);
            // The first line is only the tail of one, so it cannot tell whether it is continued.
            rest.line();
            while rest.line().ends_with(b"\\") {}
            chunks.push(Self { text, range: start..rest.range.start });
        }
        chunks
    }

    /// An error on the line of a statement of this chunk.
    pub fn error(&self, statement: &Statement, cause: impl Display) -> anyhow::Error {
        LineError::at(self.text, statement.offset, cause)
    }

    /// The error for a vertex statement whose numbers cannot be read.
    pub fn bad_vertex(&self, statement: &Statement) -> anyhow::Error {
        let found = text::quoted(&statement.text);
        self.error(statement, format!("a vertex needs three finite numbers, but this is {found}"))
    }

    /// Finds again a statement that was counted among those with `keyword`.
    pub fn nth_with(&self, keyword: &[u8], index: usize) -> Statement<'a> {
        let mut all = self.clone().filter(|other| other.split().0.eq_ignore_ascii_case(keyword));
        all.nth(index).expect("the statement has been read before")
    }

    /// Whether the file ends within `statement`'s line.
    pub fn ends_in(&self, statement: &Statement) -> bool {
        memchr2(b'\n', b'\r', &self.text[statement.offset..]).is_none()
    }

    #[inline]
    fn line(&mut self) -> &'a [u8] {
        let (line, length) = text::first_line(&self.text[self.range.clone()]);
        self.range.start += length;
        line.trim_ascii()
    }

    #[cold]
    fn continued(&mut self, mut line: &'a [u8]) -> Vec<u8> {
        let mut joined = Vec::new();
        // A backslash also ends a comment that names a folder, and some Shift-JIS names.
        let continues =
            |head: &&[u8]| !head.contains(&b'#') && head.last().is_none_or(u8::is_ascii);
        while let Some(head) = line.strip_suffix(b"\\").filter(continues) {
            joined.extend(head.trim_ascii());
            joined.push(b' ');
            line = self.line();
        }
        joined.extend(line);
        joined
    }
}

impl<'a> Iterator for Chunk<'a> {
    type Item = Statement<'a>;

    #[inline]
    fn next(&mut self) -> Option<Statement<'a>> {
        if self.range.is_empty() {
            return None;
        }
        let offset = self.range.start;
        let line = self.line();
        let text = if line.ends_with(b"\\") { self.continued(line).into() } else { line.into() };
        Some(Statement { text, offset })
    }
}

/// A keyword and what follows it.
pub struct Statement<'a> {
    pub text: Cow<'a, [u8]>,
    offset: usize,
}

impl Statement<'_> {
    /// The keyword, and the rest with any comment still on it.
    #[inline]
    pub fn split(&self) -> (&[u8], &[u8]) {
        // Files joined end to end have byte-order marks in the middle.
        let text = self.text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.text);
        text.split_at(text.iter().position(|&byte| is_blank(byte)).unwrap_or(text.len()))
    }
}

/// Control characters count, for the NUL and Ctrl-Z that pad the end of some files.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

/// The words of a statement's data, up to any comment.
#[inline]
pub fn words(mut data: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        data = &data[data.iter().position(|&byte| !is_blank(byte))?..];
        let mut end =
            data.iter().position(|&byte| byte <= b'#' && (is_blank(byte) || byte == b'#'));
        // Windows prints numbers that are not finite as `1.#INF` and `-1.#IND`.
        if end.is_some_and(|end| data[end] == b'#' && data[..end].ends_with(b"1.")) {
            end = data.iter().position(|&byte| is_blank(byte));
        }
        let word;
        (word, data) = data.split_at(end.unwrap_or(data.len()));
        (!word.is_empty()).then_some(word)
    })
}

/// A statement's data as one name, with single spaces and no quotes around it.
///
/// Only a `#` that stands alone begins a comment, as 3ds Max has names like `Material #25`.
pub fn name(data: &[u8]) -> String {
    let words = data.split(|&byte| is_blank(byte)).filter(|word| !word.is_empty());
    let name = words.take_while(|word| word != b"#").collect::<Vec<_>>().join(&b' ');
    let inner = name.strip_prefix(b"\"").and_then(|name| name.strip_suffix(b"\""));
    text::name(inner.filter(|inner| !inner.contains(&b'"')).unwrap_or(&name))
}
