//! Where a result is written: checked before the work, and written after it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use mokepon_core::limits::RECORD_BYTES;
use mokepon_core::record::RecordError;
use same_file::Handle;

use super::keep::{Content, Loss};
use super::replace::Replaceable;
use super::{is_input, name};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// A path that has proved writable. Nothing changes there until it is written.
pub struct Output {
    /// As the user gave it.
    path: PathBuf,
    medium: Medium,
}

enum Medium {
    /// Replaced whole or not at all.
    File(Replaceable),
    /// A device, a pipe or an open descriptor, which is added to.
    Stream(File),
}

impl Output {
    /// Refuses a path that could not be written, or not without a loss. Call it after the inputs
    /// have been read, and before the work.
    pub fn open(path: &Path) -> Result<Self> {
        let medium = Medium::open(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), medium })
    }

    pub fn write(mut self, content: Content) -> Result<()> {
        self.keep_loss(content)?;
        match content {
            Content::Text(text) => self.overwrite(text.as_bytes()),
            Content::Lessons(bytes) => self.overwrite(bytes),
            Content::Record(record) => self.overwrite_record(&record.to_json()),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it can only be added to.
    pub fn is_stream(&self) -> bool {
        matches!(self.medium, Medium::Stream(_))
    }

    /// What would be lost, if no copy were kept. `None` stands for a game that is not set up yet.
    pub fn loss(&self, successor: Option<Content>) -> Result<Option<Loss>> {
        if self.is_stream() { Ok(None) } else { Loss::of(&self.path, successor) }
    }

    pub(super) fn keep_loss(&self, successor: Content) -> Result<()> {
        self.loss(Some(successor))?.map_or(Ok(()), |loss| loss.keep(&self.path))
    }

    pub(super) fn file(&mut self) -> Option<&mut Replaceable> {
        match &mut self.medium {
            Medium::File(file) => Some(file),
            Medium::Stream(_) => None,
        }
    }

    pub(super) fn overwrite_record(&mut self, json: &str) -> Result<()> {
        if json.len() > RECORD_BYTES {
            return Err(RecordError::TooLarge).context(cannot_write(&self.path));
        }
        self.overwrite(json.as_bytes())
    }

    fn overwrite(&mut self, bytes: &[u8]) -> Result<()> {
        let fill = |mut file: &File| file.write_all(bytes);
        let written = match &mut self.medium {
            Medium::File(file) => file.replace(None, fill),
            Medium::Stream(stream) => fill(stream),
        };
        written.with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", name(path))
}

impl Medium {
    fn open(path: &Path) -> Result<Self> {
        ensure!(path != "-", "standard output is for the result; name a file, or write ./-");
        ensure!(!is_input(path), "it is an input of this command, and would be lost");
        let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!path.is_dir() && !ends_in_separator, "it names a folder, and not a file");
        let Some(end) = follow_links(path)?.filter(|_| path.is_file() || !path.exists()) else {
            return Ok(Self::Stream(open_stream(path)?));
        };
        let streams =
            [("input", Handle::stdin()), ("output", Handle::stdout()), ("error", Handle::stderr())];
        let this = Handle::from_path(&end).ok();
        for (stream, handle) in streams {
            ensure!(this.is_none() || handle.ok() != this, "it is also standard {stream}");
        }
        let size = end.metadata().map_or(0, |found| found.len());
        ensure!(
            size <= RECORD_BYTES as u64,
            "it holds too much to keep a copy of; name another file"
        );
        let folder = folder_of(&end);
        ensure!(folder.is_dir(), "there is no folder {}", name(folder));
        Ok(Self::File(Replaceable::open(end)?))
    }
}

/// Where a path leads, whether or not anything is there yet. `None` for the name of an open
/// descriptor, such as `/dev/stdout`, whose file is someone else's to keep.
fn follow_links(path: &Path) -> Result<Option<PathBuf>> {
    let (mut path, descriptors) = (path.to_owned(), fs::canonicalize("/dev/fd").ok());
    for _ in 0..=MOST_LINKS {
        if descriptors.is_some() && fs::canonicalize(folder_of(&path)).ok() == descriptors {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_too_large_to_read_back_leaves_the_file_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.json");
        let mut output = Output::open(&path).unwrap();
        output.overwrite_record("short").unwrap();
        let huge = String::from_utf8(vec![0; RECORD_BYTES + 1]).unwrap();
        let refusal = output.overwrite_record(&huge).unwrap_err();
        assert!(format!("{refusal:#}").contains("could not be read back"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "short");
    }
}
