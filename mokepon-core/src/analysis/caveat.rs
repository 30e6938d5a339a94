use crate::battle::{BySide, Side};
use crate::policy::{Bot, Policy};

/// What a reader must know in order not to take these bots' results for more than they are.
pub(super) fn caveat(bots: &BySide<Bot>) -> Option<&'static str> {
    let is_out_of_place = |side: Side| {
        bots[side].built_in() == Some(Policy::Best)
            && bots[side.other()].built_in() != Some(Policy::Random)
    };
    let warning = "`best` is optimal only against `random`, so this is not the result of best play";
    Side::BOTH.into_iter().any(is_out_of_place).then_some(warning)
}
