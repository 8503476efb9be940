//! Models that a program builds from its own arrays, and merges.

use glam::{Vec2, Vec3};
use meshink::model::{Attributes, Builder, Channel, Material, Part, Up};
use meshink::{Camera, Color, Options, Renderer, write};

use super::save::Mesh;
use super::*;

const RED: Color = Color([255, 0, 0]);

fn triangle() -> Builder {
    Model::builder([[0., 0., 0.], [1., 0., 0.], [0., 2., 0.]]).faces([[0, 1, 2]])
}

fn normals(values: &[Vec3]) -> Attributes {
    Attributes { normals: Channel(values.to_vec()), ..Attributes::default() }
}

fn svg(model: Model) -> String {
    let (camera, mut out) = (Camera::default(), Vec::new());
    let renderer = Renderer::new(model, &Options::default(), &[camera]).unwrap();
    let drawing = renderer.draw(&camera).unwrap();
    write::write(&drawing, write::Format::Svg, &write::Options::default(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn arrays_are_drawn_as_the_file_of_the_same_mesh_is() {
    let mesh = Mesh::hills(5);
    let positions = mesh.positions.iter().map(|position| position.map(f64::from));
    let mut built = Model::builder(positions).faces(mesh.triangles.clone()).build().unwrap();
    built.name = "a.obj".to_owned();
    let drawn = svg(built);
    assert!(drawn.matches("<path").count() > 5);
    assert_eq!(drawn, svg(model("a.obj", mesh.obj())));
}

#[test]
fn bad_arrays_are_errors_that_say_where() {
    let field = |values: &[f64]| Attributes {
        fields: [("heat".to_owned(), Channel(values.to_vec()))].into(),
        ..Attributes::default()
    };
    for (builder, cause) in [
        (triangle().faces([[0, 1, 3]]), "face 1 uses vertex 3, but there are 3"),
        (triangle().faces([[0, 1]]), "face 1 needs 3 vertices, but has 2"),
        (triangle().lines([[0]]), "line 0 needs 2 vertices, but has 1"),
        (triangle().points([7]), "uses vertex 7"),
        (Model::builder([[0., f64::NAN, 0.]]).points([0]), "vertex 0 has a coordinate"),
        (Model::builder([[0.; 3]]).points([]), "no faces, lines or points"),
        (triangle().vertex_attributes(normals(&[Vec3::Z; 2])), "has 2 rows for 3 vertices"),
        (triangle().face_attributes(field(&[1., 2.])), "\"heat\" has 2 rows for 1 faces"),
        (triangle().corner_attributes(normals(&[Vec3::NAN; 3])), "bad value in row 0"),
        (triangle().corner_attributes(field(&[1.; 3])), "corners take only"),
        (triangle().material(Material { opacity: 2.0, ..Material::default() }), "opacity 2"),
        (triangle().part(Part { mesh: Some(9), ..Part::default() }), "the mesh of part 1"),
    ] {
        let message = builder.build().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_merged_model_is_turned_upright_scaled_and_renumbered() {
    let mut all = triangle().build().unwrap();
    all.unit_mm = Some(1.0);
    let uvs = [Vec2::ZERO, Vec2::X, Vec2::Y].into_iter().collect();
    let mut other = Model::builder([[0., 0., 0.], [1., 0., 0.], [0., 2., 0.]])
        .part(Part::new("lid", []))
        .material(Material { color: Some(RED), ..Material::default() })
        .faces([[2, 0, 1]])
        .vertex_attributes(Attributes { uvs, ..normals(&[Vec3::Z; 3]) })
        .build()
        .unwrap();
    (other.unit_mm, other.up) = (Some(10.0), Up::Z);
    all.merge(&other).unwrap();
    all.validate().unwrap();
    assert_eq!(faces(&all)[1], [[0., 0., -20.], [0., 0., 0.], [10., 0., 0.]]);
    assert_eq!(looks(&all), [("", None, 1.0), ("", Some(RED.0), 1.0)]);
    assert_eq!([2, 3].map(|corner| all.corner_normal(corner)), [Vec3::ZERO, Vec3::Y]);

    let lid = all.subset(|tag| all.parts()[tag.part as usize].name == "lid");
    assert_eq!(lid.corner_attributes().uvs.0, [Vec2::Y, Vec2::ZERO, Vec2::X].map(Some));

    other.unit_mm = Some(f64::MAX);
    assert!(all.merge(&other).is_err());
    assert_eq!((all.positions().len(), all.parts().len()), (6, 2));
}

#[test]
fn instances_are_remembered_through_merging_and_choosing() {
    let one = model("a.gltf", include_str!("data/mixed.gltf"));
    let mut all = Model::default();
    (0..1000).for_each(|_| all.merge(&one).unwrap());
    let some = all.subset(|tag| tag.part > 6);
    some.validate().unwrap();
    assert_eq!(some.instances(8).collect::<Vec<_>>(), [7, 8]);
    assert_eq!((all.unit_mm, &all.name), (one.unit_mm, &one.name));
}
