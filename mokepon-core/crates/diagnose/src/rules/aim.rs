//! Finds the hit chance. Only counts show it, and a wrong formula and wrong stats each hide the
//! other, so every pair of the two is tried on the shots themselves.

use std::iter::repeat;

use mokepon_engine::battle::{Battle, BySide, Event, Side};
use mokepon_engine::first_best;
use mokepon_rules::game::{Game, Modifier, SkillId, Stat};

use super::formulas::{at_top, slips_of_formula};
use super::offers::{AS_WELL, FINALISTS};
use super::{Bearing, Edit, Offer, Proof, RULED_OUT, RuleSearch, STEP, stat_at_top};
use crate::seen::at_two_rates;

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

/// A slip of the formula, some stats at their top, both or neither.
struct Account<'a> {
    /// Each with its price.
    edits: [Option<&'a (Edit, f64)>; 2],
    price: f64,
    /// The logarithm of the chance of the shots in every other battle, and of all.
    by_half: f64,
    by_all: f64,
    /// The same if hits are commoner or rarer all round, or go by the stats in some other way.
    other_way: f64,
}

impl RuleSearch<'_> {
    /// The edits that account for the hits, if no others do so nearly as well.
    pub(super) fn aim(&self) -> Option<Vec<Offer>> {
        let (game, shots) = (&self.rules.game, self.trusts_counts.then(|| self.shots())?);
        let slips = slips_of_formula(game, "formula.hit").into_iter().map(|it| (it, OF_FORMULA));
        let sets = [&[Stat::Accuracy][..], &[Stat::Dodge], &[Stat::Accuracy, Stat::Dodge]];
        let tops = Side::BOTH.map(|side| {
            // A side that has one stat at its top is likely to have more.
            let is_known = self.rules.at_top.iter().any(|it| it.0 == side);
            sets.map(|stats| (at_top(side, stats), if is_known { RULED_OUT } else { STEP }))
        });
        let (slips, tops, mut accounts) = (Vec::from_iter(slips), tops.concat(), Vec::new());
        for slip in [None].into_iter().chain(slips.iter().map(Some)) {
            let model = slip.map_or_else(|| self.model(), |(edit, _)| self.model_with(edit));
            let Some(rules) = self.builder.sketch(&model) else { continue };
            let all = [None].into_iter().chain(tops.iter().map(Some));
            accounts.extend(all.map(|top| Account::new([slip, top], &rules.game, &shots)));
        }
        let best = first_best(accounts.iter().map(|it| (it, it.by_all - it.price)))?;
        let does_as_well =
            |it: &&Account| it.by_all - (it.price - best.price).max(0.0) > best.by_all - AS_WELL;
        let ahead = accounts.iter().filter(|it| it.by_half > best.by_half).count();
        let is_clear = accounts.iter().filter(does_as_well).count() == 1 && ahead < FINALISTS;
        let fitted_to = self.cases.iter().step_by(2).map(|it| it.place()).collect();
        let blank =
            Offer { bearing: Bearing::Aim, proof: Proof::Luck, fitted_to, ..Offer::default() };
        let offer = |(edit, price)| Offer { edit, price, ..blank.clone() };
        let offers = best.edits.into_iter().flatten().cloned().map(offer).collect();
        (is_clear && best.by_all > accounts[0].other_way + AS_WELL).then_some(offers)
    }

    fn shots(&self) -> Vec<Shot<'_>> {
        let (game, mut shots) = (&self.rules.game, Vec::new());
        let blinds = |modifier: &Modifier| matches!(modifier, Modifier::MissChance(_));
        for (battle, fit) in self.fits.iter().enumerate() {
            let (mut used, mut is_blinded) = (None, BySide::<bool>::default());
            let actions = fit.history.windows(2).map(|it| (&it[0].moment.battle, &it[1].moment));
            for (before, event) in actions.flat_map(|(it, action)| repeat(it).zip(&action.events)) {
                match *event {
                    Event::SkillUsed { skill, .. } => used = Some(skill),
                    Event::EffectApplied { side, effect, .. } => {
                        is_blinded[side] |= game[effect].modifiers.iter().any(blinds)
                    }
                    Event::Aimed { side, hit, .. } if !is_blinded[side] => {
                        shots.extend(used.map(|skill| Shot { battle, before, side, skill, hit }))
                    }
                    _ => {}
                }
            }
        }
        shots
    }
}

impl<'a> Account<'a> {
    /// `game` has the slip.
    fn new(edits: [Option<&'a (Edit, f64)>; 2], game: &Game, shots: &[Shot]) -> Self {
        let keys = edits.iter().flatten().flat_map(|(edit, _)| edit.keys.keys());
        let tops: Vec<_> = keys.filter_map(|key| stat_at_top(key)).collect();
        let odds = |shot: &Shot| {
            let mut battle = shot.before.clone();
            tops.iter().for_each(|it| battle.set_stat(it.0, it.1, game.settings().stat_caps[it.1]));
            (battle.hit_chance(game, shot.side, shot.skill).probability(), shot.hit)
        };
        let odds: Vec<_> = shots.iter().map(odds).collect();
        let luck = |factor: f64, step: usize| -> f64 {
            let own = odds.iter().zip(shots).filter(|(_, shot)| shot.battle % step == 0);
            let chances = own.map(|(it, _)| if it.1 { factor * it.0 } else { 1.0 - factor * it.0 });
            // No one shot is to rule out the rules, whose stats may be off for other reasons.
            chances.map(|chance| chance.clamp(1e-4, 1.0).ln()).sum()
        };
        let (hits, due) = (odds.iter().filter(|it| it.1), odds.iter().map(|it| it.0).sum::<f64>());
        let other_way = luck(hits.count() as f64 / due, 1).max(at_two_rates(&odds));
        let price = edits.iter().flatten().map(|(_, price)| price).sum();
        Self { edits, price, by_half: luck(1.0, 2), by_all: luck(1.0, 1), other_way }
    }
}
