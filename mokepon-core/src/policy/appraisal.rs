//! A rough reading of what a skill or an item would do now. It only has to rank them.
//!
//! Rules are taken apart with no `..` and no wildcard arm, so that a new one must be weighed here.

use crate::battle::{Battle, Fighter, Side};
use crate::game::{
    Amount, Countdown, Deed, Effect, EffectId, EffectKind, Fraction, Game, Reaction, Stacking,
    Stat, Step, Trigger, Verb, Who,
};

/// How many turns of a lingering effect are counted.
const TURNS_AHEAD: u16 = 6;

/// What a deed can be expected to do if it does not miss.
#[derive(Clone, Copy, Default)]
pub(super) struct Appraisal {
    /// The hp that the foe loses at once.
    pub blow: f64,
    /// The hp that the foe loses later, to effects.
    pub lingering: f64,
    /// The hp that the user gains, or loses.
    pub healing: f64,
    /// The energy that the user gains, or loses.
    pub energy: f64,
    /// Whether it helps in some other way: a stat, a buff, a debuff or block.
    pub edge: bool,
}

/// One side's view of a battle.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub game: &'a Game,
    pub battle: &'a Battle,
    pub side: Side,
}

impl<'a> View<'a> {
    pub fn own(self) -> &'a Fighter {
        self.battle.fighter(self.side)
    }

    pub fn foe(self) -> &'a Fighter {
        self.battle.fighter(self.side.other())
    }

    /// `bonus` is what each blow gains from being an attack.
    #[inline]
    pub fn appraise(self, Deed { steps, says: _, lines: _ }: &Deed, bonus: u32) -> Appraisal {
        let mut sum = Appraisal::default();
        for &Step { verb, on, chance, condition: _ } in steps {
            let (on_foe, target) = match on {
                Who::Foe => (true, self.foe()),
                Who::Own | Who::Applier => (false, self.own()),
            };
            let mut helps = |good_for_target: bool| sum.edge |= good_for_target != on_foe;
            let now = |stat| f64::from(target.stats()[stat]);
            let (stat, to, floor) = match verb {
                Verb::Hurt(amount) => (Stat::Hp, now(Stat::Hp) - typical(amount, 0), 0),
                Verb::Raise(stat, amount) => (stat, now(stat) + typical(amount, 0), stat.lowest()),
                Verb::Lower(stat, amount) => (stat, now(stat) - typical(amount, 0), stat.lowest()),
                Verb::Set(stat, amount) => (stat, typical(amount, 0), stat.lowest()),
                Verb::Damage(power) if on_foe => {
                    sum.blow += likelihood(chance) * self.damage(power, bonus);
                    continue;
                }
                Verb::Apply(effect, amount) if self.adds_to(target, effect) => {
                    helps(match self.game[effect].kind {
                        EffectKind::Buff => true,
                        EffectKind::Debuff => false,
                    });
                    if on_foe {
                        sum.lingering += likelihood(chance) * self.lingering(effect, amount);
                    }
                    continue;
                }
                Verb::Block(_) if target.block() == 0 => {
                    helps(true);
                    continue;
                }
                Verb::Damage(_)
                | Verb::Apply(_, _)
                | Verb::Block(_)
                | Verb::Reduce(_, _)
                | Verb::Remove(_) => continue,
            };
            let to = to.min(target.max(self.game, stat).into()).max(floor.into());
            let gain = likelihood(chance) * (to - now(stat));
            match stat {
                Stat::Hp if on_foe => sum.blow -= gain,
                Stat::Hp => sum.healing += gain,
                Stat::Energy if !on_foe => sum.energy += gain,
                Stat::Energy | Stat::Strength | Stat::Accuracy | Stat::Defence | Stat::Dodge => {
                    if gain != 0.0 {
                        helps(gain > 0.0);
                    }
                }
            }
        }
        sum
    }

    #[inline]
    fn damage(self, power: Fraction, bonus: u32) -> f64 {
        let mut sum = self.battle.damage_sum(self.game, self.side, self.side.other(), power);
        sum.bonus = bonus;
        sum.total().into()
    }

    fn adds_to(self, target: &Fighter, effect: EffectId) -> bool {
        match self.game[effect].stacking {
            Stacking::Add | Stacking::Separate => true,
            Stacking::Refresh => target.effects().iter().all(|instance| instance.effect != effect),
        }
    }

    /// The harm that an effect would do the foe over its life.
    fn lingering(self, effect: EffectId, amount: Amount) -> f64 {
        let Effect {
            countdown,
            reactions,
            kind: _,
            stacking: _,
            modifiers: _,
            compounds: _,
            amount: _,
            key: _,
            name: _,
            silent: _,
            stays_on_bench: _,
            says_last: _,
        } = &self.game[effect];
        let amount = typical(amount, 0) as u16;
        let (turns, mean_amount) = match countdown {
            Countdown::TurnEnd | Countdown::AfterActing => {
                let turns = amount.min(TURNS_AHEAD);
                (turns, amount - turns / 2)
            }
            Countdown::Time | Countdown::Never => (TURNS_AHEAD, amount),
        };
        let mut harm = 0.0;
        for Reaction { trigger, chance: fires, damage: _, deed } in reactions {
            let times = match trigger {
                Trigger::TurnEnd => turns.into(),
                Trigger::Apply | Trigger::Remove => 1.0,
                Trigger::Attack | Trigger::Attacked | Trigger::Modify => continue,
            };
            for &Step { verb, on, chance, condition: _ } in &deed.steps {
                let each = match verb {
                    Verb::Damage(power) => self.damage(power, 0),
                    Verb::Hurt(amount) => typical(amount, mean_amount),
                    Verb::Raise(_, _)
                    | Verb::Lower(_, _)
                    | Verb::Set(_, _)
                    | Verb::Block(_)
                    | Verb::Apply(_, _)
                    | Verb::Reduce(_, _)
                    | Verb::Remove(_) => continue,
                };
                match on {
                    Who::Own => harm += times * likelihood(*fires) * likelihood(chance) * each,
                    Who::Foe | Who::Applier => {}
                }
            }
        }
        harm
    }
}

#[inline]
fn likelihood(chance: Option<Fraction>) -> f64 {
    chance.map_or(1.0, Fraction::to_f64)
}

#[inline]
fn typical(amount: Amount, of_effect: u16) -> f64 {
    match amount {
        Amount::Fixed(number) => number.into(),
        Amount::Between(low, high) => (f64::from(low) + f64::from(high)) / 2.0,
        Amount::OfEffect => of_effect.into(),
        Amount::Dealt | Amount::Share(_, _) => 0.0,
        Amount::Max => u16::MAX.into(),
    }
}
