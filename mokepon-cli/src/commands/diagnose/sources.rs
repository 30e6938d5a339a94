//! The files of one program: those that are named, and the logs in the folders that are.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use mokepon_core::diagnose::{Logs, LogsError};
use walkdir::{DirEntry, WalkDir};

use crate::files;

/// In a folder with a `.log` file, only these endings, or none, are those of logs.
const LOG_ENDINGS: [&str; 4] = ["log", "txt", "out", "text"];
/// A program's source and data hold its messages and its creatures' names, and are no logs.
const OTHER_ENDINGS: [&str; 16] = [
    "java",
    "kt",
    "py",
    "class",
    "jar",
    "zip",
    "game",
    "properties",
    "rules",
    "patch",
    "md",
    "xml",
    "json",
    "gradle",
    "png",
    "csv",
];

pub struct Found {
    pub logs: Logs,
    /// The logs in folders that could not be read, and why.
    pub passed_over: Vec<String>,
}

/// `output` is a file that is about to be written, and so must be none of the logs.
pub fn read(program: &str, paths: &[PathBuf], output: Option<&Path>) -> Result<Found> {
    let mut found = Found { logs: Logs::new(program), passed_over: Vec::new() };
    for path in paths {
        if !path.is_dir() {
            ensure!(
                output.is_none_or(|output| !files::is_same(output, path)),
                "--out names one of the logs, which would be lost"
            );
            add(&mut found.logs, path)?;
            continue;
        }
        let (logs, mut added) = (logs_in(path)?, 0);
        for log in &logs {
            ensure!(
                output.is_none_or(|output| !files::is_same(output, log)),
                "--out names one of the logs, which would be lost"
            );
            match add(&mut found.logs, log) {
                Ok(()) => added += 1,
                Err(why) if why.downcast_ref() == Some(&LogsError::TooLarge) => return Err(why),
                Err(why) => found.passed_over.push(format!("{why:#}")),
            }
        }
        match found.passed_over.last() {
            _ if added > 0 => {}
            Some(why) if !logs.is_empty() => bail!("{why}"),
            _ => bail!("{}: this folder holds no logs", files::name(path)),
        }
    }
    Ok(found)
}

fn add(logs: &mut Logs, path: &Path) -> Result<()> {
    let mut bytes = Vec::new();
    let mut input = files::open(path)?.take(logs.room() as u64 + 1);
    input.read_to_end(&mut bytes).with_context(|| files::cannot_read(path))?;
    logs.add(&files::name(path), &bytes).with_context(|| files::name(path))
}

fn logs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
    let paths = entries.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<_>>>();
    let mut paths = paths.with_context(|| files::cannot_read(folder))?;
    let ends_in = |path: &PathBuf, endings: &[&str]| {
        path.extension()
            .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
    };
    paths.retain(|path| path.is_file() && !ends_in(path, &OTHER_ENDINGS));
    let is_log = |path: &PathBuf| ends_in(path, &LOG_ENDINGS) || path.extension().is_none();
    if paths.iter().any(|path| ends_in(path, &LOG_ENDINGS[..1])) {
        paths.retain(is_log);
    }
    Ok(paths)
}
