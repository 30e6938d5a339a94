//! Why the rules give what they give, where that rests on the bench or on the order of a turn.

use mokepon_engine::battle::{Action, Event, Side};
use mokepon_engine::log::{Narrator, Saying, Thing};
use mokepon_rules::game::{Clock, CreatureId};
use mokepon_rules::limits;
use mokepon_rules::prose::listed;

use super::FaultContext;

impl FaultContext<'_> {
    pub(super) fn out_of_turn(&self, side: Side) -> Option<String> {
        let battle = self.battle()?;
        let due = battle.to_act().unwrap_or(side.other());
        Some(match (battle.is_replacing(), &battle.race) {
            (true, _) => {
                let fainted = Narrator::new(self.scenario.game, battle).label(due);
                format!("{fainted} has fainted, and the {due} must replace it{}", self.cancels())
            }
            (false, Some(_)) => format!("the {side} has acted in this turn, and the {due} has not"),
            (false, None) => format!("the {due} must act next"),
        })
    }

    pub(super) fn out_of_order(&self, side: Side, action: Action) -> Option<String> {
        let (game, battle) = (self.scenario.game, self.battle()?);
        let label = |side| Narrator::new(game, battle).label(side);
        if !battle.could_choose(side, action) {
            let (user, skill) = (label(side), action.name(game));
            return Some(format!("{user} could not use {skill} when both sides chose"));
        }
        // The one who should have gone first, with its action, and the one who went first.
        let (speeds, (due, quick), slow) = match &battle.race {
            Some(race) => (race.speeds, (side, action), self.before.last()?.moment.action()?.1),
            None => {
                let rival = battle.slowest_rival(game, side, action)?;
                (battle.speeds(game), (side.other(), rival), action)
            }
        };
        let (high, low) = (quick.haste(game, due, 0).0, slow.haste(game, due, 0).0);
        let (own, rival, other) = (speeds[due], label(due.other()), speeds[due.other()]);
        let why = match (quick, slow) {
            (Action::Switch(_), Action::Switch(_)) => "the player switches first".to_owned(),
            (Action::Switch(_), _) => "a switch comes before a skill".to_owned(),
            _ if high != low => {
                format!(
                    "{} has priority {high}, and {} has {low}",
                    quick.name(game),
                    slow.name(game)
                )
            }
            _ => format!("at the turn's start it has speed {own}, and {rival} has {other}"),
        };
        Some(format!("{} must move first: {why}", label(due)))
    }

    pub(super) fn no_member(&self, side: Side, creature: CreatureId) -> Option<String> {
        let (game, battle) = (self.scenario.game, self.battle()?);
        let name = &game[creature].name;
        Some(if self.scenario.hides_bench[side] {
            format!("a team has at most {} members", limits::TEAM)
        } else if battle.creatures()[side] == creature {
            format!("{name} is out already, and is not on the bench")
        } else {
            let members = battle.team(side).map(|(_, member)| &game[member.creature()].name);
            format!("{name} is not in the {side}'s team of {}", listed(members))
        })
    }

    /// What the benches have to do with a line that no other reason covers.
    pub(super) fn of_benches(&self) -> Option<String> {
        let battle = self.battle().filter(|battle| battle.has_teams())?;
        let awaits_replacement = battle.to_act().filter(|_| battle.is_replacing());
        (awaits_replacement.and_then(|side| self.out_of_turn(side)))
            .or_else(|| self.nobody_left())
            .or_else(|| self.absent_member())
    }

    fn nobody_left(&self) -> Option<String> {
        let after = &self.departure.seen.battle;
        let side = after.ending()?.winner()?.other();
        let is_sent = |creature| {
            let sent = Saying::switch(side, creature, true, 0).among(after.creatures());
            self.scenario.tells(&sent, self.departure.at)
        };
        (self.scenario.game.creatures().any(is_sent))
            .then(|| format!("every member of the {side}'s team has fainted"))
    }

    /// A line that has a member act who is not fighting.
    fn absent_member(&self) -> Option<String> {
        let (game, battle) = (self.scenario.game, self.battle()?);
        let absent = |side: Side| {
            let acts = |creature: CreatureId| {
                let mut fighters = battle.creatures();
                fighters[side] = creature;
                let heading = |skill| Saying::heading(game, battle, side, Action::Skill(skill));
                let is_told = |&skill: &_| {
                    self.scenario.tells(&heading(skill).among(fighters), self.departure.at)
                };
                fighters != battle.creatures() && game[creature].skills.iter().any(is_told)
            };
            let (_, member) = battle.bench(side).find(|(_, member)| acts(member.creature()))?;
            let name = &game[member.creature()].name;
            Some(match member.hp() {
                0 => format!("{name} has fainted{}", self.cancels()),
                _ => format!("{name} is on the bench"),
            })
        };
        Side::BOTH.into_iter().find_map(absent)
    }

    /// An effect that is due to say something, and has been on the bench with its owner.
    pub(super) fn kept_on_bench(&self, saying: &Saying) -> Option<String> {
        let (game, battle) = (self.scenario.game, self.battle()?);
        let Some(Thing::Effect(id)) = saying.thing else { return None };
        let owner = battle.fighter(saying.subject);
        let instance = owner.effects().iter().find(|instance| instance.effect == id)?;
        let events = self.before.iter().rev().flat_map(|it| it.moment.events.iter().rev());
        let came_in_with_it = { events }.find_map(|event| match *event {
            Event::Switched { side, .. } if side == saying.subject => Some(true),
            Event::EffectApplied { side, effect, .. } if (side, effect) == (saying.subject, id) => {
                Some(false)
            }
            _ => None,
        })?;
        came_in_with_it.then(|| {
            let (name, effect) = (&game[owner.creature()].name, instance.describe(game));
            format!("{name} still has {effect}, which neither ends nor counts down on the bench")
        })
    }

    fn cancels(&self) -> &'static str {
        match self.scenario.game.settings().clock {
            Clock::Speed => "; a faint cancels the action that is still waiting",
            Clock::Turns | Clock::Cooldown => "",
        }
    }
}
