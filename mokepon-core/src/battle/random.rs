//! The random policy, and the loop that plays a whole battle with it.

use super::{Action, Battle, Ending, Engine, Phase, Side, Sink};
use crate::dice::{Dice, Roll};
use crate::game::{Creature, Game, Hooks, SkillId};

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
        if self.has_teams() {
            return self.play_out_teams(game, dice, sink);
        }
        let [mut player, mut enemy] = [&self.fighters.player, &self.fighters.enemy]
            .map(|fighter| Prepared::new(&game[fighter.creature], fighter.energy()));
        let mut engine = Engine::new(game, self, dice, sink);
        // Each side has its own copy of the turn, which then need not ask whose it is.
        loop {
            engine.act_at_random(Side::Player, &mut player);
            engine.act_at_random(Side::Enemy, &mut enemy);
            if let Some(ending) = engine.battle.ending() {
                return ending;
            }
        }
    }

    /// Nothing can be looked up early where the fighters change.
    #[inline(never)]
    fn play_out_teams(
        &mut self,
        game: &Game,
        dice: &mut impl Dice,
        sink: &mut impl Sink,
    ) -> Ending {
        while let Some((side, action)) = self.to_act().zip(self.random_action(game, dice)) {
            Engine::new(game, self, dice, sink).act(side, action);
        }
        self.ending().expect("there is an action until the battle is over")
    }

    #[cold]
    fn usable_skills_out_of_line<'g>(&self, game: &'g Game) -> &'g [SkillId] {
        self.usable_skills(game)
    }
}

impl<D: Dice, S: Sink> Engine<'_, D, S> {
    #[inline(always)]
    fn act_at_random(&mut self, side: Side, prepared: &mut Prepared) {
        if !matches!(self.battle.phase, Phase::ToAct(next) if next == side) {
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
        self.act(side, action);
        *prepared = Prepared::new(prepared.creature, self.battle.fighters[side].energy());
    }
}

/// A side's affordable skills, looked up one action early, so that the processor does not wait for
/// them after each branch that it has mispredicted.
struct Prepared<'g> {
    creature: &'g Creature,
    energy: u16,
    affordable: &'g [SkillId],
}

impl<'g> Prepared<'g> {
    #[inline(always)]
    fn new(creature: &'g Creature, energy: u16) -> Self {
        Self { creature, energy, affordable: creature.affordable(energy) }
    }
}

#[inline(always)]
fn pick(skills: &[SkillId], dice: &mut impl Dice) -> Action {
    match skills {
        [] => Action::Pass,
        _ => Action::Skill(skills[dice.one_of(skills.len() as u32, Roll::Choice) as usize]),
    }
}
