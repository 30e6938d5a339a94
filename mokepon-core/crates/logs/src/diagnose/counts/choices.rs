//! Counts that stray under the best rules that were found.

use mokepon_engine::battle::{Action, Side};
use mokepon_rules::game::SkillId;
use mokepon_rules::prose::{grouped, listed};

use crate::diagnose::report::{Finding, FindingKind};
use crate::diagnose::rules::{Rules, Survey};
use crate::replay::{Rates, Stray, Trial};

/// A side is only taken to need more than a cost if luck alone would hide that one time in e¹⁰.
const PROOF: f64 = 10.0;

/// A side that never uses a skill with just enough energy for it has `>` for `>=`.
pub(in crate::diagnose) fn last_energy(
    surveys: &[Survey],
    rules: &Rules,
    side: Side,
) -> Option<Finding> {
    let (game, mut occasions, mut battles, mut unlikeliness) = (&rules.game, 0, 0, 0.0);
    for survey in surveys {
        let before = occasions;
        for pair in survey.history.windows(2) {
            let Some((_, Action::Skill(used))) = pair[1].moment.action().filter(|it| it.0 == side)
            else {
                continue;
            };
            let battle = &pair[0].moment.battle;
            let (usable, energy) = (battle.peers(game, side, used), battle.fighter(side).energy());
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
    (unlikeliness >= PROOF).then(|| {
        let summary = format!(
            "The {side} needs more energy than a skill costs: it had just enough for one {} times, and never used it.",
            grouped(occasions)
        );
        let rule = Some("A skill can be used when energy ≥ cost.".to_owned());
        // A person may simply keep some energy back.
        Finding { rule, guess: side == Side::Player, ..Finding::new(FindingKind::Rate, format!("{side} needs more than the cost"), summary, battles) }
    })
}

/// The hits, unless `has_aim` says that they are accounted for, and the enemy's choices.
pub(in crate::diagnose) fn strays(
    surveys: &[Survey],
    rules: &Rules,
    has_aim: bool,
    has_choices: bool,
) -> Vec<Finding> {
    let mut rates = Rates::default();
    for survey in surveys {
        rates.add_moments(&rules.game, survey.history.iter().map(|passage| &passage.moment));
    }
    let strays = rates.strays(&rules.game).into_iter().filter(|stray| stray.sigmas.abs() > 4.5);
    let (choices, hits): (Vec<_>, Vec<_>) =
        strays.partition(|stray| matches!(stray.trial, Trial::EnemyPicks(_)));
    let count = |Stray { what, trials, observed, expected, .. }: &Stray| {
        format!(
            "{what} are {} of {} (not about {expected:.0})",
            grouped(*observed),
            grouped(*trials)
        )
    };
    let kinds = [
        (
            hits,
            has_aim,
            "hit rate",
            "Skills do not hit as often as the formula says",
            "The hit chance is the user's accuracy² ÷ (that + the target's dodge²).",
        ),
        (
            choices,
            has_choices,
            "enemy's choices",
            "The enemy does not pick evenly, or some cost is off",
            "The enemy picks evenly among the skills that it can afford.",
        ),
    ];
    let findings = kinds
        .into_iter()
        .filter(|(strays, is_known, ..)| !strays.is_empty() && !is_known)
        .map(|(strays, _, cause, what, rule)| {
            let summary = format!("{what}: {}.", listed(strays.iter().take(4).map(count)));
            Finding {
                rule: Some(rule.to_owned()),
                ..Finding::new(FindingKind::Rate, cause, summary, surveys.len())
            }
        });
    findings.collect()
}
