//! Reading and writing whole files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use mokepon_core::record::Record;
use mokepon_core::{limits, text};

use crate::output;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| cannot_read(path))?))
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", name(path))
}

/// What messages call a file.
pub fn name(path: &Path) -> String {
    text::printable(&path.to_string_lossy())
}

/// Reads at most `most` bytes, and refuses a longer file.
pub fn read_all(path: &Path, input: impl Read, most: usize, what: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(most as u64 + 1).read_to_end(&mut bytes).with_context(|| cannot_read(path))?;
    ensure!(bytes.len() <= most, "{}: {what} may hold at most {} MiB", name(path), most >> 20);
    Ok(bytes)
}

/// The data files and scripts that this run has read, which no output may replace.
static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Reads a data file or a script.
pub fn read_input(path: &Path, what: &str) -> Result<Vec<u8>> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).extend(fs::canonicalize(path));
    read_all(path, open(path)?, limits::DATA_BYTES, what)
}

fn decode(path: &Path, bytes: &[u8]) -> Result<String> {
    let decoded = text::decode(bytes).with_context(|| name(path))?;
    if decoded.guessed {
        note_guessed_encoding(path);
    }
    Ok(decoded.text)
}

pub fn note_guessed_encoding(path: &Path) {
    output::note(format_args!("{} is not UTF-8, so it was read as Windows-1252", name(path)));
}

pub fn read_script(path: &Path) -> Result<String> {
    decode(path, &read_input(path, "a script")?)
}

pub fn read_record(path: &Path, input: impl Read) -> Result<Record> {
    let text = decode(path, &read_all(path, input, limits::RECORD_BYTES, "a record")?)?;
    Record::from_json(&text).with_context(|| name(path))
}

/// Replaces a file whole or not at all.
pub fn write(path: &Path, content: &str) -> Result<()> {
    replace(path, content).with_context(|| format!("cannot write {}", name(path)))
}

fn replace(path: &Path, content: &str) -> io::Result<()> {
    // A link is written through, and a device or a pipe is written to, not replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return fs::write(path, content);
    }
    if INPUTS.lock().unwrap_or_else(PoisonError::into_inner).contains(&path) {
        return Err(io::Error::other("it is an input of this command, and would be lost"));
    }
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    // Made as any file is, so that it has the usual permissions.
    let mut draft = tempfile::Builder::new()
        .prefix(".mokepon")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.write_all(content.as_bytes())?;
    draft.as_file().sync_data()?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}
