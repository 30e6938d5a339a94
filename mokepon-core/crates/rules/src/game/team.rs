use std::fmt;

use serde::{Deserialize, Serialize};

use super::{CreatureId, Game};
use crate::limits;
use crate::text::{UnknownName, trim};

/// Creatures that the data names together.
#[derive(Clone, Debug)]
pub struct Team {
    /// Its id in data keys.
    pub key: String,
    /// Its name.
    pub name: String,
    /// Its members, of which the first starts the battle.
    pub members: Vec<CreatureId>,
}

/// A place in a team. It is written as its number, from 1.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(into = "u8", try_from = "u8")]
// As wide as an id, so that an action is a plain pair and stays in registers.
pub struct TeamPlace(u16);

/// Names that do not make a team.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineupError {
    /// One of them is no creature or team.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// They come to this many creatures.
    #[error("a team has at most {} members, and these are {}", limits::TEAM, .0)]
    TooMany(usize),
}

impl TeamPlace {
    /// The place of the member that starts the battle.
    pub const FIRST: Self = Self(0);

    /// The place of this number, from 1 to [`limits::TEAM`].
    pub fn numbered(number: usize) -> Option<Self> {
        (1..=limits::TEAM).contains(&number).then(|| Self::at(number - 1))
    }

    /// Its number, from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// Its index in a list of the members, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[doc(hidden)]
    #[inline]
    pub fn at(index: usize) -> Self {
        Self(index as u16)
    }
}

impl fmt::Display for TeamPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl From<TeamPlace> for u8 {
    fn from(place: TeamPlace) -> Self {
        place.number() as u8
    }
}

impl TryFrom<u8> for TeamPlace {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        Self::numbered(number.into())
            .ok_or_else(|| format!("a place in a team is from 1 to {}", limits::TEAM))
    }
}

impl Game {
    /// The creatures that a list such as `Owlet, Impike` stands for. It may name teams too.
    ///
    /// ```
    /// # let game = mokepon_core::Game::classic();
    /// assert_eq!(game.lineup("owlet, Impike")?, [game.creature("Owlet")?, game.creature("Impike")?]);
    /// # Ok::<(), mokepon_core::LineupError>(())
    /// ```
    pub fn lineup(&self, names: &str) -> Result<Vec<CreatureId>, LineupError> {
        let mut members = Vec::new();
        let mut listed = names.split([',', '|']).map(trim).filter(|name| !name.is_empty());
        for name in [listed.next().unwrap_or(names)].into_iter().chain(listed) {
            members.extend(self.members_named(name).ok_or_else(|| self.unknown_members(name))?);
        }
        match members.len() {
            ..=limits::TEAM => Ok(members),
            count => Err(LineupError::TooMany(count)),
        }
    }

    /// The creature of this name, or the members of the team.
    pub(crate) fn members_named(&self, name: &str) -> Option<Vec<CreatureId>> {
        let team = || Some(self[self.teams.names.get(name)?].members.clone());
        self.creatures.names.get(name).map(|creature| vec![creature]).or_else(team)
    }

    pub(crate) fn unknown_members(&self, name: &str) -> UnknownName {
        let kind = if self.teams.all.is_empty() { "creature" } else { "creature or team" };
        let teams = self.teams.all.iter().map(|team| team.name.as_str());
        let creatures = self.creatures.all.iter().map(|creature| creature.name.as_str());
        UnknownName::new(kind, name, teams.chain(creatures))
    }

    /// The names of these creatures, as [`lineup`](Self::lineup) reads them.
    pub fn lineup_name(&self, members: impl IntoIterator<Item = CreatureId>) -> String {
        members.into_iter().map(|id| self[id].name.as_str()).collect::<Vec<_>>().join(",")
    }
}
