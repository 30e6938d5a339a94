//! Keeping what a file holds, when replacing it would lose something.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mokepon_core::record::Record;
use mokepon_core::{CommandLine, Lessons};
use mokepon_rules::seal;

use super::replace::Replaceable;
use super::{cannot_read, name};
use crate::output;

/// What is about to be written.
#[derive(Clone, Copy)]
pub enum Content<'a> {
    /// A patch or a page, which ends in a seal.
    Text(&'a str),
    Record(&'a Record),
    /// What `strong` has learnt.
    Lessons(&'a [u8]),
}

/// A file's content that its successor does not make up for.
pub struct Loss {
    content: Vec<u8>,
    /// The game that it is the record of, if that can be resumed.
    unfinished: Option<Record>,
}

impl Loss {
    /// Nothing is lost with an empty file, the unedited text of the same command, lessons that give way
    /// to lessons, or a record that is replaced by another and whose game is finished or goes on in that
    /// one.
    pub(super) fn of(path: &Path, successor: Option<Content>) -> Result<Option<Self>> {
        let content = match fs::read(path) {
            Err(_) if !path.exists() => return Ok(None),
            read => read.with_context(|| cannot_read(path))?,
        };
        let record = Record::from_bytes(&content).ok();
        let now = record.and_then(|it| it.resume(&it.loader().load().ok()?.game).ok());
        let is_superseded = match (successor, &now) {
            (Some(Content::Text(new)), _) => {
                str::from_utf8(&content).is_ok_and(|old| seal::supersedes(new, old))
            }
            (Some(Content::Lessons(_)), _) => content.starts_with(Lessons::HEADING),
            (Some(Content::Record(new)), Some(old)) if new.continues(old.record()) => true,
            (_, old) => old.as_ref().is_some_and(|old| old.to_act().is_none()),
        };
        let unfinished = now.filter(|now| now.to_act().is_some()).map(|now| now.into_record());
        Ok((!is_superseded && !content.is_empty()).then_some(Self { content, unfinished }))
    }

    /// The command that goes on with the game, if it is an unfinished one that is saved at `path`.
    pub fn resume_command(&self, path: &Path) -> Option<CommandLine> {
        Some(self.unfinished.as_ref()?.resume_command(&path.to_string_lossy()))
    }

    /// Copies the file to a spare name, and says so.
    pub(super) fn keep(&self, path: &Path) -> Result<()> {
        // A command that is repeated makes one copy, and not one each time.
        let spare = spare_name(path, |spare| {
            spare.metadata().is_ok_and(|found| found.len() == self.content.len() as u64)
                && fs::read(spare).is_ok_and(|found| found == self.content)
        });
        let (from, to) = (name(path), name(&spare));
        if !spare.exists() {
            let copied = Replaceable::open(spare.clone()).and_then(|mut copy| {
                copy.replace(Some(path), |mut file| file.write_all(&self.content))
            });
            copied.with_context(|| format!("cannot keep what {from} holds in {to}"))?;
        }
        output::warn(match self.resume_command(&spare) {
            Some(resume) => {
                format!(
                    "{from} held an unfinished game, which is now in {to}; go on with `{resume}`"
                )
            }
            None => {
                format!("{from} held something else, or was edited; its content is now in {to}")
            }
        });
        Ok(())
    }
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
