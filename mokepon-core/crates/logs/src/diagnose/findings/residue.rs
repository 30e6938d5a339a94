//! Findings for the wrong lines that no edit explains.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::battle::{Action, Cause, DamageSum, Ending, Event, Side};
use mokepon_engine::log::{Saying, Topic};
use mokepon_rules::game::{EffectId, Fraction, Game, Message, Modifier};

use super::evidence::Evidence;
use super::figures;
use crate::diagnose::report::{Finding, FindingKind};
use crate::diagnose::rules::{Claim, written};
use crate::replay::follow::{Cursor, Departure, Off, Passage};
use crate::replay::read::{LogLine, LoggedBattle};

/// What a kind of departure is called, the sentence for it, and the rule that it breaks.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Kind(String, String, Option<String>);

impl Evidence<'_> {
    pub fn residue(&self, doubts: &[Claim]) -> Vec<Finding> {
        let (surveys, rules) = (&self.inquiry.surveys, &self.inquiry.rules);
        let shown = figures::shown(surveys, rules);
        let mut kinds = BTreeMap::<Kind, Vec<(usize, Cursor)>>::new();
        for group in figures::groups(&shown, &rules.game) {
            let places = group.members.iter().filter_map(|it| Some((it.battle, it.wrong?.at)));
            kinds.entry(Kind(group.cause, group.summary, group.rule)).or_default().extend(places);
        }
        for (battle, survey) in surveys.iter().enumerate() {
            // What follows a battle's first broken rule may come of that. Nothing makes a log go on.
            let mut all = survey
                .history
                .iter()
                .enumerate()
                .flat_map(|(at, passage)| passage.departures.iter().map(move |it| (at, it)));
            let is_after_end = |&(at, departure): &(usize, &Departure)| {
                matches!(departure.off, Off::Uncalled)
                    && survey.history[at].moment.events.is_empty()
                    && departure.seen.battle.ending().is_some()
            };
            let after_end = all.clone().find(is_after_end);
            let Some((at, first)) =
                after_end.or_else(|| all.find(|(_, departure)| !departure.off.is_of_wording()))
            else {
                continue;
            };
            let said = &self.inquiry.cases[battle]
                .logged
                .lines
                .get(first.at.line)
                .map_or("", |line| &line.text);
            let kind = wrong_winner(&rules.game, &self.inquiry.cases[battle].logged, first)
                .or_else(|| kind(&rules.game, &survey.history[..at], first, said));
            if let Some(kind) = kind {
                kinds.entry(kind).or_default().push((battle, first.at));
            }
        }
        kinds.into_iter().map(|(kind, places)| self.unexplained(kind, &places, doubts)).collect()
    }

    fn unexplained(
        &self,
        Kind(cause, mut summary, rule): Kind,
        places: &[(usize, Cursor)],
        doubts: &[Claim],
    ) -> Finding {
        let battles: BTreeSet<usize> = places.iter().map(|&(battle, _)| battle).collect();
        let number = |&(battle, at): &(usize, Cursor)| {
            Some((battle, self.inquiry.cases[battle].logged.lines.get(at.line)?.number))
        };
        let lines: BTreeSet<_> = places.iter().filter_map(number).collect();
        let is_it = |battle, fault: &crate::replay::Fault| lines.contains(&(battle, fault.line));
        let example =
            self.shortest(&Vec::from_iter(battles.iter().copied()), &self.inquiry.rules, is_it);
        let doubt =
            doubts.iter().find(|doubt| battles.iter().all(|battle| doubt.cleared.contains(battle)));
        if let Some(doubt) = doubt {
            let own = (doubt.subject, doubt.edit.clone());
            let accounts = self.accounts([&own].into_iter().chain(&doubt.rivals));
            summary += &format!(" As a guess, {accounts} would explain it; more logs would tell.");
        }
        Finding {
            example,
            rule,
            guess: doubt.is_some(),
            ..Finding::new(FindingKind::Unexplained, cause, summary, battles.len())
        }
    }
}

/// A log that has the last line of the other ending, and not that of its own.
fn wrong_winner(game: &Game, logged: &LoggedBattle, departure: &Departure) -> Option<Kind> {
    let (own, other) = match departure.seen.battle.ending()? {
        Ending::Win => (Message::Win, Message::Loss),
        Ending::Loss => (Message::Loss, Message::Win),
        Ending::Draw => return None,
    };
    let closes = |line: &LogLine, message: Message| {
        let ending = written(game, &Topic::from(message).key(game));
        ending.and_then(|it| it.lines().last()) == Some(&line.text)
    };
    let is_own_told = logged.lines.iter().any(|line| closes(line, own));
    (closes(logged.lines.get(departure.at.line)?, other) && !is_own_told).then(|| {
        let summary = "The log names the wrong side as the winner.".to_owned();
        let rule = "The player wins when the enemy faints, and loses when its own creature does.";
        Kind("wrong winner".to_owned(), summary, Some(rule.to_owned()))
    })
}

fn kind(game: &Game, before: &[Passage], departure: &Departure, said: &str) -> Option<Kind> {
    let kind = |cause: &str, summary: String, rule: &str| {
        Kind(cause.to_owned(), summary, (!rule.is_empty()).then(|| rule.to_owned()))
    };
    let about = |saying: Saying| {
        saying.thing.map_or_else(
            || format!("`{}`", saying.topic.key(game)),
            |thing| thing.name(game).into_owned(),
        )
    };
    let is_over = before.last().is_some_and(|last| last.moment.battle.ending().is_some());
    Some(match departure.off {
        Off::Figure { .. } | Off::Misworded { .. } | Off::Added => return None,
        Off::EarlyFaint { side } | Off::LateFaint { side } => {
            let is_early = matches!(departure.off, Off::EarlyFaint { .. });
            let what = if is_early {
                "A fighter faints while it still has hp"
            } else {
                "A fighter plays on after it should have fainted"
            };
            match unseen_factor(game, before, departure, side, is_early) {
                Some((source, effect)) => {
                    let (source, effect) = (source.name(game), &game[effect].name);
                    let as_if = if is_early {
                        format!("{source} ignored {effect}")
                    } else {
                        format!("{effect} still weakened {source} on the turn on which it ends")
                    };
                    kind(
                        &format!("{source} under {effect}"),
                        format!("{what}, as it would if {as_if}."),
                        &format!(
                            "{source} is worked out afresh each time, with the effects of that moment."
                        ),
                    )
                }
                None => kind(
                    if is_early { "faints early" } else { "faints late" },
                    format!("{what}."),
                    "A fighter faints when its hp reaches 0.",
                ),
            }
        }
        Off::Uncalled if is_over => kind(
            "goes on after the end",
            "The log goes on after a battle has ended: both fighters can faint, or one acts again."
                .to_owned(),
            "The first faint ends the battle, so both never faint.",
        ),
        Off::Uncalled => kind(
            "message out of place",
            format!(
                "`{}` is said where nothing of the kind happens.",
                without_figures(game, said, departure)
            ),
            "",
        ),
        Off::Missing { saying, .. } => kind(
            &format!("{}: message missing", about(saying)),
            format!("A message of {} is missing where the rules give it.", about(saying)),
            "",
        ),
        Off::Replaced { saying, .. } => kind(
            &format!("{}: other message", about(saying)),
            format!("Where the rules give a message of {}, the log has another.", about(saying)),
            "",
        ),
        Off::OutOfTurn { side } => {
            kind("turn order", format!("The {side} acts when it is not its turn."), "")
        }
        Off::OutOfOrder { .. } => kind(
            "order of a turn",
            "The actions of a turn come in the wrong order.".to_owned(),
            "Switches come first, the player's before the enemy's, and then the skills by priority and by speed.",
        ),
        Off::NoMember { side, .. } => kind(
            "not on the bench",
            format!("The {side} brings in a creature that is not on its bench."),
            "",
        ),
        Off::Refused { action: Action::Switch(_), side } => kind(
            "switch not allowed",
            format!(
                "The {side} switches while an effect prevents that, or to a member that has fainted."
            ),
            "A switch needs a fighter that is free to leave, and a member that has hp.",
        ),
        Off::Refused { side, .. } if departure.seen.battle.is_replacing() => kind(
            "acts after fainting",
            format!("The {side}'s fighter acts after it has fainted."),
            "After a faint, the side's replacement comes next.",
        ),
        Off::Refused { action: Action::Pass, side } => kind(
            "passes needlessly",
            format!("The {side} passes although it could use a skill."),
            "A fighter passes only when it can use no skill.",
        ),
        Off::Refused { action: Action::Skill(_), side } => kind(
            "skill not allowed",
            format!(
                "The {side} uses a skill that it cannot afford, does not know, or is kept from."
            ),
            "A skill can be used when energy ≥ cost.",
        ),
        Off::Refused { action, .. } => kind(
            "item not allowed",
            format!("{} is used when the rules refuse it.", action.name(game)),
            "",
        ),
    })
}

/// A line with `…` for its fighters and numbers, so that like lines make one finding.
fn without_figures(game: &Game, line: &str, departure: &Departure) -> String {
    let members = Side::BOTH.into_iter().flat_map(|side| departure.seen.battle.team(side));
    let line =
        members.fold(line.to_owned(), |line, (_, it)| line.replace(&game[it.creature()].name, "0"));
    let mut runs: Vec<char> =
        line.chars().map(|c| if c.is_ascii_digit() { '…' } else { c }).collect();
    runs.dedup_by(|a, b| *a == '…' && *b == '…');
    runs.into_iter().collect()
}

/// An effect's damage that the log does not show, and an effect whose factor on it would account for
/// a faint: by not counting where the faint is early, or by counting as it ends where it is late.
fn unseen_factor(
    game: &Game,
    before: &[Passage],
    departure: &Departure,
    side: Side,
    is_early: bool,
) -> Option<(Cause, EffectId)> {
    let moments = before.iter().map(|passage| &passage.moment).chain([&*departure.seen]);
    let factor = |effect: EffectId| {
        game[effect].modifiers.iter().find_map(|modifier| match *modifier {
            Modifier::DamageDealt(factor) => Some(factor),
            _ => None,
        })
    };
    let (mut margin, mut change, mut blamed) =
        (i64::from(departure.seen.battle.fighter(side).hp()), 0, None);
    let (mut latest, mut just_ended) = (None, None);
    for event in moments.flat_map(|moment| &moment.events) {
        match *event {
            Event::EffectApplied { side: owner, effect, .. }
                if owner != side && factor(effect).is_some() =>
            {
                latest = Some(effect)
            }
            Event::EffectRemoved { side: owner, effect }
                if owner != side && factor(effect).is_some() =>
            {
                just_ended = Some(effect)
            }
            Event::Damaged { side: target, cause, amount, from, to, sum, .. } if target == side => {
                margin = if to == 0 { i64::from(amount) - i64::from(from) + 1 } else { margin };
                let Some(sum) = sum.filter(|_| matches!(cause, Cause::Effect { .. })) else {
                    continue;
                };
                let (effect, dealt) = if is_early {
                    (latest, Some(Fraction::ONE))
                } else {
                    (just_ended, just_ended.and_then(factor))
                };
                let Some((effect, dealt)) =
                    effect.zip(dealt).filter(|&(_, dealt)| dealt != sum.dealt)
                else {
                    continue;
                };
                change += (i64::from(DamageSum { dealt, ..sum }.total()) - i64::from(amount)).abs();
                blamed = Some((cause, effect));
            }
            Event::TurnEnded { .. } => just_ended = None,
            _ => {}
        }
    }
    blamed.filter(|_| change >= margin)
}
