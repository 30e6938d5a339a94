//! Keeping every move of a game in its record's file, at a cost in step with the game.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use mokepon_core::record::{Padding, Record};

use super::interrupt::{self, lock};
use super::{Content, Output, keep, name};
use crate::output;

/// The bytes that may go on writing the whole record after every move. Later moves are added to
/// the file in place, and its log catches up from time to time and at the end.
const ALLOWANCE: usize = 4 << 20;

/// A record's file, for as long as its game is played.
pub struct Save(Arc<Mutex<Saving>>);

struct Saving {
    output: Output,
    /// A copy, since a signal has it written while the game waits for a move.
    record: Record,
    written: usize,
    state: FileState,
}

enum FileState {
    Behind,
    Whole,
    Growing(Padding),
}

impl Save {
    pub fn start(output: Output, record: &Record) -> Result<Self> {
        output.keep_loss(Content::Record(record))?;
        let saving =
            Saving { output, record: record.clone(), written: 0, state: FileState::Behind };
        let saving = Arc::new(Mutex::new(saving));
        let save = Self(Arc::clone(&saving));
        interrupt::before_ending(move |end| {
            // Held to the end, so that no later move is shown as made.
            let mut saving = lock(&saving);
            saving.write_whole().unwrap_or_else(|error| output::tell_error(&error));
            end();
        });
        save.update(record).map(|()| save)
    }

    /// Takes in the moves that have been made since the last call.
    pub fn update(&self, record: &Record) -> Result<()> {
        let saving = &mut *lock(&self.0);
        saving.record.catch_up(record);
        let before = std::mem::replace(&mut saving.state, FileState::Behind);
        // A stream cannot be rewritten, so it gets the record once, at the end.
        let Some(file) = saving.output.file() else { return Ok(()) };
        if let FileState::Growing(mut padding) = before
            && let Some((at, text)) = padding.add(record)
            && !file.was_changed()
            && file.amend(at, &text).is_ok()
        {
            saving.state = FileState::Growing(padding);
        } else if saving.written < ALLOWANCE {
            saving.write_whole()?;
        } else {
            let (json, padding) = record.to_growing_json();
            saving.write(&json, FileState::Growing(padding))?;
        }
        Ok(())
    }

    /// Leaves an ordinary record. Returns the file that it can be resumed from, unless it is a stream.
    pub fn finish(self) -> Result<Option<PathBuf>> {
        let mut saving = lock(&self.0);
        saving.write_whole()?;
        Ok((!saving.output.is_stream()).then(|| saving.output.path().to_owned()))
    }
}

impl Saving {
    fn write_whole(&mut self) -> Result<()> {
        match self.state {
            FileState::Whole => Ok(()),
            FileState::Behind | FileState::Growing(_) => {
                self.write(&self.record.to_json(), FileState::Whole)
            }
        }
    }

    fn write(&mut self, json: &str, state: FileState) -> Result<()> {
        if self.output.file().is_some_and(|file| file.was_changed()) {
            let spare = keep::spare_name(self.output.path(), |_| false);
            output::warn(format_args!(
                "another program has changed {}, so this game is now saved in {}",
                name(self.output.path()),
                name(&spare)
            ));
            self.output = Output::open(&spare)?;
        }
        self.output.overwrite_record(json)?;
        (self.written, self.state) = (self.written.saturating_add(json.len()), state);
        Ok(())
    }
}
