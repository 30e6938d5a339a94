//! Learning what positions are worth by temporal differences, from battles against itself.

use std::num::{NonZeroU8, NonZeroU32};

use mokepon_engine::battle::{Action, Battle, BySide, Setup, Side};
use mokepon_engine::dice::{Dice, RngDice, Roll};
use mokepon_rules::game::{Clock, Game, Stat};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use smallvec::{SmallVec, smallvec};

use super::clues::RowLayout;
use super::lessons::Subject;
use super::net::{Clue, Net, Teacher};
use super::outlook::{Chances, Evaluator, FORKS, Judge, Manner, Outlook, Prospect, is_secret};
use crate::solver::{Cost, Play, Unsolved, Watch};

/// What a win keeps of its worth with each action that it is put off, so that no side dawdles.
const PATIENCE: f32 = 0.999;
/// The length of a step at first. It falls to next to nothing by the end.
const RATE: f32 = 1.5;
/// The share of a surprise that is laid at the door of the position before it.
const TRACE: f32 = 0.8;
/// The examples that are kept, and how many of them are shown again with each new one.
const KEPT: usize = 8192;
const REPEATS: usize = 2;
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

/// The latest positions, each with what it was found to be worth. To show one again costs far less
/// than to find another, and mixing them keeps one battle from wiping out the last.
#[derive(Default)]
struct Examples {
    all: Vec<(Vec<Clue>, [f32; 2])>,
    added: usize,
}

/// The work of a learning, in the units of a solver's.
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
    let dice = &mut RngDice(ChaCha8Rng::seed_from_u64(seed));
    dice.0.set_stream(learning as u64);
    let layout = RowLayout::new(game);
    let mut judge = Judge { net: Net::new(layout.rows, layout.common, dice), layout };
    let (mut teacher, mut examples) = (Teacher::new(&judge.net), Examples::default());
    let (mut evaluator, total) = (Evaluator::default(), work(subject, haste));
    while evaluator.work < total {
        let (before, left) = (evaluator.work, 1.0 - evaluator.work as f32 / total as f32);
        let battle = start(game, team_size, dice);
        evaluator.threats.turn_to(game, &battle);
        evaluator.work += evaluator.threats.work() + 1;
        let (manner, viewer) = (
            Manner::in_practice(game, team_size),
            Side::BOTH[dice.one_of(2, Roll::Other) as usize],
        );
        let mut outlook =
            Outlook { game, judge: &judge, evaluator: &mut evaluator, manner, viewer };
        let moments = outlook.practise(battle, dice, total);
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
        let (game, mut moments, mut prospects) = (self.game, Vec::new(), Vec::new());
        while let Some(side) = battle.to_act()
            && moments.len() < LONGEST * battle.larger_team()
            && self.evaluator.work < total
        {
            let (before, judged) = (battle.clone(), self.judge(&battle));
            let mut ahead = self.weigh(&battle, side, &mut prospects);
            let mut draw = |play: Play| play.action(game, &battle, dice).expect("it has an action");
            let mut plan: SmallVec<[_; 2]> = smallvec![draw(Prospect::play(&prospects))];
            if is_secret(game, &battle) && !matches!(plan[0], Action::Item(_)) {
                plan.push(draw(Prospect::play(&self.evaluator.replies)));
                if self.manner.is_hasty {
                    ahead = self.expect(&battle, &plan, FORKS, Self::judge);
                }
            }
            let curiosity = if plan.len() > 1 || battle.has_teams() { 10 } else { 20 };
            let mut trace = TRACE;
            for planned in plan {
                let taken = self.act(&mut battle, planned, curiosity, dice);
                trace = if taken == planned { trace } else { 0.0 };
                // The other's choice is of no use once an item has changed the position.
                if matches!(taken, Action::Item(_)) {
                    break;
                }
            }
            // A choice is left waiting if curiosity took it in place of an item.
            if battle.has_waiting_choice() {
                battle = battle.as_seen().into_owned();
            }
            moments.push(Visited { battle: before, judged, ahead, trace });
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

    /// Makes examples of a battle, last position first.
    fn review(&mut self, moments: &[Visited], examples: &mut Examples) {
        // How much better the next position turned out than the network had it.
        let mut surprise = Chances::default();
        for Visited { battle, judged, ahead, trace } in moments.iter().rev() {
            let worth = BySide::from_fn(|side| PATIENCE * (ahead[side] + trace * surprise[side]));
            surprise = BySide::from_fn(|side| worth[side] - judged[side]);
            let is_viewer =
                |&side: &Side| is_secret(self.game, battle) || battle.to_act() == Some(side);
            for viewer in Side::BOTH.into_iter().filter(is_viewer) {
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
