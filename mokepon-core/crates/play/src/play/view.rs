//! All that a player can see of a game. It is for serde, and the manual's page on the protocol
//! covers each field.

use std::collections::BTreeSet;

use mokepon_engine::battle::{Battle, BySide, FighterState, Side, StackState};
use mokepon_rules::game::{Clock, Game, Map, Marker, Point, SkillId, Stat, TeamPlace, Tile};
use serde::{Serialize, Serializer};

use crate::world::Adventure;

/// A battle's [state](Battle::state), whose fighters have their maximums and their skills.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BattleView<'g> {
    terrain: String,
    turn: u32,
    max_turns: u32,
    time: u64,
    to_act: Option<Side>,
    fighters: BySide<FighterView<'g>>,
    inventory: Vec<StackState>,
    equipped: Option<String>,
    enemy_inventory: Vec<StackState>,
    enemy_equipped: Option<String>,
    teams: Option<BySide<TeamView<'g>>>,
    replacing: bool,
    choosing_again: bool,
}

/// A fighter, with what a menu shows of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct FighterView<'g> {
    #[serde(flatten)]
    state: FighterState,
    max_hp: u16,
    max_energy: u16,
    skills: Vec<SkillView<'g>>,
    types: Vec<&'g str>,
    speed: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct SkillView<'g> {
    name: &'g str,
    cost: i16,
    hit_chance: f64,
    damage: u32,
    #[serde(rename = "type")]
    skill_type: Option<&'g str>,
    priority: i8,
    effectiveness: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct TeamView<'g> {
    place: TeamPlace,
    bench: Vec<MemberView<'g>>,
}

/// A member on the bench, with what its skills would do to the present foe.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct MemberView<'g> {
    place: TeamPlace,
    #[serde(flatten)]
    fighter: FighterView<'g>,
}

impl<'g> BattleView<'g> {
    /// The battle as it stands, without a choice that is waiting.
    pub fn new(game: &'g Game, battle: &Battle) -> Self {
        let battle = &*battle.as_seen();
        let state = battle.state(game);
        let team = |side, bench: &[FighterState]| {
            let member = |((place, _), state): (_, &FighterState)| {
                let fighter =
                    FighterView::new(game, &battle.with_in_front(side, place), side, state.clone());
                MemberView { place, fighter }
            };
            TeamView {
                place: battle.place(side),
                bench: battle.bench(side).zip(bench).map(member).collect(),
            }
        };
        Self {
            terrain: state.terrain,
            turn: state.turn,
            max_turns: state.max_turns,
            time: state.time,
            to_act: state.to_act,
            fighters: BySide::from_fn(|side| {
                FighterView::new(game, battle, side, state.fighters[side].clone())
            }),
            inventory: state.inventory,
            equipped: state.equipped,
            enemy_inventory: state.enemy_inventory,
            enemy_equipped: state.enemy_equipped,
            teams: state.teams.map(|teams| BySide::from_fn(|side| team(side, &teams[side].bench))),
            replacing: battle.is_replacing(),
            choosing_again: battle.is_choosing_again(),
        }
    }
}

impl<'g> FighterView<'g> {
    fn new(game: &'g Game, battle: &Battle, side: Side, state: FighterState) -> Self {
        let (fighter, foe) = (battle.fighter(side), battle.creatures()[side.other()]);
        let skill = |&id: &SkillId| {
            let (preview, skill) = (battle.preview(game, side, id), &game[id]);
            SkillView {
                name: &skill.name,
                cost: skill.cost,
                hit_chance: preview.hit_chance,
                damage: preview.damage,
                skill_type: skill.skill_type.map(|id| &*game[id].name),
                priority: skill.priority,
                effectiveness: game.effectiveness(id, foe).to_f64(),
            }
        };
        let creature = &game[fighter.creature()];
        Self {
            state,
            max_hp: fighter.max(game, Stat::Hp),
            max_energy: fighter.max(game, Stat::Energy),
            skills: creature.skills.iter().map(skill).collect(),
            types: creature.types.iter().map(|&id| &*game[id].name).collect(),
            speed: (game.settings().clock == Clock::Speed).then(|| battle.speeds(game)[side]),
        }
    }
}

/// An adventure, without its dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct AdventureView<'g> {
    player: String,
    position: Point,
    terrain: &'g str,
    facing: Option<&'g str>,
    wins: u32,
    inventory: Vec<StackState>,
    equipped: Option<String>,
    beaten: BTreeSet<Point>,
    opened: BTreeSet<Point>,
}

impl<'g> AdventureView<'g> {
    /// The adventure as it stands.
    pub fn new(game: &'g Game, adventure: &Adventure) -> Self {
        let state = adventure.state(game);
        Self {
            player: state.player,
            position: state.position,
            terrain: &game[adventure.terrain(game)].name,
            facing: adventure.facing().map(|enemy| game[enemy].name.as_str()),
            wins: adventure.wins(),
            inventory: state.inventory,
            equipped: state.equipped,
            beaten: state.beaten,
            opened: state.opened,
        }
    }
}

/// A map before anyone walked it. What a box holds is left out, since a person cannot see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MapView<'g> {
    rows: Vec<String>,
    #[serde(serialize_with = "as_object")]
    terrains: Vec<(char, &'g str)>,
    start: Point,
    exit: Point,
    markers: Vec<MarkerView>,
    boxes: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
struct MarkerView {
    at: Point,
    kind: Marker,
}

impl<'g> MapView<'g> {
    /// `map` must be the game's.
    pub fn new(game: &'g Game, map: &Map) -> Self {
        let letter = |x, y| match map.tile(Point { x, y })? {
            Tile::Ground(terrain) => game[terrain].tile,
            Tile::Impassable(letter) => Some(letter),
        };
        let row = |y| (0..map.width).filter_map(|x| letter(x, y)).collect();
        let terrains = game.terrains().map(|id| &game[id]);
        Self {
            rows: (0..map.height).map(row).collect(),
            terrains: terrains.filter_map(|it| Some((it.tile?, it.name.as_str()))).collect(),
            start: map.start,
            exit: map.exit,
            markers: map.markers.iter().map(|(&at, &kind)| MarkerView { at, kind }).collect(),
            boxes: map.boxes.keys().copied().collect(),
        }
    }
}

fn as_object<S: Serializer>(pairs: &[(char, &str)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().copied())
}
