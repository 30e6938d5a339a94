//! Findings for the edits that are confirmed. Like edits of several things are one cause.

use std::collections::BTreeSet;

use mokepon_data::HOUSE_RULES;
use mokepon_rules::game::{Fraction, Game};
use mokepon_rules::properties;
use mokepon_rules::prose::listed;

use super::claims::Claim;
use super::statements::{Statement, Value, statement};
use crate::diagnose::report::{Finding, FindingKind};
use crate::diagnose::rules::{Bearing, Model, Offer, RuleSearch, Subject, stat_at_top, written};
use crate::replay::Fault;

/// What stands for a statement's subject, where like statements are compared.
const ANYONE: &str = "\u{1}";

/// What is the same for the edits of one cause, and for no others.
pub(super) fn likeness(search: &RuleSearch, offer: &Offer) -> (String, Bearing) {
    let (old, new) = (&search.builder.plain.game, &search.rules.game);
    let Statement { summary, name, .. } =
        statement(offer.subject, offer.edit.first().0, old, Value::Known(new));
    let sentence = match (offer.subject, gloss(new, offer)) {
        (_, Some((cause, _))) => cause,
        _ if offer.bearing == Bearing::Words => offer.edit.first().0.to_owned(),
        (Subject::Skill(id), _)
            if old[id].cost > 0
                && new[id].cost == 2 * old[id].cost
                && offer.bearing == Bearing::Energy =>
        {
            "double".to_owned()
        }
        (Subject::Skill(_) | Subject::Item(_), _) => summary.replacen(&name, ANYONE, 1),
        (Subject::Effect(_), _) => summary.replacen(&name, ANYONE, 1) + "of effects",
        _ => summary,
    };
    (sentence, offer.bearing)
}

/// The cause and the summary, where no sentence about one key would do.
fn gloss(game: &Game, offer: &Offer) -> Option<(String, String)> {
    let is_flat = [game.settings().advantage, game.settings().disadvantage] == [Fraction::ONE; 2];
    let is_of_terrain =
        offer.subject == Subject::Game && offer.edit.first().0.ends_with("advantage");
    let flat = || ("terrain".to_owned(), "Terrain does nothing.".to_owned());
    offer.edit.gloss.clone().or((is_flat && is_of_terrain).then(flat))
}

impl RuleSearch<'_> {
    pub(super) fn change(&self, claim: &Claim) -> Finding {
        let (first, shown) = (&claim.offers[0], !claim.mended.is_empty());
        let kind = if shown { FindingKind::Rule } else { FindingKind::Rate };
        let battles = if shown { &claim.mended } else { &claim.swayed }.len();
        let is_mended = |battle: usize, fault: &Fault| {
            self.cases[battle].faults(&self.rules).iter().all(|left| left.line != fault.line)
        };
        let without = self.builder.build(&self.model_without(|it| claim.has(it)));
        let example = without.and_then(|rules| self.shortest(&claim.mended, &rules, is_mended));
        let keys: BTreeSet<String> =
            claim.offers.iter().flat_map(|it| it.edit.keys.keys()).cloned().collect();
        let at_top: BTreeSet<_> = keys.iter().filter_map(|key| stat_at_top(key)).collect();
        let finding = match (gloss(&self.rules.game, first), at_top.first()) {
            (Some((cause, _)), Some((side, _))) => {
                let caps = self.rules.game.settings().stat_caps;
                let stats =
                    listed(at_top.iter().map(|&(_, stat)| format!("{stat} {}", caps[stat])));
                let summary = format!("The {side} starts with {stats}, whatever its creature.");
                let kind = if shown { FindingKind::Unexplained } else { kind };
                return Finding {
                    example,
                    confirmed: true,
                    ..Finding::new(kind, cause, summary, battles)
                };
            }
            (Some((cause, summary)), None) => Finding::new(kind, cause, summary, battles),
            (None, _) => self.of_keys(claim, Finding::new(kind, "", String::new(), battles)),
        };
        Finding {
            keys: Vec::from_iter(keys),
            example,
            confirmed: true,
            house_rule: self.house_rule(claim),
            ..finding
        }
    }

    fn of_keys(&self, claim: &Claim, finding: Finding) -> Finding {
        let (old, mut guess) = (&self.builder.plain.game, false);
        let mut state = |offer: &Offer| {
            let ends = self.ends(offer).and_then(|[low, high]| {
                let [least, most] =
                    [&low, &high].map(|end| self.builder.build(&self.model_with(&end.edit)));
                Some([(least?.game, low.is_bound), (most?.game, high.is_bound)])
            });
            guess |= ends.is_some();
            let value = ends.as_ref().map_or(Value::Known(&self.rules.game), Value::Between);
            statement(offer.subject, offer.edit.first().0, old, value)
        };
        let statements: Vec<Statement> = claim.offers.iter().map(&mut state).collect();
        let first = &statements[0];
        // One sentence for all, if they differ only in the name.
        let joined = |sentence: fn(&Statement) -> &String| {
            let general = |it: &Statement| sentence(it).replacen(&it.name, ANYONE, 1);
            if statements.len() == 1 || statements.iter().any(|it| general(it) != general(first)) {
                return statements.iter().map(|it| &**sentence(it)).collect::<Vec<_>>().join(" ");
            }
            let each = if general(first).starts_with(ANYONE) { "Each" } else { "each" };
            general(first).replace(
                ANYONE,
                &format!("{each} of {}", listed(statements.iter().map(|it| &it.name))),
            )
        };
        let cause = match (claim.offers[0].subject, &*first.aspect) {
            (Subject::Game, "advantage" | "disadvantage") => "terrain".to_owned(),
            (Subject::Game, aspect) => aspect.to_owned(),
            (Subject::Chart(..), _) => first.name.clone(),
            (_, aspect @ ("stacking" | "countdown" | "cost" | "says")) => {
                aspect.replace("says", "figure shown")
            }
            (_, aspect) if statements.len() > 1 => format!("several alike: {aspect}"),
            (_, aspect) => format!("{}: {aspect}", first.name),
        };
        let rule = (!first.is_contrast).then(|| joined(|it| &it.rule));
        Finding { cause, summary: joined(|it| &it.summary), rule, guess, ..finding }
    }

    /// The house rule that has all of a claim's keys, if the whole of it leaves no line of the logs wrong.
    fn house_rule(&self, claim: &Claim) -> Option<&'static str> {
        let is_in_game = |(key, _): &(String, String)| {
            let section = key.rsplit_once('.');
            section
                .is_some_and(|(it, _)| written(&self.rules.game, &format!("{it}.name")).is_some())
        };
        let explains_all = |rule: &&mokepon_data::Bundled| {
            let keys: Model = properties::entries(rule.text).map(|it| (it.key, it.value)).collect();
            let mut own = claim.offers.iter().flat_map(|offer| &offer.edit.keys);
            let whole = || {
                self.model()
                    .into_iter()
                    .chain(keys.clone().into_iter().filter(is_in_game))
                    .collect()
            };
            let is_lawful = |rules| self.cases.iter().all(|case| case.is_lawful(&rules));
            own.all(|(key, value)| keys.get(key) == Some(value))
                && self.builder.build(&whole()).is_some_and(is_lawful)
        };
        HOUSE_RULES.iter().find(explains_all).map(|rule| rule.name)
    }
}
