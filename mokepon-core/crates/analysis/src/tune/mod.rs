//! The smallest change to some numbers of the data that evens the creatures out.

mod measurer;
mod reasons;
mod request;
mod search;
mod slopes;
mod stairs;
mod steering;
mod tuning;
pub(crate) mod variable;

use measurer::{Measurer, Purpose};
use mokepon_bots::{Bot, Policy};
use mokepon_engine::battle::{BySide, Setup};
use mokepon_engine::runner::Runner;
use mokepon_rules::game::Game;
use mokepon_rules::load::Loader;
use request::Goal;
pub use request::{Target, TuneError, Vary};
pub use search::Round;
use search::Tuner;
pub use tuning::{KeyChange, TunedCreature, Tuning};
use variable::Variable;

use super::effort::Effort;

/// Which numbers make the game fair? This is the `tune` command.
///
/// ```
/// # use mokepon_core::{*, analysis::*};
/// let loader = Loader::new(bundled::POWERS);
/// let mut question = TuneQuestion::new(&loader, loader.load()?.game);
/// question.vary(&"mokepon.*.hp".parse()?)?;
/// (question.bots, question.within) = (BySide::from_fn(|_| Policy::Greedy.into()), 0.05);
/// let tuning = question.answer(42, &OneThread, |_| {})?;
/// assert!(tuning.reached);
/// let fair = loader.patch(Source::new("fair.patch", tuning.patch())).load()?.game;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TuneQuestion {
    loader: Loader,
    game: Game,
    variables: Vec<Variable>,
    /// By creature.
    targets: Vec<Option<f64>>,
    /// Who chooses; `strong` on both sides to begin with.
    pub bots: BySide<Bot>,
    /// How near its target every score must be, in which a draw is half a win; 0.01 to begin with.
    pub within: f64,
    /// How much to play each matchup in the last rounds and the check. By default it is enough for
    /// the noise to be well below `within`.
    pub effort: Option<Effort>,
    /// The items, the size of the teams and the turn limit of the battles.
    pub terms: Setup,
    /// Whether to keep off the vector path. The answer is the same.
    pub general: bool,
}

impl TuneQuestion {
    /// The question for the game that `loader` has loaded, with nothing to vary yet.
    pub fn new(loader: &Loader, game: Game) -> Self {
        let (variables, effort, terms, general) = Default::default();
        let bots = BySide::from_fn(|_| Bot::new(Policy::Strong));
        let targets = vec![None; game.creatures().len()];
        Self {
            loader: loader.clone(),
            game,
            variables,
            targets,
            bots,
            within: 0.01,
            effort,
            terms,
            general,
        }
    }

    /// A value for [`within`](Self::within) from percentage points as people write them.
    #[doc(hidden)]
    pub fn points(text: &str) -> Result<f64, &'static str> {
        let points = text.trim().trim_end_matches('%').trim().parse::<f64>().ok();
        let share = points.filter(|points| (0.1..50.0).contains(points)).map(|it| it / 100.0);
        share.ok_or("give percentage points from 0.1 to below 50, such as 1 or 2.5%")
    }

    /// The game as it is.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether every team has every creature, so that only the lead tells them apart.
    fn goes_by_lead(&self) -> bool {
        self.terms.larger_team(&self.game) >= self.game.creatures().len().max(2)
    }

    /// Lets it change these keys. Of two ranges for one key, the later counts.
    pub fn vary(&mut self, vary: &Vary) -> Result<(), TuneError> {
        let variables = Variable::all(&self.loader, &self.game, vary)?;
        self.variables.retain(|old| variables.iter().all(|new| new.key != old.key));
        self.variables.extend(variables);
        Ok(())
    }

    /// Gives a creature a win rate other than an even one.
    pub fn aim(&mut self, target: &Target) -> Result<(), TuneError> {
        self.targets[self.game.creature(&target.creature)?.index()] = Some(target.share);
        Ok(())
    }

    /// Tunes, and tells `on_round` how each attempt went. The figures of the answer are those of
    /// `balance` with this seed, whose battles the tuning never sees.
    pub fn answer(
        &self,
        seed: u64,
        runner: &dyn Runner,
        on_round: impl FnMut(Round),
    ) -> Result<Tuning, TuneError> {
        let goal = Goal { targets: &self.targets, within: self.within, excused: Vec::new() };
        goal.check()?;
        let start: Vec<i64> = self.variables.iter().map(|variable| variable.start).collect();
        let runs = slopes::probes(&self.variables).len() + search::USUAL_ROUNDS;
        let measurer = Measurer::new(self, seed, runner, runs);
        let report = |values, name| measurer.read(values, measurer.battles, Purpose::Report(name));
        let before = report(&start, "the game as it is")?;
        let mut search = Tuner { measurer: &measurer, on_round, rounds: 0 };
        let found = search.run(&self.variables, goal)?;
        let values = &found.best.values;
        let after = if *values == start { before.clone() } else { report(values, "the check")? };
        Ok(Tuning::new(&measurer, search.rounds, &found, [before, after]))
    }
}
