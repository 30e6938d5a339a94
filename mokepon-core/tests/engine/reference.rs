//! The battles observed in the reference game, with the figures that their logs hide.

use mokepon_core::Side::{Enemy, Player};
use mokepon_core::*;

use crate::support::*;

#[test]
fn bleed_meets_bunker() {
    let mut fight = Fight::classic("Nightwing", "Bubbore");
    fight.act("Pocket Sand", &[HIT]).act("Swole", &[boost(5)]);
    assert_eq!(fight.hp(Enemy), 195);
    assert_eq!(fight.act("Lance", &[HIT]).hp(Enemy), 173);
    assert_eq!(fight.wait().hp(Enemy), 151);
    assert_eq!(fight.effects(Enemy), [("blinded", 1), ("bleeding", 1)]);
    assert_eq!(fight.stat(Enemy, Stat::Defence), 74);
    fight.act("Wait", &[Answer::Pick(1)]).act("Bunker", &[boost(8)]);
    assert_eq!((fight.stat(Enemy, Stat::Defence), fight.hp(Enemy)), (82, 131));
    assert_eq!(fight.effects(Enemy), []);
    assert_eq!(fight.log(), sample("logs/bleed-meets-bunker.log"));
}

fn silent_bleed_battle() -> Fight {
    let mut fight = Fight::new(Game::classic(), "Ironshell", "Frostback", "rocks")
        .with_item("coffee", 1)
        .with_item("health", 1);
    fight.act("Aim", &[boost(3)]).act("Pocket Sand", &[HIT]);
    fight.act("Aim", &[boost(7)]).act("Pocket Sand", &[MISS]);
    fight.act("Aim", &[boost(4)]).act("Lance", &[HIT]);
    fight
}

#[test]
fn silent_bleed() {
    let fight = silent_bleed_battle();
    assert_eq!(fight.stat(Enemy, Stat::Strength), 100);
    assert_eq!((fight.hp(Player), fight.stat(Player, Stat::Energy)), (228, 1));
    assert_eq!(fight.effects(Player), [("bleeding", 1)]);
    assert_eq!(fight.log(), sample("logs/silent-bleed.log"));
}

#[test]
fn items_take_no_turn() {
    let mut fight = silent_bleed_battle();
    fight.act("Coffee", &[]).act("Health Tonic", &[]);
    assert_eq!((fight.hp(Player), fight.stat(Player, Stat::Energy)), (280, 10));
    assert_eq!(fight.effects(Player), [("bleeding", 1)]);
    assert_eq!((fight.battle.to_act(), fight.battle.turn()), (Some(Player), 4));
    assert_eq!(fight.log(), sample("logs/items-take-no-turn.log"));
}

#[test]
fn bled_out() {
    let mut fight = Fight::classic("Owlet", "Impike");
    fight.act("Bunker", &[boost(6)]).act("Lance", &[HIT]).act("Wait", &[Answer::Pick(2)]).wait();
    let hp = fight.events.iter().filter_map(|event| match *event {
        Event::Damaged { side: Player, from, to, .. } => Some((from, to)),
        _ => None,
    });
    assert_eq!(hp.collect::<Vec<_>>(), [(120, 75), (75, 30), (30, 0)]);
    assert_eq!(fight.effects(Player), [("bleeding", 1)]);
    assert_eq!(fight.log(), sample("logs/bled-out.log"));
}

#[test]
fn poison() {
    let mut fight =
        Fight::new(Game::classic(), "Impike", "Galecrest", "forest").with_item("poison", 1);
    fight.wait().act("Wait", &[Answer::Pick(1)]).act("Stun", &[HIT]).act("Tackle", &[MISS]);
    assert_eq!(fight.hp(Enemy), 93);
    assert_eq!(fight.act("Poison", &[]).hp(Enemy), 1);
    assert_eq!(fight.battle.to_act(), Some(Player));
    assert_eq!(fight.act("Lance", &[HIT]).effects(Enemy), [("stunned", 2)]);
    assert_eq!(fight.log(), sample("logs/poison.log"));
}

#[test]
fn a_stun_with_one_turn_left_halves_the_bleed_to_13() {
    let mut fight = Fight::new(Game::classic(), "Ironshell", "Frostback", "rocks")
        .with_effect(Player, "bleeding", 2)
        .with_effect(Enemy, "stunned", 1);
    assert_eq!(fight.wait().wait().hp(Player), 280 - 13);
    assert_eq!(fight.wait().wait().hp(Player), 280 - 13 - 26);
}

#[test]
fn seeds_give_their_golden_logs() {
    let game = Game::classic();
    for seed in [0, 42, u64::MAX] {
        assert_eq!(
            simulate(&game, &Setup::default(), seed, 0),
            sample(&format!("golden/{seed}.log"))
        );
    }
}

/// The figures are those of `benches/yardstick.c`, which shares no code with the engine.
#[test]
fn the_bundled_roster_gives_the_yardsticks_totals_on_both_engines() {
    let game = Game::classic();
    for mut batch in [Batch::new(&game), Batch::new(&game).general(true)] {
        let tally = batch.tally(&Setup::default(), 42, 0..20_000).unwrap();
        assert_eq!((tally.wins, tally.losses, tally.draws, tally.turns), (10388, 9612, 0, 280487));
    }
}

#[test]
fn no_bundled_creature_is_hopeless_or_unbeatable() {
    for pack in [bundled::CLASSIC, bundled::POWERS, bundled::GEAR] {
        let game = patched(pack, "");
        let mut batch = Batch::new(&game);
        for creature in game.creatures() {
            let rate =
                batch.tally(&Setup::default().player(creature), 1, 0..1000).unwrap().win_rate();
            assert!((0.28..0.72).contains(&rate), "{} wins {rate}", game[creature].name);
        }
    }
}

#[test]
fn the_projects_own_creatures_cover_every_type_and_skill() {
    let game = Game::classic();
    let own: Vec<_> = game.creatures().skip(8).map(|id| &game[id]).collect();
    assert_eq!(own.len(), 16);
    assert!(game.types().all(|id| own.iter().any(|creature| creature.types[0] == id)));
    assert!(game.skills().all(|id| own.iter().any(|creature| creature.skills.contains(&id))));
}
