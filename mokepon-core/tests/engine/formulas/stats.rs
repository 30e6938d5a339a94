use super::*;

#[test]
fn a_stat_has_its_default_or_its_creatures_value_and_stays_in_its_range() {
    let mut fight = fight(
        "stat.stage.default = 0\nstat.stage.min = -6\nstat.stage.max = 6\nmokepon.bob.stage = 2\n\
         skill.trick.does = lower stage 20 | raise stage foe.stage.first",
    );
    fight.play("Trick");
    assert_eq!([Player, Enemy].map(|side| own(&fight, side, "stage")), [2, -6]);
}

#[test]
fn a_creatures_stat_can_be_worked_out_from_its_others() {
    let game = dojo(
        "stat.level.default = 3\nmokepon.bob.level = 7\nformula.bulk = 5 * self.level\nstat.hp.default = 20 + formula.bulk / 2",
    );
    assert_eq!(game.creatures().map(|id| game[id].stats[Stat::Hp]).collect::<Vec<_>>(), [27, 37]);
}

#[test]
fn data_says_whether_terrain_scales_a_stat() {
    let fight = fight(
        "terrain.path.favours = FIRE\nstat.magic.default = 5\nstat.magic.scaledByTerrain = true\n\
         stat.level.default = 5\nstat.strength.scaledByTerrain = false",
    );
    assert_eq!((own(&fight, Enemy, "magic"), own(&fight, Enemy, "level")), (8, 5));
    assert_eq!((fight.stat(Enemy, Stat::Strength), fight.stat(Enemy, Stat::Defence)), (10, 75));
}

#[test]
fn data_says_whether_a_switch_resets_a_stat() {
    let mut fight = team_fight(
        "stat.a.default = 0\nstat.b.default = 0\nstat.b.resetsOnSwitch = false\nstat.strength.resetsOnSwitch = false\n\
         skill.trick.does = raise a 1 | raise b 1 | raise strength 1 | raise speed 1",
    );
    fight.play("Trick, Idle, switch 2, Idle, switch 1");
    assert_eq!(["a", "b", "speed"].map(|stat| own(&fight, Player, stat)), [0, 1, 50]);
    assert_eq!(fight.stat(Player, Stat::Strength), 11);
}

#[test]
fn a_sides_stat_passes_to_each_member_and_the_fields_is_shared() {
    let mut fight = team_fight(
        "stat.a.default = 0\nstat.a.of = side\nstat.b.default = 0\nstat.b.of = field\nskill.trick.does = raise a 1 | raise b 1",
    );
    fight.play("Trick, Idle, switch 2, switch 2");
    assert_eq!(
        [Player, Enemy].map(|side| ["a", "b"].map(|it| own(&fight, side, it))),
        [[1, 1], [0, 1]]
    );
}

#[test]
fn a_step_that_changes_speed_changes_who_moves_first() {
    let mut fight =
        fight("battle.clock = speed\nmokepon.ann.speed = 45\nskill.trick.does = raise speed 10");
    assert!(fight.play("Trick, Idle").said().trim().starts_with("Enemy"));
    assert!(fight.play("Idle, Idle").said().trim().starts_with("Player"));
}

#[test]
fn an_effect_multiplies_a_stat_where_it_is_read() {
    let mut fight = fight(
        "effect.mark.strength = 50% + amount * self.strength / 10\nmokepon.ann.traits = mark 2",
    );
    assert_eq!((fight.play("Jab").hp(Enemy), fight.stat(Player, Stat::Strength)), (75, 10));
}

#[test]
fn what_effects_add_to_a_stat_comes_before_what_multiplies_it() {
    let rules = "effect.mark.strength = +amount\neffect.blinded.strength = 200%\nmokepon.ann.traits = blinded | mark 5";
    assert_eq!(fight(rules).play("Jab").hp(Enemy), 70);
    // Defence stays at least 1.
    assert_eq!(
        fight("effect.mark.defence = -99\nmokepon.bob.traits = mark").play("Jab").hp(Enemy),
        0
    );
}

#[test]
fn a_modifier_can_ask_about_the_skill_and_hides_no_other_where_it_is_whole() {
    let rules = "effect.mark.damageTaken = if skill is FIRE then 300% else 100%\neffect.stunned.damageTaken = 50%\n\
                 mokepon.bob.traits = mark | stunned\n";
    assert_eq!(fight(rules).play("Jab").hp(Enemy), 95);
    assert_eq!(fight(&format!("{rules}skill.jab.type = ICE | FIRE")).play("Jab").hp(Enemy), 70);
}

#[test]
fn a_state_with_a_count_out_of_range_is_refused() {
    let fight = fight("stat.mana.default = 5\nstat.mana.pool = true\nskill.trick.uses = 2");
    let mut state = fight.battle.state(&fight.game);
    state.fighters.player.own_stats.insert("mana".into(), 6);
    state.fighters.player.uses.insert("trick".into(), 3);
    state.fighters.enemy.uses.insert("jab".into(), 1);
    let faults = Battle::from_state(&fight.game, &state).unwrap_err().faults;
    assert_eq!(
        faults,
        [
            "fighters.player.own_stats.mana: 6 is not from 0 to 5",
            "fighters.player.uses.trick: 3 is not from 0 to 2",
            "fighters.enemy.uses: Bob keeps no such count of jab",
        ]
    );
}
