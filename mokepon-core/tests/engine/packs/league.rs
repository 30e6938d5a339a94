use mokepon_core::Side::{Enemy, Player};
use mokepon_core::rules::{Fraction, Verb};
use mokepon_core::*;

use crate::support::*;

fn league() -> Game {
    patched(bundled::LEAGUE, "")
}

/// The power of a skill's opening blow, with the factors of the types.
fn force(game: &Game, skill: SkillId, user: CreatureId, foe: CreatureId) -> f64 {
    let Verb::Damage(power) = game[skill].deed.steps[0].verb else { return 0.0 };
    [power.fixed().unwrap(), game.effectiveness(skill, foe), game.same_type_bonus(skill, user)]
        .map(Fraction::to_f64)
        .iter()
        .product()
}

/// How much better the chart treats one creature's skills than the other's.
fn edge(game: &Game, one: CreatureId, other: CreatureId) -> f64 {
    let best = |user: CreatureId, foe| {
        let typed = game[user].skills.iter().filter(|&&skill| !game[skill].types.is_empty());
        typed.map(|&skill| game.effectiveness(skill, foe).to_f64()).fold(0.0, f64::max)
    };
    best(one, other) / best(other, one)
}

/// A newcomer's play: the hardest blow, and after a faint the best type. With `switches`, also a
/// switch from a losing type to a winning one.
fn choose(game: &Game, battle: &Battle, side: Side, switches: bool) -> Action {
    let (user, foe) = (battle.creatures()[side], battle.creatures()[side.other()]);
    let worth = |action| match action {
        Action::Skill(skill) => force(game, skill, user, foe),
        Action::Switch(place) => {
            let then = edge(game, battle.member(side, place).unwrap().creature(), foe);
            let is_the_moment = switches && edge(game, user, foe) < 1.0 && then > 1.0;
            if is_the_moment || battle.is_replacing() { 100.0 * then } else { -1.0 }
        }
        _ => 0.0,
    };
    battle.legal_actions(game).max_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap()
}

/// Battles of drawn teams between newcomers, of whom only `switcher` ever chooses to switch.
fn season(switcher: Side) -> Tally {
    let (game, mut tally) = (league(), Tally::default());
    for number in 0..1000 {
        let mut dice = SeededDice::new(1, number);
        let mut battle = Battle::start(&game, &Setup::default(), &mut dice, &mut ());
        while let Some(side) = battle.to_act() {
            let action = choose(&game, &battle.as_seen(), side, side == switcher);
            battle.act(&game, action, &mut dice, &mut ()).unwrap();
        }
        tally.record(battle.ending(), battle.turn());
    }
    tally
}

#[test]
fn switching_at_the_right_moment_wins_battles() {
    let (with, against) = (season(Player).win_rate(), season(Enemy).win_rate());
    assert!(with > 0.55 && against < 0.45, "{with} with switches, and {against} against them");
}

#[test]
fn battles_last_ten_to_twenty_five_turns_and_none_stalls() {
    let random = Batch::new(&league()).tally(&Setup::default(), 1, 0..1000).unwrap();
    for tally in [season(Player), random] {
        assert!((10.0..25.0).contains(&tally.per_battle(tally.turns)), "{tally:?}");
        assert_eq!(tally.draws, 0);
    }
}

#[test]
fn each_type_is_strong_against_the_next_two_and_weak_against_the_two_before() {
    let game = league();
    let ring: Vec<TypeId> = game.types().collect();
    for (at, &own) in ring.iter().enumerate() {
        let row = ring.iter().cycle().skip(at).take(ring.len());
        let row: Vec<f64> = row.map(|&other| game[own].against(other).to_f64()).collect();
        assert_eq!(row, [1.0, 1.5, 1.5, 1.0, 2.0 / 3.0, 2.0 / 3.0], "{}", game[own].name);
    }
}

#[test]
fn every_skill_is_known_by_a_creature_and_nothing_classic_is_left() {
    let (game, classic) = (league(), Game::classic());
    for skill in game.skills() {
        let name = &game[skill].name;
        assert!(game.creatures().any(|id| game[id].skills.contains(&skill)), "{name}");
    }
    assert!(classic.effects().all(|id| game.effect(&classic[id].name).is_err()));
    assert!(classic.terrains().all(|id| game.terrain(&classic[id].name).is_err()));
    assert_eq!(game.items().len(), 0);
}

#[test]
fn the_log_tells_of_every_change_to_a_fighter() {
    let game = league();
    for number in 0..100 {
        let (mut dice, mut events) = (SeededDice::new(1, number), Vec::new());
        let mut battle = Battle::start(&game, &Setup::default(), &mut dice, &mut events);
        battle.play_out(&game, &mut dice, &mut events);
        let lines = Narrator::new(&game, &battle).story(&events);
        assert_eq!(lines.iter().find(|line| line.kind == LineKind::Hidden), None);
    }
}
