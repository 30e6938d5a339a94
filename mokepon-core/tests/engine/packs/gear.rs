use mokepon_core::Side::{Enemy, Player};
use mokepon_core::*;

use crate::support::*;

/// A Woodsman with nothing in hand, against an enemy of defence 50, so that Bite deals 14.
fn bare_handed(enemy: &str, rules: &str) -> Fight {
    let game = patched(bundled::GEAR, &format!("mokepon.woodsman.carries=\n{rules}"));
    Fight::new(game, "Woodsman", enemy, "path").with_stat(Enemy, Stat::Defence, 50)
}

fn holding(fight: Fight, tool: &str, count: u16, wear: u16) -> Fight {
    let mut fight = fight.with_item(tool, count).edit(|state| state.inventory[0].wear = wear);
    fight.act(tool, &[]);
    fight
}

fn bite(fight: &mut Fight) -> u16 {
    fight.hp(Enemy) - fight.act("Bite", &[HIT]).hp(Enemy)
}

/// Each stack's count and wear.
fn stacks(fight: &Fight) -> Vec<(u16, u16)> {
    fight
        .battle
        .inventory(Side::Player)
        .stacks(&fight.game)
        .map(|stack| (stack.count, stack.wear))
        .collect()
}

#[test]
fn an_items_definition_is_shared_and_never_changes() {
    // Two battles share one game. In the first the top axe has one of its 32 uses left.
    let mut fight = holding(bare_handed("Shambler", ""), "Golden Axe", 2, 31);
    let other = holding(bare_handed("Shambler", ""), "Golden Axe", 1, 0).battle;
    let blow = bite(&mut fight);
    assert_eq!((blow, stacks(&fight)), (14 + 3, vec![(1, 0)]));

    // Neither the next of the stack nor the other battle's axe is any the worse for that.
    assert_eq!((bite(fight.wait()), stacks(&fight)), (blow, vec![(1, 1)]));
    fight.battle = other;
    assert_eq!((bite(&mut fight), stacks(&fight)), (blow, vec![(1, 1)]));
}

#[test]
fn a_stack_is_a_count_up_to_the_stack_limit_and_the_wear_on_its_top_item() {
    assert_eq!(stacks(&holding(bare_handed("Shambler", ""), "Golden Axe", 4, 7)), [(4, 7)]);
}

#[test]
fn what_does_not_fit_in_one_stack_starts_another() {
    assert_eq!(
        stacks(&bare_handed("Shambler", "").with_item("Bread", 35)),
        [(3, 0), (16, 0), (16, 0)]
    );
    assert_eq!(stacks(&holding(bare_handed("Shambler", ""), "Iron Axe", 2, 9)), [(1, 9), (1, 0)]);
}

#[test]
fn a_tool_is_a_kind_and_a_material() {
    for (material, figures) in [
        ("wood", (59, 0, 0, 2)),
        ("stone", (131, 1, 1, 4)),
        ("iron", (250, 2, 2, 6)),
        ("diamond", (1561, 3, 3, 8)),
        ("gold", (32, 0, 0, 12)),
    ] {
        let game = patched(
            bundled::GEAR,
            &format!("item.new.name=New\nitem.new.tool=axe\nitem.new.material={material}"),
        );
        let tool = game[game.item("new").unwrap()].tool().unwrap();
        assert_eq!((tool.uses, tool.level, tool.damage - 3, tool.efficiency), figures);
    }
}

#[test]
fn it_adds_the_kinds_damage_plus_the_materials_to_its_holders_attacks() {
    let mut fight = holding(bare_handed("Shambler", ""), "Iron Axe", 1, 0);
    assert_eq!(bite(&mut fight), 14 + 3 + 2);
    assert_eq!(fight.act("Bite", &[HIT]).hp(Player), 110 - 17);
}

#[test]
fn against_the_types_that_it_suits_that_bonus_alone_is_multiplied_by_the_efficiency() {
    assert_eq!(
        bite(&mut holding(bare_handed("Stumpling", ""), "Iron Axe", 1, 0)),
        14 + (3 + 2) * 6
    );
}

#[test]
fn equipping_takes_no_turn() {
    let fight = holding(bare_handed("Shambler", ""), "Iron Axe", 1, 0);
    assert_eq!(
        (fight.battle.to_act(), fight.battle.turn(), fight.count("Iron Axe")),
        (Some(Player), 1, 1)
    );
    assert_eq!(fight.refusal("Iron Axe"), "the Iron Axe is already in hand");
}

#[test]
fn each_hit_wears_the_tool_by_one() {
    let mut fight = holding(bare_handed("Shambler", ""), "Iron Axe", 1, 0);
    assert_eq!(
        stacks(fight.act("Bite", &[HIT]).act("Bite", &[HIT]).act("Bite", &[MISS]).wait().wait()),
        [(1, 1)]
    );
}

#[test]
fn with_its_uses_spent_it_breaks_with_an_event_one_fewer_and_the_next_unworn() {
    let mut fight = holding(bare_handed("Shambler", ""), "Golden Axe", 2, 31);
    assert_eq!((bite(&mut fight), stacks(&fight)), (17, vec![(1, 0)]));
    assert!(fight.events.iter().any(|event| matches!(event, Event::ToolBroke { left: 1, .. })));
    assert!(fight.said().ends_with("for 17 damage!\n\tYour Golden Axe broke!\n"));
    assert_eq!(bite(fight.wait()), 17);

    let mut last = holding(bare_handed("Shambler", ""), "Golden Axe", 1, 31);
    assert_eq!(
        (bite(&mut last), bite(last.wait()), last.battle.inventory(Side::Player).equipped()),
        (17, 14, None)
    );
}

#[test]
fn wear_lasts_from_battle_to_battle() {
    let mut fight = holding(bare_handed("Shambler", ""), "Iron Axe", 1, 0);
    bite(&mut fight);
    let mut setup = Setup::default();
    setup.inventories.player = fight.battle.inventory(Side::Player).clone();
    let next = Battle::start(&fight.game, &setup, &mut SeededDice::new(1, 0), &mut ());
    let axe = fight.game.item("Iron Axe").unwrap();
    assert_eq!(
        (next.inventory(Side::Player).equipped(), next.inventory(Side::Player).wear(axe)),
        (Some(axe), 1)
    );
}

#[test]
fn a_creative_option_turns_wear_off() {
    let mut fight = holding(bare_handed("Shambler", "battle.creative=true"), "Golden Axe", 1, 31);
    assert_eq!((bite(&mut fight), stacks(&fight)), (17, vec![(1, 31)]));
}

#[test]
fn food_heals_a_fixed_amount_and_is_refused_at_full_hp_unless_always_edible() {
    let full = || bare_handed("Shambler", "").with_item("Bread", 1).with_item("Golden Apple", 1);
    assert_eq!(full().with_stat(Player, Stat::Hp, 10).act("Bread", &[]).hp(Player), 35);
    assert_eq!(full().refusal("Bread"), "Woodsman is at full hp, and will not eat Bread");
    assert_eq!(full().act("Golden Apple", &[]).count("Golden Apple"), 0);
}

#[test]
fn rotten_flesh_causes_hunger_80_percent_of_the_time_which_drains_one_energy_at_three_turn_ends() {
    let mut fight = bare_handed("Shambler", "skill.wait.cost=0")
        .with_item("Rotten Flesh", 1)
        .with_stat(Player, Stat::Hp, 50);
    let outcomes = fight
        .battle
        .outcomes(&fight.game, Action::named(&fight.game, "Rotten Flesh").unwrap())
        .unwrap();
    let hungry: Vec<_> =
        outcomes.map(|way| (way.probability, way.battle.fighter(Player).effects().len())).collect();
    assert_eq!(hungry, [(0.8, 1), (0.2, 0)]);
    fight.act("Rotten Flesh", &[YES]);
    assert_eq!([0; 4].map(|_| fight.wait().wait().stat(Player, Stat::Energy)), [19, 18, 17, 17]);
}

#[test]
fn a_drop_table_maps_what_was_beaten_to_an_item_many_to_one() {
    for enemy in ["Shambler", "Rattlejack"] {
        let mut fight = bare_handed(enemy, "").with_stat(Enemy, Stat::Hp, 1);
        assert_eq!(fight.act("Bite", &[HIT]).count("Rotten Flesh"), 1);
    }
    let mut lost = bare_handed("Shambler", "").with_stat(Player, Stat::Hp, 1);
    assert_eq!(lost.wait().act("Bite", &[HIT]).count("Rotten Flesh"), 0);
}

#[test]
fn a_drop_can_require_a_tool_level() {
    let dying = |enemy| bare_handed(enemy, "").with_stat(Enemy, Stat::Hp, 1);
    assert_eq!(dying("Pebblit").act("Bite", &[HIT]).count("Stone Pickaxe"), 0);
    assert_eq!(
        holding(dying("Orelurk"), "Wooden Pickaxe", 1, 0).act("Bite", &[HIT]).count("Iron Axe"),
        0
    );
    assert_eq!(
        holding(dying("Orelurk"), "Stone Pickaxe", 1, 130).act("Bite", &[HIT]).count("Iron Axe"),
        1
    );
}
