//! Where a result is written: checked before the work, and written after it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use mokepon_core::record::Record;
use same_file::Handle;

use super::replace::Replaceable;
use super::{is_input, name, unfinished};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// A path that has proved writable. Nothing changes there until it is written.
pub struct Output {
    /// As the user gave it.
    path: PathBuf,
    target: Target,
}

enum Target {
    /// Replaced whole or not at all.
    File(Replaceable),
    /// A device, a pipe or an open descriptor, which is added to.
    Stream(File),
}

impl Output {
    /// Refuses a path that could not be written, or not without a loss. Call it after the inputs
    /// have been read, and before the work.
    pub fn open(path: &Path) -> Result<Self> {
        let target = Target::open(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), target })
    }

    /// Writes what `content` writes. An unfinished game that was there is kept under another name.
    pub fn write(mut self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.keep_unfinished_game(None)?;
        self.overwrite(content)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it can only be added to.
    pub fn is_stream(&self) -> bool {
        self.file().is_none()
    }

    /// The unfinished game that the file holds, if it does.
    pub fn unfinished_game(&self) -> Option<Record> {
        self.file().and_then(|_| unfinished::read(&self.path))
    }

    /// Copies an unfinished game out of the way, unless `successor` holds all of it.
    pub(super) fn keep_unfinished_game(&self, successor: Option<&Record>) -> Result<()> {
        match self.unfinished_game() {
            Some(old) if !successor.is_some_and(|new| new.continues(&old)) => {
                unfinished::keep(&self.path, &old)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn file(&self) -> Option<&Replaceable> {
        match &self.target {
            Target::File(file) => Some(file),
            Target::Stream(_) => None,
        }
    }

    pub(super) fn overwrite(
        &mut self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let fill = |file: &File| {
            let mut out = BufWriter::with_capacity(64 << 10, file);
            content(&mut out).and_then(|()| out.flush())
        };
        let written = match &mut self.target {
            Target::File(file) => file.replace(fill),
            Target::Stream(stream) => fill(stream),
        };
        written.with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", name(path))
}

impl Target {
    fn open(path: &Path) -> Result<Self> {
        ensure!(path != "-", "standard output is for the result; name a file, or write ./-");
        ensure!(!is_input(path), "it is an input of this command, and would be lost");
        let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!path.is_dir() && !ends_in_separator, "it names a folder, and not a file");
        let Some(end) = follow_links(path)?.filter(|end| end.is_file() || !end.exists()) else {
            return Ok(Self::Stream(open_stream(path)?));
        };
        let streams =
            [("input", Handle::stdin()), ("output", Handle::stdout()), ("error", Handle::stderr())];
        let this = Handle::from_path(&end).ok();
        for (stream, handle) in streams {
            ensure!(this.is_none() || handle.ok() != this, "it is also standard {stream}");
        }
        let folder = folder_of(&end);
        ensure!(folder.is_dir(), "there is no folder {}", name(folder));
        Ok(Self::File(Replaceable::open(end)?))
    }
}

/// Where a path leads, whether or not anything is there yet. `None` for the name of an open
/// descriptor, such as `/dev/stdout`, whose file is someone else's to keep.
fn follow_links(path: &Path) -> Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        let folder = fs::canonicalize(folder_of(&path)).unwrap_or_default();
        if folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
        {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => return Ok(Some(path)),
        }
    }
    bail!("its links go round in a circle")
}

fn open_stream(path: &Path) -> io::Result<File> {
    let stream = File::options().append(true).open(path)?;
    let Ok(this) = Handle::from_file(stream.try_clone()?) else { return Ok(stream) };
    // A second opening of one of our own would have its own position, and be written over.
    let ours = [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|it| *it == this);
    ours.map_or(Ok(stream), |ours| ours.as_file().try_clone())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}
