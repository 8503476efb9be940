//! The completion scripts and the man page.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::cli::flags::{EXAMPLES, Flags, NOTES};

pub fn completions(shell: Shell, out: &mut dyn Write) -> io::Result<()> {
    let mut command = Flags::command().bin_name(env!("CARGO_BIN_NAME"));
    command.build();
    // Some generators panic on a closed pipe, so the script is made in memory.
    let mut script = Vec::new();
    shell.generate(&command, &mut script);
    out.write_all(&script)
}

pub fn man_page(out: &mut dyn Write) -> io::Result<()> {
    let man = Man::new(Flags::command());
    man.render_title(out)?;
    man.render_name_section(out)?;
    let mut text = Roff::new();
    text.control("SH", ["SYNOPSIS"]).text([roman("meshink [OPTIONS] [@FILE]... MODEL...")]);
    text.control("SH", ["EXAMPLES"]).control("nf", []).text([roman(EXAMPLES)]).control("fi", []);
    text.to_writer(out)?;
    man.render_options_section(out)?;
    Roff::new().control("SH", ["NOTES"]).text([roman(NOTES)]).to_writer(out)
}
