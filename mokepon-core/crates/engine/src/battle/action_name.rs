//! Actions as scripts, records and people write them.

use std::borrow::Cow;

use mokepon_rules::game::{Game, TeamPlace};
use mokepon_rules::limits;
use mokepon_rules::text::{UnknownName, fold, nearest, trim};

use super::{Action, Battle, Side};

const PASS: &str = "pass";
/// The name of the switch to each place.
const SWITCHES: [&str; limits::TEAM] =
    ["switch 1", "switch 2", "switch 3", "switch 4", "switch 5", "switch 6"];
/// For a game in which a skill or an item has that name.
const SPARE_SWITCHES: [&str; limits::TEAM] =
    ["switch 01", "switch 02", "switch 03", "switch 04", "switch 05", "switch 06"];

impl Action {
    /// The skill or item of this name, in any letter case, or `pass`, or `switch 2`.
    /// [`Battle::action_named`] also reads `switch NAME`.
    pub fn named(game: &Game, name: &str) -> Result<Self, UnknownName> {
        let (skills, items) = (&game.skills.names, &game.items.names);
        // An item may differ from a skill in nothing but how an accent is composed.
        let skill = skills.get(name).filter(|_| name.is_ascii() || !items.has_spelling(name));
        let found = skill.map(Self::Skill).or_else(|| items.get(name).map(Self::Item));
        let pass = || (fold(name) == PASS).then_some(Self::Pass);
        let switch = || TeamPlace::numbered(switch_target(name)?.parse().ok()?).map(Self::Switch);
        found.or_else(pass).or_else(switch).ok_or_else(|| {
            let all = game.skills().map(Self::Skill).chain(game.items().map(Self::Item));
            UnknownName::new("skill or item", name, all.map(|action| action.name(game)))
        })
    }

    /// The name that [`named`](Self::named) reads.
    pub fn name(self, game: &Game) -> &str {
        match self {
            Self::Skill(skill) => &game[skill].name,
            // Both can be legal at once, so each needs a spelling of its own.
            Self::Item(item) if game[item].name == PASS => "Pass",
            Self::Item(item) => &game[item].name,
            Self::Pass => PASS,
            Self::Switch(place) => match SWITCHES[place.index()] {
                name if Self::named(game, name) == Ok(self) => name,
                _ => SPARE_SWITCHES[place.index()],
            },
        }
    }
}

/// What follows the word `switch`.
fn switch_target(name: &str) -> Option<&str> {
    let (word, target) = trim(name).split_at_checked("switch".len())?;
    let is_apart = target.is_empty() || target.starts_with(char::is_whitespace);
    (word.eq_ignore_ascii_case("switch") && is_apart).then(|| trim(target))
}

impl Battle {
    /// An action's name for people: as [`Action::name`], but a switch names the member where that
    /// leaves no doubt. [`action_named`](Self::action_named) reads it.
    pub fn action_name<'g>(&self, game: &'g Game, side: Side, action: Action) -> Cow<'g, str> {
        let Action::Switch(place) = action else { return action.name(game).into() };
        let by_name =
            self.member(side, place).map(|it| format!("switch {}", game[it.creature].name));
        let by_name = by_name.filter(|name| self.action_named(game, side, name) == Ok(action));
        by_name.map_or(action.name(game).into(), Cow::Owned)
    }

    /// The pass, if it is forced now and so named. It comes before a skill of that name, which
    /// cannot be used then, but only in its own spelling before an item that can.
    #[doc(hidden)]
    pub fn forced_pass_named(&self, game: &Game, name: &str) -> Option<Action> {
        let is_legal = |action| self.check(game, action).is_ok();
        let is_an_item =
            || matches!(Action::named(game, name), Ok(it @ Action::Item(_)) if is_legal(it));
        let is_meant = trim(name) == PASS || fold(name) == PASS && !is_an_item();
        (is_meant && is_legal(Action::Pass)).then_some(Action::Pass)
    }

    /// As [`Action::named`], and also `switch NAME` for a member of this side. Of two with that
    /// name, it means the first that could come in.
    pub fn action_named(&self, game: &Game, side: Side, name: &str) -> Result<Action, UnknownName> {
        Action::named(game, name).or_else(|mut unknown| {
            let Some(target) = switch_target(name) else {
                unknown.nearest = unknown.nearest.or_else(|| self.nearest_switch(game, side, name));
                return Err(unknown);
            };
            let creature = game.creatures.names.get(target);
            let namesakes = self.team(side).filter(|(_, member)| Some(member.creature) == creature);
            let is_out = |&place: &TeamPlace| !self.reserves(side).any(|ready| ready == place);
            let place = namesakes.map(|(place, _)| place).min_by_key(is_out);
            place.map(Action::Switch).ok_or_else(|| {
                let members = self.team(side).map(|(_, it)| game[it.creature].name.as_str());
                UnknownName::new("member of the team", target, members)
            })
        })
    }

    /// The switch that a misspelt one may mean.
    fn nearest_switch(&self, game: &Game, side: Side, typed: &str) -> Option<String> {
        let switches = self.reserves(side).map(Action::Switch);
        let names =
            switches.flat_map(|it| [self.action_name(game, side, it), it.name(game).into()]);
        nearest(typed, names).map(Cow::into_owned)
    }
}
