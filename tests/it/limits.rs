//! Pictures with more shapes or colours than SVG readers take.

use std::fmt::Write;

use glam::dvec2;

use crate::support::*;

const FRONT: &str = "--view front --shading none --edges none --size 400x400 --margin 0";

/// A colour for each of 512 by 512 cells, all different and near their neighbours'.
fn color(x: u32, y: u32) -> Rgb {
    [x / 2, y / 2, x % 2 * 2 + y % 2].map(|channel| channel as u8)
}

/// A text PLY of `side` by `side` unit squares or points, with the colours of [`color`].
fn grid(side: u32, squares: bool) -> String {
    let rgb = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    let (row, xy) = (side + u32::from(squares), "property float x\nproperty float y\n");
    let mut text = format!("ply\nformat ascii 1.0\nelement vertex {}\n{xy}", row * row);
    if squares {
        write!(text, "element face {}\nproperty list uchar int vertex_indices\n", side * side)
            .unwrap();
    }
    writeln!(text, "{rgb}end_header").unwrap();
    let cells = |side| (0..side * side).map(move |index| (index % side, index / side));
    let tint = |x, y| color(x * 512 / side, y * 512 / side).map(|it| it.to_string()).join(" ");
    for (x, y) in cells(row) {
        writeln!(text, "{x} {y} {}", if squares { String::new() } else { tint(x, y) }).unwrap();
    }
    for (x, y) in cells(side).filter(|_| squares) {
        let first = y * row + x;
        writeln!(
            text,
            "4 {first} {} {} {} {}",
            first + 1,
            first + row + 1,
            first + row,
            tint(x, y)
        )
        .unwrap();
    }
    text
}

/// Draws a model of [`grid`], holds it against the true colours, and counts its elements.
fn elements(model: String, tolerance: u8) -> usize {
    let folder = Folder::new();
    folder.write("grid.ply", model);
    folder.ok(&format!("grid.ply {FRONT} -o out.svg -o out.png"));
    for (at, shown) in folder.rasterised("out.png", dvec2(400.0, 400.0)).pixels() {
        let right = color((at.x * 1.28) as u32, ((400.0 - at.y) * 1.28) as u32);
        assert!(gap(shown, right) <= tolerance, "{at} is {shown:?}, not {right:?}");
    }
    folder.text("out.svg").matches("<path").count()
}

#[test]
fn too_many_shapes_have_their_colours_rounded_no_more_than_they_must() {
    assert!((30_000..=150_000).contains(&elements(grid(400, true), 3)));
}

#[test]
fn too_many_runs_of_dots_are_regrouped_and_keep_their_colours() {
    assert!((10_000..=500_000).contains(&elements(grid(900, false), 4)));
}
