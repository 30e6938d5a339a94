//! Many battles against one opponent, stepped together.

use std::mem::take;
use std::num::NonZeroU64;
use std::sync::Arc;

use mokepon_bots::{Bot, watch};
use mokepon_engine::battle::{Action, BySide, Setup, Side};
use mokepon_engine::runner::{Cancelled, Runner};
use mokepon_rules::game::Game;
use serde::{Deserialize, Serialize};

use super::encoding::{Encoding, NoSuchAction, Observations, Payoff};
use crate::chooser::{ChooseError, Chooser, Seats};
use crate::episode::{Episode, Illegal, advance, ask_all};

/// What the battles of an [`Environment`] have in common.
#[derive(Clone, Debug)]
pub struct Terms {
    /// How each starts.
    pub setup: Arc<Setup>,
    /// The learner's side; the player's to begin with.
    pub side: Side,
    /// Who takes the other; `random` to begin with.
    pub opponent: Bot,
    /// What an illegal action does.
    pub on_illegal: OnIllegal,
    /// The step that truncates a battle, even one that it ends; none to begin with.
    pub max_steps: Option<NonZeroU64>,
}

impl Default for Terms {
    fn default() -> Self {
        let (setup, opponent, on_illegal) = Default::default();
        Self { setup, side: Side::Player, opponent, on_illegal, max_steps: None }
    }
}

/// What an [`Environment`] does with an action that the rules refuse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnIllegal {
    /// The learner loses that battle, and the step [says why](StepOutcome::illegal).
    #[default]
    Forfeit,
    /// The step fails, and no battle changes.
    Refuse,
}

/// A row of battles, in each of which a learner is to act. Every method needs the [`Game`] that it
/// was made for.
///
/// The step after a battle's end ignores its action, and starts another: in a row of `n`, the one
/// whose number is `n` higher. Each is a battle of its seed, as `simulate` plays it.
#[derive(Clone, Debug)]
pub struct Environment {
    terms: Terms,
    seats: Seats,
    encoding: Encoding,
    episodes: Vec<Episode>,
    progress: Vec<Progress>,
}

/// How far the learner has come in one battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    /// It has taken this many steps. The opponent may win before the first.
    Steps(u64),
    /// The last step told it of the end.
    Ended,
}

/// What a step came to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StepOutcome {
    /// One for each battle.
    pub payoffs: Vec<Payoff>,
    /// The actions that were forfeits, with their places in the row.
    pub illegal: Vec<(usize, Illegal)>,
}

/// Why an [`Environment`] did not step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StepError {
    /// It has no battles: it is new, or its opponent has failed or was stopped.
    #[error("no battle is going on; reset the environment")]
    NeedsReset,
    /// The actions do not match the battles.
    #[error("a step takes {wanted} actions, one for each battle, not {given}")]
    Length {
        /// The battles.
        wanted: usize,
        /// The actions.
        given: usize,
    },
    /// An action's number is out of range.
    #[error(transparent)]
    NoSuchAction(#[from] NoSuchAction),
    /// An action is illegal, under [`OnIllegal::Refuse`].
    #[error("in battle {battle}: {illegal}")]
    Illegal {
        /// The battle's number.
        battle: u64,
        /// What is wrong.
        illegal: Illegal,
    },
    /// The opponent could not choose.
    #[error(transparent)]
    Opponent(#[from] ChooseError),
    /// The runner stopped the opponent's learning.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Environment {
    /// An environment with no battles yet.
    pub fn new(game: &Game, terms: Terms) -> Self {
        let encoding = Encoding::new(game, terms.setup.larger_team(game));
        let opponent = |side| (side != terms.side).then(|| terms.opponent.clone());
        let mut seats = BySide::from_fn(|side| Chooser::new(None, opponent(side)));
        Chooser::pair(&mut seats);
        Self { terms, seats, encoding, episodes: Vec::new(), progress: Vec::new() }
    }

    /// Starts a row of battles, each given by its seed and its number. `None` keeps the battle that
    /// is in its place.
    pub fn reset(
        &mut self,
        game: &Game,
        battles: impl IntoIterator<Item = impl Into<Option<(u64, u64)>>>,
        runner: &dyn Runner,
    ) -> Result<(), StepError> {
        let battles: Vec<_> = battles.into_iter().map(Into::into).collect();
        if battles.iter().skip(self.progress.len()).any(Option::is_none) {
            return Err(StepError::NeedsReset);
        }
        let setup = &self.terms.setup;
        let start = |(seed, number)| {
            (Episode::start(game, Arc::clone(setup), seed, number), Progress::Steps(0))
        };
        let mut old = take(&mut self.episodes).into_iter().zip(take(&mut self.progress));
        let row = battles.into_iter().filter_map(|battle| battle.map(start).or(old.next()));
        (self.episodes, self.progress) = row.unzip();
        Chooser::prepare(&self.seats, game, setup.larger_team(game), runner)
            .inspect_err(|_| self.progress.clear())?;
        self.reply(game, runner)
    }

    /// Takes up a row as [`episodes`](Self::episodes) and [`progress`](Self::progress) gave it.
    pub fn resume(&mut self, row: impl IntoIterator<Item = (Episode, Progress)>) {
        (self.episodes, self.progress) = row.into_iter().unzip();
    }

    /// Takes the learner's action in each battle, by its [number](Encoding::actions), and lets the
    /// opponent answer.
    pub fn step<N: Copy + TryInto<i128>>(
        &mut self,
        game: &Game,
        numbers: &[N],
        runner: &dyn Runner,
    ) -> Result<StepOutcome, StepError> {
        self.check(game, numbers)?;
        let (side, stride, mut illegal) = (self.terms.side, numbers.len() as u64, Vec::new());
        for (place, (episode, &number)) in self.episodes.iter_mut().zip(numbers).enumerate() {
            let action = self.encoding.action(number)?;
            if self.progress[place] == Progress::Ended {
                episode.restart(game, episode.number().wrapping_add(stride));
            } else if episode.act(game, action).is_err() {
                illegal.extend(episode.check(game, side, action).err().map(|why| (place, why)));
                episode.forfeit(side);
            }
        }
        self.reply(game, runner)?;
        let most = self.terms.max_steps.map_or(u64::MAX, NonZeroU64::get);
        let payoff = |(episode, progress): (&Episode, &mut Progress)| {
            let Progress::Steps(before) = *progress else {
                *progress = Progress::Steps(0);
                return Payoff::default();
            };
            let (mut payoff, steps) = (Payoff::of(episode, side), before.saturating_add(1));
            payoff.truncated |= steps >= most;
            *progress = if payoff.is_final() { Progress::Ended } else { Progress::Steps(steps) };
            payoff
        };
        let payoffs = self.episodes.iter().zip(&mut self.progress).map(payoff).collect();
        Ok(StepOutcome { payoffs, illegal })
    }

    /// What the learner sees of each battle, and may do there.
    pub fn observe(&self, game: &Game) -> Observations {
        self.encoding.observe_episodes(game, &self.episodes, self.terms.side)
    }

    /// The number of the action that a bot would take for the learner in each battle.
    pub fn suggest(
        &mut self,
        game: &Game,
        bot: &mut Bot,
        runner: &dyn Runner,
    ) -> Result<Vec<usize>, StepError> {
        bot.prepare(game, self.terms.setup.larger_team(game), runner)?;
        let mut asked: Vec<_> =
            self.episodes.iter_mut().filter(|it| it.to_act().is_some()).collect();
        let mut actions = Vec::new();
        for group in asked.chunks_mut(bot.at_once()) {
            actions.extend(
                ask_all(game, group, bot, &watch(runner))
                    .map_err(|(_, why)| ChooseError::from(why))?,
            );
        }
        let mut actions = actions.into_iter();
        let action =
            |it: &Episode| it.to_act().and_then(|_| actions.next()).unwrap_or(Action::Pass);
        Ok(self.episodes.iter().map(action).map(|it| self.encoding.number(game, it)).collect())
    }

    /// Its actions and features.
    pub fn encoding(&self) -> &Encoding {
        &self.encoding
    }

    /// What its battles have in common.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The battles as they stand. One that has ended stays until the next step.
    pub fn episodes(&self) -> &[Episode] {
        &self.episodes
    }

    /// That of each battle. It is empty when a reset is needed.
    pub fn progress(&self) -> &[Progress] {
        &self.progress
    }

    fn check<N: Copy + TryInto<i128>>(&self, game: &Game, numbers: &[N]) -> Result<(), StepError> {
        match (self.progress.len(), numbers.len()) {
            (0, _) => return Err(StepError::NeedsReset),
            (wanted, given) if wanted != given => return Err(StepError::Length { wanted, given }),
            _ => {}
        }
        for ((episode, &progress), &number) in self.episodes.iter().zip(&self.progress).zip(numbers)
        {
            let action = self.encoding.action(number)?;
            if self.terms.on_illegal == OnIllegal::Refuse && progress != Progress::Ended {
                let refuse = |illegal| StepError::Illegal { battle: episode.number(), illegal };
                episode.check(game, self.terms.side, action).map_err(refuse)?;
            }
        }
        Ok(())
    }

    fn reply(&mut self, game: &Game, runner: &dyn Runner) -> Result<(), StepError> {
        advance(game, &mut self.episodes, &mut self.seats, &watch(runner), |_, _, _| {}).map_err(
            |(_, why)| {
                // Some of the row have had their answer, and some have not.
                self.progress.clear();
                why.into()
            },
        )
    }
}
