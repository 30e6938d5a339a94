//! Findings for the wrong lines that no edit explains.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::battle::{Action, Cause, DamageSum, Ending, Event, Side};
use mokepon_engine::log::{Saying, Topic};
use mokepon_rules::game::{EffectId, Fraction, Game, Message, Modifier};

use super::counts::AFFORDING;
use super::figures;
use crate::diagnose::report::{Finding, FindingKind};
use crate::diagnose::rules::{Claim, RuleSearch, written};
use crate::replay::Fault;
use crate::replay::follow::{Cursor, Departure, Off, Passage};
use crate::replay::read::{LogLine, LoggedBattle};

/// What a kind of departure is called, the sentence for it, and the rule that it breaks.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Breach(pub String, pub String, pub Option<String>);

/// Battles, each with a place in it.
pub(super) type Places = Vec<(usize, Cursor)>;

impl RuleSearch<'_> {
    pub(super) fn residue(&self) -> Vec<Finding> {
        let (game, mut kinds) = (&self.rules.game, BTreeMap::<Breach, Places>::new());
        for (kind, places) in figures::groups(&self.fits, &self.rules) {
            kinds.entry(kind).or_default().extend(places);
        }
        for (battle, (case, fit)) in self.cases.iter().zip(&self.fits).enumerate() {
            // What follows a battle's first broken rule may come of that. Nothing makes a log go on.
            let passages = fit.history.iter().enumerate();
            let all = passages.flat_map(|(at, it)| it.departures.iter().map(move |it| (at, it)));
            let is_after_end = |&(at, departure): &(usize, &Departure)| {
                matches!(departure.off, Off::Uncalled)
                    && fit.history[at].moment.events.is_empty()
                    && departure.seen.battle.ending().is_some()
            };
            let breach = all.clone().find(|(_, departure)| !departure.off.is_of_wording());
            let Some((at, first)) = all.clone().find(is_after_end).or(breach) else { continue };
            let said = case.logged.lines.get(first.at.line).map_or("", |line| &line.text);
            let kind = wrong_winner(game, &case.logged, first)
                .or_else(|| kind(game, &fit.history[..at], first, said));
            if let Some(kind) = kind {
                kinds.entry(kind).or_default().push((battle, first.at));
            }
        }
        kinds.into_iter().map(|(kind, places)| self.unexplained(kind, &places)).collect()
    }

    fn unexplained(&self, Breach(cause, mut summary, rule): Breach, places: &Places) -> Finding {
        let battles: BTreeSet<usize> = places.iter().map(|&(battle, _)| battle).collect();
        let number = |&(battle, at): &(usize, Cursor)| {
            Some((battle, self.cases[battle].logged.lines.get(at.line)?.number))
        };
        let lines: BTreeSet<_> = places.iter().filter_map(number).collect();
        let is_it = |battle, fault: &Fault| lines.contains(&(battle, fault.line));
        let example = self.shortest(&battles, &self.rules, is_it);
        let doubt =
            self.doubts.iter().find(|doubt| battles.iter().all(|it| doubt.cleared.contains(it)));
        if let Some(Claim { offer, .. }) = doubt {
            let own = (offer.subject, offer.edit.clone());
            let accounts = self.accounts([&own].into_iter().chain(&offer.rivals));
            summary += &format!(" As a guess, {accounts} would explain it; more logs would tell.");
        }
        let finding = Finding::new(FindingKind::Unexplained, cause, summary, battles.len());
        Finding { example, rule, guess: doubt.is_some(), ..finding }
    }
}

/// A log that has the last line of the other ending, and not that of its own.
fn wrong_winner(game: &Game, logged: &LoggedBattle, departure: &Departure) -> Option<Breach> {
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
        Breach("wrong winner".to_owned(), summary, Some(rule.to_owned()))
    })
}

fn kind(game: &Game, before: &[Passage], departure: &Departure, said: &str) -> Option<Breach> {
    let kind = |cause: &str, summary: String, rule: &str| {
        Breach(cause.to_owned(), summary, (!rule.is_empty()).then(|| rule.to_owned()))
    };
    let about = |saying: Saying| figures::name_of(game, saying.topic, saying.thing);
    let is_over = before.last().is_some_and(|last| last.moment.battle.ending().is_some());
    Some(match departure.off {
        Off::Figure { .. } | Off::Misworded { .. } | Off::Added => return None,
        Off::EarlyFaint { side } => faint(game, before, departure, side, true),
        Off::LateFaint { side } => faint(game, before, departure, side, false),
        Off::Uncalled if is_over => kind(
            "goes on after the end",
            "The log goes on after a battle has ended: both fighters can faint, or one acts again."
                .to_owned(),
            "The first faint ends the battle, so both never faint.",
        ),
        Off::Uncalled => {
            let said = without_figures(game, said, departure);
            let summary = format!("`{said}` is said where nothing of the kind happens.");
            kind("message out of place", summary, "")
        }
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
            AFFORDING,
        ),
        Off::Refused { action, .. } => kind(
            "item not allowed",
            format!("{} is used when the rules refuse it.", action.name(game)),
            "",
        ),
    })
}

fn faint(
    game: &Game,
    before: &[Passage],
    departure: &Departure,
    side: Side,
    is_early: bool,
) -> Breach {
    let (cause, what) = match is_early {
        true => ("faints early", "A fighter faints while it still has hp"),
        false => ("faints late", "A fighter plays on after it should have fainted"),
    };
    let Some((source, effect)) = unseen_factor(game, before, departure, side, is_early) else {
        let rule = "A fighter faints when its hp reaches 0.".to_owned();
        return Breach(cause.to_owned(), format!("{what}."), Some(rule));
    };
    let (source, effect) = (source.name(game), &game[effect].name);
    let as_if = match is_early {
        true => format!("{source} ignored {effect}"),
        false => format!("{effect} still weakened {source} on the turn on which it ends"),
    };
    let rule = format!("{source} is worked out afresh each time, with the effects of that moment.");
    Breach(
        format!("{source} under {effect}"),
        format!("{what}, as it would if {as_if}."),
        Some(rule),
    )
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
    let counts = |owner, effect| owner != side && factor(effect).is_some();
    let (mut margin, mut change, mut blamed) =
        (i64::from(departure.seen.battle.fighter(side).hp()), 0, None);
    let (mut latest, mut just_ended) = (None, None);
    for event in moments.flat_map(|moment| &moment.events) {
        match *event {
            Event::EffectApplied { side, effect, .. } if counts(side, effect) => {
                latest = Some(effect)
            }
            Event::EffectRemoved { side, effect } if counts(side, effect) => {
                just_ended = Some(effect)
            }
            Event::Damaged { side: target, cause, amount, from, to, sum, .. } if target == side => {
                margin = if to == 0 { i64::from(amount) - i64::from(from) + 1 } else { margin };
                let effect = if is_early { latest } else { just_ended };
                let dealt = if is_early { Some(Fraction::ONE) } else { effect.and_then(factor) };
                if let (Cause::Effect { .. }, Some(sum), Some(effect), Some(dealt)) =
                    (cause, sum, effect, dealt)
                    && dealt != sum.dealt
                {
                    change += i64::from(DamageSum { dealt, ..sum }.total().abs_diff(amount));
                    blamed = Some((cause, effect));
                }
            }
            Event::TurnEnded { .. } => just_ended = None,
            _ => {}
        }
    }
    blamed.filter(|_| change >= margin)
}
