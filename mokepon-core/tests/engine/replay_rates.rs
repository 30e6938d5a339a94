//! Rates that only many logs can show to be wrong.

use mokepon_core::replay::*;
use mokepon_core::*;

use crate::replay::check;

/// Dice that roll a hit with the target's accuracy, and an enemy that never takes its last skill.
struct Flawed {
    dice: SeededDice,
    hit_odds: Option<(u64, u64)>,
    skips_last_skill: bool,
}

impl Dice for Flawed {
    fn one_of(&mut self, n: u32, roll: Roll) -> u32 {
        self.dice.one_of(
            if self.skips_last_skill && roll == Roll::Choice { (n - 1).max(1) } else { n },
            roll,
        )
    }

    fn chance(&mut self, a: u64, b: u64, roll: Roll) -> bool {
        let (a, b) = self.hit_odds.unwrap_or((a, b));
        self.dice.chance(a, b, roll)
    }

    fn begin_action(&mut self) {
        self.dice.begin_action();
    }
}

fn strays(wrong_accuracy: bool, eager_enemy: bool) -> Vec<String> {
    let (game, mut rates) = (Game::classic(), Rates::default());
    for number in 0..400 {
        let (mut dice, mut events) = (
            Flawed { dice: SeededDice::new(3, number), hit_odds: None, skips_last_skill: false },
            Vec::new(),
        );
        let mut battle = Battle::start(&game, &Setup::default(), &mut dice, &mut events);
        while let Some(side) = battle.to_act() {
            let mut chance = battle.hit_chance(&game, side, game.skill("Bite").unwrap());
            chance.accuracy = battle.fighter(side.other()).stats()[Stat::Accuracy];
            (dice.hit_odds, dice.skips_last_skill) =
                (wrong_accuracy.then(|| chance.odds()), eager_enemy && side == Side::Enemy);
            let action = battle.random_action(&game, &mut dice).unwrap();
            battle.act(&game, action, &mut dice, &mut events).unwrap();
        }
        rates.add(&game, &check(&game, &Narrator::new(&game, &battle).log(&events)));
    }
    rates.strays(&game).into_iter().map(|stray| stray.what).collect()
}

#[test]
fn rates_that_stray_over_many_battles_are_reported_and_honest_ones_are_not() {
    assert_eq!(strays(false, false), [""; 0]);
    assert!(strays(true, false).contains(&"hits by the more accurate fighter".to_owned()));
    assert!(strays(false, true).contains(&"the enemy's choices of Wait".to_owned()));
}
