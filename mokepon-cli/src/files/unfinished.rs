//! An unfinished game in a file that is about to be replaced.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mokepon_core::record::Record;

use super::{Output, name, read_record};
use crate::output;

/// The game in a file, if it holds one that can be resumed.
pub fn read(path: &Path) -> Option<Record> {
    let (mut file, mut start) = (File::open(path).ok()?, Vec::new());
    file.by_ref().take(4096).read_to_end(&mut start).ok()?;
    let whole = Record::is_recognised(&start).then(|| start.as_slice().chain(file))?;
    let record = read_record(path, whole).ok()?;
    record.resume(&record.loader().load().ok()?.game).ok()?.to_act()?;
    Some(record)
}

/// Copies the file that holds `record` to a spare name, and says so.
pub fn keep(path: &Path, record: &Record) -> Result<()> {
    let content = fs::read(path).with_context(|| super::cannot_read(path))?;
    // A command that is repeated makes one copy, and not one each time.
    let is_copy = |spare: &Path| {
        fs::metadata(spare).is_ok_and(|found| found.len() == content.len() as u64)
            && fs::read(spare).is_ok_and(|found| found == content)
    };
    let spare = spare_name(path, is_copy);
    if !spare.exists() {
        Output::open(&spare)?.overwrite(|out| io::Write::write_all(out, &content))?;
    }
    output::warn(format_args!(
        "{} held an unfinished game, which is now in {}; go on with `{}`",
        name(path),
        name(&spare),
        record.resume_command(&spare.to_string_lossy())
    ));
    Ok(())
}

/// The first of `game.1.json`, `game.2.json` and so on that is free or `will_do`.
pub fn spare_name(path: &Path, will_do: impl Fn(&Path) -> bool) -> PathBuf {
    let numbered = |number: u64| {
        let spare = path.with_extension(number.to_string());
        spare.with_added_extension(path.extension().unwrap_or_default())
    };
    let is_free = |spare: &Path| spare.symlink_metadata().is_err();
    let spare = (1..).map(numbered).find(|spare| is_free(spare) || will_do(spare));
    spare.expect("a folder holds fewer files than there are numbers")
}
