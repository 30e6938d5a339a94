//! The one loop in which sides choose and act, in one episode or in many side by side.

use mokepon_bots::solver::Watch;
use mokepon_bots::{Bot, PolicyError, Question, watch};
use mokepon_engine::battle::{Action, Battle, BySide, Side};
use mokepon_engine::runner::Runner;
use mokepon_rules::game::Game;

use super::Episode;
use super::history::replay;
use crate::chooser::{ChooseError, Chooser, Seats};
use crate::world::MoveReport;

const LEGAL: &str = "a seat picks a legal action";

impl Episode {
    /// Lets the seats act, and then says which side the caller must choose for, unless it is over.
    ///
    /// ```
    /// # use mokepon_core::{*, analysis::OneThread};
    /// let game = Game::classic();
    /// let mut episode = Episode::start(&game, Setup::default(), 42, 0);
    /// let mut seats = BySide { player: Chooser::caller(), enemy: Policy::Greedy.into() };
    /// while episode.play_on(&game, &mut seats, &OneThread)?.is_some() {
    ///     let action = episode.ask(&game, &mut Bot::default(), &OneThread)?;
    ///     episode.act(&game, action)?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_on(
        &mut self,
        game: &Game,
        seats: &mut Seats,
        runner: &dyn Runner,
    ) -> Result<Option<Side>, ChooseError> {
        if self.to_act().is_some() {
            Chooser::pair(seats);
            Chooser::prepare(seats, game, self.battle.larger_team(), runner)?;
        }
        advance(game, std::slice::from_mut(self), seats, &watch(runner), |_, _, _| {})
            .map_err(|(_, why)| why)?;
        Ok(self.to_act())
    }

    /// Takes the caller's action, lets the seats answer, and tells what each of those actions did.
    /// If anything fails, the episode has not changed.
    pub fn act_against(
        &mut self,
        game: &Game,
        action: Action,
        seats: &mut Seats,
        runner: &dyn Runner,
    ) -> Result<Vec<MoveReport>, ChooseError> {
        // The earlier actions are left out of the copy, since a long battle has very many.
        let (origin, battle, dice) = (self.origin.clone(), self.battle.clone(), self.dice.clone());
        let mut next = Self { origin, battle, dice, actions: Vec::new(), ..*self };
        next.act(game, action)?;
        next.play_on(game, seats, runner)?;
        let moves = replay(game, (self.battle.clone(), self.dice.clone()), &next.actions).collect();
        self.actions.append(&mut next.actions);
        *self = Self { actions: std::mem::take(&mut self.actions), ..next };
        Ok(moves)
    }

    /// What a bot would do for the side to act, as it would in `simulate`. Nothing is taken.
    pub fn ask(
        &mut self,
        game: &Game,
        bot: &mut Bot,
        runner: &dyn Runner,
    ) -> Result<Action, ChooseError> {
        self.to_act().ok_or(PolicyError::Over)?;
        bot.prepare(game, self.battle.larger_team(), runner)?;
        Ok(ask_all(game, &mut [self], bot, &watch(runner)).map_err(|(_, why)| why)?[0])
    }
}

/// Lets the seats act until each episode is over, or waits for the caller or for a script that has
/// run out. `witness` is shown each choice before it is taken. An error comes with the number of a
/// battle that it stopped.
#[inline]
pub(crate) fn advance(
    game: &Game,
    episodes: &mut [Episode],
    seats: &mut Seats,
    watch: Watch,
    mut witness: impl FnMut(&Battle, Side, Action),
) -> Result<(), (u64, ChooseError)> {
    let is_batched = seats.as_mut().map(|it| it.lone_bot().is_some_and(|bot| bot.at_once() > 1));
    loop {
        let mut waiting = BySide::<Vec<&mut Episode>>::default();
        for episode in episodes.iter_mut() {
            while let Some(side) = episode.to_act() {
                if is_batched[side] {
                    waiting[side].push(episode);
                    break;
                }
                let next = seats[side].next(game, &episode.battle, &mut episode.dice, watch);
                let Some(action) = next.map_err(|why| (episode.number, why))? else { break };
                witness(&episode.battle, side, action);
                episode.take(game, action, &mut ()).expect(LEGAL);
            }
        }
        if waiting.player.is_empty() && waiting.enemy.is_empty() {
            return Ok(());
        }
        for side in Side::BOTH {
            let Some(bot) = seats[side].lone_bot() else { continue };
            for group in waiting[side].chunks_mut(bot.at_once()) {
                let actions =
                    ask_all(game, group, bot, watch).map_err(|(at, why)| (at, why.into()))?;
                for (episode, action) in group.iter_mut().zip(actions) {
                    witness(&episode.battle, side, action);
                    episode.take(game, action, &mut ()).expect(LEGAL);
                }
            }
        }
    }
}

/// What a bot would do in each episode, of which there are at most as many as it takes at once.
pub(crate) fn ask_all(
    game: &Game,
    episodes: &mut [&mut Episode],
    bot: &mut Bot,
    watch: Watch,
) -> Result<Vec<Action>, (u64, PolicyError)> {
    if let [only] = episodes {
        let action = bot.choose_without_trace(game, &only.battle, &mut only.dice, watch);
        return action.map(|it| vec![it]).map_err(|why| (only.number, why));
    }
    let luck: Vec<u32> = episodes.iter_mut().map(|it| Question::luck(&mut it.dice)).collect();
    let seen: Vec<_> = episodes.iter().map(|it| it.battle.as_seen()).collect();
    let questions = seen.iter().zip(luck).map(|(battle, luck)| Question::new(battle, luck));
    let actions = bot.choose_all(game, &questions.collect::<Vec<_>>());
    actions.map_err(|(index, why)| (episodes[index].number, why))
}
