//! The files of one program: those that are named, and the logs in the folders that are.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mokepon_core::Game;
use mokepon_core::diagnose::Logs;
use walkdir::{DirEntry, WalkDir};

use crate::{files, output};

pub fn read(game: &Game, program: &str, paths: &[PathBuf]) -> Result<Logs> {
    let mut logs = Logs::new(program);
    for path in paths {
        if path.is_dir() {
            let found = files_in(path).with_context(|| files::cannot_read(path))?;
            logs.add_folder(game, path, found, |file| {
                files::mark_as_input(file);
                File::open(file)
            })?;
        } else {
            files::mark_as_input(path);
            let mut bytes = Vec::new();
            let mut input = files::open(path)?.take(logs.room() as u64 + 1);
            input.read_to_end(&mut bytes).with_context(|| files::cannot_read(path))?;
            logs.add(&files::name(path), &bytes).with_context(|| files::name(path))?;
        }
    }
    logs.notes().iter().for_each(output::note);
    Ok(logs)
}

fn files_in(folder: &Path) -> walkdir::Result<Vec<PathBuf>> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !Logs::is_hidden(entry.file_name());
    let entries = WalkDir::new(folder).into_iter().filter_entry(is_shown);
    let paths = entries.map(|entry| entry.map(DirEntry::into_path));
    paths.filter(|path| path.as_ref().map_or(true, |path| path.is_file())).collect()
}
