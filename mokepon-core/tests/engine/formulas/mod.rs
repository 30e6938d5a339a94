//! Expressions, stats of a game's own, limits on skills, blocks, and the moments of a turn.

mod arithmetic;
mod errors;
mod moments;
mod skills;
mod stats;
mod steps;

use mokepon_core::Side::{Enemy, Player};
use mokepon_core::*;

use crate::support::*;

/// Nothing in it rolls, and `damage 100%` deals 10.
const DOJO: &str = "
battle.terrains = path
stat.hp.default = 100
stat.energy.default = 10
stat.strength.default = 10
stat.defence.default = 50
stat.accuracy.default = 60
stat.dodge.default = 20
skill.trick.name = Trick
skill.trick.cost = 0
skill.idle.name = Idle
skill.idle.cost = 0
skill.jab.name = Jab
skill.jab.cost = 0
skill.jab.does = damage 100%
skill.jab.says = Hit for {damage}.
effect.mark.name = Mark
effect.mark.countdown = never
mokepon.0.name = Ann
mokepon.0.skills = Trick | Idle | Jab
mokepon.1.name = Bob
mokepon.1.type = FIRE
mokepon.1.skills = Trick | Idle | Jab
";

fn loader(overrides: &str) -> Loader {
    Loader::new(Source::new("dojo", DOJO)).patch(Source::new("test", overrides))
}

fn dojo(overrides: &str) -> Game {
    loader(overrides).load().unwrap_or_else(|error| panic!("{error}")).game
}

fn fight(overrides: &str) -> Fight {
    Fight::new(dojo(overrides), "Ann", "Bob", "path")
}

/// Ann and Bob against Bob and Ann.
fn team_fight(overrides: &str) -> Fight {
    Fight::new(dojo(overrides), "Ann,Bob", "Bob,Ann", "path")
}

fn hps(fight: &Fight) -> [u16; 2] {
    Side::BOTH.map(|side| fight.hp(side))
}

fn own(fight: &Fight, side: Side, stat: &str) -> i32 {
    fight.battle.fighter(side).own_stat(&fight.game, fight.game.own_stat(stat).unwrap())
}

/// Both fighters' hp after Ann has done these steps.
fn after(steps: &str) -> [u16; 2] {
    hps(fight(&format!("skill.trick.does = {steps}")).play("Trick"))
}

fn explained(fight: &Fight) -> String {
    let lines =
        Narrator::new(&fight.game, &fight.battle).explain(fight.last_events(), &fight.battle);
    lines.iter().map(|line| format!("{line}\n")).collect()
}
