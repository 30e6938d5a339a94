//! Finds the edits that are worth making, and what each would gain.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::runner::Cancelled;

use super::knob::{Bearing, Edit, Knob, Range, Subject};
use super::suspects::{Fit, Symptom, creatures_at_fault, creatures_out_of_luck};
use super::trials::Clue;
use super::{Aim, RuleSearch};
use crate::replay::follow::{Off, Ruleset, Score};

/// The wrong battles that each value of a knob is first tried on.
const PROBES: usize = 5;
/// The edits of one round that are tried on all the battles.
const FINALISTS: usize = 24;
/// So many wrong battles, and so many right ones, stand for the rest in judging an edit of lines.
const JURY: usize = 48;
/// An edit is given up once the battles so far make it this much less likely.
const REFUTED: f64 = 20.0;
/// Edits whose gains differ by less than this do equally well.
pub(super) const AS_WELL: f64 = 3.0;

#[derive(Clone)]
pub(crate) struct Offer {
    pub edit: Edit,
    pub subject: Subject,
    pub bearing: Bearing,
    pub proof: Proof,
    pub is_of_steps: bool,
    pub price: f64,
    /// Whether it only moves a bound that an earlier edit has paid for.
    pub is_paid: bool,
    pub gain: f64,
    /// Once it has been made, the edits of other rules that did as well.
    pub rivals: Vec<(Subject, Edit)>,
}

/// What an edit is offered for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Proof {
    Lines,
    Luck,
}

impl Offer {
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
        faulty.sort_by_key(|&index| self.cases[index].logged.lines.len().max(40));
        let creatures = creatures_at_fault(&self.fits, |it| it.symptoms.iter().any(counts));
        let suspects =
            faulty.iter().flat_map(|&index| symptoms(index)).flat_map(|symptom| &symptom.suspects);
        let suspects = suspects.copied().filter(|it| !matches!(it, Subject::Creature(_)));
        let of_order =
            self.made.iter().filter(|it| it.bearing == Bearing::Order).map(|it| it.subject);
        let suspects: BTreeSet<Subject> = suspects.chain(creatures).chain(of_order).collect();

        let (mut offers, mut seen) = (Vec::new(), BTreeSet::new());
        for knob in suspects.into_iter().flat_map(|subject| self.knobs(subject)).filter(is_tried) {
            self.task.advance(0)?;
            let points_here = |symptom: &&Symptom| {
                symptom.suspects.contains(&knob.subject) && symptom.could_be(knob.bearing)
            };
            let mut pointing = faulty.clone();
            pointing.retain(|&index| symptoms(index).any(|it| points_here(&it)));
            let mut probes = self.varied(&pointing);
            let scale = pointing.len() as f64 / probes.len().max(1) as f64;
            let is_paid = knob.is_bound() && self.made.iter().any(|made| knob.turns(&made.edit));
            if is_paid && !probes.is_empty() {
                // The battles that are right hold a bound from the other side.
                let is_right = |&index: &usize| !self.fits[index].is_wrong();
                probes.extend(self.pool(knob.subject).filter(is_right).take(JURY));
            }
            let clues =
                commonest(pointing.iter().flat_map(|&index| symptoms(index)).filter(points_here));
            let battles = probes.iter().map(|&index| (index, 1.0));
            let loss = |edit: &Edit| self.loss(edit, Proof::Lines, battles.clone(), 2.0 * REFUTED);
            let edits = if probes.is_empty() { Vec::new() } else { knob.best_edits(&clues, loss) };
            offers.extend(edits.into_iter().filter(|(edit, _)| seen.insert(edit.clone())).map(
                |(edit, loss)| Offer { is_paid, ..knob.offer(edit, Proof::Lines, -loss * scale) },
            ));
        }
        offers.sort_by(|a, b| b.profit().total_cmp(&a.profit()));

        offers.retain(|offer| offer.profit() > -2.0 * AS_WELL);
        offers.truncate(FINALISTS);
        offers.iter_mut().for_each(|offer| offer.gain = self.gain(offer));
        Ok((offers, seen))
    }

    fn knobs(&self, subject: Subject) -> Vec<Knob> {
        subject.knobs(&self.rules, self.fits.iter().any(Fit::has_teams))
    }

    /// A few of some battles, with as many kinds of symptom as there are.
    fn varied(&self, faulty: &[usize]) -> Vec<usize> {
        let mut topics = BTreeSet::new();
        let is_new = |&index: &usize| {
            self.fits[index].symptoms.first().is_some_and(|it| topics.insert(it.topic))
        };
        let (new, others): (Vec<usize>, Vec<usize>) = faulty.iter().copied().partition(is_new);
        let more = PROBES.saturating_sub(new.len()).max(2);
        new.into_iter().take(2 * PROBES).chain(others.into_iter().take(more)).collect()
    }

    /// Tries each rule's neighbouring values on all the battles, for those that luck would favour.
    pub(super) fn sweep(&mut self, is_tried: fn(&Knob) -> bool) -> Result<Vec<Offer>, Cancelled> {
        let game = &self.rules.game;
        let subjects = ([Subject::Game].into_iter().chain(game.skills().map(Subject::Skill)))
            .chain(game.effects().map(Subject::Effect))
            .chain(game.items().map(Subject::Item))
            .chain(Subject::chart(game))
            .chain(creatures_out_of_luck(&self.fits, game));
        let (mut offers, mut as_good, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
        let otherwise = Aim::new(&self.fits, &self.rules).profit;
        // Lines settle a creature's other stats, and a wrong formula makes every creature's aim look off.
        let luck_can_tell = |knob: &Knob| match (knob.subject, knob.bearing) {
            (Subject::Creature(_), Bearing::Aim) => otherwise < REFUTED,
            (Subject::Creature(_), Bearing::Play | Bearing::Order) => false,
            _ => true,
        };
        let knobs = subjects.flat_map(|subject| self.knobs(subject));
        for knob in knobs.filter(is_tried).filter(luck_can_tell) {
            self.task.advance(0)?;
            let battles = || self.pool(knob.subject).map(|index| (index, 1.0));
            let loss = |edit: &Edit| self.loss(edit, Proof::Luck, battles(), REFUTED);
            let is_new = |edit: &Edit| matches!(edit, Edit::Key(..)) && seen.insert(edit.clone());
            let near = knob.neighbours().into_iter().filter(is_new);
            let near: Vec<_> = near.map(|edit| (loss(&edit), edit)).collect();
            let is_of_creature = matches!(knob.subject, Subject::Creature(_));
            // A number that is far off is less wrong one step nearer.
            let is_open = matches!(knob.range, Range::Quirk(_));
            if is_of_creature || is_open || near.iter().any(|&(loss, _)| loss < -2.0) {
                let best = knob.best_edits(&[], loss).into_iter();
                offers.extend(best.map(|(edit, loss)| knob.offer(edit, Proof::Luck, -loss)));
            }
            let fitting = near.into_iter().filter(|&(loss, _)| loss < AS_WELL && !is_of_creature);
            as_good.extend(fitting.map(|(_, edit)| (knob.subject, edit)));
        }
        let is_only_aim = |offer: &Offer| offer.bearing == Bearing::Aim;
        if offers.iter().filter(|it| is_only_aim(it)).all(|offer| offer.profit() < otherwise) {
            offers.retain(|offer| !is_only_aim(offer));
        }
        self.as_good = as_good;
        Ok(offers)
    }

    /// The battles in which something comes up.
    pub(super) fn pool(&self, subject: Subject) -> impl Iterator<Item = usize> {
        (0..self.cases.len()).filter(move |&index| self.fits[index].subjects.contains(&subject))
    }

    pub(super) fn gain(&self, offer: &Offer) -> f64 {
        // The wrong battles go first, so that what an edit mends is counted before what it breaks.
        let (wrong, right): (Vec<_>, Vec<_>) =
            self.pool(offer.subject).partition(|&index| self.fits[index].is_wrong());
        let most =
            if offer.proof == Proof::Lines && wrong.len() > JURY { JURY } else { usize::MAX };
        let jury = |all: Vec<usize>| {
            let weight = (all.len() as f64 / most as f64).max(1.0);
            all.into_iter().take(most).map(move |index| (index, weight))
        };
        -self.loss(&offer.edit, offer.proof, jury(wrong).chain(jury(right)), 3.0 * REFUTED)
    }

    /// How much less likely an edit makes some weighted battles. It stops counting once past `refuted`.
    fn loss(
        &self,
        edit: &Edit,
        proof: Proof,
        battles: impl Iterator<Item = (usize, f64)>,
        refuted: f64,
    ) -> f64 {
        let Some(rules) = self.builder.sketch(&self.model.with(edit)) else {
            return f64::INFINITY;
        };
        let (mut lines, mut luck) = (0.0, 0.0);
        for (index, weight) in battles {
            let Some((old, new)) = self.compare(index, &rules) else { continue };
            lines +=
                weight * (new.smooth_loss() - old.smooth_loss() + new.likelihood - old.likelihood);
            luck += weight * (old.likelihood - new.likelihood);
            if lines + luck > refuted {
                break;
            }
        }
        // Luck may choose between edits that mend lines, and is no ground for one that mends none.
        lines + if proof == Proof::Lines && lines > -AS_WELL { f64::max(luck, 0.0) } else { luck }
    }

    /// A battle's score now, and under other rules, where it counts as two more faults at most.
    pub(super) fn compare(&self, index: usize, rules: &Ruleset) -> Option<(Score, Score)> {
        let old = self.fits[index].score?;
        let ceiling = old.cost + Off::RULE;
        let new = self.cases[index].score(rules, ceiling);
        Some((old, new.unwrap_or(Score { cost: ceiling + Off::RULE, ..old })))
    }
}

impl Knob {
    /// The values that lower the loss, with what they lower it to.
    fn best_edits(&self, clues: &[Clue], loss: impl Fn(&Edit) -> f64) -> Vec<(Edit, f64)> {
        let edits: Vec<Edit> = match &self.range {
            Range::Choice(key, values, _) => {
                values.iter().map(|value| Edit::Key(key.clone(), value.clone())).collect()
            }
            Range::Number(unknown) => {
                let turned =
                    unknown.best_values(clues, |value| loss(&unknown.at(value))).into_iter();
                return turned
                    .filter(|&(_, loss)| loss < -AS_WELL)
                    .map(|(value, loss)| (unknown.at(value), loss))
                    .collect();
            }
            &Range::Quirk(quirk) => vec![Edit::Quirk(quirk)],
        };
        let tried = edits.into_iter().map(|edit| (loss(&edit), edit));
        tried.filter(|&(loss, _)| loss < -AS_WELL).map(|(loss, edit)| (edit, loss)).collect()
    }

    fn offer(&self, edit: Edit, proof: Proof, gain: f64) -> Offer {
        let price = self.price + if proof == Proof::Luck { 3.0 } else { 0.0 };
        let (&Self { subject, bearing, .. }, is_of_steps) = (self, self.is_of_steps());
        let (is_paid, rivals) = (false, Vec::new());
        Offer { edit, subject, bearing, proof, is_of_steps, price, is_paid, gain, rivals }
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
