use super::*;

#[test]
fn each_fighter_has_its_own_uses_and_keeps_them_on_the_bench() {
    let mut fight = team_fight("skill.trick.uses = 2");
    fight.play("Trick, Trick, Trick, Idle");
    assert_eq!(fight.refusal("Trick"), "Ann cannot use Trick now: no uses left");
    assert!(fight.play("switch 2, Trick").legal().contains(&"Trick"));
    assert!(!fight.play("switch 1, Idle").legal().contains(&"Trick"));
}

#[test]
fn a_cooldown_of_two_bars_a_skill_from_its_users_next_two_actions() {
    for clock in ["turns", "speed", "cooldown"] {
        let mut fight = fight(&format!(
            "skill.trick.cooldown = 2\nmokepon.ann.speed = 60\nbattle.clock = {clock}"
        ));
        let open = ["Trick, Idle", "Idle, Idle", "Idle, Idle"]
            .map(|turn| fight.play(turn).legal().contains(&"Trick"));
        assert_eq!(open, [false, false, true], "{clock}");
    }
}

#[test]
fn a_miss_takes_a_use_and_does_its_own_steps() {
    let mut fight = fight(
        "skill.jab.uses = 1\nskill.jab.aimed = true\nskill.jab.onMiss = hurt 3 on self\nskill.jab.onMiss.says = Ouch, {amount}.",
    );
    assert_eq!(
        fight.act("Jab", &[MISS]).said(),
        "\nPlayer's Ann used Jab!\n\tBut they missed.\n\tOuch, 3.\n"
    );
    assert_eq!(hps(fight.play("Idle")), [97, 100]);
    assert_eq!(fight.legal(), ["Trick", "Idle"]);
}

#[test]
fn a_cost_in_any_stat_must_be_paid_in_full() {
    let mut fight = fight(
        "stat.mana.default = 7\nstat.mana.pool = true\nskill.trick.cost = 4 mana\nskill.idle.cost = -9 mana\nskill.jab.cost = self.hp.max / 2 hp",
    );
    fight.play("Trick, Jab");
    assert_eq!(fight.refusal("Trick"), "Ann cannot use Trick now: costs 4 mana, and has 3");
    assert_eq!(own(fight.play("Idle"), Player, "mana"), 7);
    // Nobody faints of a cost.
    assert_eq!(fight.legal(), ["Trick", "Idle"]);
}

#[test]
fn a_skill_is_open_only_while_what_it_requires_is_so() {
    let mut fight = fight("skill.trick.requires = self.hp < foe.hp");
    assert_eq!(fight.refusal("Trick"), "Ann cannot use Trick now: requires self.hp < foe.hp");
    assert!(fight.play("Jab").legal().contains(&"Trick"));
}

#[test]
fn the_fallback_is_for_a_fighter_with_no_other_skill() {
    let mut fight =
        fight("mokepon.ann.skills = Trick\nskill.trick.uses = 1\nbattle.fallback = Jab");
    assert_eq!(fight.legal(), ["Trick"]);
    assert_eq!(fight.play("Trick, Idle").legal(), ["Jab"]);
}

#[test]
fn a_forced_skill_is_the_only_one_and_costs_nothing() {
    let mut fight = fight(
        "effect.mark.forces = last\neffect.mark.kind = buff\nskill.trick.uses = 2\nskill.trick.cost = 6\n\
         skill.trick.does = if self has mark then (remove mark | hurt 30) else apply mark",
    );
    assert_eq!(fight.play("Trick, Idle").legal(), ["Trick"]);
    assert_eq!((fight.play("Trick").hp(Enemy), fight.stat(Player, Stat::Energy)), (70, 4));
    assert_eq!(fight.battle.state(&fight.game).fighters.player.uses["trick"], 1);
}

#[test]
fn a_skill_forced_in_the_middle_of_a_turn_takes_the_place_of_the_choice() {
    let rules = "battle.clock = speed\nmokepon.ann.speed = 60\nskill.trick.does = apply mark\neffect.mark.forces =";
    assert_eq!(fight(&format!("{rules} Idle")).play("Trick, Jab").hp(Player), 100);
    assert_eq!(fight(&format!("{rules} last")).play("Trick, Jab").hp(Player), 90);
}

#[test]
fn a_formula_reads_the_numbers_and_tags_of_the_skill_at_hand() {
    let rules = "formula.damage = skill.power + 5 * (skill has heavy)\nskill.trick.does = damage 100%\n\
                 skill.trick.power = self.strength * 2\nskill.trick.tags = heavy | loud";
    assert_eq!(hps(fight(rules).play("Trick, Jab")), [100, 75]);
}

#[test]
fn a_strike_is_multiplied_as_an_attack_is_unless_it_is_exact() {
    let typed = "\nskill.trick.type = WATER | ICE\ntype.water.against.fire = 300%\ntype.ice.against.fire = 50%";
    assert_eq!(after(&format!("strike 7 + 1/3{typed}"))[1], 89);
    assert_eq!(after(&format!("strike exactly 7 + 1/3{typed}"))[1], 93);
    assert_eq!(after(&format!("strike exactly 10 * skill.chart.1{typed}"))[1], 85);
}
