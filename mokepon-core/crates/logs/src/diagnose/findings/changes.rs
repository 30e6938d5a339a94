//! Findings for the edits that explain the logs. Like edits of several things are one cause.

use std::collections::BTreeSet;

use mokepon_data::HOUSE_RULES;
use mokepon_engine::battle::Side;
use mokepon_rules::game::{Fraction, Game, Stat};
use mokepon_rules::properties;
use mokepon_rules::prose::listed;

use super::evidence::Evidence;
use super::statements::{Statement, statement};
use crate::diagnose::counts::Aim;
use crate::diagnose::report::{Finding, FindingKind};
use crate::diagnose::rules::{Claim, Edit, Subject, written};
use crate::replay::follow::Quirk;

/// What stands for a statement's subject, where like statements are compared.
const ANYONE: &str = "\u{1}";

impl Evidence<'_> {
    pub fn changes(&self, claims: &[Claim], aim: &Aim) -> Vec<Finding> {
        let mut groups: Vec<(String, Vec<(&Claim, Statement)>)> = Vec::new();
        for claim in claims.iter().filter(|claim| !claim.leaves_out_message()) {
            let Edit::Key(key, _) = &claim.edit else { continue };
            let statement = statement(
                claim.subject,
                key,
                &self.inquiry.builder.plain.game,
                &self.inquiry.rules.game,
            );
            let likeness = self.likeness(claim, &statement);
            let is_like = |(known, group): &&mut (String, Vec<(&Claim, Statement)>)| {
                *known == likeness
                    && std::mem::discriminant(&group[0].0.subject)
                        == std::mem::discriminant(&claim.subject)
                    && group[0].0.mended.is_empty() == claim.mended.is_empty()
            };
            match groups.iter_mut().find(is_like) {
                Some((_, group)) => group.push((claim, statement)),
                None => groups.push((likeness, vec![(claim, statement)])),
            }
        }
        let of_keys = groups.into_iter().map(|(likeness, group)| self.of_keys(&likeness, group));
        let starts = Side::BOTH.into_iter().filter_map(|side| self.of_starts(side, claims, aim));
        of_keys.chain(starts).chain(self.of_double_payments(claims)).collect()
    }

    /// A sentence that is the same for the edits of one cause.
    fn likeness(&self, claim: &Claim, statement: &Statement) -> String {
        let (old, new) = (&self.inquiry.builder.plain.game, &self.inquiry.rules.game);
        let is_flat = [new.settings().advantage, new.settings().disadvantage] == [Fraction::ONE; 2];
        match (claim.subject, &*statement.aspect) {
            (Subject::Game, "advantage" | "disadvantage") if is_flat => {
                "Terrain does nothing.".to_owned()
            }
            (Subject::Skill(id), "cost")
                if self.doubled_costs(old, new) > 1 && new[id].cost == 2 * old[id].cost =>
            {
                format!("{ANYONE} cost double.")
            }
            (
                Subject::Game | Subject::Creature(_) | Subject::Terrain(_) | Subject::Chart(..),
                _,
            ) => statement.summary.clone(),
            _ => statement.summary.replacen(&statement.name, ANYONE, 1),
        }
    }

    fn doubled_costs(&self, old: &Game, new: &Game) -> usize {
        old.skills().filter(|&id| old[id].cost > 0 && new[id].cost == 2 * old[id].cost).count()
    }

    fn of_keys(&self, likeness: &str, mut group: Vec<(&Claim, Statement)>) -> Finding {
        group.sort_by_key(|(claim, _)| claim.subject);
        let (claims, statements): (Vec<&Claim>, Vec<Statement>) = group.into_iter().unzip();
        let names = listed(statements.iter().map(|statement| &statement.name));
        let each = if claims.len() > 1 && !likeness.ends_with("double.") { "each of " } else { "" };
        let summary = capitalised(&likeness.replace(ANYONE, &format!("{each}{names}")));
        let first = &statements[0];
        let rule = match statements.iter().all(|it| {
            it.rule.replacen(&it.name, ANYONE, 1) == first.rule.replacen(&first.name, ANYONE, 1)
        }) {
            true => capitalised(&first.rule.replacen(&first.name, &format!("{each}{names}"), 1)),
            false => statements.iter().map(|it| it.rule.as_str()).collect::<Vec<_>>().join(" "),
        };
        let has_rule = first.is_contrast && likeness.replace(ANYONE, &first.name) == first.summary;
        let cause = match (claims[0].subject, &*first.aspect) {
            (Subject::Game, "advantage" | "disadvantage") => "terrain".to_owned(),
            (Subject::Game, aspect) => aspect.to_owned(),
            (Subject::Chart(..), _) => first.name.clone(),
            (_, aspect @ ("stacking" | "countdown" | "cost" | "says")) => {
                aspect.replace("says", "figure shown")
            }
            (_, aspect) => format!("{}: {aspect}", first.name),
        };
        let keys = claims.iter().filter_map(|claim| claim.edit.key().cloned());
        let finding = self.of_claims(&claims, cause, summary);
        Finding {
            keys: keys.collect(),
            rule: (!has_rule).then_some(rule),
            house_rule: self.house_rule(&claims),
            ..finding
        }
    }

    fn of_claims(&self, claims: &[&Claim], cause: String, mut summary: String) -> Finding {
        let inquiry = self.inquiry;
        let mended: BTreeSet<usize> =
            claims.iter().flat_map(|claim| claim.mended.iter().copied()).collect();
        let swayed: BTreeSet<usize> =
            claims.iter().flat_map(|claim| claim.swayed.iter().copied()).collect();
        let without =
            claims.iter().fold(inquiry.model.clone(), |model, claim| model.without(&claim.edit));
        let example = inquiry.builder.build(&without).and_then(|rules| {
            let is_mended = |battle: usize, fault: &crate::replay::Fault| {
                inquiry.cases[battle]
                    .faults(&inquiry.rules)
                    .iter()
                    .all(|left| left.line != fault.line)
            };
            self.shortest(&Vec::from_iter(mended.iter().copied()), &rules, is_mended)
        });
        let guess = claims.iter().all(|claim| claim.is_guess());
        if guess {
            let rivals = self.accounts(claims[0].rivals.iter());
            summary += &if rivals.is_empty() {
                " That is a guess.".to_owned()
            } else {
                format!(" That is a guess; {rivals} fits as well.")
            };
        }
        let (kind, battles) = if mended.is_empty() {
            (FindingKind::Rate, swayed.len())
        } else {
            (FindingKind::Rule, mended.len())
        };
        Finding { example, guess, ..Finding::new(kind, cause, summary, battles) }
    }

    /// Some edits, as "`this` or `that`".
    pub fn accounts<'a>(&self, edits: impl Iterator<Item = &'a (Subject, Edit)>) -> String {
        let account = |(_, edit): &(Subject, Edit)| match edit {
            Edit::Key(key, value) => format!("`{key} = {value}`"),
            Edit::Quirk(Quirk::Start(side, stat, value)) => {
                format!("the {side}'s {stat} starting at {value}")
            }
            Edit::Quirk(Quirk::PaidTwice(skill)) => {
                format!("{} being paid for twice", self.inquiry.rules.game[*skill].name)
            }
        };
        edits.take(3).map(account).collect::<Vec<_>>().join(" or ")
    }

    /// The stats that one side starts with whatever its creature, by its damage or by its hits.
    fn of_starts(&self, side: Side, claims: &[Claim], aim: &Aim) -> Option<Finding> {
        let claims: Vec<&Claim> = claims
            .iter()
            .filter(|claim| matches!(claim.edit, Edit::Quirk(Quirk::Start(of, ..)) if of == side))
            .collect();
        let shown = claims.iter().filter_map(|claim| match claim.edit {
            Edit::Quirk(Quirk::Start(_, stat, value)) => Some((side, stat, value)),
            Edit::Quirk(Quirk::PaidTwice(_)) | Edit::Key(..) => None,
        });
        let mut starts: Vec<_> =
            shown.clone().chain(aim.at_top().filter(|start| start.0 == side)).collect();
        starts.sort_by_key(|&(_, stat, value)| (value, stat));
        let same = starts.chunk_by(|a, b| a.2 == b.2).map(|same| {
            format!(
                "{} start{} at {}",
                listed(same.iter().map(|start| start.1.name())),
                if same.len() == 1 { "s" } else { "" },
                same[0].2
            )
        });
        let mut summary = format!("The {side}'s {}, whatever its creature.", listed(same));
        if let Some((_, stat, value)) = shown.clone().next() {
            let damage = if stat == Stat::Strength { "deals" } else { "takes" };
            summary += &format!(" The damage that it {damage} is what {stat} {value} would give.");
        }
        let (cause, rule) = (
            format!("{side}'s starting stats"),
            Some("Each side starts with its own creature's stats.".to_owned()),
        );
        let finding = match claims.is_empty() {
            true => Finding::new(FindingKind::Rate, cause, summary, aim.battles()),
            false => Finding {
                kind: FindingKind::Unexplained,
                ..self.of_claims(&claims, cause, summary)
            },
        };
        (!starts.is_empty()).then_some(Finding { rule, ..finding })
    }

    fn of_double_payments(&self, claims: &[Claim]) -> Option<Finding> {
        let skill = |claim: &Claim| match claim.edit {
            Edit::Quirk(Quirk::PaidTwice(skill)) => Some(&*self.inquiry.rules.game[skill].name),
            Edit::Quirk(Quirk::Start(..)) | Edit::Key(..) => None,
        };
        let (claims, mut names): (Vec<&Claim>, Vec<&str>) =
            claims.iter().filter_map(|claim| Some((claim, skill(claim)?))).unzip();
        names.sort_unstable();
        let summary = format!(
            "{} cost{} double: the cost is enough to start, and twice as much energy is taken. The enemy's choices show it.",
            listed(&names),
            if names.len() == 1 { "s" } else { "" }
        );
        let rule = Some("A skill's cost is paid once.".to_owned());
        (!claims.is_empty()).then(|| Finding {
            rule,
            ..self.of_claims(&claims, "cost paid twice".to_owned(), summary)
        })
    }

    /// The house rule that has all these edits, if the whole of it leaves no line of the logs wrong.
    fn house_rule(&self, claims: &[&Claim]) -> Option<&'static str> {
        let inquiry = self.inquiry;
        let explains_all = |rule: &&mokepon_data::Bundled| {
            let edits: Vec<_> = properties::entries(rule.text)
                .map(|entry| Edit::Key(entry.key, entry.value))
                .collect();
            let is_in_game = |edit: &&Edit| matches!(edit, Edit::Key(key, _) if key.rsplit_once('.').is_some_and(|(section, _)| written(&inquiry.rules.game, &format!("{section}.name")).is_some()));
            let whole = edits
                .iter()
                .filter(is_in_game)
                .fold(inquiry.model.clone(), |model, edit| model.with(edit));
            claims.iter().all(|claim| edits.contains(&claim.edit) && claim.rivals.is_empty())
                && inquiry.builder.build(&whole).is_some_and(|rules| {
                    inquiry.cases.iter().all(|case| case.score(&rules, 0).is_some())
                })
        };
        HOUSE_RULES.iter().find(explains_all).map(|rule| rule.name)
    }
}

pub(super) fn capitalised(sentence: &str) -> String {
    sentence
        .strip_prefix("each of")
        .map_or_else(|| sentence.to_owned(), |rest| format!("Each of{rest}"))
}
