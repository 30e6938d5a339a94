//! The knobs of a creature's speed, of which a log shows only who is faster.

use std::collections::BTreeSet;

use mokepon_rules::game::CreatureId;

use super::knob::{Bearing, Range};
use super::knobs::KnobList;

/// The speeds that are tried, in a game that has very many.
const MOST_SPEEDS: usize = 60;

impl KnobList<'_> {
    /// Each other creature's speed, and one in each gap between them, the nearest first.
    pub(super) fn speed_of_creature(&mut self, key: String, id: CreatureId) {
        let (game, own) = (self.game, self.game[id].speed());
        let others = game.creatures().filter(|&other| other != id).map(|other| game[other].speed());
        let mut marks: BTreeSet<u16> = others.chain([0]).collect();
        marks.extend(marks.last().map(|fastest| fastest + 20));
        let gaps = marks.iter().zip(marks.iter().skip(1)).map(|(low, high)| low.midpoint(*high));
        let all: BTreeSet<u16> =
            gaps.chain(marks.iter().copied()).filter(|&it| it != own).collect();
        let mut speeds: Vec<u16> =
            all.iter().copied().step_by(all.len().div_ceil(MOST_SPEEDS).max(1)).collect();
        speeds.sort_by_key(|speed| speed.abs_diff(own));
        self.number(&key, Bearing::Order);
        if let Some(Range::Number(unknown)) = self.knobs.last_mut().map(|knob| &mut knob.range)
            && unknown.key == key
        {
            unknown.hints = speeds.into_iter().map(i64::from).collect();
        }
    }
}
