//! Steps for a game with next to no luck. Its win rates move in jumps, so slopes only bring it near.
//!
//! A duel goes as it did in the attempt whose values were most alike for its two creatures. So a few
//! attempts foretell a great many mixtures of their values, which can be searched with no battle.

use mokepon_engine::dice::{Dice, Roll, SeededDice};
use mokepon_rules::game::Game;

use super::steering::{AT_WORST, Attempt, NO_SLACK, Steering};
use super::variable::Variable;
use crate::balance::Cell;

/// With more creatures a jump is small, and the mixtures are too many.
const MOST_CREATURES: usize = 16;
/// The share of the matchups that must always end alike.
const SURE: f64 = 0.6;
/// The mixtures that are looked at for one step.
const MIXTURES: u32 = 30_000;
/// The longest turn of a variable from one mixture to the next, in its scale.
const TURN: f64 = 0.08;
/// What a mixture is charged for each whole scale that a duel is from what has been played.
const DOUBT: f64 = 0.004;

/// By two creatures: what the battles between them add to the first one's score.
#[derive(Clone)]
pub(super) struct Duels(Vec<Vec<f64>>);

impl Duels {
    /// `None` if the game is not of the kind. The cells are of one against one.
    pub fn of(game: &Game, cells: &[Cell]) -> Option<Self> {
        let count = game.creatures().len();
        let is_sure = |it: &&Cell| {
            [it.tally.wins, it.tally.losses, it.tally.draws].contains(&it.tally.battles)
        };
        let sure = cells.iter().filter(is_sure).count() as f64;
        if count > MOST_CREATURES || sure < SURE * cells.len() as f64 {
            return None;
        }
        let mut duels = vec![vec![0.0; count]; count];
        let each = (2 * (count - 1) * game.terrains().len()) as f64;
        for cell in cells.iter().filter(|it| it.matchup.player != it.matchup.enemy) {
            let place = |name| Some(game.creature(name).ok()?.index());
            let (player, enemy) = (place(cell.matchup.player)?, place(cell.matchup.enemy)?);
            duels[player][enemy] += cell.score() / each;
            duels[enemy][player] += (1.0 - cell.score()) / each;
        }
        Some(Self(duels))
    }
}

/// The untried values that promise most, if any promise clearly more than `best` has given.
pub(super) fn step(
    variables: &[Variable],
    steering: &Steering,
    attempts: &[Attempt],
    best: &Attempt,
) -> Option<Vec<i64>> {
    let dice = &mut SeededDice::new(0, attempts.len() as u64);
    let mut share = || f64::from(dice.one_of(1 << 16, Roll::Other)) / f64::from(1 << 16);
    let to_beat = Some(steering.miss(best, AT_WORST)).filter(|&miss| miss > 0.0)?;
    let (mut now, mut price, mut found) = (best.values.clone(), to_beat, None);
    for _ in 0..MIXTURES {
        let mut next = now.clone();
        let at = (share() * variables.len() as f64) as usize;
        let by = 1 + (share() * share() * TURN * variables[at].scale(now[at])) as i64;
        next[at] = variables[at].allowed(now[at] + if share() < 0.5 { -by } else { by });
        let (foretold, distance) = foretell(variables, attempts, best, next)?;
        let miss = steering.miss(&foretold, NO_SLACK);
        let its_price = miss + DOUBT * distance;
        let is_cheapest = found.as_ref().is_none_or(|&(_, least)| its_price < least);
        if distance > 0.0 && miss < 0.9 * to_beat && is_cheapest {
            found = Some((foretold.values.clone(), its_price));
        }
        // It may go uphill by a jump or so, since a lost duel is often another's to win back.
        if its_price <= price + to_beat * share() * share() {
            (now, price) = (foretold.values, its_price);
        }
    }
    found.map(|(values, _)| values)
}

/// What `values` should give, and how far its duels are from those that were played, in all.
fn foretell(
    variables: &[Variable],
    attempts: &[Attempt],
    best: &Attempt,
    values: Vec<i64>,
) -> Option<(Attempt, f64)> {
    let (known, count) = (&best.duels.as_ref()?.0, best.errors.len());
    let gaps = |attempt: &Attempt| {
        // The last is of the rules that all share.
        let mut gaps = [0.0; MOST_CREATURES + 1];
        for ((variable, &now), &then) in variables.iter().zip(&values).zip(&attempt.values) {
            gaps[variable.owner().map_or(count, |id| id.index())] +=
                now.abs_diff(then) as f64 / variable.scale(now);
        }
        gaps
    };
    let played = attempts.iter().filter_map(|it| Some((&it.duels.as_ref()?.0, gaps(it))));
    let (played, mut errors, mut distance) = (Vec::from_iter(played), best.errors.clone(), 0.0);
    for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let each =
            played.iter().map(|(duels, gaps)| (duels[a][b], gaps[a] + gaps[b] + gaps[count]));
        let (score, gap) = each.min_by(|x, y| x.1.total_cmp(&y.1))?;
        errors[a] += score - known[a][b];
        errors[b] -= score - known[a][b];
        distance += gap;
    }
    Some((Attempt { values, errors, luck: vec![0.0; count], duels: None }, distance))
}
