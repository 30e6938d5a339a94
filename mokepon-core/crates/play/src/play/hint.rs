//! Each action's chance of winning, for whoever is playing.

use std::fmt;

use mokepon_bots::Advisor;
use mokepon_engine::battle::{Action, Battle};
use mokepon_engine::runner::{Cancelled, Runner};
use mokepon_rules::game::Game;
use serde::Serialize;

use super::Session;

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

impl Session {
    /// A hint for the side to act. An opponent that is no bot is taken to play at random.
    pub fn hint(&mut self, game: &Game, runner: &dyn Runner) -> Result<HintReport, HintError> {
        let now = self.recorder();
        let (battle, side) = now.battle().cloned().zip(now.to_act()).ok_or(HintError::NoBattle)?;
        let opponent = now.record().policies()[side.other()].unwrap_or_default();
        let advisor = self.advisors[side].get_or_insert_with(|| Advisor::new(opponent));
        HintReport::new(game, &battle, advisor, runner)
    }
}

impl HintReport {
    /// One of its chances, to as many places as it deserves.
    pub fn percent(&self, chance: &ActionChance) -> String {
        format!("{:.*}%", usize::from(self.exact), 100.0 * chance.win)
    }

    pub(super) fn new(
        game: &Game,
        battle: &Battle,
        advisor: &mut Advisor,
        runner: &dyn Runner,
    ) -> Result<Self, HintError> {
        let hint = advisor.hint_on(game, battle, runner)?.zip(battle.to_act());
        let (mut hint, side) = hint.ok_or(HintError::NoBattle)?;
        hint.chances.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let named = |(action, win): (Action, f64)| {
            let label = battle.action_name(game, side, action).into();
            ActionChance { action: action.name(game).to_owned(), label, win }
        };
        Ok(Self { exact: hint.exact, chances: hint.chances.into_iter().map(named).collect() })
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
