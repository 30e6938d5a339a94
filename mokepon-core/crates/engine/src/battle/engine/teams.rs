//! The bench: switching, and replacing a fighter that has fainted.

use std::ops::ControlFlow::Continue;

use mokepon_rules::game::{Clock, TeamPlace};

use super::{Engine, Flow, ends_turn};
use crate::battle::{Event, Interruption, Phase, Side, Sink, Stage};
use crate::dice::Dice;

impl<D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'_, D, S, HOOKS> {
    #[cold]
    pub(super) fn tell_benches(&mut self) {
        for side in Side::BOTH {
            for (place, member) in self.battle.bench(side) {
                self.sink.emit(Event::Benched { side, place, creature: member.creature });
            }
        }
    }

    #[cold]
    pub(super) fn switch(&mut self, side: Side, place: TeamPlace) -> Flow {
        self.bring_in(side, place, false);
        Continue(())
    }

    /// After a faint, has the turn wait for a replacement, if the side has one.
    #[inline(always)]
    pub(super) fn interrupt(&mut self, stage: Stage, actor: Side) {
        if self.battle.has_teams() {
            self.ask_for_replacement(Interruption { stage, actor });
        }
    }

    #[cold]
    fn ask_for_replacement(&mut self, at: Interruption) {
        let Some(winner) = self.battle.ending().and_then(|ending| ending.winner()) else { return };
        let side = winner.other();
        if self.battle.reserves(side).next().is_some() {
            if side == Side::Enemy {
                self.collect_drop();
            }
            self.sink.emit(Event::Fainted { side });
            self.battle.phase = Phase::Replacing(side, at);
        }
    }

    /// Brings in the replacement, and goes on with the turn from where the faint stopped it.
    #[cold]
    pub(super) fn replace(&mut self, side: Side, place: TeamPlace, at: Interruption) {
        let (Interruption { stage, actor }, clock) = (at, self.game.settings().clock);
        self.dice.begin_action();
        self.bring_in(side, place, true);
        self.battle.phase = Phase::ToAct(actor);
        let mut flow = Continue(());
        match stage {
            // Whoever used the item has still to act, unless a newcomer must wait out its cooldown.
            Stage::Item if clock != Clock::Cooldown || side != actor => return,
            Stage::Item | Stage::Cooldown => return self.run_clock(actor),
            Stage::Action | Stage::AfterActing => {
                if stage == Stage::Action && side != actor {
                    flow = self.count_action(actor);
                }
                if flow.is_continue() && ends_turn(clock, actor) {
                    flow = self.end_turn(clock);
                }
            }
            Stage::TurnEnd => flow = self.next_turn(),
        }
        self.hand_on(clock, actor, flow);
    }

    fn bring_in(&mut self, side: Side, place: TeamPlace, replacement: bool) {
        let (game, battle) = (self.game, &mut *self.battle);
        let fighter = &mut battle.fighters[side];
        let from = fighter.creature;
        *fighter = fighter.benched(game, side, battle.terrain);
        battle.extras.benches.swap(side, fighter, place);
        if let Some(speeds) = &mut battle.extras.round.speeds {
            speeds[side] = fighter.speed(game);
        }
        let (to, time) = (fighter.creature, battle.time);
        self.sink.emit(Event::Switched { side, from, to, place, replacement, time });
        match game.settings().clock {
            Clock::Turns | Clock::Speed => {}
            Clock::Cooldown => self.restart_cooldown(side),
        }
    }
}
