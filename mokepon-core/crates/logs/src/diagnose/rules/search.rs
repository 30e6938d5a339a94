//! The search: the edit that gains the most is made, again and again, while one is worth its price.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::runner::{Cancelled, Task};

use super::case::Case;
use super::claims::Claim;
use super::knob::{Bearing, Edit, Knob, Subject};
use super::knobs::written;
use super::model::{Model, RulesBuilder};
use super::offers::{AS_WELL, Offer, Proof};
use super::suspects::{Fit, Symptom};
use crate::diagnose::Logs;
use crate::replay::follow::{Off, Quirk, Ruleset, Score};

const ROUNDS: usize = 16;
/// The offers that are judged again after each edit.
const RETRIED: usize = 16;
/// Among more edits than this, each is held in place by too many others to be worth a second look.
const MOST_RECONSIDERED: usize = 6;

/// The search for one program's rules.
pub(in crate::diagnose) struct RuleSearch<'i> {
    pub logs: &'i Logs,
    pub builder: &'i RulesBuilder,
    pub cases: Vec<&'i Case>,
    pub task: &'i Task<'i>,
    pub model: Model,
    pub rules: Ruleset,
    /// One for each case, under `rules`.
    pub fits: Vec<Fit>,
    /// How the model came about. A later edit of a key replaces an earlier one.
    pub(super) made: Vec<Offer>,
    /// The neighbouring values that fit as well as the model's, once the search is over.
    pub as_good: Vec<(Subject, Edit)>,
    /// The edits that were taken back for lack of proof, and might yet be right.
    pub doubts: Vec<Claim>,
}

/// The knobs that are tried.
enum Scope {
    All,
    NoSteps,
    Words,
    /// Those that these edits turn.
    Only(BTreeSet<Edit>),
}

impl Scope {
    fn has(&self, knob: &Knob) -> bool {
        match self {
            Self::All => true,
            Self::NoSteps => !knob.is_of_steps(),
            Self::Words => knob.bearing == Bearing::Words,
            Self::Only(edits) => edits.iter().any(|edit| knob.turns(edit)),
        }
    }
}

impl<'i> RuleSearch<'i> {
    pub fn new(
        logs: &'i Logs,
        builder: &'i RulesBuilder,
        cases: Vec<&'i Case>,
        task: &'i Task<'i>,
    ) -> Self {
        let ((model, made, as_good, doubts), rules) = (Default::default(), builder.plain.clone());
        let fits = cases.iter().map(|case| Fit::new(case, &rules)).collect();
        Self { logs, builder, cases, task, model, rules, fits, made, as_good, doubts }
    }

    pub fn refit(&mut self) {
        self.fits = self.cases.iter().map(|case| Fit::new(case, &self.rules)).collect();
    }

    pub(super) fn adopt(&mut self, model: Model) {
        if let Some(rules) = self.builder.build(&model) {
            (self.model, self.rules) = (model, rules);
            self.refit();
        }
    }

    /// Takes over what was found under another wording of the same logs.
    pub fn start_from(&mut self, earlier: &RuleSearch) {
        let is_same_message = |key: &String| {
            written(&self.builder.plain.game, key) == written(&earlier.builder.plain.game, key)
        };
        let holds = |made: &&Offer| made.edit.key().is_none_or(is_same_message);
        self.made = earlier.made.iter().filter(holds).cloned().collect();
        self.adopt(self.made.iter().fold(Model::default(), |model, made| model.with(&made.edit)));
    }

    /// The keys that were found, without those of messages.
    pub fn rules_alone(&self) -> BTreeMap<String, String> {
        let of_words = self.made.iter().filter(|made| made.bearing == Bearing::Words);
        of_words.fold(self.model.clone(), |model, made| model.without(&made.edit)).keys
    }

    /// Whether several battles are left with a message that is missing or out of place.
    pub fn has_misplaced_messages(&self) -> bool {
        let has_one = |fit: &&Fit| {
            fit.symptoms.iter().any(|symptom| symptom.topic.is_some() && symptom.clue.is_none())
        };
        self.fits.iter().filter(has_one).count() > 1
    }

    /// Of all the departures that are left.
    pub fn cost(&self) -> u64 {
        let cost = |fit: &Fit| fit.score.map_or(3 * Off::RULE, |score| score.cost);
        self.fits.iter().map(cost).map(u64::from).sum()
    }

    pub fn run(&mut self) -> Result<(), Cancelled> {
        // Another clock spoils most turns, and makes every other rule slow to try.
        let clock = Edit::Key("battle.clock".to_owned(), String::new());
        self.mend(|symptom| symptom.could_be(Bearing::Order), &Scope::Only([clock].into()))?;
        let mut left_over = None;
        for _ in 0..ROUNDS {
            // A wrong figure points at few rules, so those go first. Luck is judged last, by rules
            // that are otherwise right.
            if left_over != Some(self.cost()) {
                self.mend(|symptom| symptom.clue.is_some(), &Scope::All)?;
                self.mend(|symptom| symptom.clue.is_none(), &Scope::All)?;
                self.drop_idle_edits();
                self.reconsider()?;
                left_over = Some(self.cost());
            }
            let offers = self.sweep(|_| true)?;
            if !self.accept(offers) {
                break;
            }
            // Each cost that is put right makes the next one plainer.
            while self.made.last().is_some_and(|made| made.bearing == Bearing::Energy) {
                let offers = self.sweep(|knob| knob.bearing == Bearing::Energy)?;
                if !self.accept(offers) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Tries to do without each edit that others could stand in for. An early one may have been
    /// made in their place, and a change of steps can often mimic a change of numbers.
    fn reconsider(&mut self) -> Result<(), Cancelled> {
        let total = |it: &Self| {
            let losses = it.fits.iter().flat_map(|fit| fit.score).map(Score::loss);
            losses.chain(it.made.iter().map(|made| made.price)).sum::<f64>()
        };
        for offer in self.made.clone() {
            let is_other = |it: &&Offer| it.bearing == offer.bearing && it.edit != offer.edit;
            let others: BTreeSet<Edit> =
                self.made.iter().filter(is_other).map(|it| it.edit.clone()).collect();
            let at_top = self.start_at_top(&offer.edit);
            // A higher cap prints what a message that shows the roll does, and is the rarer slip.
            let (is_cap, cost) =
                (offer.edit.key().is_some_and(|key| key.ends_with(".max")), self.cost());
            let scope = match offer.proof {
                Proof::Lines if at_top.is_some() => Scope::NoSteps,
                Proof::Lines if is_cap => Scope::Words,
                Proof::Lines if offer.is_of_steps => Scope::NoSteps,
                Proof::Lines if (1..MOST_RECONSIDERED).contains(&others.len()) => {
                    Scope::Only(others)
                }
                Proof::Lines | Proof::Luck => continue,
            };
            let (loss, fits) = (total(self), std::mem::take(&mut self.fits));
            let before = (self.model.clone(), self.rules.clone(), self.made.clone(), fits);
            self.take_back(&offer.edit);
            if let Some(edit) = at_top {
                self.adopt(self.model.with(&edit));
                self.made.push(Offer { edit, rivals: Vec::new(), ..offer });
            }
            self.mend(|_| true, &scope)?;
            let is_better = if is_cap { self.cost() <= cost } else { total(self) <= loss - 1.0 };
            if !is_better {
                (self.model, self.rules, self.made, self.fits) = before;
            }
        }
        Ok(())
    }

    /// A starting stat and the powers can make up for each other, and the top of its range is the
    /// likelier start.
    fn start_at_top(&self, edit: &Edit) -> Option<Edit> {
        let &Edit::Quirk(Quirk::Start(side, stat, value)) = edit else { return None };
        let top = self.rules.game.settings().stat_caps[stat];
        (value != top).then_some(Edit::Quirk(Quirk::Start(side, stat, top)))
    }

    /// Makes edits for some symptoms while any is worth it.
    fn mend(&mut self, counts: fn(&Symptom) -> bool, scope: &Scope) -> Result<(), Cancelled> {
        // Until they have run out, only the knobs that did some good last time are tried again.
        let mut promising = None;
        for _ in 0..ROUNDS {
            let is_tried = |knob: &Knob| {
                scope.has(knob) && promising.as_ref().is_none_or(|only: &Scope| only.has(knob))
            };
            let (offers, helpful) = self.offers_for(counts, is_tried)?;
            match self.accept(offers) {
                true => promising = Some(Scope::Only(helpful)),
                false if promising.take().is_none() => break,
                false => {}
            }
        }
        Ok(())
    }

    /// Makes the most profitable edit, and then others that still are. Returns whether it made any.
    fn accept(&mut self, mut offers: Vec<Offer>) -> bool {
        let mut least = None;
        loop {
            offers.sort_by(|a, b| b.profit().total_cmp(&a.profit()));
            // A far smaller gain waits for the next round, whose offers are made for what is left.
            let best = offers.first().filter(|best| best.profit() > least.unwrap_or(0.0));
            let Some(offer) = best.cloned() else { return least.is_some() };
            let bar = if offer.proof == Proof::Lines { offer.profit() / 6.0 } else { 0.0 };
            least.get_or_insert(bar);
            offers.retain(|other| !other.edit.is_about_the_same(&offer.edit));
            let close = offers.iter().filter(|other| other.gain > offer.gain - 2.0 * AS_WELL);
            let close: Vec<_> = close.map(|other| other.edit.clone()).collect();
            self.adopt(self.model.with(&offer.edit));
            offers
                .retain(|other| Some(2.0 * other.profit()) > least || close.contains(&other.edit));
            offers.truncate(RETRIED);
            offers.iter_mut().for_each(|other| other.gain = self.gain(other));
            // One that has nothing left to explain was another account of the same lines.
            let rivals =
                offers.iter().filter(|other| close.contains(&other.edit) && other.gain < AS_WELL);
            let rivals = rivals.map(|rival| (rival.subject, rival.edit.clone())).collect();
            self.made.retain(|made| !made.edit.is_about_the_same(&offer.edit));
            self.made.push(Offer { rivals, ..offer });
        }
    }
}
