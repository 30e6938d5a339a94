//! Observations and actions as numpy arrays.

use mokepon_core::environment::{Encoding, Observations};
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::Error;

pub type Row<'py, T> = Bound<'py, PyArray1<T>>;
pub type Rows<'py, T> = Bound<'py, PyArray2<T>>;

/// The observations and the masks, with a row for each battle.
pub fn rows<'py>(
    py: Python<'py>,
    encoding: &Encoding,
    seen: Observations,
) -> PyResult<(Rows<'py, f32>, Rows<'py, bool>)> {
    let (features, actions) = (encoding.features().len(), encoding.actions().len());
    let battles = seen.masks.len() / actions;
    Ok((
        seen.features.into_pyarray(py).reshape([battles, features])?,
        seen.masks.into_pyarray(py).reshape([battles, actions])?,
    ))
}

/// One action's number for each of `count` battles, from anything that numpy reads as that.
pub fn action_numbers(given: &Bound<PyAny>, count: usize) -> PyResult<Vec<i64>> {
    let wanted = || format!("the actions must be whole numbers in an array of shape ({count},)");
    let array = match given.cast::<PyUntypedArray>() {
        Ok(array) => array.clone(),
        Err(_) => given.py().import("numpy")?.call_method1("asarray", (given,))?.cast_into()?,
    };
    if !matches!(array.dtype().kind(), b'i' | b'u') {
        return Err(PyTypeError::new_err(format!("{}, not of type {}", wanted(), array.dtype())));
    }
    if array.shape() != [count] {
        return Err(Error::new_err(format!("{}, not {}", wanted(), array.getattr("shape")?)));
    }
    // The copy is aligned and in order, whatever the original was.
    let numbers = array.call_method1("astype", ("int64",))?.cast_into::<PyArray1<i64>>()?;
    Ok(numbers.to_vec()?)
}
