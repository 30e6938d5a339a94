//! Reading and writing whole files.

mod destination;
pub mod interrupt;
mod keep;
mod replace;
mod save;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
pub use destination::Output;
pub use keep::Content;
use mokepon_core::limits;
use mokepon_core::record::Record;
use mokepon_rules::text;
pub use save::Save;

use crate::output;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| cannot_read(path))?))
}

pub fn cannot_read(path: &Path) -> String {
    let name = name(path);
    if name.contains(['*', '?']) && !path.exists() {
        let advice = "write it without quotes, or write out the names";
        return format!(
            "cannot read {name} (a wildcard that is unexpanded or matches nothing; {advice})"
        );
    }
    format!("cannot read {name}")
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

/// The data files, scripts and logs that this run has read, which no output may replace.
static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Keeps this run's outputs from replacing a file.
pub fn mark_as_input(path: &Path) {
    interrupt::lock(&INPUTS).push(path.to_owned());
}

/// Reads a file that no output may then replace.
pub fn read_input(path: &Path, most: usize, what: &str) -> Result<Vec<u8>> {
    mark_as_input(path);
    read_all(path, open(path)?, most, what)
}

/// Whether a file is an input of this run, by whatever name.
fn is_input(path: &Path) -> bool {
    interrupt::lock(&INPUTS).iter().any(|input| is_same(input, path))
}

/// Whether two paths lead to one file.
pub fn is_same(one: &Path, other: &Path) -> bool {
    // Comparing opens both, and opening a named pipe would wait for its other end.
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

fn decode(path: &Path, bytes: &[u8]) -> Result<String> {
    let decoded = text::decode(bytes).with_context(|| name(path))?;
    decoded.guess.iter().for_each(|guess| output::note(guess.note(&name(path))));
    Ok(decoded.text)
}

pub fn read_script(path: &Path) -> Result<String> {
    decode(path, &read_input(path, limits::DATA_BYTES, "a script")?)
}

pub fn read_record(path: &Path, input: impl Read) -> Result<Record> {
    let text = decode(path, &read_all(path, input, limits::RECORD_BYTES, "a record")?)?;
    Record::from_json(&text).with_context(|| name(path))
}
