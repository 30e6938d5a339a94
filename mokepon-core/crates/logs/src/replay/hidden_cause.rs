//! What a wrong damage figure would have been right for, where the log does not show that.

use mokepon_engine::battle::{Cause, DamageSum, Event, Side};
use mokepon_engine::log::Saying;
use mokepon_rules::game::{EffectId, Fraction, Hole, Modifier, Rounding, Stat};
use mokepon_rules::prose::counted;

use super::reasons::Case;

/// The one sum behind a figure, and who stands on each side of it.
#[derive(Clone, Copy)]
pub(crate) struct Blow {
    pub sum: DamageSum,
    pub dealer: Side,
    pub target: Side,
}

impl Case<'_> {
    pub fn blow(&self, saying: &Saying) -> Option<Blow> {
        let is_recoil = |side| saying.figures.inflicted > 0 && side == saying.subject;
        let mut blows = self.steps_of(saying).iter().filter_map(|event| match *event {
            Event::Damaged { side, sum, cause, .. } if !is_recoil(side) => Some((side, sum, cause)),
            _ => None,
        });
        let (target, sum, cause) = blows.next().filter(|_| blows.next().is_none())?;
        let dealer =
            if matches!(cause, Cause::Effect { .. }) { target.other() } else { saying.subject };
        Some(Blow { sum: sum?, dealer, target })
    }

    pub(super) fn hidden_cause(&self, saying: &Saying, hole: Hole, found: f64) -> Option<String> {
        let (blow, game) = (self.blow(saying)?, self.stage.game);
        let is_that_blow = saying.number(hole) == u64::from(saying.figures.inflicted);
        if saying.figures.recoil > 0 && saying.figures.inflicted > 0 && !is_that_blow {
            return None;
        }
        let gives = |sum| self.rolled(saying, sum).iter().any(|it| f64::from(it.total()) == found);
        let with_stats = |stats: &dyn Fn(Side) -> mokepon_rules::game::Stats| DamageSum {
            strength: stats(blow.dealer)[Stat::Strength],
            defence: stats(blow.target)[Stat::Defence],
            ..blow.sum
        };
        let creature = |side| &game[saying.fighters[side]];
        let roundings =
            [(Rounding::Nearest, "to the nearest"), (Rounding::Up, "up"), (Rounding::Down, "down")];
        let rounded =
            roundings.iter().find(|&&(rounding, _)| gives(DamageSum { rounding, ..blow.sum }));
        let cause = (rounded.map(|(_, way)| format!("rounded {way}")))
            .or_else(|| self.factor_that_explains(saying, blow.sum, &gives))
            .or_else(|| self.effect_that_explains(blow, &gives))
            .or_else(|| {
                let start = with_stats(&|side| creature(side).stats_on(self.stage.terrain));
                gives(start).then(|| "with the stats that the battle began with".to_owned())
            })
            .or_else(|| {
                let terrain = &game[self.stage.terrain].name;
                gives(with_stats(&|side| creature(side).stats))
                    .then(|| format!("if {terrain} changed no stat"))
            })?;
        Some(format!("{found} is what it would be {cause}"))
    }

    /// An effect that counts and should not, or the other way round.
    fn effect_that_explains(
        &self,
        blow: Blow,
        gives: &dyn Fn(DamageSum) -> bool,
    ) -> Option<String> {
        let (game, battle, narrator) = (self.stage.game, self.battle()?, self.narrator());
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
            if let Some(active) =
                battle.fighter(side).effects().iter().find(|it| explains(side, it.effect, false))
            {
                return Some(format!(
                    "without {}'s {}",
                    narrator.label(side),
                    active.describe(game)
                ));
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
}
