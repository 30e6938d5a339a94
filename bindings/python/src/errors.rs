//! The core's errors as Python's.

use std::ffi::CString;

use mokepon_core::analysis::{RunError, TuneError};
use mokepon_core::environment::StepError;
use mokepon_core::{BatchError, ChooseError, Diagnostic, LoadError, PolicyError};
pub use mokepon_rules::prose::told;
use pyo3::create_exception;
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;

use crate::values;

create_exception!(mokepon, Error, PyValueError, "What the command would refuse, in its words.");
create_exception!(mokepon, DataError, Error, "Data that makes no game; see `diagnostics`.");
create_exception!(mokepon, LogError, Error, "A log that cannot all be checked; see `results`.");
create_exception!(mokepon, IllegalAction, Error, "An action that the rules refuse.");
create_exception!(mokepon, DataWarning, PyUserWarning, "Data that loads, perhaps not as meant.");

pub fn refuse(error: impl std::error::Error) -> PyErr {
    Error::new_err(told(&error))
}

/// Blames a keyword for an error, as the command blames a flag.
pub fn blame<E: std::fmt::Display>(keyword: &str) -> impl Fn(E) -> PyErr {
    move |why| Error::new_err(format!("{keyword}: {why}"))
}

pub fn with_attribute(error: PyErr, name: &str, value: &impl serde::Serialize) -> PyErr {
    let set = |py: Python| error.value(py).setattr(name, values::to_python(py, value)?);
    Python::attach(set).err().unwrap_or(error)
}

pub fn bad_data(error: LoadError) -> PyErr {
    let lines: Vec<_> =
        Diagnostic::grouped(&error.diagnostics).iter().map(|it| it.to_string()).collect();
    with_attribute(DataError::new_err(lines.join("\n")), "diagnostics", &error.diagnostics)
}

pub fn warn(py: Python, diagnostics: &[Diagnostic]) -> PyResult<()> {
    Diagnostic::grouped(diagnostics).iter().try_for_each(|it| note(py, it.to_string()))
}

/// What the command would say as a warning or a note.
pub fn note(py: Python, text: String) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<DataWarning>(), &CString::new(text)?, 1)
}

/// An error of play, which may be an illegal action.
pub trait PlayError: std::error::Error + Sized {
    fn is_illegal(&self) -> bool;

    fn raise(self) -> PyErr {
        if self.is_illegal() { IllegalAction::new_err(told(&self)) } else { refuse(self) }
    }
}

impl PlayError for ChooseError {
    fn is_illegal(&self) -> bool {
        matches!(self, Self::Refused(_) | Self::Policy(PolicyError::Illegal { .. }))
    }
}

impl PlayError for RunError {
    fn is_illegal(&self) -> bool {
        matches!(self, Self::Battle(BatchError { cause, .. }) | Self::Matchup { cause, .. } if cause.is_illegal())
    }
}

impl PlayError for StepError {
    fn is_illegal(&self) -> bool {
        matches!(self, Self::Illegal { .. })
            || matches!(self, Self::Opponent(why) if why.is_illegal())
    }
}

pub fn bad_tuning(error: TuneError) -> PyErr {
    match error {
        TuneError::Load(error) => bad_data(error),
        TuneError::Run(error) => error.raise(),
        error => refuse(error),
    }
}
