//! What a skill would do, found by playing it on a copy of the battle.

use std::cell::Cell;

use crate::battle::{Action, Battle, Cause, Engine, Event, Phase, Side, Sink};
use crate::dice::{Dice, Roll};
use crate::game::{Game, SkillId, Stat};

/// The most ways in which a skill is played. Each roll in it doubles them.
const MOST_WAYS: usize = 256;

/// What a skill would do if it were used now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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
    /// The engine plays it with each of its rolls at either extreme. If that makes too many ways,
    /// the damage is what it deals before its first roll.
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

        let (mut highs, mut least, mut most) = (Vec::new(), u32::MAX, 0);
        let mut preview = Preview { hit_chance: 1.0, damage: 0, may_deal_more: true };
        for _ in 0..MOST_WAYS {
            let watch = Watch::new(side.other());
            let mut dice = Extremes { watch: &watch, highs: &mut highs, rolls: 0, before_rolls: 0 };
            _ = Engine::new(game, &mut ready.clone(), &mut dice, &mut &watch)
                .perform_out_of_line(side, Action::Skill(skill));
            (least, most) = (least.min(watch.dealt.get()), most.max(watch.dealt.get()));
            (preview.hit_chance, preview.damage) = (watch.hit_chance.get(), dice.before_rolls);
            // Counting in binary, where the last roll is the lowest digit.
            let Some(low) = highs.iter().rposition(|high| !high) else {
                return Preview { damage: least, may_deal_more: most > least, ..preview };
            };
            highs.splice(low.., [true]);
        }
        preview
    }

    /// The damage that a skill is sure to deal if this side hits with it now. See [`Preview`].
    pub fn attack_damage(&self, game: &Game, side: Side, skill: SkillId) -> u32 {
        self.preview(game, side, skill).damage
    }
}

/// Follows the skill's own steps among the events.
struct Watch {
    foe: Side,
    has_begun: Cell<bool>,
    is_under_way: Cell<bool>,
    hit_chance: Cell<f64>,
    dealt: Cell<u32>,
}

impl Watch {
    fn new(foe: Side) -> Self {
        let (has_begun, is_under_way, dealt) = Default::default();
        Self { foe, has_begun, is_under_way, hit_chance: 1.0.into(), dealt }
    }
}

impl Sink for &Watch {
    fn emit(&mut self, event: Event) {
        if let Event::Aimed { chance, .. } = event {
            self.hit_chance.set(chance.probability());
        } else if let Event::Resolving { cause: Cause::Skill { .. }, .. } = event {
            self.has_begun.set(true);
            self.is_under_way.set(true);
        } else if let Event::Resolved { cause: Cause::Skill { .. }, .. } = event {
            self.is_under_way.set(false);
        } else if let Event::Damaged { side, cause: Cause::Skill { .. }, amount, .. } = event
            && side == self.foe
        {
            self.dealt.update(|dealt| dealt.saturating_add(amount));
        }
    }
}

/// Dice that hit, and give each roll of the skill its lowest or its highest answer.
struct Extremes<'a> {
    watch: &'a Watch,
    highs: &'a mut Vec<bool>,
    rolls: usize,
    /// The damage at the first roll.
    before_rolls: u32,
}

impl Extremes<'_> {
    fn is_high(&mut self) -> bool {
        if self.rolls == 0 {
            self.before_rolls = self.watch.dealt.get();
        }
        if self.rolls == self.highs.len() {
            self.highs.push(false);
        }
        self.rolls += 1;
        self.highs[self.rolls - 1]
    }
}

impl Dice for Extremes<'_> {
    fn one_of(&mut self, n: u32, _: Roll) -> u32 {
        // The only pick before a skill's steps is the damage roll.
        let is_the_skills = self.watch.is_under_way.get() || !self.watch.has_begun.get();
        if is_the_skills && self.is_high() { n - 1 } else { 0 }
    }

    fn chance(&mut self, a: u64, b: u64, roll: Roll) -> bool {
        match self.watch.is_under_way.get() {
            // A skill's only chance before its steps is its aim.
            false => roll == Roll::Skill || a == b,
            true => a == b || (a > 0 && self.is_high()),
        }
    }

    fn wording(&mut self, _: u32, _: Roll) -> u32 {
        0
    }
}
