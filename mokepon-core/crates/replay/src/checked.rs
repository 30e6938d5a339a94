use std::collections::BTreeMap;

use mokepon_engine::battle::{Battle, BySide, Event, Side};
use mokepon_engine::log::{Line, LineKind, Narrator, Verdict};
use mokepon_rules::game::{CreatureId, Game, ItemId, TerrainId};
use serde_json::{Value, json};

use super::fault::Fault;
use super::follow::Moment;

/// What a [`Checker`](super::Checker) made of one logged battle.
#[derive(Clone, Debug)]
pub struct CheckedBattle {
    /// The file's line at which the battle opens, from 1.
    pub first_line: usize,
    /// Each side's members in order. Where the game announces no bench, those that came in.
    pub teams: BySide<Vec<CreatureId>>,
    /// The verdict.
    pub verdict: Verdict,
    /// The terrains that explain the most of it, in the game's order.
    pub terrains: Vec<TerrainId>,
    /// Whether the log was not told its terrain, and another would have had another verdict or
    /// another first wrong line.
    pub terrain_guessed: bool,
    /// The wrong lines, in order.
    pub faults: Vec<Fault>,
    /// For a mismatch, the smallest set of house rules under which the whole log is lawful, if any.
    pub fits: Vec<&'static str>,
    /// Whether some wording is off even under those house rules.
    pub misworded: bool,
    /// The file's line at which the check gave up, if it did.
    pub gave_up_at: Option<usize>,
    /// One battle that prints the lines before the first broken rule.
    /// Each moment comes with the file's line at which it is told, if it is.
    pub(super) history: Vec<(Moment, Option<usize>)>,
    /// How many of the lines of its last action the log has, if not all.
    pub(super) last_told: Option<usize>,
}

impl CheckedBattle {
    /// The battle after the last action that the log has begun, on one of the terrains that fit.
    pub fn battle(&self) -> Option<&Battle> {
        self.history.last().map(|(moment, _)| &*moment.battle)
    }

    /// The items that a side used up or equipped, and how often.
    pub fn items_used(&self, user: Side) -> BTreeMap<ItemId, u32> {
        let mut used = BTreeMap::new();
        for event in self.history.iter().flat_map(|(moment, _)| &moment.events) {
            if let Event::ItemUsed { side, item, .. } | Event::Equipped { side, item } = *event
                && side == user
            {
                *used.entry(item).or_default() += 1;
            }
        }
        used
    }

    /// The log as the rules give it, up to the first line that breaks one. With `explain`, it also
    /// has what a log hides.
    pub fn lines(&self, game: &Game, explain: bool) -> Vec<Line> {
        self.scenes(game, explain).flat_map(|scene| scene.lines).collect()
    }

    /// This as a line of `replay --format json`. `file` is what the caller calls the log.
    pub fn summary(&self, game: &Game, file: &str, explain: bool) -> Value {
        let names = |side| Vec::from_iter(self.teams[side].iter().map(|&id| &game[id].name));
        let items = |side| {
            Value::from_iter(self.items_used(side).iter().map(|(&id, &n)| (&game[id].key, n)))
        };
        let (teams, has_teams) =
            (BySide::from_fn(names), self.teams.player.len() + self.teams.enemy.len() > 2);
        let mut summary = json!({
            "file": file,
            "verdict": self.verdict,
            "line": self.faults.first().map(|fault| fault.line),
            "terrains": Vec::from_iter(self.terrains.iter().map(|&id| &game[id].name)),
            "fits": self.fits,
            "misworded": self.misworded,
            "first_line": self.first_line,
            "player": teams.player[0],
            "enemy": teams.enemy[0],
        });
        if has_teams {
            (summary["player_team"], summary["enemy_team"]) =
                (json!(teams.player), json!(teams.enemy));
        }
        let ending = self.battle().and_then(Battle::ending).filter(|_| self.verdict == Verdict::Ok);
        (summary["ending"], summary["items"]) = (json!(ending), items(Side::Player));
        if !self.items_used(Side::Enemy).is_empty() {
            summary["enemy_items"] = items(Side::Enemy);
        }
        summary["faults"] = json!(self.faults);
        summary["terrain_guessed"] = json!(self.terrain_guessed);
        if explain {
            summary["log"] = self.lines(game, true).iter().map(Line::to_string).collect();
        }
        summary
    }

    /// The start and each action, as far as [`lines`](Self::lines) goes. `explain` is as there.
    #[doc(hidden)]
    pub fn scenes<'a>(&'a self, game: &'a Game, explain: bool) -> impl Iterator<Item = Scene<'a>> {
        let is_of_log = |line: &Line| matches!(line.kind, LineKind::Headline | LineKind::Detail);
        self.history.iter().enumerate().map(move |(index, (Moment { events, battle }, line))| {
            let narrator = Narrator::new(game, battle);
            let mut lines =
                if explain { narrator.explain(events, battle) } else { narrator.lines(events) };
            let told = self.last_told.filter(|_| index + 1 == self.history.len());
            let of_log = lines.iter().enumerate().filter(|(_, line)| is_of_log(line));
            if let Some((first_untold, _)) = told.and_then(|told| of_log.clone().nth(told)) {
                // The log stops within this action, so what came after its last line is not known.
                lines.truncate(first_untold);
                let is_spacing =
                    |line: &mut Line| matches!(line.kind, LineKind::Blank | LineKind::Status);
                while lines.pop_if(is_spacing).is_some() {}
            }
            Scene { line: *line, lines, events, battle, is_halfway: battle.race.is_some() }
        })
    }
}

/// The start of a logged battle, or one action of it.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Scene<'a> {
    /// The file's line at which it begins, from 1.
    pub line: Option<usize>,
    /// Its lines, as the rules give them.
    pub lines: Vec<Line>,
    /// Its events.
    pub events: &'a [Event],
    /// The battle after it. A log shows no item until that is used.
    pub battle: &'a Battle,
    /// Whether the speed clock's second action is still to come.
    is_halfway: bool,
}

impl Scene<'_> {
    /// A battle to play on from here, under the game's own turn limit, if a side is about to choose.
    pub fn playable(&self, game: &Game) -> Option<Battle> {
        let mut battle =
            Some(self.battle).filter(|it| it.to_act().is_some() && !self.is_halfway)?.clone();
        battle.set_max_turns(game.settings().max_turns.max(battle.turn()));
        Some(battle)
    }
}
