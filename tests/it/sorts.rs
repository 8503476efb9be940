//! The three inexact sorts do what they say, with every face whole.

use crate::support::*;

/// In the file: middle, near, far. The far one is wholly hidden, and the others cross.
fn three_panes() -> Folder {
    let slanted = [[-1.0, -1.0, -1.0], [1.0, -1.0, 2.0], [1.0, 1.0, 2.0], [-1.0, 1.0, -1.0]];
    let scene = Scene::new().color(GREEN).pane([-1.0; 2], [1.0; 2], 0.0).color(RED).face(slanted);
    Folder::with(&scene.color(BLUE).pane([-0.5; 2], [0.5; 2], -2.0))
}

const FLAGS: &str = "scene.obj --view front --shading none --size 200x200 --margin 0";

fn depths(flags: &str) -> [i32; 3] {
    let fig = three_panes().fig(&format!("{FLAGS} {flags}"));
    assert_eq!(fig.objects.len(), 3);
    [RED, GREEN, BLUE].map(|color| fig.fills().find(|it| it.fill == Some(color)).unwrap().depth)
}

#[test]
fn inexact_sorts_paint_every_face_whole_in_their_own_order() {
    let folder = three_panes();
    for (sort, order) in [
        ("average", [BLUE, GREEN, RED]),
        ("reverse", [RED, GREEN, BLUE]),
        ("none", [GREEN, RED, BLUE]),
    ] {
        let svg = folder.svg(&format!("{FLAGS} --sort {sort}"));
        assert_eq!(Vec::from_iter(svg.paths.iter().map(|path| path.fill)), order.map(Some));
        for (color, side) in [(RED, 200.0), (GREEN, 200.0), (BLUE, 100.0)] {
            assert_near(area(&svg.rings(color)), side * side, 1.0);
        }
    }
}

#[test]
fn fig_depths_follow_the_average_sort_and_reverse_turns_them_round() {
    let [near, middle, far] = depths("--sort average");
    assert!(near < middle && middle < far && far - near >= 666, "{near} {middle} {far}");
    assert_near(middle.into(), f64::from(near + far) / 2.0, 1.0);
    assert_eq!(depths("--sort reverse"), [far, middle, near]);
}

#[test]
fn unsorted_faces_share_one_fig_depth() {
    let [a, b, c] = depths("--sort none");
    assert_eq!([a, b], [c, c]);
}

#[test]
fn layers_confines_the_fig_depths() {
    assert_eq!(depths("--sort average --layers 40:42"), [40, 41, 42]);
}

#[test]
fn more_faces_than_depths_are_spread_evenly_and_in_order() {
    let scene = (0..40).fold(Scene::new(), |scene, index| {
        scene.color([index, 0, 9]).pane([0.0; 2], [1.0; 2], f64::from(index))
    });
    let fig = Folder::with(&scene).fig(&format!("{FLAGS} --sort average --layers 0:9"));
    assert_eq!(fig.objects.len(), 40);
    for polygon in fig.fills() {
        assert_eq!(polygon.depth, 9 - i32::from(polygon.fill.unwrap()[0]) / 4);
    }
}

#[test]
fn layers_given_backwards_point_to_the_reverse_sort() {
    let message = three_panes().fails(2, "scene.obj -o out.fig --layers 9:0");
    assert!(message.contains("--sort reverse"), "{message}");
}

#[test]
fn the_four_sorts_give_four_pictures_of_the_sample_toys() {
    let folder = Folder::with_samples();
    let images = ["exact", "average", "reverse", "none"]
        .map(|sort| folder.svg(&format!("toys.obj --size 200x200 --sort {sort}")).fill_image());
    for (index, image) in images.iter().enumerate() {
        assert!(images[..index].iter().all(|other| image.difference(other, 30) > 0.01));
    }
}
