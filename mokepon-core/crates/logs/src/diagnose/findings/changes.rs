//! Findings for the edits that explain the logs. Like edits of several things are one cause.

use std::collections::BTreeSet;

use mokepon_data::HOUSE_RULES;
use mokepon_engine::battle::Side;
use mokepon_rules::game::{Fraction, SkillId, Stat};
use mokepon_rules::properties;
use mokepon_rules::prose::listed;

use super::statements::{Statement, statement};
use crate::diagnose::report::{Finding, FindingKind};
use crate::diagnose::rules::{Aim, Claim, Edit, RuleSearch, Subject, written};
use crate::replay::Fault;
use crate::replay::follow::Quirk;

/// What stands for a statement's subject, where like statements are compared.
const ANYONE: &str = "\u{1}";

impl RuleSearch<'_> {
    pub(super) fn changes(&self, claims: &[Claim], aim: &Aim) -> Vec<Finding> {
        let (mut groups, old) = (Vec::<(_, Vec<_>)>::new(), &self.builder.plain.game);
        for claim in claims.iter().filter(|claim| !claim.leaves_out_message()) {
            let (subject, Edit::Key(key, _)) = (claim.offer.subject, &claim.offer.edit) else {
                continue;
            };
            let statement = statement(subject, key, old, &self.rules.game);
            let likeness = self.likeness(subject, &statement);
            let sort = (likeness, std::mem::discriminant(&subject), claim.mended.is_empty());
            match groups.iter_mut().find(|(known, _)| *known == sort) {
                Some((_, group)) => group.push((claim, statement)),
                None => groups.push((sort, vec![(claim, statement)])),
            }
        }
        let of_keys = groups.into_iter().map(|(sort, group)| self.of_keys(&sort.0, group));
        let starts = Side::BOTH.into_iter().filter_map(|side| self.of_starts(side, claims, aim));
        of_keys.chain(starts).chain(self.of_double_payments(claims)).collect()
    }

    /// A sentence that is the same for the edits of one cause.
    fn likeness(&self, subject: Subject, statement: &Statement) -> String {
        let (old, new) = (&self.builder.plain.game, &self.rules.game);
        let is_flat = [new.settings().advantage, new.settings().disadvantage] == [Fraction::ONE; 2];
        let is_doubled = |&id: &SkillId| new[id].cost == 2 * old[id].cost;
        let doubled = old.skills().filter(|&id| old[id].cost > 0).filter(is_doubled).count();
        match (subject, &*statement.aspect) {
            (Subject::Game, "advantage" | "disadvantage") if is_flat => {
                "Terrain does nothing.".to_owned()
            }
            (Subject::Skill(id), "cost") if doubled > 1 && is_doubled(&id) => {
                format!("{ANYONE} cost double.")
            }
            (Subject::Skill(_) | Subject::Effect(_) | Subject::Item(_), _) => {
                statement.summary.replacen(&statement.name, ANYONE, 1)
            }
            _ => statement.summary.clone(),
        }
    }

    fn of_keys(&self, likeness: &str, mut group: Vec<(&Claim, Statement)>) -> Finding {
        group.sort_by_key(|(claim, _)| claim.offer.subject);
        let (claims, statements): (Vec<&Claim>, Vec<Statement>) = group.into_iter().unzip();
        let names = listed(statements.iter().map(|statement| &statement.name));
        let each = if claims.len() > 1 && !likeness.ends_with("double.") { "each of " } else { "" };
        let summary = capitalised(&likeness.replace(ANYONE, &format!("{each}{names}")));
        let first = &statements[0];
        let general = |it: &Statement| it.rule.replacen(&it.name, ANYONE, 1);
        let rule = match statements.iter().all(|it| general(it) == general(first)) {
            true => capitalised(&first.rule.replacen(&first.name, &format!("{each}{names}"), 1)),
            false => statements.iter().map(|it| it.rule.as_str()).collect::<Vec<_>>().join(" "),
        };
        let has_rule = first.is_contrast && likeness.replace(ANYONE, &first.name) == first.summary;
        let cause = match (claims[0].offer.subject, &*first.aspect) {
            (Subject::Game, "advantage" | "disadvantage") => "terrain".to_owned(),
            (Subject::Game, aspect) => aspect.to_owned(),
            (Subject::Chart(..), _) => first.name.clone(),
            (_, aspect @ ("stacking" | "countdown" | "cost" | "says")) => {
                aspect.replace("says", "figure shown")
            }
            (_, aspect) => format!("{}: {aspect}", first.name),
        };
        let keys = claims.iter().filter_map(|claim| claim.offer.edit.key().cloned()).collect();
        let (rule, house_rule) = ((!has_rule).then_some(rule), self.house_rule(&claims));
        Finding { keys, rule, house_rule, ..self.of_claims(&claims, cause, summary) }
    }

    fn of_claims(&self, claims: &[&Claim], cause: String, mut summary: String) -> Finding {
        let mended: BTreeSet<usize> = claims.iter().flat_map(|it| &it.mended).copied().collect();
        let swayed: BTreeSet<usize> = claims.iter().flat_map(|it| &it.swayed).copied().collect();
        let without =
            claims.iter().fold(self.model.clone(), |model, claim| model.without(&claim.offer.edit));
        let is_mended = |battle: usize, fault: &Fault| {
            self.cases[battle].faults(&self.rules).iter().all(|left| left.line != fault.line)
        };
        let example =
            self.builder.build(&without).and_then(|it| self.shortest(&mended, &it, is_mended));
        let guess = claims.iter().all(|claim| claim.is_guess());
        if guess {
            let rivals = self.accounts(claims[0].offer.rivals.iter());
            let rivals =
                if rivals.is_empty() { rivals } else { format!("; {rivals} fits as well") };
            summary += &format!(" That is a guess{rivals}.");
        }
        let (kind, battles) = match mended.len() {
            0 => (FindingKind::Rate, swayed.len()),
            battles => (FindingKind::Rule, battles),
        };
        Finding { example, guess, ..Finding::new(kind, cause, summary, battles) }
    }

    /// Some edits, as "`this` or `that`".
    pub(super) fn accounts<'a>(&self, edits: impl Iterator<Item = &'a (Subject, Edit)>) -> String {
        let account = |(_, edit): &(Subject, Edit)| match edit {
            Edit::Key(key, value) => format!("`{key} = {value}`"),
            Edit::Quirk(Quirk::Start(side, stat, value)) => {
                format!("the {side}'s {stat} starting at {value}")
            }
            Edit::Quirk(Quirk::PaidTwice(skill)) => {
                format!("{} being paid for twice", self.rules.game[*skill].name)
            }
        };
        edits.take(3).map(account).collect::<Vec<_>>().join(" or ")
    }

    /// The stats that one side starts with whatever its creature, by its damage or by its hits.
    fn of_starts(&self, side: Side, claims: &[Claim], aim: &Aim) -> Option<Finding> {
        let start = |claim: &Claim| match claim.offer.edit {
            Edit::Quirk(Quirk::Start(of, stat, value)) if of == side => Some((side, stat, value)),
            _ => None,
        };
        let (claims, mut starts): (Vec<_>, Vec<_>) =
            claims.iter().filter_map(|it| Some((it, start(it)?))).unzip();
        let shown = starts.first().copied();
        starts.extend(aim.at_top().filter(|start| start.0 == side));
        starts.sort_by_key(|&(_, stat, value)| (value, stat));
        let same = starts.chunk_by(|a, b| a.2 == b.2).map(|same| {
            let stats = listed(same.iter().map(|start| start.1.name()));
            format!("{stats} start{} at {}", if same.len() == 1 { "s" } else { "" }, same[0].2)
        });
        let mut summary = format!("The {side}'s {}, whatever its creature.", listed(same));
        if let Some((_, stat, value)) = shown {
            let damage = if stat == Stat::Strength { "deals" } else { "takes" };
            summary += &format!(" The damage that it {damage} is what {stat} {value} would give.");
        }
        let (cause, kind) = (format!("{side}'s starting stats"), FindingKind::Unexplained);
        let finding = match claims.is_empty() {
            true => Finding::new(FindingKind::Rate, cause, summary, aim.battles()),
            false => Finding { kind, ..self.of_claims(&claims, cause, summary) },
        };
        let rule = "Each side starts with its own creature's stats.";
        (!starts.is_empty()).then(|| finding.breaking(rule))
    }

    fn of_double_payments(&self, claims: &[Claim]) -> Option<Finding> {
        let skill = |claim: &Claim| match claim.offer.edit {
            Edit::Quirk(Quirk::PaidTwice(skill)) => Some(&*self.rules.game[skill].name),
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
        let (cause, rule) = ("cost paid twice".to_owned(), "A skill's cost is paid once.");
        (!claims.is_empty()).then(|| self.of_claims(&claims, cause, summary).breaking(rule))
    }

    /// The house rule that has all these edits, if the whole of it leaves no line of the logs wrong.
    fn house_rule(&self, claims: &[&Claim]) -> Option<&'static str> {
        let is_in_game = |edit: &&Edit| {
            let section = edit.key().and_then(|key| key.rsplit_once('.'));
            section
                .is_some_and(|(it, _)| written(&self.rules.game, &format!("{it}.name")).is_some())
        };
        let explains_all = |rule: &&mokepon_data::Bundled| {
            let edits = properties::entries(rule.text).map(|it| Edit::Key(it.key, it.value));
            let edits: Vec<_> = edits.collect();
            let whole =
                edits.iter().filter(is_in_game).fold(self.model.clone(), |it, edit| it.with(edit));
            let is_lawful = |rules| self.cases.iter().all(|case| case.is_lawful(&rules));
            claims.iter().all(|it| edits.contains(&it.offer.edit) && it.offer.rivals.is_empty())
                && self.builder.build(&whole).is_some_and(is_lawful)
        };
        HOUSE_RULES.iter().find(explains_all).map(|rule| rule.name)
    }
}

fn capitalised(sentence: &str) -> String {
    sentence.strip_prefix("each of").map_or(sentence.to_owned(), |rest| format!("Each of{rest}"))
}
