//! Checks plain-text logs without their seeds, by matching them against the engine's own outcomes.
//!
//! ```
//! use mokepon_core::replay::{Checker, LogReader, Verdict};
//! # let game = mokepon_core::Game::classic();
//! let log = "Player chose Owlet. Began a fight against enemy Impike!
//!            Player's Owlet used Bite!
//!            Hit Impike for 48 damage!";
//! for battle in LogReader::read(&game, log.as_bytes())? {
//!     let report = Checker::new(&game).check(&battle?);
//!     assert_eq!(report.verdict, Verdict::Unfinished);
//!     assert_eq!(report.terrains.len(), 3); // Impike is neither strong nor weak here
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod fault;
mod hidden;
mod house_rules;
mod lines;
mod phrases;
mod rates;
mod reader;
mod reasons;
mod report;
mod search;
mod slip;

pub use fault::{Fault, FaultKind};
use house_rules::HouseRules;
pub use lines::ReadError;
pub use rates::{Rates, Stray};
pub use reader::{LogReader, LoggedBattle, Unusable};
pub use report::{Report, Verdict};
use search::{Finding, Search};

use crate::game::{Game, TerrainId};

/// Checks logged battles against one game's rules. Keep it for many, since it keeps the house rules.
#[derive(Debug)]
pub struct Checker<'g> {
    game: &'g Game,
    terrain: Option<TerrainId>,
    max_states: usize,
    house_rules: HouseRules,
}

impl<'g> Checker<'g> {
    /// How many candidate states are carried at one line, unless [`max_states`](Self::max_states) says.
    pub const MAX_STATES: usize = 5_000;

    /// A checker that tries every terrain.
    pub fn new(game: &'g Game) -> Self {
        Self { game, terrain: None, max_states: Self::MAX_STATES, house_rules: HouseRules::new() }
    }

    /// Tries only this terrain.
    #[must_use]
    pub fn terrain(self, terrain: TerrainId) -> Self {
        Self { terrain: Some(terrain), ..self }
    }

    /// Where data hides rolls from the log, gives up past this many candidate states.
    #[must_use]
    pub fn max_states(self, max_states: usize) -> Self {
        Self { max_states, ..self }
    }

    /// Works out the battle behind a log, which must have been read for the same game.
    pub fn check(&self, battle: &LoggedBattle) -> Report {
        let mut search = self.search(self.game, battle);
        let (finding, mut faults) = run_past_slips(&mut search);
        if let Finding::Stuck(dead_end) = &finding {
            faults.push(Fault::of_rule(&search, dead_end));
        }
        let mut report = Report::new(&search, battle, &finding, faults);
        if report.verdict == Verdict::Mismatch {
            let to_the_letter = |game: &Game| self.search(game, battle).run().is_lawful();
            report.fits = self.house_rules.smallest_fit(self.game, to_the_letter);
            if report.fits.is_empty() && matches!(finding, Finding::Stuck(_)) {
                let in_substance =
                    |game: &Game| run_past_slips(&mut self.search(game, battle)).0.is_lawful();
                report.fits = self.house_rules.smallest_fit(self.game, in_substance);
                report.misworded = !report.fits.is_empty();
            }
        }
        report
    }

    fn search<'s>(&self, game: &'s Game, battle: &'s LoggedBattle) -> Search<'s> {
        Search::new(game, battle, self.terrain, self.max_states)
    }
}

/// Searches on past each line of which only the wording is off, and lists those.
fn run_past_slips(search: &mut Search) -> (Finding, Vec<Fault>) {
    let mut slips = Vec::new();
    loop {
        let finding = search.run();
        let Finding::Stuck(dead_end) = &finding else { return (finding, slips) };
        let Some(meant) = slip::meant(search.game, dead_end) else { return (finding, slips) };
        slips.push(Fault::of_wording(dead_end, &meant));
        search.resume(dead_end, meant);
    }
}
