//! Whether a change reaches a matchup at all.
//!
//! Each version of a game is learnt anew, and no two learnings play quite alike. A matchup whose
//! rules are the same in both must not seem to have changed for that.

use mokepon_bots::{Bot, Policy};
use mokepon_engine::battle::{Action, Battle, Fighter, Setup, Side};
use mokepon_engine::dice::{Dice, Roll, SeededDice};
use mokepon_engine::runner::{Cancelled, Task};
use mokepon_rules::game::Game;

/// The most battles that are tried, and the actions after which one is cut short.
const BATTLES: u64 = 200;
const ACTIONS: usize = 400;
/// In one battle of so many, the outcomes of every action are compared, with their chances. Dice
/// alone would overlook a small change of a chance.
const THOROUGH: u64 = 16;
const FORKS: u32 = 6;

/// Whether the same actions, on the same dice, give the same battles in two games. It tries about
/// as many as a cell has. The actions are `greedy`'s and random ones, in shares that vary.
pub(super) fn goes_alike(
    both @ [(game, _), (other_game, _)]: [(&Game, &Setup); 2],
    seed: u64,
    battles: u64,
    task: &Task,
) -> Result<bool, Cancelled> {
    let (games, mut greedy) = ([game, other_game], Bot::new(Policy::Greedy));
    for number in 0..battles.clamp(THOROUGH, BATTLES) {
        task.advance(0)?;
        let (mut dice, mut whim) =
            ([(); 2].map(|()| SeededDice::new(seed, number)), SeededDice::new(!seed, number));
        let mut two =
            [0, 1].map(|at| Battle::start(both[at].0, both[at].1, &mut dice[at], &mut ()));
        for _ in 0..ACTIONS {
            if !are_alike(games, [&two[0], &two[1]]) {
                return Ok(false);
            }
            let Ok(hunch) = greedy.choose(game, &two[0], &mut whim) else { break };
            let [own, others] =
                [0, 1].map(|at| two[at].legal_actions(games[at]).collect::<Vec<_>>());
            let pair = |place: usize| [own[place], others[place]];
            let leads_alike = |place| lead_alike(games, &two, pair(place));
            if own.len() != others.len()
                || number % THOROUGH == 0 && !(0..own.len()).all(leads_alike)
            {
                return Ok(false);
            }
            let any = whim.one_of(own.len() as u32, Roll::Other) as usize;
            let is_whim = whim.chance(3 - number % 4, 3, Roll::Other);
            let place = own.iter().position(|&it| it == hunch && !is_whim).unwrap_or(any);
            for (at, action) in pair(place).into_iter().enumerate() {
                two[at].act(games[at], action, &mut dice[at], &mut ()).expect("it is legal");
            }
        }
    }
    Ok(true)
}

fn lead_alike(games: [&Game; 2], battles: &[Battle; 2], actions: [Action; 2]) -> bool {
    let [own, others] = [0, 1].map(|at| {
        let (mut outcomes, scratch) = (Vec::new(), &mut battles[at].clone());
        battles[at].visit_likely(games[at], &[actions[at]], FORKS, scratch, |chance, after, _| {
            outcomes.push((chance, after.clone()));
        });
        outcomes
    });
    own.len() == others.len()
        && own.iter().zip(&others).all(|(a, b)| a.0 == b.0 && are_alike(games, [&a.1, &b.1]))
}

/// It goes by no id, since those of two games may differ. What it leaves out soon shows in the rest.
fn are_alike([game, other_game]: [&Game; 2], [own, other]: [&Battle; 2]) -> bool {
    let moment = |it: &Battle| (it.to_act(), it.ending(), it.turn(), it.max_turns());
    let is_alike = |((_, a), (_, b)): ((_, &Fighter), (_, &Fighter))| {
        (a.stats(), a.block(), a.cooldown()) == (b.stats(), b.block(), b.cooldown())
            && a.effects().iter().map(|it| it.amount).eq(b.effects().iter().map(|it| it.amount))
            && (game.own_stats().map(|it| a.own_stat(game, it)))
                .eq(other_game.own_stats().map(|it| b.own_stat(other_game, it)))
    };
    moment(own) == moment(other)
        && Side::BOTH.into_iter().all(|side| {
            own.team(side).count() == other.team(side).count()
                && own.team(side).zip(other.team(side)).all(is_alike)
        })
}
