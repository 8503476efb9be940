//! A picture that shows next to nothing says so, and a place that cannot be written is refused early.

use crate::support::Folder;

fn with_triangle(side: f64) -> Folder {
    let folder = Folder::new();
    folder.write("it.obj", format!("v 0 0 0\nv {side} 0 0\nv 0 {side} 0\nf 1 2 3\n"));
    folder
}

#[test]
fn empty_or_speck_sized_picture_is_written_with_a_warning_of_the_likely_cause() {
    let folder = with_triangle(0.1);
    for (flags, words) in [
        ("--eye 0,0,1 --target 0,0,2", ["empty", "looks away", "--eye"]),
        ("--eye 0,0,1 --target 0,0,2 --axes --background red", ["empty", "looks away", "--eye"]),
        ("--eye 0,0,1 --target 5,0,0", ["empty", "off the page", "--target"]),
        ("--fill none --edges none", ["empty", "neither", "--edges"]),
        ("--view back --cull --edges none", ["empty", "face away", "--cull"]),
        ("--view top --edges none", ["empty", "edge-on", "clear"]),
        ("--scale 1:1", ["0.141 mm", "metres", "--units"]),
        ("--scale 1:1 --sheet --size a4", ["speck", "metres", "--units"]),
        ("--eye 0,0,500", ["speck", "far off", "--eye"]),
        ("--zoom 0.002", ["speck", "far off", "--zoom"]),
    ] {
        let message = folder.fails(0, &format!("it.obj {flags} -o it.svg -o it.pdf"));
        assert!(message.starts_with("warning: it.svg: "), "{flags}: {message}");
        assert!(words.iter().all(|word| message.contains(word)), "{flags}: {message}");
        assert_eq!(message.lines().count(), 1, "{message}");
        folder.ok(&format!("it.obj {flags} -q"));
    }
}

#[test]
fn stray_piece_that_shrinks_the_model_to_a_speck_is_suspected() {
    let folder = with_triangle(1.0);
    let stray = "v 900 0 0\nv 901 0 0\nv 900 1 0\nf 4 5 6\n";
    folder.write("it.obj", folder.text("it.obj") + stray);
    assert!(folder.fails(0, "it.obj").contains("stray piece"));
}

#[test]
fn pictures_that_are_small_on_purpose_get_no_warning() {
    let folder = with_triangle(0.1);
    folder.write("points.obj", "v 0 0 0\nv 1 1 1\np 1 2\n");
    for command in
        ["it.obj --size 4x4", "it.obj --scale 1:1 --units m", "it.obj --sheet", "points.obj"]
    {
        folder.ok(command);
    }
}

#[test]
fn output_that_cannot_be_written_is_refused_before_the_model_is_read() {
    let folder = with_triangle(1.0);
    folder.write("broken.obj", "f 1 2 3\n");
    // No one can make a folder where a file is, though root may write in any folder.
    let message = folder.fails(1, "broken.obj -o it.obj/deep/out.svg");
    assert!(message.contains("out.svg") && !message.contains("broken.obj"), "{message}");

    assert_eq!(folder.fails(1, "it.obj -o it.obj/out.svg -o new/out.svg").lines().count(), 1);
    assert!(folder.path("new/out.svg").exists());
    folder.fails(1, "broken.obj -o other/out.svg");
    assert!(!folder.path("other").exists());
}
