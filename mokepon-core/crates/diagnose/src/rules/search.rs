//! The search: the edit that gains the most is made, again and again, while one is worth its price.

use mokepon_replay::follow::{Off, Ruleset};
use mokepon_rules::sorted::Set;

use super::case::flaws;
use super::offers::{Counts, Scope, best_first};
use super::{
    Bearing, Budget, Case, Edit, Fit, Knob, Model, Offer, Proof, RULED_OUT, RulesBuilder, Subject,
    Symptom, model_of, written,
};
use crate::seen;

/// More than any program has needed. It only keeps two edits from undoing each other for ever.
const ROUNDS: usize = 16;

/// The search for one program's rules.
pub(crate) struct RuleSearch<'i> {
    pub builder: &'i RulesBuilder,
    pub cases: Vec<&'i Case>,
    pub budget: &'i Budget<'i>,
    /// The edits, in the order in which they were made.
    pub made: Vec<Offer>,
    /// The game with them.
    pub rules: Ruleset,
    /// One for each case, under `rules`.
    pub fits: Vec<Fit>,
    pub dice_repeat: bool,
    /// No luck is evidence where the dice repeat, where the logs stop too soon to show whether they
    /// do, or where a crash hides what was drawn.
    pub trusts_counts: bool,
    /// The neighbouring values that fit as well as the model's, once the search is over.
    pub as_good: Vec<(Subject, Edit)>,
}

impl<'i> RuleSearch<'i> {
    /// `made` are the edits to start from.
    pub fn new(
        builder: &'i RulesBuilder,
        budget: &'i Budget,
        cases: Vec<&'i Case>,
        made: Vec<Offer>,
    ) -> Self {
        let ((fits, dice_repeat, trusts_counts, as_good), rules) =
            (Default::default(), builder.plain.clone());
        let mut search =
            Self { builder, cases, budget, made, rules, fits, dice_repeat, trusts_counts, as_good };
        search.take_back(&[]);
        search.dice_repeat = seen::dice_repeat(&search);
        search.trusts_counts = !search.dice_repeat
            && 3 * search.openings_only() <= search.cases.len()
            && !search.cases.iter().any(|it| it.has_crashed);
        search
    }

    pub fn refit(&mut self) {
        self.fits = self.cases.iter().map(|case| Fit::new(case, &self.rules)).collect();
        self.budget.spend(self.cases.iter().map(|case| 2 * case.work.take()).sum());
    }

    /// The keys of the edits that were made, but for some.
    pub fn model_without(&self, is_left_out: &dyn Fn(&Offer) -> bool) -> Model {
        model_of(self.made.iter().filter(|it| !is_left_out(it)).flat_map(|it| it.edit.keys.clone()))
    }

    pub fn model(&self) -> Model {
        self.model_without(&|_| false)
    }

    /// Whether a later edit builds on this one.
    pub fn is_overridden(&self, offer: &Offer) -> bool {
        let latest = self.made.iter().rfind(|made| made.edit.is_about_the_same(&offer.edit));
        latest.is_some_and(|latest| latest.edit != offer.edit)
    }

    /// Takes these edits for all that were made, if the game loads with them.
    pub fn adopt(&mut self, made: Vec<Offer>) -> bool {
        let model = model_of(made.iter().flat_map(|it| it.edit.keys.clone()));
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

    /// The edits that also hold under another wording of the same logs.
    pub fn made_for(&self, other: &RulesBuilder) -> Vec<Offer> {
        let (own, other) = (&self.builder.plain.game, &other.plain.game);
        let is_same = |key: &String| written(own, key) == written(other, key);
        self.made.iter().filter(|made| made.edit.keys.keys().all(is_same)).cloned().collect()
    }

    /// Whether several battles are left with a message that is missing or out of place.
    pub fn has_misplaced_messages(&self) -> bool {
        let is_one = |symptom: &Symptom| symptom.topic.is_some() && symptom.clue.is_none();
        self.fits.iter().filter(|fit| fit.symptoms.iter().any(is_one)).count() > 1
    }

    /// The battles whose logs stop within their first turns.
    pub fn openings_only(&self) -> usize {
        let turns = seen::IN_STEP as usize;
        self.fits.iter().filter(|fit| fit.is_cut() && fit.history.len() <= 4 * turns).count()
    }

    pub fn guesses_terrain(&self, battle: usize) -> bool {
        self.cases[battle].logged.terrain.is_none() && self.rules.game.terrains().len() > 1
    }

    /// Of all the departures that are left.
    pub fn cost(&self) -> u64 {
        let cost = |fit: &Fit| fit.score.map_or(3 * Off::RULE, |score| score.cost);
        self.fits.iter().map(cost).map(u64::from).sum()
    }

    pub fn flaws(&self) -> f64 {
        self.fits.iter().filter_map(|fit| fit.score).map(flaws).sum()
    }

    pub fn mend_lines(&mut self) {
        // Another clock spoils most turns, and makes every other rule slow to try.
        let clock = Edit::of("battle.clock", String::new());
        self.mend(|symptom| symptom.could_be(Bearing::Order), &|knob| knob.turns(&clock));
        // A wrong figure points at few rules, so those go first.
        let kinds: [Counts; 2] = [|it| it.clue.is_some(), |it| it.clue.is_none()];
        for (round, counts) in kinds.into_iter().cycle().take(ROUNDS).enumerate() {
            let cost = self.cost();
            self.mend(counts, &|_| true);
            if round > 0 && self.cost() == cost {
                break;
            }
        }
        self.drop_idle_edits();
    }

    /// Luck is judged last, by rules that are otherwise right.
    pub fn mend_counts(&mut self) {
        if let Some(aim) = self.aim() {
            self.adopt([self.made.clone(), aim].concat());
        }
        let mut offers = self.sweep(&|_| true);
        for _ in 0..ROUNDS {
            let worthy = offers.iter().filter(|it| it.profit() > 0.0);
            let bearings: Vec<Bearing> = worthy.map(|it| it.bearing).collect();
            if !self.accept(offers) {
                break;
            }
            // Each edit makes its like plainer.
            offers = self.sweep(&|knob| bearings.contains(&knob.bearing));
        }
    }

    /// Takes back each edit that later ones have made worth less than its price.
    fn drop_idle_edits(&mut self) {
        for made in self.made.clone().iter().rev().filter(|it| it.proof == Proof::Lines) {
            let without = self.model_without(&|it| it.edit == made.edit);
            let worth = || self.loss_on_all(&without, made.subject, made.price);
            if !self.is_overridden(made) && worth() < made.price - 1.0 {
                self.take_back(std::slice::from_ref(&made.edit));
            }
        }
    }

    /// Makes edits for some symptoms while any is worth it.
    fn mend(&mut self, counts: Counts, scope: Scope) {
        // Until they have run out, only the knobs that did some good last time are tried again. A
        // creature's would stand in for any rule that is left out, so they wait for all.
        let mut promising: Option<Set<Edit>> = None;
        for _ in 0..ROUNDS {
            let is_promising = |knob: &Knob| {
                let is_of_rule = !matches!(knob.subject, Subject::Creature(_));
                promising.iter().all(|all| is_of_rule && all.iter().any(|it| knob.turns(it)))
            };
            let (offers, helpful) = self.offers_for(counts, &|it| scope(it) && is_promising(it));
            match self.accept(offers) {
                true => promising = Some(helpful),
                false if promising.take().is_none() => break,
                false => {}
            }
        }
    }

    /// Makes the most profitable edit, and then others that still are. Returns whether it made any.
    fn accept(&mut self, mut offers: Vec<Offer>) -> bool {
        let mut least = None;
        loop {
            offers = best_first(offers);
            // A far smaller gain waits for the next round, whose offers are made for what is left.
            match offers.first_mut().filter(|best| best.profit() > least.unwrap_or(0.0)) {
                Some(best) if best.is_judged => {
                    let share = if best.proof == Proof::Lines { best.profit() / 6.0 } else { 0.0 };
                    least = least.or(self.make(offers.remove(0), &mut offers).then_some(share));
                }
                // An edit seldom adds to another's gain, so only the best needs to be judged again.
                Some(best) if self.budget.allows(Budget::WHOLE) => self.judge(best),
                _ => return least.is_some(),
            }
        }
    }

    /// Makes one edit, after which the `others` of its key are out and the rest must be judged anew.
    fn make(&mut self, offer: Offer, others: &mut Vec<Offer>) -> bool {
        let is_other = |other: &Offer| !other.edit.is_about_the_same(&offer.edit);
        // Another value of the same number is no rival, since its bounds are found in the end.
        let is_rival = |other: &&Offer| {
            let is_of_number = offer.number.is_some() || other.number.is_some();
            2.0 * other.gain > offer.gain && (is_other(other) || !is_of_number)
        };
        let rivals =
            others.iter().filter(is_rival).map(|it| (it.subject, it.edit.clone())).collect();
        // An edit that builds on another of its key must prove itself against that one.
        let place = |it: &Offer| it.number.as_ref().map(|(unknown, _)| unknown.0.before.clone());
        let mut made = self.made.clone();
        made.retain(|it| {
            is_other(it) || offer.bearing == Bearing::Play && place(it) != place(&offer)
        });
        others.retain(is_other);
        others.iter_mut().for_each(|other| other.is_judged = false);
        let (earlier, flaws) = (self.made.clone(), self.flaws());
        made.push(Offer { rivals, ..offer });
        // A jury counts all the faults that an edit mends, and only the first few that it makes.
        let is_worse = self.adopt(made) && self.flaws() > flaws + RULED_OUT;
        !(is_worse && self.adopt(earlier))
    }
}
