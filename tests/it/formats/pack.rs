//! Saves a mesh as compressed glTF. The fuzzer starts from these files too.

use serde_json::{Value, json};

use super::save::{Mesh, floats, glb};

impl Mesh {
    /// A GLB whose mesh Draco has compressed, without loss.
    pub fn draco(&self) -> Vec<u8> {
        use draco_core::*;
        let (mut mesh, mut positions) = (draco_core::Mesh::new(), PointAttribute::new());
        positions.init(
            GeometryAttributeType::Position,
            3,
            DataType::Float32,
            false,
            self.positions.len(),
        );
        positions.buffer_mut().write(0, &floats(self.positions.as_flattened()));
        mesh.add_attribute(positions);
        self.triangles.iter().for_each(|triangle| mesh.add_face(triangle.map(Into::into)));
        let (mut encoder, mut packed) = (MeshEncoder::new(), EncoderBuffer::new());
        encoder.set_mesh(mesh);
        encoder.encode(&EncoderOptions::new(), &mut packed).unwrap();

        const NAME: &str = "KHR_draco_mesh_compression";
        let (mut description, length) = (self.gltf().0, packed.data().len());
        description["extensionsRequired"] = json!([NAME]);
        description["meshes"][0]["primitives"][0]["extensions"][NAME] =
            json!({"bufferView": 0, "attributes": {"POSITION": 0}});
        (0..2).for_each(|index| description["accessors"][index]["bufferView"] = Value::Null);
        description["bufferViews"] = json!([{"buffer": 0, "byteLength": length}]);
        description["buffers"] = json!([{"byteLength": length}]);
        glb(&description, packed.data())
    }

    /// A GLB whose buffer views meshoptimizer has compressed, with a filter that loses nothing here.
    pub fn meshopt(&self) -> Vec<u8> {
        use meshoptimizer_rs::codec::*;
        let (room, count) = (&mut meshoptimizer_rs::Workspace::default(), self.positions.len());
        let filtered = encode_filter_exp(
            count,
            12,
            20,
            self.positions.as_flattened(),
            ExpMode::Separate,
            room,
        );
        let vertices =
            encode_vertex_buffer(&filtered.unwrap(), count, 12, Default::default(), room).unwrap();
        let corners = self.triangles.as_flattened();
        let indices = encode_index_buffer(corners, Default::default(), room).unwrap();

        const NAME: &str = "KHR_meshopt_compression";
        let (mut description, plain) = self.gltf();
        description["extensionsRequired"] = json!([NAME]);
        let views = [
            json!({"buffer": 0, "byteLength": vertices.len(), "byteStride": 12, "count": count,
                "mode": "ATTRIBUTES", "filter": "EXPONENTIAL"}),
            json!({"buffer": 0, "byteOffset": vertices.len(), "byteLength": indices.len(),
                "byteStride": 4, "count": corners.len(), "mode": "TRIANGLES"}),
        ];
        for (index, view) in views.into_iter().enumerate() {
            description["bufferViews"][index]["extensions"][NAME] = view;
            description["bufferViews"][index]["buffer"] = 1.into();
        }
        description["buffers"] = json!([
            {"byteLength": vertices.len() + indices.len()},
            {"byteLength": plain.len(), "uri": "absent.bin", "extensions": {NAME: {"fallback": true}}},
        ]);
        glb(&description, &[vertices, indices].concat())
    }
}
