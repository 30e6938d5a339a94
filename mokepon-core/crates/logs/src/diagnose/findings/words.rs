//! Findings for a program's own wording.

use std::collections::BTreeSet;

use mokepon_engine::log::Topic;
use mokepon_rules::game::{Countdown, Game};
use mokepon_rules::prose::{counted, listed};

use super::evidence::Evidence;
use crate::diagnose::report::{Example, Finding, FindingKind};
use crate::diagnose::rules::{Claim, Edit, Subject, Survey, written};
use crate::diagnose::wording::Wording;
use crate::replay::follow::Off;

/// The messages that a summary quotes.
const MOST_QUOTED: usize = 6;

impl Evidence<'_> {
    pub fn words(&self, game: &Game, wording: &Wording, claims: &[Claim]) -> Vec<Finding> {
        let model = &self.inquiry.model.keys;
        let silenced = claims.iter().filter(|claim| claim.leaves_out_message()).filter_map(
            |claim| match &claim.edit {
                Edit::Key(key, value) => Some((key, value)),
                Edit::Quirk(_) => None,
            },
        );
        // A key that a change of the rules sets again stands with that change.
        let keys = wording.iter().filter(|(key, _)| !model.contains_key(*key)).chain(silenced);
        let (mut reworded, mut decimal, mut unsaid, mut new, mut other) =
            <[Vec<(&String, &String)>; 5]>::default().into();
        for (key, value) in keys {
            let own = Topic::of_battles(game)
                .find(|topic| topic.key(game) == *key)
                .map(|topic| topic.templates(game));
            let kind = match own {
                None => &mut other,
                Some(_) if value.is_empty() => &mut unsaid,
                Some([]) => &mut new,
                Some(_) if written(game, key) == Some(&value.replace("}.0", "}")) => &mut decimal,
                Some(_) => &mut reworded,
            };
            kind.push((key, value));
        }
        let theirs = |keys: &[(&String, &String)]| {
            quoted(
                keys.iter()
                    .flat_map(|(key, value)| {
                        let own = written(game, key).unwrap_or_default();
                        value.split(" | ").filter(move |wording| {
                            !own.split('|').any(|known| known.trim() == *wording)
                        })
                    })
                    .collect(),
            )
        };
        let ours = quoted(unsaid.iter().filter_map(|(key, _)| written(game, key)).collect());
        let many = |keys: &[_]| {
            format!(
                "{} {}",
                counted(keys.len() as u64, "message"),
                if keys.len() == 1 { "is" } else { "are" }
            )
        };
        let mut findings = vec![
            self.of_words(
                game,
                &reworded,
                "wording",
                format!("{} worded differently: {}.", many(&reworded), theirs(&reworded)),
            ),
            self.of_words(
                game,
                &decimal,
                "whole numbers with .0",
                format!("Whole numbers are printed with `.0`: {}.", theirs(&decimal)),
            ),
            self.of_words(
                game,
                &unsaid,
                "message left out",
                format!("{} never said: {ours}.", many(&unsaid)),
            ),
            self.of_words(
                game,
                &new,
                "message added",
                format!("{} said that the game leaves out: {}.", many(&new), theirs(&new)),
            ),
        ];
        let (ignored, other): (Vec<_>, Vec<_>) =
            other.into_iter().partition(|(key, _)| *key == "log.ignore");
        findings.push(self.of_words(
            game,
            &ignored,
            "lines of its own",
            format!("It prints lines of its own: {}.", theirs(&ignored)),
        ));
        let settings: Vec<_> =
            other.iter().map(|(key, value)| format!("{key} = {value}")).collect();
        let settings = quoted(settings.iter().map(String::as_str).collect());
        findings.push(self.of_words(
            game,
            &other,
            "layout or spelling",
            format!("It sets out its log, or spells names, in its own way: {settings}."),
        ));
        findings.push(self.unread_lines());
        findings.into_iter().flatten().collect()
    }

    fn of_words(
        &self,
        game: &Game,
        keys: &[(&String, &String)],
        cause: &str,
        summary: String,
    ) -> Option<Finding> {
        keys.first()?;
        let (inquiry, rules) = (self.inquiry, &self.inquiry.rules);
        let topics: BTreeSet<Topic> = Topic::of_battles(game)
            .filter(|topic| keys.iter().any(|(key, _)| **key == topic.key(game)))
            .collect();
        // An effect that never ends has no last turn.
        let is_endless = |subject: &Subject| match *subject {
            Subject::Effect(id) => {
                topics.contains(&Topic::LastTurn(id))
                    && rules.game[id].countdown == Countdown::Never
            }
            _ => false,
        };
        let has_it = |&battle: &usize| {
            let Survey { subjects, history, .. } = &inquiry.surveys[battle];
            if keys[0].0 == "log.ignore" {
                return inquiry.cases[battle].logged.foreign_lines() > 0;
            }
            topics.is_empty()
                || subjects.iter().any(is_endless)
                || history.iter().any(|passage| passage.tells_of(&rules.game, &topics))
        };
        let battles: Vec<usize> = (0..inquiry.cases.len()).filter(has_it).collect();
        let example = |&battle: &usize| -> Option<Example> {
            let (stage, _, history) = inquiry.cases[battle].explain(rules)?;
            let (line, text) =
                stage.quote(history.iter().find_map(|passage| stage.place_of(passage, &topics))?);
            Some(self.example(battle, line, text, Vec::new()))
        };
        let (example, keys) = (
            battles.iter().take(3).find_map(example),
            keys.iter().map(|&(key, _)| key.clone()).collect(),
        );
        Some(Finding {
            keys,
            example,
            ..Finding::new(FindingKind::Wording, cause, summary, battles.len())
        })
    }

    /// Lines that were understood, and that the patch has no words for.
    fn unread_lines(&self) -> Option<Finding> {
        let is_left = |off: &Off| off.is_of_wording();
        let surveys = self.inquiry.surveys.iter().enumerate();
        let has_any = surveys.filter(|(_, survey)| {
            survey.history.iter().flat_map(|it| &it.departures).any(|it| is_left(&it.off))
        });
        let battles: Vec<usize> = has_any.map(|(battle, _)| battle).collect();
        let example = self.shortest(&battles, &self.inquiry.rules, |_, fault| {
            fault.kind == crate::replay::FaultKind::Wording
        });
        let summary = "Some lines are in words that the patch does not give.".to_owned();
        (!battles.is_empty()).then(|| Finding {
            example,
            ..Finding::new(FindingKind::Wording, "wording", summary, battles.len())
        })
    }
}

fn quoted(mut texts: Vec<&str>) -> String {
    let mut seen = BTreeSet::new();
    texts.retain(|&text| seen.insert(text));
    let more = texts.len().saturating_sub(MOST_QUOTED);
    let shown =
        texts.iter().take(MOST_QUOTED).map(|text| format!("`{}`", text.replace('\n', "\\n")));
    listed(shown.chain((more > 0).then(|| format!("{more} more"))))
}
