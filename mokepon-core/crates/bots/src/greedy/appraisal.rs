//! A rough reading of what a skill or an item would do now. It only has to rank them.
//!
//! Rules are taken apart with no `..` and no wildcard arm, so that a new one must be weighed here.

use mokepon_engine::battle::DamageSum;
use mokepon_rules::game::{DamageRoll, Deed, EffectKind, Fraction, SkillId, Stat, Step, Verb, Who};

use super::span::Span;
use super::view::View;

/// What a deed can be expected to do if it does not miss.
#[derive(Clone, Copy, Default)]
pub(super) struct Appraisal {
    /// The hp that the foe loses at once.
    pub blow: Span,
    /// The hp that the foe loses later, to effects.
    pub lingering: f64,
    /// The hp that the user gains, or loses.
    pub healing: f64,
    /// The chance that it fells its user.
    pub peril: f64,
    /// The energy that the user gains, or loses.
    pub energy: f64,
    /// The actions that the user gains on the foe, by holding it or by getting ahead of it.
    pub tempo: f64,
    /// Whether it helps in some other way: a stat, a buff, a debuff or block.
    pub edge: bool,
}

/// What a skill's steps on the foe have that an item's do not.
#[derive(Clone, Copy)]
struct Force {
    bonus: u32,
    chart: Fraction,
    same_type: Fraction,
    roll: DamageRoll,
}

impl Force {
    const NONE: Self =
        Self { bonus: 0, chart: Fraction::ONE, same_type: Fraction::ONE, roll: DamageRoll::NONE };
}

impl View<'_> {
    #[inline]
    pub fn appraise_skill(self, id: SkillId) -> Appraisal {
        let Self { game, battle, side, own, foe } = self;
        let bonus = own.attack_bonus(game, battle.inventory(side), foe);
        let mut force = Force { bonus, ..Force::NONE };
        if game[id].has_factors {
            force.chart = game.effectiveness(id, foe.creature());
            force.same_type = game.same_type_bonus(id, own.creature());
            force.roll = game.settings().damage_roll;
        }
        self.appraise(&game[id].deed, force)
    }

    pub fn appraise_item(self, deed: &Deed) -> Appraisal {
        self.appraise(deed, Force::NONE)
    }

    #[inline]
    fn appraise(self, Deed { steps, says: _, lines: _ }: &Deed, force: Force) -> Appraisal {
        let (mut sum, mut dealt) = (Appraisal::default(), Span::default());
        for step @ &Step { verb, on, chance: _, condition: _ } in steps {
            let (on_foe, target, likelihood) =
                (on == Who::Foe, self.fighter(on), self.likelihood(step));
            if likelihood == 0.0 || on_foe && force.chart == Fraction::ZERO {
                continue;
            }
            let number = move |amount| self.number(amount, step, dealt, 0);
            let mut helps = |good_for_target: bool| sum.edge |= good_for_target != on_foe;
            let now = |stat| f64::from(target.stats()[stat]);
            let (stat, to) = match verb {
                Verb::Raise(stat, amount) => (stat, now(stat) + number(amount).mean()),
                Verb::Lower(stat, amount) => (stat, now(stat) - number(amount).mean()),
                Verb::Set(stat, amount) => (stat, number(amount).mean()),
                Verb::Damage(power) => {
                    let damage = self.damage(on, power, if on_foe { force } else { Force::NONE });
                    dealt += self.count_damage(&mut sum, on_foe, damage, likelihood);
                    continue;
                }
                Verb::Hurt(amount) => {
                    dealt += self.count_damage(&mut sum, on_foe, number(amount), likelihood);
                    continue;
                }
                Verb::Apply(effect, amount) if self.adds_to(target, effect) => {
                    helps(match self.game[effect].kind {
                        EffectKind::Buff => true,
                        EffectKind::Debuff => false,
                    });
                    let amount = number(amount).mean() as u16;
                    sum.tempo += likelihood * self.tempo(effect, amount, on_foe);
                    if on_foe {
                        sum.lingering += likelihood * self.reversed().suffering(effect, amount);
                    }
                    continue;
                }
                Verb::Block(_) if target.block() == 0 => {
                    helps(true);
                    continue;
                }
                Verb::Apply(_, _) | Verb::Block(_) | Verb::Reduce(_, _) | Verb::Remove(_) => {
                    continue;
                }
            };
            let to = to.min(target.max(self.game, stat).into()).max(stat.lowest().into());
            let gain = likelihood * (to - now(stat));
            match stat {
                Stat::Hp if on_foe => sum.blow += Span::exactly(-gain),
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

    /// Adds one step's damage to `sum`, and gives what can be expected of it.
    #[inline]
    fn count_damage(
        self,
        sum: &mut Appraisal,
        on_foe: bool,
        damage: Span,
        likelihood: f64,
    ) -> Span {
        let expected = damage.map(|damage| likelihood * damage);
        if on_foe {
            sum.blow += expected;
        } else {
            // The steps stop at a faint, so a blow that fells the foe has no recoil.
            let gets_here = 1.0 - sum.blow.reaches(self.foe_standing());
            let is_fatal = damage.reaches(f64::from(self.own.hp()) + sum.healing);
            sum.peril = sum.peril.max(gets_here * likelihood * is_fatal);
            sum.healing -= gets_here * expected.mean();
        }
        expected
    }

    #[inline]
    fn damage(self, on: Who, power: Fraction, force: Force) -> Span {
        let Force { bonus, chart, same_type, roll: DamageRoll { low, high } } = force;
        let sum = self.own.damage_sum(self.game, self.fighter(on), power);
        let sum = DamageSum { bonus, chart, same_type, ..sum };
        if force.roll == DamageRoll::NONE {
            return Span::exactly(sum.total());
        }
        let most = u64::from(DamageSum { roll: Fraction::percents(high.into()), ..sum }.total());
        Span { low: (most * u64::from(low) / u64::from(high.max(1))) as f64, high: most as f64 }
    }
}
