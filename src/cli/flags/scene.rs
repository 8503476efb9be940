//! The flags that put models in one picture, move their parts, and annotate them.

use glam::DVec3;
use meshink::{Label, Move, Options};

use super::values::{self, Parsed};

/// The most characters of a label. FIG's lines hold no more.
const LONGEST_LABEL: usize = 200;

#[derive(clap::Args, Debug)]
#[group(skip)]
pub struct SceneFlags {
    /// All models in one picture, where their coordinates put them; each file's stem is a NAME
    #[arg(long)]
    together: bool,
    /// All models in one picture, side by side at one scale; --labels captions them
    #[arg(long, conflicts_with = "together")]
    row: bool,
    /// Move a part by so much, with a trail to where it was. Repeatable
    #[arg(long = "move", value_name = "NAME=X,Y,Z", value_parser = named_offset)]
    moves: Vec<Move>,
    /// Fit the page to the whole model, whatever --only, --hide and --move do
    #[arg(long)]
    keep_frame: bool,
    /// Number the parts on leaders, and list them with their quantities
    #[arg(long)]
    balloons: bool,
    /// A label at a point; in .pdf_tex and FIG, TEXT with $...$ or a \command is LaTeX. Repeatable
    #[arg(long, value_name = "X,Y,Z=TEXT", value_parser = label, allow_hyphen_values = true)]
    label: Vec<Label>,
    /// Draw the far sides of the bounding box, with ticks
    #[arg(long = "box")]
    plot_box: bool,
}

impl SceneFlags {
    /// Whether all models go in one picture.
    pub fn joins(&self) -> bool {
        self.together || self.row
    }

    /// Adds their choices to options that have the others.
    pub fn apply(&self, mut options: Options) -> Options {
        options.row = self.row;
        options.step.moves.clone_from(&self.moves);
        options.step.keep_frame = self.keep_frame;
        options.labels.clone_from(&self.label);
        (options.drafting.balloons, options.drafting.plot_box) = (self.balloons, self.plot_box);
        options
    }
}

/// A name may hold `=`, which no number does.
fn named_offset(text: &str) -> Parsed<Move> {
    let (name, offset) = text.rsplit_once('=').ok_or("give NAME=X,Y,Z, such as lid=0,40,0")?;
    Ok(Move { name: name.to_owned(), offset: values::point(offset)? })
}

fn label(text: &str) -> Parsed<Label> {
    let (point, text) = text.split_once('=').ok_or("give X,Y,Z=TEXT, such as 0,1,0=tip")?;
    let point: DVec3 = values::point(point)?;
    if text.trim().is_empty() || text.chars().count() > LONGEST_LABEL {
        return Err(format!("the text must have from 1 to {LONGEST_LABEL} characters"));
    }
    Ok(Label { point, text: text.to_owned() })
}
