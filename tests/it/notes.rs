//! `--dimensions` and `--labels`.

use glam::DVec2;

use crate::support::*;

fn block() -> Folder {
    Folder::with(&Scene::new().cuboid([0.0; 3], [100.0, 40.0, 12.5]))
}

fn numbers(svg: &Svg) -> Vec<&str> {
    svg.words().into_iter().filter(|word| word.parse::<f64>().is_ok()).collect()
}

/// The leaders without their dots, each from its name to its part.
fn leaders(svg: &Svg) -> Vec<Polyline> {
    svg.layer("leaders").into_iter().filter(|line| line.first() != line.last()).collect()
}

fn cross([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> bool {
    let side = |from: DVec2, to: DVec2, point: DVec2| (to - from).perp_dot(point - from);
    side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
}

#[test]
fn each_size_that_a_view_can_show_is_stated_once() {
    for flags in
        ["", "--view iso", "--fov 40", "--projection cabinet", "--sheet", "--sheet --section z=5"]
    {
        let svg = block().svg(&format!("scene.obj --dimensions {flags}"));
        assert_eq!(numbers(&svg), ["100", "12.5", "40"], "{flags}");
    }
    assert_eq!(numbers(&block().svg("scene.obj --dimensions --view top")), ["100", "12.5"]);
}

#[test]
fn arrows_span_the_size_that_they_state() {
    let svg = block().svg("scene.obj --dimensions --view front --scale 1:2");
    let heads = svg.layer("dimensions").into_iter().filter(|line| line.len() > 2);
    let tips: Vec<DVec2> = heads.map(|head| head[0]).collect();
    assert_eq!(tips.len(), 4);
    assert_near(tips[0].distance(tips[1]) / MM, 50.0, 0.01);
    assert_near(tips[2].distance(tips[3]) / MM, 20.0, 0.01);
}

#[test]
fn dimensions_are_clear_of_the_drawing_and_on_the_page() {
    let views = [
        "--view front",
        "--view right --size 300x200",
        "",
        "--azimuth 200 --elevation -50",
        "--roll 30",
    ];
    for flags in views {
        let svg = block().svg(&format!("scene.obj --dimensions --margin 0 {flags}"));
        let (lines, faces) = (svg.layer("dimensions"), svg.fill_image());
        let along = segments(&lines)
            .flat_map(|[a, b]| (0..=20).map(move |i| a.lerp(b, f64::from(i) / 20.0)));
        for point in along.chain(svg.texts.iter().map(|text| text.at)) {
            assert!(point.min_element() > -0.01 && point.cmplt(svg.size + 0.01).all(), "{flags}");
            assert_eq!(faces.at(point.min(svg.size - 0.5)), WHITE, "{flags}");
        }
    }
}

#[test]
fn sizes_are_in_the_models_own_unit() {
    let svg = block().svg("scene.obj --sheet --dimensions --units in");
    assert_eq!(numbers(&svg), ["100", "12.5", "40"]);
    assert!(svg.words().contains(&"in") && svg.words().contains(&"1:15"), "{:?}", svg.words());
}

#[test]
fn leaders_end_on_a_visible_point_of_their_part_and_do_not_cross() {
    for seed in 0..4 {
        let scene = Random::new(seed).solids(14);
        let view = ["", "--fov 50", "--view top --size 500x300", "--eye 2,2,4"][seed as usize];
        let svg = Folder::with(&scene).svg(&format!("scene.obj --labels --shading none {view}"));
        let (leaders, image) = (leaders(&svg), svg.fill_image());
        assert_eq!(leaders.len(), svg.fills().count());
        for (index, leader) in leaders.iter().enumerate() {
            let gap = |text: &&Text| (text.at.distance(leader[0]) * 100.0) as i64;
            let name = svg.texts.iter().min_by_key(gap).unwrap();
            let part = svg.fills().find(|path| path.group == name.text).unwrap();
            assert!(
                Some(image.at(leader[2])) == part.fill || distance(leader[2], &part.lines) < 1.0
            );
            assert!(name.at.cmpgt(DVec2::ZERO).all() && name.at.cmplt(svg.size).all());
            let own = [leader[1], leader[2]];
            assert!(segments(&leaders[..index]).all(|other| !cross(own, other)), "seed {seed}");
        }
    }
}

#[test]
fn a_hidden_part_gets_a_label_only_when_a_section_shows_it() {
    let scene = Scene::new().part("case").cuboid([-9.0; 3], [9.0; 3]);
    let folder = Folder::with(&scene.part("<core>").cuboid([-3.0; 3], [3.0; 3]));
    assert_eq!(folder.svg("scene.obj --labels").words(), ["case"]);
    assert_eq!(folder.svg("scene.obj --labels --section x=0").words(), ["<core>", "case"]);
    assert_eq!(leaders(&folder.svg("scene.obj --labels --section x=0 --sheet")).len(), 2);
}

#[test]
fn of_too_many_parts_the_largest_are_labelled_without_overlap() {
    let mut random = Random::new(0);
    let scene =
        (0..500).fold(Scene::new().part("wall").pane([-1.0; 2], [1.0; 2], -2.0), |scene, index| {
            let corner = random.point(1.0);
            scene.part(&format!("p{index}")).cuboid(corner, corner + 0.03)
        });
    let svg = Folder::with(&scene).svg("scene.obj --labels --view front");
    assert!(svg.words().contains(&"wall") && (50..500).contains(&svg.texts.len()));
    for (index, text) in svg.texts.iter().enumerate() {
        assert!(svg.texts[..index].iter().all(|other| other.at.distance(text.at) > 2.5 * MM));
    }
}

#[test]
fn labels_stay_on_the_page_when_the_model_does_not() {
    let room = Scene::new().part("room").cuboid([-1.0; 3], [1.0; 3]);
    let folder = Folder::with(&room.part("box").cuboid([-0.1, -0.1, -0.9], [0.1, 0.1, -0.7]));
    for camera in ["--eye 0,0,1 --target 0,0,-1 --zoom 1000", "--eye 0,0,0.5", "--zoom 50"] {
        let svg = folder.svg(&format!("scene.obj --labels {camera}"));
        assert!(!svg.texts.is_empty(), "{camera}");
        let points = svg.texts.iter().map(|text| text.at).chain(svg.lines().into_iter().flatten());
        for at in points {
            assert!(at.min_element() >= 0.0 && at.cmple(svg.size).all(), "{camera}: {at}");
        }
    }
}

#[test]
fn a_part_in_a_clear_case_has_a_label_and_the_case_has_its_own_beside_it() {
    let gear = Scene::new().part("gear").color(BLUE).cuboid([-4.0; 3], [4.0; 3]);
    let scene = gear.part("case").color(WHITE).opacity(0.2).cuboid([-9.0; 3], [9.0; 3]);
    let svg = Folder::with(&scene).svg("scene.obj --labels --shading none --view front");
    assert_eq!(svg.words(), ["case", "gear"]);
    for leader in leaders(&svg) {
        let gap = |text: &&Text| (text.at.distance(leader[0]) * 100.0) as i64;
        let name = &svg.texts.iter().min_by_key(gap).unwrap().text;
        assert_eq!(svg.fill_image().at(leader[2])[0] < 100, name == "gear", "{name}");
    }
}

#[test]
fn labels_change_nothing_of_the_view_that_they_stand_beside() {
    let folder = Folder::with(&Random::new(5).solids(6));
    let command = "scene.obj --scale 30:1 --shading none --hidden dashed";
    let [plain, labelled] = ["", "--labels"].map(|more| folder.svg(&format!("{command} {more}")));
    for path in plain.fills() {
        let color = path.fill.unwrap();
        assert_near(area(&labelled.rings(color)), area(&plain.rings(color)), 2.0);
    }
    for kind in ["silhouette", "crease", "intersection", "hidden"] {
        assert_near(length(&labelled.layer(kind)), length(&plain.layer(kind)), 0.5);
    }
}
