//! Messages and the progress bar, on standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::advice::{advised, advised_warning};

/// Work that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

pub struct Report {
    quiet: bool,
    verbose: bool,
    failed: AtomicBool,
    bar: ProgressBar,
    /// Where the messages are kept, if they are not printed.
    kept: Option<Mutex<Vec<String>>>,
}

impl Report {
    pub fn new(quiet: bool, verbose: bool) -> Self {
        Self {
            quiet,
            verbose,
            failed: AtomicBool::new(false),
            bar: ProgressBar::hidden(),
            kept: None,
        }
    }

    /// A report that keeps its messages for [`Self::collected`].
    pub fn collecting() -> Self {
        Self { kept: Some(Mutex::default()), ..Self::new(false, false) }
    }

    pub fn collected(self) -> Vec<String> {
        self.kept.and_then(|kept| kept.into_inner().ok()).unwrap_or_default()
    }

    pub fn error(&self, error: &anyhow::Error) {
        self.failed.store(true, Ordering::Relaxed);
        self.print(format_args!("error: {}", advised(error)));
    }

    pub fn failed(&self) -> bool {
        self.failed.load(Ordering::Relaxed)
    }

    pub fn warning(&self, warning: &str) {
        if !self.quiet {
            self.print(format_args!("warning: {warning}"));
        }
    }

    /// Passes on the library's warnings about the file `subject`.
    pub fn warnings(&self, subject: impl Display, warnings: &[meshink::Warning]) {
        for warning in warnings {
            self.warning(&format!("{subject}: {}", advised_warning(warning)));
        }
    }

    /// A line for `--verbose`.
    pub fn detail(&self, line: impl FnOnce() -> String) {
        if self.verbose {
            self.print(line());
        }
    }

    /// Says what is being worked on.
    pub fn doing(&self, verb: &str, subject: impl Display) {
        self.bar.set_message(harmless(format_args!("{verb} {subject}")));
    }

    pub fn advance(&self, steps: usize) {
        self.bar.inc(steps as u64);
    }

    /// Does `work`, which takes `steps`. A terminal shows a bar if that turns out to be long.
    pub fn with_progress(&self, steps: usize, work: impl FnOnce()) {
        if self.quiet || !io::stderr().is_terminal() {
            return work();
        }
        let style = ProgressStyle::with_template("[{bar:30}] {percent:>3}% {elapsed} {wide_msg}");
        self.bar.set_style(style.expect("the template is valid").progress_chars("=> "));
        self.bar.set_length(steps as u64);
        thread::scope(|scope| {
            let (_working, done) = mpsc::channel::<()>();
            scope.spawn(move || {
                let still_working =
                    |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
                if still_working(PATIENCE) {
                    self.bar.set_draw_target(ProgressDrawTarget::stderr());
                    while still_working(TICK) {
                        self.bar.tick();
                    }
                    self.bar.finish_and_clear();
                }
            });
            work();
        });
    }

    /// A line that even `--quiet` shows.
    pub fn print(&self, line: impl Display) {
        if let Some(kept) = &self.kept {
            return kept.lock().expect("no holder panics").push(harmless(line));
        }
        let line = harmless(line) + "\n";
        // There is nowhere left to report a closed standard error.
        _ = self.bar.suspend(|| io::stderr().write_all(line.as_bytes()));
    }
}

/// Names come from files, and must not be able to drive the terminal.
pub fn harmless(text: impl Display) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}
