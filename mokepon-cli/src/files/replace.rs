//! Replacing a file whole or not at all, by one process at a time.

use std::fs::{self, File, Metadata, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use same_file::Handle;

use super::interrupt;

/// A regular file, or the place for one. While this lasts, no other `mokepon` can write it.
pub struct Replaceable {
    path: PathBuf,
    /// Holds the lock.
    claimed: Option<Handle>,
    /// How the file looked when it was opened or last written.
    seen: Option<(u64, SystemTime)>,
}

impl Replaceable {
    /// `path` must not be a symbolic link.
    pub fn open(path: PathBuf) -> io::Result<Self> {
        let claimed = claim(&path)?;
        // Only trying shows whether the folder takes a new file.
        let _uninterrupted = interrupt::postpone()?;
        Draft::create(&path)?;
        Ok(Self { seen: look_at(&path), path, claimed })
    }

    /// Whether another program has written the file in the meantime.
    pub fn was_changed(&self) -> bool {
        look_at(&self.path).is_some_and(|now| Some(now) != self.seen)
    }

    pub fn replace(&mut self, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        let _uninterrupted = interrupt::postpone()?;
        let draft = Draft::create(&self.path)?;
        if !self.claimed.as_ref().is_some_and(|file| is_at(file, &self.path)) {
            self.claimed = claim(&self.path)?;
        }
        let old = self.claimed.as_ref().map(|old| old.as_file().metadata()).transpose()?;
        let mut new = draft.file.as_file();
        if let Some(old) = &old {
            inherit(new, old);
        }
        fill(new)?;
        new.sync_data()?;
        match self.claimed.as_ref().map(Handle::as_file) {
            // Renaming would leave the file's other names with the old content.
            Some(mut shared) if old.as_ref().is_some_and(has_hard_links) => {
                new.rewind().and(shared.rewind())?;
                let length = io::copy(&mut new, &mut shared)?;
                shared.set_len(length).and(shared.sync_data())?;
            }
            _ => {
                fs::rename(&draft.path, &self.path)?;
                self.claimed = Some(Handle::from_file(new.try_clone()?)?);
            }
        }
        self.seen = look_at(&self.path);
        Ok(())
    }
}

/// The next content of a file, beside it. It is removed unless it has been renamed.
struct Draft {
    path: PathBuf,
    file: Handle,
}

impl Draft {
    fn create(of: &Path) -> io::Result<Self> {
        // A file's draft always has one name, so that one which a crash left is found again.
        let mut name = DefaultHasher::new();
        of.file_name().ok_or_else(|| io::Error::other("it names no file"))?.hash(&mut name);
        let path = of.with_file_name(format!(".mokepon-{:016x}.draft", name.finish()));
        if let Some(_abandoned) = claim(&path)? {
            fs::remove_file(&path)?;
        }
        let file = match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => return Err(in_use()),
            created => lock(created?, &path)?,
        };
        Ok(Self { path, file })
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if is_at(&self.file, &self.path) {
            _ = fs::remove_file(&self.path);
        }
    }
}

/// Opens and locks a file, if there is one.
fn claim(path: &Path) -> io::Result<Option<Handle>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        // Opening it would not stop an administrator.
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => lock(File::options().write(true).open(path)?, path).map(Some),
    }
}

fn lock(file: File, path: &Path) -> io::Result<Handle> {
    // A lock on Windows would keep readers out too. There, and on a file system without locks,
    // `was_changed` is the only guard.
    let is_taken = cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    let file = Handle::from_file(file)?;
    // Its holder may have replaced it, and let go of the old one, since it was opened.
    if is_taken || !is_at(&file, path) { Err(in_use()) } else { Ok(file) }
}

fn in_use() -> io::Error {
    io::Error::other("another mokepon is using it")
}

fn is_at(file: &Handle, path: &Path) -> bool {
    // For writing, since it may be a file that cannot be read.
    let there = File::options().write(true).open(path).and_then(Handle::from_file);
    there.is_ok_and(|there| there == *file)
}

fn look_at(path: &Path) -> Option<(u64, SystemTime)> {
    let found = fs::metadata(path).ok()?;
    Some((found.len(), found.modified().ok()?))
}

/// Passes on the owner and the permissions, as far as this user and this file system can.
fn inherit(new: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(new, None, Some(old.gid()));
        _ = fchown(new, Some(old.uid()), None);
    }
    _ = new.set_permissions(old.permissions());
}

#[cfg(unix)]
fn has_hard_links(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_hard_links(_: &Metadata) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_that_a_crash_left_is_removed_by_the_next_writer() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.json");
        let draft = Draft::create(&path).unwrap().path.clone();
        fs::write(&draft, "half a rec").unwrap();
        Replaceable::open(path).unwrap();
        assert!(!draft.exists());
    }
}
