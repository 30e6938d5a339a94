//! Who picks one side's actions.

use mokepon_bots::solver::{UNWATCHED, Unsolved, Watch};
use mokepon_bots::{Bot, Lessons, Policy, PolicyError};
use mokepon_engine::battle::{Action, Battle, BySide, Refusal, Side};
use mokepon_engine::dice::SeededDice;
use mokepon_engine::runner::{Cancelled, Runner};
use mokepon_rules::game::Game;

use crate::script::{Script, ScriptCursor};
pub use crate::script::{ScriptError, ScriptFault};
use crate::world::Situation;

/// Chooses one side's actions: from a script while that lasts, then by a policy. With neither, it
/// leaves them to [the caller](Self::caller).
#[derive(Clone, Debug)]
pub struct Chooser {
    script: Option<ScriptCursor>,
    bot: Option<Bot>,
}

/// Who chooses for each side.
pub type Seats = BySide<Chooser>;

/// Why a [`Chooser`] has no action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChooseError {
    /// A script's step cannot be taken.
    #[error(transparent)]
    Script(#[from] Box<ScriptError>),
    /// The policy gave up.
    #[error(transparent)]
    Policy(#[from] PolicyError),
    /// The rules refuse the action that the caller chose.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl ChooseError {
    /// Whether a script has a step that names nothing.
    pub fn is_unknown_name(&self) -> bool {
        matches!(self, Self::Script(error) if matches!(error.why, ScriptFault::Unknown(_)))
    }
}

impl From<Cancelled> for ChooseError {
    /// Only `strong` learns, and that is all that a runner can stop outside a choice.
    fn from(_: Cancelled) -> Self {
        PolicyError::Unsolved(Policy::Strong, Unsolved::Cancelled).into()
    }
}

impl Chooser {
    /// Follows a script if it has one, and then a bot if it has one.
    pub fn new(script: Option<Script>, bot: Option<Bot>) -> Self {
        Self { script: script.map(|it| ScriptCursor::new(it, false)), bot }
    }

    /// As `simulate` seats a side: as [`new`](Self::new), but with neither it plays at random.
    pub fn or_random(script: Option<Script>, bot: Option<Bot>) -> Self {
        Some(Self::new(script, bot)).filter(|it| !it.is_caller()).unwrap_or_default()
    }

    /// Never has an action, not even a forced one.
    pub fn caller() -> Self {
        Self::new(None, None)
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
        battle.to_act().map_or(Ok(None), |_| self.next(game, battle, dice, UNWATCHED))
    }

    #[inline(always)]
    pub(crate) fn next(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut SeededDice,
        watch: Watch,
    ) -> Result<Option<Action>, ChooseError> {
        if let Some(script) = &mut self.script {
            script.repeat_if_taken_back(battle);
            if self.bot.is_none() || !script.unused().is_empty() {
                return Ok(script
                    .next(game, Situation::Battle(battle))?
                    .and_then(|it| it.action().ok()));
            }
        }
        let Some(bot) = &mut self.bot else { return Ok(None) };
        Ok(Some(bot.choose_without_trace(game, battle, dice, watch)?))
    }

    /// The steps that have not been taken.
    pub fn unused(&self) -> &[String] {
        self.script.as_ref().map_or(&[], ScriptCursor::unused)
    }

    /// Whether it is the random policy and nothing else.
    pub fn is_random(&self) -> bool {
        !self.has_steps() && self.policy() == Some(Policy::Random)
    }

    /// Who chooses, as a report says it: `greedy`, `script` or `script then greedy`.
    pub fn describe(&self) -> String {
        match &self.bot {
            Some(bot) if self.has_steps() => format!("script then {}", bot.name()),
            Some(bot) => bot.name().to_owned(),
            None => "script".to_owned(),
        }
    }

    /// The policy that chooses once the script has run out.
    pub fn policy(&self) -> Option<Policy> {
        self.bot.as_ref().map(Bot::policy)
    }

    pub(crate) fn is_caller(&self) -> bool {
        self.script.is_none() && self.bot.is_none()
    }

    /// Its bot, if that makes all its choices.
    #[inline]
    pub(crate) fn lone_bot(&mut self) -> Option<&mut Bot> {
        if self.has_steps() { None } else { self.bot.as_mut() }
    }

    #[inline]
    fn has_steps(&self) -> bool {
        self.script.as_ref().is_some_and(|script| !script.is_empty())
    }
}

// What concerns both seats.
impl Chooser {
    /// Who goes on choosing for each side when a record is resumed, unless the caller does.
    pub fn policies(seats: &Seats) -> BySide<Option<Policy>> {
        let policy = |it: &Self| (!it.is_caller()).then(|| it.policy().unwrap_or_default());
        BySide::from_fn(|side| policy(&seats[side]))
    }

    /// The first step of either side's script that names nothing, so that a short battle hides no
    /// typo.
    pub fn typo(seats: &Seats, game: &Game, battle: &Battle) -> Option<ChooseError> {
        let now = Situation::Battle(battle);
        let typo = |side| seats[side].script.as_ref()?.check_names(game, now, side).err();
        Side::BOTH.into_iter().find_map(typo).map(Into::into)
    }

    /// Goes back to each script's first step, for another battle.
    pub(crate) fn restart(seats: &mut Seats) {
        seats.player.script.iter_mut().chain(&mut seats.enemy.script).for_each(|it| it.restart());
    }

    /// See [`Bot::pair`].
    pub fn pair(seats: &mut Seats) {
        Bot::pair(seats.as_mut().map(|it| it.bot.as_mut()));
    }

    /// Tells a bot that is asked in a side's place what it would meet.
    #[doc(hidden)]
    pub fn introduce(seats: &Seats, side: Side, bot: &mut Bot) {
        let (mut rival, mut bots) = (seats[side.other()].bot.clone(), BySide::default());
        (bots[side], bots[side.other()]) = (Some(bot), rival.as_mut());
        Bot::pair(bots);
    }

    /// Has its bot, if it has one, go by these lessons.
    pub(crate) fn teach(&mut self, lessons: &Lessons) {
        self.bot = self.bot.take().map(|bot| bot.with_lessons(lessons));
    }

    /// Has a bot that must learn the game for teams of this size do so now, where a runner sees it.
    pub(crate) fn prepare(
        seats: &Seats,
        game: &Game,
        size: usize,
        runner: &dyn Runner,
    ) -> Result<(), Cancelled> {
        let mut bots = seats.player.bot.iter().chain(&seats.enemy.bot);
        bots.try_for_each(|bot| bot.prepare(game, size, runner))
    }

    /// The lessons of a bot that learns, if there is one.
    pub(crate) fn lessons(seats: &Seats) -> Option<&Lessons> {
        seats.player.bot.iter().chain(&seats.enemy.bot).find(|it| it.learns()).map(Bot::lessons)
    }
}

impl From<Policy> for Chooser {
    fn from(policy: Policy) -> Self {
        Bot::new(policy).into()
    }
}

impl From<Bot> for Chooser {
    fn from(bot: Bot) -> Self {
        Self::new(None, Some(bot))
    }
}

impl Default for Chooser {
    fn default() -> Self {
        Policy::Random.into()
    }
}
