use mokepon_core::Side::{Enemy, Player};
use mokepon_core::*;

use crate::support::*;

fn duel(player: &str, enemy: &str) -> Fight {
    Fight::new(patched(bundled::DUEL, ""), player, enemy, "arena")
}

/// Plays attacks in which no trait fires, and says when each was and whose.
fn quiet_attacks(fight: &mut Fight, count: usize) -> Vec<(u64, Side)> {
    let attack = |_| {
        let (time, side) = (fight.battle.time(), fight.battle.to_act().unwrap());
        let rolls = 2 - fight.amounts(side.other(), "dazed").len();
        fight.act("Attack", &[NO, NO][..rolls]);
        (time, side)
    };
    (0..count).map(attack).collect()
}

#[test]
fn each_fighter_attacks_whenever_its_cooldown_runs_out_first_after_one_full_interval() {
    let attacks = quiet_attacks(&mut duel("Monk", "Demon Hunter"), 4);
    assert_eq!(attacks, [(1000, Enemy), (2000, Enemy), (2500, Player), (3000, Enemy)]);
}

#[test]
fn the_clock_is_in_whole_milliseconds_and_the_player_goes_first_on_a_tie() {
    assert_eq!(quiet_attacks(&mut duel("Monk", "Monk"), 2), [(2500, Player), (2500, Enemy)]);
    let mut closer = Fight::new(
        patched(bundled::DUEL, "mokepon.blademaster.interval=2499"),
        "Monk",
        "Blademaster",
        "arena",
    );
    assert_eq!(quiet_attacks(&mut closer, 2), [(2499, Enemy), (2500, Player)]);
}

#[test]
fn the_three_fighters_have_the_figures_of_the_table() {
    for (name, hp, damage, interval, chances) in [
        ("Blademaster", 650, 40, 1500, ["30%", "30%"]),
        ("Demon Hunter", 600, 30, 1000, ["30%", "30%"]),
        ("Monk", 700, 50, 2500, ["30%", "60%"]),
    ] {
        let mut fight = duel(name, name);
        assert_eq!((fight.hp(Enemy), fight.battle.time()), (hp, interval));
        assert_eq!(fight.act("Attack", &[NO, NO]).hp(Enemy), hp - damage);
        let traits = fight.battle.fighter(Player).effects().iter();
        assert_eq!(
            traits
                .map(|on| fight.game[on.effect].reactions[0]
                    .chance
                    .unwrap()
                    .fixed()
                    .unwrap()
                    .percent())
                .collect::<Vec<_>>(),
            chances
        );
    }
}

#[test]
fn the_attackers_trait_is_rolled_and_then_the_defenders() {
    assert_eq!(duel("Blademaster", "Monk").act("Attack", &[YES, NO]).hp(Enemy), 700 - 80);
    assert_eq!(duel("Blademaster", "Monk").act("Attack", &[NO, YES]).hp(Enemy), 700 - 20);
}

#[test]
fn the_attacker_heals_and_then_the_defender_reflects() {
    let mut fight = duel("Demon Hunter", "Blademaster").with_stat(Player, Stat::Hp, 10);
    assert_eq!(fight.act("Attack", &[YES, YES]).hp(Player), 10);
    assert_eq!(duel("Demon Hunter", "Blademaster").act("Attack", &[YES, YES]).hp(Player), 570);
}

#[test]
fn a_fallen_defender_brings_no_heal_stun_or_reflection_so_both_never_faint() {
    let mut fight = duel("Demon Hunter", "Blademaster").with_stat(Player, Stat::Hp, 5).with_stat(
        Enemy,
        Stat::Hp,
        5,
    );
    fight.act("Attack", &[YES, YES]);
    assert_eq!((fight.battle.ending(), fight.hp(Player)), (Some(Ending::Win), 5));
}

#[test]
fn the_blow_that_stuns_can_still_be_reflected() {
    let mut fight = duel("Monk", "Blademaster");
    fight.act("Attack", &[NO, NO]).act("Attack", &[YES, YES]);
    assert_eq!((fight.hp(Player), fight.amounts(Enemy, "dazed").len()), (700 - 40 - 50, 1));
}

#[test]
fn the_damage_dealt_is_what_is_left_after_halving_or_evasion() {
    let hurt = |enemy| duel("Demon Hunter", enemy).with_stat(Player, Stat::Hp, 100);
    assert_eq!(hurt("Monk").act("Attack", &[YES, YES]).hp(Player), 115);
    assert_eq!(hurt("Demon Hunter").act("Attack", &[YES, YES]).hp(Player), 100);
}

#[test]
fn half_damage_is_rounded_down() {
    assert_eq!(
        duel("Demon Hunter", "Monk")
            .with_stat(Player, Stat::Strength, 31)
            .act("Attack", &[NO, YES])
            .hp(Enemy),
        685
    );
}

#[test]
fn reflected_damage_triggers_nothing_even_between_two_reflectors() {
    let mut fight = duel("Blademaster", "Blademaster");
    fight.act("Attack", &[YES, YES]);
    assert_eq!((fight.hp(Player), fight.hp(Enemy)), (570, 570));
}

#[test]
fn a_stunned_fighters_defending_trait_does_not_fire() {
    let mut fight = duel("Monk", "Monk");
    assert_eq!(fight.act("Attack", &[YES, NO]).act("Attack", &[NO]).hp(Enemy), 600);
}

#[test]
fn its_cooldown_starts_afresh_when_the_stun_ends() {
    let mut fight = duel("Monk", "Blademaster");
    fight.act("Attack", &[NO, NO]).act("Attack", &[YES, NO]);
    assert_eq!(quiet_attacks(&mut fight, 2), [(5000, Player), (2500 + 3000 + 1500, Enemy)]);
}

#[test]
fn a_second_stun_restarts_the_three_seconds_and_adds_nothing() {
    let mut fight = duel("Monk", "Blademaster");
    fight.act("Attack", &[NO, NO]).act("Attack", &[YES, NO]).act("Attack", &[YES]);
    assert_eq!(quiet_attacks(&mut fight, 2), [(7500, Player), (5000 + 3000 + 1500, Enemy)]);
}

#[test]
fn a_stun_lands_even_when_the_damage_was_evaded() {
    let mut fight = duel("Monk", "Demon Hunter");
    quiet_attacks(&mut fight, 2);
    fight.act("Attack", &[YES, YES]);
    assert_eq!((fight.hp(Enemy), fight.amounts(Enemy, "dazed").len()), (600, 1));
}

#[test]
fn the_log_has_one_line_an_attack_with_the_time_the_traits_and_both_hp_totals() {
    assert_eq!(
        duel("Blademaster", "Monk").act("Attack", &[YES, YES]).said(),
        "1.500 s: your Blademaster attacks Monk. Critical Strike! Iron Skin! 40 damage. [Blademaster 650, Monk 660]\n"
    );
}

#[test]
fn the_last_line_names_the_winner() {
    let mut fight = duel("Monk", "Blademaster").with_stat(Player, Stat::Hp, 1);
    assert!(fight.act("Attack", &[NO, NO]).log().ends_with("]\nThe enemy Blademaster wins.\n"));
}

#[test]
fn the_players_win_rates_match_the_table() {
    let table = [[0.5572, 0.3148, 0.3473], [0.6932, 0.5166, 0.4897], [0.7213, 0.6316, 0.5445]];
    let game = patched(bundled::DUEL, "");
    for (player, row) in game.creatures().zip(table) {
        for (enemy, exact) in game.creatures().zip(row) {
            let rate = Batch::new(&game)
                .tally(&Setup::default().player(player).enemy(enemy), 1, 0..20_000)
                .unwrap()
                .win_rate();
            // Three standard errors.
            assert!((rate - exact).abs() < 0.0106, "{player:?} against {enemy:?}: {rate}");
        }
    }
}
