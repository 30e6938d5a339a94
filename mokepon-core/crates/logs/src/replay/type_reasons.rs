//! What the type chart and the damage roll have to do with a wrong line.

use mokepon_engine::battle::{DamageSum, Event, Side};
use mokepon_engine::log::{Saying, Thing, Topic};
use mokepon_rules::game::{DamageRoll, Fraction, Message, SkillId};

use super::reasons::Case;

impl Case<'_> {
    /// A sum with each damage roll that it could have had, lowest first.
    pub(super) fn rolled(&self, saying: &Saying, sum: DamageSum) -> Vec<DamageSum> {
        let DamageRoll { low, high } = self.stage.game.settings().damage_roll;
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
        let DamageRoll { low, high } = self.stage.game.settings().damage_roll;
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
    pub(super) fn factor_that_explains(
        &self,
        saying: &Saying,
        sum: DamageSum,
        gives: &dyn Fn(DamageSum) -> bool,
    ) -> Option<String> {
        let game = self.stage.game;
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
        let (game, seen) = (self.stage.game, &self.departure.seen);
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
                || self.stage.tells(&saying, self.departure.at)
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
