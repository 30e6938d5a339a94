//! An episode with its bots: a battle for a caller that steps often, clones, or looks ahead.

use mokepon_bots::solver::Unsolved;
use mokepon_bots::{Advisor, Bot, Policy, PolicyError, study, watch};
use mokepon_engine::battle::{Action, BySide, Refusal, Side};
use mokepon_engine::runner::Runner;
use mokepon_rules::game::Game;
use mokepon_rules::text::UnknownName;

use super::hint::{HintError, HintReport};
use super::history::NoRecord;
use crate::episode::{Episode, advance};
use crate::record::Record;
use crate::world::MoveReport;

/// One battle, in which bots take any of the sides and the caller takes the rest.
///
/// Unlike a [`Session`](super::Session) it writes no log as it goes, and it can begin midway.
///
/// ```
/// # use mokepon_core::{*, analysis::OneThread, play::Contest};
/// let game = Game::classic();
/// let mut contest = Contest::new(Episode::start(&game, Setup::default(), 42, 0));
/// contest.seat(Side::Enemy, Some(Policy::Greedy.into()));
/// while contest.play_on(&game, &OneThread)?.is_some() {
///     let action = contest.ask(&game, &mut Bot::default(), &OneThread)?;
///     contest.act(&game, action, &OneThread)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Contest {
    /// The battle so far.
    pub episode: Episode,
    bots: BySide<Option<Bot>>,
}

/// Why [`Contest::act`] did nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActError {
    /// The rules refuse the action.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A bot could not answer it.
    #[error(transparent)]
    Policy(#[from] PolicyError),
}

impl Contest {
    /// Goes on with an episode, with both sides for the caller to take.
    pub fn new(episode: Episode) -> Self {
        Self { episode, bots: BySide::default() }
    }

    /// Gives a side to a bot, or with `None` to the caller.
    pub fn seat(&mut self, side: Side, bot: Option<Bot>) {
        self.bots[side] = bot;
        if let BySide { player: Some(player), enemy: Some(enemy) } = &mut self.bots {
            Bot::pair(BySide { player, enemy });
        }
    }

    /// Lets the bots act, and then says which side the caller must choose for, unless it is over.
    pub fn play_on(
        &mut self,
        game: &Game,
        runner: &dyn Runner,
    ) -> Result<Option<Side>, PolicyError> {
        let Self { episode, bots } = self;
        bots.player
            .iter()
            .chain(&bots.enemy)
            .try_for_each(|bot| prepare(game, episode, bot, runner))?;
        let bots = bots.as_mut().map(Option::as_mut);
        advance(game, std::slice::from_mut(episode), bots, &watch(runner), |_, _, _| {})
            .map_err(|(_, why)| why)?;
        Ok(episode.to_act())
    }

    /// Takes the caller's action, lets the bots answer, and tells what each of those actions did.
    /// If anything fails, nothing has changed.
    pub fn act(
        &mut self,
        game: &Game,
        action: Action,
        runner: &dyn Runner,
    ) -> Result<Vec<MoveReport>, ActError> {
        let before = self.episode.bookmark();
        self.episode.act(game, action)?;
        if let Err(why) = self.play_on(game, runner) {
            self.episode.return_to(before);
            return Err(why.into());
        }
        Ok(self.episode.moves_since(game, before).collect())
    }

    /// What a bot would do for the side to act, as it would in `simulate`. Nothing is taken.
    pub fn ask(
        &mut self,
        game: &Game,
        bot: &mut Bot,
        runner: &dyn Runner,
    ) -> Result<Action, PolicyError> {
        self.episode.to_act().ok_or(PolicyError::Over)?;
        prepare(game, &self.episode, bot, runner)?;
        self.episode.ask(game, bot, &watch(runner))
    }

    /// The action of this name for the side to act, whether or not it can be taken now.
    pub fn action_named(&self, game: &Game, name: &str) -> Result<Action, UnknownName> {
        let battle = self.episode.battle();
        let side = battle.to_act().unwrap_or(Side::Player);
        battle
            .forced_pass_named(game, name)
            .map_or_else(|| battle.action_named(game, side, name), Ok)
    }

    /// An advisor for the side to act. An opponent that is no bot is taken to play at random.
    pub fn advisor(&self) -> Advisor {
        let opponent = self.episode.to_act().and_then(|side| self.policies()[side.other()]);
        Advisor::new(opponent.unwrap_or_default())
    }

    /// A hint for the side to act. Keep the [advisor](Self::advisor), which answers sooner each time.
    pub fn hint(
        &self,
        game: &Game,
        advisor: &mut Advisor,
        runner: &dyn Runner,
    ) -> Result<HintReport, HintError> {
        self.episode.to_act().ok_or(HintError::NoBattle)?;
        HintReport::new(game, self.episode.battle(), advisor, runner)
    }

    /// The policy of each side that a bot has.
    pub fn policies(&self) -> BySide<Option<Policy>> {
        BySide::from_fn(|side| self.bots[side].as_ref().map(Bot::policy))
    }

    /// Its record, in which the same sides have bots.
    pub fn record(&self, game: &Game) -> Result<Record, NoRecord> {
        self.episode.record(game, self.policies())
    }
}

fn prepare(
    game: &Game,
    episode: &Episode,
    bot: &Bot,
    runner: &dyn Runner,
) -> Result<(), PolicyError> {
    let learns = bot.learns() && episode.to_act().is_some();
    study(learns.then(|| (game, episode.battle().larger_team())), runner)
        .map_err(|_| PolicyError::Unsolved(bot.policy(), Unsolved::Cancelled))
}
