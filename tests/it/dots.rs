//! Points are dots, ordered by depth and hidden by faces.

use glam::{DVec2, dvec2};

use crate::support::*;

#[test]
fn dots_are_drawn_where_rays_reach_them() {
    for seed in 0..3 {
        let mut random = Random::new(seed);
        let points = [(); 200].map(|()| random.point(1.2));
        let scene = random.solids(5).opacity(0.5).pane([-1.0; 2], [1.0; 2], 1.3);
        let scene = scene.opacity(1.0).color(GREEN).dots(points);
        let (folder, outside) =
            (Folder::with(&scene), Camera::perspective([2.0, 3.0, 6.0], [0.0; 3], 50.0));
        for camera in [Camera::orthographic(&scene, 30.0, 20.0), outside] {
            let oracle = Oracle::new(&scene, camera);
            let seen = points.iter().filter(|&&point| oracle.sees(point));
            let seen: Vec<DVec2> = seen.map(|&point| camera.project(point)).collect();
            let command = format!("scene.obj --edges none {}", camera.flags());
            let dots = folder.svg(&command).layer("points");
            assert!(dots.len() == seen.len() && (20..195).contains(&seen.len()), "{}", seen.len());
            assert!(seen.iter().all(|&point| distance(point, &dots) < 0.2));
            let fig = folder.fig(&command);
            assert_eq!(fig.objects.iter().filter(|it| it.points.len() <= 2).count(), seen.len());
        }
    }
}

#[test]
fn a_dot_on_a_face_is_seen() {
    let scene =
        Scene::new().cuboid([-1.0; 3], [1.0; 3]).dots([[0.3, 0.1, 1.0], [1.0; 3], [-1.0; 3]]);
    assert_eq!(Folder::with(&scene).svg("scene.obj").layer("points").len(), 2);
}

#[test]
fn the_nearer_of_two_dots_covers_the_farther() {
    let scene = Scene::new().dots([[0.0, 0.0, 1.0], [-1.0, -1.0, 0.0], [1.0, 1.0, 0.0]]);
    let folder = Folder::with(&scene.color(BLUE).dots([[0.0, 0.0, -1.0]]));
    for (view, color) in [("front", RED), ("back", BLUE)] {
        let flags = format!("scene.obj --view {view} --size 200x200 --point-size 20");
        let image = folder.svg(&flags).image();
        assert_eq!([108.0, 112.0].map(|x| image.at(dvec2(x, 100.0))), [color, WHITE]);
    }
}
