//! The command line, from which the help, the completions and the man page all come.

mod camera;
mod drafting;
mod files;
mod formats;
mod info;
mod parts;
mod picture;
mod running;
mod values;

use clap::Parser;

pub use self::camera::Shot;
pub use self::files::FileFlags;
use self::formats::FormatFlags;
use self::info::InfoFlags;
use self::parts::PartFlags;
use self::picture::PictureFlags;
pub use self::picture::Pictures;
use self::running::RunningFlags;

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
