//! All formats show one picture, by a measure that a single stray line fails.

use glam::DVec2;

use crate::support::{Folder, Image};

const SIZE: DVec2 = DVec2::splat(300.0);
const ZOOM: f64 = 4.0;

fn house() -> Folder {
    let folder = Folder::with_samples();
    // FIG has only some widths.
    let pens =
        ["crease", "intersection", "material"].map(|kind| format!("--line {kind}=1.2")).join(" ");
    let flags = format!("--size 300x300 --background #eef --line-width 2.4 {pens} --dpi 384");
    folder.ok(&format!("house.obj {flags} -o it.svg -o it.pdf -o it.fig -o it.png"));
    folder
}

/// Where a file does not show what the PNG shows, in page pixels.
fn strays(folder: &Folder, png: &Image, name: &str) -> Vec<DVec2> {
    // A seam moves a border by up to half a pixel, and readers shade the slits between lines
    // a little differently.
    let strays = png.strays(&folder.enlarged(name, SIZE, ZOOM), 3, 32);
    // fig2dev leaves a bare rim of up to a point around the page.
    let rim = if name.ends_with("fig") { 1.5 } else { 0.0 };
    // They also differ on pinholes between lines, of under half a pixel in area.
    let in_company =
        |at: &&DVec2| strays.iter().filter(|it| at.distance(**it) < 1.5 * ZOOM).count() >= 8;
    let strays = strays.iter().filter(in_company).map(|at| at / ZOOM);
    strays.filter(|at| at.min(SIZE - at).min_element() > rim).collect()
}

#[test]
fn all_four_formats_show_the_same_picture() {
    let folder = house();
    let png = folder.enlarged("it.png", SIZE, ZOOM);
    assert!(png.count([0xee, 0xee, 0xff]) < 1200 * 1200 * 3 / 4);
    for name in ["it.svg", "it.pdf", "it.fig"] {
        assert_eq!(strays(&folder, &png, name), [], "{name}");
    }
}

#[test]
fn one_short_pale_stray_line_makes_formats_disagree() {
    let folder = house();
    let png = folder.enlarged("it.png", SIZE, ZOOM);
    // Five pixels of the thinnest line, in light grey, from (8, 8).
    let line = r##"<path d="m800 800 400 300" stroke="#aaa" stroke-width="40"/></svg>"##;
    folder.write("it.svg", folder.text("it.svg").replace("</svg>", line));
    let line = "1200 2\n0 543 #aaaaaa\n";
    let fig = folder.text("it.fig").replacen("1200 2\n", line, 1);
    folder.write("it.fig", fig + "2 1 0 1 543 7 0 -1 -1 0 1 1 -1 0 0 2\n 100 100 150 138\n");
    for name in ["it.svg", "it.fig"] {
        let strays = strays(&folder, &png, name);
        assert!(strays.len() > 10, "{name}");
        assert!(strays.iter().all(|at| at.distance(DVec2::new(10.0, 9.5)) < 5.0), "{name}");
    }
}
