//! Learning what positions are worth by temporal differences, from battles against itself.

use std::num::{NonZeroU8, NonZeroU32};

use mokepon_engine::battle::{Action, Battle, BySide, Setup, Side};
use mokepon_engine::dice::{Dice, RngDice, Roll};
use mokepon_rules::game::{Game, Stat};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::clues::RowLayout;
use super::net::Net;
use super::outlook::{Chances, Evaluator, Judge, Outlook, is_secret};
use crate::solver::{Cost, Unsolved, Watch};

/// What a win keeps of its worth with each action that it is put off, so that no side dawdles.
const PATIENCE: f32 = 0.999;
/// The positions after which a practice battle is cut short, for each member of a team.
const LONGEST: usize = 100;

/// A position of a practice battle.
struct Visited {
    battle: Battle,
    /// What the network made of it, and of what comes next.
    judged: Chances,
    ahead: Chances,
    /// The share of the next position's surprise that is laid at this one's door.
    trace: f32,
}

/// The work of learning a game, for teams of this size.
pub(super) fn work(game: &Game, size: usize) -> u64 {
    500_000 * breadth(game, size).clamp(5, 32)
}

/// About how much there is to learn.
fn breadth(game: &Game, size: usize) -> u64 {
    (game.creatures().len() * size) as u64
}

pub(super) fn learn(game: &Game, size: usize, watch: Watch) -> Result<Judge, Unsolved> {
    let dice = &mut RngDice(ChaCha8Rng::from_seed([0; 32]));
    let layout = RowLayout::new(game);
    let mut judge = Judge { net: Net::new(layout.rows, layout.common, dice), layout };
    let (mut evaluator, total) = (Evaluator::default(), work(game, size));
    // In a broad game long steps would have each matchup wipe out the last.
    let rate = (0.4 / breadth(game, size) as f32).clamp(0.015, 0.2);
    while evaluator.work < total {
        let (before, left) = (evaluator.work, 1.0 - evaluator.work as f32 / total as f32);
        let battle = start(game, size, dice);
        evaluator.threats.turn_to(game, &battle);
        evaluator.work += evaluator.threats.work() + 1;
        let mut outlook = Outlook { game, judge: &judge, evaluator: &mut evaluator, zeal: 0.0 };
        let moments = outlook.practise(battle, dice, total);
        review(game, &mut judge, &mut evaluator, &moments, rate * (left + 0.02));
        watch(Cost::work(evaluator.work.min(total) - before))?;
    }
    Ok(judge)
}

/// A battle with drawn teams, and at times items and wounds, so that no kind of position is new.
fn start(game: &Game, size: usize, dice: &mut impl Dice) -> Battle {
    let (team_size, max_turns) = (NonZeroU8::new(size as u8), Some(NonZeroU32::MAX));
    let mut setup = Setup { team_size, max_turns, ..Setup::default() };
    let mut roll = |ways: usize| dice.one_of(ways as u32, Roll::Other) as usize;
    let items = game.items_in_battle_order();
    let enemy = game.settings().enemy_items.then_some(&mut setup.inventories.enemy);
    for inventory in [&mut setup.inventories.player].into_iter().chain(enemy) {
        if !items.is_empty() && roll(8) == 0 {
            (0..=roll(3)).for_each(|_| _ = inventory.add(items[roll(items.len())], 1));
        }
    }
    let mut battle = Battle::start(game, &setup, dice, &mut ());
    if dice.chance(3, 10, Roll::Other) && battle.ending().is_none() && !battle.is_replacing() {
        for side in Side::BOTH {
            let hp = dice.one_of(battle.fighter(side).hp().into(), Roll::Other) as u16;
            battle.set_stat(side, Stat::Hp, hp + 1);
        }
    }
    battle
}

impl Outlook<'_> {
    fn practise(&mut self, mut battle: Battle, dice: &mut impl Dice, total: u64) -> Vec<Visited> {
        let (mut moments, mut prospects) = (Vec::new(), Vec::new());
        let mut judged = self.judge(&battle);
        while let Some(side) = battle.to_act()
            && moments.len() < LONGEST * battle.larger_team()
            && self.evaluator.work < total
        {
            let before = battle.clone();
            let (ahead, trace) = if is_secret(self.game, &battle) {
                for action in self.improvise(&battle, side, dice) {
                    // The other's choice is of no use once an item has changed the position.
                    if matches!(self.act(&mut battle, action, 10, dice), Action::Item(_)) {
                        break;
                    }
                }
                (None, 0.65)
            } else {
                let ahead = self.weigh(&battle, side, &mut prospects);
                let best = prospects.iter().find(|it| it.share > 0.0).expect("one is best").action;
                let is_followed = self.act(&mut battle, best, 25, dice) == best;
                (Some(ahead), if is_followed { 0.85 } else { 0.0 })
            };
            let next = self.judge(&battle);
            moments.push(Visited { battle: before, judged, ahead: ahead.unwrap_or(next), trace });
            judged = next;
        }
        moments
    }

    /// Takes `planned`, or in so many of a hundred turns any action, to see what comes of that.
    fn act(
        &self,
        battle: &mut Battle,
        planned: Action,
        curiosity: u64,
        dice: &mut impl Dice,
    ) -> Action {
        let Some(side) = battle.to_act() else { return planned };
        let mut action = planned;
        if dice.chance(curiosity, 100, Roll::Other) {
            let ways = battle.legal_actions(self.game).count() as u32;
            action = battle
                .legal_actions(self.game)
                .nth(dice.one_of(ways, Roll::Other) as usize)
                .unwrap_or(planned);
        }
        battle.act_and_weigh(self.game, side, action, dice);
        action
    }
}

/// Teaches the network a battle, last position first.
fn review(
    game: &Game,
    judge: &mut Judge,
    evaluator: &mut Evaluator,
    moments: &[Visited],
    rate: f32,
) {
    // How much better the next position turned out than the network had it.
    let mut surprise = Chances::default();
    for Visited { battle, judged, ahead, trace } in moments.iter().rev() {
        let worth = BySide::from_fn(|side| PATIENCE * (ahead[side] + trace * surprise[side]));
        surprise = BySide::from_fn(|side| worth[side] - judged[side]);
        let is_viewer = |&side: &Side| is_secret(game, battle) || battle.to_act() == Some(side);
        for viewer in Side::BOTH.into_iter().filter(is_viewer) {
            let clues = evaluator.describe(game, &judge.layout, battle, viewer);
            judge.net.learn(clues, [worth[viewer], worth[viewer.other()]], rate);
        }
    }
}
