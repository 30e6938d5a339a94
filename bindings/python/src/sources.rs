//! Files, given by path or by content.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use mokepon_core::{Source, UnknownName, limits};
use mokepon_rules::text::printable;
use pyo3::exceptions::PyFileNotFoundError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::argument::Argument;
use crate::errors::bad_data;

/// A file as it was given. Where it holds logs, a path may also be a folder's.
pub enum File {
    Content(Vec<u8>),
    Path(PathBuf),
}

impl File {
    /// A str or bytes is the content, and a path object names it.
    pub fn of(argument: &Argument) -> PyResult<Self> {
        if let Some(text) = argument.as_text()? {
            return Ok(Self::Content(text.into_bytes()));
        }
        if let Ok(bytes) = argument.value.cast::<PyBytes>() {
            return Ok(Self::Content(bytes.as_bytes().to_vec()));
        }
        let path = argument.value.extract().map(Self::Path);
        path.map_err(|_| argument.wrong_type("a str, bytes or a path"))
    }

    /// As [`of`](Self::of), for a file that is no text, so a str is its path.
    pub fn named(argument: &Argument) -> PyResult<Self> {
        argument.as_text()?.map_or_else(|| Self::of(argument), |it| Ok(Self::Path(it.into())))
    }

    pub fn name(&self) -> Option<String> {
        if let Self::Path(path) = self { Some(name(path)) } else { None }
    }

    /// From a path at most one byte more than `most` is read, which is enough for the core to refuse it.
    pub fn read(self, most: usize) -> PyResult<Vec<u8>> {
        let (path, mut bytes) = match self {
            Self::Content(bytes) => return Ok(bytes),
            Self::Path(path) => (path, Vec::new()),
        };
        std::fs::File::open(&path)
            .and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes))
            .map_err(|why| cannot_read(&path, &why))?;
        Ok(bytes)
    }
}

fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub fn cannot_read(path: &Path, why: &io::Error) -> io::Error {
    io::Error::new(why.kind(), format!("cannot read {}: {why}", name(path)))
}

/// Game data. A str of one line is a bundled name or a path, as on the command line.
pub fn source(
    argument: &Argument,
    bundled: fn(&str) -> Result<Source, UnknownName>,
) -> PyResult<Source> {
    let file = match argument.as_text()?.filter(|text| !text.contains('\n')) {
        None => File::of(argument)?,
        Some(name) => match bundled(&name) {
            Ok(source) => return Ok(source),
            Err(unknown) if !Path::new(&name).exists() && !name.contains(['.', '/', '\\']) => {
                let name = printable(&name);
                let why = format!("there is no file `{name}`, and {unknown}");
                return Err(PyFileNotFoundError::new_err(why));
            }
            Err(_) => File::Path(name.into()),
        },
    };
    let name = file.name().unwrap_or_else(|| format!("<{}>", argument.name));
    Source::decode(&name, &file.read(limits::DATA_BYTES)?).map_err(bad_data)
}
