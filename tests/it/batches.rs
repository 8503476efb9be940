//! Many models, views and outputs in one run, and the refusal of runs that would lose one.

use crate::support::{Folder, sample};

fn listing(folder: &Folder, path: &str) -> Vec<String> {
    let found = folder.tool(&format!("cd {path} && find . -type f | LC_ALL=C sort"));
    found.lines().map(|line| line[2..].to_owned()).collect()
}

#[test]
fn model_alone_is_written_to_the_current_folder() {
    let folder = Folder::new();
    assert!(folder.meshink().arg(sample("house.obj")).status().unwrap().success());
    assert!(folder.meshink().arg(sample("knot.obj")).arg("--to=pdf").status().unwrap().success());
    assert_eq!(listing(&folder, "."), ["house.svg", "knot.pdf"]);
}

#[test]
fn batch_gives_the_bytes_of_separate_runs() {
    let folder = Folder::with_samples();
    folder.ok(
        "house.obj cycle.obj --view front,iso -o out/{model}/{view}.svg -o out/{view}-{model}.fig",
    );
    assert_eq!(listing(&folder, "out").len(), 8);
    for (model, view) in
        [("house", "front"), ("house", "iso"), ("cycle", "front"), ("cycle", "iso")]
    {
        let alone = |format| folder.ok(&format!("{model}.obj --view {view} -o - --to {format}"));
        assert!(folder.read(&format!("out/{model}/{view}.svg")) == alone("svg"));
        assert!(folder.read(&format!("out/{view}-{model}.fig")) == alone("fig"));
    }
}

#[test]
fn frames_are_padded_with_zeros_and_all_differ() {
    let folder = Folder::with_samples();
    folder.ok("house.obj --turntable 11 -o out/{frame}.svg");
    let names = listing(&folder, "out");
    assert_eq!(names, Vec::from_iter((0..11).map(|frame| format!("{frame:03}.svg"))));
    let frames = names.iter().map(|name| folder.read(&format!("out/{name}")));
    assert_eq!(std::collections::HashSet::<_>::from_iter(frames).len(), 11);
}

#[test]
fn bad_model_is_reported_and_the_others_are_done() {
    let folder = Folder::with_samples();
    folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    folder.write("out/bad.svg", "old");
    let message = folder.fails(1, "house.obj bad.obj absent.obj knot.obj -o out/{model}.svg");
    assert!(message.contains("error: bad.obj:2: ") && message.contains("error: absent.obj: "));
    assert_eq!(message.lines().count(), 2);
    assert_eq!(listing(&folder, "out"), ["bad.svg", "house.svg", "knot.svg"]);
    assert_eq!(folder.text("out/bad.svg"), "old");
}

#[test]
fn clash_is_refused_with_a_template_that_works() {
    let folder = Folder::with_samples();
    folder.tool("mkdir a b && cp knot.* a && cp knot.* b && cp bracket.stl knot.stl");
    for (arguments, fix) in [
        ("house.obj knot.obj", "out/x-{model}.svg"),
        ("house.obj --view front,top", "out/x-{view}.svg"),
        ("house.obj knot.obj --turntable 2", "out/x-{model}-{frame}.svg"),
        ("knot.obj knot.stl", "out/x-{ext}.svg"),
        ("a/knot.obj b/knot.obj", "out/{dir}/x.svg"),
    ] {
        let message = folder.fails(2, &format!("{arguments} -o out/x.svg"));
        assert!(message.contains(&format!("use -o '{fix}'")), "{message}");
        assert!(!folder.path("out").exists());
        folder.ok(&format!("{arguments} -o {fix}"));
        folder.tool("rm -r out");
    }
}

#[test]
fn clash_is_seen_through_links_and_other_spellings() {
    let folder = Folder::with_samples();
    folder.tool("ln -s . here && ln -s x.svg link.svg");
    for other in ["./x.svg", "here/x.svg", "new/../x.svg", "link.svg"] {
        let message = folder.fails(2, &format!("house.obj -o x.svg -o {other}"));
        assert!(message.contains("same file as x.svg"), "{message}");
    }
    assert!(folder.fails(2, "house.obj -o - -o /dev/stdout").contains("standard output"));
    assert!(folder.fails(2, "house.obj knot.obj -o - --to fig").contains("-o '{model}.fig'"));
    assert!(folder.fails(2, "house.obj house.obj").contains("twice"));
    assert!(folder.fails(2, "house.obj --depfile house.svg").contains("depfile"));
    assert!(!folder.path("x.svg").exists() && !folder.path("house.svg").exists());
}

#[test]
fn no_input_is_overwritten() {
    let folder = Folder::with_samples();
    folder.tool("ln -s house.obj link.svg && cp house.obj odd.svg");
    for arguments in [
        "house.obj -o house.obj",
        "house.obj -o link.svg",
        "odd.svg --from obj",
        "house.obj --depfile house.obj",
        "house.obj -o house.mtl --to svg",
        "house.obj --depfile {model}.mtl",
    ] {
        assert!(folder.fails(2, arguments).contains("would overwrite"), "{arguments}");
    }
    folder.tool("cp house.mtl paints && sed -i s/house.mtl/paints/ odd.svg");
    let message = folder.fails(1, "odd.svg --from obj -o x.svg --depfile paints");
    assert!(message.contains("would overwrite"));
    for (copy, original) in
        [("house.obj", "house.obj"), ("house.mtl", "house.mtl"), ("paints", "house.mtl")]
    {
        assert!(folder.read(copy) == std::fs::read(sample(original)).unwrap());
    }
}

#[test]
fn braces_in_a_models_name_are_not_fields() {
    let folder = Folder::with_samples();
    folder.tool("cp knot.obj '{view}.obj'");
    folder.ok("{view}.obj -o out/{model}.svg -o out/{{model}.svg");
    assert_eq!(listing(&folder, "out"), ["{model}.svg", "{view}.svg"]);
    assert!(folder.fails(2, "knot.obj -o {name}.svg").contains("{model}, {view}, {frame}"));
}

#[test]
fn bytes_are_the_same_with_any_number_of_threads() {
    let folder = Folder::with(&crate::support::Random::new(1).soup(300).ball([0.0; 3], 0.5, 160));
    for jobs in [1, 2, 7] {
        let outputs =
            ["svg", "fig", "pdf", "png", "dxf"].map(|format| format!("-o {jobs}/it.{format}"));
        folder
            .ok(&format!("scene.obj --size 300x300 --edges mesh -j {jobs} {}", outputs.join(" ")));
    }
    folder.tool("diff -r 1 2 && diff -r 1 7");
}
