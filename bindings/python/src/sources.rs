//! Files, given by path or by content.

use std::io::Read;
use std::path::{Path, PathBuf};

use mokepon_core::text::printable;
use mokepon_core::{Source, UnknownName, limits};
use pyo3::exceptions::PyFileNotFoundError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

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

    fn at(path: &Path, most: usize) -> PyResult<Self> {
        let (name, mut bytes) = (printable(&path.to_string_lossy()), Vec::new());
        std::fs::File::open(path)
            .and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes))
            .map_err(|why| std::io::Error::new(why.kind(), format!("cannot read {name}: {why}")))?;
        Ok(Self { path: Some(name), bytes })
    }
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
