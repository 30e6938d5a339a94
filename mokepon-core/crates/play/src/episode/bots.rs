//! Bots at play, in one episode or in many side by side.

use mokepon_bots::solver::Watch;
use mokepon_bots::{Bot, PolicyError, Question};
use mokepon_engine::battle::{Action, Battle, BySide, Side};
use mokepon_rules::game::Game;

use super::Episode;

impl Episode {
    /// What a bot would do for the side to act. Asking changes nothing.
    #[inline]
    pub(crate) fn ask(
        &mut self,
        game: &Game,
        bot: &mut Bot,
        watch: Watch,
    ) -> Result<Action, PolicyError> {
        match bot.built_in() {
            // These only read the choice's word, which leaves the dice where they are.
            Some(_) => bot.choose_watched(game, &self.battle, &mut self.dice, watch),
            None => bot.choose_watched(game, &self.battle, &mut self.dice.clone(), watch),
        }
    }
}

/// Lets bots act until each episode is over, or waits for a side that has none. `witness` is shown
/// each choice before it is taken. An error comes with the number of a battle that it stopped.
#[inline]
pub(crate) fn play_on(
    game: &Game,
    episodes: &mut [Episode],
    mut bots: BySide<Option<&mut Bot>>,
    watch: Watch,
    mut witness: impl FnMut(&Battle, Side, Action),
) -> Result<(), (u64, PolicyError)> {
    let mut take = |episode: &mut Episode, side, action| {
        witness(&episode.battle, side, action);
        episode.act(game, action).expect("a bot picks a legal action");
    };
    loop {
        let mut waiting = BySide::<Vec<&mut Episode>>::default();
        for episode in episodes.iter_mut() {
            while let Some(side) = episode.to_act()
                && let Some(bot) = &mut bots[side]
            {
                if bot.at_once() > 1 {
                    waiting[side].push(episode);
                    break;
                }
                let action = episode.ask(game, bot, watch).map_err(|why| (episode.number, why))?;
                take(episode, side, action);
            }
        }
        if waiting.player.is_empty() && waiting.enemy.is_empty() {
            return Ok(());
        }
        for side in Side::BOTH {
            let Some(bot) = &mut bots[side] else { continue };
            for group in waiting[side].chunks_mut(bot.at_once()) {
                let actions = ask_all(game, group, bot, watch)?;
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
