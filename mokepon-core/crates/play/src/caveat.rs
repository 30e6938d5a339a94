use std::fmt;

use mokepon_bots::{Bot, Policy};
use mokepon_engine::battle::{BySide, Setup, Side};
use mokepon_rules::game::Game;
use serde::{Serialize, Serializer};

/// What a reader must know in order not to take a result for more than it is. It is shown, and
/// serialised, as one sentence with no full stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caveat {
    is_best_out_of_place: bool,
    has_idle_items: BySide<bool>,
}

impl Caveat {
    /// For these bots in any of these battles, if there is anything to say.
    pub fn of_bots<'g>(
        bots: &BySide<Bot>,
        battles: impl IntoIterator<Item = (&'g Game, &'g Setup)> + Clone,
    ) -> Option<Self> {
        let policies = BySide::from_fn(|side| bots[side].built_in());
        let is_out_of_place = |side: Side| {
            policies[side] == Some(Policy::Best) && policies[side.other()] != Some(Policy::Random)
        };
        let is_idle = |side| {
            policies[side] == Some(Policy::Random)
                && battles
                    .clone()
                    .into_iter()
                    .any(|(game, it)| it.may_have_items_to_use(game, side))
        };
        Self::new(Side::BOTH.into_iter().any(is_out_of_place), BySide::from_fn(is_idle))
    }

    /// For the sides that have items and a policy that never uses them.
    pub fn of_idle_items(sides: BySide<bool>) -> Option<Self> {
        Self::new(false, sides)
    }

    fn new(is_best_out_of_place: bool, has_idle_items: BySide<bool>) -> Option<Self> {
        (is_best_out_of_place || has_idle_items.player || has_idle_items.enemy)
            .then_some(Self { is_best_out_of_place, has_idle_items })
    }
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let best = self.is_best_out_of_place.then(|| {
            "`best` is optimal only against `random`, so this is not the result of best play".into()
        });
        let whose = match (self.has_idle_items.player, self.has_idle_items.enemy) {
            (true, true) => Some("both sides'"),
            (true, false) => Some("the player's"),
            (false, true) => Some("the enemy's"),
            (false, false) => None,
        };
        let items = whose.map(|whose| {
            format!("`random` leaves {whose} items unused; any other policy uses them")
        });
        f.write_str(&best.into_iter().chain(items).collect::<Vec<String>>().join(", and "))
    }
}

impl Serialize for Caveat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
