//! `--pick`: a page in the browser on which to find the view and the look.
//!
//! The page knows no geometry. It sends edits of the command's flags, and shows the SVG that the
//! real parser and engine make of them.

mod command;
mod controls;
mod draft;
mod parts;
mod picker;
mod server;
mod watch;

use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::{env, process};

use anyhow::{Context, Result};

use self::picker::Picker;
use self::server::Server;
use super::flags::Flags;
use super::flags::arguments::Argument;
use super::output::report::Report;
use super::run::pool;

/// Serves the page until it says that it is done, or until an interrupt. Prints the command.
pub fn run(arguments: Vec<Argument>, flags: &Flags, report: &Report) -> Result<()> {
    pool::start(flags.running.jobs, true)?;
    let mut picker = Picker::new(arguments, flags)?;
    let server = Server::start()?;

    // An interrupt does not wait for a slow picture.
    let command = Arc::new(Mutex::new(picker.command_line()));
    let print = {
        let command = Arc::clone(&command);
        move || writeln!(io::stdout(), "{}", command.lock().expect("no holder panics"))
    };
    let on_interrupt = print.clone();
    ctrlc::set_handler(move || process::exit(i32::from(on_interrupt().is_err())))
        .context("cannot listen for an interrupt")?;

    report.print(format_args!("Pick the view at {}", server.address()));
    if has_display() && open::that_detached(server.address()).is_err() {
        report.warning("no browser could be started; open the address in one");
    }
    server.serve(&mut picker, |latest| *command.lock().expect("no holder panics") = latest)?;
    Ok(print()?)
}

/// Without a display, the system's opener would start a text browser in this terminal.
fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
