//! Replacing a file whole or not at all, by one process at a time.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use super::interrupt;

/// A regular file, or the place for one. While this lasts, no other `mokepon` can write it.
pub struct Replaceable {
    path: PathBuf,
    lock: Option<File>,
    /// How the file looked when it was opened or last written.
    seen: Option<(u64, SystemTime)>,
}

impl Replaceable {
    /// `path` must not be a symbolic link.
    pub fn open(path: PathBuf) -> io::Result<Self> {
        let _uninterrupted = interrupt::postpone();
        let lock = claim(&path)?;
        // Only trying shows whether the folder takes a new file.
        draft(&path)?;
        Ok(Self { seen: look_at(&path), path, lock })
    }

    /// Whether another program has written the file in the meantime.
    pub fn was_changed(&self) -> bool {
        look_at(&self.path).is_some_and(|now| Some(now) != self.seen)
    }

    /// The new file has the owner and the permissions of `model`, or else of the old one.
    pub fn replace(
        &mut self,
        model: Option<&Path>,
        fill: impl FnOnce(&File) -> io::Result<()>,
    ) -> io::Result<()> {
        let _uninterrupted = interrupt::postpone();
        let (mut new, draft) = draft(&self.path)?.into_parts();
        if cfg!(unix) && !self.lock.as_ref().is_some_and(|file| is_at(file, &self.path)) {
            self.lock = claim(&self.path)?;
        }
        inherit(&new, model.unwrap_or(&self.path));
        fill(&new)?;
        new.sync_data()?;
        if has_hard_links(&self.path) {
            // Renaming would leave the file's other names with the old content.
            let mut shared = File::options().write(true).open(&self.path)?;
            let length = new.rewind().and_then(|()| io::copy(&mut new, &mut shared))?;
            shared.set_len(length).and(shared.sync_data())?;
        } else {
            let lock = cfg!(unix).then_some(new);
            persist(draft, &self.path)?;
            self.lock = lock.or(self.lock.take());
        }
        self.seen = look_at(&self.path);
        Ok(())
    }

    /// Writes over a few bytes in place.
    pub fn amend(&mut self, at: u64, text: &str) -> io::Result<()> {
        let mut file = File::options().write(true).open(&self.path)?;
        file.seek(SeekFrom::Start(at))?;
        file.write_all(text.as_bytes())?;
        file.sync_data()?;
        // Windows dates a file as it is closed.
        drop(file);
        self.seen = look_at(&self.path);
        Ok(())
    }
}

/// The place for a file's next content. It has one name, so that one which a crash left is found.
fn draft(of: &Path) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(beside(of, "draft"))?;
    if let Ok(abandoned) = File::open(&path) {
        lock(abandoned, &path).and_then(|_held| fs::remove_file(&path))?;
    }
    match File::create_new(&path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(in_use()),
        file => Ok(NamedTempFile::from_parts(lock(file?, &path)?, TempPath::try_from_path(path)?)),
    }
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    let name = if cfg!(windows) { name.to_ascii_lowercase() } else { name.to_owned() };
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(name);
    path.with_file_name(format!(".mokepon-{hash:016x}.{ending}"))
}

/// Windows renames nothing over an open file, so this outwaits a reader or a virus scanner.
fn persist(mut draft: TempPath, path: &Path) -> io::Result<()> {
    let mut pauses = std::iter::repeat_n(Duration::from_millis(50), 100).filter(|_| cfg!(windows));
    while let Err(refused) = draft.persist(path) {
        std::thread::sleep(pauses.next().ok_or(refused.error)?);
        draft = refused.path;
    }
    Ok(())
}

/// Locks a file against other writers.
fn claim(path: &Path) -> io::Result<Option<File>> {
    let file = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        // Opening it would not stop an administrator.
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only"))?,
        _ => Some(File::options().read(true).write(true).open(path)?),
    };
    hold(file, path)
}

#[cfg(unix)]
fn hold(file: Option<File>, path: &Path) -> io::Result<Option<File>> {
    file.map(|file| lock(file, path)).transpose()
}

/// A lock on Windows keeps readers out and stops a rename, so a file beside it stands in. Nobody
/// else can open that one, and the system deletes it however the process ends.
#[cfg(windows)]
fn hold(_: Option<File>, path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.write(true).create(true).truncate(false).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    match options.open(beside(path, "lock")) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Err(in_use()),
        opened => opened.map(Some),
    }
}

/// On a file system without locks, `was_changed` is the only guard.
fn lock(file: File, path: &Path) -> io::Result<File> {
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    // Its holder may have replaced it, and let go of the old one, since it was opened.
    if is_taken || !is_at(&file, path) { Err(in_use()) } else { Ok(file) }
}

fn in_use() -> io::Error {
    io::Error::other("another mokepon is using it")
}

fn is_at(file: &File, path: &Path) -> bool {
    let this = file.try_clone().and_then(Handle::from_file);
    Handle::from_path(path).is_ok_and(|there| this.is_ok_and(|this| this == there))
}

fn look_at(path: &Path) -> Option<(u64, SystemTime)> {
    let found = fs::metadata(path).ok()?;
    Some((found.len(), found.modified().ok()?))
}

/// Passes on the owner and the permissions, as far as this user and this file system can.
fn inherit(new: &File, model: &Path) {
    let Ok(model) = fs::metadata(model) else { return };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(new, None, Some(model.gid()));
        _ = fchown(new, Some(model.uid()), None);
    }
    _ = new.set_permissions(model.permissions());
}

#[cfg(unix)]
fn has_hard_links(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| std::os::unix::fs::MetadataExt::nlink(&found) > 1)
}

#[cfg(not(unix))]
fn has_hard_links(_: &Path) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_that_a_crash_left_is_removed_by_the_next_writer() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.json");
        fs::write(beside(&path, "draft"), "half a rec").unwrap();
        drop(Replaceable::open(path).unwrap());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
