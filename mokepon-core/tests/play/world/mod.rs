//! The overworld, on a small map of its own.

mod rules;
mod seed;

use std::collections::BTreeSet;

use mokepon_core::Setup;
use mokepon_core::rules::Point;
use mokepon_core::world::{Adventure, Move};
use mokepon_core::{Battle, Chooser, Game, Loader, Side, Source};

/// Nobody misses. Hero fells any other with one Bite, and any other needs ten for Hero.
const ARENA: &str = "
stat.energy.default = 50
stat.strength.default = 10
stat.accuracy.default = 100
stat.defence.default = 50
stat.dodge.default = 0
stat.hp.default = 20
mokepon.0.name = Hero
mokepon.0.hp = 100
mokepon.0.strength = 100
mokepon.0.skills = Bite | Wait
mokepon.1.name = Ember
mokepon.1.type = FIRE
mokepon.1.skills = Bite
mokepon.2.name = Cinder
mokepon.2.type = FIRE
mokepon.2.skills = Bite
mokepon.3.name = Spark
mokepon.3.type = LIGHTNING
mokepon.3.skills = Bite
map.tiles.0 = PFPP
map.tiles.1 = PBOP
map.player.startingPos = 0,0
map.exit.location = 3,1
";

const STRONG: &str = "map.mokeponStrong.0=1,0";
const AT_MARKER: Point = Point { x: 1, y: 0 };
const START: Point = Point { x: 0, y: 0 };

fn arena(changes: &[&str]) -> Game {
    let patch = Source::new("changes", changes.join("\n"));
    Loader::new(Source::new("arena", ARENA)).patch(patch).load().unwrap().game
}

fn box_at(at: &str) -> String {
    format!("map.items.0.type=HEALTH\nmap.items.0.location={at}")
}

struct Walk {
    game: Game,
    adventure: Adventure,
}

impl Walk {
    fn new(changes: &[&str]) -> Self {
        Self::of(arena(changes), "Hero", 0)
    }

    fn of(game: Game, player: &str, seed: u64) -> Self {
        let setup = Setup::default().player(game.creature(player).unwrap());
        Self { adventure: Adventure::start(&game, &setup, seed).unwrap(), game }
    }

    /// Makes the player's moves, with the enemy's answers, and returns the lines that they give.
    fn go(&mut self, moves: &str) -> Vec<String> {
        let Self { game, adventure } = self;
        let mut lines = Vec::new();
        for name in moves.split(", ") {
            let mut next = Some(adventure.move_named(game, name).unwrap());
            while let Some(chosen) = next.take() {
                let report = adventure.act(game, chosen).unwrap();
                lines.extend(report.lines(game).iter().map(ToString::to_string));
                if adventure.battle().and_then(Battle::to_act) == Some(Side::Enemy) {
                    next = adventure.choose(game, &mut Chooser::default()).unwrap().map(Move::Act);
                }
            }
        }
        lines
    }

    fn refusal(&mut self, name: &str) -> String {
        let (before, chosen) =
            (self.adventure.clone(), self.adventure.move_named(&self.game, name));
        let why = self.adventure.act(&self.game, chosen.unwrap()).unwrap_err();
        assert_eq!(self.adventure, before, "a refused move changes nothing");
        why.to_string()
    }

    fn count(&self, item: &str) -> u16 {
        self.adventure.inventory().count(self.game.item(item).unwrap())
    }

    fn enemy(&self) -> String {
        self.game[self.adventure.facing().unwrap()].name.clone()
    }

    /// The enemies that the marker to the right draws, entry after entry.
    fn draws(&mut self, entries: usize) -> Vec<String> {
        let draw = |_| {
            self.go("right");
            let enemy = self.enemy();
            self.go("run");
            enemy
        };
        (0..entries).map(draw).collect()
    }

    fn pool(&mut self) -> Vec<String> {
        BTreeSet::from_iter(self.draws(100)).into_iter().collect()
    }
}
