//! Keeping a game's record up to date, at a cost in step with the game.
//!
//! A record's checksum covers all of it, so it can only be written whole. That is done after every
//! move until a game is long. From then on it is done after every few moves, at any pause, and
//! however the process ends, short of being killed outright.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use mokepon_core::limits;
use mokepon_core::record::{Record, TooLarge};

use super::interrupt::{self, lock};
use super::{Output, name, unfinished};
use crate::output;

/// The bytes that may be written from the start, and the further bytes that each move allows.
const FIRST_ALLOWANCE: usize = 32 << 20;
const ALLOWANCE_PER_MOVE: usize = 16 << 10;
/// The least time for which a move waits to be written with later ones.
const PAUSE: Duration = Duration::from_millis(50);

/// A record's file, for as long as its game is played.
pub struct Save(Arc<Mutex<Saving>>);

struct Saving {
    output: Output,
    /// A copy, since it is written from other threads while the game waits for a move.
    record: Record,
    /// When the oldest move that is not in the file was made.
    behind_since: Option<Instant>,
    allowance: usize,
    last_size: usize,
    last_took: Duration,
}

impl Output {
    /// Writes the record of a game that goes no further.
    pub fn write_record(mut self, record: &Record) -> Result<()> {
        self.keep_unfinished_game(Some(record))?;
        self.overwrite(|out| write_readable(record, out, limits::RECORD_BYTES).map(drop))
    }
}

impl Save {
    pub fn start(output: Output, record: &Record) -> Result<Self> {
        output.keep_unfinished_game(Some(record))?;
        let save = Self(Arc::new(Mutex::new(Saving {
            output,
            record: record.clone(),
            behind_since: None,
            allowance: FIRST_ALLOWANCE,
            last_size: 0,
            last_took: Duration::ZERO,
        })));
        let (at_the_end, in_pauses) = (Arc::clone(&save.0), Arc::clone(&save.0));
        interrupt::before_ending(move || {
            let mut saving = lock(&at_the_end);
            saving.write().unwrap_or_else(|error| output::tell_error(&error));
            // Never released, so that no later move is shown as made.
            std::mem::forget(saving);
        })?;
        thread::spawn(move || write_in_pauses(&in_pauses));
        save.update(record).map(|()| save)
    }

    /// Takes in the moves that have been made since the last call.
    pub fn update(&self, record: &Record) -> Result<()> {
        let mut saving = lock(&self.0);
        saving.record.catch_up(record);
        saving.behind_since.get_or_insert_with(Instant::now);
        saving.allowance = saving.allowance.saturating_add(ALLOWANCE_PER_MOVE);
        // A stream cannot be rewritten, so it gets the record once, at the end.
        if !saving.output.is_stream() && saving.allowance >= saving.last_size {
            saving.write()?;
        }
        Ok(())
    }

    /// Writes what is left. Returns the file that the game can be resumed from, unless it is a stream.
    pub fn finish(self) -> Result<Option<PathBuf>> {
        let mut saving = lock(&self.0);
        saving.write()?;
        Ok(saving.output.file().map(|_| saving.output.path().to_owned()))
    }
}

impl Saving {
    fn write(&mut self) -> Result<()> {
        if self.behind_since.is_none() {
            return Ok(());
        }
        if self.output.file().is_some_and(|file| file.was_changed()) {
            let spare = unfinished::spare_name(self.output.path(), |_| false);
            output::warn(format_args!(
                "another program has changed {}, so this game is now saved in {}",
                name(self.output.path()),
                name(&spare)
            ));
            self.output = Output::open(&spare)?;
        }
        let began = Instant::now();
        self.output.overwrite(|out| {
            self.last_size = write_readable(&self.record, out, limits::RECORD_BYTES)?;
            Ok(())
        })?;
        self.allowance = self.allowance.saturating_sub(self.last_size);
        (self.behind_since, self.last_took) = (None, began.elapsed());
        Ok(())
    }
}

fn write_in_pauses(saving: &Mutex<Saving>) {
    loop {
        thread::sleep(PAUSE);
        let mut saving = lock(saving);
        // So that this takes a small share of the time, however long the record is.
        let wait = PAUSE.max(10 * saving.last_took);
        let is_due = saving.behind_since.is_some_and(|since| since.elapsed() >= wait);
        // The game's own next write meets the same failure, and reports it.
        if saving.output.is_stream() || (is_due && saving.write().is_err()) {
            return;
        }
    }
}

/// Writes a record and returns its size, or fails once it is over the `most` that can be read back.
fn write_readable(record: &Record, out: &mut dyn Write, most: usize) -> io::Result<usize> {
    let mut out = Metered { out, written: 0, most };
    record.write_json(&mut out).map(|()| out.written)
}

struct Metered<'w> {
    out: &'w mut dyn Write,
    written: usize,
    most: usize,
}

impl Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.written += bytes.len();
        if self.written > self.most {
            return Err(io::Error::other(TooLarge::default()));
        }
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use mokepon_core::record::Recorder;
    use mokepon_core::{Game, Setup};

    use super::*;

    #[test]
    fn a_record_too_large_to_read_back_leaves_the_file_as_it_was() {
        let recorder = Recorder::start(&Game::classic(), &Setup::default(), 1, 0);
        let (record, folder) = (recorder.record(), tempfile::tempdir().unwrap());
        let (path, size) = (folder.path().join("game.json"), record.to_json().len());
        let mut output = Output::open(&path).unwrap();
        let mut write = |most| output.overwrite(|out| write_readable(record, out, most).map(drop));
        write(size).unwrap();
        assert!(format!("{:#}", write(size - 1).unwrap_err()).contains("could not be read back"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), record.to_json());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1, "no draft is left");
    }
}
