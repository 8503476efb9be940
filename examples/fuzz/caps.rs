//! How much time and memory one case may take.

use std::fs;
use std::time::Instant;

use anyhow::{Result, ensure};

#[derive(Clone, Copy, clap::Args)]
pub struct Caps {
    /// The most seconds that one case may take
    #[arg(long, default_value_t = 10)]
    max_seconds: u64,
    /// The most memory, in MB; checked on Linux only
    #[arg(long, default_value_t = 1000)]
    max_memory: u64,
}

impl Caps {
    pub fn check(self, started: Instant, process: u32) -> Result<()> {
        let Self { max_seconds, max_memory } = self;
        ensure!(started.elapsed().as_secs() < max_seconds, "it took over {max_seconds} s");
        ensure!(peak_megabytes(process).unwrap_or(0) <= max_memory, "it took over {max_memory} MB");
        Ok(())
    }
}

fn peak_megabytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1000)
}
