//! What the environments need of a battle in which both sides are the caller's.

use mokepon_core::environment::Payoff;
use mokepon_core::{BySide, Side};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::argument::Argument;
use crate::arrays::Row;
use crate::battle::Battle;
use crate::errors::IllegalAction;

/// The side that forfeited, and why.
type Forfeit = (String, String);

/// Hands in the choices of one side or both. It says which were taken, and who forfeited.
#[pyfunction]
pub fn submit(
    battle: &mut Battle,
    choices: [Option<Bound<PyAny>>; 2],
    forfeits: bool,
) -> PyResult<([bool; 2], Option<Forfeit>)> {
    let [player, enemy] = choices
        .map(|choice| choice.map(|it| battle.action(&Argument::new("step", &it))).transpose());
    let (game, episode) = (&battle.rules.game, &mut battle.episode);
    match episode.submit(game, BySide { player: player?, enemy: enemy? }) {
        Ok(taken) => Ok((Side::BOTH.map(|side| taken[side]), None)),
        Err(illegal) if forfeits => {
            episode.forfeit(illegal.side);
            Ok(([false; 2], Some((illegal.side.to_string(), illegal.to_string()))))
        }
        Err(illegal) => Err(IllegalAction::new_err(illegal.to_string())),
    }
}

/// A side's reward, and whether the battle has terminated or been truncated.
#[pyfunction]
pub fn payoff(battle: &Battle, side: &Bound<PyAny>) -> PyResult<(f32, bool, bool)> {
    let payoff = Payoff::of(&battle.episode, Argument::new("side", side).side()?);
    Ok((payoff.reward, payoff.terminated, payoff.truncated))
}

/// The least and the most that each feature of a battle can be.
#[pyfunction]
pub fn feature_bounds<'py>(py: Python<'py>, battle: &Battle) -> (Row<'py, f32>, Row<'py, f32>) {
    let features = || battle.encoding().features().iter();
    let lows = PyArray1::from_iter(py, features().map(|feature| feature.low));
    (lows, PyArray1::from_iter(py, features().map(|feature| feature.high)))
}
