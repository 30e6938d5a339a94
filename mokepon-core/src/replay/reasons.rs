//! Why the rules give what they give at a wrong line.

use super::attempt::{Attempt, Moment};
use super::lines::tidy;
use super::search::{Candidate, Search};
use super::slip::{ALIKE, likeness, numbers, shape};
use super::{hidden, phrases};
use crate::battle::{Action, Battle, Event, Side};
use crate::game::{Game, Message, Stat};
use crate::log::{LineKind, Narrator};

/// One candidate at the dead end.
pub(super) struct Case<'c> {
    pub search: &'c Search<'c>,
    pub candidate: &'c Candidate,
    /// Before the action in which the log goes wrong.
    pub battle: &'c Battle,
    pub attempts: Vec<&'c Attempt>,
    pub found: &'c str,
}

impl Case<'_> {
    pub fn reason(&self) -> Option<String> {
        (self.wrong_faint().or_else(|| self.refused_action()))
            .or_else(|| self.wrong_figure())
            .or_else(|| self.missing_last_line())
    }

    fn game(&self) -> &Game {
        self.search.game
    }

    fn narrator(&self) -> Narrator<'_> {
        Narrator::new(self.game(), self.battle)
    }

    /// The right sentence, or nearly, with another number in it.
    fn wrong_figure(&self) -> Option<String> {
        let is_near = |attempt: &&Attempt| {
            let expected = tidy(&attempt.expected().text);
            let alike =
                shape(&expected).eq(shape(self.found)) || likeness(&expected, self.found) >= ALIKE;
            alike && !numbers(&expected).eq(numbers(self.found))
        };
        let attempt = self.attempts.iter().copied().find(is_near)?;
        let (events, line) = (&attempt.moment.events, attempt.expected());
        let behind_line = match events[line.event] {
            Event::Resolved { cause, .. } => {
                let begins = |event: &Event| matches!(*event, Event::Resolving { cause: begun, .. } if begun == cause);
                &events[events[..line.event].iter().rposition(begins)?..line.event]
            }
            Event::Ended { turns, .. } => return Some(format!("the log has {turns} turns")),
            // In a log of one line an action, the line tells of all its events.
            _ => &events[line.event..],
        };
        let explain = |event: &Event| match *event {
            Event::Damaged { amount, sum: Some(sum), .. } => {
                Some(format!("expected {amount}: {sum}"))
            }
            Event::Damaged { amount, cause, .. } => {
                Some(format!("expected {amount} from {}", cause.name(self.game())))
            }
            Event::StatChanged { side, stat, from, .. } => {
                let most = self.battle.fighter(side).max(self.game(), stat);
                Some(format!(
                    "{}'s {stat} is {from}, and stops at {most}",
                    self.narrator().label(side)
                ))
            }
            _ => None,
        };
        let reasons: Vec<String> = behind_line.iter().filter_map(explain).collect();
        (!reasons.is_empty()).then(|| reasons.join("\n"))
    }

    /// A faint that the log has too early, or lacks.
    fn wrong_faint(&self) -> Option<String> {
        let game = self.game();
        let announces = |message| {
            phrases::of_message(game, message).iter().any(|line| line.fits(game, self.found))
        };
        let ends = |attempt: &&&Attempt| {
            matches!(attempt.moment.events[attempt.expected().event], Event::Ended { .. })
        };
        let mut history = self.search.history(self.candidate);
        let ended = self.attempts.iter().find(ends);
        let fainted =
            ended.and_then(|attempt| attempt.moment.battle.ending()?.winner()).map(Side::other);
        let claimed = [(Message::Win, Side::Enemy), (Message::Loss, Side::Player)]
            .into_iter()
            .find(|&(m, _)| announces(m));
        let side =
            fainted.or(claimed.map(|(_, side)| side)).filter(|_| !self.attempts.is_empty())?;
        let under_way = ended.or(self.attempts.iter().find(|attempt| attempt.agreed > 0));
        history.extend(under_way.map(|attempt| attempt.moment.clone()));
        let has_fainted = history.last()?.battle.fighter(side).hp() == 0;
        (has_fainted != claimed.is_some_and(|(_, of)| of == side))
            .then(|| self.ledger(side, &history))
    }

    fn missing_last_line(&self) -> Option<String> {
        self.attempts.iter().find_map(|attempt| {
            match attempt.moment.events[attempt.expected().event] {
                Event::EffectFading { side, effect } => {
                    let (owner, effect) = (self.narrator().label(side), &self.game()[effect].name);
                    Some(format!("an instance of {owner}'s {effect} has had its last turn"))
                }
                _ => None,
            }
        })
    }

    /// Every change to one side's hp, with the line that tells of it.
    fn ledger(&self, side: Side, history: &[Moment]) -> String {
        let (game, narrator) = (self.game(), self.narrator());
        let mut hp = self.battle.fighter(side).max(game, Stat::Hp);
        let mut rows = vec![format!("{hp:>6} at the start")];
        let mut lines_before = 0;
        for Moment { events, .. } in history {
            let mut lines = narrator.lines(events);
            lines.retain(|line| line.kind != LineKind::Blank);
            for (index, event) in events.iter().enumerate() {
                let (Event::Damaged { side: of, cause, to, .. }
                | Event::StatChanged { side: of, cause, to, stat: Stat::Hp, .. }) = *event
                else {
                    continue;
                };
                if of != side {
                    continue;
                }
                let resolves = |event: &Event| matches!(*event, Event::Resolved { cause: done, .. } if done == cause);
                let told = events[index..]
                    .iter()
                    .position(resolves)
                    .and_then(|ahead| lines.iter().position(|l| l.event == index + ahead));
                let silent = narrator.is_silent(cause);
                let line =
                    self.search.line_number(lines_before + told.unwrap_or(0)).unwrap_or_default();
                let place = if silent {
                    format!("silent, after the action at line {line}")
                } else {
                    format!("line {line}")
                };
                let change = match *event {
                    Event::Damaged { amount, blocked, .. } => {
                        -i64::from(amount - u32::from(blocked))
                    }
                    _ => i64::from(to) - i64::from(hp),
                };
                rows.push(format!("{to:>6} after {change:+} from {} ({place})", cause.name(game)));
                hp = to;
            }
            lines_before += lines.len();
        }
        let name = narrator.label(side);
        let verdict = if hp == 0 {
            format!("{name} has fainted by now")
        } else {
            format!("{name} still has {hp} hp")
        };
        format!("{verdict}:\n{}", rows.join("\n"))
    }

    /// A skill or item that the line names and the rules refuse.
    fn refused_action(&self) -> Option<String> {
        let (game, narrator) = (self.game(), self.narrator());
        let side = self
            .battle
            .to_act()
            .filter(|_| self.attempts.iter().any(|attempt| attempt.agreed == 0))?;
        let announced = |side, skill| {
            narrator
                .announcement(side, skill, self.battle.time())
                .is_some_and(|text| self.found.starts_with(&*tidy(&text)))
        };
        if game.skills().any(|skill| announced(side.other(), skill)) {
            return Some(format!("the {side} must act next"));
        }
        let skills = game.skills().filter(|&skill| announced(side, skill)).map(Action::Skill);
        let items =
            game.items().filter(|&item| self.found.contains(&game[item].name)).map(Action::Item);
        let refusal =
            |action| hidden::guesses(game, self.battle, action, false)[0].check(game, action).err();
        skills.chain(items).find_map(refusal).map(|refusal| refusal.to_string())
    }

    /// What to show where no reason is more to the point.
    pub fn state(&self) -> String {
        let [player, enemy] = Side::BOTH.map(|side| self.narrator().status(side, self.battle));
        let when = if self.battle.ending().is_some() {
            "the battle is over"
        } else {
            "before this action"
        };
        format!("{when}:\n{player}\n{enemy}")
    }
}
