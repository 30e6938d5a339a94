//! Who picks one side's actions.

use mokepon_bots::solver::{UNWATCHED, Watch};
use mokepon_bots::{Bot, Policy, PolicyError};
use mokepon_engine::battle::{Action, Battle, BySide, Setup, Side};
use mokepon_engine::dice::SeededDice;
use mokepon_rules::game::Game;

use crate::script::{Script, ScriptCursor};
pub use crate::script::{ScriptError, ScriptFault};

/// Chooses one side's actions: from a script while that lasts, then by a policy.
#[derive(Clone, Debug)]
pub struct Chooser {
    script: ScriptCursor,
    bot: Option<Bot>,
}

/// Why a [`Chooser`] has no action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChooseError {
    /// A script's step cannot be taken.
    #[error(transparent)]
    Script(#[from] Box<ScriptError>),
    /// The policy gave up.
    #[error(transparent)]
    Policy(#[from] PolicyError),
}

impl ChooseError {
    /// Whether a script has a step that names nothing.
    pub fn is_unknown_name(&self) -> bool {
        matches!(self, Self::Script(error) if matches!(error.why, ScriptFault::Unknown(_)))
    }
}

impl Chooser {
    /// Follows `script`, and after it `policy`. With no policy it has no action after the script.
    pub fn new(script: Script, policy: Option<Policy>) -> Self {
        Self { script: ScriptCursor::new(script), bot: policy.map(Bot::new) }
    }

    /// The same, after it has followed `script`.
    #[must_use]
    pub fn after(self, script: Script) -> Self {
        Self { script: ScriptCursor::new(script), ..self }
    }

    /// The next action for the side to act, or `None` if the script has run out or the battle is
    /// over. A forced pass or replacement uses no step, and a side that must
    /// [choose again](Battle::is_choosing_again) repeats its step. The dice stay where they are.
    pub fn choose(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut SeededDice,
    ) -> Result<Option<Action>, ChooseError> {
        self.choose_watched(game, battle, dice, UNWATCHED)
    }

    pub(crate) fn choose_watched(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut SeededDice,
        watch: Watch,
    ) -> Result<Option<Action>, ChooseError> {
        self.script.repeat_if_taken_back(battle);
        Ok(match &mut self.bot {
            _ if battle.to_act().is_none() => None,
            Some(bot) if self.script.unused().is_empty() => {
                Some(bot.choose_without_trace(game, battle, dice, watch)?)
            }
            _ => self.script.next(game, battle)?,
        })
    }

    /// The steps that have not been taken.
    pub fn unused(&self) -> &[String] {
        self.script.unused()
    }

    /// Fails if a step that has not been taken names nothing, so that a short battle hides no typo.
    pub fn check_unused(
        &self,
        game: &Game,
        battle: &Battle,
        side: Side,
    ) -> Result<(), ChooseError> {
        Ok(self.script.check_names(game, battle, side)?)
    }

    /// The first step of either side's script that names nothing in this battle.
    pub fn typo(both: &BySide<Self>, game: &Game, battle: &Battle) -> Option<ChooseError> {
        Side::BOTH.into_iter().find_map(|side| both[side].check_unused(game, battle, side).err())
    }

    /// Its bot, if that makes all its choices.
    pub(crate) fn lone_bot(&mut self) -> Option<&mut Bot> {
        self.bot.as_mut().filter(|_| self.script.is_empty())
    }

    /// Goes back to the script's first step, for another battle.
    pub fn restart(&mut self) {
        self.script.restart();
    }

    /// Lets the two sides' bots share what they solve.
    pub(crate) fn pair(player: &mut Self, enemy: &mut Self) {
        if let (Some(player), Some(enemy)) = (&mut player.bot, &mut enemy.bot) {
            Bot::pair(BySide { player, enemy });
        }
    }

    /// The game and the size of its larger team, if either side has to learn those.
    pub(crate) fn subject<'g>(
        both: &BySide<Self>,
        game: &'g Game,
        setup: &Setup,
    ) -> Option<(&'g Game, usize)> {
        let learns = both.player.learns() || both.enemy.learns();
        learns.then(|| (game, setup.larger_team(game)))
    }

    pub(crate) fn learns(&self) -> bool {
        self.bot.as_ref().is_some_and(Bot::learns)
    }

    /// Whether it is the random policy and nothing else.
    pub fn is_random(&self) -> bool {
        self.script.is_empty()
            && self.bot.as_ref().is_some_and(|bot| bot.policy() == Policy::Random)
    }

    /// Who chooses, as a report says it: `greedy`, `script` or `script then greedy`.
    pub fn describe(&self) -> String {
        match &self.bot {
            Some(bot) if self.script.is_empty() => bot.name().to_owned(),
            Some(bot) => format!("script then {}", bot.name()),
            None => "script".to_owned(),
        }
    }

    /// The policy that chooses once the script has run out.
    pub fn policy(&self) -> Option<Policy> {
        self.bot.as_ref().map(Bot::policy)
    }
}

impl From<Policy> for Chooser {
    fn from(policy: Policy) -> Self {
        Self::new(Script::default(), Some(policy))
    }
}

impl From<Bot> for Chooser {
    fn from(bot: Bot) -> Self {
        Self { bot: Some(bot), ..Self::default() }
    }
}

impl Default for Chooser {
    fn default() -> Self {
        Policy::Random.into()
    }
}
