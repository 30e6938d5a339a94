use std::collections::BTreeSet;

use mokepon_bots::solver::{UNWATCHED, Watch};
use mokepon_engine::battle::{Battle, Ending, Lineup, Setup};
use mokepon_engine::dice::SeededDice;
use mokepon_engine::runner::Task;
use mokepon_play::batch::{Batch, BatchError};
use mokepon_rules::game::Game;
use mokepon_rules::text::{fold, spelling};

use super::cell::{Cell, Matchup};
use super::skills::Picks;
use crate::effort::Effort;
use crate::error::RunError;

/// Plays matchups in one or more versions of a game, on the same dice in each.
///
/// A matchup's cells depend on nothing that was played before, so threads can each have a survey
/// and share the matchups out.
///
/// ```
/// # use mokepon_core::{*, analysis::*};
/// let game = Loader::new(bundled::DUEL).load()?.game;
/// let mut survey = Survey::new(42).version(Batch::new(&game), Setup::default());
/// let mut cells = Vec::new();
/// for matchup in survey.matchups(None) {
///     cells.extend(survey.play(matchup, Effort::Battles(500), |_| {})?.remove(0));
/// }
/// let summary = Summary::of(&cells).expect("there are cells");
/// assert_eq!(summary.ranking[0].creature, "Monk");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Survey<'g> {
    seed: u64,
    versions: Vec<Version<'g>>,
    /// The battles of a matchup in which the picks of `random` are counted. Counting takes the
    /// general engine, which the other policies play on anyway.
    pub(super) counted: u64,
}

#[derive(Clone, Debug)]
struct Version<'g> {
    game: &'g Game,
    batch: Batch<'g>,
    terms: Setup,
    /// Since they were last taken.
    picks: Picks,
}

/// One battle of a survey.
#[derive(Clone, Copy)]
pub(super) struct Fought<'a> {
    pub setup: &'a Setup,
    pub ending: Option<Ending>,
    seed: u64,
    number: u64,
}

impl Fought<'_> {
    pub fn lineup(self, game: &Game) -> Lineup {
        self.setup.lineup(game, &mut SeededDice::new(self.seed, self.number))
    }
}

impl<'g> Survey<'g> {
    /// A survey with no version yet.
    pub fn new(seed: u64) -> Self {
        Self { seed, versions: Vec::new(), counted: 0 }
    }

    /// Adds a version: a batch of its game, and the items and turn limit of its battles.
    /// Later versions are compared with the first.
    #[must_use]
    pub fn version(mut self, batch: Batch<'g>, terms: Setup) -> Self {
        self.versions.push(Version { game: batch.game(), batch, terms, picks: Picks::default() });
        self
    }

    /// Every creature of any version against every one, itself included, on every terrain. With a
    /// `focus`, only the matchups that have that creature in one seat or both.
    pub fn matchups(&self, focus: Option<&str>) -> impl Iterator<Item = Matchup<'g>> + use<'g> {
        let (creatures, terrains) = self.names();
        let focus = focus.map(fold);
        let matters: Vec<bool> = creatures
            .iter()
            .map(|name| focus.as_ref().is_none_or(|it| *it == fold(name)))
            .collect();
        let (count, grounds) = (creatures.len(), terrains.len());
        let pairs = (0..count).flat_map(move |player| (0..count).map(move |enemy| (player, enemy)));
        pairs
            .filter(move |&(player, enemy)| matters[player] || matters[enemy])
            .flat_map(move |pair| (0..grounds).map(move |terrain| (pair, terrain)))
            .map(move |((player, enemy), terrain)| Matchup {
                player: creatures[player],
                enemy: creatures[enemy],
                terrain: terrains[terrain],
            })
    }

    /// A team against every creature, in both seats, on every terrain.
    pub(super) fn matchups_of_team(&self, team: &'g str) -> Vec<Matchup<'g>> {
        let (creatures, terrains) = self.names();
        let seatings = creatures.into_iter().flat_map(|other| [(team, other), (other, team)]);
        let grounds = |(player, enemy)| {
            terrains.iter().map(move |&terrain| Matchup { player, enemy, terrain })
        };
        seatings.flat_map(grounds).collect()
    }

    /// The creatures and the terrains of any version.
    fn names(&self) -> (Vec<&'g str>, Vec<&'g str>) {
        let games = || self.versions.iter().map(|version| version.game);
        let creatures = distinct(games().flat_map(|it| it.creatures().map(|id| &*it[id].name)));
        (creatures, distinct(games().flat_map(|it| it.terrains().map(|id| &*it[id].name))))
    }

    /// A matchup's cell in each version that has it. All get the same number of battles, and
    /// `progress` is told of them as they are played.
    pub fn play(
        &mut self,
        matchup: Matchup<'g>,
        effort: Effort,
        mut progress: impl FnMut(u64),
    ) -> Result<Vec<Option<Cell<'g>>>, BatchError> {
        let progress = |battles| {
            progress(battles);
            Ok(())
        };
        self.try_play(matchup, effort, UNWATCHED, progress, |_, _, _| {})
    }

    /// What `strong` must learn for matchups like this one, if it plays.
    pub(super) fn subjects(&self, matchup: Matchup) -> Vec<(&'g Game, usize)> {
        let subject = |it: &Version<'g>| {
            it.batch.subject(&matchup.setup(it.game, &it.terms).unwrap_or(it.terms.clone()))
        };
        self.versions.iter().filter_map(subject).collect()
    }

    /// A survey of the first version alone. Its bots share what they solve with this one's.
    pub(super) fn of_first(&self) -> Self {
        Self { versions: self.versions.iter().take(1).cloned().collect(), ..*self }
    }

    /// Each version's picks since the last call.
    pub(super) fn take_picks(&mut self) -> Vec<Picks> {
        self.versions.iter_mut().map(|version| std::mem::take(&mut version.picks)).collect()
    }

    /// Has any bots that solve do so for this matchup, and says whether there are any.
    pub(super) fn solve_ahead(&mut self, matchup: Matchup, task: &Task) -> Result<bool, RunError> {
        let mut solves = false;
        for Version { game, batch, terms, .. } in &mut self.versions {
            if batch.solving_budget().is_some()
                && let Some(setup) = matchup.setup(game, terms)
            {
                batch.solve_ahead(&setup, matchup.seed(self.seed), 0, &|_| Ok(task.advance(0)?))?;
                solves = true;
            }
        }
        Ok(solves)
    }

    /// As [`play`](Self::play), with a `progress` that can stop it. `witness` is told of each battle:
    /// its version's place, how it went, and how it went in the first version.
    pub(super) fn try_play<E: From<BatchError>>(
        &mut self,
        matchup: Matchup<'g>,
        effort: Effort,
        watch: Watch,
        mut progress: impl FnMut(u64) -> Result<(), E>,
        mut witness: impl FnMut(usize, Fought, Option<Fought>),
    ) -> Result<Vec<Option<Cell<'g>>>, E> {
        let seed = matchup.seed(self.seed);
        let start = |version: &Version| {
            Some((matchup.setup(version.game, &version.terms)?, Cell::new(matchup, seed)))
        };
        let mut cells: Vec<_> = self.versions.iter().map(start).collect();
        let compares = cells.len() > 1 && cells[0].is_some();
        let first_setup = cells.first().and_then(|cell| Some(cell.as_ref()?.0.clone()));
        let (mut played, mut endings) = (0, Vec::new());
        while let Some(goal) =
            cells.iter().flatten().filter_map(|it| effort.goal(&it.1.tally)).max()
        {
            while played < goal {
                let strides = self.versions.iter().zip(&cells).filter_map(|(version, cell)| {
                    cell.as_ref().map(|(setup, cell)| version.batch.stride(setup, &cell.tally))
                });
                let run = strides.fold(goal - played, u64::min);
                endings.resize(if compares { run as usize } else { 0 }, None);
                for (place, (version, cell)) in self.versions.iter_mut().zip(&mut cells).enumerate()
                {
                    let Some((setup, cell)) = cell else { continue };
                    let setup = &*setup;
                    let mut each = |number: u64, end, turns| {
                        cell.record(number, end, turns);
                        let fought = |setup, ending| Fought { setup, ending, seed, number };
                        let mut before = None;
                        match endings.get_mut((number - played) as usize) {
                            Some(first) if place == 0 => *first = end,
                            Some(first) => {
                                cell.compare(*first, end);
                                before = first_setup.as_ref().map(|it| fought(it, *first));
                            }
                            None => {}
                        }
                        witness(place, fought(setup, end), before);
                    };
                    let Version { game, batch, picks, .. } = version;
                    let counted = if batch.is_all_random() { self.counted } else { u64::MAX };
                    let counted = counted.clamp(played, played + run);
                    let note =
                        |battle: &Battle, side, action| picks.note(game, battle, side, action);
                    batch.for_each_choice(setup, seed, played..counted, watch, note, &mut each)?;
                    if counted < played + run {
                        batch.for_each(setup, seed, counted..played + run, watch, each)?;
                    }
                    progress(run)?;
                }
                played += run;
            }
        }
        Ok(cells.into_iter().map(|cell| Some(cell?.1).filter(|_| played > 0)).collect())
    }
}

fn distinct<'g>(names: impl Iterator<Item = &'g str>) -> Vec<&'g str> {
    let mut seen = BTreeSet::new();
    names.filter(|name| seen.insert(spelling(name))).collect()
}
