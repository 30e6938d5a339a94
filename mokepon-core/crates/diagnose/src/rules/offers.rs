//! Finds the edits that are worth making, and what each would gain.

use mokepon_engine::first_best;
use mokepon_replay::follow::{Cost, Off, Ruleset, Score};
use mokepon_rules::sorted::{Map, Set, groups, sorted};

use super::case::flaws;
use super::suspects::{MOST_CREATURES, suspects};
use super::{
    Bearing, Budget, Clue, Edit, Knob, Model, Range, RuleSearch, Subject, Symptom, Unknown,
    model_of,
};
use crate::seen::creatures_out_of_luck;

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
pub(crate) const RULED_OUT: f64 = 5.0;
/// Loading a game takes as long as looking at so many events, for each of its keys.
const EVENTS_A_KEY: usize = 25;

#[derive(Clone, Default)]
pub(crate) struct Offer {
    pub edit: Edit,
    pub subject: Subject,
    pub bearing: Bearing,
    pub proof: Proof,
    /// The number that it sets, if it is one, and to what.
    pub number: Option<(Unknown, i64)>,
    /// The battles that it was fitted to, each by its file and first line.
    pub fitted_to: Vec<(usize, usize)>,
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
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Proof {
    #[default]
    Lines,
    Luck,
}

/// Some battles, each with its weight.
type Jury = Vec<(usize, f64)>;
/// What wrong lines point to: a figure if there is one, and a quick test of whether rules may help.
type Lead<'l> = (Option<Clue>, &'l dyn Fn(&Ruleset) -> bool);
/// Pick the symptoms that count, and the knobs that are tried.
pub(super) type Counts = fn(&Symptom) -> bool;
pub(super) type Scope<'s> = &'s dyn Fn(&Knob) -> bool;

impl Offer {
    pub fn profit(&self) -> f64 {
        self.gain - if self.is_paid { AS_WELL } else { self.price }
    }
}

impl RuleSearch<'_> {
    /// The best edits for some symptoms, and all that do any good.
    pub(super) fn offers_for(&self, counts: Counts, scope: Scope) -> (Vec<Offer>, Set<Edit>) {
        let faulty = (0..self.cases.len()).filter(|&it| self.fits[it].symptoms.iter().any(counts));
        let faulty = self.shortest_first(faulty.collect());
        let mut suspects = suspects(&self.fits, counts);
        for made in self.made.iter().filter(|it| it.bearing == Bearing::Order) {
            suspects.extend(Some(made.subject).filter(|it| !suspects.contains(it)));
        }

        let (mut offers, mut seen) = (Vec::new(), Set::default());
        let mut glances = Map::<_, Option<_>>::default();
        for knob in suspects.into_iter().flat_map(|it| self.knobs(it)).filter(scope) {
            let points_here = |it: &&Symptom| {
                counts(it) && it.suspects.contains(&knob.subject) && it.could_be(knob.bearing)
            };
            let symptoms = |&index: &usize| self.fits[index].symptoms.iter().filter(points_here);
            let pointing =
                Vec::from_iter(faulty.iter().copied().filter(|it| symptoms(it).next().is_some()));
            if pointing.is_empty() || !self.budget.allows(Budget::FOR_LINES) {
                continue;
            }
            let mut probes = self.varied(&pointing);
            let scale = pointing.len() as f64 / probes.len() as f64;
            // Following a battle past its faults is slow, and most edits do nothing to the first.
            let glance = |(index, earlier): (usize, Cost), rules: &Ruleset| {
                let glance = self.cases[index].glance(rules, earlier);
                self.budget.spend(self.cases[index].work.take());
                glance
            };
            let firsts = probes.iter().filter_map(|it| Some((*it, symptoms(it).next()?.earlier)));
            let now = |it| (it, *glances.entry(it).get_or_insert_with(|| glance(it, &self.rules)));
            let firsts: Vec<_> = firsts.map(now).collect();
            let helps = |rules: &Ruleset| {
                let mut pairs = firsts.iter().filter_map(|&(it, old)| old.zip(glance(it, rules)));
                pairs.any(|(old, new)| new.0 >= old.0 && new != old)
            };
            let is_paid = matches!(&knob.range, Range::Number(it) if it.is_bound())
                && self.made.iter().any(|made| knob.turns(&made.edit));
            if is_paid {
                // The battles that are right hold a bound from the other side.
                let right = self.pool(knob.subject).filter(|&it| !self.fits[it].is_wrong());
                probes.extend(right.take(JURY));
            }
            let clue = commonest(pointing.iter().flat_map(symptoms).filter_map(|it| it.clue));
            let found = self.best_offers(&knob, &probes, Some((clue, &helps))).into_iter();
            let new = found.filter(|offer| seen.insert(offer.edit.clone()));
            offers.extend(new.map(|offer| Offer { is_paid, gain: offer.gain * scale, ..offer }));
        }
        offers.retain(|offer| offer.profit() > -2.0 * AS_WELL);
        let mut offers = best_first(offers);
        offers.iter_mut().take(FINALISTS).for_each(|offer| self.judge(offer));
        (offers, seen)
    }

    /// Short battles are the quickest to try, but the very shortest show no more than the rest.
    fn shortest_first(&self, battles: Vec<usize>) -> Vec<usize> {
        sorted(battles, |&index| self.cases[index].logged.lines.len().max(40))
    }

    /// A few of some battles, with as many kinds of symptom as there are. Half of them at
    /// least are left to confirm what is fitted to these.
    fn varied(&self, faulty: &[usize]) -> Vec<usize> {
        let mut topics = Set::default();
        let is_new = |&index: &usize| topics.insert(self.fits[index].symptoms[0].topic);
        let (new, others): (Vec<usize>, Vec<usize>) = faulty.iter().copied().partition(is_new);
        let more = PROBES.saturating_sub(new.len()).max(2);
        let probes = new.into_iter().take(2 * PROBES).chain(others.into_iter().take(more));
        probes.take(faulty.len().div_ceil(2)).collect()
    }

    /// Tries each rule's neighbouring values on all the battles, for those that luck would favour.
    pub(super) fn sweep(&mut self, scope: Scope) -> Vec<Offer> {
        let (game, mut subjects) = (&self.rules.game, vec![Subject::Game]);
        subjects
            .extend(game.skills().map(Subject::Skill).chain(game.effects().map(Subject::Effect)));
        subjects.extend(game.items().map(Subject::Item).chain(Subject::chart(game)));
        subjects.extend(creatures_out_of_luck(self).into_iter().take(MOST_CREATURES));
        let knobs = subjects.into_iter().flat_map(|it| self.knobs(it)).filter(scope);
        let is_of_luck =
            |it: &Knob| matches!(it.bearing, Bearing::Aim | Bearing::Energy | Bearing::Luck);
        let (mut offers, mut as_good, mut seen) = (Vec::new(), Vec::new(), Set::default());
        let limit = (self.budget.spent() + Budget::FOR_A_PASS).min(Budget::WHOLE);
        // What no line could have shown goes first, in case the work runs out.
        for knob in sorted(knobs, |knob| !is_of_luck(knob)) {
            let is_of_creature = matches!(knob.subject, Subject::Creature(_));
            // Lines settle a creature's other stats.
            let (mut near, is_open) = (knob.neighbours(), is_of_creature && is_of_luck(&knob));
            near.retain(|edit| !is_of_creature && seen.insert(edit.clone()));
            if near.is_empty() && !is_open || !self.budget.allows(limit) {
                continue;
            }
            let loss =
                |it: &Edit| self.loss_on_all(&self.model_with(it), knob.subject, 2.0 * RULED_OUT);
            let near: Vec<_> = near.into_iter().map(|edit| (loss(&edit), edit)).collect();
            // A number that is far off is less wrong one step nearer.
            if is_open || near.iter().any(|&(loss, _)| loss < -2.0) {
                let half: Vec<usize> = self.pool(knob.subject).step_by(2).collect();
                let mut found = self.best_offers(&knob, &half, None);
                found.iter_mut().for_each(|offer| self.judge(offer));
                offers.extend(found);
            }
            let fitting = near.into_iter().filter(|&(loss, _)| loss < AS_WELL);
            as_good.extend(fitting.map(|(_, edit)| (knob.subject, edit)));
        }
        self.as_good.retain(|(_, edit)| !seen.iter().any(|it| it.is_about_the_same(edit)));
        self.as_good.extend(as_good);
        offers
    }

    /// The values of a knob that make some battles likelier: by luck, unless there is a `lead`.
    fn best_offers(&self, knob: &Knob, battles: &[usize], lead: Option<Lead>) -> Vec<Offer> {
        let (clue, may_help) = lead.unwrap_or((None, &|_| true));
        let &Knob { subject, bearing, price, .. } = knob;
        // Luck is tried on every rule, and lines only on those that they point to.
        let (proof, price) =
            if lead.is_some() { (Proof::Lines, price) } else { (Proof::Luck, price + AS_WELL) };
        let fitted_to = battles.iter().map(|&index| self.cases[index].place()).collect();
        let blank = Offer { subject, bearing, proof, price, fitted_to, ..Offer::default() };
        let offer = |edit, number, loss: f64| Offer { edit, number, gain: -loss, ..blank.clone() };
        let loss = |edit: &Edit| {
            let rules = self.sketch(&self.model_with(edit)).filter(may_help);
            self.loss(rules, proof, battles.iter().map(|&it| (it, 1.0)).collect(), 2.0 * REFUTED)
        };
        let mut offers: Vec<Offer> = match &knob.range {
            Range::Near(edits) | Range::Far(edits) => {
                edits.iter().map(|it| offer(it.clone(), None, loss(it))).collect()
            }
            Range::Number(it) => {
                let values = it.best_values(clue, &|value| loss(&it.at(value))).into_iter();
                values.map(|(at, loss)| offer(it.at(at), Some((it.clone(), at)), loss)).collect()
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
        model_of(self.model().into_iter().chain(edit.keys.clone()))
    }

    pub(super) fn judge(&self, offer: &mut Offer) {
        // The wrong battles go first, so that what an edit mends is counted before what it breaks.
        let (wrong, right): (Vec<_>, Vec<_>) =
            self.pool(offer.subject).partition(|&index| self.fits[index].is_wrong());
        let most =
            if offer.proof == Proof::Lines && wrong.len() > JURY { JURY } else { usize::MAX };
        let jury = |all: Vec<usize>| {
            let weight = (all.len() as f64 / most as f64).max(1.0);
            self.shortest_first(all).into_iter().take(most).map(move |index| (index, weight))
        };
        let battles = jury(wrong).chain(jury(right)).collect();
        let rules = self.sketch(&self.model_with(&offer.edit));
        offer.gain = -self.loss(rules, offer.proof, battles, 3.0 * REFUTED);
        offer.is_judged = true;
    }

    /// How much less likely another model makes the battles in which something comes up.
    pub fn loss_on_all(&self, model: &Model, subject: Subject, refuted: f64) -> f64 {
        let jury = self.pool(subject).map(|index| (index, 1.0)).collect();
        self.loss(self.sketch(model), Proof::Luck, jury, refuted)
    }

    /// The same for some weighted battles. It stops counting once past `refuted`, and no luck makes
    /// up for a lawful battle that is broken.
    fn loss(&self, rules: Option<Ruleset>, proof: Proof, jury: Jury, refuted: f64) -> f64 {
        let Some(rules) = rules else { return f64::INFINITY };
        let (mut lines, mut luck) = (0.0, 0.0);
        for (index, weight) in jury {
            let Some((old, new)) = self.compare(index, &rules) else { continue };
            lines += weight * (flaws(new) - flaws(old));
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
        let new = case.search(rules, ceiling).and_then(|search| search.score());
        let new = new.unwrap_or(Score { cost: ceiling + Off::RULE, ..old });
        self.budget.spend(case.work.take());
        let likelihood = if self.trusts_counts { new.likelihood } else { old.likelihood };
        Some((old, Score { likelihood, ..new }))
    }
}

pub(super) fn best_first(offers: Vec<Offer>) -> Vec<Offer> {
    sorted(offers, |offer| -offer.profit())
}

/// The largest figure of those with the commonest ratio of the log's to the rules'.
fn commonest(clues: impl Iterator<Item = Clue>) -> Option<Clue> {
    let ratio = |it: Clue| (20.0 * (it.found + 0.5) / (it.expected + 0.5)).round() as i64;
    let by_ratio = groups(clues.map(|clue| (ratio(clue), clue)));
    let (_, alike) = by_ratio.iter().max_by_key(|(_, alike)| alike.len())?;
    first_best(alike.iter().map(|&clue| (clue, clue.expected)))
}
