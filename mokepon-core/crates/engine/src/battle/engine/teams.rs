//! The bench: switching, and replacing a fighter that has fainted.

use std::ops::ControlFlow::Continue;

use mokepon_rules::game::{Clock, Hooks, TeamPlace, Trigger};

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
        if self.is_elaborate() {
            self.leave(side);
        }
        self.bring_in(side, place, false);
        self.enter(side);
        self.unless_fainted(Stage::AfterActing)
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
        if !self.is_over() || !self.someone_has_fainted() {
            return;
        }
        self.battle.phase = match self.battle.after_faints() {
            Ok(side) => {
                if side == Side::Enemy {
                    self.collect_drop();
                }
                self.sink.emit(Event::Fainted { side });
                Phase::Replacing(side, at)
            }
            Err(ending) => Phase::Over(ending),
        };
    }

    /// Brings in the replacement, and goes on with the turn from where the faint stopped it.
    #[cold]
    pub(super) fn replace(&mut self, side: Side, place: TeamPlace, at: Interruption) {
        let (Interruption { stage, actor }, clock) = (at, self.game.settings().clock);
        self.dice.begin_action();
        self.bring_in(side, place, true);
        self.battle.phase = Phase::ToAct(actor);
        if self.is_elaborate() {
            self.enter(side);
            self.settle();
            if self.is_over() {
                // Both had fainted, or the entrance has felled one. A newcomer has no action to count.
                let has_left = stage == Stage::Action && side == actor;
                return self.interrupt(if has_left { Stage::AfterActing } else { stage }, actor);
            }
        }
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

    fn enter(&mut self, side: Side) {
        if self.has(side, Hooks::ON_ENTER) {
            self.fire(side, Trigger::Enter, None);
        }
    }

    fn bring_in(&mut self, side: Side, place: TeamPlace, replacement: bool) {
        let (game, battle) = (self.game, &mut *self.battle);
        let fighter = &mut battle.fighters[side];
        let from = fighter.creature;
        let leaver = std::mem::replace(fighter, fighter.benched(game, side, battle.terrain));
        battle.extras.benches.swap(side, fighter, place);
        if game.is_elaborate() {
            fighter.inherit(game, &leaver);
        }
        let (to, time) = (fighter.creature, battle.time);
        if let Some(mut speeds) = battle.extras.round.speeds {
            speeds[side] = battle.speed_of(game, side, &battle.fighters[side]);
            battle.extras.round.speeds = Some(speeds);
        }
        self.sink.emit(Event::Switched { side, from, to, place, replacement, time });
        match game.settings().clock {
            Clock::Turns | Clock::Speed => {}
            Clock::Cooldown => self.restart_cooldown(side),
        }
    }
}
