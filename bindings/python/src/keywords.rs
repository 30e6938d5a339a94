//! The keywords of one call, which are the command's flags.

use std::num::{NonZeroU8, NonZeroU32};

use mokepon_core::analysis::Effort;
use mokepon_core::{NamedSetup, UnknownName, limits};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::argument::Argument;
use crate::errors::Error;

pub type Given<'py> = Bound<'py, PyDict>;

pub struct Keywords<'py> {
    pub py: Python<'py>,
    given: Option<Given<'py>>,
    known: Vec<&'static str>,
}

impl<'py> Keywords<'py> {
    pub fn new(py: Python<'py>, given: Option<&Given<'py>>) -> Self {
        Self { py, given: given.cloned(), known: Vec::new() }
    }

    /// Reads a keyword, unless it is missing or `None`.
    pub fn read<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&Argument<'py>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        self.known.push(name);
        let value = self.given.as_ref().map(|given| given.get_item(name)).transpose()?.flatten();
        value.filter(|it| !it.is_none()).map(|value| read(&Argument { name, value })).transpose()
    }

    /// Refuses a keyword that has not been read.
    pub fn finish(self) -> PyResult<()> {
        let mut names = self.given.iter().flat_map(|given| given.keys()).map(|it| it.to_string());
        names.find(|name| !self.known.contains(&name.as_str())).map_or(Ok(()), |name| {
            Err(PyTypeError::new_err(UnknownName::new("keyword", &name, self.known).to_string()))
        })
    }

    pub fn flag(&mut self, name: &'static str) -> PyResult<bool> {
        Ok(self.read(name, Argument::flag)?.unwrap_or(false))
    }

    /// The seed that was given, or a fresh one, which every result names.
    pub fn seed(&mut self) -> PyResult<u64> {
        match self.read("seed", Argument::dice_number)? {
            Some(seed) => Ok(seed),
            None => self.py.import("secrets")?.call_method1("randbits", (64,))?.extract(),
        }
    }

    pub fn battle_number(&mut self) -> PyResult<u64> {
        Ok(self.read("battle", Argument::dice_number)?.unwrap_or(0))
    }

    pub fn lineup(&mut self, name: &'static str) -> PyResult<Option<String>> {
        self.read(name, |it| Ok(it.texts("a name, or a list of names")?.join(",")))
    }

    pub fn setup(&mut self) -> PyResult<NamedSetup> {
        let (player, enemy) = (self.lineup("player")?, self.lineup("enemy")?);
        let terrain = self.read("terrain", |it| it.text("a terrain's name"))?;
        Ok(NamedSetup { player, enemy, terrain, ..self.terms()? })
    }

    /// The part of a set-up that every matchup of a run can share.
    pub fn terms(&mut self) -> PyResult<NamedSetup> {
        let own = self.player_terms()?;
        let size = self.read("team_size", |it| it.whole(1..=limits::TEAM as u8))?;
        let enemy_items = self.items("enemy_items")?;
        Ok(NamedSetup { team_size: size.and_then(NonZeroU8::new), enemy_items, ..own })
    }

    /// The part of a set-up that an adventure has too.
    pub fn player_terms(&mut self) -> PyResult<NamedSetup> {
        let items = self.items("items")?;
        let turns = self.read("max_turns", |it| it.whole(1..=limits::TURNS))?;
        Ok(NamedSetup { items, max_turns: turns.and_then(NonZeroU32::new), ..Default::default() })
    }

    fn items(&mut self, name: &'static str) -> PyResult<Vec<String>> {
        let entries = self.read(name, Argument::assignments)?.unwrap_or_default();
        Ok(entries.iter().flat_map(|entry| entry.split(',')).map(str::to_owned).collect())
    }

    pub fn effort(&mut self) -> PyResult<Option<Effort>> {
        let battles = self.read("battles", |it| it.whole(1..=u64::MAX))?.map(Effort::Battles);
        match (battles, self.read("precision", |it| it.figure(Effort::precision))?) {
            (Some(_), Some(_)) => Err(Error::new_err("give battles or precision, not both")),
            (battles, precision) => Ok(battles.or(precision)),
        }
    }

    pub fn threads(&mut self) -> PyResult<usize> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Ok(self.read("threads", |it| it.whole(1..=1024_u16))?.map_or_else(cores, usize::from))
    }

    /// Whether to keep off the vector path.
    pub fn is_general(&mut self) -> PyResult<bool> {
        Ok(self.read("engine", |it| it.choice(&[("auto", false), ("general", true)]))?
            == Some(true))
    }
}
