//! What a reader must know in order not to take a result for more than it is, as one sentence with
//! no full stop.

use mokepon_bots::{Bot, Policy};
use mokepon_engine::battle::{BySide, Setup, Side};
use mokepon_rules::game::Game;

/// For these bots in any of these battles, if there is anything to say.
pub fn of_bots(bots: &BySide<Bot>, battles: &[(&Game, &Setup)]) -> Option<String> {
    let is_random = |side: Side| bots[side].built_in() == Some(Policy::Random);
    let has_items = |side| battles.iter().any(|(game, it)| it.may_have_items_to_use(game, side));
    of_idle_items(BySide::from_fn(|side| is_random(side) && has_items(side)))
}

/// For the sides that have items and a policy that never uses them.
pub fn of_idle_items(sides: BySide<bool>) -> Option<String> {
    let whose = match (sides.player, sides.enemy) {
        (true, true) => "both sides'",
        (true, false) => "the player's",
        (false, true) => "the enemy's",
        (false, false) => return None,
    };
    Some(format!("`random` leaves {whose} items unused; any other policy uses them"))
}
