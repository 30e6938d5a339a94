//! The random policy, and the loop that plays a whole battle with it.

use mokepon_rules::game::{Clock, Game, Hooks, Menu, Prevented, SkillId};

use super::{Action, Battle, BySide, Ending, Engine, Phase, Side, Sink};
use crate::dice::{Dice, Roll, SeededDice};

impl Battle {
    /// What the random policy does: any usable skill, evenly, and never an item or a switch. After
    /// a faint it picks any replacement, evenly. `None` once the battle is over.
    #[inline(always)]
    pub fn random_action(&self, game: &Game, dice: &mut (impl Dice + ?Sized)) -> Option<Action> {
        match self.phase {
            Phase::ToAct(side) => Some(pick(&self.skills_open_to(game, side), dice)),
            Phase::Replacing(side, _) => self.random_replacement(side, dice),
            Phase::Over(_) => None,
        }
    }

    #[cold]
    fn random_replacement(&self, side: Side, dice: &mut (impl Dice + ?Sized)) -> Option<Action> {
        let drawn = dice.one_of(self.reserves(side).count() as u32, Roll::Choice);
        self.reserves(side).nth(drawn as usize).map(Action::Switch)
    }

    /// The actions among which [`random_action`](Self::random_action) picks.
    #[doc(hidden)]
    pub fn random_actions<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Action> + 'a {
        self.legal_actions(game).take_while(|action| match action {
            Action::Skill(_) | Action::Pass => true,
            Action::Switch(_) => self.is_replacing(),
            Action::Item(_) => false,
        })
    }

    /// Plays to the end with the random policy on both sides.
    pub fn play_out(&mut self, game: &Game, dice: &mut impl Dice, sink: &mut impl Sink) -> Ending {
        while let Some(action) = self.random_action(game, dice) {
            self.act(game, action, dice, sink).expect("a random action is legal");
        }
        self.ending().expect("only a battle that is over has no action")
    }

    /// The same in a loop that batches spend their time in.
    #[inline(always)]
    pub(super) fn play_out_seeded(&mut self, game: &Game, dice: &mut SeededDice) -> Ending {
        loop {
            match (self.ending(), game.settings().clock, self.has_teams()) {
                (Some(ending), ..) => return ending,
                (_, Clock::Speed, _) if self.is_at_turns_start() => self.play_turns(game, dice),
                _ if game.is_elaborate() => self.act_at_random(game, dice),
                (_, Clock::Turns, false) if Hooks::COMMON.contains(self.hooks(game)) => {
                    self.play_out_pair::<{ Hooks::COMMON.bits() }, false>(game, dice)
                }
                (_, Clock::Turns, false) => {
                    self.play_out_pair::<{ Hooks::PLAIN.bits() }, false>(game, dice)
                }
                (_, Clock::Cooldown, false) => {
                    self.play_out_pair::<{ Hooks::PLAIN.bits() }, true>(game, dice)
                }
                (_, Clock::Speed, _) | (.., true) => self.act_at_random(game, dice),
            }
        }
    }

    /// The hooks that can come up in the rest of a random battle.
    #[inline(always)]
    fn hooks(&self, game: &Game) -> Hooks {
        let mut hooks = game.hooks;
        for side in Side::BOTH {
            hooks |= if self.fighters[side].block > 0 { Hooks::BLOCK } else { Hooks::empty() };
            hooks |= if self.tool(side).is_some() { Hooks::TOOL } else { Hooks::empty() };
        }
        hooks
    }

    /// Each clock, set of hooks and side has its own copy of the turn, which then need not ask.
    #[inline(never)]
    fn play_out_pair<const HOOKS: u32, const HAS_COOLDOWNS: bool>(
        &mut self,
        game: &Game,
        dice: &mut SeededDice,
    ) {
        let clock = if HAS_COOLDOWNS { Clock::Cooldown } else { Clock::Turns };
        if clock == Clock::Turns && self.phase == Phase::ToAct(Side::Enemy) {
            self.act_at_random(game, dice);
        }
        let [player, enemy] = Side::BOTH.map(|side| &game[self.fighters[side].creature].menu);
        let sink = &mut ();
        let mut engine = Engine::new(game, self, dice, sink).only::<HOOKS>();
        let mut goes_on = !engine.is_over();
        while goes_on {
            goes_on = engine.act_if_due(clock, Side::Player, player)
                && engine.act_if_due(clock, Side::Enemy, enemy);
        }
    }

    #[inline(always)]
    fn is_at_turns_start(&self) -> bool {
        self.phase == Phase::ToAct(Side::Player) && self.extras.round.is_empty()
    }

    /// Under the speed clock, until a fighter faints. No choice need be kept waiting.
    #[inline(never)]
    fn play_turns(&mut self, game: &Game, dice: &mut SeededDice) {
        let sink = &mut ();
        let mut engine = Engine::new(game, self, dice, sink);
        while engine.battle.phase == Phase::ToAct(Side::Player) {
            let player = pick(&engine.battle.skills_open_to(game, Side::Player), engine.dice);
            engine.dice.begin_action();
            let enemy = pick(&engine.battle.skills_open_to(game, Side::Enemy), engine.dice);
            engine.play_both(BySide { player, enemy }, engine.battle.speeds(game));
            engine.finish();
        }
    }

    #[inline(never)]
    fn act_at_random(&mut self, game: &Game, dice: &mut SeededDice) {
        if let Some((side, action)) = self.to_act().zip(self.random_action(game, dice)) {
            self.act_seeded(game, side, action, dice);
        }
    }
}

impl<const HOOKS: u32> Engine<'_, SeededDice, (), HOOKS> {
    /// Returns whether the battle goes on.
    #[inline(always)]
    fn act_if_due(&mut self, clock: Clock, side: Side, menu: &Menu) -> bool {
        if clock != Clock::Turns && self.battle.phase != Phase::ToAct(side) {
            return true;
        }
        let fighter = &self.battle.fighters[side];
        let is_held =
            self.has(side, Hooks::PREVENTS) && fighter.is_prevented(self.game, Prevented::Acting);
        let skills = if is_held { &[] } else { menu.affordable(fighter.energy()) };
        let action @ Action::Skill(_) = pick(skills, self.dice) else {
            self.battle.act_seeded(self.game, side, Action::Pass, self.dice);
            return !self.is_over();
        };
        self.take_turn(clock, side, action);
        let goes_on = !self.is_over();
        self.finish();
        goes_on
    }
}

#[inline(always)]
fn pick(skills: &[SkillId], dice: &mut (impl Dice + ?Sized)) -> Action {
    match skills {
        [] => Action::Pass,
        _ => Action::Skill(skills[dice.one_of(skills.len() as u32, Roll::Choice) as usize]),
    }
}
