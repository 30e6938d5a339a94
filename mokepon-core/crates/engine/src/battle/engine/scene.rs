//! The setting in which steps are done.

use mokepon_rules::game::{Fraction, SkillId, Step, Trigger, Who};

use crate::battle::viewpoint::Setting;
use crate::battle::{Cause, EffectInstance, Side};
use crate::dice::Roll;

/// Whose steps are being done, and the numbers that they can refer to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Scene {
    pub owner: Side,
    pub cause: Cause,
    /// The skill that is being used, if any.
    pub skill: Option<SkillId>,
    pub applier: Side,
    pub effect_amount: u16,
    /// The damage of the attack that is being answered.
    pub dealt: u32,
    pub factors: Factors,
}

/// What multiplies each `damage` step of one attack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Factors {
    /// At 0 none of the steps on the foe happens.
    pub chart: Fraction,
    pub same_type: Fraction,
    pub on_attack: Fraction,
    pub on_attacked: Fraction,
    pub roll: Fraction,
}

impl Factors {
    pub const NONE: Self = {
        let one = Fraction::ONE;
        Self { chart: one, same_type: one, on_attack: one, on_attacked: one, roll: one }
    };
}

impl Scene {
    #[inline(always)]
    pub fn new(owner: Side, cause: Cause) -> Self {
        Self {
            owner,
            cause,
            skill: cause.skill(),
            applier: owner,
            effect_amount: 0,
            dealt: 0,
            factors: Factors::NONE,
        }
    }

    #[inline(always)]
    pub fn of_effect(owner: Side, instance: EffectInstance, trigger: Trigger) -> Self {
        let scene = Self::new(owner, Cause::Effect { effect: instance.effect, trigger });
        Self { applier: instance.applier, effect_amount: instance.amount, ..scene }
    }

    #[inline(always)]
    pub fn setting(&self, target: Side, dealt: u32) -> Setting {
        let &Self { owner, applier, skill, effect_amount: amount, .. } = self;
        Setting { owner, target, applier, skill, amount, dealt }
    }

    /// Who deals its damage and applies its effects. A lingering effect acts for its applier.
    #[inline(always)]
    pub fn doer(&self) -> Side {
        match self.cause {
            Cause::Effect { trigger, .. } if !trigger.is_of_attack() => self.applier,
            Cause::Effect { .. }
            | Cause::Skill { .. }
            | Cause::Miss { .. }
            | Cause::Item { .. } => self.owner,
        }
    }

    #[inline(always)]
    pub fn side_of(&self, who: Who) -> Side {
        match who {
            Who::Own => self.owner,
            Who::Foe => self.owner.other(),
            Who::Applier => self.applier,
        }
    }

    /// Whether the type chart keeps a step from the foe.
    #[inline(always)]
    pub fn is_useless(&self, step: &Step) -> bool {
        self.factors.chart == Fraction::ZERO && step.on == Who::Foe
    }

    #[inline(always)]
    pub fn is_of_skill(&self) -> bool {
        match self.cause {
            Cause::Skill { .. } => true,
            Cause::Miss { .. } | Cause::Item { .. } | Cause::Effect { .. } => false,
        }
    }

    #[inline(always)]
    pub fn is_attack_on(&self, target: Side) -> bool {
        self.is_of_skill() && target != self.owner
    }

    #[inline(always)]
    pub fn roll(&self) -> Roll {
        if self.is_of_skill() { Roll::Skill } else { Roll::Other }
    }
}
