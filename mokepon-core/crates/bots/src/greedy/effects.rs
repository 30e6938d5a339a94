//! What an effect is worth: the harm that it does over time, and the actions that it gains.

use mokepon_engine::battle::Fighter;
use mokepon_rules::game::{
    Clock, Countdown, Effect, EffectId, Fraction, Modifier, Prevented, Reaction, Stacking, Trigger,
    Verb, Who,
};

use super::span::Span;
use super::view::{View, chance_to_lead};

/// How many turns of a lingering effect are counted.
const TURNS_AHEAD: u16 = 6;

impl View<'_> {
    pub fn adds_to(self, target: &Fighter, effect: EffectId) -> bool {
        match self.game[effect].stacking {
            Stacking::Add | Stacking::Separate => true,
            Stacking::Refresh => !bears(target, effect),
        }
    }

    /// The harm that an effect of the foe's would do it over its life.
    pub fn suffering(self, effect: EffectId, amount: u16) -> f64 {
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
        let (turns, mean_amount) = match countdown {
            Countdown::TurnEnd | Countdown::AfterActing => {
                let turns = amount.min(TURNS_AHEAD);
                (turns, amount - turns / 2)
            }
            Countdown::Time | Countdown::Never => (TURNS_AHEAD, amount),
        };
        let harm = |reaction: &Reaction| match reaction.trigger {
            Trigger::TurnEnd => f64::from(turns) * self.harm_of(reaction, mean_amount),
            Trigger::Apply | Trigger::Remove => self.harm_of(reaction, mean_amount),
            Trigger::Attack | Trigger::Attacked | Trigger::Modify => 0.0,
        };
        reactions.iter().map(harm).sum()
    }

    /// The harm that its effects will do it at this turn's end.
    pub fn drain(self) -> f64 {
        let harms = self.own.effects().iter().filter_map(|instance| {
            let reaction = self.game[instance.effect].reaction(Trigger::TurnEnd)?;
            Some(self.harm_of(reaction, instance.amount))
        });
        harms.sum()
    }

    fn harm_of(self, reaction: &Reaction, effect_amount: u16) -> f64 {
        let Reaction { chance, deed, trigger: _, damage: _ } = reaction;
        let mut harm = 0.0;
        for step in deed.steps.iter().filter(|step| step.on == Who::Own) {
            let each = match step.verb {
                Verb::Damage(power) => {
                    self.foe.damage_sum(self.game, self.own, power).total().into()
                }
                Verb::Hurt(amount) => {
                    self.number(amount, step, Span::default(), effect_amount).mean()
                }
                Verb::Raise(_, _)
                | Verb::Lower(_, _)
                | Verb::Set(_, _)
                | Verb::Block(_)
                | Verb::Apply(_, _)
                | Verb::Reduce(_, _)
                | Verb::Remove(_) => continue,
            };
            harm += self.likelihood(step) * each;
        }
        chance.map_or(1.0, Fraction::to_f64) * harm
    }

    /// The actions that it gains by applying an effect, beyond the one that it spends on that.
    #[inline]
    pub fn tempo(self, effect: EffectId, amount: u16, on_foe: bool) -> f64 {
        let is_new = || !bears(if on_foe { self.foe } else { self.own }, effect);
        let gain = |modifier: &Modifier| match *modifier {
            Modifier::Speed(factor) if self.has_speed_clock() && is_new() => {
                self.overtaking(factor, on_foe)
            }
            Modifier::Prevents(Prevented::Acting) if on_foe && is_new() => {
                self.turns_held(effect, amount).saturating_sub(1).into()
            }
            Modifier::Speed(_)
            | Modifier::Prevents(_)
            | Modifier::DamageDealt(_)
            | Modifier::DamageTaken(_)
            | Modifier::MissChance(_)
            | Modifier::AttackBonus(_)
            | Modifier::BlockBonus(_)
            | Modifier::Gives(_, _)
            | Modifier::Receives(_, _) => 0.0,
        };
        self.game[effect].modifiers.iter().map(gain).sum()
    }

    /// Moving first spares it one blow, and only if the lead lasts: that counts as half an action.
    fn overtaking(self, factor: Fraction, on_foe: bool) -> f64 {
        let (own, foe) = (self.own.speed(self.game), self.foe.speed(self.game));
        let haste = if on_foe {
            u64::from(own).cmp(&factor.of(foe))
        } else {
            factor.of(own).cmp(&foe.into())
        };
        (chance_to_lead(haste) - self.precedence(0)) / 2.0
    }

    fn turns_held(self, effect: EffectId, amount: u16) -> u16 {
        let settings = self.game.settings();
        let turns = match (settings.clock, self.game[effect].countdown) {
            (_, Countdown::Never) => TURNS_AHEAD,
            // The hold may be over before its own cooldown is.
            (Clock::Cooldown, _) => 0,
            (Clock::Turns | Clock::Speed, Countdown::TurnEnd | Countdown::AfterActing) => amount,
            (Clock::Turns | Clock::Speed, Countdown::Time) => amount / settings.turn_length.max(1),
        };
        turns.min(TURNS_AHEAD)
    }
}

fn bears(fighter: &Fighter, effect: EffectId) -> bool {
    fighter.effects().iter().any(|instance| instance.effect == effect)
}
