//! A battle against itself, to learn from.

use std::num::{NonZeroU8, NonZeroU32};

use mokepon_engine::battle::{Action, Battle, Setup, Side};
use mokepon_engine::dice::{Dice, Roll};
use mokepon_rules::game::Game;
use smallvec::{SmallVec, smallvec};

use super::outlook::{Chances, FORKS, Outlook, Prospect, is_secret};
use crate::solver::Play;

/// What a win keeps of its worth with each action that it is put off, so that no side dawdles.
pub(super) const PATIENCE: f32 = 0.999;
/// The positions after which a practice battle is cut short, for each member of a team.
const LONGEST: usize = 100;

/// A position of a practice battle.
pub(super) struct Visited {
    pub battle: Battle,
    /// The side to act.
    pub side: Side,
    /// What was made of it, and of what comes next.
    pub judged: Chances,
    pub ahead: Chances,
    /// Whether curiosity took another action than the planned one.
    pub has_strayed: bool,
}

/// Drawn teams, and no turn limit.
pub(super) fn plain_setup(team_size: usize) -> Setup {
    let (team_size, max_turns) = (NonZeroU8::new(team_size as u8), Some(NonZeroU32::MAX));
    Setup { team_size, max_turns, ..Setup::default() }
}

pub(super) fn any_side(dice: &mut impl Dice) -> Side {
    Side::BOTH[dice.one_of(2, Roll::Other) as usize]
}

/// The sides that choose in a position, and so judge it with their own eyes.
pub(super) fn viewers(game: &Game, battle: &Battle) -> impl Iterator<Item = Side> {
    Side::BOTH.into_iter().filter(|&side| is_secret(game, battle) || battle.to_act() == Some(side))
}

impl Outlook<'_> {
    /// Plays until the battle ends or its work comes to `total`, with the `curiosity` of [`act`](Self::act).
    pub fn practise(
        &mut self,
        mut battle: Battle,
        curiosity: u64,
        total: u64,
        dice: &mut impl Dice,
    ) -> Vec<Visited> {
        self.evaluator.threats.turn_to(self.game, &battle);
        self.evaluator.work += self.evaluator.threats.work() + 1;
        let (game, mut moments, mut prospects) = (self.game, Vec::new(), Vec::new());
        while let Some(side) = battle.to_act()
            && moments.len() < LONGEST * battle.larger_team()
            && self.evaluator.work < total
        {
            let (before, judged) = (battle.clone(), self.judge(&battle));
            let mut ahead = self.weigh(&battle, side, &mut prospects);
            let mut draw = |play: Play| play.action(game, &battle, dice).expect("it has an action");
            let mut plan: SmallVec<[_; 2]> = smallvec![draw(Prospect::play(&prospects))];
            if is_secret(game, &battle) && !matches!(plan[0], Action::Item(_)) {
                plan.push(draw(Prospect::play(&self.evaluator.replies)));
                if self.manner.is_hasty {
                    ahead = self.expect(&battle, &plan, FORKS, Self::judge);
                }
            }
            let mut has_strayed = false;
            for planned in plan {
                let taken = self.act(&mut battle, planned, curiosity, dice);
                has_strayed |= taken != planned;
                // The other's choice is of no use once an item has changed the position.
                if matches!(taken, Action::Item(_)) {
                    break;
                }
            }
            // A choice is left waiting if curiosity took it in place of an item.
            if battle.has_waiting_choice() {
                battle = battle.as_seen().into_owned();
            }
            moments.push(Visited { battle: before, side, judged, ahead, has_strayed });
        }
        moments
    }

    /// Takes `planned`, or in so many of a hundred turns any action, to see what comes of that.
    fn act(
        &self,
        battle: &mut Battle,
        planned: Action,
        curiosity: u64,
        dice: &mut impl Dice,
    ) -> Action {
        let Some(side) = battle.to_act() else { return planned };
        let mut action = planned;
        if dice.chance(curiosity, 100, Roll::Other) {
            let ways = battle.legal_actions(self.game).count() as u32;
            action = battle
                .legal_actions(self.game)
                .nth(dice.one_of(ways, Roll::Other) as usize)
                .unwrap_or(planned);
        }
        battle.act_and_weigh(self.game, side, action, dice);
        action
    }
}
