//! Where a path really leads, and writing there.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Component, Path, PathBuf};
use std::process;

use anyhow::{Result, ensure};

use super::atomic;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// The end of a path's links. Two paths to one place give equal targets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Stdout,
    /// A device, pipe or open descriptor, which is written to and never replaced.
    Stream(PathBuf),
    /// A regular file, or the place for one.
    File(PathBuf),
}

impl Target {
    pub fn of(path: &Path) -> Self {
        if path == Path::new("-") {
            return Self::Stdout;
        }
        let mut path = in_real_folder(path);
        for _ in 0..MOST_LINKS {
            // Such a link leads to whatever the shell opened, perhaps for appending.
            let folder = path.parent().unwrap_or(&path);
            if folder == "/dev/fd" || folder == Path::new(&format!("/proc/{}/fd", process::id())) {
                return if path.ends_with("1") { Self::Stdout } else { Self::Stream(path) };
            }
            match fs::read_link(&path) {
                Ok(link) => path = in_real_folder(&folder.join(link)),
                Err(_) => break,
            }
        }
        match fs::metadata(&path) {
            Ok(found) if !found.is_file() && !found.is_dir() => Self::Stream(path),
            // On a file system that ignores case, this finds the name's true spelling.
            Ok(_) => Self::File(path.canonicalize().unwrap_or(path)),
            Err(_) => Self::File(path),
        }
    }

    /// Whether any number of outputs may go there.
    pub fn discards(&self) -> bool {
        matches!(self, Self::Stream(path) if path == Path::new("/dev/null"))
    }

    /// Fails if it is already plain that nothing can be written there.
    pub fn check(&self) -> Result<()> {
        if let Self::File(path) = self { atomic::check(path) } else { Ok(()) }
    }

    /// Writes what `content` does: to a file, all of it or nothing. A reader that leaves a pipe
    /// early has what it wanted, so that is no error.
    pub fn write(
        &self,
        binary: bool,
        content: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let send = |out: &mut dyn Write, terminal: bool| {
            ensure!(!(binary && terminal), BINARY_TO_TERMINAL);
            let mut out = BufWriter::with_capacity(1 << 16, out);
            content(&mut out)?;
            Ok(out.flush()?)
        };
        let sent = match self {
            Self::Stdout => send(&mut io::stdout().lock(), io::stdout().is_terminal()),
            Self::Stream(path) => {
                let stream = File::options().append(true).open(path)?;
                send(&mut &stream, stream.is_terminal())
            }
            Self::File(path) => atomic::replace(path, |mut file| send(&mut file, false)),
        };
        let closed = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
        sent.or_else(
            |error| if error.downcast_ref().is_some_and(closed) { Ok(()) } else { Err(error) },
        )
    }
}

pub const BINARY_TO_TERMINAL: &str =
    "PDF and PNG are not written to a terminal: redirect the output, or give -o FILE";

/// `path` made absolute, with no link, `.` or `..` among its folders, which need not exist.
fn in_real_folder(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let (Some(folder), Some(last)) = (path.parent(), path.components().next_back()) else {
        return path;
    };
    let mut real = folder.canonicalize().unwrap_or_else(|_| {
        let folder = in_real_folder(folder);
        folder.canonicalize().unwrap_or(folder)
    });
    if last == Component::ParentDir {
        real.pop();
    } else {
        real.push(last);
    }
    real
}
