//! A seeded fuzzer: `cargo run --example fuzz -- TARGET SECONDS`.
//!
//! It stops at the first case that panics, breaks a promise of `Model`, or passes the cap on time or
//! memory, and leaves that case in its folder.

mod mutate;
mod readers;
#[path = "../../tests/it/formats/save.rs"]
mod save;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, process, thread};

use anyhow::Result;
use clap::Parser;
use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Target {
    Obj,
    Mtl,
    Stl,
    Ply,
    Gltf,
    #[value(name = "3mf")]
    ThreeMf,
}

#[derive(Parser)]
struct Args {
    target: Target,
    /// How long to go on
    seconds: u64,
    /// The seed of the first case; each case has the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The most seconds that one case may take
    #[arg(long, default_value_t = 10)]
    max_seconds: u64,
    /// The most memory, in MB; checked on Linux only
    #[arg(long, default_value_t = 1000)]
    max_memory: u64,
    /// Where each target keeps its latest case
    #[arg(long, default_value = "target/fuzz")]
    folder: PathBuf,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let folder = args.folder.join(format!("{:?}", args.target).to_lowercase());
    fs::create_dir_all(&folder)?;
    let (sender, seeds) = mpsc::channel();
    let worker = thread::spawn({
        let (folder, end) = (folder.clone(), Instant::now() + Duration::from_secs(args.seconds));
        move || -> Result<(u64, u64)> {
            let files = readers::Files::new(args.target);
            let (mut cases, mut accepted) = (0, 0);
            while cases == 0 || Instant::now() < end {
                sender.send(args.seed + cases)?;
                let random = &mut Rng::with_seed(args.seed + cases);
                accepted += u64::from(files.try_one(random, &folder)?);
                cases += 1;
            }
            Ok((cases, accepted))
        }
    });
    let (seed, fault) = watch(&seeds, &args);
    let fault = match fault.map_or_else(|| worker.join().map_err(|_| "it panicked"), Err) {
        Ok(counts) => {
            let (cases, accepted) = counts?;
            println!("{:?}: {cases} cases, {accepted} of them accepted, no fault", args.target);
            return Ok(());
        }
        Err(fault) => fault,
    };
    eprintln!("{:?} --seed {seed}: {fault}; the case is in {}", args.target, folder.display());
    process::exit(1)
}

/// Waits until the worker ends or passes a cap. Gives the last seed, and the cap that was passed.
fn watch(seeds: &Receiver<u64>, args: &Args) -> (u64, Option<&'static str>) {
    const PAUSE: Duration = Duration::from_millis(50);
    let (mut seed, mut started) = (args.seed, Instant::now());
    loop {
        thread::sleep(PAUSE);
        match seeds.recv_timeout(PAUSE) {
            Ok(next) => (seed, started) = (seeds.try_iter().last().unwrap_or(next), Instant::now()),
            Err(RecvTimeoutError::Disconnected) => return (seed, None),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if started.elapsed().as_secs() >= args.max_seconds {
            return (seed, Some("it took too long"));
        }
        if peak_megabytes().is_some_and(|peak| peak > args.max_memory) {
            return (seed, Some("it took too much memory"));
        }
    }
}

fn peak_megabytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1000)
}
