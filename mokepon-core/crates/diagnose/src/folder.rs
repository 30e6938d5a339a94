//! Which of a folder's files are logs.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use aho_corasick::AhoCorasick;
use mokepon_replay::phrase::tidy;
use mokepon_replay::read::Lines;
use mokepon_replay::{LogReader, ReadError};
use mokepon_rules::game::Game;
use mokepon_rules::limits;
use mokepon_rules::text::{self, DecodeError, printable};

use super::logs::Logs;

/// In a folder with a `.log` file, a file with another ending is a log only if it opens a battle.
const LOG_ENDINGS: &str = "log txt out text";
/// A program's source and data hold its messages and its creatures' names, and are no logs.
const PROGRAM_ENDINGS: &str = "java class jar kt py c cpp h cs js ts rs exe";
/// An editor's backup would count its battles twice.
const OTHER_ENDINGS: &str =
    "zip game properties rules patch md xml json gradle png csv tsv bak log~";
const PIECE: usize = 64 << 10;

/// Why a folder gives a program no [`Logs`]: it has none, or too much.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FolderError(String);

/// How much a text is like a log.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    None,
    /// As a log in a program's own words does.
    NamesCreature,
    OpensBattle,
}

#[derive(Debug, thiserror::Error)]
enum Reason {
    #[error("it cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("no line opens a battle")]
    NoBattle,
    #[error("no line opens a battle in the game's words, and {}", ReadError::TooLarge)]
    NoRoom,
}

impl Logs {
    /// Whether a file's name says that it is a program, or its source.
    #[doc(hidden)]
    pub fn is_program(path: &Path) -> bool {
        ends_in(path, PROGRAM_ENDINGS)
    }

    /// The files at every depth of a folder, without the hidden ones.
    #[cfg(feature = "folders")]
    pub fn files_in(folder: &Path) -> walkdir::Result<Vec<PathBuf>> {
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_hidden(entry.file_name());
        let entries = walkdir::WalkDir::new(folder).into_iter().filter_entry(is_shown);
        let paths = entries.map(|entry| entry.map(walkdir::DirEntry::into_path));
        paths.filter(|path| path.as_ref().map_or(true, |path| path.is_file())).collect()
    }

    /// Adds the logs of `game` among `files`, which are the paths of the files at every depth of
    /// `folder`, in any order. `open` gives a file's bytes, and may be asked for them twice.
    ///
    /// What is no log is passed over whatever its size, and the diagnosis names it as unread.
    pub fn add_folder<R: Read>(
        &mut self,
        game: &Game,
        folder: &Path,
        mut files: Vec<PathBuf>,
        mut open: impl FnMut(&Path) -> io::Result<R>,
    ) -> Result<(), FolderError> {
        let name = |path: &Path| printable(&path.to_string_lossy());
        let is_shown =
            |path: &Path| !path.strip_prefix(folder).unwrap_or(path).iter().any(is_hidden);
        files.retain(|path| {
            is_shown(path) && !Self::is_program(path) && !ends_in(path, OTHER_ENDINGS)
        });
        files.sort();
        let reader = LogReader::new(game);
        let creatures =
            AhoCorasick::new(game.creatures().map(|id| tidy(&game[id].name).to_lowercase()));
        let names_creature =
            |line: &str| creatures.iter().all(|it| it.is_match(&line.to_lowercase()));
        let likeness = |line: &str| match reader.opens_battle(line) {
            true => Likeness::OpensBattle,
            false if names_creature(line) => Likeness::NamesCreature,
            false => Likeness::None,
        };
        let mut open = |path| open(path).map(|it| it.take(limits::PROGRAM_LOGS as u64 + 1));
        let mut skimmed = |path| skim(open(path)?, &likeness);
        let mut found: Vec<_> = files.iter().map(|path| (path, skimmed(path))).collect();
        if files.iter().any(|path| ends_in(path, "log")) {
            found.retain(|(path, found)| {
                ends_in(path, LOG_ENDINGS)
                    || path.extension().is_none()
                    || matches!(found, Ok((Likeness::OpensBattle, _)))
            });
        }

        // The sure logs have the first claim on the room.
        let mut spare = self.room();
        for (path, found) in &found {
            if let Ok((Likeness::OpensBattle, size)) = *found {
                let too_large = || FolderError(format!("{}: {}", name(path), ReadError::TooLarge));
                spare = spare.checked_sub(size).ok_or_else(too_large)?;
            }
        }
        // Where nothing is like a log, the diagnosis is left to say so.
        let has_log =
            found.iter().any(|(_, found)| found.as_ref().is_ok_and(|it| it.0 > Likeness::None));
        let before = self.files.len();
        for (path, found) in found {
            let is_sure = matches!(found, Ok((Likeness::OpensBattle, _)));
            let added = found.and_then(|(likeness, size)| {
                match likeness {
                    Likeness::OpensBattle => {}
                    Likeness::None if has_log => return Err(Reason::NoBattle),
                    _ => spare = spare.checked_sub(size).ok_or(Reason::NoRoom)?,
                }
                let mut bytes = Vec::new();
                open(path)?.read_to_end(&mut bytes)?;
                Ok(self.add(&name(path), &bytes)?)
            });
            match added.map_err(|why| format!("{}: {why}", name(path))) {
                // A verdict without it could hide the program's fault.
                Err(why) if is_sure => return Err(FolderError(why)),
                added => self.passed_over.extend(added.err()),
            }
        }
        match self.passed_over.last() {
            _ if self.files.len() > before => Ok(()),
            Some(why) if !files.is_empty() => Err(FolderError(why.clone())),
            _ => Err(FolderError(format!("{}: this folder holds no logs", name(folder)))),
        }
    }
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

fn ends_in(path: &Path, endings: &str) -> bool {
    let is_own = |ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    endings.split(' ').any(is_own)
}

/// A file's likeness and size, in little memory.
fn skim(mut file: impl Read, rate: &dyn Fn(&str) -> Likeness) -> Result<(Likeness, usize), Reason> {
    let (mut best, mut size, mut lines) = (Likeness::None, 0, Lines::default());
    let mut start: Vec<u8> = Vec::new();
    loop {
        let (mut piece, mut found) = (Vec::new(), Vec::new());
        size += file.by_ref().take(PIECE as u64).read_to_end(&mut piece)?;
        if best < Likeness::OpensBattle {
            start.extend(piece.iter().take(PIECE - start.len()));
            let is_log =
                || text::skim(&start).lines().any(|it| rate(&tidy(it)) == Likeness::OpensBattle);
            match lines.feed(&piece, piece.is_empty(), &mut found) {
                // It is a log all the same, and reading it will name the fault.
                Err(ReadError::Decode(DecodeError::Malformed { .. })) if is_log() => {
                    best = Likeness::OpensBattle
                }
                fed => fed?,
            }
            best = found.iter().map(|line| rate(&line.text)).fold(best, Ord::max);
        }
        if piece.is_empty() {
            return Ok((best, size));
        }
    }
}
