//! Policies: the core's by name, and Python functions.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use mokepon_core::environment::Feature;
use mokepon_core::{Action, Bot, Game, Policy, Question};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::argument::Argument;
use crate::battle::Battle;
use crate::errors::{Error, blame};
use crate::rules::Rules;
use crate::{arrays, runner};

/// The most battles in one call of a function of observations.
const BATCH: NonZeroUsize = NonZeroUsize::new(4096).expect("it is not 0");
/// The most versions of a game that are kept at hand for a function.
const VERSIONS: usize = 64;
const WANTED: &str = "a policy's name, a function of (battle) or one of (observations, masks)";

/// A policy, with what it was given as, which is what a pickle holds.
#[derive(Clone)]
pub struct Player {
    pub bot: Bot,
    pub given: Arc<Py<PyAny>>,
}

impl Player {
    pub fn read(argument: &Argument, rules: &Arc<Rules>) -> PyResult<Self> {
        let given = Arc::new(argument.value.clone().unbind());
        if let Some(name) = argument.as_text()? {
            return Ok(Self { bot: rules.bot(name.parse().map_err(blame(argument.name))?), given });
        }
        let takes_batches = takes_batches(argument)?;
        let name = argument.value.getattr("__name__").and_then(|name| name.extract::<String>());
        let name = name.or_else(|_| argument.value.get_type().name().map(|it| it.to_string()))?;
        let function = Function {
            callable: Arc::clone(&given),
            versions: Mutex::new(vec![Arc::clone(rules)]),
            features: OnceLock::new(),
        };
        let at_once = if takes_batches { BATCH } else { NonZeroUsize::MIN };
        let choose = move |game: &Game, questions: &[Question]| {
            let answer = Python::attach(|py| match takes_batches {
                true => function.ask_with_arrays(py, game, questions),
                false => questions.iter().map(|it| function.ask(py, game, it)).collect(),
            });
            answer.map_err(runner::stop_with).map_err(|()| "it raised an exception".to_owned())
        };
        Ok(Self { bot: Bot::batched(&name, at_once, choose), given })
    }

    pub fn named(py: Python, policy: Policy) -> Self {
        let name = PyString::new(py, policy.name());
        Self { bot: Bot::new(policy), given: Arc::new(name.into_any().unbind()) }
    }

    /// Keeps `last` if it is the same built-in policy, since that remembers what it has worked out.
    pub fn instead_of(self, last: &mut Option<Bot>) -> &mut Bot {
        last.take_if(|bot| bot.built_in().is_none() || bot.built_in() != self.bot.built_in());
        last.get_or_insert(self.bot)
    }
}

/// Python functions are called on the caller's own thread, in an order that a seed fixes.
pub fn threads_for<'a>(bots: impl IntoIterator<Item = &'a Bot>, threads: usize) -> usize {
    if bots.into_iter().all(|bot| bot.built_in().is_some()) { threads } else { 1 }
}

/// A function that could take either is one of observations if it has a parameter for the masks.
fn takes_batches(argument: &Argument) -> PyResult<bool> {
    let py = argument.value.py();
    let signature = py.import("inspect")?.call_method1("signature", (&argument.value,));
    let signature = signature.map_err(|_| argument.wrong_type(WANTED))?;
    let second = signature.getattr("parameters")?.try_iter()?.nth(1).transpose()?;
    let takes = |count| signature.call_method1("bind", PyTuple::new(py, vec![0; count])?);
    match (takes(1).is_ok(), takes(2).is_ok()) {
        (true, true) if takes(9).is_err() => {
            Ok(second.is_some_and(|it| it.to_string().contains("mask")))
        }
        (one, two) if one != two => Ok(two),
        _ => Err(PyTypeError::new_err(format!(
            "{} takes {WANTED}, not one of {signature}; wrap it in a lambda",
            argument.name
        ))),
    }
}

struct Function {
    callable: Arc<Py<PyAny>>,
    versions: Mutex<Vec<Arc<Rules>>>,
    /// Those of its first call, which all the others must share.
    features: OnceLock<Vec<Feature>>,
}

impl Function {
    fn ask(&self, py: Python, game: &Game, question: &Question) -> PyResult<Action> {
        let view = || Battle::imagined(self.rules(game), question.battle, question.luck.into());
        let answer = self.callable.bind(py).call1((view(),))?;
        // Read against a view of its own, since the function may have played on in the other.
        view().action(&Argument::new("a policy's answer", &answer))
    }

    fn ask_with_arrays(
        &self,
        py: Python,
        game: &Game,
        questions: &[Question],
    ) -> PyResult<Vec<Action>> {
        let rules = self.rules(game);
        let size = questions.iter().map(|it| it.battle.larger_team()).max().unwrap_or(1);
        let encoding = rules.encoding(size);
        if self.features.get_or_init(|| encoding.features().to_vec()) != encoding.features() {
            return Err(Error::new_err(
                "a version of the game has other features than the first, so a function of \
                 observations would misread it; use a function of a battle",
            ));
        }
        let sides = questions.iter().map(|it| (it.battle, it.side));
        let seen = arrays::rows(py, encoding, encoding.observe(game, sides))?;
        let numbers =
            arrays::action_numbers(&self.callable.bind(py).call1(seen)?, questions.len())?;
        numbers
            .into_iter()
            .map(|it| encoding.action(it).map_err(blame("a policy's answer")))
            .collect()
    }

    fn rules(&self, game: &Game) -> Arc<Rules> {
        let mut versions = self.versions.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = versions.iter().find(|rules| rules.game.has_same_data(game)) {
            return Arc::clone(known);
        }
        versions.truncate(VERSIONS - 1);
        versions.insert(0, Rules::of_version(game));
        Arc::clone(&versions[0])
    }
}
