//! The ZIP archive of a 3MF file, and the XML in it.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::{Context, Result, anyhow, ensure};
use percent_encoding::percent_decode_str;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use super::namespaces::Namespaces;
use crate::read::{limits, text};

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// By [`key`].
    entries: FxHashMap<String, usize>,
    unpacked: u64,
}

/// What all spellings of an entry's path have in common.
pub fn key(path: &str) -> String {
    percent_decode_str(path).decode_utf8_lossy().replace('\\', "/").trim_matches('/').to_lowercase()
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        ensure!(bytes.starts_with(b"PK"), "not a 3MF file: it begins {}", text::beginning(bytes));
        let archive = ZipArchive::new(Cursor::new(bytes))
            .map_err(|error| anyhow!("the ZIP archive is cut short or broken: {error}"))?;
        let names = archive.file_names().enumerate();
        let entries = names.filter_map(|(index, name)| Some((key(&name.ok()?), index))).collect();
        Ok(Self { archive, entries, unpacked: 0 })
    }

    /// The key of the entry that holds the build.
    pub fn root(&mut self) -> Result<String> {
        const RELATIONS: &str = "_rels/.rels";
        let mut root = "3d/3dmodel.model".to_owned();
        if self.has(RELATIONS) {
            self.walk(RELATIONS, |element| {
                let [kind, target] = element.texts(["Type", "Target"])?;
                if kind.ends_with("/3dmodel") {
                    root = key(&target);
                }
                Ok(())
            })?;
        }
        Ok(root)
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    /// The whole of a small entry.
    pub fn bytes(&mut self, key: &str) -> Result<Vec<u8>> {
        let entry = self.archive.by_index(self.index(key)?)?;
        limits::XML_BYTES.read(entry, 0).with_context(|| key.to_owned())
    }

    /// The whole of an image's entry.
    pub fn image(&mut self, key: &str) -> Result<Vec<u8>> {
        let entry = self.archive.by_index(self.index(key)?)?;
        let size = entry.size();
        self.unpacked = self.unpacked.saturating_add(size);
        limits::UNPACKED_BYTES.check(self.unpacked)?;
        limits::UNPACKED_BYTES.read(entry.take(size + 1), 0)
    }

    fn index(&self, key: &str) -> Result<usize> {
        self.entries.get(key).copied().with_context(|| format!("the archive has no {key}"))
    }

    /// Unpacks an XML entry as a stream, and gives the start of each element to `visit`, unless
    /// the element is within a foreign one.
    pub fn walk(&mut self, key: &str, mut visit: impl FnMut(Element) -> Result<()>) -> Result<()> {
        let index = self.index(key)?;
        let entry = self.archive.by_index(index).with_context(|| key.to_owned())?;
        let size = entry.size();
        self.unpacked = self.unpacked.saturating_add(size);
        limits::UNPACKED_BYTES.check(self.unpacked)?;
        // One byte more than is declared lets the checksum be tested, and no bomb go off.
        let stream = BufReader::with_capacity(1 << 16, entry.take(size + 1));
        let mut reader = quick_xml::Reader::from_reader(stream.take(0));
        let (mut buffer, mut depth) = (Vec::new(), 0_usize);
        let (mut namespaces, mut foreign_depth) = (Namespaces::default(), usize::MAX);
        let mut enter = |start: BytesStart, depth: usize| {
            if depth > foreign_depth {
                return Ok(());
            }
            namespaces.enter(&start, depth)?;
            let prefix = start.name().prefix().map_or("", |prefix| prefix.into_inner());
            let is_foreign = namespaces.is_foreign(prefix);
            foreign_depth = if is_foreign { depth } else { usize::MAX };
            visit(Element { start, depth, is_foreign, namespaces: &namespaces })
        };
        let mut elements = || loop {
            buffer.clear();
            // Each event is held whole, and a little ZIP can unpack into a very long one.
            reader.get_mut().set_limit(limits::XML_BYTES.most);
            let event = reader.read_event_into(&mut buffer);
            ensure!(reader.get_ref().limit() > 0, "{}", limits::XML_BYTES);
            match event.map_err(|error| anyhow!("broken XML: {error}"))? {
                Event::Start(start) => {
                    enter(start, depth)?;
                    depth += 1;
                    limits::DEPTH.check(depth)?;
                }
                Event::Empty(start) => enter(start, depth)?,
                Event::End(_) => depth = depth.saturating_sub(1),
                Event::Eof => {
                    ensure!(depth == 0, "the XML is cut short");
                    return Ok(());
                }
                _ => {}
            }
        };
        let Err(error) = elements() else { return Ok(()) };
        let offset = reader.buffer_position();
        drop(reader);
        // Lines are counted only now, so that good files do not pay for it.
        let before = BufReader::new(self.archive.by_index(index)?.take(offset));
        let line = before.split(b'\n').map_while(Result::ok).count().max(1);
        Err(error.context(format!("{key}:{line}")))
    }
}

/// The start of an XML element. Its attributes in foreign namespaces are passed over.
pub struct Element<'a> {
    start: BytesStart<'a>,
    /// How many elements are around it.
    pub depth: usize,
    /// Whether its namespace is one that is not read.
    pub is_foreign: bool,
    pub namespaces: &'a Namespaces,
}

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.start.local_name().into_inner()
    }

    /// Some attributes as text; empty where absent.
    pub fn texts<const N: usize>(&self, names: [&str; N]) -> Result<[String; N]> {
        let mut values = [const { String::new() }; N];
        self.each(names, |index, attribute| {
            values[index] =
                attribute.normalized_value(quick_xml::XmlVersion::Implicit1_0)?.into_owned();
            Ok(())
        })?;
        Ok(values)
    }

    /// Some attributes as numbers.
    #[inline]
    pub fn numbers<T: std::str::FromStr + Copy, const N: usize>(
        &self,
        names: [&str; N],
    ) -> Result<[Option<T>; N]> {
        let mut values = [None; N];
        self.each(names, |index, attribute| {
            let word = attribute.value.trim_ascii();
            values[index] = word.parse().ok();
            let found = || text::quoted(word.as_bytes());
            let valid = values[index].is_some() || word.is_empty();
            ensure!(valid, "the {} has {} for its {}", self.name(), found(), names[index]);
            Ok(())
        })?;
        Ok(values)
    }

    #[inline]
    fn each<const N: usize>(
        &self,
        names: [&str; N],
        mut take: impl FnMut(usize, quick_xml::events::attributes::Attribute) -> Result<()>,
    ) -> Result<()> {
        // The check for repeated attributes would take longer than all the rest.
        for attribute in self.start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| anyhow!("broken XML: {error}"))?;
            let (key, prefix) = attribute.key.decompose();
            if prefix.is_some_and(|prefix| self.namespaces.is_foreign(prefix.into_inner())) {
                continue;
            }
            let key = key.into_inner();
            if let Some(index) = names.iter().position(|name| *name == key) {
                take(index, attribute)?;
            }
        }
        Ok(())
    }
}
