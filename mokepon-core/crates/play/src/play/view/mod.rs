//! All that a player can see of a game, as plain data. It serialises as the protocol has it.

mod adventure;
mod battle;

pub use adventure::{AdventureView, MapView, MarkerView};
pub use battle::{BattleView, FighterView, MemberView, SkillView, TeamView};
