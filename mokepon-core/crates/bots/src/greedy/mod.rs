//! The rule of thumb: hit as hard as possible, rest when that is not, heal and use items when
//! needed, and leave a fight that another member would do much better.

mod appraisal;
mod bench;
mod effects;
mod items;
mod skills;
mod span;
mod view;

pub(super) use bench::{health, may_switch};
use mokepon_engine::battle::{Action, Battle, Side};
use mokepon_rules::game::{Game, Settings, Step, Verb};
use view::View;

/// `side` must be the side to act. Nothing here reads a choice that is waiting.
#[inline]
pub(crate) fn choose(game: &Game, battle: &Battle, side: Side) -> Action {
    // A new setting must be weighed here. These are read by the appraisal or reach it through the
    // engine's own sums, or do not change which action is best.
    let Settings {
        clock: _,
        max_turns: _,
        turn_length: _,
        damage_scale: _,
        rounding: _,
        lingers_first: _,
        same_type_bonus: _,
        damage_roll: _,
        team_size: _,
        enemy_items: _,
        stat_caps: _,
        advantage: _,
        disadvantage: _,
        player_grace: _,
        creative: _,
        layout: _,
    } = game.settings();
    let view = View::new(game, battle, side);
    if battle.is_replacing() {
        return view.replacement().map_or(Action::Pass, Action::Switch);
    }
    if !battle.inventory(side).is_empty()
        && let Some(item) = battle
            .legal_actions(game)
            .find(|&action| matches!(action, Action::Item(item) if view.is_time_for(item)))
    {
        return item;
    }
    if battle.has_teams()
        && let Some(switch) = view.relief().map(Action::Switch)
        && battle.legal_actions(game).any(|action| action == switch)
    {
        return switch;
    }
    match battle.usable_skills(game) {
        &[only] => Action::Skill(only),
        skills => view.best_of(skills).map_or(Action::Pass, Action::Skill),
    }
}

/// About the work of one choice of `side`, in the units of an outcome's. It is 0 unless the side has
/// very many steps to appraise.
pub(crate) fn work(game: &Game, battle: &Battle, side: Side) -> u32 {
    let lingering = |step: &Step| -> usize {
        let Verb::Apply(effect, _) = step.verb else { return 0 };
        game[effect].reactions.iter().map(|reaction| reaction.deed.steps.len()).sum()
    };
    let skills = battle.team(side).flat_map(|(_, member)| &game[member.creature()].skills);
    let has_items = !battle.inventory(side).is_empty();
    let held =
        game.items().take_while(|_| has_items).filter(|&id| battle.inventory(side).count(id) > 0);
    let deeds = skills.map(|&id| &game[id].deed).chain(held.filter_map(|id| game[id].deed()));
    let steps: usize = deeds.flat_map(|deed| &deed.steps).map(|step| 1 + lingering(step)).sum();
    (steps / 32) as u32
}
