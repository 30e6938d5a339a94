//! The game as it is, and as some changes would have it.

use mokepon_engine::battle::Setup;
use mokepon_engine::named_setup::{NamedSetup, SetupError};
use mokepon_rules::game::{Game, LineupError};
use mokepon_rules::load::{Diagnostic, LoadError, Loader};
use mokepon_rules::text;

use super::cell::members;
use super::question::BalanceQuestion;
use super::sweep::Sweep;

#[derive(Clone, Debug)]
pub(crate) struct Version {
    /// The patch's name or the `KEY=VALUE`, unless it is the game as it is.
    pub change: Option<String>,
    /// The part of the change that a sweep varies.
    pub value: Option<String>,
    pub game: Game,
    /// The items, the size of the teams and the turn limit of its battles.
    pub terms: Setup,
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

impl BalanceQuestion {
    /// The question for the game of `loader` and for other versions of it, each under a name.
    pub fn compare(
        loader: &Loader,
        others: impl IntoIterator<Item = (String, Loader)>,
    ) -> Result<Self, VersionError> {
        let loaded = loader.load().map_err(|cause| VersionError { change: None, cause })?;
        let mut question = Self::new(loaded.game);
        question.warn(loaded.warnings);
        others.into_iter().try_for_each(|(name, loader)| question.add(name, None, &loader))?;
        Ok(question)
    }

    /// The question for the game of `loader`, and for that game with each value of a sweep.
    pub fn sweep(loader: &Loader, sweep: &Sweep) -> Result<Self, VersionError> {
        let (mut question, key) = (Self::compare(loader, [])?, &sweep.key);
        let settings = sweep.settings(&question.versions[0].game).map_err(|why| {
            let help = format!("write the steps out with the range in its place, as in `{key}=damage 50%..150%:25 | heal 10`");
            let cause = Diagnostic::new(why).help(help).into();
            VersionError { change: None, cause }
        })?;
        for (whole, value) in settings {
            let assignment = format!("{key}={whole}");
            question.add(assignment.clone(), Some(value), &loader.clone().set(&assignment))?;
        }
        Ok(Self { swept_key: Some(key.to_owned()), ..question })
    }

    fn add(
        &mut self,
        name: String,
        value: Option<&str>,
        loader: &Loader,
    ) -> Result<(), VersionError> {
        let (change, value) = (Some(text::printable(&name)), value.map(text::printable));
        let loaded = loader.load().map_err(|cause| VersionError { change: Some(name), cause })?;
        self.versions.push(Version { change, value, game: loaded.game, terms: Setup::default() });
        self.warn(loaded.warnings);
        Ok(())
    }

    fn warn(&mut self, warnings: Vec<Diagnostic>) {
        for warning in warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }

    /// Sets the items, the size of the teams and the turn limit of every version's battles.
    pub fn set_terms(&mut self, terms: &NamedSetup) -> Result<(), SetupError> {
        self.versions
            .iter_mut()
            .try_for_each(|it| terms.resolve(&it.game).map(|terms| it.terms = terms))
    }

    /// Keeps to the matchups of a creature, a team or a list of those, which some version must have.
    pub fn focus_on(&mut self, names: &str) -> Result<(), LineupError> {
        let spelt = self.versions.iter().map(|Version { game, .. }| {
            let members = members(game, names)?;
            let named = game.team(names).ok().filter(|_| members.len() > 1);
            Ok::<_, LineupError>(
                named.map_or_else(|| game.lineup_name(members), |team| game[team].name.clone()),
            )
        });
        self.focus =
            spelt.reduce(|first, next| first.or_else(|why| next.or(Err(why)))).transpose()?;
        Ok(())
    }

    /// What a sweep's key is in the game as it is, unless that leaves it out.
    pub(crate) fn present_value(&self) -> Option<&str> {
        let (base, changed) = self.versions.split_first().filter(|_| self.swept_key.is_some())?;
        let same = changed.iter().find(|it| it.game.has_same_data(&base.game));
        // The key may have been given by another of its names.
        let differing = base.game.data().iter().find(|&(key, value)| {
            changed.iter().any(|it| it.game.data().get(key).is_some_and(|new| new != value))
        });
        same.and_then(|it| it.value.as_deref()).or(differing.map(|(_, value)| value.as_str()))
    }
}
