//! From flags to files: batches, messages and the exit status.

mod advice;
mod args;
mod atomic;
mod batch;
mod camera;
mod choose;
mod depfile;
mod drafting;
mod info;
mod manual;
mod picture;
mod plan;
mod pool;
mod report;
mod target;
mod template;
mod values;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use self::args::Args;
use self::batch::Batch;
use self::plan::Plan;
use self::report::Report;
use self::target::Target;

pub fn run() -> ExitCode {
    let args = Args::parse();
    let report = Report::new(&args.running);
    if let Err(wrong_usage) = dispatch(&args, &report) {
        report.error(&wrong_usage);
        return ExitCode::from(2);
    }
    if report.failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// Returns wrong usage, and reports every other failure as it happens.
fn dispatch(args: &Args, report: &Report) -> Result<()> {
    let printed = if let Some(shell) = args.running.completions {
        Target::Stdout.write(false, |out| Ok(manual::completions(shell, out)?))
    } else if args.running.man {
        Target::Stdout.write(false, |out| Ok(manual::man_page(out)?))
    } else if args.info.is_wanted() {
        info::run(args, report)
    } else {
        let pictures = &args.picture.resolve()?;
        let plan = &Plan::new(&args.files, &pictures.shots)?;
        Batch { args, pictures, plan, report }.run();
        Ok(())
    };
    printed.unwrap_or_else(|error| report.error(&error));
    Ok(())
}
