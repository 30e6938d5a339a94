//! Why the rules give what they give at a wrong line.

mod damage;
mod ledger;
mod teams;

pub use damage::{types_of, way_of};
use mokepon_engine::battle::{Action, Event, Side};
use mokepon_engine::log::{Line, Narrator, Saying, Topic};
use mokepon_rules::game::Hole;
use mokepon_rules::limits;

use super::follow::{Departure, KnownBattle, Off, Passage, Scenario, start_of_deed};

/// One departure, with all that led up to it.
#[derive(Clone, Copy)]
pub struct FaultContext<'c> {
    pub scenario: &'c Scenario<'c>,
    pub before: &'c [Passage],
    pub passage: &'c Passage,
    pub departure: &'c Departure,
}

impl<'c> FaultContext<'c> {
    /// Before the action in which the log goes wrong.
    pub fn battle(&self) -> Option<&'c KnownBattle> {
        self.before.last().map(|passage| &passage.moment.battle)
    }

    pub fn narrator(&self) -> Narrator<'c> {
        Narrator::new(self.scenario.game, &self.passage.moment.battle)
    }

    pub fn reasons(&self) -> Vec<String> {
        let mut second = None;
        let first = match self.departure.off {
            Off::Figure { saying, hole, found, .. } => {
                second = self.hidden_cause(&saying, hole, found);
                self.figure(&saying, hole)
            }
            Off::EarlyFaint { side } | Off::LateFaint { side } => Some(self.ledger(side)),
            Off::OutOfTurn { side } => self.out_of_turn(side),
            Off::OutOfOrder { side, action } => self.out_of_order(side, action),
            Off::NoMember { side, creature } => self.no_member(side, creature),
            Off::Refused { side, action } => self.battle().and_then(|battle| match action {
                Action::Skill(_) | Action::Pass if battle.is_replacing() => self.out_of_turn(side),
                _ => Some(self.scenario.refusal(battle, (side, action))?.to_string()),
            }),
            Off::Missing { saying: saying @ Saying { topic: Topic::LastTurn(id), .. }, .. } => {
                let (owner, effect) =
                    (self.narrator().label(saying.subject), &self.scenario.game[id].name);
                second = self.kept_on_bench(&saying);
                Some(format!("an instance of {owner}'s {effect} has had its last turn"))
            }
            Off::Missing { saying, .. } | Off::Replaced { saying, .. } => {
                self.chart(Some(&saying)).or_else(|| self.kept_on_bench(&saying))
            }
            Off::Uncalled => self.chart(None),
            Off::Misworded { .. } | Off::Added => None,
        };
        first.into_iter().chain(second).collect()
    }

    /// What to say where no reason is more to the point.
    pub fn circumstances(&self) -> Option<String> {
        self.of_benches().or_else(|| self.wrong_side()).or_else(|| self.state())
    }

    /// The events of the steps that a saying tells of.
    pub fn steps_of(&self, saying: &Saying) -> &'c [Event] {
        let events = &self.departure.seen.events[..=saying.event];
        let (Event::Resolved { cause, .. } | Event::Stepped { cause, .. }) = events[saying.event]
        else {
            return events;
        };
        &events[start_of_deed(events, cause).unwrap_or(0)..]
    }

    fn figure(&self, saying: &Saying, hole: Hole) -> Option<String> {
        let (game, seen) = (self.scenario.game, &self.departure.seen);
        if let Event::Ended { turns, .. } = seen.events[saying.event] {
            return Some(format!("the log has {turns} turns"));
        }
        let explain = |event: &Event| match *event {
            Event::Damaged { side, amount, sum: Some(sum), .. } => {
                Some(self.expected(saying, side, amount, sum))
            }
            Event::Damaged { amount, cause, .. } => {
                Some(format!("expected {amount} from {}", cause.name(game)))
            }
            Event::StatChanged { side, stat, from, .. } => {
                let (name, most) =
                    (self.narrator().label(side), seen.battle.fighter(side).max(game, stat));
                Some(format!("{name}'s {stat} is {from}, and stops at {most}"))
            }
            Event::OwnStatChanged { side, stat, from, to, .. } if !game[stat].silent => {
                let (name, stat) = (self.narrator().label(side), &game[stat].name);
                Some(format!("{name}'s {stat} goes from {from} to {to}"))
            }
            _ => None,
        };
        let steps = self.steps_of(saying);
        let is_working = |line: &Line| {
            (saying.event + 1 - steps.len()..saying.event).contains(&line.event)
                && matches!(seen.events[line.event], Event::WorkedOut { .. })
        };
        let has_workings = steps.iter().any(|event| matches!(event, Event::WorkedOut { .. }));
        let lines = has_workings.then(|| self.narrator().explain(&seen.events, &seen.battle));
        let workings = lines.into_iter().flatten().filter(is_working);
        let mut reasons: Vec<String> =
            steps.iter().filter_map(explain).chain(workings.map(|line| line.text)).collect();
        // A script may do one sum many times.
        if game.is_elaborate() {
            reasons.dedup();
        }
        (!reasons.is_empty() && hole != Hole::Turns).then(|| reasons.join("\n"))
    }

    /// A line that announces an action of the side that is not to act.
    fn wrong_side(&self) -> Option<String> {
        let (battle, at) = (self.battle()?, self.departure.at);
        let side = battle
            .to_act()
            .filter(|_| self.scenario.quote(self.passage.from) == self.scenario.quote(at))?;
        let is_other =
            |next| matches!(self.scenario.objection(battle, next), Some(Off::OutOfTurn { .. }));
        let is_other = self.scenario.announced(battle, at).map(is_other).reduce(|a, b| a && b)?;
        self.out_of_turn(side.other()).filter(|_| is_other)
    }

    fn state(&self) -> Option<String> {
        let battle = self.battle()?;
        let narrator = Narrator::new(self.scenario.game, battle);
        // One that has played on after it should have fainted has a made-up hp.
        let is_known = |&side: &Side| battle.fighter(side).hp() <= limits::AMOUNT;
        let known = Side::BOTH.into_iter().filter(is_known);
        let lines: String =
            known.map(|side| format!("\n{}", narrator.status(side, battle))).collect();
        let when =
            if battle.ending().is_some() { "the battle is over" } else { "before this action" };
        (!lines.is_empty()).then(|| format!("{when}:{lines}"))
    }
}
