//! Pages that are very small or very large, and the bare page around a model.

use glam::DVec2;

use crate::support::{Folder, Scene, assert_near, gap};

/// Balls behind one another, whose bands are thin rings and slivers.
fn balls() -> Folder {
    let scene = Scene::new().ball([0.0; 3], 1.0, 48).ball([1.2, 0.3, -1.0], 0.6, 32);
    Folder::with(&scene.ball([-1.9, 0.2, 0.0], 0.4, 24))
}

#[test]
fn small_page_is_as_crisp_enlarged_in_svg_and_pdf_as_in_png() {
    let folder = Folder::with_samples();
    for (side, zoom) in [(48.0, 20.0), (152.0, 8.0)] {
        let page = format!("--size {side}x{side} --dpi {}", 96.0 * zoom);
        let outputs = "-o it.svg -o it.pdf -o it.png";
        folder.ok(&format!("knot.obj --shading smooth --edges none {page} {outputs}"));
        let [png, svg, pdf] =
            ["it.png", "it.svg", "it.pdf"].map(|it| folder.enlarged(it, DVec2::splat(side), zoom));
        for strays in [png.strays(&svg, 2, 12), png.strays(&pdf, 2, 12)] {
            assert!(strays.len() < 200, "{page}: {} pixels are smeared", strays.len());
        }
    }
}

#[test]
fn icon_at_its_own_size_does_not_let_the_page_through() {
    let folder = balls();
    folder.ok("scene.obj --shading smooth --edges none --size 48x48 -o it.svg -o it.pdf -o it.png");
    let png = folder.rasterised("it.png", DVec2::splat(48.0));
    let painted = |at: DVec2| png.at(at.clamp(DVec2::ZERO, DVec2::splat(47.5))) != [255; 3];
    let inner = |at: DVec2| {
        [[2, 0], [0, 2], [-2, 0], [0, -2]].map(|it| at + DVec2::from(it.map(f64::from)))
    };
    let inside = Vec::from_iter(png.pixels().filter(|it| inner(it.0).into_iter().all(painted)));
    assert!(inside.len() > 300);
    for name in ["it.svg", "it.pdf"] {
        let image = folder.rasterised(name, DVec2::splat(48.0));
        let gaps = inside.iter().map(|&(at, color)| f64::from(gap(image.at(at), color)));
        assert_near(gaps.sum::<f64>() / inside.len() as f64, 0.0, 5.0);
    }
}

#[test]
fn smooth_glass_has_neither_cracks_nor_overlaps_in_png() {
    let folder = Folder::with(&Scene::new().ball([0.0; 3], 1.0, 48));
    folder.ok(
        "scene.obj --shading smooth --edges none --opacity 0.5 --size 200x200 -o it.png --dpi 384",
    );
    let png = resvg::tiny_skia::Pixmap::decode_png(&folder.read("it.png")).unwrap();
    let middle = (150..650).flat_map(|x| (150..650).map(move |y| (x, y)));
    let alphas = middle.map(|(x, y)| png.pixel(x, y).unwrap().alpha());
    assert_eq!(alphas.filter(|alpha| alpha.abs_diff(191) > 4).count(), 0);
}

#[test]
fn default_line_width_thins_on_a_small_page_but_a_given_one_does_not() {
    let folder = balls();
    for (flags, width) in
        [("400x100", 1.0), ("100x100", 0.5), ("48x48", 0.346), ("48x48 --line-width 1", 1.0)]
    {
        let svg = folder.svg(&format!("scene.obj --size {flags}"));
        assert_near(svg.strokes().next().unwrap().width, width, 0.001);
    }
}

#[test]
fn fig_draws_no_line_across_the_bare_page() {
    let folder = Folder::with_samples();
    for azimuth in (0..360).step_by(30) {
        let command = format!("knot.obj --shading smooth --edges none --azimuth {azimuth}");
        let fig = folder.fig(&format!("{command} -o it.png"));
        let png = folder.rasterised("it.png", fig.size);
        let near = [DVec2::ZERO, DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y];
        for side in fig.fills().flat_map(|polygon| polygon.points.windows(2)) {
            let steps = side[0].distance(side[1]) as u32 / 3;
            for at in (1..steps).map(|it| side[0].lerp(side[1], f64::from(it) / f64::from(steps))) {
                assert!(near.iter().any(|&step| png.at(at + step) != [255; 3]), "{command}: {at}");
            }
        }
    }
}

#[test]
fn pdf_page_past_14400_points_has_a_larger_unit() {
    let folder = Folder::with_samples();
    folder.ok("house.obj --size 19200x9600 -o within.pdf");
    folder.ok("house.obj --size 48000x24000 --background white -o it.pdf -o it.png --dpi 2");
    let has = |name, words| String::from_utf8_lossy(&folder.read(name)).contains(words);
    assert!(has("within.pdf", "%PDF-1.4") && !has("within.pdf", "UserUnit"));
    assert!(has("it.pdf", "%PDF-1.6") && has("it.pdf", "/MediaBox [0 0 12000 6000]"));
    folder.tool("gs -q -sDEVICE=png16m -r2 -dGraphicsAlphaBits=4 -o gs.png it.pdf");
    let [png, pdf] =
        ["it.png", "gs.png"].map(|it| folder.rasterised(it, DVec2::new(1000.0, 500.0)));
    assert_near(png.difference(&pdf, 80), 0.0, 0.02);
}
