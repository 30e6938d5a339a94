//! Files, given by path or by content, and folders of logs.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use mokepon_core::diagnose::Logs;
use mokepon_core::{Source, UnknownName, limits};
use mokepon_rules::text::printable;
use pyo3::exceptions::PyFileNotFoundError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::argument::Argument;
use crate::errors::bad_data;

/// A file's content, and its path if it has one.
pub struct File {
    pub path: Option<String>,
    pub bytes: Vec<u8>,
}

impl File {
    /// A str or bytes is the content, and a path object names it. Of that at most one byte more than
    /// `most` is read, which is enough for the core to refuse it.
    pub fn read(argument: &Argument, most: usize) -> PyResult<Self> {
        if let Some(text) = argument.as_text()? {
            return Ok(Self { path: None, bytes: text.into_bytes() });
        }
        if let Ok(bytes) = argument.value.cast::<PyBytes>() {
            return Ok(Self { path: None, bytes: bytes.as_bytes().to_vec() });
        }
        let path = argument.value.extract::<PathBuf>();
        Self::at(&path.map_err(|_| argument.wrong_type("a str, bytes or a path"))?, most)
    }

    /// As [`read`](Self::read), for a file that is no text, so a str is its path.
    pub fn named(argument: &Argument, most: usize) -> PyResult<Self> {
        match argument.as_text()? {
            Some(path) => Self::at(Path::new(&path), most),
            None => Self::read(argument, most),
        }
    }

    fn at(path: &Path, most: usize) -> PyResult<Self> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes))
            .map_err(|why| cannot_read(path, &why))?;
        Ok(Self { path: Some(name(path)), bytes })
    }
}

/// A log, or a folder with the paths of its files at every depth.
pub enum LogSource {
    File(File),
    Folder(PathBuf, Vec<PathBuf>),
}

impl LogSource {
    pub fn read(argument: &Argument, most: usize) -> PyResult<Self> {
        let value = &argument.value;
        let is_content = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
        match value.extract::<PathBuf>() {
            Ok(path) if !is_content && path.is_dir() => {
                let files = Logs::files_in(&path).map_err(|why| cannot_read(&path, &why.into()))?;
                Ok(Self::Folder(path, files))
            }
            _ => File::read(argument, most).map(Self::File),
        }
    }

    pub fn path(&self) -> Option<String> {
        match self {
            Self::File(file) => file.path.clone(),
            Self::Folder(path, _) => Some(name(path)),
        }
    }
}

fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn cannot_read(path: &Path, why: &io::Error) -> io::Error {
    io::Error::new(why.kind(), format!("cannot read {}: {why}", name(path)))
}

/// Game data. A str of one line is a bundled name or a path, as on the command line.
pub fn source(
    argument: &Argument,
    bundled: fn(&str) -> Result<Source, UnknownName>,
) -> PyResult<Source> {
    let file = match argument.as_text()?.filter(|text| !text.contains('\n')) {
        None => File::read(argument, limits::DATA_BYTES)?,
        Some(name) => match bundled(&name) {
            Ok(source) => return Ok(source),
            Err(unknown) if !Path::new(&name).exists() && !name.contains(['.', '/', '\\']) => {
                let name = printable(&name);
                let why = format!("there is no file `{name}`, and {unknown}");
                return Err(PyFileNotFoundError::new_err(why));
            }
            Err(_) => File::at(Path::new(&name), limits::DATA_BYTES)?,
        },
    };
    let name = file.path.unwrap_or_else(|| format!("<{}>", argument.name));
    Source::decode(&name, &file.bytes).map_err(bad_data)
}
