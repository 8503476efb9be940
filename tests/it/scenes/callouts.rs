//! `--balloons`, `--label` and `--box`.

use glam::{DQuat, DVec2, DVec3};

use super::{folder_of, leaders, middle, place};
use crate::support::*;

/// The rows of the parts list, without its heading.
fn list(svg: &Svg) -> Vec<String> {
    let [min, max] = bounds(&svg.layer("parts list"));
    let within = svg.texts.iter().filter(|it| it.at.cmpgt(min).all() && it.at.cmplt(max).all());
    Vec::from_iter(within.map(|it| it.text.as_str()))
        .chunks(3)
        .skip(1)
        .map(|it| it.join(" "))
        .collect()
}

fn cross([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> bool {
    let side = |from: DVec2, to: DVec2, point: DVec2| (to - from).perp_dot(point - from);
    side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
}

#[test]
fn the_list_counts_instances_and_keeps_its_numbers_in_every_step() {
    let folder = Folder::with_samples();
    let all = ["1 base 1", "2 support 2", "3 bush 2", "4 bolt 2", "5 shaft 1", "6 wheel 1"];
    assert_eq!(list(&folder.svg("pulley.obj --balloons")), all);
    assert_eq!(list(&folder.svg("pulley.obj --balloons --sheet")), all);
    let some = folder.svg("pulley.obj --balloons --only left_bolt --only wheel");
    assert_eq!(list(&some), ["4 bolt 1", "6 wheel 1"]);
}

#[test]
fn a_turned_copy_is_the_same_item_but_a_mirror_image_or_a_larger_one_is_not() {
    let corners = [[0.0, 0.0, 0.0], [5.0, 0.0, 0.0], [0.0, 3.0, 0.0], [1.0, 1.0, 2.0]];
    let wedge = |name: &str, moved: &dyn Fn(DVec3) -> DVec3| {
        let faces = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]].into_iter();
        faces
            .fold(Scene::new().part(name), |all, face| all.face(face.map(|it| corners[it])))
            .map(moved)
    };
    let scenes = [
        ("wedge_a", wedge("w", &|at| at)),
        ("wedge_b", wedge("w", &|at| DQuat::from_rotation_y(1.0) * at + 6.0)),
        ("wedge_c", wedge("w", &|at| at.with_x(-1.0 - at.x))),
        ("wedge_d", wedge("w", &|at| at * 1.01 - 6.0)),
        ("shim", wedge("w", &|at| at + 12.0)),
    ];
    let folder = folder_of(&scenes.each_ref().map(|(name, scene)| (*name, scene)));
    let svg = folder
        .svg("wedge_a.obj wedge_b.obj wedge_c.obj wedge_d.obj shim.obj --together --balloons");
    assert_eq!(list(&svg), ["1 wedge 2", "2 wedge_c 1", "3 wedge_d 1", "4 shim 1"]);
}

#[test]
fn balloons_stand_clear_on_leaders_that_end_on_their_parts_and_do_not_cross() {
    for seed in 0..4 {
        let view = ["", "--fov 50", "--view top --size 700x500", "--explode 1"][seed as usize];
        let folder = Folder::with(&Random::new(seed).solids(12));
        let svg = folder.svg(&format!("scene.obj --balloons --shading none {view}"));
        let (leaders, rings, image) = (leaders(&svg), svg.layer("balloons"), svg.fill_image());
        assert_eq!(leaders.len(), svg.fills().count());
        for (index, (leader, ring)) in leaders.iter().zip(&rings).enumerate() {
            let row = format!("{} ", svg.texts[index].text);
            let name = list(&svg).into_iter().find(|it| it.starts_with(&row)).unwrap();
            let part = svg.fills().find(|it| name.split(' ').nth(1) == Some(&it.group)).unwrap();
            assert!(
                Some(image.at(leader[1])) == part.fill || distance(leader[1], &part.lines) < 1.0
            );
            assert!(ring.iter().all(|&at| at.cmplt(svg.size).all() && image.at(at) == WHITE));
            assert!(ring.iter().all(|&at| distance(at, &rings[..index]) > 1.0), "seed {seed}");
            let own = [leader[0], leader[1]];
            assert!(segments(&leaders[..index]).all(|other| !cross(own, other)), "seed {seed}");
        }
    }
}

#[test]
fn leaders_are_short_and_cross_no_other_part_where_there_is_a_way() {
    let svg = Folder::with_samples().svg("pulley.obj --balloons --explode 1 --shading none");
    let image = svg.fill_image();
    for leader in leaders(&svg) {
        assert!(leader[0].distance(leader[1]) < 12.0 * MM);
        let along =
            (0..=20).map(|step| image.at(leader[0].lerp(leader[1], f64::from(step) / 20.0)));
        assert!(along.into_iter().all(|color| color == WHITE || color == image.at(leader[1])));
    }
}

#[test]
fn labels_end_on_their_points_stand_clear_and_are_dotted_where_hidden() {
    let folder = Folder::with(&Scene::new().part("cube").cuboid([-1.0; 3], [1.0; 3]));
    let labels = "--label 0.5,0.5,1=near --label 0.52,0.5,0.999=x=1 --label -0.5,0,-1=far --label 0,3,0=above";
    let svg = folder.svg(&format!("scene.obj --view front --scale 20:1 {labels}"));
    let (centre, image) = (middle(place(&svg, "cube")), svg.fill_image());
    let on_page = |x: f64, y: f64| centre + DVec2::new(x, -y) * 20.0 * MM;
    let ends = Vec::from_iter(leaders(&svg).iter().map(|leader| leader[1]));
    for point in [on_page(0.5, 0.5), on_page(0.52, 0.5), on_page(-0.5, 0.0), on_page(0.0, 3.0)] {
        assert!(point.y > 0.0 && ends.iter().any(|end| end.distance(point) < 0.1), "{point}");
    }
    let dotted = Vec::from_iter(svg.strokes().filter(|it| it.dashed).flat_map(|it| &it.lines));
    assert!(dotted.len() == 1 && dotted[0][1].distance(on_page(-0.5, 0.0)) < 0.1);
    assert_eq!(svg.words(), ["above", "far", "near", "x=1"]);
    for (index, text) in svg.texts.iter().enumerate() {
        assert_eq!(image.at(text.at), WHITE);
        assert!(svg.texts[..index].iter().all(|other| other.at.distance(text.at) > 3.0 * MM));
    }
}

#[test]
fn labels_leave_the_frames_of_a_turntable_one_page() {
    let folder = Folder::with(&Scene::new().cuboid([-1.0; 3], [1.0; 3]));
    folder.ok("scene.obj --turntable 3 --label 1,4,1=above -o {frame}.svg");
    let frames = ["000", "001", "002"].map(|it| Svg::parse(&folder.text(&format!("{it}.svg"))));
    assert!(frames.iter().all(|it| it.size == frames[0].size && it.words() == ["above"]));
}

#[test]
fn in_a_row_a_label_goes_to_the_nearest_model() {
    let [low, high] = [0.0, 5.0].map(|y| Scene::new().cuboid([0.0, y, 0.0], [1.0, y + 1.0, 1.0]));
    let svg = folder_of(&[("low", &low), ("high", &high)])
        .svg("low.obj high.obj --row --label 0.5,5.5,1=P --view front");
    let [leader] = &leaders(&svg)[..] else { panic!("not one leader") };
    assert!(leader[1].distance(middle(place(&svg, "high"))) < 0.1);
}

#[test]
fn the_box_has_round_ticks_in_their_places_and_never_covers_the_model() {
    let corners = [[-3.0, 101.0, 0.0], [43.0, 101.0, 0.0], [43.0, 133.0, 0.0]];
    let folder = Folder::with(&Scene::new().part("sail").face(corners));
    let svg = folder.svg("scene.obj --box --view front --scale 2:1");
    assert_eq!(svg.words().join(" "), "0 10 105 110 115 120 125 130 20 30 40 x y");
    let twenty = svg.texts.iter().find(|it| it.text == "20").unwrap().at;
    assert_near((twenty.x - place(&svg, "sail")[0].x) / MM, 2.0 * 23.0, 0.05);

    for camera in ["", "--azimuth 200 --elevation -30", "--fov 50"] {
        let svg = Folder::with(&Scene::new().ball([0.0; 3], 1.0, 24))
            .svg(&format!("scene.obj --box {camera}"));
        let (lines, image, outline) = (svg.layer("box"), svg.fill_image(), svg.layer("faces"));
        assert!(length(&lines) > 2000.0);
        for at in segments(&lines).flat_map(|[a, b]| [0.1, 0.5, 0.9].map(|it| a.lerp(b, it))) {
            assert!(image.at(at) == WHITE || distance(at, &outline) < 1.0, "{camera}");
        }
    }
}
