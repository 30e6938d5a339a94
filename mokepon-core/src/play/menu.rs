//! The numbered choices of a battle.

use super::Session;
use crate::battle::{Action, Preview, Side};
use crate::game::Game;
use crate::world::{Move, MoveError};

/// One numbered choice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MenuEntry {
    /// From 1. A skill or item keeps its number for the whole battle.
    pub number: usize,
    /// The move.
    pub choice: Move,
    /// Why it cannot be made now, if it cannot.
    pub refusal: Option<MoveError>,
    /// What it would do, if it is a skill.
    pub preview: Option<Preview>,
    /// What it does, in a few words.
    pub description: String,
}

impl Session {
    /// The choices of the side to act: its skills, the player's items, and then running and passing
    /// where those are allowed. It is empty outside a battle.
    pub fn menu(&self, game: &Game) -> Vec<MenuEntry> {
        let now = self.recorder();
        let Some((battle, side)) = now.battle().zip(now.to_act()) else { return Vec::new() };
        let entry = |(number, choice)| {
            let (preview, description) = match choice {
                Move::Act(Action::Skill(skill)) => {
                    (Some(battle.preview(game, side, skill)), game.describe_skill(skill))
                }
                Move::Act(Action::Item(item)) => (None, game.describe_item(item)),
                Move::Act(Action::Pass) => (None, "no skill can be used".to_owned()),
                Move::Act(Action::Switch(_)) => (None, String::new()),
                Move::Run => (None, "step back; the enemy's marker stays".to_owned()),
                Move::Step(_) | Move::Fight => (None, String::new()),
            };
            MenuEntry {
                number,
                choice,
                refusal: now.check(game, choice).err(),
                preview,
                description,
            }
        };
        (1..).zip(self.numbered_moves(game)).map(entry).collect()
    }

    /// What cannot be used is there too, so that numbers never shift.
    pub(super) fn numbered_moves(&self, game: &Game) -> Vec<Move> {
        let now = self.recorder();
        let Some((battle, side)) = now.battle().zip(now.to_act()) else { return Vec::new() };
        let skills = game[battle.creatures()[side]].skills.iter().copied().map(Action::Skill);
        let items = if side == Side::Player { game.items_in_battle_order() } else { &[] };
        let rest = [Move::Run, Action::Pass.into()].into_iter();
        let actions = skills.chain(items.iter().copied().map(Action::Item)).map(Move::Act);
        actions.chain(rest.filter(|&other| now.check(game, other).is_ok())).collect()
    }
}
