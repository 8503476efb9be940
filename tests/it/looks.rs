//! `@FILE`: flags that are kept in a file.

use crate::support::Folder;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\no @part\nf 1 2 3\n";

#[test]
fn a_files_flags_stand_in_its_place_and_later_flags_override_them() {
    let folder = Folder::with_samples();
    folder.write(
        "look",
        "# For the manual\n--shading toon  --fill '#fa8'  # warm\n--view top\n--edges mesh\n",
    );
    folder.write("deep", "--fov 50 --color roof=red");
    let rest = "--shading toon --fill #fa8";
    for (given, meant) in [
        ("@look", format!("{rest} --view top --edges mesh")),
        ("--shading none --azimuth 5 @look", format!("{rest} --view top --edges mesh")),
        (
            "@look --fill teal --view left --edges none",
            "--shading toon --fill teal --view left --edges none".into(),
        ),
        (
            "@look --azimuth -5 @deep",
            format!("{rest} --edges mesh --azimuth -5 --fov 50 --color roof=red"),
        ),
        (
            "@deep --projection cabinet --color door=blue",
            "--projection cabinet --color roof=red --color door=blue".into(),
        ),
    ] {
        let [given, meant] =
            [given, &meant].map(|flags| (folder.ok(&format!("house.obj -o - {flags}")), flags));
        assert!(given.0 == meant.0, "{} is not {}", given.1, meant.1);
    }
    // Flags from one place still may not contradict each other.
    assert!(folder.fails(2, "house.obj @deep --view top --azimuth 5").contains("cannot be used"));
}

#[test]
fn a_file_saved_on_windows_gives_the_same_picture() {
    let folder = Folder::with_samples();
    let text = "\u{feff}--shading toon\r\n--axes\r\n";
    folder.write("utf8", text);
    folder.write("utf16", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let meant = folder.ok("house.obj -o - --shading toon --axes");
    assert!(
        folder.ok("house.obj -o - @utf8") == meant && folder.ok("house.obj -o - @utf16") == meant
    );
}

#[test]
fn models_and_values_that_begin_with_an_at_sign_stay_what_they_are() {
    let folder = Folder::new();
    ["@a.obj", "@bare", "bare"].iter().for_each(|name| folder.write(name, TRIANGLE));
    folder.ok("@a.obj --only @part -o @out.svg");
    for arguments in ["@bare --from obj -o -", "--from obj -o - -- @bare"] {
        assert!(folder.ok(arguments) == folder.read("@out.svg"), "{arguments}");
    }
}

#[test]
fn make_rebuilds_a_picture_when_its_look_changes() {
    let folder = Folder::new();
    folder.write("a.obj", TRIANGLE);
    folder.write("my look", "--axes");
    folder.tool("meshink a.obj '@my look' --depfile a.d");
    assert_eq!(folder.text("a.d"), "a.svg: a.obj my\\ look\nmy\\ look:\n");
}

#[test]
fn a_bad_file_is_wrong_usage_and_no_file_of_flags_is_written_over() {
    let folder = Folder::new();
    folder.write("a.obj", TRIANGLE);
    folder.write("look", "--axes\n");
    folder.write("typo", "--axes\n--shading tone\n");
    folder.write("binary", [0xff, 0, 0x80]);
    folder.write("huge", "--axes\n".repeat(200_000));
    for (arguments, message) in [
        ("@typo", "error: @typo:2: invalid value 'tone' for '--shading <KIND>'"),
        ("@missing", "error: @missing: No such file"),
        ("@binary", "error: @binary: this is not text"),
        ("@huge", "at most 1 MiB"),
        ("@look -o look --to svg", "would overwrite the input look"),
        ("@look --depfile look", "would overwrite the input look"),
    ] {
        let found = folder.fails(2, &format!("a.obj {arguments}"));
        assert!(found.contains(message), "{found}");
    }
    assert!(folder.text("look") == "--axes\n" && !folder.path("a.svg").exists());
}
