//! The flags that name the files to read and to write.

use std::path::PathBuf;

use clap::ValueHint::FilePath;
use meshink::{read, write};

#[derive(clap::Args)]
#[command(next_help_heading = "Files")]
pub struct FileFlags {
    /// OBJ, STL, PLY, glTF, GLB, 3MF or OFF files; - is standard input
    #[arg(value_name = "MODEL", value_hint = FilePath)]
    #[arg(required_unless_present_any = ["completions", "man"])]
    pub models: Vec<PathBuf>,

    /// A .svg, .fig, .pdf, .pdf_tex, .png or .dxf file to write, or - for standard output. Repeatable. May hold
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

    /// The files that `@FILE` has taken flags from.
    #[arg(skip)]
    pub looks: Vec<PathBuf>,
}

impl FileFlags {
    /// Whether LaTeX is to set the labels of every output.
    pub fn are_for_latex(&self) -> bool {
        let is_for = |format| matches!(format, Some(write::Format::PdfTex | write::Format::Fig));
        match &self.outputs[..] {
            [] => is_for(self.to),
            outputs => outputs.iter().all(|path| is_for(write::Format::of(path).or(self.to))),
        }
    }
}
