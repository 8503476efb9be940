//! Names beyond ASCII, as labels.

use crate::support::{Folder, Image};

fn labelled(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write("it.obj", format!("o {name}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    folder
}

const FLAGS: &str = "it.obj --labels --view front --size 600x300";

fn shown(folder: &Folder, name: &str) -> Image {
    folder.enlarged(name, glam::dvec2(600.0, 300.0), 3.0)
}

#[test]
fn fig_declares_utf8_and_fig2dev_makes_valid_svg_of_its_text() {
    for name in ["Gehäuse Ø8", "Корпус -- 2"] {
        let folder = labelled(name);
        let fig = folder.fig(FLAGS);
        assert!(folder.text("out.fig").starts_with("#FIG 3.2\n#encoding: UTF-8\n"));
        assert!(fig.objects.iter().any(|object| object.text.as_deref() == Some(name)));
        let svg = folder.tool("fig2dev -L svg out.fig it.svg && xmllint it.svg");
        assert!(svg.contains(&format!(">{name}</text>")), "{svg}");
    }
}

#[test]
fn characters_that_the_built_in_font_lacks_come_from_installed_fonts() {
    // Of the fonts that the tests need, the first is only in a TrueType one, and the second in CFF.
    for name in ["Dach 屋根", "a 〚b〛"] {
        let folder = labelled(name);
        folder.ok(&format!("{FLAGS} -o it.pdf -o it.png --dpi 288"));
        assert!(folder.tool("pdftotext -raw it.pdf -").contains(name));
        assert_eq!(folder.tool("pdffonts it.pdf").matches("yes yes yes").count(), 2);
        let png = shown(&folder, "it.png");
        assert_eq!(png.strays(&shown(&folder, "it.pdf"), 2, 100), []);

        let boxes = labelled(&name.replace(|c: char| !c.is_ascii(), "\u{10fffd}"));
        boxes.ok(&format!("{FLAGS} -q -o it.png --dpi 288"));
        assert!(png.strays(&shown(&boxes, "it.png"), 2, 100).len() > 20, "{name} is boxes");
    }
}

#[test]
fn character_that_no_font_has_is_named_in_a_warning_where_fonts_are_carried() {
    let folder = labelled("a\u{10fffd}b");
    folder.ok(&format!("{FLAGS} -o it.svg -o it.fig"));
    for name in ["it.pdf", "it.png"] {
        let message = folder.fails(0, &format!("{FLAGS} -o {name}"));
        assert!(message.starts_with(&format!("warning: {name}: ")), "{message}");
        assert!(message.contains("U+10FFFD") && message.lines().count() == 1, "{message}");
    }
}
