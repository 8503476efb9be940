//! Other programs, which read what meshink wrote.

use glam::DVec2;
use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::{Folder, Image, Run};

impl Folder {
    /// Runs a shell command, which must succeed in silence, and gives its standard output.
    /// `meshink` in it is the binary under test.
    #[track_caller]
    pub fn tool(&self, command: &str) -> String {
        let run = self.shell(command);
        assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""), "{command}");
        String::from_utf8_lossy(&run.stdout).into_owned()
    }

    /// Runs a shell command with the binary under test first on its path.
    pub fn shell(&self, command: &str) -> Run {
        let binary = std::path::PathBuf::from(std::env::var("CARGO_BIN_EXE_meshink").unwrap());
        let path = format!("{}:{}", binary.parent().unwrap().display(), env!("PATH"));
        let mut shell = self.command("bash");
        shell.args(["-o", "pipefail", "-c", command]).env("PATH", path).env_remove("MAKEFLAGS");
        shell.output().unwrap().into()
    }

    /// A picture of `size` pixels at 96 to the inch, as librsvg, poppler or fig2dev shows it.
    #[track_caller]
    pub fn rasterised(&self, name: &str, size: DVec2) -> Image {
        self.enlarged(name, size, 1.0)
    }

    /// The same at `zoom` times the size, at which a PNG must have been written.
    #[track_caller]
    pub fn enlarged(&self, name: &str, size: DVec2, zoom: f64) -> Image {
        let size = (size * zoom).round();
        let poppler = format!("pdftocairo -png -r {} -singlefile", 96.0 * zoom);
        self.tool(&match name.rsplit('.').next().unwrap() {
            "svg" => format!("rsvg-convert -z {zoom} {name} -o raster.png"),
            "pdf" => format!("{poppler} {name} raster"),
            "fig" => format!("fig2dev -L pdf {name} raster.pdf && {poppler} raster.pdf raster"),
            _ => format!("cp {name} raster.png"),
        });
        let found = Pixmap::decode_png(&self.read("raster.png")).unwrap();
        // fig2dev rounds the page up to whole points, and pads it by one above.
        let excess = DVec2::new(found.width().into(), found.height().into()) - size;
        assert!(
            excess.min_element() >= 0.0 && excess.max_element() <= 4.0 * zoom,
            "{name}: {excess}"
        );
        let mut image = Image::blank(size);
        let (paint, unmoved) = (PixmapPaint::default(), Transform::identity());
        let padding = if name.ends_with("fig") { (zoom * 96.0 / 72.0).round() } else { 0.0 };
        image.0.draw_pixmap(0, -padding as i32, found.as_ref(), &paint, unmoved, None);
        image
    }
}
