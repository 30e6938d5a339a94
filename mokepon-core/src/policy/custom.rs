//! A library user's own policy.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::PolicyError;
use super::solver::{Cost, Play, Unsolved, Watch};
use crate::battle::{Action, Battle};
use crate::dice::Dice;
use crate::game::Game;

/// The most sequences of rolls behind one choice that exact odds will try.
const WAYS: usize = 10_000;
/// Taking up a tool takes no turn, so the turn limit would never end a battle of nothing else.
const TOOLS_IN_A_ROW: u32 = 10_000;

type Choose = dyn Fn(&Game, &Battle, &mut dyn Dice) -> Action + Send + Sync;

#[derive(Clone)]
pub(super) struct Custom {
    pub name: String,
    pub by_position: bool,
    /// Wrapped so that a `Bot` stays unwind safe. After a panic the function is its owner's affair.
    choose: Arc<AssertUnwindSafe<Box<Choose>>>,
    tools_in_a_row: u32,
}

impl Custom {
    pub fn new(name: &str, choose: Box<Choose>) -> Self {
        let choose = Arc::new(AssertUnwindSafe(choose));
        Self { name: name.to_owned(), by_position: false, choose, tools_in_a_row: 0 }
    }

    pub fn choose(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut dyn Dice,
    ) -> Result<Action, PolicyError> {
        let action = (self.choose.0)(game, battle, dice);
        let policy = || self.name.clone();
        battle.check(game, action).map_err(|why| PolicyError::Illegal { policy: policy(), why })?;
        let is_tool = matches!(action, Action::Item(item) if game[item].tool().is_some());
        self.tools_in_a_row = if is_tool { self.tools_in_a_row + 1 } else { 0 };
        if self.tools_in_a_row > TOOLS_IN_A_ROW {
            return Err(PolicyError::Endless { policy: policy() });
        }
        Ok(action)
    }

    /// Every action that it may take, found by answering its rolls in every way.
    pub fn play(&self, game: &Game, battle: &Battle, watch: Watch) -> Result<Play, Unsolved> {
        if !self.by_position {
            return Err(Unsolved::OwnPolicy);
        }
        let mut mix: Vec<(Action, f64)> = Vec::new();
        let ways = Battle::choices(|dice| (self.choose.0)(game, battle, dice));
        for (tried, (probability, action)) in ways.enumerate() {
            if tried == WAYS || battle.check(game, action).is_err() {
                return Err(Unsolved::OwnPolicy);
            }
            watch(Cost::work(1))?;
            match mix.iter_mut().find(|(known, _)| *known == action) {
                Some((_, share)) => *share += probability,
                None => mix.push((action, probability)),
            }
        }
        Ok(Play::Mixed(mix))
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Custom").field("name", &self.name).finish_non_exhaustive()
    }
}
