//! Findings for a program's own wording.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::log::Topic;
use mokepon_rules::game::{Countdown, Game};
use mokepon_rules::prose::{counted, listed};

use crate::diagnose::report::{Example, Finding, FindingKind};
use crate::diagnose::rules::{Bearing, Fit, RuleSearch, Subject, written};
use crate::diagnose::wording::Wording;
use crate::replay::FaultKind;
use crate::replay::follow::Cost;

/// The messages that a summary quotes.
const MOST_QUOTED: usize = 6;

/// What a key of a program's wording does. Each kind is one finding, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rewording {
    Reworded,
    Decimal,
    Unsaid,
    Added,
    OwnLines,
    Layout,
}

type Keys<'k> = Vec<(&'k String, &'k String)>;

impl Rewording {
    fn of(game: &Game, key: &str, value: &str) -> Self {
        match Topic::of_battles(game).find(|topic| topic.key(game) == key) {
            None if key == "log.ignore" => Self::OwnLines,
            None => Self::Layout,
            Some(_) if value.is_empty() => Self::Unsaid,
            Some(topic) if topic.templates(game).is_empty() => Self::Added,
            Some(_) if written(game, key) == Some(&value.replace("}.0", "}")) => Self::Decimal,
            Some(_) => Self::Reworded,
        }
    }

    /// The cause and the summary.
    fn describe(self, game: &Game, keys: &Keys) -> (&'static str, String) {
        let quotes = keys.iter().flat_map(|&(key, value)| match (self, written(game, key)) {
            (Self::Unsaid, own) => Vec::from_iter(own.map(str::to_owned)),
            (Self::Layout, _) => vec![format!("{key} = {value}")],
            (_, own) => {
                let own: Vec<&str> = own.unwrap_or_default().split('|').map(str::trim).collect();
                value.split(" | ").filter(|it| !own.contains(it)).map(str::to_owned).collect()
            }
        });
        let (quotes, verb) = (quoted(quotes.collect()), if keys.len() == 1 { "is" } else { "are" });
        let many = format!("{} {verb}", counted(keys.len() as u64, "message"));
        let (cause, lead) = match self {
            Self::Reworded => ("wording", format!("{many} worded differently")),
            Self::Decimal => {
                ("whole numbers with .0", "Whole numbers are printed with `.0`".into())
            }
            Self::Unsaid => ("message left out", format!("{many} never said")),
            Self::Added => ("message added", format!("{many} said that the game leaves out")),
            Self::OwnLines => ("lines of its own", "It prints lines of its own".into()),
            Self::Layout => (
                "layout or spelling",
                "It sets out its log, or spells names, in its own way".into(),
            ),
        };
        (cause, format!("{lead}: {quotes}."))
    }
}

impl RuleSearch<'_> {
    pub(super) fn words(&self, game: &Game, wording: &Wording) -> Vec<Finding> {
        let (model, found) = (self.model(), self.model_without(|it| it.bearing != Bearing::Words));
        // A key that a change of the rules sets again stands with that change.
        let keys = wording.iter().filter(|(key, _)| !model.contains_key(*key));
        let passages = self.fits.iter().flat_map(|fit| &fit.history);
        let topics: BTreeSet<Topic> = passages.flat_map(|it| it.topics(&self.rules.game)).collect();
        let told: BTreeSet<String> = topics.iter().map(|topic| topic.key(game)).collect();
        let mut changes = BTreeMap::<Rewording, Keys>::new();
        for (key, value) in keys.chain(&found) {
            let change = Rewording::of(game, key, value);
            // What was learnt under wrong rules may tell of nothing under the right ones.
            if !matches!(change, Rewording::Reworded | Rewording::Added) || told.contains(key) {
                changes.entry(change).or_default().push((key, value));
            }
        }
        let findings = changes.iter().map(|(&change, keys)| self.of_words(game, change, keys));
        findings.chain(self.unread_lines()).collect()
    }

    fn of_words(&self, game: &Game, change: Rewording, keys: &Keys) -> Finding {
        let (rules, (cause, summary)) = (&self.rules, change.describe(game, keys));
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
            let Fit { subjects, history, .. } = &self.fits[battle];
            if change == Rewording::OwnLines {
                return self.cases[battle].logged.foreign_lines() > 0;
            }
            topics.is_empty()
                || subjects.iter().any(is_endless)
                || history
                    .iter()
                    .flat_map(|it| it.topics(&rules.game))
                    .any(|it| topics.contains(&it))
        };
        let battles: Vec<usize> = (0..self.cases.len()).filter(has_it).collect();
        let example = |&battle: &usize| -> Option<Example> {
            let search = self.cases[battle].search(rules, Cost::MAX)?;
            let place =
                search.history().iter().find_map(|it| search.scenario.place_of(it, &topics))?;
            let (line, text) = search.scenario.quote(place);
            Some(self.example(battle, line, text, Vec::new()))
        };
        let example = battles.iter().take(3).find_map(example);
        let finding = Finding::new(FindingKind::Wording, cause, summary, battles.len());
        let keys = keys.iter().map(|&(key, _)| key.clone()).collect();
        Finding { keys, example, confirmed: true, ..finding }
    }

    /// Lines that were understood, and that the patch has no words for.
    fn unread_lines(&self) -> Option<Finding> {
        let has_any = |&battle: &usize| {
            let mut departures = self.fits[battle].history.iter().flat_map(|it| &it.departures);
            departures.any(|departure| departure.off.is_of_wording())
        };
        let battles: BTreeSet<usize> = (0..self.fits.len()).filter(has_any).collect();
        let example = self.shortest(&battles, &self.rules, |_, it| it.kind == FaultKind::Wording);
        let summary = "Some lines are in words that the patch does not give.".to_owned();
        let finding = Finding::new(FindingKind::Wording, "wording", summary, battles.len());
        (!battles.is_empty()).then_some(Finding { example, ..finding })
    }
}

fn quoted(mut texts: Vec<String>) -> String {
    let mut seen = BTreeSet::new();
    texts.retain(|text| seen.insert(text.clone()));
    let more = texts.len().saturating_sub(MOST_QUOTED);
    let shown =
        texts.iter().take(MOST_QUOTED).map(|text| format!("`{}`", text.replace('\n', "\\n")));
    listed(shown.chain((more > 0).then(|| format!("{more} more"))))
}
