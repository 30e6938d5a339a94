//! The one loop in which sides choose and act, in one episode or in many side by side.

use mokepon_bots::solver::Watch;
use mokepon_bots::{Bot, PolicyError, Question};
use mokepon_engine::battle::{Action, Battle, BySide, Side};
use mokepon_engine::dice::SeededDice;
use mokepon_rules::game::Game;

use super::Episode;
use crate::chooser::{ChooseError, Chooser};

/// Who chooses for a side, where that is not the caller.
pub(crate) trait Seat {
    type Error: From<PolicyError>;

    /// The next action, unless a script has run out. It leaves the dice where they are.
    fn next(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut SeededDice,
        watch: Watch,
    ) -> Result<Option<Action>, Self::Error>;

    /// Its bot, if that is asked about several battles at once.
    fn batched(&mut self) -> Option<&mut Bot>;
}

impl Seat for Bot {
    type Error = PolicyError;

    #[inline]
    fn next(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut SeededDice,
        watch: Watch,
    ) -> Result<Option<Action>, PolicyError> {
        self.choose_without_trace(game, battle, dice, watch).map(Some)
    }

    #[inline]
    fn batched(&mut self) -> Option<&mut Bot> {
        (self.at_once() > 1).then_some(self)
    }
}

impl Seat for Chooser {
    type Error = ChooseError;

    #[inline]
    fn next(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut SeededDice,
        watch: Watch,
    ) -> Result<Option<Action>, ChooseError> {
        self.choose_watched(game, battle, dice, watch)
    }

    #[inline]
    fn batched(&mut self) -> Option<&mut Bot> {
        self.lone_bot()?.batched()
    }
}

impl Episode {
    /// What a bot would do for the side to act. Asking changes nothing.
    pub(crate) fn ask(
        &mut self,
        game: &Game,
        bot: &mut Bot,
        watch: Watch,
    ) -> Result<Action, PolicyError> {
        bot.choose_without_trace(game, &self.battle, &mut self.dice, watch)
    }
}

/// Lets the seats act until each episode is over, or waits for the caller or for a script that has
/// run out. `witness` is shown each choice before it is taken. An error comes with the number of a
/// battle that it stopped.
#[inline]
pub(crate) fn advance<S: Seat>(
    game: &Game,
    episodes: &mut [Episode],
    mut seats: BySide<Option<&mut S>>,
    watch: Watch,
    mut witness: impl FnMut(&Battle, Side, Action),
) -> Result<(), (u64, S::Error)> {
    let mut take = |episode: &mut Episode, side, action| {
        witness(&episode.battle, side, action);
        episode.act(game, action).expect("a seat picks a legal action");
    };
    loop {
        let mut waiting = BySide::<Vec<&mut Episode>>::default();
        for episode in episodes.iter_mut() {
            while let Some(side) = episode.to_act()
                && let Some(seat) = &mut seats[side]
            {
                if seat.batched().is_some() {
                    waiting[side].push(episode);
                    break;
                }
                let next = seat.next(game, &episode.battle, &mut episode.dice, watch);
                let Some(action) = next.map_err(|why| (episode.number, why))? else { break };
                take(episode, side, action);
            }
        }
        if waiting.player.is_empty() && waiting.enemy.is_empty() {
            return Ok(());
        }
        for side in Side::BOTH {
            let Some(bot) = seats[side].as_mut().and_then(|seat| seat.batched()) else { continue };
            for group in waiting[side].chunks_mut(bot.at_once()) {
                let actions =
                    ask_all(game, group, bot, watch).map_err(|(at, why)| (at, why.into()))?;
                group.iter_mut().zip(actions).for_each(|(it, action)| take(it, side, action));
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
        return only.ask(game, bot, watch).map(|it| vec![it]).map_err(|why| (only.number, why));
    }
    let luck: Vec<u32> = episodes.iter_mut().map(|it| Question::luck(&mut it.dice)).collect();
    let seen: Vec<_> = episodes.iter().map(|it| it.battle.as_seen()).collect();
    let questions = seen.iter().zip(luck).map(|(battle, luck)| Question::new(battle, luck));
    let actions = bot.choose_all(game, &questions.collect::<Vec<_>>());
    actions.map_err(|(index, why)| (episodes[index].number, why))
}
