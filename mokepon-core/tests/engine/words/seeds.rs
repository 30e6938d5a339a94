//! The seed contract for draws, ties and replacements, worked out from `rand_chacha`'s words.

use mokepon_core::Side::{Enemy, Player};
use mokepon_core::*;

use super::*;

const SEED: u64 = 5;

fn one_of(n: usize, word: u32) -> usize {
    (word as usize * n) >> 31
}

fn main_word(battle: u64, position: u128) -> u32 {
    contract_word(SEED, battle, 0, position)
}

fn spare_word(battle: u64, position: u128) -> u32 {
    contract_word(SEED, battle, 1, position)
}

fn played(game: &Game, setup: &Setup, number: u64) -> Vec<Event> {
    let (mut dice, mut events) = (SeededDice::new(SEED, number), Vec::new());
    Battle::start(game, setup, &mut dice, &mut events).play_out(game, &mut dice, &mut events);
    events
}

#[test]
fn each_place_is_drawn_by_its_own_word_from_the_creatures_that_the_team_has_fewest_of() {
    let game = arena("battle.teamSize = 6");
    for number in 0..50 {
        let battle =
            Battle::start(&game, &Setup::default(), &mut SeededDice::new(SEED, number), &mut ());
        for (side, first_word) in [(Player, 0), (Enemy, 1)] {
            let mut team = vec![one_of(4, main_word(number, first_word))];
            for place in 0..5 {
                let round = &team[team.len() / 4 * 4..];
                let free: Vec<usize> = (0..4).filter(|index| !round.contains(index)).collect();
                team.push(
                    free[one_of(
                        free.len(),
                        spare_word(number, (1 << 31) + 5 * first_word + place),
                    )],
                );
            }
            assert_eq!(
                battle.team(side).map(|(_, it)| it.creature().index()).collect::<Vec<_>>(),
                team
            );
        }
    }
}

#[test]
fn fixing_the_members_that_a_seed_would_draw_changes_nothing() {
    let game = arena("battle.teamSize = 3\nbattle.damageRoll = 50%..150%");
    let drawn = Battle::start(&game, &Setup::default(), &mut SeededDice::new(SEED, 0), &mut ());
    let fixed =
        Setup::default().team(Player, drawn.team(Player).take(2).map(|(_, it)| it.creature()));
    assert_eq!(played(&game, &fixed, 0), played(&game, &Setup::default(), 0));
}

#[test]
fn under_the_speed_clock_choices_read_their_words_in_seat_order_and_skills_in_moving_order() {
    let game = arena(
        "battle.clock = speed\nbattle.maxTurns = 4\nstat.dodge.default = 60\nskill.jab.aimed = true\nskill.rest.aimed = true\nskill.trick.aimed = true",
    );
    let skills = &game[game.creature("Dun").unwrap()].skills;
    for number in 0..30 {
        let events = played(&game, &teams(&game, "Dun", "Dun"), number);
        let turns = events.split_inclusive(|event| matches!(event, Event::TurnEnded { .. }));
        for (n, turn) in (0..4).map(|turn| 2 * turn).zip(turns) {
            let comes_up = |word| word < 1 << 30;
            let choice =
                |action| Action::Skill(skills[one_of(3, main_word(number, 4 + 2 * action))]);
            let toss = if comes_up(spare_word(number, (n + 1) << 32)) { Player } else { Enemy };
            let expected = BySide { player: choice(n), enemy: choice(n + 1) };
            let is_right = |event: &Event| matches!(*event, Event::Revealed { actions, first, .. } if (actions, first) == (expected, toss));
            assert!(turn.iter().any(is_right));
            let hits = turn.iter().filter_map(|event| {
                if let Event::Aimed { hit, .. } = event { Some(*hit) } else { None }
            });
            assert_eq!(
                hits.collect::<Vec<_>>(),
                [n, n + 1].map(|action| comes_up(main_word(number, 5 + 2 * action)))
            );
        }
    }
}

#[test]
fn a_replacement_is_an_action_with_its_own_words_and_so_is_a_cancelled_one() {
    for (clock, action) in [("turns", 1), ("speed", 2)] {
        let game = arena(&format!(
            "battle.clock = {clock}\nskill.jab.does = hurt 100\nmokepon.ash.skills = Jab"
        ));
        for number in 0..30 {
            let events = played(&game, &teams(&game, "Ash", "Brook,Dun,Dun,Dun"), number);
            let place = events.iter().find_map(|event| {
                if let Event::Switched { place, .. } = event { Some(place.index()) } else { None }
            });
            assert_eq!(place, Some(1 + one_of(3, main_word(number, 4 + 2 * action))));
        }
    }
}
