//! Finds the hit chance. Only counts show it, and a wrong formula and wrong stats each hide the
//! other, so every pair of the two is tried on the shots themselves.

use std::collections::BTreeSet;

use mokepon_engine::battle::{Battle, Event, Side};
use mokepon_engine::first_best;
use mokepon_rules::game::{Game, Modifier, SkillId, Stat};

use super::RuleSearch;
use super::formulas::{at_top, slips_of_formula};
use super::knob::{Bearing, Edit};
use super::knobs::STEP;
use super::model::stat_at_top;
use super::offers::{AS_WELL, FINALISTS, Offer, Proof, RULED_OUT};
use super::subject::Subject;
use crate::diagnose::seen::at_two_rates;

/// There are about fifteen slips of the formula, and it is the rule that programs most often get wrong.
const OF_FORMULA: f64 = 8.0;

/// An aimed skill whose user has never been made to miss.
struct Shot<'s> {
    battle: usize,
    before: &'s Battle,
    side: Side,
    skill: SkillId,
    hit: bool,
}

/// A slip of the formula and some stats at their top, each with its price, and the game with the slip.
type Account<'a> = ([Option<&'a (Edit, f64)>; 2], &'a Game);

impl RuleSearch<'_> {
    /// The edits that account for the hits, if no others do so nearly as well.
    pub(super) fn aim(&self) -> Vec<Offer> {
        let (game, shots, model) = (&self.rules.game, self.shots(), self.model());
        let slips = slips_of_formula(game, "formula.hit").into_iter().filter_map(|edit| {
            Some((self.builder.sketch(&self.model_with(&edit))?.game, (edit, OF_FORMULA)))
        });
        let slips: Vec<_> = slips.collect();
        let sets = [&[Stat::Accuracy][..], &[Stat::Dodge], &[Stat::Accuracy, Stat::Dodge]];
        let tops = Side::BOTH.into_iter().flat_map(|side| {
            // A side that has one stat at its top is likely to have more.
            let is_known = model.keys().filter_map(|key| stat_at_top(key)).any(|it| it.0 == side);
            sets.map(|stats| (at_top(side, stats), if is_known { RULED_OUT } else { STEP }))
        });
        let tops: Vec<_> = tops.collect();
        let formulas =
            [(None, game)].into_iter().chain(slips.iter().map(|(game, it)| (Some(it), game)));
        let accounts = formulas.flat_map(|(slip, game)| {
            [None].into_iter().chain(tops.iter().map(Some)).map(move |top| ([slip, top], game))
        });
        let accounts: Vec<Account> = accounts.collect();
        let ranked = |step: usize| {
            let fit = |account| {
                likelihood(&chances(account, shots.iter().filter(|it| it.battle % step == 0)), 1.0)
            };
            let mut all: Vec<_> = accounts.iter().map(fit).enumerate().collect();
            all.sort_by(|a, b| b.1.total_cmp(&a.1));
            all
        };
        let (by_half, by_all) = (ranked(2), ranked(1));
        let price = |index: usize| accounts[index].0.iter().flatten().map(|it| it.1).sum::<f64>();
        let profits = by_all.iter().map(|&(index, fit)| ((index, fit), fit - price(index)));
        let Some((best, fit)) = first_best(profits) else { return Vec::new() };
        let is_rival = |&(index, other): &(usize, f64)| {
            index != best && other - (price(index) - price(best)).max(0.0) > fit - AS_WELL
        };
        // Hits may also be commoner or rarer all round, or go by the stats in a way that is not tried here.
        let plain = chances(&accounts[0], shots.iter());
        let hits = plain.iter().filter(|shot| shot.1).count() as f64;
        let scaled = likelihood(&plain, hits / plain.iter().map(|shot| shot.0).sum::<f64>());
        if scaled.max(at_two_rates(plain.into_iter())) > fit - AS_WELL
            || by_all.iter().any(is_rival)
            || by_half.iter().take(FINALISTS).all(|it| it.0 != best)
        {
            return Vec::new();
        }
        let fitted_to: BTreeSet<_> = self.cases.iter().step_by(2).map(|it| it.place()).collect();
        let offer = |(edit, price): &(Edit, f64)| Offer {
            fitted_to: fitted_to.clone(),
            ..Offer::new(edit.clone(), (Subject::Game, Bearing::Aim), Proof::Luck, *price)
        };
        accounts[best].0.into_iter().flatten().map(offer).collect()
    }

    fn shots(&self) -> Vec<Shot<'_>> {
        let mut shots = Vec::new();
        for (battle, fit) in self.fits.iter().enumerate() {
            let (mut used, mut blinded) = (None, BTreeSet::new());
            for (before, event) in fit.events() {
                match *event {
                    Event::SkillUsed { skill, .. } => used = Some(skill),
                    Event::EffectApplied { side, effect, .. } => {
                        let mut modifiers = self.rules.game[effect].modifiers.iter();
                        blinded.extend(
                            modifiers
                                .any(|it| matches!(it, Modifier::MissChance(_)))
                                .then_some(side),
                        );
                    }
                    Event::Aimed { side, hit, .. } if !blinded.contains(&side) => {
                        shots.extend(used.map(|skill| Shot { battle, before, side, skill, hit }));
                    }
                    _ => {}
                }
            }
        }
        shots
    }
}

/// Each shot's chance by an account, and whether it hit.
fn chances<'s>(
    ([_, top], game): &Account,
    shots: impl Iterator<Item = &'s Shot<'s>>,
) -> Vec<(f64, bool)> {
    let tops: Vec<_> =
        top.iter().flat_map(|it| it.0.keys.keys()).filter_map(|key| stat_at_top(key)).collect();
    let of_shot = |shot: &Shot| {
        let mut battle = shot.before.clone();
        for &(side, stat) in &tops {
            battle.set_stat(side, stat, game.settings().stat_caps[stat]);
        }
        (battle.hit_chance(game, shot.side, shot.skill).probability(), shot.hit)
    };
    shots.map(of_shot).collect()
}

/// With every chance times `factor`.
fn likelihood(chances: &[(f64, bool)], factor: f64) -> f64 {
    let of_shot =
        |&(chance, hit): &(f64, bool)| if hit { factor * chance } else { 1.0 - factor * chance };
    // No one shot is to rule out the rules, whose stats may be off for other reasons.
    chances.iter().map(|shot| of_shot(shot).clamp(1e-4, 1.0).ln()).sum()
}
