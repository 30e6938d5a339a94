//! The search: the edit that gains the most is made, again and again, while one is worth its price.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::runner::{Cancelled, Task};

use super::fit::Case;
use super::knob::{Bearing, Edit, Knob, Subject};
use super::knobs::written;
use super::model::{Model, Rules, RulesBuilder};
use super::offers::{AS_WELL, Offer, Proof};
use super::suspects::{Survey, Symptom};
use crate::replay::follow::{Off, Quirk, Score};

const ROUNDS: usize = 16;
/// The offers that are judged again after each edit.
const RETRIED: usize = 16;
/// Among more edits than this, each is held in place by too many others to be worth a second look.
const MOST_RECONSIDERED: usize = 6;

/// The search for one program's rules.
pub(in crate::diagnose) struct Inquiry<'i> {
    pub builder: &'i RulesBuilder,
    pub cases: Vec<&'i Case>,
    pub task: &'i Task<'i>,
    pub model: Model,
    pub rules: Rules,
    /// One for each case, under `rules`.
    pub surveys: Vec<Survey>,
    /// How the model came about. A later edit of a key replaces an earlier one.
    pub(super) made: Vec<Made>,
    /// What gains from a better account of hits and misses than any edit can give.
    pub aim_is_off_by: fn(&[Survey], &Rules) -> f64,
    /// The neighbouring values that fit as well as the model's, once the search is over.
    pub as_good: Vec<(Subject, Edit)>,
}

#[derive(Clone)]
pub(super) struct Made {
    pub offer: Offer,
    /// Edits of other rules that did as well at the time.
    pub rivals: Vec<(Subject, Edit)>,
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

impl<'i> Inquiry<'i> {
    pub fn new(
        builder: &'i RulesBuilder,
        cases: Vec<&'i Case>,
        task: &'i Task<'i>,
        aim_is_off_by: fn(&[Survey], &Rules) -> f64,
    ) -> Self {
        let (model, surveys, made, as_good) = Default::default();
        let mut inquiry = Self {
            builder,
            cases,
            task,
            model,
            rules: builder.plain.clone(),
            surveys,
            made,
            aim_is_off_by,
            as_good,
        };
        inquiry.survey();
        inquiry
    }

    pub fn survey(&mut self) {
        self.surveys = self.cases.iter().map(|case| Survey::new(case, &self.rules)).collect();
    }

    pub(super) fn adopt(&mut self, model: Model) {
        if let Some(rules) = self.builder.build(&model) {
            (self.model, self.rules) = (model, rules);
            self.survey();
        }
    }

    /// Takes over what was found under another wording of the same logs.
    pub fn start_from(&mut self, earlier: &Inquiry) {
        let is_same_message = |key: &String| {
            written(&self.builder.plain.game, key) == written(&earlier.builder.plain.game, key)
        };
        let holds = |made: &&Made| made.offer.edit.key().is_none_or(is_same_message);
        self.made = earlier.made.iter().filter(holds).cloned().collect();
        self.adopt(
            self.made.iter().fold(Model::default(), |model, made| model.with(&made.offer.edit)),
        );
    }

    /// The keys that were found, without those of messages.
    pub fn rules_alone(&self) -> BTreeMap<String, String> {
        let of_words = self.made.iter().filter(|made| made.offer.bearing == Bearing::Words);
        of_words.fold(self.model.clone(), |model, made| model.without(&made.offer.edit)).keys
    }

    /// Whether several battles are left with a message that is missing or out of place.
    pub fn has_misplaced_messages(&self) -> bool {
        let has_one = |survey: &&Survey| {
            survey.symptoms.iter().any(|symptom| symptom.topic.is_some() && symptom.clue.is_none())
        };
        self.surveys.iter().filter(has_one).count() > 1
    }

    /// Of all the departures that are left.
    pub fn cost(&self) -> u64 {
        self.surveys
            .iter()
            .map(|survey| u64::from(survey.score.map_or(3 * Off::RULE, |score| score.cost)))
            .sum()
    }

    pub fn search(&mut self) -> Result<(), Cancelled> {
        // Another clock spoils most turns, and makes every other rule slow to try.
        let clock = Edit::Key("battle.clock".to_owned(), String::new());
        self.mend(|symptom| symptom.of_order, &Scope::Only([clock].into()))?;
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
            while self.made.last().is_some_and(|made| made.offer.bearing == Bearing::Energy) {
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
            it.surveys
                .iter()
                .flat_map(|survey| survey.score)
                .map(Score::loss)
                .chain(it.made.iter().map(|made| made.offer.price))
                .sum::<f64>()
        };
        for Made { offer, .. } in self.made.clone() {
            let others = self
                .made
                .iter()
                .map(|made| &made.offer)
                .filter(|other| other.bearing == offer.bearing && other.edit != offer.edit);
            let others: BTreeSet<Edit> = others.map(|other| other.edit.clone()).collect();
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
            let before = (
                total(self),
                self.model.clone(),
                self.rules.clone(),
                self.made.clone(),
                std::mem::take(&mut self.surveys),
            );
            self.take_back(&offer.edit);
            if let Some(edit) = at_top {
                self.adopt(self.model.with(&edit));
                self.made.push(Made { offer: Offer { edit, ..offer }, rivals: Vec::new() });
            }
            self.mend(|_| true, &scope)?;
            let is_better =
                if is_cap { self.cost() <= cost } else { total(self) <= before.0 - 1.0 };
            if !is_better {
                (_, self.model, self.rules, self.made, self.surveys) = before;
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
            least.get_or_insert(if offer.proof == Proof::Lines {
                offer.profit() / 6.0
            } else {
                0.0
            });
            offers.retain(|other| !other.edit.is_about_the_same(&offer.edit));
            let close: Vec<_> = offers
                .iter()
                .filter(|other| other.gain > offer.gain - 2.0 * AS_WELL)
                .map(|other| other.edit.clone())
                .collect();
            self.adopt(self.model.with(&offer.edit));
            offers
                .retain(|other| Some(2.0 * other.profit()) > least || close.contains(&other.edit));
            offers.truncate(RETRIED);
            offers.iter_mut().for_each(|other| other.gain = self.gain(other));
            // One that has nothing left to explain was another account of the same lines.
            let rivals =
                offers.iter().filter(|other| close.contains(&other.edit) && other.gain < AS_WELL);
            let rivals = rivals.map(|rival| (rival.subject, rival.edit.clone())).collect();
            self.made.retain(|made| !made.offer.edit.is_about_the_same(&offer.edit));
            self.made.push(Made { offer, rivals });
        }
    }
}
