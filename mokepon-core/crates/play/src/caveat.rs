//! What a reader must know in order not to take a result for more than it is, as one sentence with
//! no full stop.

use mokepon_bots::{Bot, Policy};
use mokepon_engine::battle::{BySide, Setup, Side};
use mokepon_rules::game::Game;

/// For these bots in any of these battles, if there is anything to say.
pub fn of_bots(bots: &BySide<Bot>, battles: &[(&Game, &Setup)]) -> Option<String> {
    let is = |side: Side, policy| bots[side].built_in() == Some(policy);
    let is_out_of_place = |side: Side| is(side, Policy::Best) && !is(side.other(), Policy::Random);
    let best = Side::BOTH.into_iter().any(is_out_of_place).then(|| {
        "`best` is optimal only against `random`, so this is not the result of best play".into()
    });
    let has_items = |side| battles.iter().any(|(game, it)| it.may_have_items_to_use(game, side));
    let items = of_idle_items(BySide::from_fn(|side| is(side, Policy::Random) && has_items(side)));
    best.into_iter().chain(items).reduce(|best, items| format!("{best}, and {items}"))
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
