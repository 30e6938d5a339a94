//! What no log shows: the terrain, the inventories, a tool's earlier wear, the turn limit, and members that are
//! not announced.

use std::borrow::Cow;

use mokepon_engine::battle::{Action, Battle, BySide, Inventory, Lineup, Outcome, Side};
use mokepon_rules::game::{
    self, Carried, Control, CreatureId, Game, ItemId, Step, TerrainId, Verb,
};
use mokepon_rules::limits;

use super::{Act, Flow, KnownBattle, Play, Visit};

/// The items that a side might have.
pub fn items(game: &Game, side: Side) -> &[ItemId] {
    let has_any = side == Side::Player || game.settings().enemy_items;
    if has_any { game.items_in_battle_order() } else { &[] }
}

/// Every way for a battle to begin, with each tool that each side might hold.
pub fn starts<'s>(
    game: &'s Game,
    lineup: &'s Lineup,
    enemy_may_hold: &dyn Fn(ItemId) -> bool,
) -> impl Iterator<Item = Outcome> + use<'s> {
    let holding = |tool: Option<ItemId>| {
        let mut inventory = Inventory::default();
        inventory.pack(game, tool.map(|item| Carried { item, count: 1 }).as_slice());
        inventory
    };
    let tools = game.items().filter(|&item| game[item].tool().is_some()).map(Some);
    let may_hold = |tool| game.settings().enemy_items && enemy_may_hold(tool);
    let mut pairs = Vec::new();
    for player in [None].into_iter().chain(tools.clone()) {
        let enemys = [None].into_iter().chain(tools.clone()).filter(|it| it.is_none_or(may_hold));
        pairs.extend(enemys.map(|enemy| BySide { player: holding(player), enemy: holding(enemy) }));
    }
    // Timed traits can roll before anyone acts.
    pairs.into_iter().flat_map(move |inventories| {
        Outcome::all(move |dice, events| {
            Battle::begin(game, lineup, inventories.clone(), limits::TURNS, dice, events)
        })
    })
}

/// What is worth a guess.
#[derive(Clone, Copy, Default)]
pub struct Unknowns {
    pub may_draw: bool,
    pub may_break: bool,
}

/// The battle as it may really have stood before an action, under each guess that could matter.
pub fn guesses<'b>(
    game: &Game,
    battle: &'b KnownBattle,
    (side, action): Act,
    Unknowns { may_draw, may_break }: Unknowns,
) -> Cow<'b, [KnownBattle]> {
    if needs_no_settling(battle) && !may_draw && !matches!(action, Action::Item(_)) {
        return std::slice::from_ref(battle).into();
    }
    let (mut battle, mut guesses) = (battle.clone(), Vec::new());
    settle(&mut battle);
    match (action, battle.inventory(side).equipped()) {
        (Action::Item(item), _) => stock(&mut battle, side, item, 1),
        (Action::Skill(skill), Some(tool)) if battle.may_act(game, side) => {
            // The tool may break on any hit, since it may have been worn before, and may be the last.
            let hits = most_hits(&game[skill].deed.steps);
            let seen = battle.inventory(side).wear(tool);
            let uses = game[tool].tool().map_or(0, |tool| tool.uses);
            for wear in (seen..uses).rev().take(if may_break { hits } else { 0 }) {
                for count in 1..=hits as u16 + 1 {
                    let mut guess = battle.clone();
                    guess.inventory_mut(side).put(tool, count, wear);
                    guesses.push(guess);
                }
            }
            battle.inventory_mut(side).put(tool, hits as u16 + 1, seen);
        }
        _ => {}
    }
    guesses.insert(0, battle);
    if may_draw {
        for index in 0..guesses.len() {
            let mut at_limit = guesses[index].clone();
            let turn = at_limit.turn();
            at_limit.set_max_turns(turn);
            guesses.push(at_limit);
        }
    }
    guesses.into()
}

/// The blows of one use of a skill that are worth a guess.
fn most_hits(steps: &[Step]) -> usize {
    const REPEATS: usize = 5;
    let is_hit = |step: &&Step| step.verb.is_harm() && !matches!(step.verb, Verb::Hurt(_));
    let repeats =
        steps.iter().any(|step| matches!(step.verb.control(), Some(Control::Repeat { .. })));
    steps.iter().filter(is_hit).count() * if repeats { REPEATS } else { 1 }
}

/// Whether two terrains make no difference to some creatures.
pub fn are_alike(game: &Game, [a, b]: [TerrainId; 2], members: &[CreatureId]) -> bool {
    let is_same = |id: CreatureId| {
        let starts_alike = |stat| game.first_value(id, stat, a) == game.first_value(id, stat, b);
        game[id].stats_on(a) == game[id].stats_on(b) && game.own_stats().all(starts_alike)
    };
    members.iter().copied().all(is_same)
        && !game.asks(|fact| [a, b].map(game::Fact::Terrain).contains(&fact))
}

/// Gives a side just so many of an item.
pub fn stock(battle: &mut KnownBattle, side: Side, item: ItemId, count: u16) {
    let wear = battle.inventory(side).wear(item);
    battle.inventory_mut(side).put(item, count, wear);
}

/// The same battle with an inventory that is full of what the enemy drops.
pub fn without_room_for_drop(game: &Game, battle: &KnownBattle) -> Option<KnownBattle> {
    let (item, mut full) = (game[battle.creatures().enemy].loot?.item, battle.clone());
    stock(&mut full, Side::Player, item, limits::ITEM_COUNT);
    Some(full)
}

impl KnownBattle {
    /// The ways in which an action would beat some sides, but for a member each that is yet to be
    /// seen. They leave a replacement to make, and nobody known to make it with.
    pub fn each_spared_way(&self, game: &Game, sides: &[Side], play: Play, visit: Visit) -> Flow {
        let mut larger = self.clone();
        if sides.iter().any(|&it| larger.add_member(game, it, self.creatures()[it]).is_none()) {
            return Flow::Continue(());
        }
        larger.each_way(game, play, &mut |chance, after, events| {
            sides.iter().for_each(|&side| after.truncate_bench(side, self.bench(side).count()));
            let are_beaten = sides.iter().all(|&side| after.fighter(side).hp() == 0);
            if are_beaten { visit(chance, after, events) } else { Flow::Continue(()) }
        })
    }
}

/// Forgets the last guesses, so that states which differ only in those merge.
pub fn settle(battle: &mut KnownBattle) {
    battle.set_max_turns(limits::TURNS);
    for side in Side::BOTH {
        battle.inventory(side).equipped().inspect(|&tool| stock(battle, side, tool, 1));
    }
}

/// Whether it has nothing that [`settle`] touches.
fn needs_no_settling(battle: &KnownBattle) -> bool {
    let has_tool = Side::BOTH.into_iter().any(|it| battle.inventory(it).equipped().is_some());
    battle.max_turns() == limits::TURNS && !has_tool
}
