//! The command line, from which the help, the completions and the man page all come.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clap::ValueHint::FilePath;
use meshink::{read, write};

use super::{choose, info, picture};

pub const EXAMPLES: &str = "  meshink teapot.obj
  meshink house.obj -o house.fig --azimuth 45 --elevation 30
  meshink models/*.obj -o 'out/{model}-{view}.svg' --view front,top,iso
  meshink part.stl -o plot.svg --fill none --size a4
  meshink knot.obj -o 'frames/{frame}.png' --turntable 36";

pub const NOTES: &str = "A LENGTH is a number with px (the default, 96 to the inch), mm, cm, in \
or pt. A COLOR is any CSS colour. A NAME matches an object, group or material, with * as a \
wildcard.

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
    override_usage = "meshink [OPTIONS] <MODEL>...",
    help_template = format!(
        "{{about}}\n\nExamples:\n{EXAMPLES}\n\n{{usage-heading}} {{usage}}\n\n{{all-args}}{{after-help}}"
    ),
    after_help = NOTES
)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    pub picture: picture::Args,
    #[command(flatten)]
    pub choose: choose::Args,
    #[command(flatten)]
    pub info: info::Args,
    #[command(flatten)]
    pub formats: Formats,
    #[command(flatten)]
    pub running: Running,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Files")]
pub struct Files {
    /// OBJ, STL, PLY, glTF, GLB or 3MF files; - is standard input
    #[arg(value_name = "MODEL", value_hint = FilePath)]
    #[arg(required_unless_present_any = ["completions", "man"])]
    pub models: Vec<PathBuf>,

    /// A .svg, .fig, .pdf or .png file to write, or - for standard output. Repeatable. May hold
    /// {model}, {view}, {frame}, {dir} and {ext} [default: {model}.svg]
    #[arg(short, long = "output", value_name = "PATH", value_hint = FilePath)]
    pub outputs: Vec<PathBuf>,

    /// The format of the models [default: by extension; obj for standard input]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    pub from: Option<read::Format>,

    /// The format of outputs whose extension names none [default: svg for standard output]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    pub to: Option<write::Format>,

    /// Also write a Make rule that names every file read
    #[arg(long, value_name = "PATH", value_hint = FilePath)]
    pub depfile: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Formats")]
pub struct Formats {
    /// The FIG depths to use, shared out among fills, lines and overlays
    #[arg(long, value_name = "MIN:MAX", default_value = "0:999", value_parser = layers)]
    #[arg(allow_hyphen_values = true)]
    layers: RangeInclusive<u16>,

    /// The pixels to the inch of a PNG; 192 doubles its width and height
    #[arg(long, value_name = "N", default_value_t = 96, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=9600))]
    dpi: u16,
}

impl Formats {
    pub fn options(&self) -> write::Options {
        write::Options { layers: self.layers.clone(), dpi: self.dpi.into() }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// The number of threads [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = jobs, allow_negative_numbers = true)]
    pub jobs: Option<NonZeroUsize>,

    /// Show no warnings and no progress
    #[arg(short, long, overrides_with = "verbose")]
    pub quiet: bool,

    /// Show counts, and the time of each stage
    #[arg(short, long)]
    pub verbose: bool,

    /// Print a completion script
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<clap_complete::Shell>,

    /// Print the man page
    #[arg(long, exclusive = true)]
    pub man: bool,

    /// Print help
    #[arg(short, long, action = clap::ArgAction::Help)]
    help: (),

    /// Print the version
    #[arg(short = 'V', long, action = clap::ArgAction::Version)]
    version: (),
}

fn layers(text: &str) -> Result<RangeInclusive<u16>> {
    let depth = |text: &str| text.trim().parse().ok().filter(|&depth: &u16| depth <= 999);
    let (min, max) = (text.split_once(':'))
        .and_then(|(min, max)| depth(min).zip(depth(max)))
        .context("give two depths from 0 to 999, such as 100:199")?;
    ensure!(
        min <= max,
        "MIN is above MAX; to turn the depths round, use --layers {max}:{min} --sort reverse"
    );
    Ok(min..=max)
}

fn jobs(text: &str) -> Result<NonZeroUsize> {
    let jobs = text.parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= 1024);
    jobs.context("give a number from 1 to 1024")
}
