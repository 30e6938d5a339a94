//! Counts that stray under the best rules that were found.

use mokepon_engine::battle::{Action, Side};
use mokepon_rules::game::SkillId;
use mokepon_rules::prose::{grouped, listed};

use crate::diagnose::report::{Finding, FindingKind};
use crate::diagnose::rules::{Fit, HIT_CHANCE, RuleSearch};
use crate::replay::{Rates, Stray, Trial};

/// A side is only taken to need more than a cost if luck alone would hide that one time in e¹⁰.
const PROOF: f64 = 10.0;

pub(super) const AFFORDING: &str = "A skill can be used when energy ≥ cost.";

impl RuleSearch<'_> {
    /// A side that never uses a skill with just enough energy for it has `>` for `>=`.
    pub(super) fn last_energy(&self, side: Side) -> Option<Finding> {
        let (game, mut occasions, mut battles, mut unlikeliness) = (&self.rules.game, 0, 0, 0.0);
        for fit in &self.fits {
            let before = occasions;
            for pair in fit.history.windows(2) {
                let Some((_, Action::Skill(used))) =
                    pair[1].moment.action().filter(|it| it.0 == side)
                else {
                    continue;
                };
                let battle = &pair[0].moment.battle;
                let (usable, energy) =
                    (battle.peers(game, side, used), battle.fighter(side).energy());
                let takes_all =
                    |skill: SkillId| energy > 0 && i32::from(game[skill].cost) == i32::from(energy);
                let exact = usable.iter().filter(|&&skill| takes_all(skill)).count();
                if takes_all(used) && battle.may_act(game, side) {
                    return None;
                } else if exact > 0 {
                    occasions += 1;
                    unlikeliness -= (1.0 - exact as f64 / usable.len() as f64).max(0.01).ln();
                }
            }
            battles += usize::from(occasions > before);
        }
        let summary = format!(
            "The {side} needs more energy than a skill costs: it had just enough for one {} times, and never used it.",
            grouped(occasions)
        );
        let cause = format!("{side} needs more than the cost");
        let finding = Finding::new(FindingKind::Rate, cause, summary, battles).breaking(AFFORDING);
        // A person may simply keep some energy back.
        (unlikeliness >= PROOF).then_some(Finding { guess: side == Side::Player, ..finding })
    }

    /// The hits and the enemy's choices, each unless it is accounted for.
    pub(super) fn strays(&self, has_aim: bool, has_choices: bool) -> Vec<Finding> {
        let (game, mut rates) = (&self.rules.game, Rates::default());
        for (before, event) in self.fits.iter().flat_map(Fit::events) {
            rates.add_event(game, before, event);
        }
        let strays = rates.strays(game).into_iter().filter(|stray| stray.sigmas.abs() > 4.5);
        let (choices, hits) = strays.partition(|stray| matches!(stray.trial, Trial::EnemyPicks(_)));
        let count = |&Stray { ref what, trials, observed, expected, .. }: &Stray| {
            format!(
                "{what} are {} of {} (not about {expected:.0})",
                grouped(observed),
                grouped(trials)
            )
        };
        let finding = |strays: Vec<Stray>, cause: &str, what: &str, rule: &str| {
            let summary = format!("{what}: {}.", listed(strays.iter().take(4).map(count)));
            let finding = Finding::new(FindingKind::Rate, cause, summary, self.fits.len());
            (!strays.is_empty()).then(|| finding.breaking(rule))
        };
        let what = "Skills do not hit as often as the formula says";
        let own = game.formulas.hit.map(|id| format!("The hit chance is `{}`.", game[id].text));
        let hits = finding(hits, "hit rate", what, own.as_deref().unwrap_or(HIT_CHANCE))
            .filter(|_| !has_aim);
        let what = "The enemy does not pick evenly, or some cost is off";
        let rule = "The enemy picks evenly among the skills that it can afford.";
        let choices = finding(choices, "enemy's choices", what, rule).filter(|_| !has_choices);
        hits.into_iter().chain(choices).collect()
    }
}
