use std::fmt;
use std::num::NonZeroU8;

use mokepon_engine::Tally;
use mokepon_engine::battle::{BySide, Ending, Setup, Side};
use mokepon_rules::game::{CreatureId, Game, LineupError};
use mokepon_rules::text::fold;
use serde::ser::{Serialize, Serializer};
use sha2::{Digest, Sha256};

use super::estimate::{Estimate, Mean, as_change};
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
    /// The number of the first battle that each side won, or `u64::MAX`.
    first_won: BySide<u64>,
    /// The most turns, and the first battle to take them.
    longest: (u32, u64),
    /// Against the same battles in the game as it is, where that has this matchup.
    pub(crate) flips: Option<BySide<Flips>>,
}

/// The battles that one side won in just one of two versions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flips {
    pub gained: u64,
    pub lost: u64,
}

impl<'g> Cell<'g> {
    pub(super) fn new(matchup: Matchup<'g>, seed: u64) -> Self {
        let first_won = BySide::from_fn(|_| u64::MAX);
        Self { matchup, seed, tally: Tally::default(), first_won, longest: (0, 0), flips: None }
    }

    /// The battles that a side won.
    pub fn wins(&self, side: Side) -> u64 {
        BySide { player: self.tally.wins, enemy: self.tally.losses }[side]
    }

    /// No terrain stands for all.
    pub(crate) fn is_on(&self, terrain: Option<&str>) -> bool {
        terrain.is_none_or(|terrain| terrain == self.matchup.terrain)
    }

    /// The number of the first battle that a side won.
    pub fn first_win(&self, side: Side) -> Option<u64> {
        (self.wins(side) > 0).then_some(self.first_won[side])
    }

    /// The number of the longest battle, or of the first of several.
    pub fn longest_battle(&self) -> u64 {
        self.longest.1
    }

    /// How the player's win rate differs from that in the game as it is.
    pub fn change(&self) -> Option<Estimate> {
        let (mut mean, flips) = (Mean::default(), self.flips?.player);
        mean.add(flips.gained, flips.lost, self.tally.battles);
        mean.difference()
    }

    #[inline]
    pub(super) fn record(&mut self, number: u64, ending: Option<Ending>, turns: u32) {
        self.tally.record(ending, turns);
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
    pub(super) fn compare(&mut self, before: Option<Ending>, after: Option<Ending>) {
        let flips = self.flips.get_or_insert_default();
        for (flips, won) in [(&mut flips.player, Ending::Win), (&mut flips.enemy, Ending::Loss)] {
            let (before, after) = (before == Some(won), after == Some(won));
            flips.gained += u64::from(after & !before);
            flips.lost += u64::from(before & !after);
        }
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
            win: f64,
            low: f64,
            high: f64,
            #[serde(serialize_with = "as_change")]
            change: Option<Estimate>,
        }
        let (&Self { matchup, tally, .. }, seed) = (self, self.seed.to_string());
        let (win, (low, high), change) = (tally.win_rate(), tally.interval(), self.change());
        let Tally { battles, wins, losses, draws, turns, .. } = tally;
        Figures { matchup, seed, battles, wins, losses, draws, turns, win, low, high, change }
            .serialize(serializer)
    }
}
