//! Findings for a program's own wording.

use mokepon_engine::log::{Saying, Topic};
use mokepon_replay::FaultKind;
use mokepon_replay::follow::Cost;
use mokepon_replay::phrase::topics;
use mokepon_rules::game::{Countdown, EffectId, Game};
use mokepon_rules::prose::{counted, listed};
use mokepon_rules::sorted::{Set, groups};

use crate::report::{Example, Finding, FindingKind};
use crate::rules::{Bearing, Fit, Model, RuleSearch, Subject, written};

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
        match topics(game).into_iter().find(|topic| topic.key(game) == key) {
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
        let mut seen = Set::default();
        let quotes = quotes.filter(|text| seen.insert(text.clone()));
        let mut quotes: Vec<_> =
            quotes.map(|text| format!("`{}`", text.replace('\n', "\\n"))).collect();
        if quotes.len() > MOST_QUOTED {
            quotes[MOST_QUOTED] = format!("{} more", quotes.len() - MOST_QUOTED);
            quotes.truncate(MOST_QUOTED + 1);
        }
        let verb = if keys.len() == 1 { "is" } else { "are" };
        let many = format!("{} {verb}", counted(keys.len() as u64, "message"));
        let (cause, lead) = match self {
            Self::Reworded => ("wording", "{} worded differently"),
            Self::Decimal => ("whole numbers with .0", "Whole numbers are printed with `.0`"),
            Self::Unsaid => ("message left out", "{} never said"),
            Self::Added => ("message added", "{} said that the game leaves out"),
            Self::OwnLines => ("lines of its own", "It prints lines of its own"),
            Self::Layout => {
                ("layout or spelling", "It sets out its log, or spells names, in its own way")
            }
        };
        (cause, format!("{}: {}.", lead.replace("{}", &many), listed(quotes)))
    }
}

impl RuleSearch<'_> {
    pub(super) fn words(&self, game: &Game, wording: &Model) -> Vec<Finding> {
        let (model, found) = (self.model(), self.model_without(&|it| it.bearing != Bearing::Words));
        // A key that a change of the rules sets again stands with that change.
        let keys = wording.iter().filter(|(key, _)| !model.contains_key(*key)).chain(&found);
        let by_battle: Vec<_> = self.fits.iter().map(|fit| self.topics(fit)).collect();
        let told = Set::from_iter(by_battle.iter().flat_map(|it| it.iter().copied()));
        let told: Vec<String> = told.iter().map(|topic| topic.key(game)).collect();
        let changes = keys.map(|(key, value)| (Rewording::of(game, key, value), (key, value)));
        // What was learnt under wrong rules may tell of nothing under the right ones.
        let changes = changes.filter(|(change, (key, _))| {
            !matches!(change, Rewording::Reworded | Rewording::Added) || told.contains(key)
        });
        let finding = |change| self.of_words(game, change, &by_battle);
        groups(changes).into_iter().map(finding).chain(self.unread_lines()).collect()
    }

    /// What comes up in a battle, told or not. An effect that never ends is due a last turn too.
    fn topics(&self, fit: &Fit) -> Set<Topic> {
        let game = &self.rules.game;
        let is_endless = |&id: &EffectId| {
            game[id].countdown == Countdown::Never && fit.subjects.contains(&Subject::Effect(id))
        };
        let mut topics: Set<_> = game.effects().filter(is_endless).map(Topic::LastTurn).collect();
        for passage in &fit.history {
            Saying::each(game, &passage.moment.events, |_, it| _ = topics.insert(it.topic));
        }
        topics
    }

    /// `told` are the topics of each battle.
    fn of_words(&self, game: &Game, change: (Rewording, Keys), told: &[Set<Topic>]) -> Finding {
        let (change, keys) = change;
        let (cause, summary) = change.describe(game, &keys);
        let keys: Vec<String> = keys.iter().map(|&(key, _)| key.clone()).collect();
        let own: Vec<_> =
            topics(game).into_iter().filter(|it| keys.contains(&it.key(game))).collect();
        let has_it = |&battle: &usize| match change {
            Rewording::OwnLines => self.cases[battle].logged.foreign_lines() > 0,
            _ => own.is_empty() || own.iter().any(|topic| told[battle].contains(topic)),
        };
        let battles: Vec<_> =
            (0..self.cases.len()).filter(has_it).map(|it| self.cases[it]).collect();
        let example = battles.iter().take(3).find_map(|case| {
            let search = case.search(&self.rules, Cost::MAX)?;
            let place =
                search.history().iter().find_map(|it| search.scenario.place_of(it, &own))?;
            let (line, text) = search.scenario.quote(place);
            let (file, text) = (case.file.1.clone(), text.to_owned());
            Some(Example { file, line, text, reasons: Vec::new() })
        });
        let finding = Finding::new(FindingKind::Wording, cause, summary, battles.len());
        Finding { keys, example, confirmed: true, ..finding }
    }

    /// Lines that were understood, and that the patch has no words for.
    fn unread_lines(&self) -> Option<Finding> {
        let departures =
            |battle: usize| self.fits[battle].history.iter().flat_map(|it| &it.departures);
        let has_any = |&battle: &usize| departures(battle).any(|it| it.off.is_of_wording());
        let battles: Vec<usize> = (0..self.fits.len()).filter(has_any).collect();
        let example = self.shortest(&battles, &self.rules, &|_, it| it.kind == FaultKind::Wording);
        let summary = "Some lines are in words that the patch does not give.".to_owned();
        let finding = Finding::new(FindingKind::Wording, "wording", summary, battles.len());
        (!battles.is_empty()).then_some(Finding { example, ..finding })
    }
}
