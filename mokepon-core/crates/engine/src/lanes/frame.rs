//! The settings and creatures that a lane can play. They are taken apart with no `..`, so that a new
//! one does not compile until it is covered or refused here.

use mokepon_rules::game::{
    Carried, Clock, Creature, DamageRoll, Game, Hooks, ItemKind, Rounding, Settings, Side,
};

/// Says what the lanes do not cover.
pub(super) fn check(game: &Game) -> Result<(), String> {
    let Settings {
        clock,
        player_grace,
        rounding,
        lingers_first,
        damage_roll,
        // Covered, some of them through a creature's stats on a terrain.
        max_turns: _,
        damage_scale: _,
        stat_caps: _,
        advantage: _,
        disadvantage: _,
        same_type_bonus: _,
        // It counts only with a tool that a creature carries.
        enemy_items: _,
        // A set-up may override it, so the batch asks.
        team_size: _,
        // These are about timed effects, tools and the log, none of which a lane has.
        turn_length: _,
        creative: _,
        layout: _,
        any_case: _,
        // Terrain is covered, and a lane has no bench.
        stat_ways: _,
        // It is a rule of a game's own.
        fallback: _,
    } = *game.settings();
    if game.hooks.contains(Hooks::OWN_RULES) {
        return Err("stats, blocks or triggers of a game's own".to_owned());
    }
    match clock {
        Clock::Turns => {}
        Clock::Cooldown => return Err("the cooldown clock".to_owned()),
        Clock::Speed => return Err("the speed clock".to_owned()),
    }
    if damage_roll != DamageRoll::NONE {
        return Err("battle.damageRoll".to_owned());
    }
    if player_grace {
        return Err("battle.playerGrace".to_owned());
    }
    match rounding {
        Rounding::Down => {}
        Rounding::Nearest | Rounding::Up => return Err("battle.rounding".to_owned()),
    }
    match lingers_first {
        Side::Enemy => {}
        Side::Player => return Err("battle.lingersFirst".to_owned()),
    }
    game.creatures().try_for_each(|id| check_creature(game, &game[id]))
}

fn check_creature(game: &Game, creature: &Creature) -> Result<(), String> {
    let Creature {
        name,
        traits,
        carries,
        // Covered.
        skills: _,
        menu: _,
        stats: _,
        types: _,
        stats_by_terrain: _,
        // These count only under the other clocks, and after a battle.
        interval: _,
        own_stats: _,
        loot: _,
    } = creature;
    let is_in_hand = |&Carried { item, count: _ }| match game[item].kind {
        ItemKind::Tool(_) => true,
        // The random policy uses no item.
        ItemKind::Consumable { deed: _, needs_appetite: _ } => false,
    };
    if !traits.is_empty() {
        Err(format!("the traits of {name}"))
    } else if carries.iter().any(is_in_hand) {
        Err(format!("the tool that {name} carries"))
    } else {
        Ok(())
    }
}
