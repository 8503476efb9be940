//! Each kind of line has its own pen.

use glam::dvec2;

use crate::support::*;

fn cube() -> Scene {
    Scene::new().cuboid([0.0; 3], [1.0; 3])
}

/// The width, colour and dashing of the first layer of a name.
#[track_caller]
fn pen(svg: &Svg, layer: &str) -> (f64, Rgb, bool) {
    let path = svg.strokes().find(|path| path.layer.ends_with(layer)).expect(layer);
    ((path.width * 100.0).round() / 100.0, path.stroke.unwrap(), path.dashed)
}

#[test]
fn cuts_are_heaviest_then_silhouettes_creases_and_the_mesh() {
    let folder = Folder::with(&cube().triangulated());
    let svg =
        folder.svg("scene.obj --section 1,1,1,-2.5 --edges outline,mesh --line-width 2 --axes");
    let widths = ["cut", "silhouette", "crease", "mesh", "x axis"].map(|layer| pen(&svg, layer).0);
    assert_eq!(widths, [2.8, 2.0, 1.4, 0.8, 1.5]);
    assert_eq!(pen(&folder.svg("scene.obj --edges mesh --line-width 2"), "mesh").0, 2.0);
}

#[test]
fn each_kind_takes_its_own_width_colour_and_dash() {
    let pens = "--line crease=3,red,dashed --line silhouette=blue --line silhouette=2 --line hidden=lime,solid";
    let folder = Folder::with(&cube());
    let svg = folder.svg(&format!("scene.obj --hidden dashed {pens}"));
    let found = ["crease", "silhouette", "hidden"].map(|layer| pen(&svg, layer));
    assert_eq!(found, [(3.0, RED, true), (2.0, BLUE, false), (0.5, GREEN, false)]);
    assert!(folder.run("scene.obj --line mesh=2").stderr.contains("--line mesh has no effect"));
}

#[test]
fn a_chosen_colour_reaches_polylines() {
    let folder = Folder::with(&cube().part("wire").line([[0.0, 2.0, 0.0], [1.0, 2.0, 0.0]]));
    assert_eq!(
        ["", "--color wire=blue"].map(|flags| pen(
            &folder.svg(&format!("scene.obj {flags}")),
            "lines"
        )
        .1),
        [[0; 3], BLUE]
    );
}

#[test]
fn the_wireframe_loses_its_hidden_lines_only_when_told() {
    let hidden = |flags| {
        Folder::with(&cube())
            .svg(&format!("scene.obj --wireframe {flags}"))
            .layer("wireframe hidden")
    };
    assert!(!hidden("").is_empty() && hidden("--hidden hide").is_empty());
}

#[test]
fn lines_behind_glass_and_of_glass_fade_with_it_in_every_format() {
    let scene = Scene::new().color(WHITE).pane([0.0, 4.0], [10.0, 6.0], 0.0);
    let scene = scene.part("case").opacity(0.5).pane([5.0, 0.0], [9.0, 10.0], 1.0);
    let folder = Folder::with(&scene);
    let flags =
        "--view front --shading none --size 220x220 --margin 10 --line-width 6 --background white";
    folder.ok(&format!("scene.obj {flags} -o it.svg -o it.pdf -o it.fig -o it.png"));
    for name in ["it.svg", "it.pdf", "it.fig", "it.png"] {
        let image = folder.rasterised(name, dvec2(220.0, 220.0));
        for (at, grey) in [([60.0, 90.0], 0), ([150.0, 90.0], 140), ([110.0, 50.0], 77)] {
            assert!(
                gap(image.at(at.into()), [grey; 3]) <= 2,
                "{name} has {:?} at {at:?}",
                image.at(at.into())
            );
        }
    }
}
