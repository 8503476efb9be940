//! A seeded fuzzer: `cargo build && cargo run --example fuzz -- TARGET SECONDS`.
//!
//! It stops at the first case that panics, gives a broken model or drawing, or passes the cap on
//! time or memory, and leaves that case in its folder.

mod caps;
mod geometry;
mod mutate;
#[path = "../../tests/it/formats/pack.rs"]
mod pack;
mod pipeline;
mod readers;
#[path = "../../tests/it/formats/save.rs"]
mod save;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, process, thread};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Parser, ValueEnum};
use fastrand::Rng;

use caps::Caps;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    Obj,
    Mtl,
    Stl,
    Ply,
    Gltf,
    #[value(name = "3mf")]
    ThreeMf,
    Off,
    /// glTF with Draco or meshopt
    Compressed,
    /// The settings that slicers keep in a 3MF file
    Slicer,
    /// The binary, on awkward geometry with random flags
    Pipeline,
}

#[derive(Parser)]
struct Args {
    target: Target,
    /// How long to go on, once the fewest cases are tried
    #[arg(default_value_t = 0)]
    seconds: u64,
    /// The fewest cases to try
    #[arg(long, default_value_t = 1)]
    cases: u64,
    /// The seed of the first case; each case has the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    caps: Caps,
    /// Where each target keeps its latest case
    #[arg(long, default_value = "target/fuzz")]
    folder: PathBuf,
}

fn main() -> Result<()> {
    let Args { target, seconds, cases, seed: first, caps, folder } = Args::parse();
    let name = target.to_possible_value().context("every target has a name")?.get_name().to_owned();
    let folder = folder.join(&name);
    fs::create_dir_all(&folder)?;
    let files = readers::Files::new(target);
    let (end, mut seed, mut accepted) = (Instant::now() + Duration::from_secs(seconds), first, 0);
    let try_one = |seed, folder: &Path| match &files {
        Some(files) => files.try_one(&mut Rng::with_seed(seed), folder),
        None => pipeline::try_one(&mut Rng::with_seed(seed), folder, caps),
    };
    let fail = |seed, fault: anyhow::Error| -> ! {
        eprintln!("{name} --seed {seed}: {fault:#}\nThe case is in {}", folder.display());
        process::exit(1)
    };

    // A reader runs on a thread of this process, which only the end of the process can stop.
    let ((seeds, to_try), (results, tried)) = (mpsc::channel(), mpsc::channel());
    thread::scope(|scope| {
        let folder = &folder;
        scope.spawn(move || to_try.iter().try_for_each(|seed| results.send(try_one(seed, folder))));
        let seeds = seeds;
        while seed - first < cases || Instant::now() < end {
            let started = Instant::now();
            let result = seeds.send(seed).map_err(Into::into).and_then(|()| {
                loop {
                    let result = tried.recv_timeout(Duration::from_millis(20));
                    if files.is_some() {
                        caps.check(started, process::id())?;
                    }
                    match result {
                        Ok(result) => break result,
                        Err(RecvTimeoutError::Disconnected) => break Err(anyhow!("it panicked")),
                        Err(RecvTimeoutError::Timeout) => {}
                    }
                }
            });
            accepted += u64::from(result.unwrap_or_else(|fault| fail(seed, fault)));
            seed += 1;
        }
    });
    println!("{name}: {} cases, {accepted} of them accepted, no fault", seed - first);
    ensure!(accepted > 0 || seed - first <= 1, "every case was refused, so little was tested");
    Ok(())
}
