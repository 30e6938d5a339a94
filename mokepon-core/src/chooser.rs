use crate::battle::{Action, Battle, Refusal, Side};
use crate::dice::Dice;
use crate::game::Game;
use crate::policy::{Bot, Policy, PolicyError};
use crate::script::Script;
use crate::text::{UnknownName, quote};

/// Chooses one side's actions: from a script while that lasts, then by a policy.
#[derive(Clone, Debug)]
pub struct Chooser {
    script: Script,
    used: usize,
    bot: Option<Bot>,
}

/// Why a [`Chooser`] has no action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChooseError {
    /// A script's step cannot be taken.
    #[error(transparent)]
    Script(Box<ScriptError>),
    /// The policy gave up.
    #[error(transparent)]
    Policy(#[from] PolicyError),
}

/// A script's step that cannot be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step} of the {side}'s script, {}: {why}{}", quote(.word), list_possible(.possible))]
#[non_exhaustive]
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
}

/// Why a word is not an action that can be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScriptFault {
    /// It names no skill or item.
    #[error("there is no such {}{}", .0.kind, .0.nearest.as_ref().map(|name| format!(" (did you mean `{name}`?)")).unwrap_or_default())]
    Unknown(#[from] UnknownName),
    /// The rules refuse it.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

fn list_possible(names: &[String]) -> String {
    if names.is_empty() { String::new() } else { format!("; possible: {}", names.join(", ")) }
}

impl Chooser {
    /// Follows `script`, and after it `policy`. With no policy it has no action after the script.
    pub fn new(script: Script, policy: Option<Policy>) -> Self {
        Self { script, used: 0, bot: policy.map(Bot::new) }
    }

    /// The next action for the side to act, or `None` if the script has run out or the battle is
    /// over. A forced pass uses no step.
    pub fn choose(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut impl Dice,
    ) -> Result<Option<Action>, ChooseError> {
        let Some(side) = battle.to_act() else { return Ok(None) };
        let must_pass = battle.usable_skills(game).is_empty();
        let Some(word) = self.unused().first() else {
            let chosen = self.bot.as_mut().map(|bot| bot.choose(game, battle, dice)).transpose()?;
            return Ok(chosen.or(must_pass.then_some(Action::Pass)));
        };
        let action = Action::named(game, word)
            .map_err(|unknown| self.error(game, battle, side, 0, unknown))?;
        match battle.check(game, action) {
            Err(Refusal::Unaffordable { .. } | Refusal::Held { .. }) if must_pass => {
                Ok(Some(Action::Pass))
            }
            Err(refusal) => Err(self.error(game, battle, side, 0, refusal)),
            Ok(_) => {
                self.used += 1;
                Ok(Some(action))
            }
        }
    }

    /// The steps that have not been taken.
    pub fn unused(&self) -> &[String] {
        &self.script.steps()[self.used..]
    }

    /// Fails if a step that has not been taken names nothing, so that a short battle hides no typo.
    pub fn check_unused(
        &self,
        game: &Game,
        battle: &Battle,
        side: Side,
    ) -> Result<(), ChooseError> {
        self.unused().iter().enumerate().try_for_each(|(ahead, word)| {
            match Action::named(game, word) {
                Ok(_) => Ok(()),
                Err(unknown) => Err(self.error(game, battle, side, ahead, unknown)),
            }
        })
    }

    /// Goes back to the script's first step, for another battle.
    pub fn restart(&mut self) {
        self.used = 0;
    }

    /// Whether it is the random policy and nothing else.
    pub(crate) fn is_random(&self) -> bool {
        self.script.steps().is_empty()
            && self.bot.as_ref().is_some_and(|bot| bot.policy() == Policy::Random)
    }

    fn error(
        &self,
        game: &Game,
        battle: &Battle,
        side: Side,
        ahead: usize,
        why: impl Into<ScriptFault>,
    ) -> ChooseError {
        let possible = battle.legal_actions(game).filter(|_| battle.to_act() == Some(side));
        ChooseError::Script(Box::new(ScriptError {
            side,
            step: self.used + ahead + 1,
            word: self.unused()[ahead].clone(),
            why: why.into(),
            possible: possible.map(|action| action.name(game).to_owned()).collect(),
        }))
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
