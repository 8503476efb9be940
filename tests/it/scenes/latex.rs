//! Text that LaTeX sets, by way of `.pdf_tex` and of FIG.

use glam::DVec2;

use crate::support::*;

const NAMES: [&str; 5] = ["50%_of", r"\input{secret}", "$x$&#", "a--b^~<>", r"^^5cinput|"];

fn named_blocks() -> Folder {
    let folder = Folder::new();
    let triangle = |(index, name)| {
        format!("o {name}\nv {index} 0 0\nv {index}.9 0 0\nv {index} {} 0\nf -3 -2 -1\n", index + 1)
    };
    folder.write("m.obj", String::from_iter(NAMES.into_iter().enumerate().map(triangle)));
    folder.write("secret.tex", "LEAKED");
    folder
}

/// Builds `page.pdf`, whose top left corner is that of the picture which `body` inputs.
fn typeset(folder: &Folder, body: &str) {
    let page = r"\documentclass{article}\usepackage{graphicx,color}\pdfhorigin=0pt\pdfvorigin=0pt
        \pdfpagewidth=30cm\pdfpageheight=30cm\begin{document}\shipout\hbox{BODY}\end{document}";
    folder.write("page.tex", page.replace("BODY", body));
    folder.tool("TEXMFVAR=$PWD/fonts pdflatex -no-shell-escape -halt-on-error page.tex 2>&1");
}

/// The middle of a word on that page, in pixels.
fn word(folder: &Folder, word: &str) -> DVec2 {
    let words = folder.tool("pdftotext -bbox page.pdf -");
    let line = words.lines().find(|line| line.contains(&format!(">{word}<"))).expect(&words);
    let numbers = Vec::from_iter(line.split('"').filter_map(|it| it.parse::<f64>().ok()));
    DVec2::new(numbers[0] + numbers[2], numbers[1] + numbers[3]) / 2.0 * 96.0 / 72.0
}

fn by_each_route(folder: &Folder, flags: &str, check: impl Fn(&str)) {
    folder.ok(&format!("m.obj {flags} -o a.pdf_tex -o b.fig -o c.svg"));
    folder.tool("fig2dev -L pdftex b.fig b.pdf && fig2dev -L pdftex_t -p b.pdf b.fig b.pdf_t");
    for file in ["a.pdf_tex", "b.pdf_t"] {
        typeset(folder, &format!(r"\input{{{file}}}"));
        check(file);
    }
}

#[test]
fn pdflatex_sets_a_label_at_the_end_of_its_leader() {
    let folder = named_blocks();
    by_each_route(
        &folder,
        r"--view front --label 4,5,0=$\mathrm{W}$ --label 0,0,0=\textbf{9%}",
        |file| {
            let svg = Svg::parse(&folder.text("c.svg"));
            for (leader, text) in super::leaders(&svg).iter().zip(["W", "9%"]) {
                assert!(word(&folder, text).distance(leader[0]) < 5.0 * MM, "{file}: {text}");
            }
        },
    );
    assert_eq!(folder.tool("pdftotext a.pdf -").trim(), "");
}

#[test]
fn names_from_a_model_print_as_themselves() {
    let folder = named_blocks();
    for notes in ["--labels", "--balloons"] {
        by_each_route(&folder, &format!("{notes} --label 0,0,0=a_b&c"), |file| {
            let text =
                folder.tool("pdftotext -layout page.pdf -").replace(' ', "").replace('−', "-");
            for name in NAMES.into_iter().chain(["a_b&c"]) {
                assert!(text.contains(name), "{file}: {name} in {text}");
            }
        });
    }
}

#[test]
fn a_name_that_latex_has_no_letters_for_stays_in_the_pdf() {
    let folder = Folder::with(&Scene::new().part("ось").cuboid([0.0; 3], [1.0; 3]));
    folder.ok("scene.obj --labels --dimensions -o a.pdf_tex");
    typeset(&folder, r"\def\svgwidth{10cm}\input{a.pdf_tex}");
    assert_eq!(folder.tool("pdftotext a.pdf -").trim(), "ось");
    assert!(word(&folder, "1").x < 100.0 * MM);
}

#[test]
fn both_files_are_planned_and_named_safely() {
    let folder = named_blocks();
    folder.ok("m.obj -o out/a.pdf_tex --depfile a.d");
    assert_eq!(folder.text("a.d"), "out/a.pdf out/a.pdf_tex: m.obj\n");
    assert!(folder.fails(2, "m.obj -o a.pdf -o a.pdf_tex").contains("a.pdf"));
    assert!(folder.fails(2, "m.obj -o - --to pdf_tex").contains("two files"));
    assert!(folder.fails(2, r"m.obj -o 5%\input.pdf_tex").contains("LaTeX cannot"));
}
