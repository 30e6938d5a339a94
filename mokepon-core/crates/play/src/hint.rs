//! Each action's chance of winning, for whoever is playing.

use std::fmt;

use mokepon_bots::Advisor;
use mokepon_engine::battle::{Action, Battle, BySide};
use mokepon_engine::runner::{Cancelled, Runner};
use mokepon_rules::game::Game;
use serde::Serialize;

use crate::chooser::Seats;

/// The chances of the side to act. `Display` gives them as a sentence.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HintReport {
    /// If so, they are exact, with best play afterwards. If not, they are estimates, with strong
    /// play afterwards.
    pub exact: bool,
    /// The best action first.
    pub chances: Vec<ActionChance>,
}

/// One action of a hint.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ActionChance {
    /// Its name.
    pub action: String,
    /// Its name for people, in which a switch names the member.
    #[serde(skip)]
    pub label: String,
    /// The chance of winning after it, from 0 to 1.
    pub win: f64,
}

/// Why there is no hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HintError {
    /// No battle is going on.
    #[error("hints are for battles")]
    NoBattle,
    /// The runner stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Gives hints to either side. Keep one, since it answers at once when it has solved a battle.
#[derive(Clone, Debug, Default)]
pub struct Hints(BySide<Option<Advisor>>);

impl Hints {
    /// A hint for the side to act. An opponent that is no bot is taken to play at random.
    pub fn give(
        &mut self,
        game: &Game,
        battle: &Battle,
        seats: &Seats,
        runner: &dyn Runner,
    ) -> Result<HintReport, HintError> {
        let side = battle.to_act().ok_or(HintError::NoBattle)?;
        let opponent = seats[side.other()].policy().unwrap_or_default();
        self.0[side].take_if(|advisor| advisor.opponent() != opponent);
        let advisor = self.0[side].get_or_insert_with(|| Advisor::new(opponent));
        let mut hint = advisor.hint(game, battle, runner)?.ok_or(HintError::NoBattle)?;
        hint.chances.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let named = |(action, win): (Action, f64)| {
            let label = battle.action_name(game, side, action).into();
            ActionChance { action: action.name(game).to_owned(), label, win }
        };
        Ok(HintReport { exact: hint.exact, chances: hint.chances.into_iter().map(named).collect() })
    }
}

impl HintReport {
    /// One of its chances, to as many places as it deserves.
    pub fn percent(&self, chance: &ActionChance) -> String {
        format!("{:.*}%", usize::from(self.exact), 100.0 * chance.win)
    }
}

impl fmt::Display for HintReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = match self.exact {
            true => "exact, with best play after it",
            false => "estimated, with strong play after it",
        };
        let chance = |it: &ActionChance| format!("{} {}", it.label, self.percent(it));
        let chances: Vec<String> = self.chances.iter().map(chance).collect();
        write!(f, "Chance of winning: {} ({how}).", chances.join(", "))
    }
}
