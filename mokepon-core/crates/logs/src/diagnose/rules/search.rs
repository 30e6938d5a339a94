//! The search: the edit that gains the most is made, again and again, while one is worth its price.

use std::collections::BTreeSet;

use mokepon_engine::runner::Cancelled;

use super::budget::Budget;
use super::case::Case;
use super::knob::{Bearing, Edit, Knob, Subject};
use super::knobs::written;
use super::model::{Model, RulesBuilder};
use super::offers::{AS_WELL, Offer, Proof};
use super::suspects::{Fit, Symptom};
use crate::diagnose::{Logs, seen};
use crate::replay::follow::{Off, Ruleset};

/// More than any program has needed. It only keeps two edits from undoing each other for ever.
const ROUNDS: usize = 16;
/// The offers that are judged again after each edit. The others wait for the next round.
const RETRIED: usize = 16;

/// The search for one program's rules.
pub(in crate::diagnose) struct RuleSearch<'i> {
    pub logs: &'i Logs,
    pub builder: &'i RulesBuilder,
    pub cases: Vec<&'i Case>,
    pub budget: &'i Budget<'i>,
    /// The edits, in the order in which they were made.
    pub made: Vec<Offer>,
    /// The game with them.
    pub rules: Ruleset,
    /// One for each case, under `rules`.
    pub fits: Vec<Fit>,
    /// Whether the battles share their dice, so that no luck is evidence.
    pub dice_repeat: bool,
    /// The neighbouring values that fit as well as the model's, once the search is over.
    pub as_good: Vec<(Subject, Edit)>,
}

impl<'i> RuleSearch<'i> {
    pub fn new(
        logs: &'i Logs,
        builder: &'i RulesBuilder,
        cases: Vec<&'i Case>,
        budget: &'i Budget<'i>,
    ) -> Self {
        let ((made, fits, dice_repeat, as_good), rules) = (Default::default(), builder.plain.clone());
        let mut search = Self { logs, builder, cases, budget, made, rules, fits, dice_repeat, as_good };
        search.refit();
        search.dice_repeat = seen::dice_repeat(&search);
        search
    }

    pub fn refit(&mut self) {
        self.fits = self.cases.iter().map(|case| Fit::new(case, &self.rules)).collect();
        self.budget.spend(self.cases.iter().map(|case| 2 * case.work.take()).sum());
    }

    /// The keys of the edits that were made, but for some.
    pub fn model_without(&self, is_left_out: impl Fn(&Offer) -> bool) -> Model {
        self.made.iter().filter(|it| !is_left_out(it)).flat_map(|it| it.edit.keys.clone()).collect()
    }

    pub fn model(&self) -> Model {
        self.model_without(|_| false)
    }

    /// Takes these edits for all that were made, if the game loads with them.
    pub fn adopt(&mut self, made: Vec<Offer>) -> bool {
        let model = made.iter().flat_map(|it| it.edit.keys.clone()).collect();
        let Some(rules) = self.builder.build(&model) else { return false };
        (self.made, self.rules) = (made, rules);
        self.refit();
        true
    }

    /// Takes back some edits, or all if the others do not load alone.
    pub fn take_back(&mut self, edits: &[Edit]) {
        let left = self.made.iter().filter(|made| !edits.contains(&made.edit)).cloned().collect();
        _ = self.adopt(left) || self.adopt(Vec::new());
        self.as_good.retain(|(_, other)| !edits.iter().any(|it| it.is_about_the_same(other)));
    }

    /// Takes over what was found under another wording of the same logs.
    pub fn start_from(&mut self, earlier: &RuleSearch) {
        let is_same_message = |key: &String| {
            written(&self.builder.plain.game, key) == written(&earlier.builder.plain.game, key)
        };
        let holds = |made: &&Offer| made.edit.keys.keys().all(is_same_message);
        self.adopt(earlier.made.iter().filter(holds).cloned().collect());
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
        let clock = Edit::of("battle.clock", String::new());
        self.mend(|symptom| symptom.could_be(Bearing::Order), |knob| knob.turns(&clock))?;
        let mut left_over = None;
        for _ in 0..ROUNDS {
            // A wrong figure points at few rules, so those go first. Luck is judged last, by rules
            // that are otherwise right.
            if left_over != Some(self.cost()) {
                self.mend(|symptom| symptom.clue.is_some(), |_| true)?;
                self.mend(|symptom| symptom.clue.is_none(), |_| true)?;
                self.drop_idle_edits();
                left_over = Some(self.cost());
            }
            let offers = self.sweep()?;
            if !self.accept(offers) {
                break;
            }
        }
        Ok(())
    }

    /// Takes back each edit that later ones have made worth less than its price.
    fn drop_idle_edits(&mut self) {
        for made in self.made.clone().iter().rev().skip(1) {
            let without = self.model_without(|it| it.edit == made.edit);
            if self.loss_on_all(&without, made.subject, made.price) < made.price - 1.0 {
                self.take_back(std::slice::from_ref(&made.edit));
            }
        }
    }

    /// Makes edits for some symptoms while any is worth it.
    fn mend(
        &mut self,
        counts: fn(&Symptom) -> bool,
        is_in_scope: impl Fn(&Knob) -> bool,
    ) -> Result<(), Cancelled> {
        // Until they have run out, only the knobs that did some good last time are tried again.
        let mut promising: Option<BTreeSet<Edit>> = None;
        for _ in 0..ROUNDS {
            let is_promising = |knob: &Knob| {
                promising.as_ref().is_none_or(|edits| edits.iter().any(|edit| knob.turns(edit)))
            };
            let (offers, helpful) =
                self.offers_for(counts, |knob| is_in_scope(knob) && is_promising(knob))?;
            match self.accept(offers) {
                true => promising = Some(helpful),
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
            let Some(mut offer) = best.cloned() else { return least.is_some() };
            let bar = if offer.proof == Proof::Lines { offer.profit() / 6.0 } else { 0.0 };
            least.get_or_insert(bar);
            // Another value of the same number is no rival, since its bounds are found in the end.
            let is_rival = |other: &&Offer| {
                let is_of_number = offer.number.is_some() || other.number.is_some();
                other.gain > offer.gain - 2.0 * AS_WELL
                    && !(is_of_number && other.edit.is_about_the_same(&offer.edit))
            };
            let rivals = offers[1..].iter().filter(is_rival).take(RETRIED);
            offer.rivals = rivals.map(|it| (it.subject, it.edit.clone())).collect();
            let is_other = |other: &Offer| !other.edit.is_about_the_same(&offer.edit);
            offers.retain(|other| is_other(other) && Some(2.0 * other.profit()) > least);
            offers.truncate(RETRIED);
            let earlier = self.made.iter().filter(|made| is_other(made)).cloned();
            self.adopt(earlier.chain([offer.clone()]).collect());
            offers.iter_mut().for_each(|other| other.gain = self.gain(other));
        }
    }
}
