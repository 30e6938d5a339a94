//! Actions that are written down in advance.

use mokepon_engine::battle::{Action, Battle, Side};
use mokepon_rules::game::Game;
use mokepon_rules::text::{UnknownName, quote, trim};

use crate::world::{Move, MoveError, Situation};

/// Names of actions, in order.
///
/// ```
/// let script = mokepon_core::Script::parse("Stun, Poison\n# the kill\nLance");
/// assert_eq!(script.steps(), ["Stun", "Poison", "Lance"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script(Vec<String>);

impl Script {
    /// Reads steps between commas, semicolons, bars, tabs or line ends. A line that starts with `#`
    /// is a comment, and quotes around a step, as spreadsheets add them, are dropped.
    pub fn parse(text: &str) -> Self {
        let lines = text.split(['\n', '\r']).filter(|line| !trim(line).starts_with('#'));
        let steps = lines.flat_map(|line| line.split([',', ';', '|', '\t']));
        let unquoted = steps.map(|step| trim(trim(step).trim_matches(['"', '“', '”'])));
        Self(unquoted.filter(|step| !step.is_empty()).map(str::to_owned).collect())
    }

    /// The steps.
    pub fn steps(&self) -> &[String] {
        &self.0
    }
}

/// A script's step that cannot be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step} of the {}script, {}: {why}{}", self.whose(), quote(.word), list_possible(.possible))]
pub struct ScriptError {
    /// Whose script.
    pub side: Side,
    /// Which step, from 1.
    pub step: usize,
    /// The step as it was written.
    pub word: String,
    /// Why it cannot be taken.
    pub why: ScriptFault,
    /// The names of the actions that could have been taken.
    pub possible: Vec<String>,
    /// Whether the script is for a whole game, and not for one side.
    is_shared: bool,
}

impl ScriptError {
    fn whose(&self) -> String {
        if self.is_shared { String::new() } else { format!("{}'s ", self.side) }
    }
}

/// Why a word is not an action that can be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScriptFault {
    /// It names no skill or item.
    #[error("there is no such {}{}", .0.kind, .0.nearest.as_ref().map(|name| format!(" (did you mean `{name}`?)")).unwrap_or_default())]
    Unknown(#[from] UnknownName),
    /// The rules refuse it.
    #[error(transparent)]
    Refused(#[from] MoveError),
}

fn list_possible(names: &[String]) -> String {
    if names.is_empty() { String::new() } else { format!("; possible: {}", names.join(", ")) }
}

/// A script, and how far it has been followed.
#[derive(Clone, Debug)]
pub(crate) struct ScriptCursor {
    script: Script,
    /// Whether it makes the moves of every side that has no bot.
    is_shared: bool,
    used: usize,
    /// Who took the last step, if the speed clock may yet take it back.
    chooser: Option<Side>,
}

impl ScriptCursor {
    pub fn new(script: Script, is_shared: bool) -> Self {
        Self { script, is_shared, used: 0, chooser: None }
    }

    pub fn is_empty(&self) -> bool {
        self.script.steps().is_empty()
    }

    #[inline]
    pub fn unused(&self) -> &[String] {
        &self.script.0[self.used..]
    }

    pub fn restart(&mut self) {
        (self.used, self.chooser) = (0, None);
    }

    /// Has the last step be taken again, if its side must [choose again](Battle::is_choosing_again).
    #[inline]
    pub fn repeat_if_taken_back(&mut self, battle: &Battle) {
        if self
            .chooser
            .take()
            .is_some_and(|it| Some(it) == battle.to_act() && battle.is_choosing_again())
        {
            self.used -= 1;
        }
    }

    /// The next move, or `None` if the script has run out. A forced pass uses no step, and neither
    /// does a replacement where only one is left.
    pub fn next(&mut self, game: &Game, now: Situation) -> Result<Option<Move>, Box<ScriptError>> {
        let Some(side) = now.to_act() else { return Ok(None) };
        let fail = |why| self.error(game, now, side, 0, why);
        let forced = || now.battle().and_then(|battle| forced_action(game, battle));
        let Some(word) = self.unused().first() else { return Ok(forced().map(Into::into)) };
        let (why, can_wait) = match now.move_named(game, side, word) {
            Ok(step) => match now.check(game, step) {
                Ok(()) => {
                    self.used += 1;
                    self.chooser = now.battle().filter(|it| !it.is_replacing()).map(|_| side);
                    return Ok(Some(step));
                }
                Err(why) => (why.into(), can_wait(step) || forced() != Some(Action::Pass)),
            },
            Err(unknown) => (unknown.into(), self.is_the_others(game, now, side, word)),
        };
        forced().filter(|_| can_wait).map(|forced| Some(forced.into())).ok_or_else(|| fail(why))
    }

    /// Fails if a step that is still to come names nothing, so that a short game hides no typo.
    pub fn check_names(
        &self,
        game: &Game,
        now: Situation,
        side: Side,
    ) -> Result<(), Box<ScriptError>> {
        self.unused().iter().enumerate().try_for_each(|(ahead, word)| {
            match now.move_named(game, side, word) {
                Ok(_) => Ok(()),
                Err(_) if self.is_the_others(game, now, side, word) => Ok(()),
                Err(unknown) => Err(self.error(game, now, side, ahead, unknown.into())),
            }
        })
    }

    fn error(
        &self,
        game: &Game,
        now: Situation,
        side: Side,
        ahead: usize,
        why: ScriptFault,
    ) -> Box<ScriptError> {
        Box::new(ScriptError {
            side,
            step: self.used + ahead + 1,
            word: self.unused()[ahead].clone(),
            why,
            possible: self.possible(game, now, side),
            is_shared: self.is_shared,
        })
    }

    /// Whether a word may be meant for the other side, in a script that makes the moves of both.
    fn is_the_others(&self, game: &Game, now: Situation, side: Side, word: &str) -> bool {
        self.is_shared && now.move_named(game, side.other(), word).is_ok()
    }

    /// The names of the moves that this side can make, or if it is not to act, might.
    fn possible(&self, game: &Game, now: Situation, side: Side) -> Vec<String> {
        let waiting =
            now.battle().filter(|battle| !self.is_shared && battle.to_act() != Some(side));
        let Some(battle) = waiting else { return now.legal_labels(game) };
        let skills = game[battle.creatures()[side]].skills.iter().copied().map(Action::Skill);
        let actions = skills.chain(battle.reserves(side).map(Action::Switch));
        actions.map(|action| battle.action_name(game, side, action).into_owned()).collect()
    }
}

/// Whether a step that is refused now is kept for later, if another move is forced.
fn can_wait(step: Move) -> bool {
    !matches!(step, Move::Run | Move::Act(Action::Item(_) | Action::Pass))
}

/// The pass of a fighter with no usable skill, or the only replacement that is left.
fn forced_action(game: &Game, battle: &Battle) -> Option<Action> {
    let mut actions = battle.random_actions(game);
    actions.next().filter(|only| !matches!(only, Action::Skill(_)) && actions.next().is_none())
}
