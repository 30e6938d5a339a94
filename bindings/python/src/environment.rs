//! The core's environment, which the Gymnasium classes dress.

use std::num::NonZeroU64;
use std::sync::Arc;

use mokepon_core::analysis::{OneThread, Runner};
use mokepon_core::environment::{
    self, Observations, OnIllegal, Progress, StepError, StepOutcome, Terms,
};
use mokepon_core::{Bot, BySide, Episode, NamedSetup, Policy, SavedEpisode};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::argument::Argument;
use crate::arrays::{self, Row, Rows};
use crate::battle::Battle;
use crate::errors::{Error, PlayError, refuse};
use crate::game::Game;
use crate::keywords::Keywords;
use crate::policy::Player;
use crate::rules::Rules;
use crate::runner::run;
use crate::values;

/// An allocation that fails would abort the process, so a step's size is bounded.
const MOST_BATTLES: u32 = 1 << 20;
const MOST_FEATURES: usize = 1 << 28;
/// A step of fewer battles than this is over before the GIL would have been of use to another.
const QUICK: usize = 64;

type Seen<'py> = (Rows<'py, f32>, Rows<'py, bool>, Row<'py, u64>);
type Payoffs<'py> = (Row<'py, f32>, Row<'py, bool>, Row<'py, bool>);
/// The places of the actions that were forfeits, each with its reason.
type Forfeits = Vec<(usize, String)>;

/// An observation, a mask, a payoff, and the reason for a forfeit.
type OneStep<'py> = (Row<'py, f32>, Row<'py, bool>, (f32, bool, bool), Option<String>);

/// A row of battles against one opponent.
#[pyclass(module = "mokepon._native")]
pub struct Environment {
    rules: Arc<Rules>,
    inner: environment::Environment,
    size: usize,
    names: Arc<NamedSetup>,
    opponent: Player,
    keywords: Py<PyDict>,
    last_asked: Option<Bot>,
}

#[pymethods]
impl Environment {
    #[new]
    fn new(game: &Game, size: &Bound<PyAny>, given: &Bound<PyDict>) -> PyResult<Self> {
        let (py, rules) = (given.py(), Arc::clone(&game.0));
        let size = Argument::new("num_envs", size).whole(1..=MOST_BATTLES)? as usize;
        let (mut keywords, mut terms) = (Keywords::new(py, Some(given)), Terms::default());
        let (names, side) = (keywords.setup()?, keywords.read("side", Argument::side)?);
        let opponent = keywords.read("opponent", |it| Player::read(it, &rules))?;
        let opponent = opponent.unwrap_or_else(|| Player::named(py, Policy::default()));
        let ways = [("forfeit", OnIllegal::Forfeit), ("raise", OnIllegal::Refuse)];
        terms.on_illegal = keywords.read("on_illegal", |it| it.choice(&ways))?.unwrap_or_default();
        terms.max_steps = keywords.read("max_episode_steps", step_limit)?.flatten();
        keywords.finish()?;
        terms.setup = Arc::new(rules.resolve(&names)?);
        (terms.side, terms.opponent) = (side.unwrap_or(terms.side), opponent.bot.clone());
        let inner = environment::Environment::new(&rules.game, terms);
        let most = MOST_FEATURES / inner.encoding().features().len();
        if size > most {
            return Err(Error::new_err(format!("num_envs can be at most {most} for this game")));
        }
        let (names, keywords) = (Arc::new(names), given.copy()?.unbind());
        Ok(Self { rules, inner, size, names, opponent, keywords, last_asked: None })
    }

    /// Starts a battle, by its seed and its number, in each place that is given one.
    fn reset(&mut self, py: Python, battles: Vec<Option<(u64, u64)>>) -> PyResult<()> {
        if battles.len() != self.size {
            return Err(Error::new_err(format!("reset takes {} places", self.size)));
        }
        let game = &self.rules.game;
        run(py, 1, |runner| self.inner.reset(game, battles, runner).map_err(PlayError::raise))
    }

    /// The observations, the masks and the battles' numbers.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Seen<'py>> {
        self.require_battles()?;
        self.arrays(py, self.inner.observe(&self.rules.game))
    }

    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
    ) -> PyResult<(Seen<'py>, Payoffs<'py>, Forfeits)> {
        let py = actions.py();
        let (step, seen) = self.advance(py, &arrays::action_numbers(actions, self.size)?)?;
        let payoffs = (
            PyArray1::from_iter(py, step.payoffs.iter().map(|it| it.reward)),
            PyArray1::from_iter(py, step.payoffs.iter().map(|it| it.terminated)),
            PyArray1::from_iter(py, step.payoffs.iter().map(|it| it.truncated)),
        );
        let forfeits = step.illegal.iter().map(|(place, why)| (*place, why.to_string()));
        Ok((self.arrays(py, seen)?, payoffs, forfeits.collect()))
    }

    /// `step` for a row of one, without the rows.
    fn step_one<'py>(&mut self, action: &Bound<'py, PyAny>) -> PyResult<OneStep<'py>> {
        let (py, action) = (action.py(), Argument::new("step", action));
        let number = action.as_integer().ok_or_else(|| action.wrong_type("an action's number"))?;
        let (step, seen) = self.advance(py, &[number])?;
        let payoff =
            (step.payoffs[0].reward, step.payoffs[0].terminated, step.payoffs[0].truncated);
        let forfeit = step.illegal.first().map(|(_, why)| why.to_string());
        Ok((seen.features.into_pyarray(py), seen.masks.into_pyarray(py), payoff, forfeit))
    }

    /// The number of the action that a policy would take in each battle.
    fn suggest<'py>(&mut self, policy: &Bound<'py, PyAny>) -> PyResult<Row<'py, i64>> {
        self.require_battles()?;
        let player = Player::read(&Argument::new("policy", policy), &self.rules)?;
        let (game, bot) = (&self.rules.game, player.instead_of(&mut self.last_asked));
        let (py, inner) = (policy.py(), &mut self.inner);
        let numbers =
            run(py, 1, |runner| inner.suggest(game, bot, runner).map_err(PlayError::raise))?;
        Ok(PyArray1::from_iter(py, numbers.into_iter().map(|number| number as i64)))
    }

    /// A copy of the battle at a place in the row.
    fn battle(&self, place: &Bound<PyAny>) -> PyResult<Battle> {
        self.require_battles()?;
        let place = Argument::new("index", place).whole(0..=self.size as u32 - 1)?;
        let (episode, mut players) =
            (self.inner.episodes()[place as usize].clone(), BySide::default());
        players[self.inner.terms().side.other()] = Some(self.opponent.clone());
        Ok(Battle::new(Arc::clone(&self.rules), Arc::clone(&self.names), episode, players))
    }

    /// The seed and the number of each battle.
    #[getter]
    fn starts(&self) -> Vec<(u64, u64)> {
        self.inner.episodes().iter().map(|it| (it.seed(), it.number())).collect()
    }

    fn __getnewargs__(&self, py: Python) -> (Game, usize, Py<PyDict>) {
        (Game(Arc::clone(&self.rules)), self.size, self.keywords.clone_ref(py))
    }

    fn __getstate__(&self) -> PyResult<String> {
        let saved = self.inner.episodes().iter().map(|episode| episode.save(&self.rules.game));
        values::to_json(&saved.zip(self.inner.progress()).collect::<Vec<_>>())
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        let (game, setup) = (&self.rules.game, &self.inner.terms().setup);
        let saved: Vec<(SavedEpisode, Progress)> = values::unpickle(state)?;
        if ![0, self.size].contains(&saved.len()) {
            return Err(Error::new_err("the pickle is of another number of battles"));
        }
        let restore = |(saved, progress): &(_, Progress)| {
            Episode::restore(game, Arc::clone(setup), saved).map(|episode| (episode, *progress))
        };
        let row: Vec<_> = saved.iter().map(restore).collect::<Result<_, _>>().map_err(refuse)?;
        self.inner.resume(row);
        Ok(())
    }
}

impl Environment {
    fn advance<N: Copy + Sync + TryInto<i128>>(
        &mut self,
        py: Python,
        numbers: &[N],
    ) -> PyResult<(StepOutcome, Observations)> {
        let is_simple =
            matches!(self.opponent.bot.built_in(), Some(Policy::Random | Policy::Greedy));
        let (game, inner) = (&self.rules.game, &mut self.inner);
        let mut step = |runner: &dyn Runner| {
            Ok((inner.step(game, numbers, runner).map_err(PlayError::raise)?, inner.observe(game)))
        };
        if is_simple && numbers.len() < QUICK { step(&OneThread) } else { run(py, 1, step) }
    }

    fn arrays<'py>(&self, py: Python<'py>, seen: Observations) -> PyResult<Seen<'py>> {
        let (features, masks) = arrays::rows(py, self.inner.encoding(), seen)?;
        let numbers = PyArray1::from_iter(py, self.inner.episodes().iter().map(Episode::number));
        Ok((features, masks, numbers))
    }

    fn require_battles(&self) -> PyResult<()> {
        if self.inner.progress().is_empty() { Err(StepError::NeedsReset.raise()) } else { Ok(()) }
    }
}

/// As in `gymnasium.make`, -1 is no limit.
fn step_limit(given: &Argument) -> PyResult<Option<NonZeroU64>> {
    match given.as_integer() {
        Some(-1) => Ok(None),
        _ => given.whole(1..=u64::MAX).map(NonZeroU64::new),
    }
}
