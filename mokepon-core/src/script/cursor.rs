//! Following a script, for one side of a battle or for a whole game.

use super::{Script, ScriptError, ScriptFault};
use crate::battle::{Action, Battle, Side};
use crate::game::Game;
use crate::text::UnknownName;

/// Something in which a script's steps are made.
pub(crate) trait Scriptable {
    type Move: Copy + From<Action>;

    /// Whether one script makes the moves of every side that has no bot.
    const IS_SHARED: bool;

    fn side_to_act(&self) -> Option<Side>;

    fn read(&self, game: &Game, word: &str) -> Result<Self::Move, UnknownName>;

    fn allow(&self, game: &Game, chosen: Self::Move) -> Result<(), ScriptFault>;

    /// Whether this is a move that a fighter with no usable skill might still make.
    fn needs_no_skill(chosen: Self::Move) -> bool;

    /// The names of the moves that this side can make, or if it is not to act, might.
    fn possible(&self, game: &Game, side: Side) -> Vec<String>;
}

/// A script, and how far it has been followed.
#[derive(Clone, Debug)]
pub(crate) struct ScriptCursor {
    script: Script,
    used: usize,
}

impl ScriptCursor {
    pub fn new(script: Script) -> Self {
        Self { script, used: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.script.steps().is_empty()
    }

    pub fn unused(&self) -> &[String] {
        &self.script.steps()[self.used..]
    }

    pub fn restart(&mut self) {
        self.used = 0;
    }

    /// The next move, or `None` if the script has run out. A forced pass uses no step.
    pub fn next<S: Scriptable>(
        &mut self,
        game: &Game,
        now: &S,
    ) -> Result<Option<S::Move>, Box<ScriptError>> {
        let Some(side) = now.side_to_act() else { return Ok(None) };
        let fail = |why| self.error(game, now, side, 0, why);
        let step = self.unused().first().map(|word| now.read(game, word));
        let step = step.transpose().map_err(|unknown| fail(unknown.into()))?;
        let pass = Action::Pass.into();
        match step.map(|step| (step, now.allow(game, step))) {
            Some((step, Ok(()))) => {
                self.used += 1;
                Ok(Some(step))
            }
            Some((step, Err(why))) if S::needs_no_skill(step) || now.allow(game, pass).is_err() => {
                Err(fail(why))
            }
            _ => Ok(now.allow(game, pass).is_ok().then_some(pass)),
        }
    }

    /// Fails if a step that is still to come names nothing, so that a short game hides no typo.
    pub fn check_names(
        &self,
        game: &Game,
        now: &impl Scriptable,
        side: Side,
    ) -> Result<(), Box<ScriptError>> {
        self.unused().iter().enumerate().try_for_each(|(ahead, word)| match now.read(game, word) {
            Ok(_) => Ok(()),
            Err(unknown) => Err(self.error(game, now, side, ahead, unknown.into())),
        })
    }

    fn error<S: Scriptable>(
        &self,
        game: &Game,
        now: &S,
        side: Side,
        ahead: usize,
        why: ScriptFault,
    ) -> Box<ScriptError> {
        Box::new(ScriptError {
            side,
            step: self.used + ahead + 1,
            word: self.unused()[ahead].clone(),
            why,
            possible: now.possible(game, side),
            is_shared: S::IS_SHARED,
        })
    }
}

impl Scriptable for Battle {
    type Move = Action;

    const IS_SHARED: bool = false;

    fn side_to_act(&self) -> Option<Side> {
        self.to_act()
    }

    fn read(&self, game: &Game, word: &str) -> Result<Action, UnknownName> {
        Action::named(game, word)
    }

    fn allow(&self, game: &Game, action: Action) -> Result<(), ScriptFault> {
        Ok(self.check(game, action).map(drop)?)
    }

    fn needs_no_skill(action: Action) -> bool {
        match action {
            Action::Item(_) | Action::Pass => true,
            Action::Skill(_) => false,
        }
    }

    fn possible(&self, game: &Game, side: Side) -> Vec<String> {
        let name = |action: Action| action.name(game).to_owned();
        let skills = game[self.creatures()[side]].skills.iter().copied().map(Action::Skill);
        match self.to_act() == Some(side) {
            true => self.legal_actions(game).map(name).collect(),
            false => skills.map(name).collect(),
        }
    }
}
