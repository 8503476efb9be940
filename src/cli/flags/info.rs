//! The flags that ask what a model holds.

#[derive(clap::Args)]
#[command(next_help_heading = "Parts")]
pub struct InfoFlags {
    /// Print each model's counts, bounds, names, materials and holes, and draw nothing
    #[arg(long, conflicts_with_all = ["outputs", "depfile"])]
    info: bool,

    /// Print --info as JSON, one line for each model
    #[arg(long, conflicts_with_all = ["outputs", "depfile"])]
    pub json: bool,
}

impl InfoFlags {
    pub fn is_wanted(&self) -> bool {
        self.info || self.json
    }
}
