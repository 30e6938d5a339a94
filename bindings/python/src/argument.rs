//! One argument, read as some kind of value, with an error that says what was wanted.

use std::fmt::Display;
use std::ops::RangeInclusive;

use mokepon_core::Side;
use mokepon_rules::prose::grouped;
use mokepon_rules::text::{keyword, quote};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyList, PyMapping, PyString, PyTuple};

use crate::errors::{Error, blame};

pub struct Argument<'py> {
    pub name: &'static str,
    pub value: Bound<'py, PyAny>,
}

impl<'py> Argument<'py> {
    pub fn new(name: &'static str, value: &Bound<'py, PyAny>) -> Self {
        Self { name, value: value.clone() }
    }

    pub fn wrong_type(&self, wanted: impl Display) -> PyErr {
        let found = self.value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
        PyTypeError::new_err(format!("{} takes {wanted}, not {found}", self.name))
    }

    pub fn as_text(&self) -> PyResult<Option<String>> {
        self.value.cast::<PyString>().ok().map(|text| Ok(text.to_cow()?.into_owned())).transpose()
    }

    pub fn text(&self, wanted: &str) -> PyResult<String> {
        self.as_text()?.ok_or_else(|| self.wrong_type(wanted))
    }

    pub fn flag(&self) -> PyResult<bool> {
        self.value.extract().map_err(|_| self.wrong_type("True or False"))
    }

    /// Any integer but a bool. One too large for the type is the type's largest.
    pub fn as_integer(&self) -> Option<i128> {
        match self.value.extract() {
            _ if self.value.is_instance_of::<PyBool>() => None,
            Err(why) if PyErr::is_instance_of::<PyOverflowError>(&why, self.value.py()) => {
                Some(i128::MAX)
            }
            number => number.ok(),
        }
    }

    pub fn whole<T>(&self, range: RangeInclusive<T>) -> PyResult<T>
    where
        T: TryFrom<i128> + Into<u64> + PartialOrd + Copy,
    {
        let wanted = || {
            let [low, high] = [range.start(), range.end()].map(|&end| grouped(end.into()));
            format!("a whole number from {low} to {high}")
        };
        let number = self.as_integer().ok_or_else(|| self.wrong_type(wanted()))?;
        T::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let given = self.value.str().map(|it| it.to_string()).unwrap_or_default();
            Error::new_err(format!("{} takes {}, not {}", self.name, wanted(), quote(&given)))
        })
    }

    /// A seed or a battle's number, which the JSON gives as a string.
    pub fn dice_number(&self) -> PyResult<u64> {
        self.as_text()?
            .and_then(|text| text.parse().ok())
            .map_or_else(|| self.whole(0..=u64::MAX), Ok)
    }

    /// A number, or text such as `0.5%`, for one of the core's own parsers.
    pub fn figure<T>(&self, parse: fn(&str) -> Result<T, &'static str>) -> PyResult<T> {
        let text = self.as_scalar()?.ok_or_else(|| self.wrong_type("a number"))?;
        parse(&text).map_err(blame(self.name))
    }

    pub fn choice<T: Copy>(&self, words: &[(&str, T)]) -> PyResult<T> {
        let names: Vec<_> = words.iter().map(|(word, _)| format!("'{word}'")).collect();
        let word = self.text(&names.join(" or "))?;
        keyword("choice", &word, words).map_err(blame(self.name))
    }

    pub fn side(&self) -> PyResult<Side> {
        self.choice(&[("player", Side::Player), ("enemy", Side::Enemy)])
    }

    /// The elements of a list or a tuple, or else the value alone.
    pub fn each(&self) -> PyResult<Vec<Self>> {
        let element = |value: PyResult<_>| Ok(Self { name: self.name, value: value? });
        match self.value.is_instance_of::<PyList>() || self.value.is_instance_of::<PyTuple>() {
            true => self.value.try_iter()?.map(element).collect(),
            false => Ok(vec![Self::new(self.name, &self.value)]),
        }
    }

    /// The keys and values of a mapping, if it is one.
    pub fn entries(&self) -> PyResult<Option<Vec<(String, Self)>>> {
        let Ok(mapping) = self.value.cast::<PyMapping>() else { return Ok(None) };
        let entry = |item: Bound<'py, PyAny>| {
            let (key, value): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
            Ok((Self::new(self.name, &key).text("str keys")?, Self::new(self.name, &value)))
        };
        mapping.items()?.iter().map(entry).collect::<PyResult<_>>().map(Some)
    }

    pub fn texts(&self, wanted: &str) -> PyResult<Vec<String>> {
        self.each()?.iter().map(|element| element.text(wanted)).collect()
    }

    /// Each `KEY=VALUE` of a dict, a list or a str.
    pub fn assignments(&self) -> PyResult<Vec<String>> {
        let Some(entries) = self.entries()? else {
            return self.texts("a dict, or 'KEY=VALUE' strings");
        };
        let written = |part: &Self| {
            part.as_scalar()?.ok_or_else(|| part.wrong_type("values that are text or numbers"))
        };
        let assignment = |(key, value): &(String, Self)| {
            let parts = value.each()?.iter().map(written).collect::<PyResult<Vec<_>>>()?;
            Ok(format!("{key}={}", parts.join(" | ")))
        };
        entries.iter().map(assignment).collect()
    }

    /// A single value as a data file writes it.
    fn as_scalar(&self) -> PyResult<Option<String>> {
        Ok(match self.value.extract::<bool>() {
            Ok(flag) => Some(flag.to_string()),
            _ if self.value.is_none() => Some(String::new()),
            _ if self.as_integer().is_some() || self.value.is_instance_of::<PyFloat>() => {
                Some(self.value.str()?.to_string())
            }
            _ => self.as_text()?,
        })
    }
}
