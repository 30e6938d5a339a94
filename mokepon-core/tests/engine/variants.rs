//! The words that no bundled game uses: rounding, who lingers first, and compounding.

use mokepon_core::Side::{Enemy, Player};
use mokepon_core::*;

use crate::support::*;

/// Bite's sum is `strength` × 50 ÷ `defence`.
fn owlets(rules: &str, strength: u16, defence: u16) -> Fight {
    Fight::new(classic(&format!("mokepon.owlet.hp=1000\n{rules}")), "Owlet", "Owlet", "path")
        .with_stat(Player, Stat::Strength, strength)
        .with_stat(Enemy, Stat::Defence, defence)
}

fn stacked(fight: Fight, side: Side, effect: &str, instances: usize) -> Fight {
    let instance = EffectState::new(effect, 3, side.other());
    fight.edit(|state| state.fighters[side].effects.extend(vec![instance; instances]))
}

/// The damage of a Bite that hits.
fn bite(mut fight: Fight) -> u32 {
    let foretold =
        fight.battle.preview(&fight.game, Player, fight.game.skill("Bite").unwrap()).damage;
    let events = fight.act("Bite", &[HIT]).last_events();
    let read_back: Vec<Event> = serde_json::from_value(serde_json::json!(events)).unwrap();
    assert_eq!(read_back, events);
    let damage = |event: &Event| match *event {
        Event::Damaged { amount, sum, .. } => Some([amount, sum?.total()]),
        _ => None,
    };
    assert_eq!(events.iter().find_map(damage), Some([foretold; 2]));
    foretold
}

/// The chance that a Bite hits a foe with no dodge.
fn sight(fight: Fight) -> f64 {
    let Fight { game, battle, .. } = fight.with_stat(Enemy, Stat::Dodge, 0);
    let outcomes = successors(&game, &battle, Action::named(&game, "Bite").unwrap()).into_iter();
    outcomes.filter(|(_, after)| after.fighter(Enemy).hp() < 1000).map(|(chance, _)| chance).sum()
}

#[test]
fn damage_is_rounded_down_to_the_nearest_with_a_half_going_up_or_up() {
    // The sums are 50, 51¼, 52½ and 53¾.
    for (word, expected) in
        [("down", [50, 51, 52, 53]), ("nearest", [50, 51, 53, 54]), ("up", [50, 52, 53, 54])]
    {
        let rules = format!("battle.rounding={word}");
        assert_eq!([40, 41, 42, 43].map(|strength| bite(owlets(&rules, strength, 40))), expected);
    }
}

#[test]
fn damage_is_rounded_once_after_every_multiplier() {
    // 52½ × ½ is 26¼, where 53 × ½ would round to 27.
    assert_eq!(bite(stacked(owlets("battle.rounding=nearest", 42, 40), Player, "stunned", 1)), 26);
}

#[test]
fn a_sum_tells_of_its_rounding_unless_that_is_down() {
    for (word, explained, json) in [
        ("down", "damage 52 = 1 × 42 × 50 ÷ 40;", r#""on_attacked":[1,1]}"#),
        (
            "nearest",
            "damage 53 = 1 × 42 × 50 ÷ 40, rounded to the nearest;",
            r#""rounding":"nearest"}"#,
        ),
        ("up", "damage 53 = 1 × 42 × 50 ÷ 40, rounded up;", r#""rounding":"up"}"#),
    ] {
        let mut fight = owlets(&format!("battle.rounding={word}"), 42, 40);
        let Fight { game, battle, events, .. } = fight.act("Bite", &[HIT]);
        let lines = Narrator::new(game, battle).explain(events, battle);
        assert!(lines.iter().any(|line| line.text.starts_with(explained)), "{lines:?}");
        assert!(serde_json::json!(game.named(events)).to_string().contains(json));
    }
}

#[test]
fn rounding_decides_whether_a_pair_can_hurt_each_other() {
    let stalemates = |word: &str| {
        let data = "mokepon.0.name=Puff\nmokepon.0.skills=Bite|Wait\nstat.hp.default=9\n\
            stat.energy.default=9\nstat.accuracy.default=9\nstat.dodge.default=9\nmokepon.0.strength=1\n\
            mokepon.0.defence=100";
        let loader = Loader::new(Source::new("test", data)).set(&format!("battle.rounding={word}"));
        loader.check().unwrap().warnings.len()
    };
    assert_eq!(["down", "nearest", "up"].map(stalemates), [1, 0, 0]);
}

#[test]
fn whoever_lingers_first_is_the_first_to_bleed_out() {
    let ending = |rules| {
        let dying = |fight, side| stacked(fight, side, "bleeding", 1).with_stat(side, Stat::Hp, 1);
        Side::BOTH.into_iter().fold(owlets(rules, 40, 40), dying).wait().wait().battle.ending()
    };
    assert_eq!(
        ["", "battle.lingersFirst=enemy", "battle.lingersFirst=player"].map(ending),
        [Some(Ending::Win), Some(Ending::Win), Some(Ending::Loss)]
    );
}

const STUNS: &str = "effect.stunned.compounds=true\n";
const SHAKEN: &str = "effect.shaken.name=Shaken\neffect.shaken.stacking=separate\n";

#[test]
fn a_compounding_effect_counts_once_for_every_instance() {
    let damage = |rules, stuns| bite(stacked(owlets(rules, 100, 1), Player, "stunned", stuns));
    for stuns in 0..=16 {
        assert_eq!(damage(STUNS, stuns), 5000 >> stuns);
        assert_eq!(damage("", stuns), 5000 >> stuns.min(1));
    }
}

#[test]
fn compounding_factors_multiply_with_the_one_other_factor_that_counts() {
    let rules = format!(
        "{STUNS}{SHAKEN}effect.shaken.damageDealt=80%\neffect.blinded.damageDealt=90%\n\
        effect.bleeding.damageTaken=3/2\neffect.bleeding.compounds=yes\neffect.shaken.damageTaken=200%"
    );
    let mut fight = owlets(&rules, 100, 1);
    for effect in ["stunned", "blinded", "shaken"] {
        fight = stacked(fight, Player, effect, 2);
    }
    let fight = stacked(stacked(fight, Enemy, "bleeding", 2), Enemy, "shaken", 3);
    assert_eq!(bite(fight), 5000 / 4 * 8 / 10 * 9 / 4 * 2);
}

#[test]
fn compounding_miss_chances_multiply_the_chances_to_see() {
    let rules = format!("effect.blinded.compounds=true\n{SHAKEN}effect.shaken.missChance=25%");
    let blind = |instances| stacked(owlets(&rules, 40, 40), Player, "blinded", instances);
    assert_eq!([1, 2, 8].map(|instances| sight(blind(instances))), [0.5, 0.25, 1.0 / 256.0]);
    assert_eq!(sight(stacked(blind(2), Player, "shaken", 2)), 0.25 * 0.75);
}

#[test]
fn nothing_overflows_under_the_most_instances() {
    let damage = |rounding, dealt, taken| {
        let rules = format!(
            "{STUNS}battle.rounding={rounding}\neffect.stunned.damageDealt={dealt}\n\
            effect.stunned.damageTaken={taken}\nbattle.damageScale=10000\nskill.bite.does=damage 9999.99%"
        );
        let fill = |fight, side| stacked(fight, side, "stunned", limits::INSTANCES);
        bite(Side::BOTH.into_iter().fold(owlets(&rules, 100, 100), fill))
    };
    assert_eq!(damage("down", "1000%", "1000%"), limits::DAMAGE);
    assert_eq!(damage("down", "0.01%", "0.01%"), 0);
    assert_eq!(damage("up", "0.01%", "0.01%"), 1);
    assert_eq!(damage("up", "0%", "1000%"), 0);
    // 999,999 × 0.99²⁰⁰ × 1.01²⁰⁰ is 980,196.7.
    assert_eq!(damage("down", "99%", "101%"), 980_196);

    let blind = owlets("effect.blinded.compounds=true\neffect.blinded.missChance=1%", 40, 40);
    let seen = sight(stacked(blind, Player, "blinded", limits::INSTANCES));
    assert!((seen - 0.99f64.powi(200)).abs() < 1e-9, "{seen}");
}

#[test]
fn a_description_says_that_an_effect_compounds() {
    let describe = |game: Game| game.describe_effect(game.effect("stunned").unwrap());
    assert_eq!(
        ["", STUNS].map(classic).map(describe),
        ["damage dealt × ½", "damage dealt × ½ (compounds)"]
    );
}

#[test]
fn a_batch_plays_by_each_word() {
    let wins_and_turns = |rules| {
        let (game, setup) = (classic(rules), Setup::default());
        let play = |number| {
            let mut dice = SeededDice::new(7, number);
            let mut battle = Battle::start(&game, &setup, &mut dice, &mut ());
            let won = battle.play_out(&game, &mut dice, &mut ()) == Ending::Win;
            (u64::from(won), u64::from(battle.turn()))
        };
        let expected = (0..2000).map(play).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let tally = Batch::new(&game).tally(&setup, 7, 0..2000).unwrap();
        assert_eq!((tally.wins, tally.turns), expected, "{rules}");
        expected
    };
    let usual = wins_and_turns("");
    for rules in ["battle.rounding=nearest", "battle.lingersFirst=player", STUNS] {
        assert_ne!(wins_and_turns(rules), usual, "{rules}");
    }
}
