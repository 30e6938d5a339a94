//! Tries each way for a battle to go on against the next lines of a log.

use super::hidden;
use super::lines::{LogLine, tidy};
use crate::battle::{Action, Battle, Event, Outcome, Side};
use crate::game::{Game, Message};
use crate::log::{Line, LineKind, Narrator};

/// The start or an action, and the battle after it.
#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub events: Vec<Event>,
    pub battle: Battle,
}

/// One way for a battle to go on, small enough to keep for every candidate.
#[derive(Clone, Copy)]
pub(super) struct Link {
    action: Action,
    guess: u16,
    outcome: u32,
}

/// One way for a battle to begin or go on, and how it compares with the log.
pub(super) struct Attempt {
    pub link: Option<Link>,
    pub moment: Moment,
    /// What it prints, without blank lines.
    lines: Vec<Line>,
    /// How many of those the log agrees with.
    pub agreed: usize,
}

/// The events that may still be looked at for one line, since one action can have very many outcomes.
pub(super) struct Effort(usize);

pub(super) struct Matcher<'m> {
    pub game: &'m Game,
    /// The lines that are still to be explained; at least one.
    pub lines: &'m [LogLine],
    pub may_draw: bool,
}

impl From<Outcome> for Moment {
    fn from(Outcome { events, battle, .. }: Outcome) -> Self {
        Self { events, battle }
    }
}

impl Link {
    /// Plays it again.
    pub fn take(self, game: &Game, from: &Battle, may_draw: bool) -> Option<Moment> {
        let before =
            hidden::guesses(game, from, self.action, may_draw).swap_remove(self.guess.into());
        before.outcomes(game, self.action).ok()?.nth(self.outcome as usize).map(Moment::from)
    }
}

impl Attempt {
    /// Whether the log has all of its lines.
    pub fn is_whole(&self) -> bool {
        self.agreed == self.lines.len()
    }

    /// The first of its lines that the log does not have.
    pub fn expected(&self) -> &Line {
        &self.lines[self.agreed]
    }
}

impl Effort {
    /// Several times what this many states of the classic rules would need.
    pub fn new(max_states: usize) -> Self {
        Self(max_states.max(50).saturating_mul(400))
    }

    /// Whether there was enough left for this outcome.
    pub fn spend(&mut self, on: &Outcome) -> bool {
        self.0 = self.0.saturating_sub(on.events.len());
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

impl Matcher<'_> {
    /// The ways for a battle to go on, as far as the effort lasts. Unless `thorough`, this leaves
    /// out those that disagree with the very next line.
    pub fn attempts(&self, battle: &Battle, thorough: bool, effort: &mut Effort) -> Vec<Attempt> {
        let mut attempts = Vec::with_capacity(10);
        for action in self.actions(battle, thorough) {
            for (guess, before) in
                (0..).zip(hidden::guesses(self.game, battle, action, self.may_draw))
            {
                let ways = before.outcomes(self.game, action).into_iter().flatten();
                for (outcome, way) in (0..).zip(ways.take_while(|way| effort.spend(way))) {
                    let attempt = self.compare(Some(Link { action, guess, outcome }), way.into());
                    let is_wanted = match attempt.lines.len() {
                        // An item that prints nothing could have been used anywhere, any number of times.
                        0 => !matches!(action, Action::Item(_)),
                        _ => attempt.agreed > 0 || thorough,
                    };
                    if is_wanted {
                        attempts.push(attempt);
                    }
                }
            }
        }
        attempts
    }

    pub fn compare(&self, link: Option<Link>, moment: Moment) -> Attempt {
        let mut lines = Narrator::new(self.game, &moment.battle).lines(&moment.events);
        lines.retain(|line| line.kind != LineKind::Blank && !line.text.is_empty());
        let agrees = |(line, logged): &(&Line, &LogLine)| {
            line.text == logged.text || tidy(&line.text) == logged.text
        };
        let agreed = lines.iter().zip(self.lines).take_while(agrees).count();
        Attempt { link, moment, lines, agreed }
    }

    fn actions(&self, battle: &Battle, thorough: bool) -> Vec<Action> {
        let Some(side) = battle.to_act() else { return Vec::new() };
        let narrator = Narrator::new(self.game, battle);
        let is_worth_trying = |action: &Action| match *action {
            Action::Skill(skill) if !thorough => {
                let announcement = narrator.announcement(side, skill, battle.time());
                announcement.is_none_or(|text| self.lines[0].text.starts_with(&*tidy(&text)))
            }
            action => !matches!(action, Action::Item(_)),
        };
        let mut actions: Vec<Action> =
            battle.legal_actions(self.game).filter(is_worth_trying).collect();
        // The inventory is unknown, so any item may come, unless the line announces a skill.
        let is_announced = matches!(actions[..], [Action::Skill(_)])
            && self.game.message(Message::PlayerUsed).is_some();
        if side == Side::Player && (thorough || !is_announced) {
            actions.extend(self.game.items_in_battle_order().iter().copied().map(Action::Item));
        }
        actions
    }
}
