//! From flags to files: batches, messages and the exit status.
//!
//! `flags` and `output` know nothing of each other; `run` joins them, and `pick` builds on all three.

mod flags;
mod output;
mod pick;
mod run;

use std::process::ExitCode;

use anyhow::{Result, ensure};

use self::flags::Flags;
use self::flags::arguments::Argument;
use self::output::report::Report;
use self::output::target::Target;
use self::run::batch::Batch;
use self::run::plan::Plan;
use self::run::{info, input, manual};

pub fn run() -> ExitCode {
    let failed = Flags::given().and_then(|(flags, arguments)| {
        let report = Report::new(flags.running.quiet, flags.running.verbose);
        dispatch(&flags, arguments, &report).map(|()| report.failed())
    });
    match failed {
        Ok(false) => ExitCode::SUCCESS,
        Ok(true) => ExitCode::FAILURE,
        Err(wrong_usage) => {
            Report::new(false, false).error(&wrong_usage);
            ExitCode::from(2)
        }
    }
}

/// Returns wrong usage, and reports every other failure as it happens.
fn dispatch(flags: &Flags, arguments: Vec<Argument>, report: &Report) -> Result<()> {
    let printed = if let Some(shell) = flags.running.completions {
        Target::Stdout.write(false, |out| Ok(manual::completions(shell, out)?))
    } else if flags.running.man {
        Target::Stdout.write(false, |out| Ok(manual::man_page(out)?))
    } else if flags.info.is_wanted() {
        info::run(flags, report)
    } else if flags.running.pick {
        ensure!(
            input::groups(flags).len() == 1,
            "--pick shows one picture; give it one model, or --together or --row"
        );
        Plan::new(flags, &flags.picture.resolve()?.shots)?;
        pick::run(arguments, flags, report)
    } else {
        let pictures = &flags.picture.resolve()?;
        pictures.idle_pens().for_each(|idle| report.warning(&idle));
        let plan = &Plan::new(flags, &pictures.shots)?;
        pictures.idle.iter().for_each(|warning| report.warning(warning));
        Batch { flags, pictures, plan, report }.run();
        Ok(())
    };
    printed.unwrap_or_else(|error| report.error(&error));
    Ok(())
}
