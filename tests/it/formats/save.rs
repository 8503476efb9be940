//! Saves a triangle mesh in every format that is read. The fuzzer starts from these files too.

use std::fmt::Write as _;
use std::io::{Cursor, Write as _};

use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

pub struct Mesh {
    pub positions: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Hills on a square of `side` by `side` cells, with coordinates that every format keeps exactly.
    pub fn hills(side: u32) -> Self {
        let cells = |count| (0..count).flat_map(move |z| (0..count).map(move |x| (x, z)));
        let height = |x: u32, z: u32| ((x * 7 + z * z * 3) % 11) as f32 / 8.0;
        let positions = cells(side + 1).map(|(x, z)| [x as f32, height(x, z), z as f32]).collect();
        let halves = |(x, z)| {
            let (near, far) = (z * (side + 1) + x, (z + 1) * (side + 1) + x);
            [[near, far, far + 1], [near, far + 1, near + 1]]
        };
        Self { positions, triangles: cells(side).flat_map(halves).collect() }
    }

    /// The name and content of a file in each format.
    pub fn in_every_format(&self) -> Vec<(&'static str, Vec<u8>)> {
        let (mut gltf, buffer) = self.gltf();
        let binary = glb(&gltf, &buffer);
        let escaped = percent_encoding::percent_encode(&buffer, percent_encoding::NON_ALPHANUMERIC);
        gltf["buffers"][0]["uri"] = format!("data:application/octet-stream,{escaped}").into();
        vec![
            ("text.obj", self.obj().into()),
            ("text.stl", self.text_stl().into()),
            ("binary.stl", self.binary_stl()),
            ("text.ply", self.text_ply().into()),
            ("little.ply", self.binary_ply("little", u32::to_le_bytes)),
            ("big.ply", self.binary_ply("big", u32::to_be_bytes)),
            ("text.off", self.text_off().into()),
            ("binary.off", self.binary_off()),
            ("text.gltf", gltf.to_string().into()),
            ("binary.glb", binary),
            ("packed.3mf", zip(&[("3D/3dmodel.model", self.threemf().as_bytes())])),
        ]
    }

    fn rows(
        &self,
        position: impl Fn([f32; 3]) -> String,
        between: &str,
        triangle: impl Fn([u32; 3]) -> String,
    ) -> String {
        let positions = self.positions.iter().copied().map(position);
        positions
            .chain([between.into()])
            .chain(self.triangles.iter().copied().map(triangle))
            .collect()
    }

    pub fn obj(&self) -> String {
        let face = |[a, b, c]: [u32; 3]| format!("f {} {} {}\n", a + 1, b + 1, c + 1);
        self.rows(|[x, y, z]| format!("v {x} {y} {z}\n"), "", face)
    }

    pub fn text_stl(&self) -> String {
        let mut text = "solid\n".to_owned();
        for triangle in &self.triangles {
            text += "facet normal 0 0 0\n outer loop\n";
            for [x, y, z] in triangle.map(|corner| self.positions[corner as usize]) {
                writeln!(text, "  vertex {x:e} {y:e} {z:e}").unwrap();
            }
            text += " endloop\nendfacet\n";
        }
        text + "endsolid\n"
    }

    /// Its header begins as a text file does.
    pub fn binary_stl(&self) -> Vec<u8> {
        let mut bytes = format!("{:80}", "solid hills\n").into_bytes();
        bytes.extend((self.triangles.len() as u32).to_le_bytes());
        for triangle in &self.triangles {
            bytes.extend([0; 12]);
            let corners = triangle.map(|corner| self.positions[corner as usize]);
            bytes.extend(floats(corners.as_flattened()));
            bytes.extend([0; 2]);
        }
        bytes
    }

    fn ply_header(&self, format: &str) -> String {
        format!(
            "ply\nformat {format} 1.0\nelement vertex {}\nproperty float x\nproperty float y\n\
             property float z\nelement face {}\nproperty list uchar int vertex_indices\nend_header\n",
            self.positions.len(),
            self.triangles.len()
        )
    }

    pub fn text_ply(&self) -> String {
        let face = |[a, b, c]: [u32; 3]| format!("3 {a} {b} {c}\n");
        self.ply_header("ascii") + &self.rows(|[x, y, z]| format!("{x} {y} {z}\n"), "", face)
    }

    pub fn binary_ply(&self, endian: &str, word: fn(u32) -> [u8; 4]) -> Vec<u8> {
        let mut bytes = self.ply_header(&format!("binary_{endian}_endian")).into_bytes();
        bytes.extend(self.positions.as_flattened().iter().flat_map(|x| word(x.to_bits())));
        for triangle in &self.triangles {
            bytes.push(3);
            bytes.extend(triangle.map(word).as_flattened());
        }
        bytes
    }

    pub fn text_off(&self) -> String {
        let rows = self.rows(
            |[x, y, z]| format!("{x} {y} {z}\n"),
            "",
            |[a, b, c]| format!("3 {a} {b} {c}\n"),
        );
        format!("OFF\n{} {} 0\n{rows}", self.positions.len(), self.triangles.len())
    }

    pub fn binary_off(&self) -> Vec<u8> {
        let counts = [self.positions.len() as u32, self.triangles.len() as u32, 0];
        let positions = self.positions.as_flattened().iter().map(|x| x.to_bits());
        let faces = self.triangles.iter().flat_map(|&[a, b, c]| [3, a, b, c, 0]);
        let words = counts.into_iter().chain(positions).chain(faces);
        b"OFF BINARY\n".iter().copied().chain(words.flat_map(u32::to_be_bytes)).collect()
    }

    /// A description with one node, and its buffer.
    pub fn gltf(&self) -> (Value, Vec<u8>) {
        let mut buffer = floats(self.positions.as_flattened());
        let split = buffer.len();
        buffer.extend(self.triangles.as_flattened().iter().flat_map(|index| index.to_le_bytes()));
        let description = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "accessors": [
                {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": split / 12},
                {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": 3 * self.triangles.len()},
            ],
            "bufferViews": [
                {"buffer": 0, "byteLength": split},
                {"buffer": 0, "byteOffset": split, "byteLength": buffer.len() - split},
            ],
            "buffers": [{"byteLength": buffer.len()}],
        });
        (description, buffer)
    }

    pub fn threemf(&self) -> String {
        let rows = self.rows(
            |[x, y, z]| format!("<vertex x=\"{x}\" y=\"{y}\" z=\"{z}\"/>\n"),
            "</vertices><triangles>",
            |[a, b, c]| format!("<triangle v1=\"{a}\" v2=\"{b}\" v3=\"{c}\"/>\n"),
        );
        format!(
            "<model><resources><object id=\"1\"><mesh><vertices>{rows}</triangles></mesh></object>\
             </resources><build><item objectid=\"1\"/></build></model>"
        )
    }
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn glb(description: &Value, buffer: &[u8]) -> Vec<u8> {
    let chunk = |kind: &[u8], data: &[u8], padding| {
        let length = data.len().next_multiple_of(4);
        [&(length as u32).to_le_bytes(), kind, data, &vec![padding; length - data.len()]].concat()
    };
    let text = chunk(b"JSON", description.to_string().as_bytes(), b' ');
    let body = [text, chunk(b"BIN\0", buffer, 0)].concat();
    [&b"glTF\x02\0\0\0"[..], &(12 + body.len() as u32).to_le_bytes(), &body].concat()
}

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
