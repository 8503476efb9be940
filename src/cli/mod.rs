//! From flags to files: batches, messages and the exit status.
//!
//! `flags` and `output` know nothing of each other; `run` joins them.

mod flags;
mod output;
mod run;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use self::flags::Flags;
use self::output::report::Report;
use self::output::target::Target;
use self::run::batch::Batch;
use self::run::plan::Plan;
use self::run::{info, manual};

pub fn run() -> ExitCode {
    let flags = Flags::parse();
    let report = Report::new(flags.running.quiet, flags.running.verbose);
    if let Err(wrong_usage) = dispatch(&flags, &report) {
        report.error(&wrong_usage);
        return ExitCode::from(2);
    }
    if report.failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// Returns wrong usage, and reports every other failure as it happens.
fn dispatch(flags: &Flags, report: &Report) -> Result<()> {
    let printed = if let Some(shell) = flags.running.completions {
        Target::Stdout.write(false, |out| Ok(manual::completions(shell, out)?))
    } else if flags.running.man {
        Target::Stdout.write(false, |out| Ok(manual::man_page(out)?))
    } else if flags.info.is_wanted() {
        info::run(flags, report)
    } else {
        let pictures = &flags.picture.resolve()?;
        let plan = &Plan::new(&flags.files, &pictures.shots)?;
        Batch { flags, pictures, plan, report }.run();
        Ok(())
    };
    printed.unwrap_or_else(|error| report.error(&error));
    Ok(())
}
