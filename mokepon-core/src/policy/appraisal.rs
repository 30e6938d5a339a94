//! A rough reading of what a skill or an item would do now. It only has to rank them.

use crate::battle::{Battle, Fighter, Side};
use crate::game::{
    Amount, Countdown, Deed, EffectId, EffectKind, Fraction, Game, Stacking, Stat, Step, Trigger,
    Verb, Who,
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
    pub fn appraise(self, deed: &Deed, bonus: u32) -> Appraisal {
        let mut sum = Appraisal::default();
        for step in &deed.steps {
            let on_foe = step.on == Who::Foe;
            let target = if on_foe { self.foe() } else { self.own() };
            let mut helps = |good_for_target: bool| sum.edge |= good_for_target != on_foe;
            match step.verb {
                Verb::Damage(power) if on_foe => {
                    sum.blow += likelihood(step.chance) * self.damage(power, bonus);
                }
                Verb::Apply(effect, amount) if self.adds_to(target, effect) => {
                    helps(self.game[effect].kind == EffectKind::Buff);
                    if on_foe {
                        sum.lingering += likelihood(step.chance) * self.lingering(effect, amount);
                    }
                }
                Verb::Block(_) if target.block() == 0 => helps(true),
                _ => match self.stat_change(step, target) {
                    Some((Stat::Hp, gain)) if on_foe => sum.blow -= gain,
                    Some((Stat::Hp, gain)) => sum.healing += gain,
                    Some((Stat::Energy, gain)) if !on_foe => sum.energy += gain,
                    Some((_, gain)) if gain != 0.0 => helps(gain > 0.0),
                    _ => {}
                },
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

    #[inline]
    fn stat_change(self, step: &Step, target: &Fighter) -> Option<(Stat, f64)> {
        let now = |stat| f64::from(target.stats()[stat]);
        let (stat, to) = match step.verb {
            Verb::Hurt(amount) => (Stat::Hp, now(Stat::Hp) - typical(amount, 0)),
            Verb::Raise(stat, amount) => (stat, now(stat) + typical(amount, 0)),
            Verb::Lower(stat, amount) => (stat, now(stat) - typical(amount, 0)),
            Verb::Set(stat, amount) => (stat, typical(amount, 0)),
            _ => return None,
        };
        let floor = if matches!(step.verb, Verb::Hurt(_)) { 0 } else { stat.lowest() };
        let to = to.min(target.max(self.game, stat).into()).max(floor.into());
        Some((stat, likelihood(step.chance) * (to - now(stat))))
    }

    fn adds_to(self, target: &Fighter, effect: EffectId) -> bool {
        self.game[effect].stacking != Stacking::Refresh
            || target.effects().iter().all(|instance| instance.effect != effect)
    }

    /// The harm that an effect would do the foe over its life.
    fn lingering(self, effect: EffectId, amount: Amount) -> f64 {
        let (effect, amount) = (&self.game[effect], typical(amount, 0) as u16);
        let (turns, mean_amount) = match effect.countdown {
            Countdown::TurnEnd | Countdown::AfterActing => {
                let turns = amount.min(TURNS_AHEAD);
                (turns, amount - turns / 2)
            }
            Countdown::Time | Countdown::Never => (TURNS_AHEAD, amount),
        };
        let mut harm = 0.0;
        for reaction in &effect.reactions {
            let times = match reaction.trigger {
                Trigger::TurnEnd => turns.into(),
                Trigger::Apply | Trigger::Remove => 1.0,
                _ => continue,
            };
            for step in reaction.deed.steps.iter().filter(|step| step.on == Who::Own) {
                let each = match step.verb {
                    Verb::Damage(power) => self.damage(power, 0),
                    Verb::Hurt(amount) => typical(amount, mean_amount),
                    _ => 0.0,
                };
                harm += times * likelihood(reaction.chance) * likelihood(step.chance) * each;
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
        Amount::Dealt => 0.0,
        Amount::Max => u16::MAX.into(),
    }
}
