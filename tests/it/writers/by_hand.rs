//! Drawings made by hand, written in each format and read back by other programs.

use glam::{DVec2, dvec2};
use meshink::color::Color;
use meshink::drawing::*;
use meshink::write::Format;

use super::drawings::*;
use crate::support::{Svg, Ties, area, assert_near, bounds, gap, length, segments};

#[test]
fn every_kind_of_mark_shows_in_every_format() {
    let folder = saved(&sampler(), &ALL);
    for format in ALL {
        let image = folder.rasterised(&format!("it.{}", format.extension()), SIZE);
        for (x, y, expected) in [
            (30.0, 50.0, ORANGE.0),
            (60.0, 50.0, [255; 3]),
            (90.0, 70.0, TEAL.0),
            (180.0, 70.0, [255, 128, 128]),
            (240.0, 70.0, [128, 128, 255]),
            (30.0, 190.0, TEAL.0),
            (60.0, 190.0, ORANGE.0),
        ] {
            let found = image.at(dvec2(x, y));
            assert!(gap(found, expected) <= 2, "{format:?} has {found:?} at {x}, {y}");
        }
        let inked = |low: DVec2, high: DVec2| {
            let within = |at: DVec2| at.cmpgt(low).all() && at.cmplt(high).all();
            image.pixels().filter(|&(at, color)| within(at) && color[0] < 140).count()
        };
        assert!(inked(dvec2(210.0, 212.0), dvec2(302.0, 227.0)) > 150, "{format:?} lacks text");
        assert!(inked(dvec2(278.0, 48.0), dvec2(294.0, 92.0)) > 60, "{format:?} lacks turned text");
        assert!(inked(dvec2(20.0, 128.0), dvec2(150.0, 133.0)) >= 260, "{format:?} lacks a line");
        let dashed = inked(dvec2(20.0, 142.0), dvec2(150.0, 143.0));
        assert!((50..110).contains(&dashed), "{format:?} inks {dashed} of 130 pixels of dashes");
    }
}

#[test]
fn physical_page_measures_true() {
    let mut page = drawing([(
        Block::Model,
        Marks::Fills(fills("", [(TEAL, vec![rectangle(96.0, 48.0, 288.0, 96.0)])])),
    )]);
    page.physical = true;
    let folder = saved(&page, &ALL);
    assert!(folder.text("it.svg").contains(r#"height="63.5mm""#));
    for format in ALL {
        let image = folder.rasterised(&format!("it.{}", format.extension()), SIZE);
        let teal: Vec<_> = image.pixels().filter(|it| it.1[0] < 128).map(|it| it.0).collect();
        let [low, high] = bounds(&[teal]);
        assert_near(high.x - low.x + 1.0, 192.0, 1.0);
        assert_near(high.y - low.y + 1.0, 48.0, 1.0);
    }
}

#[test]
fn awkward_names_stay_text() {
    let mut awkward = sampler();
    let texts = [AWKWARD, "one\ntwo\u{1b}\0"].into_iter().zip([40.0, 80.0]);
    let texts = texts.map(|(text, y)| label(text, dvec2(10.0, y), Anchor::Start, 0.0)).collect();
    awkward.layers.last_mut().unwrap().marks = Marks::Text(texts);
    let folder = saved(&awkward, &ALL);

    let svg = folder.text("it.svg");
    let xml = roxmltree::Document::parse(&svg).unwrap();
    let texts = xml.descendants().filter(|node| node.has_tag_name("text")).map(|node| node.text());
    assert_eq!(Vec::from_iter(texts.flatten()), [AWKWARD, "one two\u{fffd}\u{fffd}"]);
    assert!(xml.descendants().flat_map(|node| node.attributes()).any(|it| it.value() == AWKWARD));

    let copied = folder.tool("pdftotext -raw it.pdf -");
    assert!(copied.contains(AWKWARD), "{copied}");

    let exported = folder.tool("fig2dev -L svg it.fig");
    let xml = roxmltree::Document::parse(&exported).unwrap();
    assert!(
        xml.descendants().any(|node| node.has_tag_name("text") && node.text() == Some(AWKWARD))
    );
    assert_eq!(fig(&awkward, 0..=999).unwrap().fills().next().unwrap().compounds, [AWKWARD]);
}

#[test]
fn plotter_svg_has_real_dashes_and_no_clip_or_background() {
    let plot = Drawing { plotter: true, background: Some(TEAL), ..sampler() };
    let svg = saved(&plot, &[Format::Svg]).text("it.svg");
    assert!(["dasharray", "clip", "<rect"].iter().all(|word| !svg.contains(word)));
    let dashes = Svg::parse(&svg).layer("4 marks");
    assert_eq!(dashes.len(), 13);
    assert_near(length(&dashes), 13.0 * 12.0, 0.2);
}

#[test]
fn plotter_pdf_has_real_dashes_and_fig_its_own_and_both_keep_the_background() {
    let plot = Drawing { plotter: true, background: Some(ORANGE), ..sampler() };
    let folder = saved(&plot, &ALL);
    assert!(!folder.tool("pdftocairo -svg it.pdf -").contains("dasharray"));
    let styles = Vec::from_iter(fig(&plot, 0..=999).unwrap().strokes().map(|it| it.style));
    assert_eq!(styles, [0, 1, 2, 3]);
    for name in ["it.pdf", "it.fig", "it.png"] {
        assert!(gap(folder.rasterised(name, SIZE).at(dvec2(8.0, 8.0)), ORANGE.0) <= 2, "{name}");
    }
}

#[test]
fn fig_is_right_in_one_depth_and_draws_no_bridge_across_a_hole() {
    let mut frame = sampler();
    frame.layers.truncate(2);
    let fig = fig(&frame, 7..=7).unwrap();
    assert!(fig.objects.iter().all(|object| object.depth == 7));
    for ties in [Ties::FileOrder, Ties::Reversed] {
        let image = fig.fill_image(SIZE, ties);
        assert_eq!((image.count(ORANGE.0), image.count(TEAL.0)), (12_000 - 4200, 1000));
    }
    let hole = |at: DVec2| at.cmpgt(dvec2(50.0, 40.0)).all() && at.cmplt(dvec2(120.0, 100.0)).all();
    let outline = [fig.fills().next().unwrap().points.clone()];
    assert!(segments(&outline).all(|[a, b]| !hole(a.midpoint(b))));
}

#[test]
fn fig_keeps_lines_nearer_than_fills_and_overlays_in_the_near_half() {
    let mut layered = sampler();
    layered.layers.truncate(3);
    for (block, dash) in [(Block::Wireframe, Dash::Dashed), (Block::Axes, Dash::Dotted)] {
        layered.layers.extend(drawing([(block, line(dash, TEAL, 150.0))]).layers);
    }
    let depths = |layers| {
        let fig = fig(&layered, layers).unwrap();
        let fills = fig.fills().map(|it| it.depth).min().unwrap();
        (fills, Vec::from_iter(fig.strokes().map(|it| (it.depth, it.style))))
    };
    assert_eq!(depths(0..=999), (501, vec![(500, 0), (499, 1), (249, 2)]));
    assert_eq!(depths(10..=13), (13, vec![(12, 0), (11, 1), (10, 2)]));
    let error = fig(&layered, 10..=12).err().unwrap();
    assert_eq!(
        error.downcast::<meshink::Error>().unwrap().remedy,
        meshink::Remedy::UseDepths(10..=13)
    );
}

/// Squares of a pixel in a grid, with colours all different.
fn mosaic(count: u32, stacking: Stacking) -> Drawing {
    let tile = |index: u32| {
        let (x, y) = (f64::from(index % 100), f64::from(index / 100));
        (Color([x as u8 * 2, y as u8 * 4, 90]), vec![rectangle(x, y, x + 1.0, y + 1.0)])
    };
    drawing([(Block::Model, Marks::Fills(Fills { stacking, ..fills("", (0..count).map(tile)) }))])
}

#[test]
fn fig_spreads_ranks_evenly_over_its_depths() {
    let depths = |count, stacking, layers| {
        Vec::from_iter(fig(&mosaic(count, stacking), layers).unwrap().fills().map(|it| it.depth))
    };
    assert_eq!(depths(4, Stacking::Ranked, 0..=999), [999, 666, 333, 0]);
    assert_eq!(depths(6, Stacking::Ranked, 1..=3), [3, 3, 2, 2, 1, 1]);
    assert_eq!(depths(3, Stacking::Unranked, 1..=3), [3, 3, 3]);
}

#[test]
fn six_thousand_colours_stay_close_in_fig_and_exact_in_svg() {
    let mosaic = mosaic(6000, Stacking::Disjoint);
    let folder = saved(&mosaic, &[Format::Svg, Format::Fig, Format::Png]);
    folder.tool("fig2dev -L eps it.fig it.eps");
    let exact = folder.rasterised("it.png", SIZE);
    let svg = Svg::parse(&folder.text("it.svg"));
    assert_eq!(svg.fill_image().difference(&exact, 0), 0.0);
    let fig = fig(&mosaic, 0..=999).unwrap();
    assert_eq!(fig.colors.len(), 512);
    assert_eq!(fig.fill_image(SIZE, Ties::FileOrder).difference(&exact, 7), 0.0);
}

#[test]
fn slit_survives_rounding_without_a_stroke_even_if_it_is_sealed() {
    let slit = |left| vec![rectangle(left, 10.0, left + 0.0002, 110.0)];
    let mut slit = fills("", [(TEAL, slit(10.0)), (ORANGE, slit(20.0))]);
    slit.groups[0].shapes[0].sealed = false;
    let folder = saved(&drawing([(Block::Model, Marks::Fills(slit))]), &ALL);
    let svg = Svg::parse(&folder.text("it.svg"));
    assert_near(area(&svg.rings(TEAL.0)), 0.02, 0.001);
    assert_near(area(&svg.rings(ORANGE.0)), 0.02, 0.001);
    assert!(svg.paths.iter().all(|path| path.stroke.is_none()));
    folder.tool("fig2dev -L eps it.fig it.eps");
    folder.tool("pdftotext it.pdf -");
}

#[test]
fn libxml2_reads_paths_of_any_length() {
    // A ragged edge of `corners` corners takes about twelve bytes for each.
    let ragged = |corners: u32, top: f64| {
        let edge = (0..corners).map(|index| {
            let jitter = f64::from(index % 2) * 30.0 + f64::from(index % 7);
            dvec2(f64::from(index) * 1.37, top + jitter)
        });
        let base = [dvec2(f64::from(corners) * 1.37, top + 50.0), dvec2(0.0, top + 50.0)];
        (TEAL, vec![edge.chain(base).collect()])
    };
    let shapes = (0..14)
        .map(|row| ragged(if row == 5 { 1_300_000 } else { 100_000 }, f64::from(row) * 60.0));
    let long = drawing([(Block::Model, Marks::Fills(fills("", shapes)))]);
    let folder = saved(&long, &[Format::Svg]);
    assert!(folder.read("it.svg").len() > 20_000_000);
    folder.tool("xmllint --noout it.svg");
    let paths = folder.text("it.svg").matches("<path").count();
    assert!((15..20).contains(&paths), "only the longest shape is split, not {paths}");
}
