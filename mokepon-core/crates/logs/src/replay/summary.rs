use mokepon_engine::battle::{Ending, Side};
use mokepon_engine::log::Line;
use mokepon_rules::game::Game;
use serde::{Serialize, Serializer};

use super::Verdict;
use super::fault::Fault;
use super::report::Report;

/// A [`Report`] with names for its ids. It serialises to a line of `replay --format json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary<'a> {
    /// What the caller calls the log.
    pub file: &'a str,
    /// The verdict.
    pub verdict: Verdict,
    /// The file's first wrong line, from 1.
    pub line: Option<usize>,
    /// The terrains that explain the most.
    pub terrains: Vec<&'a str>,
    /// See [`Report::fits`].
    pub fits: &'a [&'static str],
    /// See [`Report::misworded`].
    pub misworded: bool,
    /// The file's line at which the battle opens.
    pub first_line: usize,
    /// The player's creature, or the first of its team.
    pub player: &'a str,
    /// The enemy, or the first of its team.
    pub enemy: &'a str,
    /// The player's members, if either side has more than one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub player_team: Vec<&'a str>,
    /// The enemy's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub enemy_team: Vec<&'a str>,
    /// How it ended, if the verdict is [`Verdict::Ok`].
    pub ending: Option<Ending>,
    /// The key of each item that the player used, and how often.
    #[serde(serialize_with = "as_map")]
    pub items: Vec<(&'a str, u32)>,
    /// The same for the enemy.
    #[serde(serialize_with = "as_map", skip_serializing_if = "Vec::is_empty")]
    pub enemy_items: Vec<(&'a str, u32)>,
    /// The wrong lines.
    pub faults: &'a [Fault],
    /// See [`Report::terrain_guessed`].
    pub terrain_guessed: bool,
    /// The log with what it hides, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<Vec<String>>,
}

fn as_map<S: Serializer>(pairs: &[(&str, u32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

impl Report {
    /// This report as plain data.
    pub fn summary<'a>(&'a self, game: &'a Game, file: &'a str, explain: bool) -> Summary<'a> {
        let ending = self.battle().and_then(|battle| battle.ending());
        let has_teams = Side::BOTH.iter().any(|&side| self.teams[side].len() > 1);
        let team = |side: Side| {
            self.teams[side].iter().filter(|_| has_teams).map(|&id| &*game[id].name).collect()
        };
        let items = |side| {
            self.items_used(side).into_iter().map(|(id, count)| (&*game[id].key, count)).collect()
        };
        Summary {
            file,
            verdict: self.verdict,
            line: self.faults.first().map(|fault| fault.line),
            terrains: self.terrains.iter().map(|&id| game[id].name.as_str()).collect(),
            fits: &self.fits,
            misworded: self.misworded,
            first_line: self.first_line,
            player: &game[self.creatures.player].name,
            enemy: &game[self.creatures.enemy].name,
            ending: ending.filter(|_| self.verdict == Verdict::Ok),
            player_team: team(Side::Player),
            enemy_team: team(Side::Enemy),
            items: items(Side::Player),
            enemy_items: items(Side::Enemy),
            faults: &self.faults,
            terrain_guessed: self.terrain_guessed,
            log: explain.then(|| self.explain(game).iter().map(Line::to_string).collect()),
        }
    }
}
