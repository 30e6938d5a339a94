//! What a skill would do, found by playing it a step at a time on copies of the battle.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashSet;
use mokepon_rules::game::code::CompiledDeed;
use mokepon_rules::game::{Deed, Game, SkillId, Stat, Step};

use mokepon_rules::limits;

use super::scene::Scene;
use super::script::Progress;
use super::{Engine, Traces};
use crate::battle::outcomes::WalkingDice;
use crate::battle::{Battle, Phase, Side, Sink};
use crate::dice::{Dice, Roll};

/// The most steps that are played for one preview, which keeps a menu quick.
const MOST_STEPS: usize = 1 << 18;

/// What a skill would do if it were used now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preview {
    /// From 0 to 1. It is 1 for a skill that is not aimed.
    pub hit_chance: f64,
    /// The least damage that the skill's own steps deal to the foe on a hit, before block. An
    /// attack trigger that has only a chance of firing is left out.
    pub damage: u32,
    /// Whether the skill's rolls may make it deal more.
    pub may_deal_more: bool,
}

impl Battle {
    /// What a skill would do if this side used it now, whether or not it could.
    ///
    /// Rolls that leave the same battle are followed as one. Should they still leave hundreds of
    /// thousands, the damage is the least of the steps that could be followed.
    ///
    /// ```
    /// # use mokepon_core::*;
    /// # let game = Game::classic();
    /// let battle = Battle::start(&game, &Setup::default(), &mut SeededDice::new(1, 0), &mut ());
    /// let preview = battle.preview(&game, Side::Player, game.skill("Bite")?);
    /// println!("{} damage, {:.0}% of the time", preview.damage, 100.0 * preview.hit_chance);
    /// # Ok::<(), UnknownName>(())
    /// ```
    pub fn preview(&self, game: &Game, side: Side, skill: SkillId) -> Preview {
        let mut ready = self.clone();
        ready.phase = Phase::ToAct(side);
        let energy = &mut ready.fighters[side].stats[Stat::Energy];
        *energy = game[skill].cost.try_into().unwrap_or(0).max(*energy);
        let mut unrolled = TrialDice::new(Ranges::Ends);
        let sink = &mut ();
        let mut engine = AnyEngine::new(game, &mut ready, &mut unrolled, sink);
        engine.lapse_block(side);
        engine.pay(side, skill);

        let rehearse = |ranges, budget| ready.rehearse(game, side, skill, ranges, budget);
        // A condition can make the middle of a range deal less than either end.
        let (damage, may_deal_more) = if game.is_elaborate()
            || game[skill].deed.steps.iter().any(|step| step.condition.is_some())
        {
            rehearse(Ranges::Whole, MOST_STEPS)
        } else {
            rehearse(Ranges::Whole, MOST_STEPS / 16).or_else(|_| rehearse(Ranges::Ends, MOST_STEPS))
        }
        .unwrap_or_else(|so_far| (so_far, true));
        let aim = game[skill].aimed.then(|| ready.hit_chance(game, side, skill));
        Preview { hit_chance: aim.map_or(1.0, |aim| aim.probability()), damage, may_deal_more }
    }

    /// The least damage of a hit, and whether there can be more. If `budget` steps are not enough,
    /// the error is the least of the steps so far.
    fn rehearse(
        &self,
        game: &Game,
        side: Side,
        skill: SkillId,
        ranges: Ranges,
        mut budget: usize,
    ) -> Result<(u32, bool), u32> {
        let (mut dice, mut ways) = (TrialDice::new(ranges), Ways::default());
        loop {
            let mut battle = self.clone();
            let scene = AnyEngine::new(game, &mut battle, &mut dice, &mut ()).wind_up(
                side,
                skill,
                &mut Default::default(),
            );
            ways.insert(Way {
                battle,
                traces: Traces::default(),
                scene,
                progress: Progress::new(0),
            });
            if !dice.walk.advance() {
                break;
            }
        }
        dice.takes_chances = true;
        let least =
            |ways: &Ways| ways.iter().map(|way| way.progress.all.inflicted).min().unwrap_or(0);
        let deed = &game[skill].deed;
        let relevant = deed.steps.iter().rposition(Step::harms_foe).map_or(0, |last| last + 1);
        let compiled = deed.compiled(game, Some(skill));
        for ends in compiled.starts.windows(2).take(deed.row(0..relevant).count()) {
            let mut next = Ways::default();
            for way in &ways {
                loop {
                    let (after, work) =
                        way.after(game, (deed, compiled), ends[0]..ends[1], &mut dice);
                    budget =
                        budget.checked_sub(1 + work as usize / 16).ok_or_else(|| least(&ways))?;
                    next.insert(after);
                    if !dice.walk.advance() {
                        break;
                    }
                }
            }
            ways = next;
        }
        let least = least(&ways);
        Ok((least, ways.iter().any(|way| way.progress.all.inflicted > least)))
    }
}

type AnyEngine<'a> = Engine<'a, dyn Dice + 'a, dyn Sink + 'a>;
type Ways = HashSet<Way, FixedState>;

/// Where some rolls have led, part of the way through a skill.
#[derive(Clone, PartialEq, Eq)]
struct Way {
    battle: Battle,
    traces: Traces,
    scene: Scene,
    progress: Progress,
}

impl Way {
    /// After these operations, and the work that they took.
    fn after(
        &self,
        game: &Game,
        deed: (&Deed, &CompiledDeed),
        ops: Range<usize>,
        dice: &mut TrialDice,
    ) -> (Self, u32) {
        let (mut way, sink) = (self.clone(), &mut ());
        let mut engine = AnyEngine::new(game, &mut way.battle, dice, sink);
        engine.traces = way.traces;
        engine.run(deed, ops, &way.scene, &mut way.progress);
        // A long chain of triggers also piles up instances, which each later link passes over.
        let chain =
            u32::from(engine.traces.chained.min(limits::CHAIN).saturating_sub(self.traces.chained));
        let work = std::mem::take(&mut engine.traces.work) + 16 * chain * chain;
        way.traces = engine.traces;
        way.progress.forget_figures();
        (way, work)
    }
}

impl Hash for Way {
    /// Of the parts that rolls can change.
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Progress { all, registers, .. } = &self.progress;
        (all.damage, all.inflicted, self.scene.factors.roll, &registers[..limits::KEPT])
            .hash(state);
        for fighter in Side::BOTH.map(|side| self.battle.fighter(side)) {
            (fighter.stats, fighter.block, fighter.effects(), &fighter.counters.0).hash(state);
        }
    }
}

/// Which numbers of a range are tried.
#[derive(Clone, Copy)]
enum Ranges {
    Whole,
    Ends,
}

struct TrialDice {
    walk: WalkingDice,
    ranges: Ranges,
    /// Until it does, only what is certain comes up.
    takes_chances: bool,
}

impl TrialDice {
    fn new(ranges: Ranges) -> Self {
        Self { walk: WalkingDice::new(false), ranges, takes_chances: false }
    }
}

impl Dice for TrialDice {
    fn one_of(&mut self, n: u32, roll: Roll) -> u32 {
        match self.ranges {
            Ranges::Whole => self.walk.one_of(n, roll),
            Ranges::Ends => self.walk.one_of(2, roll) * (n - 1),
        }
    }

    fn chance(&mut self, a: u64, b: u64, roll: Roll) -> bool {
        if self.takes_chances { self.walk.chance(a, b, roll) } else { a == b }
    }

    fn wording(&mut self, _: u32, _: Roll) -> u32 {
        0
    }
}
