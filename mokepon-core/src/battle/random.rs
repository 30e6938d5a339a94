//! The random policy, and the loop that plays a whole battle with it.

use super::{Action, Battle, Ending, Engine, Phase, Side, Sink};
use crate::dice::{Dice, Roll};
use crate::game::{Clock, Game, Hooks, Menu, SkillId};

impl Battle {
    /// What the random policy does: any usable skill, evenly, and never an item or a switch. After
    /// a faint it picks any replacement, evenly. `None` once the battle is over.
    #[inline]
    pub fn random_action(&self, game: &Game, dice: &mut impl Dice) -> Option<Action> {
        match self.phase {
            Phase::ToAct(side) => Some(pick(self.fighters[side].usable_skills(game), dice)),
            Phase::Replacing(side, _) => {
                let drawn = dice.one_of(self.reserves(side).count() as u32, Roll::Choice);
                self.reserves(side).nth(drawn as usize).map(Action::Switch)
            }
            Phase::Over(_) => None,
        }
    }

    /// The actions among which [`random_action`](Self::random_action) picks.
    pub(crate) fn random_actions<'a>(
        &'a self,
        game: &'a Game,
    ) -> impl Iterator<Item = Action> + 'a {
        self.legal_actions(game).take_while(|action| match action {
            Action::Skill(_) | Action::Pass => true,
            Action::Switch(_) => self.is_replacing(),
            Action::Item(_) => false,
        })
    }

    /// Plays to the end with the random policy on both sides.
    #[inline]
    pub fn play_out(&mut self, game: &Game, dice: &mut impl Dice, sink: &mut impl Sink) -> Ending {
        loop {
            match (self.ending(), game.settings().clock, self.has_teams()) {
                (Some(ending), ..) => return ending,
                (_, Clock::Turns, false) => self.play_out_pair(Clock::Turns, game, dice, sink),
                (_, Clock::Cooldown, false) => {
                    self.play_out_pair(Clock::Cooldown, game, dice, sink)
                }
                (_, Clock::Speed, _) | (.., true) => self.act_at_random(game, dice, sink),
            }
        }
    }

    /// Each clock and each side has its own copy of the turn, which then need not ask which it is.
    #[inline(always)]
    fn play_out_pair(
        &mut self,
        clock: Clock,
        game: &Game,
        dice: &mut impl Dice,
        sink: &mut impl Sink,
    ) {
        if clock == Clock::Turns && self.phase == Phase::ToAct(Side::Enemy) {
            self.act_at_random(game, dice, sink);
        }
        let [mut player, mut enemy] = [&self.fighters.player, &self.fighters.enemy]
            .map(|fighter| Prepared::new(&game[fighter.creature].menu, fighter.energy()));
        let mut engine = Engine::new(game, self, dice, sink);
        while !engine.is_over() {
            engine.act_if_due(clock, Side::Player, &mut player);
            if !engine.is_over() {
                engine.act_if_due(clock, Side::Enemy, &mut enemy);
            }
        }
    }

    #[inline(never)]
    fn act_at_random(&mut self, game: &Game, dice: &mut impl Dice, sink: &mut impl Sink) {
        if let Some((side, action)) = self.to_act().zip(self.random_action(game, dice)) {
            Engine::new(game, self, dice, sink).act(side, action);
        }
    }

    #[cold]
    fn usable_skills_out_of_line<'g>(&self, game: &'g Game) -> &'g [SkillId] {
        self.usable_skills(game)
    }
}

impl<D: Dice, S: Sink> Engine<'_, D, S> {
    #[inline(always)]
    fn act_if_due(&mut self, clock: Clock, side: Side, prepared: &mut Prepared) {
        if clock != Clock::Turns && self.battle.phase != Phase::ToAct(side) {
            return;
        }
        let fighter = &self.battle.fighters[side];
        let is_prepared = fighter.energy() == prepared.energy && !fighter.has(Hooks::PREVENTS);
        let skills = if is_prepared {
            prepared.affordable
        } else {
            self.battle.usable_skills_out_of_line(self.game)
        };
        let action = pick(skills, self.dice);
        self.take_turn(clock, side, action);
        self.finish();
        *prepared = Prepared::new(prepared.menu, self.battle.fighters[side].energy());
    }
}

/// A side's affordable skills, looked up one action early, so that the processor does not wait for
/// them after each branch that it has mispredicted.
struct Prepared<'g> {
    menu: &'g Menu,
    energy: u16,
    affordable: &'g [SkillId],
}

impl<'g> Prepared<'g> {
    #[inline(always)]
    fn new(menu: &'g Menu, energy: u16) -> Self {
        Self { menu, energy, affordable: menu.affordable(energy) }
    }
}

#[inline(always)]
fn pick(skills: &[SkillId], dice: &mut impl Dice) -> Action {
    match skills {
        [] => Action::Pass,
        _ => Action::Skill(skills[dice.one_of(skills.len() as u32, Roll::Choice) as usize]),
    }
}
