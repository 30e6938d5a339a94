//! What happens when a move is made.

use std::mem;

use mokepon_engine::battle::{Battle, BySide, Ending, Inventory, Lineup, Side};
use mokepon_engine::dice::{Dice, Roll, SeededDice};
use mokepon_rules::game::{Affinity, CreatureId, Direction, Game, Marker, Point};

use super::{
    Activity, Adventure, Conclusion, Fight, Move, MoveError, MoveReport, Relay, WorldEvent,
};

type Events = Vec<WorldEvent>;

impl Adventure {
    /// Makes a move, with all that follows before anyone must choose again. A refused move
    /// changes nothing.
    pub fn act(&mut self, game: &Game, chosen: Move) -> Result<MoveReport, MoveError> {
        self.check(game, chosen)?;
        let mut events = Events::new();
        match (chosen, &mut self.stage) {
            (Move::Step(direction), _) => self.step(game, direction, &mut events),
            (Move::Fight, &mut Activity::Facing { from, enemy }) => {
                self.begin_battle(game, from, enemy, &mut events);
            }
            (Move::Run, &mut Activity::Facing { from, enemy }) => {
                self.run(from, enemy, &mut events)
            }
            (Move::Act(action), Activity::Fighting(fight)) => {
                fight.battle.act(game, action, &mut fight.dice, &mut Relay(&mut events))?;
            }
            _ => {}
        }
        let mut battle = None;
        if let Activity::Fighting(fight) = &self.stage {
            let (from, battle) = (fight.from, battle.insert(fight.battle.clone()));
            if chosen == Move::Run || battle.ending().is_some() {
                self.leave_battle(game, from, battle, &mut events);
            }
        }
        Ok(MoveReport::new(self.player, events, battle))
    }

    fn step(&mut self, game: &Game, direction: Direction, events: &mut Events) {
        let Some(to) = self.map(game).step(self.position, direction) else { return };
        let from = mem::replace(&mut self.position, to);
        events.push(WorldEvent::Moved { direction, to, terrain: self.terrain(game) });
        match self.marker(game, to) {
            Some(marker) => self.encounter(game, from, marker, events),
            None => self.take_tile(game, events),
        }
    }

    fn encounter(&mut self, game: &Game, from: Point, marker: Marker, events: &mut Events) {
        let terrain = self.terrain(game);
        let mut pool: Vec<CreatureId> = match marker {
            Marker::Random => Vec::new(),
            Marker::Strong => game.creatures_with(Affinity::Advantage, terrain).collect(),
            Marker::Weak => game.creatures_with(Affinity::Disadvantage, terrain).collect(),
        };
        if pool.is_empty() {
            pool.extend(game.creatures());
        }
        self.encounters = self.encounters.wrapping_add(1);
        let enemy = pool[self.dice().one_of(pool.len() as u32, Roll::Enemy) as usize];
        let affinity = |creature: CreatureId| game.affinity(creature, terrain);
        let affinity = BySide { player: affinity(self.player), enemy: affinity(enemy) };
        events.push(WorldEvent::Encountered { creature: enemy, marker, terrain, affinity });
        self.stage = Activity::Facing { from, enemy };
    }

    /// The dice of the latest encounter.
    fn dice(&self) -> SeededDice {
        SeededDice::new(self.seed, self.encounters.wrapping_sub(1).into())
    }

    fn begin_battle(&mut self, game: &Game, from: Point, enemy: CreatureId, events: &mut Events) {
        let (creatures, terrain) = (BySide { player: self.player, enemy }, self.terrain(game));
        let (inventory, mut dice) = (mem::take(&mut self.inventory), self.dice());
        let lineup = Lineup::pair(creatures, terrain);
        let mut inventories = BySide { player: inventory, enemy: Inventory::default() };
        if game.settings().enemy_items {
            lineup.pack(game, Side::Enemy, &mut inventories.enemy);
        }
        let battle = Battle::begin(
            game,
            &lineup,
            inventories,
            self.max_turns,
            &mut dice,
            &mut Relay(events),
        );
        self.stage = Activity::Fighting(Box::new(Fight { from, battle, dice }));
    }

    fn leave_battle(&mut self, game: &Game, from: Point, battle: &Battle, events: &mut Events) {
        let enemy = battle.creatures().enemy;
        self.inventory = battle.inventory(Side::Player).clone();
        match battle.ending() {
            Some(Ending::Win) => {
                let at = self.position;
                self.beaten.insert(at);
                events.push(WorldEvent::Beat { creature: enemy, at, wins: self.wins() });
                self.stage = Activity::Walking;
                self.take_tile(game, events);
            }
            Some(Ending::Loss) => {
                events.push(WorldEvent::GameOver {});
                self.stage = Activity::Over(Conclusion::GameOver);
            }
            Some(Ending::Draw) | None => self.run(from, enemy, events),
        }
    }

    fn run(&mut self, to: Point, enemy: CreatureId, events: &mut Events) {
        events.push(WorldEvent::RanAway { creature: enemy, to });
        (self.position, self.stage) = (to, Activity::Walking);
    }

    /// With no enemy in the way: the box, then the exit.
    fn take_tile(&mut self, game: &Game, events: &mut Events) {
        let at = self.position;
        if let Some(item) = self.boxed_item(game, at) {
            events.push(match self.inventory.add(item, 1) {
                Ok(()) => {
                    self.opened.insert(at);
                    WorldEvent::PickedUp { item, at, count: self.inventory.count(item) }
                }
                Err(_) => WorldEvent::BoxLeft { item, at },
            });
        }
        if at == self.map(game).exit {
            events.push(WorldEvent::Finished { wins: self.wins() });
            self.stage = Activity::Over(Conclusion::Finished);
        }
    }
}
