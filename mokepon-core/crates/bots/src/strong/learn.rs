//! Learning what positions are worth by temporal differences, from battles against itself.

use mokepon_engine::battle::{Battle, BySide, Side};
use mokepon_engine::dice::{Dice, RngDice, Roll};
use mokepon_rules::game::{Clock, Game, Stat};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::book::Book;
use super::clues::RowLayout;
use super::drill;
use super::lessons::{LEARNINGS, Subject};
use super::net::{Clue, Net, Teacher};
use super::outlook::{Chances, Evaluator, Judge, Manner, Outlook};
use super::practice::{PATIENCE, Visited, any_side, plain_setup, viewers};
use crate::solver::{Cost, Unsolved, Watch};

/// The length of a step at first. It falls to next to nothing by the end.
const RATE: f32 = 1.5;
/// The share of a surprise that is laid at the door of the position before it.
const TRACE: f32 = 0.8;
/// The examples that are kept, and how many of them are shown again with each new one.
const KEPT: usize = 8192;
const REPEATS: usize = 2;

/// The latest positions, each with what it was found to be worth. To show one again costs far less
/// than to find another, and mixing them keeps one battle from wiping out the last.
#[derive(Default)]
struct Examples {
    all: Vec<(Vec<Clue>, [f32; 2])>,
    added: usize,
}

/// The work of teaching the network, in the units of a solver's.
pub(super) fn work(Subject { game, team_size, .. }: Subject, haste: u32) -> u64 {
    let breadth = (game.creatures().len() * team_size) as u64;
    // A secret choice takes several times the work of an open one.
    let work = match game.settings().clock {
        Clock::Speed if team_size == 1 => 1_200_000 * breadth.clamp(2, 5),
        Clock::Speed => 500_000 * breadth.clamp(5, 32),
        Clock::Turns | Clock::Cooldown => 125_000 * breadth.clamp(10, 32),
    };
    work >> haste
}

pub(super) fn learn(
    subject: Subject,
    seed: u64,
    haste: u32,
    watch: Watch,
) -> Result<Judge, Unsolved> {
    let Subject { game, team_size, learning } = subject;
    let seed = seed.wrapping_mul(LEARNINGS as u64) + learning as u64;
    let dice = &mut RngDice(Xoshiro256PlusPlus::seed_from_u64(seed));
    let layout = RowLayout::new(game);
    let net = Net::new(layout.rows, layout.common, dice);
    let mut judge = Judge { layout, net, book: Book::default() };
    let manner = Manner::in_practice(game, team_size);
    let curiosity = if game.settings().clock == Clock::Speed || team_size > 1 { 10 } else { 20 };
    let (mut teacher, mut examples) = (Teacher::new(&judge.net), Examples::default());
    let (mut evaluator, total) = (Evaluator::default(), work(subject, haste));
    while evaluator.work < total {
        let (before, left) = (evaluator.work, 1.0 - evaluator.work as f32 / total as f32);
        let (battle, viewer) = (start(game, team_size, dice), any_side(dice));
        let mut outlook =
            Outlook { game, judge: &judge, evaluator: &mut evaluator, manner, viewer };
        let moments = outlook.practise(battle, curiosity, total, dice);
        let (first, rate) = (examples.added, RATE * (left + 0.02));
        outlook.review(&moments, &mut examples);
        for new in first..examples.added {
            let drawn = |_| dice.one_of(examples.all.len() as u32, Roll::Other) as usize;
            for at in std::iter::once(new % examples.all.len()).chain((0..REPEATS).map(drawn)) {
                let (clues, worth) = &examples.all[at];
                teacher.teach(&mut judge.net, clues, *worth, rate);
                evaluator.work += 1 + clues.len() as u64 / 128;
            }
        }
        watch(Cost::work(evaluator.work.min(total) - before))?;
    }
    drill::drill(subject, &mut judge, haste, dice, watch)?;
    Ok(judge)
}

/// A battle with drawn teams, and at times items and wounds, so that no kind of position is new.
fn start(game: &Game, size: usize, dice: &mut impl Dice) -> Battle {
    let mut setup = plain_setup(size);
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
    /// Makes examples of a battle, last position first.
    fn review(&mut self, moments: &[Visited], examples: &mut Examples) {
        // How much better the next position turned out than the network had it.
        let mut surprise = Chances::default();
        for Visited { battle, judged, ahead, has_strayed, .. } in moments.iter().rev() {
            let trace = if *has_strayed { 0.0 } else { TRACE };
            let worth = BySide::from_fn(|side| PATIENCE * (ahead[side] + trace * surprise[side]));
            surprise = BySide::from_fn(|side| worth[side] - judged[side]);
            for viewer in viewers(self.game, battle) {
                let clues = self.evaluator.describe(self.game, &self.judge.layout, battle, viewer);
                examples.add(clues, [worth[viewer], worth[viewer.other()]]);
            }
        }
    }
}

impl Examples {
    fn add(&mut self, clues: &[Clue], worth: [f32; 2]) {
        if self.all.len() < KEPT {
            self.all.push(Default::default());
        }
        let example = &mut self.all[self.added % KEPT];
        clues.clone_into(&mut example.0);
        example.1 = worth;
        self.added += 1;
    }
}
