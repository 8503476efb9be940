//! A PDF file's objects and compressed streams.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Filter, Pdf, Ref};

/// A PDF file and its next free object number.
pub struct File {
    pub pdf: Pdf,
    pub next: Ref,
}

impl File {
    pub fn stream(&mut self, bytes: &[u8]) -> Ref {
        self.deflated_stream(&deflate(bytes))
    }

    pub fn deflated_stream(&mut self, deflated: &[u8]) -> Ref {
        let id = self.next.bump();
        self.pdf.stream(id, deflated).filter(Filter::FlateDecode);
        id
    }
}

/// Higher levels take several times as long on digits, for a few percent.
pub fn encoder() -> ZlibEncoder<Vec<u8>> {
    ZlibEncoder::new(Vec::new(), Compression::new(3))
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = encoder();
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes any write")
}
