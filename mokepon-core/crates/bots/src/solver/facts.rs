//! What the solver must know of a game's rules, and cannot learn by playing them.

use mokepon_engine::battle::Cause;
use mokepon_rules::game::{AnyStat, Clock, Fact, FighterFact, Formula, Game, Step, Who, Whose};

/// Whether fighters spend or gain energy.
pub(super) fn uses_energy(game: &Game) -> bool {
    game.skills()
        .any(|id| game[id].cost != 0 || game[id].price.is_some_and(|it| it.stat == AnyStat::ENERGY))
}

/// Whether no action reads or changes the energy of the side that does not take it.
pub(super) fn leaves_waiting_energy_alone(game: &Game) -> bool {
    let is_one_at_a_time = match game.settings().clock {
        Clock::Turns | Clock::Cooldown => true,
        Clock::Speed => false,
    };
    // `current` is the energy only in a step that changes it, which is judged by its target.
    let mut readers = game.formulas.all.iter().filter(|it| reads_energy(it, &NAMED)).count();
    for (cause, deed) in game.deeds() {
        let is_actors = !matches!(cause, Cause::Effect { .. });
        for &Step { verb, on, condition, chance: _, always: _ } in &deed.steps {
            if verb.stat() == Some(AnyStat::ENERGY) && !(is_actors && on == Who::Own) {
                return false;
            }
            let asks = |of| condition.is_some_and(|it| reads_energy(&game[it.test], of));
            readers -= usize::from(is_actors && asks(&NAMED[..1]) && !asks(&NAMED[1..]));
        }
    }
    is_one_at_a_time && readers == 0
}

/// The fighters that an expression can name, its own first.
const NAMED: [Whose; 3] = [Whose::Own, Whose::Foe, Whose::Applier];

fn reads_energy(formula: &Formula, of: &[Whose]) -> bool {
    formula.expr.asks(&mut |fact| {
        matches!(fact, Fact::Fighter(whose, FighterFact::Stat(stat) | FighterFact::Current(stat))
            if stat == AnyStat::ENERGY && of.contains(&whose))
    })
}
