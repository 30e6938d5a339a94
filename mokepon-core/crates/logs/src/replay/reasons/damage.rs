//! The sum behind a damage figure, and what a wrong one would have been right for.

use mokepon_engine::battle::{Cause, DamageSum, Event, Side};
use mokepon_engine::log::{Saying, Thing, Topic};
use mokepon_rules::game::{
    DamageRoll, EffectId, Fraction, Hole, Message, Modifier, Rounding, SkillId, Stat, Stats,
};
use mokepon_rules::prose::counted;

use super::FaultContext;

/// The one sum behind a figure, and who stands on each side of it.
#[derive(Clone, Copy)]
struct Hit {
    sum: DamageSum,
    dealer: Side,
    target: Side,
}

impl FaultContext<'_> {
    fn blow(&self, saying: &Saying) -> Option<Hit> {
        let is_recoil = |side| saying.figures.inflicted > 0 && side == saying.subject;
        let mut blows = self.steps_of(saying).iter().filter_map(|event| match *event {
            Event::Damaged { side, sum, cause, .. } if !is_recoil(side) => Some((side, sum, cause)),
            _ => None,
        });
        let (target, sum, cause) = blows.next().filter(|_| blows.next().is_none())?;
        let dealer =
            if matches!(cause, Cause::Effect { .. }) { target.other() } else { saying.subject };
        Some(Hit { sum: sum?, dealer, target })
    }

    pub(super) fn hidden_cause(&self, saying: &Saying, hole: Hole, found: f64) -> Option<String> {
        let (blow, game) = (self.blow(saying)?, self.scenario.game);
        let is_that_blow = saying.number(hole) == u64::from(saying.figures.inflicted);
        if saying.figures.recoil > 0 && saying.figures.inflicted > 0 && !is_that_blow {
            return None;
        }
        let gives = |sum| self.rolled(saying, sum).iter().any(|it| f64::from(it.total()) == found);
        let with_stats = |stats: &dyn Fn(Side) -> Stats| DamageSum {
            strength: stats(blow.dealer)[Stat::Strength],
            defence: stats(blow.target)[Stat::Defence],
            ..blow.sum
        };
        let creature = |side| &game[saying.fighters[side]];
        let mut roundings = [Rounding::Nearest, Rounding::Up, Rounding::Down].into_iter();
        let rounded = roundings.find(|&rounding| gives(DamageSum { rounding, ..blow.sum }));
        let cause = (rounded.map(|rounding| format!("rounded {}", way_of(rounding))))
            .or_else(|| self.factor_that_explains(saying, blow.sum, &gives))
            .or_else(|| self.effect_that_explains(blow, &gives))
            .or_else(|| {
                let start =
                    with_stats(&|side| creature(side).stats_on(self.scenario.lineup.terrain));
                gives(start).then(|| "with the stats that the battle began with".to_owned())
            })
            .or_else(|| {
                let terrain = &game[self.scenario.lineup.terrain].name;
                gives(with_stats(&|side| creature(side).stats))
                    .then(|| format!("if {terrain} changed no stat"))
            })?;
        Some(format!("{found} is what it would be {cause}"))
    }

    /// An effect that counts and should not, or the other way round.
    fn effect_that_explains(&self, blow: Hit, gives: &dyn Fn(DamageSum) -> bool) -> Option<String> {
        let (game, battle, narrator) = (self.scenario.game, self.battle()?, self.narrator());
        let explains = |side: Side, effect: EffectId, counts: bool| {
            game[effect].modifiers.iter().any(|&modifier| {
                let with = |factor| if counts { factor } else { Fraction::ONE };
                match modifier {
                    Modifier::DamageDealt(factor) if side == blow.dealer => {
                        gives(DamageSum { dealt: with(factor), ..blow.sum })
                    }
                    Modifier::DamageTaken(factor) if side == blow.target => {
                        gives(DamageSum { taken: with(factor), ..blow.sum })
                    }
                    _ => false,
                }
            })
        };
        for side in Side::BOTH {
            let mut active = battle.fighter(side).effects().iter();
            if let Some(it) = active.find(|it| explains(side, it.effect, false)) {
                return Some(format!("without {}'s {}", narrator.label(side), it.describe(game)));
            }
        }
        let recent = self.before.iter().rev().take(40);
        let mut turns_ago = 0;
        for event in recent.flat_map(|passage| passage.moment.events.iter().rev()) {
            match *event {
                Event::TurnEnded { .. } => turns_ago += 1,
                Event::EffectRemoved { side, effect } if explains(side, effect, true) => {
                    let when = match turns_ago {
                        0 => "earlier in this turn".to_owned(),
                        1 => "a turn ago".to_owned(),
                        turns => format!("{} ago", counted(turns, "turn")),
                    };
                    let (owner, name) = (narrator.label(side), &game[effect].name);
                    return Some(format!("under {owner}'s {name}, but that ended {when}"));
                }
                _ => {}
            }
        }
        None
    }

    /// A sum with each damage roll that it could have had, lowest first.
    fn rolled(&self, saying: &Saying, sum: DamageSum) -> Vec<DamageSum> {
        let DamageRoll { low, high } = self.scenario.game.settings().damage_roll;
        if !matches!(saying.thing, Some(Thing::Skill(_))) || low == high {
            return vec![sum];
        }
        let with = |percents: u16| DamageSum { roll: Fraction::percents(percents.into()), ..sum };
        (low..=high).map(with).collect()
    }

    /// `expected 48: …`, or with a damage roll, `expected 40 to 48: …`.
    pub(super) fn expected(
        &self,
        saying: &Saying,
        target: Side,
        amount: u32,
        sum: DamageSum,
    ) -> String {
        let rolled = self.rolled(saying, sum);
        let DamageRoll { low, high } = self.scenario.game.settings().damage_roll;
        match &rolled[..] {
            [least, .., most] if target != saying.subject => {
                let (least, most) = (least.total(), most.total());
                let sum = DamageSum { roll: Fraction::ONE, ..sum };
                format!("expected {least} to {most}: {sum}, with a roll of {low}% to {high}%")
            }
            _ => format!("expected {amount}: {sum}"),
        }
    }

    /// Another factor for the skill's type, with which a sum `gives` the log's figure.
    fn factor_that_explains(
        &self,
        saying: &Saying,
        sum: DamageSum,
        gives: &dyn Fn(DamageSum) -> bool,
    ) -> Option<String> {
        let game = self.scenario.game;
        let Some(Thing::Skill(skill)) = saying.thing else { return None };
        let own = &game[game[skill].skill_type?].name;
        let bonus = match sum.same_type {
            Fraction::ONE => ("with", game.settings().same_type_bonus),
            _ => ("without", Fraction::ONE),
        };
        if gives(DamageSum { same_type: bonus.1, ..sum }) {
            return Some(format!("{} the bonus for a skill of its user's own type", bonus.0));
        }
        let chart =
            game.usual_factors().into_iter().find(|&chart| gives(DamageSum { chart, ..sum }))?;
        let foe = game.type_names(saying.fighters[saying.subject.other()]);
        Some(format!("if {own} against {foe} were × {chart}, not × {}", sum.chart))
    }

    /// The chart's entry, where one of its messages is due or is said.
    pub(super) fn chart(&self, due: Option<&Saying>) -> Option<String> {
        let (game, seen) = (self.scenario.game, &self.departure.seen);
        let moments = self.before.last().map(|last| &last.moment).into_iter().chain([&**seen]);
        let (side, skill): (Side, SkillId) =
            moments.flat_map(|moment| &moment.events).rev().find_map(|event| match *event {
                Event::SkillUsed { side, skill, .. } => Some((side, skill)),
                _ => None,
            })?;
        let fighters = seen.battle.creatures();
        let is_meant = |message: Message| {
            let saying = Saying::new(message, side).about(Thing::Skill(skill)).among(fighters);
            due.is_some_and(|due| due.topic == Topic::Message(message))
                || self.scenario.tells(&saying, self.departure.at)
        };
        Message::OF_CHART.into_iter().any(is_meant).then(|| {
            let (name, foe) = (&game[skill].name, fighters[side.other()]);
            let (types, factor) = (game.type_names(foe), game.effectiveness(skill, foe));
            match game[skill].skill_type.map(|own| &game[own].name) {
                Some(own) => format!("{name} is {own}, and {own} against {types} is × {factor}"),
                None => format!("{name} has no type"),
            }
        })
    }
}

/// Which way a figure is rounded, in words.
pub(crate) fn way_of(rounding: Rounding) -> &'static str {
    match rounding {
        Rounding::Down => "down",
        Rounding::Nearest => "to the nearest",
        Rounding::Up => "up",
    }
}
