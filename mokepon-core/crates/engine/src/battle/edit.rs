//! Changes that no rule makes, for a battle that must follow something other than the rules.

use mokepon_rules::game::{CreatureId, Game, Stat, TeamPlace};

use super::{Battle, Inventory, Phase, Side};

#[doc(hidden)]
impl Battle {
    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn set_phase(&mut self, phase: Phase) {
        self.phase = phase;
    }

    pub fn set_time(&mut self, time: u64) {
        self.time = time;
    }

    /// Sets a stat of a side's fighter, in its range or not.
    pub fn set_stat(&mut self, side: Side, stat: Stat, value: u16) {
        self.fighters[side].stats[stat] = value;
    }

    /// Sets the hp of a member on a side's bench.
    pub fn set_benched_hp(&mut self, side: Side, place: TeamPlace, hp: u16) {
        let index = self.bench(side).position(|(its, _)| its == place);
        index.inspect(|&index| self.extras.benches.of_mut(side)[index].stats[Stat::Hp] = hp);
    }

    /// Adds a fresh member to a team, if there is room.
    pub fn add_member(
        &mut self,
        game: &Game,
        side: Side,
        creature: CreatureId,
    ) -> Option<TeamPlace> {
        let place = TeamPlace::numbered(self.team(side).count() + 1)?;
        self.extras.benches.seat(game, side, creature, self.terrain);
        Some(place)
    }

    /// Forgets a team's last members, none of whom may have come in.
    pub fn truncate_bench(&mut self, side: Side, size: usize) {
        self.extras.benches.truncate(side, size);
    }

    /// Whether a side has chosen in this turn of the speed clock.
    pub fn has_chosen(&self, side: Side) -> bool {
        self.extras.round.has_chosen[side]
    }

    pub fn set_chosen(&mut self, side: Side) {
        self.extras.round.has_chosen[side] = true;
    }

    pub fn inventory_mut(&mut self, side: Side) -> &mut Inventory {
        match side {
            Side::Player => &mut self.inventory,
            Side::Enemy => &mut self.extras.enemy_inventory,
        }
    }

    /// Moves the turn limit, which must not be before the current turn.
    pub fn set_max_turns(&mut self, max_turns: u32) {
        self.max_turns = max_turns;
    }
}
