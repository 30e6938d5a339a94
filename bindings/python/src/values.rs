//! Results and pickles, by way of the JSON that the command prints.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::errors::{blame, refuse};

pub type Value<'py> = PyResult<Bound<'py, PyAny>>;

pub fn to_json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(refuse)
}

pub fn from_json<'py>(py: Python<'py>, json: &str) -> Value<'py> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((json,))
}

pub fn to_python<'py>(py: Python<'py>, value: &impl Serialize) -> Value<'py> {
    from_json(py, &to_json(value)?)
}

pub fn unpickle<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_json::from_str(json).map_err(blame("the pickle is damaged"))
}
