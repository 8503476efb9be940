//! `--keep-frame` and `--move`.

use glam::DVec3;

use super::{leaders, middle, place};
use crate::support::*;

fn with_lid_at(offset: [f64; 3]) -> Scene {
    let [min, max] =
        [[2.0, 4.0, 2.0], [8.0, 5.0, 8.0]].map(|it| DVec3::from(it) + DVec3::from(offset));
    let base = Scene::new().part("base").color(RED).cuboid([0.0; 3], [10.0, 4.0, 10.0]);
    base.part("mast")
        .cuboid([0.0, 4.0, 0.0], [1.0, 20.0, 1.0])
        .part("lid")
        .color(BLUE)
        .cuboid(min, max)
}

#[test]
fn a_kept_frame_leaves_a_part_in_one_place_in_every_step() {
    let folder = Folder::with(&with_lid_at([0.0; 3]));
    for notes in ["", "--balloons", "--labels --dimensions", "--fov 40 --axes", "--explode 1 --box"]
    {
        let step = |flags| folder.svg(&format!("scene.obj --keep-frame {notes} {flags}"));
        let whole = step("");
        for flags in ["--only base", "--hide mast", "--move lid=0,2,0"] {
            let svg = step(flags);
            assert_eq!(svg.size, whole.size, "{notes} {flags}");
            assert!(
                place(&svg, "base")[1].distance(place(&whole, "base")[1]) < 0.1,
                "{notes} {flags}"
            );
        }
    }
    assert_eq!(folder.svg("scene.obj --keep-frame").source, folder.svg("scene.obj").source);
}

#[test]
fn a_moved_part_is_drawn_where_a_file_with_it_there_has_it() {
    let moved =
        Folder::with(&with_lid_at([0.0; 3])).svg("scene.obj --move lid=9,0,0 --move l*=0,-1,7");
    let there = Folder::with(&with_lid_at([9.0, -1.0, 7.0])).svg("scene.obj");
    assert!(moved.fill_image().strays(&there.fill_image(), 1, 2).is_empty());
}

#[test]
fn a_trail_leads_from_where_a_part_was_until_the_part_hides_it() {
    let folder = Folder::with(&with_lid_at([0.0; 3]));
    let svg = folder.svg("scene.obj --move lid=0,10,0 --view front --scale 4:1");
    let ([top, bottom], lid) = (bounds(&svg.layer("trails")), place(&svg, "lid"));
    assert!(top.distance(middle(lid).with_y(lid[1].y)) < 0.1);
    assert_near((bottom.y - top.y) / MM, 4.0 * 9.5, 0.05);
}

#[test]
fn a_label_goes_with_the_part_that_it_is_on() {
    let folder = Folder::with(&with_lid_at([0.0; 3]));
    let svg = folder.svg("scene.obj --move lid=20,0,0 --label 5,4.5,8=here --view front");
    assert!(leaders(&svg)[0][1].distance(middle(place(&svg, "lid"))) < 0.1);
}

#[test]
fn a_move_that_cannot_be_seen_is_reported() {
    let folder = Folder::with(&with_lid_at([0.0; 3]));
    assert!(folder.fails(1, "scene.obj --move cap=1,0,0").contains("base, mast, lid"));
    assert!(folder.fails(1, "scene.obj --move lid=1,0,0 --hide lid").contains("not drawn"));
    assert!(folder.fails(2, "scene.obj --move lid").contains("NAME=X,Y,Z"));
    assert!(folder.fails(0, "scene.obj --keep-frame --move lid=0,30,0").contains("--margin"));
}
