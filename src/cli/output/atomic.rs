//! Replacing a file so that no one ever sees half of it.
//!
//! Nothing waits for the disk: that guards only against a power cut, and would take longer than
//! drawing a small model does.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::Builder;

/// Has `fill` write a new file, which then takes the place and the permissions of any at `path`.
pub fn replace(path: &Path, fill: impl FnOnce(&File) -> Result<()>) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let old = existing(path)?;
    if old.is_none() {
        fs::create_dir_all(folder).context("cannot create its folder")?;
    }
    let prepare = |file: &File| {
        old.map_or(Ok(()), |old| take_over(file, &old))?;
        fill(file)
    };

    let mut beside = Builder::new();
    beside.prefix(".meshink-");
    #[cfg(target_os = "linux")]
    if let Some(file) = unnamed::create(folder) {
        prepare(&file)?;
        let named = beside.make_in(folder, |name| unnamed::link(&file, name))?;
        return Ok(named.persist(path).map_err(|failed| failed.error)?);
    }
    let named = beside.make_in(folder, |name| File::create_new(name))?;
    prepare(named.as_file())?;
    named.persist(path).map_err(|failed| failed.error)?;
    Ok(())
}

/// Fails where [`replace`] would for want of a place or a permission, and leaves no trace.
pub fn check(path: &Path) -> Result<()> {
    existing(path)?;
    let folder = path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(path);
    let probe = tempfile::tempfile_in(folder).map_err(|error| io::Error::from(error.kind()));
    probe.map(drop).with_context(|| format!("cannot write in {}", folder.display()))
}

/// Opening the old file refuses one that is read-only, as a shell's `>` would.
fn existing(path: &Path) -> io::Result<Option<Metadata>> {
    match File::options().write(true).open(path) {
        Ok(old) => old.metadata().map(Some),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

fn take_over(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but anyone may keep a group that they are in.
        _ = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
    }
    if file.metadata()?.permissions() == old.permissions() {
        return Ok(());
    }
    file.set_permissions(old.permissions())
}

/// Files that have no name until they are whole, so that even a killed run leaves no litter.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    /// None where the file system cannot make one, or there is no `/proc` to name it through.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}
