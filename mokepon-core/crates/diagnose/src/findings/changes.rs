//! Findings for the edits that are confirmed. Like edits of several things are one cause.

use mokepon_data::{Bundled, HOUSE_RULES};
use mokepon_replay::Fault;
use mokepon_rules::game::{Fraction, SkillId};
use mokepon_rules::properties;
use mokepon_rules::prose::listed;
use mokepon_rules::sorted::Set;

use super::Statement;
use super::claims::Claim;
use crate::report::{Finding, FindingKind};
use crate::rules::{Bearing, Offer, RuleSearch, Subject, model_of, stat_at_top, written};

impl RuleSearch<'_> {
    /// What is the same for the edits of one cause, and for no others.
    pub(super) fn likeness(&self, offer: &Offer) -> (String, Bearing) {
        let (old, new, key) = (&self.builder.plain.game, &self.rules.game, offer.edit.key());
        let summary = |name: &str| Statement::new(offer.subject, key, old, new).sentences(name).0;
        let is_double = |id: SkillId| old[id].cost > 0 && new[id].cost == 2 * old[id].cost;
        let sentence = match (offer.subject, offer.bearing, self.gloss(offer)) {
            (.., Some((cause, _))) => cause,
            (_, Bearing::Words, _) => key.to_owned(),
            (Subject::Skill(id), Bearing::Energy, _) if is_double(id) => "double".to_owned(),
            (Subject::Skill(_) | Subject::Item(_), ..) => summary("it"),
            (Subject::Effect(_), ..) => summary("an effect"),
            (subject, ..) => summary(&subject.name(old)),
        };
        (sentence, offer.bearing)
    }

    /// The cause and the summary, where no sentence about one key would do.
    fn gloss(&self, offer: &Offer) -> Option<(String, String)> {
        let settings = self.rules.game.settings();
        let is_flat = [settings.advantage, settings.disadvantage] == [Fraction::ONE; 2];
        let flat = || ("terrain".to_owned(), "Terrain does nothing.".to_owned());
        offer.edit.gloss.clone().or((is_flat && offer.edit.key().ends_with("advantage")).then(flat))
    }

    pub(super) fn change(&self, claim: &Claim) -> Finding {
        let (kind, battles) = match claim.mended.len() {
            0 => (FindingKind::Rate, claim.swayed),
            mended => (FindingKind::Rule, mended),
        };
        let is_mended = |battle: usize, fault: &Fault| {
            self.cases[battle].faults(&self.rules).iter().all(|left| left.line != fault.line)
        };
        let without = self.builder.build(&self.model_without(&|it| claim.has(it)));
        let keys: Set<_> =
            claim.offers.iter().flat_map(|it| it.edit.keys.keys()).cloned().collect();
        let mut finding = match self.gloss(&claim.offers[0]) {
            Some((cause, summary)) => Finding::new(kind, &cause, summary, battles),
            None => Finding { kind, battles, ..self.of_keys(claim) },
        };
        finding.example =
            without.and_then(|rules| self.shortest(&claim.mended, &rules, &is_mended));
        finding.subjects = claim.offers.iter().map(|offer| offer.subject).collect();
        finding.confirmed = true;
        let at_top: Set<_> = keys.iter().filter_map(|key| stat_at_top(key)).collect();
        let Some((side, _)) = at_top.first() else {
            return Finding { keys: keys.to_vec(), house_rule: self.house_rule(claim), ..finding };
        };
        let caps = self.rules.game.settings().stat_caps;
        let stats = listed(at_top.iter().map(|&(_, stat)| format!("{stat} {}", caps[stat])));
        let summary = format!("The {side} starts with {stats}, whatever its creature.");
        let kind = if kind == FindingKind::Rule { FindingKind::Unexplained } else { kind };
        Finding { kind, summary, ..finding }
    }

    fn of_keys(&self, claim: &Claim) -> Finding {
        let (old, new, mut guess) = (&self.builder.plain.game, &self.rules.game, false);
        let names = Vec::from_iter(claim.offers.iter().map(|offer| offer.subject.name(old)));
        let (mut told, mut together, mut cause) = (Vec::new(), Set::default(), String::new());
        for (offer, name) in claim.offers.iter().zip(&names) {
            let build =
                |(edit, is_bound)| Some((self.builder.build(&self.model_with(&edit))?, is_bound));
            let ends = self.ends(offer).map(|ends| ends.map(build));
            let mut statement = Statement::new(offer.subject, offer.edit.key(), old, new);
            if let Some([Some(least), Some(most)]) = &ends {
                (statement.new, guess) = ([least, most].map(|it| (&it.0.game, it.1)), true);
            }
            told.push(statement.sentences(name));
            together.insert(statement.sentences(&format!("each of {}", listed(&names))));
            cause = statement.cause(names.len() > 1);
        }
        // One sentence for all, if they differ only in the name.
        let told = if told.len() > 1 && together.len() == 1 { together.to_vec() } else { told };
        let join = |all: Vec<&str>| match all[0].strip_prefix("each of") {
            Some(rest) => format!("Each of{rest}"),
            None => all.join(" "),
        };
        let rule = told.iter().map(|it| it.1.as_deref()).collect::<Option<_>>().map(join);
        let summary = join(told.iter().map(|it| &*it.0).collect());
        Finding { cause, summary, rule, guess, ..Finding::default() }
    }

    /// The house rule that has all of a claim's keys, if the whole of it leaves no line of the logs wrong.
    fn house_rule(&self, claim: &Claim) -> Option<&'static str> {
        let is_in_game = |key: &str| {
            let name = format!("{}.name", key.rsplit_once('.').unwrap_or_default().0);
            written(&self.rules.game, &name).is_some()
        };
        let explains_all = |rule: &&Bundled| {
            let entries = properties::entries(rule.text).filter(|it| is_in_game(&it.key));
            let keys = model_of(entries.map(|it| (it.key, it.value)));
            let mut own = claim.offers.iter().flat_map(|offer| &offer.edit.keys);
            let is_lawful = |rules| self.cases.iter().all(|case| case.is_lawful(&rules));
            let whole =
                || self.builder.build(&model_of(self.model().into_iter().chain(keys.clone())));
            own.all(|(key, value)| keys.get(key) == Some(value)) && whole().is_some_and(is_lawful)
        };
        HOUSE_RULES.iter().find(explains_all).map(|rule| rule.name)
    }
}
