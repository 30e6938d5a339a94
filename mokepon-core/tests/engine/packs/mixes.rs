use mokepon_core::Side::{Enemy, Player};
use mokepon_core::replay::Verdict;
use mokepon_core::*;

use crate::generated::{play, stocked};
use crate::replay::{check, printed};
use crate::support::*;

fn owlets(rules: &str) -> Fight {
    Fight::new(classic(rules), "Owlet", "Owlet", "path")
}

fn reached(fight: &Fight, wanted: Limit) -> usize {
    fight
        .last_events()
        .iter()
        .filter(|event| matches!(event, Event::LimitReached { limit, .. } if *limit == wanted))
        .count()
}

#[test]
fn a_classic_creature_can_have_a_reflecting_trait_a_stacking_poison_and_an_axe() {
    let game = classic(&sample("mixed.patch"));
    let mut fight = Fight::new(game.clone(), "Ironshell", "Frostback", "path");
    assert_eq!(fight.act("Venom Chop", &[HIT]).hp(Enemy), 230 - (17 + 5 * 6));
    assert_eq!(fight.act("Lance", &[HIT, YES]).hp(Enemy), 183 - 18 - 3);
    assert_eq!(fight.act("Venom Chop", &[HIT]).amounts(Enemy, "venom"), [2 + 3]);
    assert_eq!(fight.battle.inventory(Side::Player).wear(game.item("axe").unwrap()), 2);
    assert_eq!(
        (fight.hp(Player), fight.effects(Player)),
        (280 - 18 - 18, vec![("mirror", 1), ("bleeding", 1)])
    );
    assert_eq!(check(&game, &fight.log()).verdict, Verdict::Unfinished);
}

#[test]
fn classic_effects_count_each_action_as_a_turn_under_the_cooldown_clock() {
    let mut fight = Fight::new(
        classic("battle.clock=cooldown\nmokepon.ironshell.interval=5000"),
        "Impike",
        "Ironshell",
        "path",
    );
    assert_eq!(fight.act("Lance", &[HIT]).wait().hp(Enemy), 280 - 3 * 19);
    assert_eq!(
        (fight.battle.to_act(), fight.battle.turn(), fight.effects(Enemy)),
        (Some(Player), 3, vec![])
    );
}

#[test]
fn a_timed_effect_that_stops_actions_makes_its_owner_pass_under_alternating_turns() {
    let rules =
        "effect.stunned.countdown=time\neffect.stunned.turns=1500\neffect.stunned.prevents=acting";
    let mut fight = Fight::new(classic(rules), "Impike", "Owlet", "path");
    assert_eq!(fight.act("Stun", &[HIT]).refusal("Wait"), "an effect keeps Owlet from acting");
    assert_eq!(fight.act("pass", &[]).said(), "Enemy Owlet cannot move!\n");
    assert_eq!(fight.wait().act("pass", &[]).effects(Enemy), []);
}

#[test]
fn every_pack_replays_from_its_text_alone() {
    for &pack in bundled::PACKS {
        let game = patched(pack, "");
        for seed in 0..25 {
            let (_, with_items) =
                play(&game, &stocked(&game, 200), seed, &[seed as u8, 0, 1, 7, 2, 0, 30, 1]);
            for log in [with_items, simulate(&game, &Setup::default(), seed, 0)] {
                let report = check(&game, &log);
                assert_eq!(
                    (report.verdict, printed(&game, &report, false)),
                    (Verdict::Ok, log),
                    "{}",
                    pack.name
                );
            }
        }
    }
}

#[test]
fn triggers_that_feed_each_other_end_at_the_chain_limit() {
    let mut fight = owlets(
        "effect.echo.name=Echo\neffect.echo.onApply=apply echo | apply echo\nskill.bite.does=apply echo",
    );
    assert_eq!(
        fight.act("Bite", &[HIT]).amounts(Enemy, "echo"),
        [1 + 2 * u16::from(limits::CHAIN)]
    );
    assert_eq!(reached(&fight, Limit::Chain), 1);
    assert!(fight.said().contains("The limit of 100 chained triggers was reached."));
}

#[test]
fn timed_effects_that_renew_themselves_cannot_stop_the_clock() {
    let rules = "battle.clock=cooldown\nmokepon.owlet.traits=ice\neffect.ice.name=Ice\neffect.ice.countdown=time\n\
                 effect.ice.prevents=acting\neffect.ice.onRemove=apply ice";
    assert_eq!(owlets(rules).battle.to_act(), Some(Player));
}

#[test]
fn amounts_and_instances_that_grow_without_end_stop_at_a_stated_limit_and_say_so() {
    let mut fight = owlets(
        "effect.stunned.stacking=add\nskill.bite.does=apply stunned max | apply stunned | block max | block 1",
    );
    assert_eq!(fight.act("Bite", &[HIT]).amounts(Enemy, "stunned"), [limits::AMOUNT]);
    assert_eq!(
        (fight.battle.fighter(Player).block(), reached(&fight, Limit::Amount)),
        (limits::AMOUNT, 2)
    );

    let mut fight = owlets(&format!("skill.bite.does={}", ["apply stunned 99"; 32].join("|")));
    (0..7).for_each(|_| _ = fight.act("Bite", &[HIT]).wait());
    assert_eq!(fight.effects(Enemy).len(), limits::INSTANCES);
    assert_eq!(
        fight.log().matches("The limit of 200 effects on a fighter was reached.").count(),
        7 * 32 - 200
    );
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let rules = "stat.strength.max=10000\nmokepon.owlet.strength=10000\nmokepon.owlet.defence=1\nbattle.damageScale=10000\n\
                 skill.bite.does=damage 9999.99%\nmokepon.owlet.traits=huge 60000\neffect.huge.name=Huge\neffect.huge.attackBonus=amount\n\
                 effect.huge.damageDealt=999.99%\neffect.huge.damageTaken=999.99%\n\
                 effect.huge.onAttack.damage=999.99%\neffect.huge.onAttacked.damage=999.99%";
    let mut fight = owlets(rules);
    assert!(fight.act("Bite", &[HIT]).said().contains("Hit Owlet for 1000000000 damage!"));
    assert_eq!(reached(&fight, Limit::Damage), 1);
}

#[test]
fn a_drop_that_does_not_fit_is_not_lost_silently() {
    let mut fight = owlets("drop.d.from=Owlet\ndrop.d.item=Coffee")
        .with_item("coffee", limits::ITEM_COUNT)
        .with_stat(Enemy, Stat::Hp, 1);
    assert_eq!(reached(fight.act("Bite", &[HIT]), Limit::ItemCount), 1);
}

/// Impike acts five times before Ironshell does, and its Stun lasts for one of Ironshell's actions.
fn dazing(rules: &str) -> Fight {
    let game = classic(&format!(
        "battle.clock=cooldown\nmokepon.ironshell.interval=5000\nmokepon.impike.skills=Stun|Wait\n\
        effect.stunned.countdown=after-acting\neffect.stunned.turns=1\n\
        effect.stunned.saysLast=The daze lifts.\n{rules}"
    ));
    Fight::new(game, "Impike", "Ironshell", "path")
}

fn lifts(fight: &mut Fight) -> usize {
    fight.said().matches("The daze lifts.").count()
}

#[test]
fn says_last_is_said_once_however_many_turns_end_before_the_owner_acts() {
    let mut fight = dazing("");
    assert_eq!(lifts(fight.act("Stun", &[HIT])), 1);
    assert_eq!(lifts(fight.wait()), 0);
    // A second instance has its own line, and a saved state remembers both.
    assert_eq!(lifts(fight.act("Stun", &[HIT])), 1);
    let mut fight = fight.edit(|_| {});
    assert_eq!([(); 3].map(|()| lifts(fight.wait())), [0; 3]);
    assert_eq!(fight.effects(Enemy), []);
}

#[test]
fn says_last_is_said_again_only_of_an_effect_that_was_made_to_last_longer() {
    for (stacking, again) in [("refresh", 0), ("add", 1)] {
        let mut fight = dazing(&format!("effect.stunned.stacking={stacking}"));
        assert_eq!([(); 2].map(|()| lifts(fight.act("Stun", &[HIT]))), [1, 0]);
        assert_eq!([(); 6].map(|()| lifts(fight.wait())), [0, 0, 0, again, 0, 0]);
    }
}
