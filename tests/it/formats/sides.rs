//! Single-sided materials, and the six directions of up, in the picture.

use serde_json::json;

use super::save::{Mesh, glb};
use super::*;

/// Boxes, each from `-size` to `size`. One of negative size faces inward.
fn boxes(sizes: &[f32]) -> Mesh {
    let mut mesh = Mesh { positions: Vec::new(), triangles: Vec::new() };
    for &size in sizes {
        let first = mesh.positions.len() as u32;
        let corner = |index: u8| [1, 2, 4].map(|bit| if index & bit == 0 { -size } else { size });
        mesh.positions.extend((0..8).map(corner));
        for side in
            [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
        {
            let [a, b, c, d] = side.map(|corner| first + corner);
            mesh.triangles.extend([[a, b, c], [a, c, d]]);
        }
    }
    mesh
}

/// The mesh as `single.glb`, and as `double.glb`.
fn saved(mesh: &Mesh) -> Folder {
    let (folder, (mut description, buffer)) = (Folder::new(), mesh.gltf());
    description["meshes"][0]["primitives"][0]["material"] = 0.into();
    for (name, double) in [("single.glb", false), ("double.glb", true)] {
        description["materials"] = json!([{"doubleSided": double}]);
        folder.write(name, glb(&description, &buffer));
    }
    folder
}

/// How many pixels of either picture have nothing like them in the other.
fn strays(folder: &Folder, a: &str, b: &str) -> usize {
    let [a, b] = [a, b].map(|flags| folder.svg(&format!("{flags} --size 300x300")).image());
    a.strays(&b, 1, 40).len()
}

#[test]
fn the_near_walls_of_a_room_that_faces_inward_neither_show_nor_hide() {
    let folder = saved(&boxes(&[-2.0, 1.0]));
    for flags in ["", "--fill none", "--sort average"] {
        let single = format!("single.glb {flags}");
        assert_eq!(strays(&folder, &single, &format!("double.glb {flags} --cull")), 0);
        let double = format!("double.glb {flags}");
        assert_eq!(strays(&folder, &format!("{single} --two-sided"), &double), 0);
    }
    assert!(strays(&folder, "single.glb", "double.glb") > 1000);
}

#[test]
fn a_hollow_solid_keeps_its_hidden_lines_and_sections() {
    let folder = saved(&boxes(&[2.0, -1.0]));
    for flags in [
        "",
        "--hidden dashed",
        "--section x=0",
        "--section z=0.5 --hidden show --fill none",
        "--view front --fill none",
    ] {
        let [single, double] = ["single", "double"].map(|name| format!("{name}.glb {flags}"));
        assert_eq!(strays(&folder, &single, &double), 0, "{flags}");
    }
    assert!(strays(&folder, "single.glb --hidden show", "single.glb") > 100);
}

#[test]
fn a_model_turned_to_any_axis_is_put_upright_by_naming_it() {
    let (folder, upright) = (Folder::new(), Mesh::hills(3));
    folder.write("y.obj", upright.obj());
    type Turn = fn([f32; 3]) -> [f32; 3];
    let turns: [(&str, Turn); 5] = [
        ("z", |[x, y, z]| [x, -z, y]),
        ("-z", |[x, y, z]| [x, z, -y]),
        ("-y", |[x, y, z]| [x, -y, -z]),
        ("x", |[x, y, z]| [y, -x, z]),
        ("-x", |[x, y, z]| [-y, x, z]),
    ];
    for (up, turn) in turns {
        let positions = upright.positions.iter().copied().map(turn).collect();
        folder.write("turned.obj", Mesh { positions, triangles: upright.triangles.clone() }.obj());
        assert_eq!(strays(&folder, "y.obj", &format!("turned.obj --up {up}")), 0, "{up}");
    }
}

#[test]
fn a_sheet_seen_from_behind_is_empty_with_a_warning() {
    let folder = saved(&Mesh::hills(1));
    let said = |flags: &str| folder.tool(&format!("meshink single.glb -o a.svg {flags} 2>&1"));
    let warning = said("--view bottom");
    assert!(
        warning.contains("the picture is empty") && warning.contains("--two-sided"),
        "{warning}"
    );
    assert_eq!([said("--view top"), said("--view bottom --two-sided")], ["", ""]);
}
