//! Files that a model names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::*;

fn obj(library: &str) -> String {
    format!("mtllib {library}\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
}

fn gltf(uri: &str) -> (String, Vec<u8>) {
    let (mut description, buffer) = save::Mesh::hills(1).gltf();
    description["buffers"][0]["uri"] = uri.into();
    (description.to_string(), buffer)
}

#[test]
fn a_library_is_found_however_its_author_wrote_the_path() {
    for (written, file) in [
        ("my colours.mtl", "my colours.mtl"),
        (r"my\ own\ colours.mtl", "my own colours.mtl"),
        (r"spare.mtl my\ colours.mtl", "my colours.mtl"),
        ("two  spaces.mtl", "two  spaces.mtl"),
        ("\"my colours.mtl\"", "my colours.mtl"),
        ("spare.mtl my colours.mtl", "my colours.mtl"),
        ("\"spare.mtl\" \"b.mtl\"", "b.mtl"),
        ("spare.mtl b.mat", "b.mat"),
        ("b.mtl # note", "b.mtl"),
        ("part #2.mtl", "part #2.mtl"),
        (r".\Mats\B.MTL", "mats/b.mtl"),
        (r"C:\Users\someone\b.mtl", "b.mtl"),
    ] {
        let folder = Folder::new();
        folder.write("a.obj", obj(written));
        folder.write("spare.mtl", "newmtl blue\nKd 0 0 1\n");
        folder.write(file, "newmtl red\nKd 1 0 0\n");
        let loaded = load(&folder, "a.obj").unwrap();
        assert_eq!(loaded.warnings, [""; 0]);
        assert_eq!(looks(&loaded.model), [("red", Some([255, 0, 0]), 1.0)]);
        assert_eq!(loaded.files[0], folder.path("a.obj"));
        assert!(loaded.files.last().unwrap().is_file() && loaded.files.len() > 1);
    }
}

#[test]
fn a_buffer_beside_the_model_is_read_and_listed() {
    let (folder, (description, buffer)) = (Folder::new(), gltf("my%20data.bin"));
    folder.write("a.gltf", description);
    let missing = "a.gltf: cannot read the buffer \"my%20data.bin\": there is no such file";
    assert_eq!(load(&folder, "a.gltf").unwrap_err(), missing);
    folder.write("my data.bin", buffer);
    let files = load(&folder, "a.gltf").unwrap().files;
    assert_eq!(files, [folder.path("a.gltf"), folder.path("my data.bin")]);
}

#[test]
#[cfg(unix)]
fn a_pipe_folder_or_url_is_never_opened() {
    let folder = Folder::new();
    assert!(folder.command("mkfifo").arg("pipe").status().unwrap().success());
    folder.write("folder/file", "");
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/a", server.local_addr().unwrap());
    let special = "not a regular file";
    for (reference, cause) in [("pipe", special), ("folder", special), (&url, "a URL")] {
        folder.write("a.obj", obj(reference));
        assert!(load(&folder, "a.obj").unwrap().warnings[0].contains(cause));
        folder.write("a.gltf", gltf(reference).0);
        assert!(load(&folder, "a.gltf").unwrap_err().contains(cause));
    }
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err());
}

#[test]
fn a_resolver_supplies_the_files_in_place_of_the_disk() {
    struct Memory(HashMap<PathBuf, Vec<u8>>);
    impl read::Resolver for Memory {
        fn exists(&self, path: &Path) -> bool {
            self.0.contains_key(path)
        }
        fn read(&self, path: &Path) -> anyhow::Result<Vec<u8>> {
            Ok(self.0[path].clone())
        }
    }
    let folder = Folder::new();
    folder.write("disk.mtl", "newmtl red\nKd 0 0 1\n");
    let (description, buffer) = gltf("data.bin");
    let files = [("mats/b.mtl", b"newmtl red\nKd 1 0 0\n".to_vec()), ("data.bin", buffer)];
    let memory = Memory(files.map(|(name, bytes)| (folder.path(name), bytes)).into());
    let load = |text: &str, format| {
        read::resolved(text.as_bytes(), format, &folder.path("a"), &memory).unwrap()
    };

    let loaded = load(&obj(r"disk.mtl mats\b.mtl"), Format::Obj);
    assert_eq!(looks(&loaded.model), [("red", Some([255, 0, 0]), 1.0)]);
    assert!(loaded.warnings[0].ends_with("\"disk.mtl\": there is no such file"));
    assert_eq!(loaded.files, [folder.path("mats/b.mtl")]);
    assert_eq!(faces(&load(&description, Format::Gltf).model).len(), 2);
}
