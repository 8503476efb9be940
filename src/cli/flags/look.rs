//! `@FILE`: a look, which is flags kept in a file.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::error::ErrorKind;
use clap_lex::OsStrExt;
use meshink::read::Format;

use super::arguments::{self, Argument, definition};
use super::complaint;

/// The longest file of flags.
const MOST_BYTES: u64 = 1 << 20;

/// Puts the flags of each `@FILE` in its place. Returns the arguments, and the files read.
pub fn expand(given: Vec<Argument>) -> Result<(Vec<Argument>, Vec<PathBuf>)> {
    let names_format = given.iter().any(|argument| argument.is_any(&["from"]));
    // Each argument with where it stands: 0 for the command line, or else its file's number.
    let (mut placed, mut files) = (Vec::<(Argument, usize)>::new(), Vec::new());
    for argument in given {
        let (arguments, source) = match file_named(&argument, names_format) {
            Some(path) => {
                let flags = read(&path)?;
                files.push(path);
                (flags, files.len())
            }
            None => (vec![argument], 0),
        };
        for later in &arguments {
            placed.retain(|(earlier, from)| *from == source || !overrides(later, earlier));
        }
        placed.extend(arguments.into_iter().map(|argument| (argument, source)));
    }
    Ok((placed.into_iter().map(|(argument, _)| argument).collect(), files))
}

/// The file of flags that an argument names. `@cow.obj` is a model by its extension, and so is any
/// name that a file really has if `--from` `names_format`.
fn file_named(argument: &Argument, names_format: bool) -> Option<PathBuf> {
    let Argument::Operand(word) = argument else { return None };
    let (whole, path) = (Path::new(word), word.strip_prefix("@")?);
    let is_model = Format::of(whole).is_some() || (names_format && whole.exists());
    (!is_model && !path.is_empty()).then(|| path.into())
}

/// Whether a flag takes the place of one from elsewhere. The parser itself lets the last of a single
/// value count, and adds up repeatable flags.
fn overrides(later: &Argument, earlier: &Argument) -> bool {
    let is_list =
        later.name().and_then(definition).is_some_and(|it| it.get_value_delimiter().is_some());
    (is_list && later.name() == earlier.name()) || later.conflicts_with(earlier)
}

fn read(path: &Path) -> Result<Vec<Argument>> {
    let text = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MOST_BYTES, "a file of flags may have at most 1 MiB");
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!malformed, "this is not text; save it as UTF-8");
        Ok(text.into_owned())
    };
    let text = text().with_context(|| format!("@{}", path.display()))?;
    flags(&text).map_err(|error| anyhow!("@{}:{error}", path.display()))
}

/// The flags in a file's text. An error reads `line: cause`.
fn flags(text: &str) -> Result<Vec<Argument>> {
    let (mut flags, mut pending) = (Vec::new(), String::new());
    let mut first = 1;
    for (line, number) in text.lines().zip(1..) {
        if pending.is_empty() {
            first = number;
        }
        // As in a shell, a backslash carries a line on. Within a comment it does nothing.
        let words = shlex::split(&format!("{pending}{line}"));
        match (words, line.strip_suffix('\\')) {
            (Some(words), _) => {
                pending.clear();
                for flag in arguments::scan(words.into_iter().map(OsString::from)) {
                    check(&flag).map_err(|error| anyhow!("{first}: {error}"))?;
                    flags.push(flag);
                }
            }
            (None, Some(start)) => pending.push_str(start),
            (None, None) => bail!("{first}: a quote is not closed"),
        }
    }
    ensure!(pending.is_empty(), "{first}: the file ends in a backslash");
    Ok(flags)
}

/// Judges one flag alone, so that a complaint can name its line.
fn check(flag: &Argument) -> Result<()> {
    match flag {
        Argument::Operand(word) | Argument::Literal(word) => {
            bail!("{word:?} is no flag; name models and other files of flags on the command line")
        }
        // The comment that `--fill #abc` begins would otherwise leave it the next line's word.
        Argument::Flag(name, None) if needs_value(name) => {
            bail!("--{name} needs a value on its line; put quotes around one that begins with #")
        }
        _ => {}
    }
    match arguments::parse(std::slice::from_ref(flag)) {
        Err(error) if error.use_stderr() && error.kind() != ErrorKind::MissingRequiredArgument => {
            Err(complaint(&error))
        }
        _ => Ok(()),
    }
}

fn needs_value(name: &str) -> bool {
    definition(name).and_then(|flag| flag.get_num_args()).is_some_and(|it| it.min_values() > 0)
}

#[cfg(test)]
mod tests {
    use std::ffi::OsStr;

    use super::*;

    #[test]
    fn a_file_is_quoted_as_in_a_shell_with_comments_and_no_expansion() {
        for (text, words) in [
            ("", ""),
            ("# it's a look \\\n--cull # why\r\n\r\n--axes", "--cull|--axes"),
            ("--fill '#abc' --line-color=#def", "--fill|#abc|--line-color|#def"),
            (
                r#"--hide "a \"b\"" --hide a\ b --hide $HOME/*"#,
                r#"--hide|a "b"|--hide|a b|--hide|$HOME/*"#,
            ),
            ("--cull \\\n  --zoom \\\r\n 2", "--cull|--zoom|2"),
            ("--first-angle --hide @a", "--first-angle|--hide|@a"),
        ] {
            assert_eq!(arguments::words(&flags(text).unwrap())[1..].join(OsStr::new("|")), words);
        }
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (text, start) in [
            ("--cull\n--hide 'a\n--axes", "2: a quote is not closed"),
            ("--cull \\", "1: the file ends in a backslash"),
            ("\n\n--fill #abc\n--cull", "3: --fill needs a value"),
            ("--cull cow.obj", "1: \"cow.obj\" is no flag"),
            ("@other", "1: \"@other\" is no flag"),
            ("#\n--shadng toon", "2: unexpected argument '--shadng'"),
            ("--zoom much", "1: invalid value 'much'"),
        ] {
            let error = flags(text).unwrap_err().to_string();
            assert!(error.starts_with(start), "{error}");
        }
    }
}
