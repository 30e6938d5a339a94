//! Finds the edits that are worth making, and what each would gain.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::runner::Cancelled;

use super::knob::{Bearing, Edit, Knob, Range, Unknown};
use super::subject::Subject;
use super::suspects::{Fit, Symptom, creatures_out_of_luck, suspects};
use super::trials::Clue;
use super::{Budget, Model, RuleSearch};
use crate::replay::follow::{Cost, Off, Ruleset, Score};

/// The wrong battles that each value of a knob is first tried on.
const PROBES: usize = 5;
/// The best edits of a round are all judged, since a few probes may misjudge them.
pub(super) const FINALISTS: usize = 8;
/// So many wrong battles, and so many right ones, stand for the rest in judging an edit of lines.
const JURY: usize = 24;
/// An edit is given up once the battles so far make it this much less likely.
const REFUTED: f64 = 20.0;
/// Edits whose gains differ by less than this do equally well.
pub(super) const AS_WELL: f64 = 3.0;
/// What makes the logs less likely by more than this logarithm is ruled out: luck does that to the
/// truth once in 600 times.
pub(in crate::diagnose) const RULED_OUT: f64 = 5.0;
/// Loading a game takes as long as looking at so many events, for each of its keys.
const EVENTS_A_KEY: usize = 25;

#[derive(Clone)]
pub(crate) struct Offer {
    pub edit: Edit,
    pub subject: Subject,
    pub bearing: Bearing,
    pub proof: Proof,
    /// The number that it sets, if it is one, and to what.
    pub number: Option<(Unknown, i64)>,
    /// The battles that it was fitted to, each by its file and first line.
    pub fitted_to: BTreeSet<(usize, usize)>,
    pub price: f64,
    /// Whether it only moves a bound that an earlier edit has paid for.
    pub is_paid: bool,
    pub gain: f64,
    /// Whether `gain` is by a jury of battles under the present model, and no estimate.
    pub is_judged: bool,
    /// Once it has been made, the other edits that did nearly as well.
    pub rivals: Vec<(Subject, Edit)>,
}

/// What an edit is offered for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Proof {
    Lines,
    Luck,
}

impl Offer {
    pub(super) fn new(
        edit: Edit,
        (subject, bearing): (Subject, Bearing),
        proof: Proof,
        price: f64,
    ) -> Self {
        let (number, fitted_to, is_paid, gain, is_judged, rivals) = Default::default();
        Self {
            edit,
            subject,
            bearing,
            proof,
            number,
            fitted_to,
            price,
            is_paid,
            gain,
            is_judged,
            rivals,
        }
    }

    pub fn profit(&self) -> f64 {
        self.gain - if self.is_paid { AS_WELL } else { self.price }
    }
}

impl RuleSearch<'_> {
    /// The best edits for some symptoms, and all that do any good.
    pub(super) fn offers_for(
        &self,
        counts: fn(&Symptom) -> bool,
        is_tried: impl Fn(&Knob) -> bool,
    ) -> Result<(Vec<Offer>, BTreeSet<Edit>), Cancelled> {
        let symptoms = |index: usize| self.fits[index].symptoms.iter().filter(move |it| counts(it));
        let mut faulty: Vec<usize> =
            (0..self.cases.len()).filter(|&index| symptoms(index).next().is_some()).collect();
        faulty.sort_by_key(|&index| self.cases[index].length());
        let mut suspects = suspects(&self.fits, counts);
        for made in self.made.iter().filter(|it| it.bearing == Bearing::Order) {
            suspects.extend(Some(made.subject).filter(|it| !suspects.contains(it)));
        }

        let (mut offers, mut seen, mut glances) = (Vec::new(), BTreeSet::new(), BTreeMap::new());
        for knob in suspects.into_iter().flat_map(|subject| self.knobs(subject)).filter(is_tried) {
            let points_here = |symptom: &&Symptom| {
                symptom.suspects.contains(&knob.subject) && symptom.could_be(knob.bearing)
            };
            let mut pointing = faulty.clone();
            pointing.retain(|&index| symptoms(index).any(|it| points_here(&it)));
            if pointing.is_empty() || !self.budget.allows(Budget::FOR_LINES)? {
                continue;
            }
            let mut probes = self.varied(&pointing);
            let scale = pointing.len() as f64 / probes.len().max(1) as f64;
            // Following a battle past its faults is slow, and most edits do nothing to the first.
            let glance = |(index, earlier): (usize, Cost), rules: &Ruleset| {
                let glance = self.cases[index].glance(rules, earlier);
                self.budget.spend(self.cases[index].work.take());
                glance
            };
            let first = |&index: &usize| Some((index, symptoms(index).find(points_here)?.earlier));
            let firsts: Vec<_> = (probes.iter().filter_map(first))
                .map(|it| (it, *glances.entry(it).or_insert_with(|| glance(it, &self.rules))))
                .collect();
            let helps = |rules: &Ruleset| {
                let mut pairs = firsts.iter().filter_map(|&(it, old)| old.zip(glance(it, rules)));
                pairs.any(|(old, new)| new.0 >= old.0 && new != old)
            };
            let is_paid = knob.is_bound() && self.made.iter().any(|made| knob.turns(&made.edit));
            if is_paid {
                // The battles that are right hold a bound from the other side.
                let is_right = |&index: &usize| !self.fits[index].is_wrong();
                probes.extend(self.pool(knob.subject).filter(is_right).take(JURY));
            }
            let clues =
                commonest(pointing.iter().flat_map(|&index| symptoms(index)).filter(points_here));
            let found = self.best_offers(&knob, Proof::Lines, &probes, &clues, &helps).into_iter();
            let new = found.filter(|offer| seen.insert(offer.edit.clone()));
            offers.extend(new.map(|offer| Offer { is_paid, gain: offer.gain * scale, ..offer }));
        }
        offers.sort_by(|a, b| b.profit().total_cmp(&a.profit()));

        offers.retain(|offer| offer.profit() > -2.0 * AS_WELL);
        offers.iter_mut().take(FINALISTS).for_each(|offer| self.judge(offer));
        Ok((offers, seen))
    }

    fn knobs(&self, subject: Subject) -> Vec<Knob> {
        subject.knobs(&self.rules.game, self.fits.iter().any(Fit::has_teams))
    }

    /// A few of some battles, with as many kinds of symptom as there are. Half of them at
    /// least are left to confirm what is fitted to these.
    fn varied(&self, faulty: &[usize]) -> Vec<usize> {
        let mut topics = BTreeSet::new();
        let is_new = |&index: &usize| {
            self.fits[index].symptoms.first().is_some_and(|it| topics.insert(it.topic))
        };
        let (new, others): (Vec<usize>, Vec<usize>) = faulty.iter().copied().partition(is_new);
        let more = PROBES.saturating_sub(new.len()).max(2);
        let probes = new.into_iter().take(2 * PROBES).chain(others.into_iter().take(more));
        probes.take(faulty.len().div_ceil(2)).collect()
    }

    /// Tries each rule's neighbouring values on all the battles, for those that luck would favour.
    pub(super) fn sweep(
        &mut self,
        is_tried: impl Fn(&Knob) -> bool,
    ) -> Result<Vec<Offer>, Cancelled> {
        let game = &self.rules.game;
        let subjects = ([Subject::Game].into_iter().chain(game.skills().map(Subject::Skill)))
            .chain(game.effects().map(Subject::Effect))
            .chain(game.items().map(Subject::Item))
            .chain(Subject::chart(game))
            .chain(creatures_out_of_luck(&self.fits, game));
        let (mut offers, mut as_good, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
        // Lines settle a creature's other stats.
        let luck_can_tell = |knob: &Knob| {
            !matches!(
                (knob.subject, knob.bearing),
                (Subject::Creature(_), Bearing::Play | Bearing::Order)
            )
        };
        let mut knobs: Vec<Knob> = subjects
            .flat_map(|subject| self.knobs(subject))
            .filter(luck_can_tell)
            .filter(is_tried)
            .collect();
        // What no line could have shown goes first, in case the work runs out.
        knobs.sort_by_key(|knob| {
            !matches!(knob.bearing, Bearing::Aim | Bearing::Energy | Bearing::Luck)
        });
        let limit = self.budget.end_of_pass();
        for knob in knobs {
            let is_open = matches!(knob.subject, Subject::Creature(_));
            let mut near = knob.neighbours();
            near.retain(|edit| !is_open && seen.insert(edit.clone()));
            if near.is_empty() && !is_open || !self.budget.allows(limit)? {
                continue;
            }
            let loss = |edit: &Edit| {
                self.loss_on_all(&self.model_with(edit), knob.subject, 2.0 * RULED_OUT)
            };
            let near: Vec<_> = near.into_iter().map(|edit| (loss(&edit), edit)).collect();
            // A number that is far off is less wrong one step nearer.
            if is_open || near.iter().any(|&(loss, _)| loss < -2.0) {
                let half: Vec<usize> = self.pool(knob.subject).step_by(2).collect();
                let mut found = self.best_offers(&knob, Proof::Luck, &half, &[], &|_| true);
                found.iter_mut().for_each(|offer| self.judge(offer));
                offers.extend(found);
            }
            let fitting = near.into_iter().filter(|&(loss, _)| loss < AS_WELL);
            as_good.extend(fitting.map(|(_, edit)| (knob.subject, edit)));
        }
        self.as_good.retain(|(_, edit)| !seen.iter().any(|it| it.is_about_the_same(edit)));
        self.as_good.extend(as_good);
        Ok(offers)
    }

    /// The values of a knob that make some battles likelier.
    fn best_offers(
        &self,
        knob: &Knob,
        proof: Proof,
        battles: &[usize],
        clues: &[Clue],
        may_help: &dyn Fn(&Ruleset) -> bool,
    ) -> Vec<Offer> {
        let loss = |edit: &Edit| {
            let battles = battles.iter().map(|&index| (index, 1.0));
            self.loss(
                self.sketch(&self.model_with(edit)).filter(may_help),
                proof,
                battles,
                2.0 * REFUTED,
            )
        };
        // Luck is tried on every rule, and lines only on those that they point to.
        let price = knob.price + if proof == Proof::Luck { AS_WELL } else { 0.0 };
        let offer = |edit: Edit, number, loss: f64| Offer {
            number,
            fitted_to: battles.iter().map(|&index| self.cases[index].place()).collect(),
            gain: -loss,
            ..Offer::new(edit, (knob.subject, knob.bearing), proof, price)
        };
        let mut offers: Vec<Offer> = match &knob.range {
            Range::Choice(edits, _) => {
                edits.iter().map(|it| offer(it.clone(), None, loss(it))).collect()
            }
            Range::Number(unknown) => {
                let values =
                    unknown.best_values(clues, |value| loss(&unknown.at(value))).into_iter();
                values
                    .map(|(it, loss)| offer(unknown.at(it), Some((unknown.clone(), it)), loss))
                    .collect()
            }
        };
        offers.retain(|offer| offer.gain > AS_WELL);
        offers
    }

    /// The rules of a model, as far as battles need them.
    pub fn sketch(&self, model: &Model) -> Option<Ruleset> {
        let rules = self.builder.sketch(model)?;
        self.budget.spend(EVENTS_A_KEY * rules.game.data().len());
        Some(rules)
    }

    /// The battles in which something comes up.
    pub fn pool(&self, subject: Subject) -> impl Iterator<Item = usize> {
        (0..self.cases.len()).filter(move |&index| self.fits[index].subjects.contains(&subject))
    }

    pub fn model_with(&self, edit: &Edit) -> Model {
        self.model().into_iter().chain(edit.keys.clone()).collect()
    }

    pub(super) fn judge(&self, offer: &mut Offer) {
        // The wrong battles go first, so that what an edit mends is counted before what it breaks.
        let (wrong, right): (Vec<_>, Vec<_>) =
            self.pool(offer.subject).partition(|&index| self.fits[index].is_wrong());
        let most =
            if offer.proof == Proof::Lines && wrong.len() > JURY { JURY } else { usize::MAX };
        let jury = |mut all: Vec<usize>| {
            all.sort_by_key(|&index| self.cases[index].length());
            let weight = (all.len() as f64 / most as f64).max(1.0);
            all.into_iter().take(most).map(move |index| (index, weight))
        };
        let battles = jury(wrong).chain(jury(right));
        let rules = self.sketch(&self.model_with(&offer.edit));
        offer.gain = -self.loss(rules, offer.proof, battles, 3.0 * REFUTED);
        offer.is_judged = true;
    }

    /// How much less likely another model makes the battles in which something comes up.
    pub fn loss_on_all(&self, model: &Model, subject: Subject, refuted: f64) -> f64 {
        self.loss(
            self.sketch(model),
            Proof::Luck,
            self.pool(subject).map(|index| (index, 1.0)),
            refuted,
        )
    }

    /// The same for some weighted battles. It stops counting once past `refuted`, and no luck makes
    /// up for a lawful battle that is broken.
    fn loss(
        &self,
        rules: Option<Ruleset>,
        proof: Proof,
        battles: impl Iterator<Item = (usize, f64)>,
        refuted: f64,
    ) -> f64 {
        let Some(rules) = rules else { return f64::INFINITY };
        let (mut lines, mut luck) = (0.0, 0.0);
        for (index, weight) in battles {
            let Some((old, new)) = self.compare(index, &rules) else { continue };
            lines += weight * (new.flaws() - old.flaws());
            luck += weight * (old.likelihood - new.likelihood);
            if proof == Proof::Luck && old.cost == 0 && new.cost > 0 {
                return refuted;
            } else if lines + luck > refuted {
                break;
            }
        }
        // Luck may choose between edits that mend lines, and is no ground for one that mends none.
        lines + if proof == Proof::Lines && lines > -AS_WELL { f64::max(luck, 0.0) } else { luck }
    }

    /// A battle's score now, and under other rules. They count as two more faults at most, or as one
    /// if it is lawful now.
    pub fn compare(&self, index: usize, rules: &Ruleset) -> Option<(Score, Score)> {
        let (case, old) = (self.cases[index], self.fits[index].score?);
        let ceiling = if old.cost == 0 { 0 } else { old.cost + Off::RULE };
        let new = case.score(rules, ceiling).unwrap_or(Score { cost: ceiling + Off::RULE, ..old });
        self.budget.spend(case.work.take());
        Some((
            old,
            if self.trusts_counts { new } else { Score { likelihood: old.likelihood, ..new } },
        ))
    }
}

/// A clue with the commonest ratio of the log's figure to the rules'.
fn commonest<'s>(symptoms: impl Iterator<Item = &'s Symptom>) -> Vec<Clue> {
    let mut by_ratio = BTreeMap::<i64, (usize, Clue)>::new();
    for clue in symptoms.filter_map(|symptom| symptom.clue) {
        let (count, largest) = by_ratio
            .entry((20.0 * (clue.found + 0.5) / (clue.expected + 0.5)).round() as i64)
            .or_insert((0, clue));
        (*count, *largest) =
            (*count + 1, if clue.expected > largest.expected { clue } else { *largest });
    }
    Vec::from_iter(by_ratio.into_values().max_by_key(|&(count, _)| count).map(|(_, clue)| clue))
}
