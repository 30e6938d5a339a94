//! The sum behind a damage figure, and what a wrong one would have been right for.

use mokepon_engine::battle::{Cause, DamageSum, Event, Side};
use mokepon_engine::log::{Saying, Thing, Topic};
use mokepon_rules::game::{
    DamageRoll, EffectId, Fraction, Game, Hole, Message, Modifier, Rounding, Share, SkillId, Stat,
    Stats,
};
use mokepon_rules::prose::counted;

use super::FaultContext;

/// Another sum than the rules', and what would make it so.
type Variant = (DamageSum, String);

impl FaultContext<'_> {
    pub(super) fn hidden_cause(&self, saying: &Saying, hole: Hole, found: f64) -> Option<String> {
        let (game, figures) = (self.scenario.game, saying.figures);
        let is_recoil = |side| figures.inflicted > 0 && side == saying.subject;
        let mut blows = self.steps_of(saying).iter().filter_map(|event| match *event {
            Event::Damaged { side, sum, cause, .. } if !is_recoil(side) => Some((side, sum, cause)),
            _ => None,
        });
        let (target, Some(sum), cause) = blows.next()? else { return None };
        let is_that_blow = saying.number(hole) == u64::from(figures.inflicted);
        if blows.next().is_some() || figures.recoil > 0 && figures.inflicted > 0 && !is_that_blow {
            return None;
        }
        let dealer =
            if matches!(cause, Cause::Effect { .. }) { target.other() } else { saying.subject };
        let roundings = [Rounding::Nearest, Rounding::Up, Rounding::Down];
        let rounded = |it| (DamageSum { rounding: it, ..sum }, format!("rounded {}", way_of(it)));
        let mut variants = Vec::from(roundings.map(rounded));
        variants.extend(self.with_other_factors(saying, sum).unwrap_or_default());
        variants.extend(self.with_other_effects([dealer, target], sum).unwrap_or_default());

        let terrain = self.scenario.lineup.terrain;
        let with_stats = |stats: [Stats; 2], cause: String| {
            let (strength, defence) = (stats[0][Stat::Strength], stats[1][Stat::Defence]);
            (DamageSum { strength, defence, ..sum }, cause)
        };
        let creatures = [dealer, target].map(|side| &game[saying.fighters[side]]);
        let at_start = "with the stats that the battle began with".to_owned();
        variants.push(with_stats(creatures.map(|it| it.stats_on(terrain)), at_start));
        let unchanged = format!("if {} changed no stat", game[terrain].name);
        variants.push(with_stats(creatures.map(|it| it.stats), unchanged));

        let gives = |sum| self.rolled(saying, sum).iter().any(|it| f64::from(it.total()) == found);
        let (_, cause) = variants.into_iter().find(|&(sum, _)| gives(sum))?;
        Some(format!("{found} is what it would be {cause}"))
    }

    /// With an effect that counts and should not, or the other way round.
    fn with_other_effects(&self, sides: [Side; 2], sum: DamageSum) -> Option<Vec<Variant>> {
        let (game, battle, narrator) = (self.scenario.game, self.battle()?, self.narrator());
        let mut variants = Vec::new();
        let mut vary = |side: Side, effect: EffectId, counts: bool, cause: String| {
            let with = |factor| if counts { factor } else { Fraction::ONE };
            let varied = game[effect].modifiers.iter().filter_map(|&modifier| match modifier {
                Modifier::DamageDealt(Share::Fixed(factor)) if side == sides[0] => {
                    Some(DamageSum { dealt: with(factor), ..sum })
                }
                Modifier::DamageTaken(Share::Fixed(factor)) if side == sides[1] => {
                    Some(DamageSum { taken: with(factor), ..sum })
                }
                _ => None,
            });
            variants.extend(varied.map(|sum| (sum, cause.clone())));
        };
        for side in Side::BOTH {
            for it in battle.fighter(side).effects().iter() {
                let cause = format!("without {}'s {}", narrator.label(side), it.describe(game));
                vary(side, it.effect, false, cause);
            }
        }
        let (recent, mut turns_ago) = (self.before.iter().rev().take(40), 0);
        for event in recent.flat_map(|passage| passage.moment.events.iter().rev()) {
            turns_ago += u64::from(matches!(event, Event::TurnEnded { .. }));
            let Event::EffectRemoved { side, effect } = *event else { continue };
            let when = match turns_ago {
                0 => "earlier in this turn".to_owned(),
                1 => "a turn ago".to_owned(),
                turns => format!("{} ago", counted(turns, "turn")),
            };
            let (owner, name) = (narrator.label(side), &game[effect].name);
            vary(side, effect, true, format!("under {owner}'s {name}, but that ended {when}"));
        }
        Some(variants)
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
    pub fn expected(&self, saying: &Saying, target: Side, amount: u32, sum: DamageSum) -> String {
        let rolled = self.rolled(saying, sum);
        let DamageRoll { low, high } = self.scenario.game.settings().damage_roll;
        match &rolled[..] {
            [least, .., most] if target != saying.subject => {
                let (least, most) = (least.total(), most.total());
                let sum = DamageSum { roll: Fraction::ONE, ..sum };
                format!("expected {least} to {most}: {sum}, with a roll of {low}% to {high}%")
            }
            _ if sum.to_string() == amount.to_string() => format!("expected {amount}"),
            _ => format!("expected {amount}: {sum}"),
        }
    }

    /// With another factor for the skill's type.
    fn with_other_factors(&self, saying: &Saying, sum: DamageSum) -> Option<Vec<Variant>> {
        let (game, Some(Thing::Skill(skill))) = (self.scenario.game, saying.thing) else {
            return None;
        };
        let (own, foe) =
            (types_of(game, skill)?, game.type_names(saying.fighters[saying.subject.other()]));
        let (word, same_type) = match sum.same_type {
            Fraction::ONE => ("with", game.settings().same_type_bonus),
            _ => ("without", Fraction::ONE),
        };
        let bonus = format!("{word} the bonus for a skill of its user's own type");
        let entries = game.usual_factors().into_iter().map(|chart| {
            let cause = format!("if {own} against {foe} were × {chart}, not × {}", sum.chart);
            (DamageSum { chart, ..sum }, cause)
        });
        Some([(DamageSum { same_type, ..sum }, bonus)].into_iter().chain(entries).collect())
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
            match types_of(game, skill) {
                Some(own) => format!("{name} is {own}, and {own} against {types} is × {factor}"),
                None => format!("{name} has no type"),
            }
        })
    }
}

/// A skill's types in words, if it has any.
pub fn types_of(game: &Game, skill: SkillId) -> Option<String> {
    let names: Vec<&str> = game[skill].types.iter().map(|&own| &*game[own].name).collect();
    (!names.is_empty()).then(|| names.join("/"))
}

/// Which way a figure is rounded, in words.
pub fn way_of(rounding: Rounding) -> &'static str {
    match rounding {
        Rounding::Down => "down",
        Rounding::Nearest => "to the nearest",
        Rounding::Up => "up",
    }
}
