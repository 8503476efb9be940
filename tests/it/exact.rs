//! The default sort shows the face that a ray meets first, in SVG and in FIG.

use glam::{DQuat, DVec3, dvec2, dvec3};

use crate::support::*;

/// Along the axes and diagonals, where most things line up, and from nowhere special.
const VIEWS: [(f64, f64); 6] = [
    (0.0, 0.0),
    (90.0, 0.0),
    (0.0, 90.0),
    (45.0, 0.0),
    (45.0, 35.264389682754654),
    (-152.0, -23.0),
];

#[track_caller]
fn assert_right_all_round(scene: &Scene) {
    for (azimuth, elevation) in [(0.0, 0.0), (30.0, 20.0), (-152.0, -23.0)] {
        assert_faces_right(scene, Camera::orthographic(scene, azimuth, elevation));
    }
    assert_faces_right(scene, Camera::perspective([2.0, 3.0, 5.0], [0.0; 3], 50.0));
}

fn assert_right_for_seeds(make: impl Fn(&mut Random) -> Scene) {
    for (seed, (azimuth, elevation)) in (0..).zip(VIEWS) {
        let mut random = Random::new(seed);
        let scene = make(&mut random);
        assert_faces_right(&scene, Camera::orthographic(&scene, azimuth, elevation));
        // Every other eye is among the faces, some of which then reach behind it.
        let eye = random.point(1.0).normalize() * [4.0, 0.6][seed as usize % 2];
        assert_faces_right(&scene, Camera::perspective(eye, random.point(0.2), 60.0));
    }
}

fn box_on_slab() -> Scene {
    let slab = Scene::new().cuboid([-2.0, -0.2, -2.0], [2.0, 0.0, 2.0]);
    slab.color(BLUE).cuboid([-1.8, 0.0, -1.8], [-1.2, 0.4, -1.2])
}

#[test]
fn the_oracle_faults_a_picture_sorted_by_average_depth() {
    let scene = box_on_slab();
    let camera = Camera::orthographic(&scene, 30.0, 40.0);
    let flags = format!("scene.obj --sort average --shading none {}", camera.flags());
    let image = Folder::with(&scene).svg(&flags).fill_image();
    assert!(Oracle::new(&scene, camera).wrong_pixels(&image, 0).len() > 200);
}

#[test]
fn random_crossing_triangles_are_right() {
    assert_right_for_seeds(|random| random.soup(40));
}

#[test]
fn random_crossing_solids_are_right() {
    assert_right_for_seeds(|random| random.solids(7));
}

#[test]
fn random_boxes_that_share_faces_edges_and_corners_are_right() {
    assert_right_for_seeds(|random| random.blocks(12));
}

#[test]
fn random_triangles_on_a_lattice_are_right() {
    assert_right_for_seeds(|random| random.lattice(25));
}

#[test]
fn small_box_on_large_slab_is_not_painted_over() {
    assert_right_all_round(&box_on_slab());
}

#[test]
fn three_faces_through_one_line_each_show_on_their_own_side() {
    let scene = [RED, GREEN, BLUE].into_iter().zip(0..).fold(Scene::new(), |scene, (color, i)| {
        let turn = DQuat::from_rotation_y(f64::from(i));
        scene.and(Scene::new().color(color).pane([-1.0; 2], [1.0; 2], 0.0).map(|p| turn * p))
    });
    assert_right_all_round(&scene);
}

#[test]
fn planks_in_a_cycle_each_cover_the_next() {
    let scene = [RED, GREEN, BLUE].into_iter().zip(0..).fold(Scene::new(), |scene, (color, i)| {
        let turn = DQuat::from_rotation_z(f64::from(120 * i).to_radians());
        let plank = Scene::new().color(color).pane([-2.0, -0.9], [2.0, -0.5], 0.0);
        scene.and(plank.map(|p| turn * p.with_z(0.1 * p.x)))
    });
    assert_right_all_round(&scene);
}

#[test]
fn of_coincident_faces_the_later_wins_over_the_whole_overlap() {
    let scene = (Scene::new().pane([-0.2; 2], [0.2; 2], 0.0))
        .color(GREEN)
        .pane([-1.0; 2], [0.5; 2], 0.0)
        .color(BLUE)
        .pane([0.0, -0.5], [1.0; 2], 0.0)
        .color([0; 3])
        .pane([-0.8; 2], [-0.4; 2], 0.0);
    assert_right_all_round(&scene);
    let turn = Random::new(1).rotation();
    assert_right_all_round(&scene.map(|point| turn * point));
}

#[test]
fn of_two_copies_of_a_solid_only_the_later_is_drawn() {
    let ball = |color| Scene::new().color(color).ball([0.0; 3], 1.0, 8);
    let scene = ball(RED).and(ball(BLUE).triangulated());
    assert_right_all_round(&scene);
    assert!(Folder::with(&scene).svg("scene.obj --shading none").rings(RED).is_empty());
}

#[test]
fn sheets_a_ten_thousandth_apart_keep_their_order() {
    let mut random = Random::new(3);
    assert_right_all_round(&(0..20).fold(Scene::new(), |scene, index| {
        let corner = random.point(1.0).truncate();
        let depth = f64::from(index * 7 % 20) * 1e-4;
        scene.color(random.color()).pane(corner.into(), (corner + 1.0).into(), depth)
    }));
}

#[test]
fn faces_that_touch_at_a_corner_or_along_an_edge_are_right() {
    let scene = (Scene::new().pane([-1.0; 2], [1.0; 2], 0.0))
        .color(GREEN)
        .face([[0.0, 0.0, 0.0], [0.5, 0.8, 1.0], [-0.5, 0.8, 1.0]])
        .color(BLUE)
        .face([[-0.8, -0.5, 0.0], [0.8, -0.3, 0.0], [0.0, -0.9, 1.0]]);
    assert_right_all_round(&scene);
}

#[test]
fn faces_without_area_hide_nothing() {
    let scene = (Scene::new().pane([-1.0; 2], [1.0; 2], 0.0).color(BLUE))
        .face([[0.1, 0.2, 0.01]; 3])
        .face([[-0.5, -0.5, 0.01], [0.0, 0.0, 0.01], [0.5, 0.5, 0.01]])
        .face([[0.0, 0.5, 0.01], [0.0, 0.5, 0.01], [0.5, 0.0, 0.01], [0.5, 0.0, 0.01]]);
    assert_right_all_round(&scene);
}

#[test]
fn a_large_face_behind_many_small_ones_keeps_its_holes_in_place() {
    let wall = Scene::new().pane([-1.1; 2], [1.1; 2], 0.0).color(BLUE);
    assert_right_all_round(&(0..100).fold(wall, |scene, index| {
        let corner = dvec2((index % 10).into(), (index / 10).into()) * 0.2 - 1.0;
        scene.pane(corner.into(), (corner + 0.1).into(), 0.1)
    }));
}

#[test]
fn wrong_winding_changes_nothing() {
    let scene = Random::new(5).solids(4);
    let mut mixed = scene.clone();
    mixed.faces.iter_mut().step_by(3).for_each(|face| face.corners.reverse());
    let [clean, mixed] = [scene, mixed].map(|scene| Folder::with(&scene).svg("scene.obj").image());
    assert!(clean.difference(&mixed, 40) < 1e-4);
}

#[test]
fn huge_tiny_and_far_off_coordinates_give_the_same_picture() {
    let scene = Random::new(2).soup(20);
    let image = |scale: f64, shift: DVec3| {
        let folder = Folder::with(&scene.clone().map(|point| point * scale + shift));
        folder.svg("scene.obj --size 200x200").fill_image()
    };
    let plain = image(1.0, DVec3::ZERO);
    for (scale, shift) in [(1e-12, DVec3::ZERO), (1e15, DVec3::ZERO), (1.0, dvec3(5e5, 0.0, 6e6))] {
        assert!(plain.difference(&image(scale, shift), 1) < 1e-3, "{scale} {shift}");
    }
}

#[test]
fn a_concave_polygon_keeps_its_notches() {
    let comb = [[3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3], [0, 0], [1, 0], [2, 0], [3, 0]];
    let dart = [[0.0, -1.0, -0.5], [1.0, 1.0, -0.5], [0.0, 0.0, -0.5], [-1.0, 1.0, -0.5]];
    let comb = comb.map(|[x, y]| dvec3(x.into(), y.into(), 1.5) - 1.5);
    assert_right_all_round(&Scene::new().face(comb).color(BLUE).face(dart));
}

#[test]
fn a_warped_polygon_is_split_the_same_way_in_every_view() {
    let [a, b, c, d] = [[-1., -1., 0.5], [1., -1., -0.5], [1., 1., 0.5], [-1., 1., -0.5]];
    let probe = || Scene::new().pane([-0.8; 2], [0.8; 2], 0.0).color(BLUE);
    let folder = Folder::with(&probe().face([a, b, c, d]));
    let splits = [probe().face([a, b, c]).face([a, c, d]), probe().face([a, b, d]).face([b, c, d])];
    let fits_every_view = |split: &&Scene| {
        VIEWS.into_iter().all(|(azimuth, elevation)| {
            let camera = Camera::orthographic(split, azimuth + 5.0, elevation - 5.0);
            let svg = folder.svg(&format!("scene.obj --shading none {}", camera.flags()));
            Oracle::new(split, camera).wrong_pixels(&svg.fill_image(), 0).is_empty()
        })
    };
    assert_eq!(splits.iter().filter(fits_every_view).count(), 1);
}

#[test]
fn a_warped_concave_polygon_is_not_folded_outside_its_outline() {
    let dart = [[-1.0, 1.0, 0.2], [0.0, -1.0, 0.0], [1.0, 1.0, 0.2], [0.0, 0.5, -0.3]];
    let flat = Scene::new().face(dart.map(|[x, y, _]| [x, y, 0.0]));
    let camera = Camera::orthographic(&flat, 0.0, 0.0);
    let folder = Folder::with(&Scene::new().face(dart));
    let svg = folder.svg(&format!("scene.obj --shading none {}", camera.flags()));
    assert_eq!(Oracle::new(&flat, camera).wrong_pixels(&svg.fill_image(), 0), []);
}

#[test]
fn hidden_faces_are_dropped() {
    let shell = Scene::new().cuboid([-2.0; 3], [2.0; 3]).color(BLUE).ball([0.0; 3], 1.0, 12);
    // No one of these covers the pane behind them.
    let shutters = Scene::new().pane([-2.0; 2], [0.0, 2.0], 1.0).pane([0.0, -2.0], [2.0; 2], 0.5);
    for scene in [shell, shutters.color(BLUE).pane([-1.0; 2], [1.0; 2], 0.0)] {
        let (folder, command) = (Folder::with(&scene), "scene.obj --shading none --view front");
        let (svg, fig) = (folder.svg(command), folder.fig(command));
        assert!(svg.rings(BLUE).is_empty() && !svg.rings(RED).is_empty());
        assert!(fig.fills().all(|polygon| polygon.fill == Some(RED)));
    }
}

#[test]
fn a_face_seen_through_a_slit_far_thinner_than_a_pixel_is_kept() {
    // The slit is a thousandth of a pixel wide, and no pixel's centre or edge is in it.
    let shutters = Scene::new().pane([-1.0; 2], [0.123, 1.0], 1.0);
    let scene = shutters.pane([0.12301, -1.0], [1.0; 2], 1.0);
    let scene = scene.color(BLUE).pane([-0.5; 2], [0.5; 2], 0.0);
    let camera = Camera::orthographic(&scene, 0.0, 0.0);
    let svg = Folder::with(&scene).svg(&format!("scene.obj --shading none {}", camera.flags()));
    let [min, max] = bounds(&svg.rings(BLUE));
    assert!(min.x < 112.31 && max.x > 112.29 && max.y - min.y > 99.0, "{min} {max}");
    assert_faces_right(&scene, camera);
}

/// Overlapping tiles like those of a roof, `side` of them each way.
fn shingles(side: u32, color: impl Fn(u32, u32) -> Rgb) -> Scene {
    (0..side * side).fold(Scene::new(), |scene, index| {
        let (column, row) = (index % side, index / side);
        let corner = dvec2(column.into(), row.into());
        let depth = f64::from(index) * 1e-3;
        scene.color(color(column, row)).pane(corner.into(), (corner + 1.5).into(), depth)
    })
}

#[test]
fn fig_is_right_with_more_faces_than_depths() {
    let scene = shingles(8, |column, row| [RED, GREEN, BLUE][(column + 2 * row) as usize % 3]);
    for layers in ["--layers 50:50", "--layers 10:14"] {
        assert_faces_within(&scene, Camera::orthographic(&scene, 10.0, 10.0), layers, 0);
    }
}

#[test]
fn fig_comes_close_to_more_than_512_colours() {
    let scene = shingles(26, |column, row| [column as u8 * 9, row as u8 * 9, 60]);
    assert_faces_within(&scene, Camera::orthographic(&scene, 0.0, 0.0), "", 9);
    let fig = Folder::with(&scene).fig("scene.obj --shading none --view front");
    assert!((400..=512).contains(&fig.colors.len()), "{} colours", fig.colors.len());
}

#[test]
fn sheets_that_each_coincide_only_with_the_next_leave_no_hole() {
    // The diagonal is 2.83, so each sheet is 0.7 of the tolerance behind the one before.
    let sheet = |scene: Scene, k: u8| scene.pane([-1.0; 2], [1.0; 2], -2e-6 * f64::from(k));
    let scene = (0..6).fold(Scene::new().color(RED), sheet);
    let svg =
        Folder::with(&scene).svg("scene.obj --view front --shading none --size 100x100 --margin 0");
    assert_near(area(&svg.rings(RED)).abs(), 10_000.0, 1.0);
}

#[test]
fn a_sheet_that_winds_twice_around_a_vertex_hides_itself() {
    let point = |ring: u32, step: u32| {
        let (radius, angle) =
            (f64::from(ring) / 12.0, f64::from(step % 48) * std::f64::consts::TAU / 24.0);
        dvec3(radius * angle.cos(), radius * angle.sin(), 0.2 * radius * (angle / 2.0 + 0.3).sin())
    };
    let mut random = Random::new(5);
    let cells = (0..12).flat_map(|ring| (0..48).map(move |step| (ring, step)));
    let scene = cells.fold(Scene::new(), |scene, (r, s)| {
        let [a, b, c, d] = [point(r, s), point(r + 1, s), point(r + 1, s + 1), point(r, s + 1)];
        let scene = scene.color(random.color()).face([a, b, c]);
        if r == 0 { scene } else { scene.face([a, c, d]) }
    });
    assert_right_all_round(&scene);
}

#[test]
fn small_things_in_and_over_a_fine_mesh_are_not_settled_with_it() {
    let mut random = Random::new(8);
    let fine = Scene::new().color(BLUE).ball([0.0; 3], 1.0, 64).triangulated();
    let scene = (0..60).fold(fine, |scene, _| {
        let at = random.point(1.0).normalize() * random.between(0.97, 1.05);
        scene.color(random.color()).face([(); 3].map(|()| at + random.point(0.08)))
    });
    assert_right_all_round(&scene);
}

#[test]
fn fans_of_slivers_through_one_another_are_right() {
    let cone = |scene: Scene, centre: [f64; 3]| {
        scene.lathe(centre, &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]], 300)
    };
    let scene = cone(cone(Scene::new().color(RED), [0.0; 3]).color(BLUE), [0.5, 0.3, 0.2]);
    assert_right_all_round(&scene);
}

#[test]
fn a_fine_drum_hides_its_underside_but_not_what_pierces_or_lies_on_it() {
    let profile = [[0.0, 0.0], [1.0, 0.0], [1.0, 0.2], [0.0, 0.2]];
    let drum = Scene::new().color(RED).lathe([0.0; 3], &profile, 1200);
    let blade = [[-0.9, 0.1, 0.1], [0.9, 0.15, -0.2], [0.8, 0.3, -0.1]];
    let decal = [[-0.7, 0.2, 0.3], [0.7, 0.2, 0.4], [0.7, 0.2, 0.6]];
    let floor = [[-0.9, -0.1, -0.9], [1.3, -0.1, -0.9], [0.0, -0.1, 1.3]];
    let scene = drum.color(BLUE).face(blade).color(GREEN).face(decal).face(floor);
    for (azimuth, elevation) in [(30.0, 20.0), (100.0, 70.0), (-50.0, -30.0)] {
        assert_faces_right(&scene, Camera::orthographic(&scene, azimuth, elevation));
    }
}
