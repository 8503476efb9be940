//! The flags that only some output formats heed.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use meshink::write;

#[derive(clap::Args)]
#[command(next_help_heading = "Formats")]
pub struct FormatFlags {
    /// The FIG depths to use, shared out among fills, lines and overlays
    #[arg(long, value_name = "MIN:MAX", default_value = "0:999", value_parser = layers)]
    #[arg(allow_hyphen_values = true)]
    layers: RangeInclusive<u16>,

    /// The pixels to the inch of a PNG; 192 doubles its width and height
    #[arg(long, value_name = "N", default_value_t = 96, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=9600))]
    dpi: u16,
}

impl FormatFlags {
    pub fn options(&self) -> write::Options {
        write::Options { layers: self.layers.clone(), dpi: self.dpi.into(), ..Default::default() }
    }
}

fn layers(text: &str) -> Result<RangeInclusive<u16>> {
    let depth = |text: &str| text.trim().parse().ok().filter(|&depth: &u16| depth <= 999);
    let (min, max) = (text.split_once(':'))
        .and_then(|(min, max)| depth(min).zip(depth(max)))
        .context("give two depths from 0 to 999, such as 100:199")?;
    ensure!(
        min <= max,
        "MIN is above MAX; to turn the depths round, use --layers {max}:{min} --sort reverse"
    );
    Ok(min..=max)
}
