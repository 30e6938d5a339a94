use std::fmt;
use std::num::NonZeroU8;

use mokepon_engine::Tally;
use mokepon_engine::battle::{BySide, Ending, Setup, Side};
use mokepon_rules::game::{CreatureId, Game, LineupError};
use mokepon_rules::text::fold;
use serde::ser::{Serialize, Serializer};
use sha2::{Digest, Sha256};

use super::estimate::{Estimate, Halves, Mean, as_change, as_win};
use super::versions::Version;

/// Two creatures and a terrain. They go by name, so that it means the same in a changed game.
///
/// Where there are teams the two lead them, and either may be a team as [`Game::lineup`] reads one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Matchup<'g> {
    /// The creature in the player's seat.
    pub player: &'g str,
    /// The other one.
    pub enemy: &'g str,
    /// The ground.
    pub terrain: &'g str,
}

impl<'g> Matchup<'g> {
    /// The creature in one seat.
    pub fn creature(self, side: Side) -> &'g str {
        BySide { player: self.player, enemy: self.enemy }[side]
    }

    /// The seed of its battles in a run of `seed`. Nothing but its own names goes into it.
    pub fn seed(self, seed: u64) -> u64 {
        let mut hash = Sha256::new_with_prefix(seed.to_le_bytes());
        for name in [self.player, self.enemy, self.terrain] {
            hash.update(fold(name) + "\n");
        }
        let hash = hash.finalize();
        u64::from_le_bytes(std::array::from_fn(|byte| hash[byte]))
    }

    pub(super) fn setup(self, Version { game, terms, .. }: &Version) -> Option<Setup> {
        let mut setup = terms.clone().terrain(game.terrain(self.terrain).ok()?);
        for side in Side::BOTH {
            setup = setup.team(side, members(game, self.creature(side)).ok()?);
        }
        // A named team meets teams of its own size, unless the terms give another.
        let largest = setup.larger_team(game);
        setup.team_size = terms.team_size.or(NonZeroU8::new(largest as u8));
        Some(setup)
    }
}

/// The creature of this name, even if that has a comma in it, or else the team.
pub(super) fn members(game: &Game, name: &str) -> Result<Vec<CreatureId>, LineupError> {
    game.creature(name).map(|creature| vec![creature]).or_else(|_| game.lineup(name))
}

impl fmt::Display for Matchup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} against {} on {}", self.player, self.enemy, self.terrain)
    }
}

/// The battles of one matchup in one version of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell<'g> {
    /// Who fought, and where.
    pub matchup: Matchup<'g>,
    /// The seed that they are the first battles of.
    pub seed: u64,
    /// Their totals.
    pub tally: Tally,
    /// Whether a policy that solves could not, so that `strong` played in its place.
    pub unsolved: bool,
    /// Whether it has the battles of the game as it is, since the change does not reach it.
    pub(crate) is_copy: bool,
    /// The totals under each learning, if there are several.
    by_learning: Vec<Tally>,
    /// The number of the first battle that each side won, or `u64::MAX`.
    first_won: BySide<u64>,
    /// The most turns, and the first battle to take them.
    longest: (u32, u64),
    /// The player's score less that of the same battles in the game as it is, where that has this matchup.
    gain: Option<Halves>,
}

/// What a battle counts for.
#[derive(Clone, Copy)]
pub(crate) enum Counting {
    /// 1 for a win.
    Wins,
    /// And a half for a draw.
    Score,
    /// 1 for a win, and −1 for a loss.
    Lead,
}

impl Counting {
    #[inline]
    pub fn halves(self, ending: Option<Ending>, side: Side) -> i64 {
        match (self, ending.and_then(Ending::winner)) {
            (_, Some(winner)) if winner == side => 2,
            (Self::Score, None) => 1,
            (Self::Lead, Some(_)) => -2,
            _ => 0,
        }
    }
}

impl<'g> Cell<'g> {
    pub(super) fn new(matchup: Matchup<'g>, seed: u64, learnings: usize) -> Self {
        let (tally, unsolved, is_copy, longest, gain) = Default::default();
        let by_learning = vec![tally; if learnings > 1 { learnings } else { 0 }];
        let first_won = BySide::from_fn(|_| u64::MAX);
        Self { matchup, seed, tally, unsolved, is_copy, by_learning, first_won, longest, gain }
    }

    /// The share of its battles that a side won.
    pub fn win(&self, side: Side) -> Estimate {
        let tally = Tally { wins: self.wins(side), ..self.tally };
        let (value, (low, high)) = (tally.win_rate(), tally.interval());
        let mean = Mean::of(self.count(Counting::Wins, side));
        let [below, above] = [value - low, high - value].map(|reach| mean.widen(reach) - reach);
        Estimate { value, low: (low - below).max(0.0), high: (high + above).min(1.0) }
    }

    /// The player's share, with a draw as half a win.
    pub fn score(&self) -> f64 {
        self.tally.win_rate() + self.tally.per_battle(self.tally.draws) / 2.0
    }

    pub(crate) fn count(&self, counting: Counting, side: Side) -> Halves {
        let whole = self.by_learning.is_empty().then_some(&self.tally);
        let mut halves = Halves::default();
        for (learning, it) in self.by_learning.iter().chain(whole).enumerate() {
            let endings =
                [(Ending::Win, it.wins), (Ending::Loss, it.losses), (Ending::Draw, it.draws)];
            for (ending, battles) in endings {
                halves.add(learning, counting.halves(Some(ending), side), battles);
            }
        }
        halves
    }

    /// A side's score less that in the game as it is.
    pub(crate) fn gain(&self, side: Side) -> Option<Halves> {
        let sign = BySide { player: 1, enemy: -1 }[side];
        self.gain.map(|gain| Halves { sums: gain.sums.map(|it| sign * it), ..gain })
    }

    /// The battles that a side won.
    pub fn wins(&self, side: Side) -> u64 {
        BySide { player: self.tally.wins, enemy: self.tally.losses }[side]
    }

    /// No terrain stands for all.
    pub(crate) fn is_on(&self, terrain: Option<&str>) -> bool {
        terrain.is_none_or(|terrain| terrain == self.matchup.terrain)
    }

    /// The number of the first battle that a side won. Examples are taken only from the battles of
    /// `strong`'s first learning, since `simulate` goes by that.
    pub fn first_win(&self, side: Side) -> Option<u64> {
        Some(self.first_won[side]).filter(|&it| it < u64::MAX)
    }

    /// The number of the longest of those battles, or of the first of several.
    pub fn longest_battle(&self) -> u64 {
        self.longest.1
    }

    /// How the player's [score](Self::score) differs from that in the game as it is.
    pub fn change(&self) -> Option<Estimate> {
        Mean::of(self.gain?).difference()
    }

    #[inline]
    pub(super) fn record(
        &mut self,
        learning: usize,
        number: u64,
        ending: Option<Ending>,
        turns: u32,
    ) {
        self.tally.record(ending, turns);
        if let Some(tally) = self.by_learning.get_mut(learning) {
            tally.record(ending, turns);
            if learning > 0 {
                return;
            }
        }
        // Who wins is a coin toss and which battle is earliest is not, so ask that first.
        if number < self.first_won.player.max(self.first_won.enemy) {
            let if_ended = |end| if ending == Some(end) { number } else { u64::MAX };
            self.first_won.player = self.first_won.player.min(if_ended(Ending::Win));
            self.first_won.enemy = self.first_won.enemy.min(if_ended(Ending::Loss));
        }
        if turns >= self.longest.0 && (turns > self.longest.0 || number < self.longest.1) {
            self.longest = (turns, number);
        }
    }

    #[inline]
    pub(super) fn compare(
        &mut self,
        learning: usize,
        before: Option<Ending>,
        after: Option<Ending>,
    ) {
        let [before, after] = [before, after].map(|it| Counting::Score.halves(it, Side::Player));
        self.gain.get_or_insert_default().add(learning, after - before, 1);
    }
}

impl Serialize for Cell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Figures<'g> {
            #[serde(flatten)]
            matchup: Matchup<'g>,
            seed: String,
            battles: u64,
            wins: u64,
            losses: u64,
            draws: u64,
            turns: u64,
            #[serde(flatten, serialize_with = "as_win")]
            win: Estimate,
            #[serde(serialize_with = "as_change")]
            change: Option<Estimate>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            unsolved: bool,
        }
        let (&Self { matchup, tally, unsolved, .. }, seed) = (self, self.seed.to_string());
        let (win, change) = (self.win(Side::Player), self.change());
        let Tally { battles, wins, losses, draws, turns, .. } = tally;
        Figures { matchup, seed, battles, wins, losses, draws, turns, win, change, unsolved }
            .serialize(serializer)
    }
}
