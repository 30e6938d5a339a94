//! Tries each action in many rollouts, and spends the most on those that do well.

use mokepon_engine::battle::{Action, Battle, Side};
use mokepon_rules::game::Game;
use mokepon_rules::order::Order;

use super::Policy;
use super::greedy::{self, Greedy};
use super::rollout::{Rollout, Rollouts};

/// The work of one decision, in ordinary actions.
const STEPS: u32 = 12_000;
/// The work after which a rollout is judged as it stands.
const HORIZON: u32 = 300;

/// `side` must be the side to act. The choice depends on the battle's position alone.
pub(super) fn choose(game: &Game, battle: &Battle, side: Side, greedy: &mut Greedy) -> Action {
    let hunch = greedy.choose(game, battle, side);
    // Tools are left to the rule of thumb, which cannot swap two of them for ever.
    if hunch.is_tool(game) {
        return hunch;
    }
    let is_open = |action: Action| match action {
        Action::Switch(place) => {
            battle.is_replacing() || greedy::may_switch(game, battle, side, place)
        }
        Action::Skill(_) | Action::Item(_) | Action::Pass => !action.is_tool(game),
    };
    let others = battle.legal_actions(game).filter(|&action| action != hunch && is_open(action));
    let field = std::iter::once(hunch).chain(others).map(|action| (action, 0.0)).collect();
    greedy.in_haste(|greedy| contest(game, battle, side, field, greedy))
}

/// Halves a field of actions, each with its score, until one is left.
fn contest(
    game: &Game,
    battle: &Battle,
    side: Side,
    mut field: Vec<(Action, f64)>,
    greedy: &mut Greedy,
) -> Action {
    let mut start = battle.clone();
    start.set_max_turns(u32::MAX);
    // However many actions there are, one rollout of each must fit.
    let horizon = HORIZON.min(STEPS / field.len() as u32);
    let mut rollouts =
        Rollouts::new(game, &start, side, [Policy::Greedy, Policy::Random], horizon, greedy);
    let rounds = field.len().next_power_of_two().ilog2();
    let (mut number, mut spent) = (0, 0);
    for round in 1..=rounds {
        while spent < STEPS * round / rounds {
            for (action, total) in &mut field {
                let Rollout { end, actions, work } = rollouts.play(*action, number);
                *total += score(game, end, side, actions);
                spent += work;
            }
            number += 1;
        }
        field.order_by(|a, b| b.1.total_cmp(&a.1));
        field.truncate(field.len().div_ceil(2));
    }
    field[0].0
}

/// A win is 1. The small terms choose among actions that all win, or all lose.
fn score(game: &Game, end: &Battle, side: Side, steps: u32) -> f64 {
    let health = |side| {
        let members = end.team(side).map(|(_, member)| greedy::health(game, member));
        members.clone().sum::<f64>() / members.count() as f64
    };
    let lead = health(side) - health(side.other());
    // Teams' battles are long, so few rollouts fit, and too few of them are lost to go by wins alone.
    let margin = if end.has_teams() { 0.5 * lead } else { 0.0 };
    margin
        + match end.ending() {
            Some(ending) if ending.winner() == Some(side) => 1.0 - 1e-4 * f64::from(steps),
            Some(_) => 0.01 * lead,
            None => 0.3 + 0.3 * lead,
        }
}
