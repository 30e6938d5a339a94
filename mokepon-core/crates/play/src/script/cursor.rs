//! Following a script, for one side of a battle or for a whole game.

use mokepon_engine::battle::{Action, Battle, Side};
use mokepon_rules::game::Game;
use mokepon_rules::text::UnknownName;

use super::{Script, ScriptError, ScriptFault};

/// Something in which a script's steps are made.
pub(crate) trait Scriptable {
    type Move: Copy + From<Action>;

    /// Whether one script makes the moves of every side that has no bot.
    const IS_SHARED: bool;

    fn side_to_act(&self) -> Option<Side>;

    /// What a word means as a step of this side's.
    fn read(&self, game: &Game, side: Side, word: &str) -> Result<Self::Move, UnknownName>;

    /// The battle that is going on, if one is.
    fn battle(&self) -> Option<&Battle>;

    fn allow(&self, game: &Game, chosen: Self::Move) -> Result<(), ScriptFault>;

    /// Whether a step that is refused now is kept for later, if another move is forced.
    fn can_wait(chosen: Self::Move) -> bool;

    /// The names of the moves that this side can make, or if it is not to act, might.
    fn possible(&self, game: &Game, side: Side) -> Vec<String>;
}

/// A script, and how far it has been followed.
#[derive(Clone, Debug)]
pub(crate) struct ScriptCursor {
    script: Script,
    used: usize,
    /// Who took the last step, if the speed clock may yet take it back.
    chooser: Option<Side>,
}

impl ScriptCursor {
    pub fn new(script: Script) -> Self {
        Self { script, used: 0, chooser: None }
    }

    pub fn is_empty(&self) -> bool {
        self.script.steps().is_empty()
    }

    pub fn unused(&self) -> &[String] {
        &self.script.steps()[self.used..]
    }

    pub fn restart(&mut self) {
        (self.used, self.chooser) = (0, None);
    }

    /// Has the last step be taken again, if its side must [choose again](Battle::is_choosing_again).
    pub fn repeat_if_taken_back(&mut self, battle: &Battle) {
        if battle.is_choosing_again() && self.chooser == battle.to_act() {
            self.used -= 1;
        }
        self.chooser = None;
    }

    /// The next move, or `None` if the script has run out. A forced pass uses no step, and neither
    /// does a replacement where only one is left.
    pub fn next<S: Scriptable>(
        &mut self,
        game: &Game,
        now: &S,
    ) -> Result<Option<S::Move>, Box<ScriptError>> {
        let Some(side) = now.side_to_act() else { return Ok(None) };
        let fail = |why| self.error(game, now, side, 0, why);
        let forced = now.battle().and_then(|battle| forced_action(game, battle));
        let Some(word) = self.unused().first() else { return Ok(forced.map(Into::into)) };
        let (why, can_wait) = match now.read(game, side, word) {
            Ok(step) => match now.allow(game, step) {
                Ok(()) => {
                    self.used += 1;
                    self.chooser = now.battle().filter(|it| !it.is_replacing()).map(|_| side);
                    return Ok(Some(step));
                }
                Err(why) => (why, S::can_wait(step) || forced != Some(Action::Pass)),
            },
            Err(unknown) => (unknown.into(), is_the_others(game, now, side, word)),
        };
        forced.filter(|_| can_wait).map(|forced| Some(forced.into())).ok_or_else(|| fail(why))
    }

    /// Fails if a step that is still to come names nothing, so that a short game hides no typo.
    pub fn check_names(
        &self,
        game: &Game,
        now: &impl Scriptable,
        side: Side,
    ) -> Result<(), Box<ScriptError>> {
        self.unused().iter().enumerate().try_for_each(|(ahead, word)| {
            match now.read(game, side, word) {
                Ok(_) => Ok(()),
                Err(_) if is_the_others(game, now, side, word) => Ok(()),
                Err(unknown) => Err(self.error(game, now, side, ahead, unknown.into())),
            }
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

/// Whether a word may be meant for the other side, in a script that makes the moves of both.
fn is_the_others<S: Scriptable>(game: &Game, now: &S, side: Side, word: &str) -> bool {
    S::IS_SHARED && now.read(game, side.other(), word).is_ok()
}

/// The pass of a fighter with no usable skill, or the only replacement that is left.
fn forced_action(game: &Game, battle: &Battle) -> Option<Action> {
    let mut actions = battle.random_actions(game);
    actions.next().filter(|only| !matches!(only, Action::Skill(_)) && actions.next().is_none())
}

impl Scriptable for Battle {
    type Move = Action;

    const IS_SHARED: bool = false;

    fn side_to_act(&self) -> Option<Side> {
        self.to_act()
    }

    fn read(&self, game: &Game, side: Side, word: &str) -> Result<Action, UnknownName> {
        self.action_named(game, side, word)
    }

    fn battle(&self) -> Option<&Battle> {
        Some(self)
    }

    fn allow(&self, game: &Game, action: Action) -> Result<(), ScriptFault> {
        Ok(self.check(game, action).map(drop)?)
    }

    fn can_wait(action: Action) -> bool {
        match action {
            Action::Item(_) | Action::Pass => false,
            Action::Skill(_) | Action::Switch(_) => true,
        }
    }

    fn possible(&self, game: &Game, side: Side) -> Vec<String> {
        let name = |action: Action| self.action_name(game, side, action).into_owned();
        let skills = game[self.creatures()[side]].skills.iter().copied().map(Action::Skill);
        match self.to_act() == Some(side) {
            true => self.legal_actions(game).map(name).collect(),
            false => skills.chain(self.reserves(side).map(Action::Switch)).map(name).collect(),
        }
    }
}
