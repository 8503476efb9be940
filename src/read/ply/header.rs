//! A PLY file's header: its elements, and the names and types of their properties.

use anyhow::{Result, bail, ensure};

use crate::read::limits;
use crate::read::text::{self, LineError};

pub struct Header {
    pub encoding: Encoding,
    pub elements: Vec<Element>,
    /// The images that `comment TextureFile` lines name.
    pub images: Vec<String>,
    /// Where the rows begin.
    pub length: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

pub struct Element {
    /// In lower case.
    pub name: String,
    pub count: usize,
    pub properties: Vec<Property>,
}

pub struct Property {
    /// As written. Two may have the same.
    pub name: String,
    pub kind: Kind,
    /// The type of a list's length.
    pub length: Option<Kind>,
}

/// A type of number, with its size in bytes.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

impl Kind {
    fn named(name: &str) -> Option<Self> {
        Some(match name.strip_suffix("_t").unwrap_or(name) {
            "char" | "int8" => Self::Signed(1),
            "short" | "int16" => Self::Signed(2),
            "int" | "int32" => Self::Signed(4),
            "long" | "longlong" | "int64" => Self::Signed(8),
            "uchar" | "uint8" | "byte" | "bool" => Self::Unsigned(1),
            "ushort" | "uint16" => Self::Unsigned(2),
            "uint" | "uint32" => Self::Unsigned(4),
            "ulong" | "ulonglong" | "uint64" => Self::Unsigned(8),
            "half" | "float16" => Self::Float(2),
            "float" | "float32" => Self::Float(4),
            "double" | "float64" => Self::Float(8),
            _ => return None,
        })
    }
}

impl Element {
    /// The place among the properties of the first of `names` that is there, in any case.
    pub fn column(&self, names: &[&str], is_list: bool) -> Option<usize> {
        names.iter().find_map(|name| {
            let fits = |it: &Property| it.name.eq_ignore_ascii_case(name);
            self.properties.iter().position(|it| fits(it) && it.length.is_some() == is_list)
        })
    }

    /// The places of three numbers that belong together, under the first of their spellings.
    pub fn triple(&self, spellings: &[[&str; 3]]) -> Option<[usize; 3]> {
        spellings.iter().find_map(|names| {
            let [a, b, c] = names.map(|name| self.column(&[name], false));
            Some([a?, b?, c?])
        })
    }
}

impl Header {
    /// Lines that begin with no keyword are comments, which come in any encoding and spelling.
    pub fn read(file: &[u8]) -> Result<Self> {
        let (mut offset, mut encoding, mut elements) = (0, None, Vec::<Element>::new());
        let first = text::next_line(file, &mut offset);
        let is_ply = first.is_some_and(|(_, line)| line.trim_ascii().eq_ignore_ascii_case(b"ply"));
        ensure!(is_ply, "not a PLY file: it begins {}", text::beginning(file));
        let (mut declared, mut images) = (0, Vec::new());
        while let Some((start, line)) = text::next_line(file, &mut offset) {
            let written = text::name(line);
            let words: Vec<_> = written.split_ascii_whitespace().collect();
            let understood = match &*words[0].to_ascii_lowercase() {
                "format" => format(&words[1..]).map(|found| encoding = Some(found)),
                "element" => element(&words[1..]).map(|found| elements.push(found)),
                "property" => (property(&words[1..]).zip(elements.last_mut()))
                    .map(|(found, element)| element.properties.push(found)),
                "comment" if words.len() > 2 && words[1].eq_ignore_ascii_case("TextureFile") => {
                    images.push(words[2..].join(" "));
                    Some(())
                }
                "end_header" => {
                    let Some(encoding) = encoding else { bail!("the header has no format") };
                    return Ok(Self { encoding, elements, images, length: offset });
                }
                _ => continue,
            };
            if understood.is_none() {
                let cause = format!("{} is not a valid header line", text::quoted(line));
                return Err(LineError::at(file, start, cause));
            }
            declared += 1;
            limits::HEADER_LINES.check(declared)?;
        }
        bail!("the header has no end_header")
    }

    /// How many rows the elements called `name` have.
    pub fn count(&self, name: &str) -> usize {
        let named = self.elements.iter().filter(|element| element.name == name);
        named.map(|element| element.count).fold(0, usize::saturating_add)
    }

    /// Refuses counts that are past the limits.
    pub fn check(&self) -> Result<()> {
        limits::VERTICES.check(self.count("vertex"))?;
        limits::FACES.check(self.count("face"))
    }
}

fn format(words: &[&str]) -> Option<Encoding> {
    match &*words.first()?.to_ascii_lowercase() {
        "ascii" => Some(Encoding::Text),
        "binary_little_endian" => Some(Encoding::LittleEndian),
        "binary_big_endian" => Some(Encoding::BigEndian),
        _ => None,
    }
}

fn element(words: &[&str]) -> Option<Element> {
    let (count, name) = words.split_last().filter(|(_, name)| !name.is_empty())?;
    let count = text::count(count.as_bytes())?;
    Some(Element { name: name.join(" ").to_ascii_lowercase(), count, properties: Vec::new() })
}

fn property(words: &[&str]) -> Option<Property> {
    let kind = |word: &str| Kind::named(&word.to_ascii_lowercase());
    let (length, rest) = match words {
        [list, length, rest @ ..] if list.eq_ignore_ascii_case("list") => {
            (Some(kind(length)?), rest)
        }
        _ => (None, words),
    };
    let (value, name) = rest.split_first().filter(|(_, name)| !name.is_empty())?;
    Some(Property { name: name.join(" "), kind: kind(value)?, length })
}
