//! Depfiles, as GNU Make reads them.

use crate::support::Folder;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl paint\nf 1 2 3\n";
const PAINT: &str = "newmtl paint\nKd 1 0 0\n";

/// Dates every file back, so that one touched afterwards is newer whatever the clock's grain.
fn age(folder: &Folder) {
    folder.tool("find . -type f -exec touch -d 2020-01-01 {} +");
}

#[test]
fn projects_makefile_rebuilds_only_the_pictures_of_a_touched_mtl() {
    let folder = Folder::new();
    let project = env!("CARGO_MANIFEST_DIR");
    folder.tool(&format!("cp -r '{project}/Makefile' '{project}/models' . && mkdir src"));
    let make = || {
        let log = folder.tool("make MESHINK=meshink PICTURES='house.svg knot.svg knot-other.pdf'");
        Vec::from_iter(log.split(' ').filter(|word| word.starts_with("out/")).map(String::from))
    };
    assert_eq!(make(), ["out/house.svg", "out/knot.svg", "out/knot-other.pdf"]);
    assert_eq!(make(), [""; 0]);
    age(&folder);
    folder.tool("touch models/house.mtl");
    assert_eq!(make(), ["out/house.svg"]);
}

#[test]
fn projects_makefile_runs_the_recipes_of_scenes_without_a_warning() {
    let folder = Folder::new();
    let project = env!("CARGO_MANIFEST_DIR");
    folder.tool(&format!("cp -r '{project}/Makefile' '{project}/models' . && mkdir src"));
    folder.tool("make MESHINK=meshink out/pulley-step{1,2,3}.svg out/surfaces.pdf_tex");
    assert!(folder.text("out/surfaces.pdf_tex").contains("$p_2$"));
}

#[test]
fn make_follows_names_with_its_own_special_characters() {
    for name in [
        "a b", "$(x)$y", "a#b", "a:b", "a;b", "a=b", "50%", "a|b", "[a]*?", "é&", "a\\ b", "~",
        ".SILENT",
    ] {
        let folder = Folder::new();
        let (model, picture) = (format!("{name}.obj"), format!("out/{name}.svg"));
        folder.write(&model, format!("mtllib paints.mtl\n{TRIANGLE}"));
        folder.write("paints.mtl", PAINT);
        let arguments = [&model, "-o", &picture, "--depfile", "it.d"];
        assert!(folder.meshink().args(arguments).status().unwrap().success());
        // The first rule's picture is the goal, unless it has a `%`. With a `=` it cannot be named.
        let make = if name.contains('%') { format!("make -s {picture}") } else { "make -s".into() };
        folder.write("Makefile", "include it.d\n%.svg:\n\t@echo stale\n");
        age(&folder);
        assert_eq!(folder.tool(&make), "", "{name}");
        folder.command("touch").arg(format!("./{model}")).status().unwrap();
        assert_eq!(folder.tool(&make), "stale\n", "{name}");
    }
}

#[test]
fn make_sees_an_awkwardly_named_mtl_change_and_survives_its_removal() {
    let folder = Folder::new();
    folder.write("my $parts #1/it.obj", format!("mtllib 5% red;$x.mtl\n{TRIANGLE}"));
    folder.write("my $parts #1/5% red;$x.mtl", PAINT);
    let recipe = "@meshink -q my*/it.obj -o $@ --depfile it.d && echo built";
    folder.write("Makefile", format!("it.svg:\n\t{recipe}\n-include it.d\n"));
    assert_eq!([folder.tool("make -s"), folder.tool("make -s")], ["built\n", ""]);
    age(&folder);
    assert_eq!(folder.tool("touch my*/*.mtl && make -s"), "built\n");
    assert_eq!(folder.tool("rm my*/*.mtl && make -s && make -s"), "built\n");
}

#[test]
fn make_waits_for_a_missing_mtl_and_rebuilds_once_it_appears() {
    let folder = Folder::new();
    folder.write("it.obj", format!("mtllib 5% late;$x.mtl\n{TRIANGLE}"));
    let recipe = "@meshink -q it.obj -o $@ --depfile it.d && echo built";
    folder.write("Makefile", format!("it.svg:\n\t{recipe}\n-include it.d\n"));
    assert_eq!([folder.tool("make -s"), folder.tool("make -s")], ["built\n", ""]);
    age(&folder);
    assert_eq!(folder.tool("touch it.obj && make -s && make -s"), "built\n");
    age(&folder);
    folder.write("5% late;$x.mtl", PAINT);
    assert_eq!(folder.tool("make -s && make -s && ls *.mtl"), "built\n5% late;$x.mtl\n");
}

#[test]
fn depfile_has_a_rule_for_each_model_or_one_file_for_each() {
    let folder = Folder::with_samples();
    folder.ok("house.obj bracket.stl -o {model}.svg -o {model}.fig --depfile all.d");
    let rules = "house.svg house.fig: house.obj house.mtl\nbracket.svg bracket.fig: bracket.stl\n";
    assert_eq!(folder.text("all.d"), format!("{rules}house.mtl:\n"));
    folder.ok("house.obj bracket.stl --depfile deps/{model}.d");
    assert_eq!(folder.text("deps/bracket.d"), "bracket.svg: bracket.stl\n");
}

#[test]
fn failed_model_keeps_its_old_rule() {
    let folder = Folder::with_samples();
    folder.ok("house.obj knot.obj --depfile all.d");
    let old = folder.text("all.d");
    folder.write("knot.obj", "");
    folder.fails(1, "house.obj knot.obj --depfile all.d");
    assert_eq!(folder.text("all.d"), old);
}
