use crate::battle::{Battle, BySide, Setup, Side};
use crate::dice::SeededDice;
use crate::game::Game;
use crate::policy::solver::{Play, Solver, Unsolved};
use crate::policy::{Bot, Policy};

/// A position in which `search` must choose takes as long as hundreds of others.
const SEARCH_COST: u32 = 250;

/// A matchup, solved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExactOdds {
    /// The player's chance to win, to within 1e-7.
    pub win: f64,
    /// The positions that the battle can reach.
    pub states: u32,
}

/// The player's exact chance to win, if the positions that the battle can reach fit `budget`, or
/// with [`Policy::Search`] a 250th of it. It is the mean over whatever `setup` leaves to be drawn.
///
/// Where this fails, sample with a [`Batch`](crate::Batch).
///
/// ```
/// # use mokepon_core::{*, analysis::*};
/// let game = Loader::new(bundled::DUEL).load()?.game;
/// let monk = game.creature("Monk")?;
/// let setup = Setup::default().player(monk).enemy(monk);
/// let odds = exact_odds(&game, &setup, BySide::default(), DEFAULT_BUDGET)?;
/// assert!((odds.win - 0.5445).abs() < 1e-4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn exact_odds(
    game: &Game,
    setup: &Setup,
    policies: BySide<Policy>,
    budget: u32,
) -> Result<ExactOdds, Unsolved> {
    let mut bots = BySide::from_fn(|side| Bot::with_budget(policies[side], budget));
    // Against any other enemy `best` is no longer optimal, and must be asked like any bot.
    let optimal = policies == BySide { player: Policy::Best, enemy: Policy::Random };
    let mut plays = |battle: &Battle| {
        Ok(match battle.to_act() {
            Some(Side::Player) if optimal => Play::Best,
            Some(side) => bots[side].decide(game, battle, side)?.map_or(Play::Evenly, Play::Only),
            None => Play::Evenly,
        })
    };
    let searches = Side::BOTH.iter().any(|&side| policies[side] == Policy::Search);
    let budget = if searches { budget / SEARCH_COST } else { budget };
    let mut solver = Solver::new(game, Side::Player, budget, setup.turn_limit(game));
    let (mut total, mut count) = (0.0, 0.0);
    for setup in draws(game, setup) {
        let unrolled = SeededDice::new(0, 0);
        let mut dice = unrolled.clone();
        let battle = Battle::start(game, &setup, &mut dice, &mut ());
        if dice != unrolled {
            return Err(Unsolved::UncertainStart);
        }
        let value = solver.value(game, &battle, &mut plays)?;
        total += solver.within_limit(value, &battle)?;
        count += 1.0;
    }
    Ok(ExactOdds { win: total / count, states: solver.states() })
}

/// Every way to fill in what `setup` leaves open.
fn draws<'a>(game: &'a Game, setup: &'a Setup) -> impl Iterator<Item = Setup> + 'a {
    fn among<T: Copy + PartialEq>(
        fixed: Option<T>,
        all: impl Iterator<Item = T>,
    ) -> impl Iterator<Item = T> {
        all.filter(move |&one| fixed.is_none_or(|fixed| fixed == one))
    }
    among(setup.player, game.creatures()).flat_map(move |player| {
        among(setup.enemy, game.creatures()).flat_map(move |enemy| {
            among(setup.terrain, game.terrains())
                .map(move |terrain| setup.clone().player(player).enemy(enemy).terrain(terrain))
        })
    })
}
