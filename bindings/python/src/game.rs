//! The class `Game`.

use std::sync::Arc;

use mokepon_core::catalogue::{Catalogue, Kind};
use mokepon_core::{Lessons, Source, limits};
use mokepon_rules::load::{CheckReport, Recipe};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::adventure::Adventure;
use crate::argument::Argument;
use crate::battle::Battle;
use crate::errors::{self, blame, refuse};
use crate::keywords::{Given, Keywords};
use crate::rules::{self, Origin, Rules};
use crate::runner::run;
use crate::sources::File;
use crate::values::{self, Value};
use crate::{analysis, logs, simulate, sources};

/// A game's rules and roster, loaded and checked. It never changes.
///
/// `data` is a bundled pack's name, a path, or the text or bytes of a data file or of a table of
/// creatures. `patch` lays more of those on top, or house rules by name, and `set` single keys.
/// `lessons` is the path or the bytes of what `learn` gave for the same data.
/// The keywords of each method are the flags of the command with its name: `seed`, `player`,
/// `enemy`, `terrain`, `team_size`, `items`, `enemy_items`, `max_turns`, `policy`, `enemy_policy`
/// and its own. The type stubs list them, and so does the error at a wrong one.
#[pyclass(module = "mokepon", frozen)]
pub struct Game(pub Arc<Rules>);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (data = None, **keywords))]
    fn new<'py>(
        py: Python<'py>,
        data: Option<&Bound<'py, PyAny>>,
        keywords: Option<&Given<'py>>,
    ) -> PyResult<Self> {
        let mut recipe = match data.map(|data| (data, data.cast::<Self>())) {
            None => Recipe::default(),
            Some((_, Ok(game))) if keywords.is_none() => {
                return Ok(Self(Arc::clone(&game.get().0)));
            }
            Some((_, Ok(game))) => game.get().0.origin.recipe.clone(),
            Some((data, Err(_))) => {
                let data = sources::source(&Argument::new("data", data), Source::pack)?;
                Recipe { data: Some(data), ..Recipe::default() }
            }
        };
        let mut keywords = Keywords::new(py, keywords);
        for patch in keywords.read("patch", Argument::each)?.unwrap_or_default() {
            recipe.patches.push(sources::source(&patch, Source::house_rule)?);
        }
        recipe.sets.extend(keywords.read("set", Argument::assignments)?.unwrap_or_default());
        let lessons = keywords.read("lessons", |it| File::named(it)?.read(Lessons::MOST_BYTES))?;
        keywords.finish()?;
        let loaded = py.detach(|| recipe.loader().load()).map_err(errors::bad_data)?;
        errors::warn(py, &loaded.warnings)?;
        Rules::new(loaded.game, Origin { recipe, whole: None, lessons }).map(Self)
    }

    /// Plays one battle between policies or scripts. Its `log` is what the command prints.
    #[pyo3(signature = (**keywords))]
    fn simulate<'py>(&self, py: Python<'py>, keywords: Option<&Given<'py>>) -> PyResult<Battle> {
        simulate::one(&self.0, Keywords::new(py, keywords))
    }

    /// The totals of many battles, as `simulate --battles` gives them. `battles` is a number, or a
    /// range of battle numbers. The totals of a range's parts add up to its own.
    #[pyo3(signature = (**keywords))]
    fn tally<'py>(&self, py: Python<'py>, keywords: Option<&Given<'py>>) -> Value<'py> {
        simulate::many(&self.0, Keywords::new(py, keywords))
    }

    /// Starts a battle in which you take a side, or both.
    #[pyo3(signature = (**keywords))]
    fn battle<'py>(&self, py: Python<'py>, keywords: Option<&Given<'py>>) -> PyResult<Battle> {
        simulate::start(&self.0, Keywords::new(py, keywords))
    }

    /// Starts a walk over the game's map.
    #[pyo3(signature = (**keywords))]
    fn adventure<'py>(
        &self,
        py: Python<'py>,
        keywords: Option<&Given<'py>>,
    ) -> PyResult<Adventure> {
        Adventure::start(&self.0, Keywords::new(py, keywords))
    }

    /// Checks a log or a record, and gives a verdict for each battle in it. `log` is its text, its
    /// bytes, or a `pathlib.Path`.
    #[pyo3(signature = (log, **keywords))]
    fn replay<'py>(&self, log: &Bound<'py, PyAny>, keywords: Option<&Given<'py>>) -> Value<'py> {
        logs::replay(&self.0, &Argument::new("log", log), Keywords::new(log.py(), keywords))
    }

    /// Says what rules a program plays. `logs` is what `replay` takes or a folder's path, or a list
    /// of those, or a dict of them by their names.
    #[pyo3(signature = (logs))]
    fn diagnose<'py>(&self, logs: &Bound<'py, PyAny>) -> Value<'py> {
        logs::diagnose(&self.0, &Argument::new("logs", logs))
    }

    /// The player's chance of winning one matchup: exact if that can be had, and else sampled.
    #[pyo3(signature = (**keywords))]
    fn odds<'py>(&self, py: Python<'py>, keywords: Option<&Given<'py>>) -> Value<'py> {
        analysis::odds(&self.0, Keywords::new(py, keywords))
    }

    /// Plays every matchup, and ranks the creatures or shows what a change does.
    #[pyo3(signature = (**keywords))]
    fn balance<'py>(&self, py: Python<'py>, keywords: Option<&Given<'py>>) -> Value<'py> {
        analysis::balance(&self.0, Keywords::new(py, keywords))
    }

    /// Finds the smallest change to the keys in `vary` that evens the creatures out.
    #[pyo3(signature = (**keywords))]
    fn tune<'py>(&self, py: Python<'py>, keywords: Option<&Given<'py>>) -> Value<'py> {
        analysis::tune(&self.0, Keywords::new(py, keywords))
    }

    /// Has `strong` learn the game, and gives that as the bytes of a file. With them as `lessons`, a
    /// later `Game` of the same data has nothing to learn. Each `seed` gives independent lessons.
    #[pyo3(signature = (**keywords))]
    fn learn<'py>(
        &self,
        py: Python<'py>,
        keywords: Option<&Given<'py>>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (Rules { game, lessons, .. }, mut keywords) = (&*self.0, Keywords::new(py, keywords));
        let size = keywords.read("team_size", |it| it.whole(1..=limits::TEAM as u8))?;
        let (seed, threads) =
            (keywords.read("seed", |it| it.whole(0..=u64::MAX))?, keywords.threads()?);
        keywords.finish()?;
        let lessons = seed.map_or_else(|| lessons.clone(), Lessons::with_seed);
        let size = size.unwrap_or(game.settings().team_size).into();
        run(py, threads, |runner| lessons.learn_for_balance(game, size, runner).map_err(refuse))?;
        Ok(PyBytes::new(py, &lessons.save(game)))
    }

    /// The game's creatures, skills, effects, items, terrains, types and teams, or only `what`.
    #[pyo3(signature = (what = None))]
    fn list<'py>(&self, py: Python<'py>, what: Option<&Bound<'py, PyAny>>) -> Value<'py> {
        let word = what.map(|it| Argument::new("what", it).text("a list's name")).transpose()?;
        let kinds = match word {
            Some(word) => vec![word.parse().map_err(blame("what"))?],
            None => Kind::used_in(&self.0.game),
        };
        values::to_python(py, &Catalogue::of(&self.0.game, &kinds))
    }

    /// Looks for what would play badly, such as a pair that cannot hurt each other.
    fn check<'py>(&self, py: Python<'py>) -> Value<'py> {
        values::to_python(py, &py.detach(|| CheckReport::new(&self.0.origin.loader().check())))
    }

    /// Every key and value of the game, the classic rules and all overrides included.
    #[getter]
    fn data(&self) -> std::collections::BTreeMap<String, String> {
        self.0.game.data().clone()
    }

    /// What each number of an observation is, for teams of the game's own size.
    #[getter]
    fn feature_names(&self) -> Vec<String> {
        rules::feature_names(self.encoding())
    }

    /// The actions by their numbers, for teams of the game's own size.
    #[getter]
    fn action_names(&self) -> Vec<String> {
        self.0.action_names(self.encoding())
    }

    fn __repr__(&self) -> String {
        let name = self.0.origin.recipe.data.as_ref().map_or("classic", Source::name);
        format!("<mokepon.Game {name}, of {} creatures>", self.0.game.creatures().len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, (values::to_json(&self.0.origin)?,)))
    }

    #[staticmethod]
    fn _restore(py: Python, state: &str) -> PyResult<Self> {
        let origin: Origin = values::unpickle(state)?;
        let loaded = py.detach(|| origin.loader().load()).map_err(errors::bad_data)?;
        Rules::new(loaded.game, origin).map(Self)
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }
}

impl Game {
    fn encoding(&self) -> &mokepon_core::environment::Encoding {
        self.0.encoding(self.0.game.settings().team_size.into())
    }
}
