//! The game as it is, and as some changes would have it.

use mokepon_engine::battle::Setup;
use mokepon_rules::game::{Game, LineupError};
use mokepon_rules::load::{Diagnostic, LoadError, Loader, Severity, Source};
use mokepon_rules::text::{self, UnknownName};

use super::cell::members;
use super::sweep::Sweep;

/// Something to lay over all of a game's data.
#[derive(Clone, Debug)]
pub enum Change {
    /// One `KEY=VALUE`.
    Set(String),
    /// A file of overrides.
    Patch {
        /// What the report calls it.
        name: String,
        /// Its text.
        source: Source,
    },
}

/// One version of a game.
#[derive(Clone, Debug)]
pub struct Version {
    /// The patch's name or the `KEY=VALUE`, unless it is the game as it is.
    pub change: Option<String>,
    /// The game.
    pub game: Game,
    /// The items, the size of the teams and the turn limit of its battles.
    pub terms: Setup,
    /// The part of the change that a sweep varies.
    pub(super) label: Option<String>,
}

/// A game as it is, then each changed version of it.
#[derive(Clone, Debug)]
pub struct Versions {
    all: Vec<Version>,
    swept_key: Option<String>,
    warnings: Vec<Diagnostic>,
}

/// A version that does not load.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the game does not load{}", .change.as_ref().map(|it| format!(" with {}", text::quote(it))).unwrap_or_default())]
pub struct VersionError {
    /// The change, unless the game does not load as it is.
    pub change: Option<String>,
    /// What is wrong.
    #[source]
    pub cause: LoadError,
}

impl Versions {
    /// The game of `loader`, and that game with each change on its own.
    pub fn compare(
        loader: &Loader,
        changes: impl IntoIterator<Item = Change>,
    ) -> Result<Self, VersionError> {
        let changed = changes.into_iter().map(|change| match change {
            Change::Set(assignment) => (assignment.clone(), loader.clone().set(&assignment)),
            Change::Patch { name, source } => (name, loader.clone().patch(source)),
        });
        Self::of(loader, changed)
    }

    /// The game of `loader`, and other whole games under names of their own.
    pub fn of(
        loader: &Loader,
        others: impl IntoIterator<Item = (String, Loader)>,
    ) -> Result<Self, VersionError> {
        let others = others.into_iter().map(|(name, loader)| (Some(name), loader));
        let mut versions = Self { all: Vec::new(), swept_key: None, warnings: Vec::new() };
        for (change, loader) in std::iter::once((None, loader.clone())).chain(others) {
            let loaded =
                loader.load().map_err(|cause| VersionError { change: change.clone(), cause })?;
            for warning in loaded.warnings {
                if !versions.warnings.contains(&warning) {
                    versions.warnings.push(warning);
                }
            }
            let change = change.as_deref().map(text::printable);
            versions.all.push(Version {
                change,
                game: loaded.game,
                terms: Setup::default(),
                label: None,
            });
        }
        Ok(versions)
    }

    /// The game of `loader`, and that game with each value of a sweep.
    pub fn sweep(loader: &Loader, sweep: &Sweep) -> Result<Self, VersionError> {
        let base = Self::compare(loader, [])?;
        let settings = sweep.settings(&base.all[0].game).map_err(|why| {
            let help = format!("write the steps out with the range in its place, as in `{}=damage 50%..150%:25 | heal 10`", sweep.key());
            let diagnostics = vec![Diagnostic::new(Severity::Error, why, None).help(help)];
            VersionError { change: None, cause: LoadError { diagnostics } }
        })?;
        let set = |(value, _): &(String, _)| Change::Set(format!("{}={value}", sweep.key()));
        let mut versions = Self::compare(loader, settings.iter().map(set))?;
        for (version, (_, label)) in versions.all[1..].iter_mut().zip(settings) {
            version.label = Some(text::printable(label));
        }
        Ok(Self { swept_key: Some(sweep.key().to_owned()), ..versions })
    }

    /// Gives each version the [terms](Version::terms) that `terms` makes for its game.
    pub fn set_terms<E>(&mut self, terms: impl Fn(&Game) -> Result<Setup, E>) -> Result<(), E> {
        self.all.iter_mut().try_for_each(|it| terms(&it.game).map(|terms| it.terms = terms))
    }

    /// The game as it is, then the others.
    pub fn all(&self) -> &[Version] {
        &self.all
    }

    /// The key, if they are those of a sweep.
    pub fn swept_key(&self) -> Option<&str> {
        self.swept_key.as_deref()
    }

    /// What a sweep's key is in the game as it is, unless that leaves it out.
    pub(super) fn present_value(&self) -> Option<&str> {
        let (base, changed) = self.all.split_first().filter(|_| self.swept_key.is_some())?;
        let same = changed.iter().find(|it| it.game.has_same_data(&base.game));
        // The key may have been given by another of its names.
        let differing = base.game.data().iter().find(|&(key, value)| {
            changed.iter().any(|it| it.game.data().get(key).is_some_and(|new| new != value))
        });
        same.and_then(|it| it.label.as_deref()).or(differing.map(|(_, value)| value.as_str()))
    }

    /// What was doubtful in the data, each thing once.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The name of a creature, as the first version that has it spells it.
    pub fn creature(&self, name: &str) -> Result<&str, UnknownName> {
        let found = self.all.iter().map(|it| Ok(&*it.game[it.game.creature(name)?].name));
        first_found(found)
    }

    /// The name of a creature or a team, or a list of those, as the first version that has it
    /// spells it.
    pub fn team(&self, names: &str) -> Result<String, LineupError> {
        first_found(self.all.iter().map(|Version { game, .. }| {
            let members = members(game, names)?;
            let named = game.team(names).ok().filter(|_| members.len() > 1);
            Ok(named.map_or_else(|| game.lineup_name(members), |team| game[team].name.clone()))
        }))
    }
}

fn first_found<T, E>(found: impl Iterator<Item = Result<T, E>>) -> Result<T, E> {
    found.reduce(|first, next| first.or_else(|why| next.or(Err(why)))).expect("there is a game")
}

impl From<Game> for Versions {
    fn from(game: Game) -> Self {
        let all = vec![Version { change: None, game, terms: Setup::default(), label: None }];
        Self { all, swept_key: None, warnings: Vec::new() }
    }
}
