//! Why the rules give what they give at a wrong line.

use super::follow::{Departure, Off, Passage, Stage};
use crate::battle::{Battle, Event, Side};
use crate::game::Hole;
use crate::log::{Narrator, Saying, Topic};

/// One departure, with all that led up to it.
#[derive(Clone, Copy)]
pub(crate) struct Case<'c> {
    pub stage: &'c Stage<'c>,
    pub before: &'c [Passage],
    pub passage: &'c Passage,
    pub departure: &'c Departure,
}

impl<'c> Case<'c> {
    /// Before the action in which the log goes wrong.
    pub fn battle(&self) -> Option<&'c Battle> {
        self.before.last().map(|passage| &passage.moment.battle)
    }

    pub fn narrator(&self) -> Narrator<'c> {
        Narrator::new(self.stage.game, &self.passage.moment.battle)
    }

    pub fn reasons(&self) -> Vec<String> {
        let (game, narrator) = (self.stage.game, self.narrator());
        match self.departure.off {
            Off::Figure { saying, hole, found, .. } => self
                .figure(&saying, hole)
                .into_iter()
                .chain(self.hidden_cause(&saying, found))
                .collect(),
            Off::EarlyFaint { side } | Off::LateFaint { side } => vec![self.ledger(side)],
            Off::OutOfTurn { side } => vec![format!("the {} must act next", side.other())],
            Off::Refused { action, .. } => {
                let refusal = self.battle().and_then(|battle| self.stage.refusal(battle, action));
                Vec::from_iter(refusal.map(|refusal| refusal.to_string()))
            }
            Off::Missing {
                saying: Saying { topic: Topic::LastTurn(effect), subject, .. }, ..
            } => {
                let (owner, effect) = (narrator.label(subject), &game[effect].name);
                vec![format!("an instance of {owner}'s {effect} has had its last turn")]
            }
            Off::Missing { .. }
            | Off::Replaced { .. }
            | Off::Uncalled
            | Off::Misworded { .. }
            | Off::Added => Vec::new(),
        }
    }

    /// What to say where no reason is more to the point.
    pub fn circumstances(&self) -> Option<String> {
        self.wrong_side().or_else(|| self.state())
    }

    /// The events of the steps that a saying tells of.
    pub fn steps_of(&self, saying: &Saying) -> &'c [Event] {
        let events = &self.departure.seen.events[..=saying.event];
        let Event::Resolved { cause, .. } = events[saying.event] else { return events };
        let begins = |event: &Event| matches!(*event, Event::Resolving { cause: begun, .. } if begun == cause);
        &events[events.iter().rposition(begins).unwrap_or(0)..]
    }

    fn figure(&self, saying: &Saying, hole: Hole) -> Option<String> {
        let (game, seen) = (self.stage.game, &self.departure.seen);
        if let Event::Ended { turns, .. } = seen.events[saying.event] {
            return Some(format!("the log has {turns} turns"));
        }
        let explain = |event: &Event| match *event {
            Event::Damaged { amount, sum: Some(sum), .. } => {
                Some(format!("expected {amount}: {sum}"))
            }
            Event::Damaged { amount, cause, .. } => {
                Some(format!("expected {amount} from {}", cause.name(game)))
            }
            Event::StatChanged { side, stat, from, .. } => {
                let (name, most) =
                    (self.narrator().label(side), seen.battle.fighter(side).max(game, stat));
                Some(format!("{name}'s {stat} is {from}, and stops at {most}"))
            }
            _ => None,
        };
        let reasons: Vec<String> = self.steps_of(saying).iter().filter_map(explain).collect();
        (!reasons.is_empty() && hole != Hole::Turns).then(|| reasons.join("\n"))
    }

    /// A line that announces an action of the side that is not to act.
    fn wrong_side(&self) -> Option<String> {
        let (battle, at) = (self.battle()?, self.departure.at);
        let side = battle
            .to_act()
            .filter(|_| self.stage.quote(self.passage.from) == self.stage.quote(at))?;
        let is_other =
            self.stage.announced(battle, at).map(|(of, _)| of != side).reduce(|a, b| a && b)?;
        is_other.then(|| format!("the {side} must act next"))
    }

    fn state(&self) -> Option<String> {
        let battle = self.battle()?;
        let [player, enemy] = Side::BOTH.map(|side| self.narrator().status(side, battle));
        let when =
            if battle.ending().is_some() { "the battle is over" } else { "before this action" };
        Some(format!("{when}:\n{player}\n{enemy}"))
    }
}
