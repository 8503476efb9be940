//! The flags that say how to run, rather than what to draw.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunningFlags {
    /// Choose the view and the look in a browser, then print the command; writes no file
    #[arg(long, conflicts_with_all = ["info", "json"])]
    pub pick: bool,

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

fn jobs(text: &str) -> Result<NonZeroUsize> {
    let jobs = text.parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= 1024);
    jobs.context("give a number from 1 to 1024")
}
