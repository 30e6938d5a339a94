//! Many battles, and their totals.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use mokepon_bots::Bot;
use mokepon_bots::solver::{UNWATCHED, Watch};
use mokepon_engine::Tally;
use mokepon_engine::battle::{Action, Battle, BySide, Ending, Setup, Side, play_at_random};
use mokepon_engine::dice::SeededDice;
use mokepon_engine::lanes::Lanes;
use mokepon_engine::runner::{Cancelled, Runner};
use mokepon_rules::game::Game;

use crate::chooser::{ChooseError, Chooser, Seats};
use crate::episode::{Episode, advance};

/// Plays runs of seeded battles. Battle `k` of a seed is the same in whichever run it falls, so
/// clones of one batch can share a range out among threads.
///
/// ```
/// # use mokepon_core::*;
/// let game = Game::classic();
/// let tally = Batch::new(&game).tally(&Setup::default(), 42, 0..1000)?;
/// assert_eq!(tally.wins + tally.losses + tally.draws, 1000);
/// # Ok::<(), BatchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch<'g> {
    game: &'g Game,
    choosers: Seats,
    /// The most positions that its bots may solve for one matchup, if two bots play and one solves.
    solving_budget: Option<u64>,
    /// How many battles are played side by side, for a bot that takes several at once.
    abreast: usize,
    /// The vector path, or what it does not cover. It is compiled when first asked for.
    lanes: Arc<OnceLock<Result<Lanes, String>>>,
}

/// A battle of a batch in which a side could not choose.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in battle {battle}: {cause}")]
pub struct BatchError {
    /// The battle's number.
    pub battle: u64,
    /// What went wrong.
    pub cause: ChooseError,
}

impl<'g> Batch<'g> {
    /// A batch with the random policy on both sides.
    pub fn new(game: &'g Game) -> Self {
        let (choosers, lanes) = Default::default();
        Self { game, choosers, solving_budget: None, abreast: 1, lanes }
    }

    /// The game that it plays.
    pub fn game(&self) -> &'g Game {
        self.game
    }

    /// Sets who chooses for each side.
    #[must_use]
    pub fn choosers(self, mut choosers: Seats) -> Self {
        Chooser::pair(&mut choosers);
        let both = choosers.player.lone_bot().zip(choosers.enemy.lone_bot());
        let bots = || both.iter().flat_map(|(player, enemy)| [player, enemy]);
        let abreast = bots().map(|bot| bot.at_once()).max().unwrap_or(1);
        let budgets = bots().filter_map(|bot| bot.solving_budget().map(u64::from));
        Self { solving_budget: budgets.reduce(u64::saturating_add), choosers, abreast, ..self }
    }

    /// Sets a bot to choose for each side.
    #[must_use]
    pub fn bots(self, BySide { player, enemy }: BySide<Bot>) -> Self {
        self.choosers(BySide { player: player.into(), enemy: enemy.into() })
    }

    /// With `true`, keeps the batch on the general engine. The results are the same.
    #[must_use]
    pub fn general(self, is_general: bool) -> Self {
        let asked = is_general.then(|| Err("a request for the general engine".to_owned()));
        Self { lanes: Arc::new(asked.map_or_else(OnceLock::new, OnceLock::from)), ..self }
    }

    fn lanes(&self) -> Result<&Lanes, &str> {
        self.lanes.get_or_init(|| Lanes::new(self.game)).as_ref().map_err(String::as_str)
    }

    /// What keeps battles of `setup` off the vector path, which plays many side by side.
    pub fn vector_obstacle(&self, setup: &Setup) -> Option<&str> {
        let choosers = (!self.is_all_random()).then_some("scripts, or policies other than random");
        let teams = setup.has_teams(self.game).then_some("teams");
        let tool = setup.inventories.player.equipped().or(setup.inventories.enemy.equipped());
        self.lanes().err().or(choosers).or(teams).or(tool.map(|_| "a tool in hand"))
    }

    /// How many battles make a run that is worth starting, and still short enough to share out.
    pub fn run_length(&self) -> u64 {
        if self.is_all_random() { 1 << 14 } else { self.abreast.max(16) as u64 }
    }

    /// How many battles to play before reporting progress: fewer than a run if they are long, going
    /// by those played so far, or else by the turn limit.
    #[doc(hidden)]
    pub fn stride(&self, setup: &Setup, so_far: &Tally) -> u64 {
        const USUAL_LIMIT: u64 = 1_000;
        let turns = so_far.turns.checked_div(so_far.battles);
        let turns = turns.unwrap_or(setup.turn_limit(self.game).into());
        (self.run_length() * USUAL_LIMIT / turns.max(USUAL_LIMIT)).max(1)
    }

    /// The totals of these battles of a seed.
    pub fn tally(
        &mut self,
        setup: &Setup,
        seed: u64,
        battles: Range<u64>,
    ) -> Result<Tally, BatchError> {
        let mut tally = Tally::default();
        self.for_each(setup, seed, battles, UNWATCHED, |_, end, turns| tally.record(end, turns))?;
        Ok(tally)
    }

    /// Gives `each` the number, the ending and the turns of every battle, in no set order. A battle
    /// has no ending if a script ran out. `watch` can stop a bot that takes long.
    #[doc(hidden)]
    pub fn for_each(
        &mut self,
        setup: &Setup,
        seed: u64,
        battles: Range<u64>,
        watch: Watch,
        mut each: impl FnMut(u64, Option<Ending>, u32),
    ) -> Result<(), BatchError> {
        if !self.is_all_random() {
            return self.for_each_choice(setup, seed, battles, watch, |_, _, _| {}, each);
        }
        let each = &mut |number, ending, turns| each(number, Some(ending), turns);
        match self.lanes().ok().filter(|_| self.vector_obstacle(setup).is_none()) {
            Some(lanes) => lanes.play(self.game, setup, seed, battles, each),
            None => play_at_random(self.game, setup, seed, battles, each),
        }
        Ok(())
    }

    /// The same on the general engine, and `witness` is shown each choice before it is taken.
    #[doc(hidden)]
    pub fn for_each_choice(
        &mut self,
        setup: &Setup,
        seed: u64,
        battles: Range<u64>,
        watch: Watch,
        mut witness: impl FnMut(&Battle, Side, Action),
        mut each: impl FnMut(u64, Option<Ending>, u32),
    ) -> Result<(), BatchError> {
        let (game, setup) = (self.game, Arc::new(setup.clone()));
        let mut episodes = Vec::<Episode>::new();
        for first in battles.clone().step_by(self.abreast) {
            let numbers = (first..battles.end).take(self.abreast);
            episodes.truncate(numbers.clone().count());
            for (place, number) in numbers.enumerate() {
                match episodes.get_mut(place) {
                    Some(episode) => episode.restart(game, number),
                    None => episodes.push(Episode::start(game, Arc::clone(&setup), seed, number)),
                }
            }
            Chooser::restart(&mut self.choosers);
            advance(game, &mut episodes, &mut self.choosers, watch, &mut witness)
                .map_err(|(battle, cause)| BatchError { battle, cause })?;
            episodes.iter().for_each(|it| each(it.number(), it.ending(), it.battle().turn()));
        }
        Ok(())
    }

    /// Has any bot that must learn the game for these battles do so now, where a runner sees it.
    #[doc(hidden)]
    pub fn prepare(&self, setup: &Setup, runner: &dyn Runner) -> Result<(), Cancelled> {
        Chooser::prepare(&self.choosers, self.game, setup.larger_team(self.game), runner)
    }

    /// The most positions that its bots may solve for one matchup, if it knows of any that solve.
    #[doc(hidden)]
    pub fn solving_budget(&self) -> Option<u64> {
        self.solving_budget
    }

    /// Has its bots drop what they have solved of other matchups, and solve what this battle needs, under a watch.
    #[doc(hidden)]
    pub fn solve_ahead(
        &mut self,
        setup: &Setup,
        seed: u64,
        number: u64,
        watch: Watch,
    ) -> Result<(), BatchError> {
        if self.solving_budget.is_none() {
            return Ok(());
        }
        let lineup = setup.lineup(self.game, &mut SeededDice::new(seed, number));
        for side in Side::BOTH {
            self.choosers[side].lone_bot().inspect(|bot| bot.turn_to(&lineup));
        }
        let episode = &mut [Episode::start(self.game, setup.clone(), seed, number)];
        advance(self.game, episode, &mut self.choosers, watch, |_, _, _| {})
            .map_err(|(battle, cause)| BatchError { battle, cause })
    }

    #[doc(hidden)]
    pub fn is_all_random(&self) -> bool {
        self.choosers.player.is_random() && self.choosers.enemy.is_random()
    }
}
