use super::save::Mesh;
use super::*;

const MIXED: &str = include_str!("data/mixed.off");

#[test]
fn colours_normals_lines_and_points_are_read() {
    let model = model("a.off", MIXED);
    assert_eq!(model.faces().corners.items(), [0, 1, 2, 3, 0, 1, 2, 0, 2, 3]);
    assert_eq!(
        (model.lines().corners.items(), model.points().corners.items()),
        (&[0, 2][..], &[3][..])
    );
    assert_eq!(
        rgb(&model.vertex_attributes().colors.0),
        [[255, 0, 0], [0, 255, 0], [0, 0, 255], [1; 3]].map(Some)
    );
    assert_eq!(rgb(&model.face_attributes().colors.0), [[0, 51, 255], [51, 102, 255]].map(Some));
    assert_eq!(model.corner_normal(9), glam::Vec3::Z);
}

#[test]
fn every_spelling_gives_the_same_faces() {
    let clean = Mesh::hills(1).text_off();
    for (old, new) in [
        ("OFF\n", ""),
        ("OFF\n", "OFF "),
        ("OFF\n", "OFF"),
        ("OFF\n", "\u{feff}off # note\n\n"),
        ("OFF\n", "nOFF\n3\n"),
        ("4 2 0", "4 2"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        (" ", "\t"),
        (".", ","),
    ] {
        let found = model("a.off", clean.replace(old, new));
        assert_eq!(faces(&found), faces(&model("a.off", &clean)), "{new:?}");
    }
    assert_eq!(model("a.off", "4OFF 1 0 0\n2 4 6 2\n").positions()[0].to_array(), [1., 2., 3.]);
}

#[test]
fn errors_give_the_line_and_the_cause() {
    for (old, new, expected) in [
        ("2 0 2\n", "2 0 4\n", ":12: vertex 4 is used, but the file has 4"),
        ("2 0 2\n", "3 0 2\n", ":12: a face needs a count, and so many vertices"),
        ("1 1 0 ", "1 nan 0 ", ":7: a vertex needs finite coordinates"),
        ("4 5 0", "4 6 0", ": the file is cut short: its header promises 4 vertices and 6 faces"),
    ] {
        let message = error("a.off", MIXED.replace(old, new));
        assert!(message.starts_with(&format!("a.off{expected}")), "{message}");
    }
}
