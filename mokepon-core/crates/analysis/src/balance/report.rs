//! What a balance run found.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_bots::{Bot, Policy};
use mokepon_engine::battle::{BySide, Side};
use mokepon_play::Caveat;
use mokepon_rules::command::CommandLine;
use mokepon_rules::game::Clock;
use mokepon_rules::prose::counted;

use super::cell::Cell;
use super::ledger::Ledger;
use super::skills::SkillUse;
use super::summary::{Standing, Summary};
use super::teams::{Books, Teams};
use super::versions::Version;
use crate::effort::Effort;

/// The answer to a [`BalanceQuestion`](super::BalanceQuestion). It serialises to the JSON of
/// `balance`, and [`tables`](super::tables) sets it out for a reader.
#[derive(Clone, Debug)]
pub struct Report<'g> {
    /// The seed that each matchup's own is made from.
    pub seed: u64,
    /// How much each matchup was played.
    pub effort: Effort,
    /// The creature or the team that every matchup has, if there is one.
    pub focus: Option<&'g str>,
    /// The key, if the versions are those of a sweep.
    pub sweep: Option<&'g str>,
    /// That key's value in the game as it is, if the data gives one.
    pub present: Option<&'g str>,
    /// A `simulate` command for the same game and terms.
    pub simulate: CommandLine,
    /// The results of each pair of bots.
    pub pairings: Vec<Pairing<'g>>,
}

/// The results under one pair of bots.
#[derive(Clone, Debug)]
pub struct Pairing<'g> {
    /// The bots' names.
    pub names: BySide<String>,
    /// Their policies, unless they are custom bots.
    pub policies: BySide<Option<Policy>>,
    /// A warning to show with the results.
    pub caveat: Option<Caveat>,
    /// One for each version that has any of the matchups.
    pub matrices: Vec<Matrix<'g>>,
}

/// The results in one version of the game.
#[derive(Clone, Debug)]
pub struct Matrix<'g> {
    /// What was changed, unless it is the game as it is.
    pub change: Option<&'g str>,
    /// Whether the player always acts before the enemy. Under the cooldown clock the quicker does.
    pub player_moves_first: bool,
    /// One for each matchup.
    pub cells: Vec<Cell<'g>>,
    /// What they come to.
    pub summary: Summary<'g>,
    /// The rest of that, if it is played in teams.
    pub teams: Option<Teams<'g>>,
    /// How often each skill is picked, by each policy. It is empty if nobody had anything to choose.
    pub skills: Vec<SkillUse<'g>>,
    /// The part of the change that a sweep varies.
    label: Option<&'g str>,
    /// The size of the teams, if it is the focus's and neither the game nor the terms give it.
    pub(super) implied_size: Option<usize>,
}

/// One creature across the versions. It has no standing in a version that lacks it.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    /// Its name.
    pub creature: &'a str,
    /// Its standing in the game as it is.
    pub before: Option<&'a Standing<'a>>,
    /// Its standing in each changed version.
    pub after: Vec<Option<&'a Standing<'a>>>,
}

impl Report<'_> {
    /// `1,000 battles a matchup, seed 42`.
    pub fn method(&self) -> String {
        let effort = match self.effort {
            Effort::Precision(precision) => {
                format!("each matchup to ±{}%", (100.0 * precision) as f32)
            }
            effort => format!("{} a matchup", counted(effort.most(), "battle")),
        };
        format!("{effort}, seed {}", self.seed)
    }

    /// Whether any version is played in teams.
    pub fn has_teams(&self) -> bool {
        self.pairings.iter().flat_map(|pairing| &pairing.matrices).any(|it| it.teams.is_some())
    }

    /// What the win rates of a ranking are.
    pub fn scope(&self) -> String {
        match self.focus {
            Some(focus) if self.has_teams() => {
                format!(
                    "{focus} against drawn teams, and each creature by how its teams do against {focus}"
                )
            }
            None if self.has_teams() => "Each creature by how its drawn teams do".to_owned(),
            Some(focus) => format!("{focus} against all, and each of the others against {focus}"),
            None => "Each creature against all the others".to_owned(),
        }
    }
}

impl<'g> Pairing<'g> {
    /// `greedy against random`.
    pub fn name(&self) -> String {
        format!("{} against {}", self.names.player, self.names.enemy)
    }

    /// The game as it is, unless the focus is a creature that only a change brings.
    pub fn base(&self) -> Option<&Matrix<'g>> {
        self.matrices.first().filter(|matrix| matrix.change.is_none())
    }

    /// The changed versions.
    pub fn changed(&self) -> &[Matrix<'g>] {
        &self.matrices[usize::from(self.base().is_some())..]
    }

    /// Every creature of the game and of `changed`, from the largest gain in the last of those.
    pub fn rows<'a>(&'a self, changed: &'a [Matrix<'a>]) -> Vec<Row<'a>> {
        let mut seen = BTreeSet::new();
        let all = self.base().into_iter().chain(changed).flat_map(|it| &it.summary.ranking);
        let by_name = |matrix: &'a Matrix<'a>| -> BTreeMap<_, _> {
            matrix.summary.ranking.iter().map(|it| (it.creature, it)).collect()
        };
        let before = self.base().map(by_name).unwrap_or_default();
        let after: Vec<_> = changed.iter().map(by_name).collect();
        let row = |creature| Row {
            creature,
            before: before.get(creature).copied(),
            after: after.iter().map(|standings| standings.get(creature).copied()).collect(),
        };
        let mut rows: Vec<_> =
            all.map(|it| it.creature).filter(|&name| seen.insert(name)).map(row).collect();
        let gain = |row: &Row| {
            row.after.last().and_then(|&last| last?.change).map_or(f64::MAX, |change| change.value)
        };
        rows.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
        rows
    }
}

impl<'g> Matrix<'g> {
    /// Takes each matchup's cells, one for each version.
    pub(super) fn of_each(
        versions: &'g [Version],
        matchups: Vec<Vec<Option<Cell<'g>>>>,
        ledgers: &[Ledger<'g>],
        bots: &BySide<Bot>,
        focus: Option<&'g str>,
    ) -> Vec<Self> {
        let mut by_version = vec![Vec::new(); versions.len()];
        for cells in matchups {
            by_version.iter_mut().zip(cells).for_each(|(all, cell)| all.extend(cell));
        }
        let matrix = |((version, cells), ledger): ((&'g Version, Vec<Cell<'g>>), &Ledger<'g>)| {
            let Version { game, terms, change, label } = version;
            let player_moves_first = match game.settings().clock {
                Clock::Turns => true,
                Clock::Cooldown | Clock::Speed => false,
            };
            let (change, mut summary) = (change.as_deref(), Summary::of(&cells)?);
            let setup = cells[0].matchup.setup(game, terms)?;
            let size = setup.team_size.map_or(1, |size| size.get().into());
            let teams = setup.has_teams(game).then(|| {
                let books = Books { ledger, game, size, focus };
                summary.ranking = books.ranking(&summary);
                books.teams()
            });
            let implied_size = Some(size).filter(|&size| size != terms.size(game, Side::Player));
            let (skills, label) = (ledger.picks.uses(game, bots), label.as_deref());
            Some(Self {
                change,
                player_moves_first,
                summary,
                cells,
                teams,
                skills,
                label,
                implied_size,
            })
        };
        let mut matrices: Vec<_> =
            versions.iter().zip(by_version).zip(ledgers).filter_map(matrix).collect();
        if let [base @ Self { change: None, .. }, changed @ ..] = matrices.as_mut_slice() {
            let resized = changed.iter_mut().filter(|it| it.team_size() != base.team_size());
            resized.for_each(|matrix| matrix.compare_unpaired(base));
        }
        matrices
    }

    fn team_size(&self) -> usize {
        self.teams.as_ref().map_or(1, |teams| teams.size)
    }

    /// Teams of another size are other teams, so their battles cannot be compared one by one.
    fn compare_unpaired(&mut self, base: &Self) {
        for Standing { creature, win, change, .. } in &mut self.summary.ranking {
            *change = base.summary.standing(creature).map(|before| win.less(before.win));
        }
        self.teams.iter_mut().flat_map(|teams| &mut teams.partners).for_each(|it| it.change = None);
    }

    /// The value that a sweep gave its key, or the number within that value.
    pub fn value(&self) -> &str {
        self.label.or_else(|| Some(self.change?.split_once('=')?.1)).unwrap_or("")
    }
}
