//! Why the rules give what they give at a wrong line.

use mokepon_engine::battle::{Action, Event, Side, Standing};
use mokepon_engine::log::{Narrator, Saying, Topic};
use mokepon_rules::game::Hole;

use super::follow::{Departure, Move, Off, Passage, Stage};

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
    pub fn battle(&self) -> Option<&'c Standing> {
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
                .chain(self.hidden_cause(&saying, hole, found))
                .collect(),
            Off::EarlyFaint { side } | Off::LateFaint { side } => vec![self.ledger(side)],
            Off::OutOfTurn { side } => Vec::from_iter(self.out_of_turn(side)),
            Off::OutOfOrder { side, action } => Vec::from_iter(self.out_of_order(side, action)),
            Off::NoMember { side, creature } => Vec::from_iter(self.no_member(side, creature)),
            Off::Refused { side, action: Action::Skill(_) | Action::Pass }
                if self.battle().is_some_and(|it| it.is_replacing()) =>
            {
                Vec::from_iter(self.out_of_turn(side))
            }
            Off::Refused { side, action } => {
                let refusal = self.battle().and_then(|it| self.stage.refusal(it, (side, action)));
                Vec::from_iter(refusal.map(|refusal| refusal.to_string()))
            }
            Off::Missing {
                saying: saying @ Saying { topic: Topic::LastTurn(effect), subject, .. },
                ..
            } => {
                let (owner, effect) = (narrator.label(subject), &game[effect].name);
                let last = format!("an instance of {owner}'s {effect} has had its last turn");
                [last].into_iter().chain(self.kept_on_bench(&saying)).collect()
            }
            Off::Missing { saying, .. } | Off::Replaced { saying, .. } => {
                Vec::from_iter(self.chart(Some(&saying)).or_else(|| self.kept_on_bench(&saying)))
            }
            Off::Uncalled => Vec::from_iter(self.chart(None)),
            Off::Misworded { .. } | Off::Added => Vec::new(),
        }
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
        let begins = |event: &Event| matches!(*event, Event::Resolving { cause: begun, .. } if begun == cause);
        &events[events.iter().rposition(begins).unwrap_or(0)..]
    }

    fn figure(&self, saying: &Saying, hole: Hole) -> Option<String> {
        let (game, seen) = (self.stage.game, &self.departure.seen);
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
            |next: Move| next.side().is_some_and(|of| !battle.may_act(self.stage.game, of));
        let is_other = self.stage.announced(battle, at).map(is_other).reduce(|a, b| a && b)?;
        self.out_of_turn(side.other()).filter(|_| is_other)
    }

    fn state(&self) -> Option<String> {
        let battle = self.battle()?;
        let narrator = Narrator::new(self.stage.game, battle);
        let [player, enemy] = Side::BOTH.map(|side| narrator.status(side, battle));
        let when =
            if battle.ending().is_some() { "the battle is over" } else { "before this action" };
        Some(format!("{when}:\n{player}\n{enemy}"))
    }
}
