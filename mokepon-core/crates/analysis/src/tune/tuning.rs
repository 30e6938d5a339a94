//! What the tuner found, as a table, as JSON and as a patch.

use mokepon_rules::game::CreatureId;
use mokepon_rules::properties::{comment, line};
use mokepon_rules::prose::{counted, percent};
use mokepon_rules::seal::sealed;
use mokepon_rules::text::as_string;
use serde::Serialize;

use super::measurer::{Measurer, Reading};
use super::search::Found;
use super::{TuneQuestion, reasons};
use crate::balance::Estimate;
use crate::document::{Column, Grid, margin, rate_text};

/// The answer to a [`TuneQuestion`]. It serialises to the JSON of `tune`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tuning {
    /// The seed of the battles before and after.
    #[serde(with = "as_string")]
    pub seed: u64,
    /// The battles of each of their matchups.
    pub battles: u64,
    /// The name of the player's bot.
    pub policy: String,
    /// The name of the enemy's.
    pub enemy_policy: String,
    /// How near its target every win rate was to be.
    pub within: f64,
    /// Whether the win rates are those of the teams that each creature leads, which they are if every
    /// team has every creature.
    pub by_lead: bool,
    /// Whether every creature is near enough to its target.
    pub reached: bool,
    /// The target of the creatures that were given none, if there are any.
    pub even: Option<f64>,
    /// The attempts that it made.
    pub rounds: u32,
    /// The keys that it changed.
    pub changes: Vec<KeyChange>,
    /// Every creature, in the roster's order.
    pub creatures: Vec<TunedCreature>,
    /// A warning to show with the win rates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caveat: Option<String>,
}

/// One key of a tuning's patch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct KeyChange {
    /// The key.
    pub key: String,
    /// Its value in the game as it is.
    pub from: String,
    /// Its value in the patch.
    pub to: String,
    /// Whether it had to change, since its value was outside the range that was given.
    pub forced: bool,
    /// The creature whose own key it is, if it is one's.
    pub creature: Option<String>,
}

/// How one creature does without a tuning's patch, and with it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TunedCreature {
    /// Its name.
    pub creature: String,
    /// The win rate that was wanted.
    pub target: f64,
    /// Its win rate in the game as it is. Here and below, a draw counts as half a win.
    pub before: Estimate,
    /// Its win rate with the patch.
    pub after: Estimate,
    /// Why it is not near enough to its target, if it is not.
    pub left_out: Option<String>,
}

impl Tuning {
    pub(super) fn new(
        measurer: &Measurer,
        rounds: u32,
        found: &Found,
        [before, after]: [Reading; 2],
    ) -> Self {
        let &Measurer { question, seed, battles, .. } = measurer;
        let &TuneQuestion { ref game, ref variables, ref bots, within, .. } = question;
        let changed = variables
            .iter()
            .zip(&found.best.values)
            .filter(|&(variable, &value)| value != variable.start);
        let changes = changed.map(|(variable, &value)| KeyChange {
            key: variable.key.clone(),
            from: variable.text(variable.start),
            to: variable.text(value),
            forced: !variable.range.contains(&variable.start),
            creature: variable.owner().map(|owner| game[owner].name.clone()),
        });
        let targets = found.goal.targets(&after.wins);
        let creature = |(at, id): (usize, CreatureId)| {
            let (target, before, after) = (targets[at], before.wins[at], after.wins[at]);
            let error = after.value - target;
            let left_out = (error.abs() > within + measurer.slack(after))
                .then(|| reasons::why(variables, found, at));
            TunedCreature { creature: game[id].name.clone(), target, before, after, left_out }
        };
        let creatures: Vec<_> = game.creatures().enumerate().map(creature).collect();
        Self {
            seed,
            battles,
            policy: bots.player.name().to_owned(),
            enemy_policy: bots.enemy.name().to_owned(),
            within,
            by_lead: question.goes_by_lead(),
            reached: creatures.iter().all(|it| it.left_out.is_none()),
            even: found.goal.targets.iter().position(Option::is_none).map(|at| targets[at]),
            rounds,
            changes: changes.collect(),
            creatures,
            caveat: after.caveat,
        }
    }

    /// Where the figures come from.
    pub fn method(&self) -> String {
        let Self { policy, enemy_policy, seed, .. } = self;
        let battles = counted(self.battles, "battle");
        format!(
            "{policy} against {enemy_policy}, on battles that were not tuned on: {battles} a matchup, seed {seed}"
        )
    }

    /// The result in a sentence, what to know in reading it, and a sentence for each creature that is left out.
    pub fn verdict(&self) -> Vec<String> {
        let points = (100.0 * self.within) as f32;
        let near = format!("within {points} {}", if points == 1.0 { "point" } else { "points" });
        let left_out = self.creatures.iter().filter_map(|it| {
            let (win, target) = (rate_text(it.after.value), rate_text(it.target));
            Some(format!("{} wins {win} and not {target}: {}.", it.creature, it.left_out.as_ref()?))
        });
        let keys = counted(self.changes.len() as u64, "key");
        let is_past = |it: &TunedCreature| (it.after.value - it.target).abs() > self.within;
        let slack = if self.creatures.iter().any(is_past) {
            ", give or take the luck of learning"
        } else {
            ""
        };
        let result = match (left_out.clone().count(), self.changes.is_empty()) {
            (0, true) => format!("Every creature is {near} of its target already{slack}."),
            (0, false) => {
                format!("Changing {keys} brings every creature {near} of its target{slack}.")
            }
            (out, true) => format!(
                "No change that was tried helps, which leaves {} not {near} of the target.",
                counted(out as u64, "creature")
            ),
            (out, _) => format!(
                "The best patch found changes {keys}, and leaves {} not {near} of the target.",
                counted(out as u64, "creature")
            ),
        };
        let even = self.even.filter(|&even| even != 0.5).map(|even| {
            format!(
                "An even win rate is {} here, which is what the other creatures leave.",
                rate_text(even)
            )
        });
        let by_lead = self.by_lead.then(|| {
            "Every team has every creature, so the win rates are only those of the teams that each one leads. \
             To weigh the creatures themselves, tune with smaller teams."
                .to_owned()
        });
        let mut forced = self.changes.iter().filter(|it| it.forced);
        let forced = forced.next().map(|KeyChange { key, from, .. }| match forced.count() as u64 {
            0 => format!("{key} had to change, since {from} is outside its range."),
            more => format!(
                "{key} and {} had to change, since they were outside their ranges.",
                counted(more, "other key")
            ),
        });
        let caveat = self.caveat.as_ref().map(|caveat| format!("In these battles, {caveat}."));
        by_lead
            .into_iter()
            .chain(caveat)
            .chain([result])
            .chain(forced)
            .chain(even)
            .chain(left_out)
            .collect()
    }

    /// Each creature before and after.
    #[doc(hidden)]
    pub fn creature_table(&self) -> Grid {
        let row = |it: &TunedCreature| {
            let [before, after] = [it.before, it.after].map(|win| percent(win.value));
            let mark = it.left_out.as_ref().map_or("", |_| "left out").to_owned();
            vec![it.creature.clone(), rate_text(it.target), before, after, margin(it.after), mark]
        };
        let figures = ["Target", "Before", "After", "95%"].map(Column::right);
        let columns =
            [Column::left("Creature")].into_iter().chain(figures).chain([Column::left("")]);
        Grid::new(columns, self.creatures.iter().map(row))
    }

    /// The changes, as a file of overrides with comments.
    pub fn patch(&self) -> String {
        let mut text: String = self.verdict().iter().map(|sentence| comment(sentence)).collect();
        text += &comment(&format!("The win rates are of {}.", self.method()));
        let change =
            |it: &KeyChange| comment(&format!("Was {}.", it.from)) + &line(&it.key, &it.to);
        let of = |creature: Option<&String>| -> String {
            self.changes.iter().filter(|it| it.creature.as_ref() == creature).map(change).collect()
        };
        let rules = of(None);
        if !rules.is_empty() {
            text += &format!("\n{rules}");
        }
        for TunedCreature { creature, before, after, .. } in &self.creatures {
            let (keys, [before, after]) =
                (of(Some(creature)), [before, after].map(|it| rate_text(it.value)));
            if !keys.is_empty() {
                text += &format!(
                    "\n{}{keys}",
                    comment(&format!("{creature} won {before}, and now wins {after}."))
                );
            }
        }
        sealed(text + "\n", ["# ", ""], "tune")
    }
}
