//! Runs the binary on generated geometry, with random flags.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;

use crate::caps::Caps;
use crate::geometry::{self, pick};

/// From each group one choice is taken, once in so many cases.
const FLAGS: [(u8, &[&str]); 14] = [
    (
        1,
        &[
            "--view front",
            "--view top",
            "--view iso",
            "--azimuth 45 --elevation 0",
            "--azimuth 1e-9",
            "--roll 17",
            "--fov 60",
            "--fov 170",
            "--eye 0,0,0 --target 0,0,-1",
            "--eye 1,1,1",
            "--projection cavalier",
        ],
    ),
    (8, &["--sort average", "--sort reverse", "--sort none"]),
    (2, &["--shading none", "--shading smooth", "--shading toon", "--shading hatch"]),
    (3, &["--edges mesh", "--edges none", "--fill none", "--fill none --edges mesh"]),
    (4, &["--hidden dashed", "--hidden dotted", "--hidden show"]),
    (5, &["--wireframe", "--axes", "--on-top part0"]),
    (8, &["--cull"]),
    (8, &["--opacity 0.5", "--opacity 0"]),
    (8, &["--zoom 1000", "--zoom 0.001", "--size 3x3", "--size a4"]),
    (8, &["--section x=50%", "--section z=0", "--section 1,1,1,0"]),
    (16, &["--sheet"]),
    (12, &["--dimensions", "--labels", "--explode 1"]),
    (
        8,
        &[
            "--balloons",
            "--box",
            "--label 0,0,0=$x$",
            "--row --labels",
            "--keep-frame --move *=1,0,0",
        ],
    ),
    (4, &["-o case.pdf", "-o case.pdf_tex", "-o case.dxf", "-o case.png --dpi 10"]),
];

/// Whether the binary drew the case. It may refuse one, but only with an error message.
pub fn try_one(random: &mut Rng, folder: &Path, caps: Caps) -> Result<bool> {
    fs::write(folder.join("case.obj"), geometry::obj(random))?;
    fs::write(folder.join("case.mtl"), geometry::MTL)?;
    let mut arguments = "case.obj -o case.svg -o case.fig".to_owned();
    for (rarity, choices) in FLAGS {
        if random.u8(..rarity) == 0 {
            arguments = format!("{arguments} {}", pick(random, choices));
        }
    }
    run(&arguments, folder, caps).with_context(|| format!("meshink {arguments}"))
}

fn run(arguments: &str, folder: &Path, caps: Caps) -> Result<bool> {
    let binary = env::current_exe()?.with_file_name("../meshink");
    let (started, log) = (Instant::now(), folder.join("stderr.txt"));
    let mut command = Command::new(binary);
    command.args(arguments.split(' ')).current_dir(folder).stderr(File::create(&log)?);
    let mut child =
        command.spawn().context("the binary must be built first, in the same profile")?;
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if let Err(passed) = caps.check(started, child.id()) {
            child.kill()?;
            child.wait()?;
            return Err(passed);
        }
        thread::sleep(Duration::from_millis(1));
    };
    let message = fs::read_to_string(log)?;
    match status.code() {
        Some(0) => {}
        Some(1 | 2) if message.contains("error: ") && !message.contains("panicked") => {
            return Ok(false);
        }
        _ => bail!("{status}\n{message}"),
    }
    let [svg, fig] = ["case.svg", "case.fig"].map(|name| fs::read_to_string(folder.join(name)));
    let (svg, fig) = (svg?, fig?);
    roxmltree::Document::parse(&svg).context("the SVG is not well formed")?;
    for (name, text) in [("SVG", svg), ("FIG", fig)] {
        let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
        ensure!(
            !words.any(|w| w.ends_with("inf") || w.contains("NaN")),
            "the {name} has a number that is not finite"
        );
    }
    Ok(true)
}
