//! The command line, from which the help, the completions and the man page all come.

pub mod arguments;
mod camera;
mod color;
mod drafting;
mod files;
mod formats;
mod info;
mod light;
mod look;
mod parts;
mod pens;
mod picture;
mod running;
mod scene;
mod values;

use std::env;

use anyhow::{Result, anyhow};
use clap::Parser;

use self::arguments::Argument;
pub use self::camera::Shot;
pub use self::color::field_file;
pub use self::files::FileFlags;
use self::formats::FormatFlags;
use self::info::InfoFlags;
use self::parts::PartFlags;
pub use self::picture::{PictureFlags, Pictures};
use self::running::RunningFlags;

pub const EXAMPLES: &str = "  meshink teapot.obj
  meshink house.obj -o house.fig --azimuth 45 --elevation 30
  meshink models/*.obj -o 'out/{model}-{view}.svg' --view front,top,iso
  meshink part.stl -o plot.svg --fill none --size a4
  meshink knot.obj -o 'frames/{frame}.png' --turntable 36";

pub const NOTES: &str = "A LENGTH is a number with px (the default, 96 to the inch), mm, cm, in \
or pt. A COLOR is any CSS colour. A NAME matches an object, group or material, with * as a \
wildcard.

@FILE stands for the flags in FILE, quoted as in a shell, with # comments. Later flags override them.

Exit status: 0 done, 1 a model or an output failed, 2 wrong usage.";

/// Turns 3D models into exact vector drawings: SVG, XFig and PDF
#[derive(Parser)]
#[command(
    version,
    arg_required_else_help = true,
    args_override_self = true,
    disable_help_flag = true,
    disable_version_flag = true,
    max_term_width = 100,
    override_usage = "meshink [OPTIONS] [@FILE]... <MODEL>...",
    help_template = format!(
        "{{about}}\n\nExamples:\n{EXAMPLES}\n\n{{usage-heading}} {{usage}}\n\n{{all-args}}{{after-help}}"
    ),
    after_help = NOTES
)]
#[group(skip)]
pub struct Flags {
    #[command(flatten)]
    pub files: FileFlags,
    #[command(flatten)]
    pub picture: PictureFlags,
    #[command(flatten)]
    pub parts: PartFlags,
    #[command(flatten)]
    pub info: InfoFlags,
    #[command(flatten)]
    pub formats: FormatFlags,
    #[command(flatten)]
    pub running: RunningFlags,
}

impl Flags {
    /// This process's flags, with those of each `@FILE`, and for `--pick` the arguments that say
    /// them. The parser itself ends the process on wrong usage, and after `--help`.
    pub fn given() -> Result<(Self, Vec<Argument>)> {
        let scanned = || arguments::scan(env::args_os().skip(1));
        if !env::args_os().any(|word| word.as_encoded_bytes().starts_with(b"@")) {
            let flags = Self::parse();
            let arguments = if flags.running.pick { scanned() } else { Vec::new() };
            return Ok((flags, arguments));
        }
        let (arguments, looks) = look::expand(scanned())?;
        let mut flags = arguments::parse(&arguments).unwrap_or_else(|error| error.exit());
        flags.files.looks = looks;
        Ok((flags, arguments))
    }
}

/// The parser's complaint and its tips on one line, without the usage that it ends in.
pub fn complaint(error: &clap::Error) -> anyhow::Error {
    let text = error.render().to_string();
    let is_usage = |line: &&str| line.starts_with("Usage:") || line.starts_with("For more");
    let lines = text.lines().take_while(|line| !is_usage(line)).map(str::trim);
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    anyhow!("{}", lines.join(" ").trim_start_matches("error: ").replace(" tip: ", "; "))
}
