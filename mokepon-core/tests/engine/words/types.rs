use mokepon_core::Side::{Enemy, Player};
use mokepon_core::*;

use super::*;

const FLAME_JAB: &str = "skill.jab.type = flame\n";

#[test]
fn the_chart_multiplies_a_typed_skills_damage_and_the_log_says_how_it_went() {
    for (foe, hp, verdict) in [
        ("Clover", 80, "\tThat struck a weak spot!\n"),
        ("Brook", 95, "\tBrook shrugged off much of it.\n"),
        ("Dun", 90, ""),
    ] {
        let mut fight = fight(FLAME_JAB, "Dun", foe);
        let said = fight.play("Jab").said();
        assert_eq!(
            said,
            format!("\nPlayer's Dun used Jab!\n\t{foe} loses {}.\n{verdict}", 100 - hp)
        );
        assert_eq!(fight.hp(Enemy), hp);
    }
}

#[test]
fn against_several_types_the_product_counts() {
    let against = |types: &str| {
        let data =
            format!("{FLAME_JAB}type.flame.against.plain = 150%\nmokepon.clover.type = {types}");
        100 - fight(&data, "Dun", "Clover").play("Jab").hp(Enemy)
    };
    assert_eq!([against("leaf | tide"), against("leaf, plain")], [10, 30]);
}

#[test]
fn a_user_with_the_skills_type_gets_the_bonus_and_the_sum_is_truncated_once() {
    let data = format!(
        "{FLAME_JAB}battle.sameTypeBonus = 150%\nstat.strength.default = 7\nmokepon.dun.type = leaf | flame"
    );
    // 7 × ½ × 1.5 is 5.25. Truncating after each factor would give 4.
    let dealt = |user| 100 - fight(&data, user, "Brook").play("Jab").hp(Enemy);
    assert_eq!([dealt("Ash"), dealt("Dun"), dealt("Clover")], [5, 5, 3]);
}

#[test]
fn the_chart_leaves_hurt_damage_to_the_user_and_lingering_damage_alone() {
    let data = "skill.trick.type = flame\nskill.trick.does = hurt 7 | damage 100% on self | apply bleeding";
    assert_eq!(hps(fight(data, "Ash", "Clover").play("Trick, Rest")), [90, 100 - 7 - 5]);
}

#[test]
fn at_0_percent_a_skill_still_rolls_to_hit_and_only_its_steps_on_the_user_happen() {
    let data = "skill.trick.type = tide\nskill.trick.aimed = true\nstat.dodge.default = 1\nskill.trick.says = Soaked!\n\
                skill.trick.does = damage 100% | chance 50% apply mark | hurt 5 | raise dodge 3\n\
                battle.damageRoll = 85%..100%\nmokepon.dun.traits = mark\neffect.mark.onAttacked = hurt 9";
    let mut fight = fight(data, "Brook", "Dun");
    assert_eq!(
        fight.act("Trick", &[HIT]).said(),
        "\nPlayer's Brook used Trick!\n\tIt cannot touch Dun.\n"
    );
    assert_eq!((hps(&fight), fight.stat(Player, Stat::Dodge)), ([100, 100], 4));
    assert!(fight.play("Rest").act("Trick", &[MISS]).said().ends_with("But they missed.\n"));
}

#[test]
fn a_terrain_that_favours_one_type_and_hinders_another_is_neutral() {
    let hp = |types: &str| {
        let data = format!(
            "terrain.path.favours = flame\nterrain.path.hinders = tide\nmokepon.dun.type = {types}"
        );
        fight(&data, "Dun", "Dun").hp(Player)
    };
    assert_eq!([hp("leaf | flame"), hp("tide | leaf"), hp("flame | tide")], [150, 50, 100]);
}

#[test]
fn the_first_type_is_the_creatures_type() {
    let game = arena("mokepon.dun.type = leaf | flame");
    let dun = &game[game.creature("Dun").unwrap()];
    assert_eq!((game[dun.types[0]].name.as_str(), dun.types.len()), ("LEAF", 2));
}

#[test]
fn the_classic_terrains_forget_the_types_that_a_game_lacks() {
    let own =
        Loader::new(bundled::DUEL).set("battle.terrains=forest|rocks").set("battle.types=BUG|FIRE");
    let game = own.load().unwrap().game;
    let favoured = |name| game[game.terrain(name).unwrap()].favours.len();
    assert_eq!([favoured("forest"), favoured("rocks")], [1, 0]);
    assert!(own.set("terrain.rocks.favours=ICE").load().is_err());
}
