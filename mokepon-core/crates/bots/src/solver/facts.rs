//! What the solver must know of a game's rules, and cannot learn by playing them.

use mokepon_engine::battle::Cause;
use mokepon_rules::game::{Clock, Game, Stat, Step, Test, Who};

/// Whether no action reads or changes the energy of the side that does not take it.
pub(super) fn leaves_waiting_energy_alone(game: &Game) -> bool {
    let is_one_at_a_time = match game.settings().clock {
        Clock::Turns | Clock::Cooldown => true,
        Clock::Speed => false,
    };
    is_one_at_a_time
        && game.deeds().all(|(cause, deed)| {
            let is_actor = |who| match cause {
                Cause::Skill { .. } | Cause::Item { .. } => who == Who::Own,
                Cause::Effect { .. } => false,
            };
            deed.steps.iter().all(|&Step { verb, on, condition, chance: _ }| {
                let asks = condition.filter(|it| match it.test {
                    Test::Below(stat, _) => stat == Stat::Energy,
                    Test::Has(_) | Test::Is(_) => false,
                });
                (verb.stat() != Stat::Energy || is_actor(on))
                    && asks.is_none_or(|it| is_actor(it.of))
            })
        })
}
