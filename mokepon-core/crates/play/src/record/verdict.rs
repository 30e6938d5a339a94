use std::collections::BTreeSet;

use mokepon_engine::battle::Battle;
use mokepon_engine::log::Verdict;
use mokepon_rules::game::Game;
use mokepon_rules::text::as_string;
use serde::Serialize;

use super::Record;
use super::file::RecordError;
use super::recorder::GameResult;
use super::rerun::Difference;
use crate::world::MoveReport;

/// Whether some rules give a record's log. It serialises to a line of `replay --format json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RecordVerdict<'a> {
    /// What the caller calls the record.
    pub file: &'a str,
    /// It is never [`Verdict::Undecided`].
    pub verdict: Verdict,
    /// The first line of the log that differs, from 1.
    pub line: Option<usize>,
    /// The terrains that were fought on.
    pub terrains: Vec<&'a str>,
    /// A log's verdict has the house rules that fit here. A record has its own rules.
    fits: [&'a str; 0],
    /// What it is a record of: `battle` or `adventure`.
    pub kind: &'static str,
    /// The seed of its dice.
    #[serde(with = "as_string")]
    pub seed: u64,
    /// How the game ended, if it has.
    pub ending: Option<GameResult>,
    /// How the log differs, if it does.
    pub difference: Option<Difference>,
    /// The log with what it hides, for a caller that puts it here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<Vec<String>>,
}

impl Record {
    /// Plays the record again under `game`, and judges it. `watch` sees the start and each move.
    /// With `explain`, the verdict holds the explained log.
    pub fn verdict<'a>(
        &self,
        game: &'a Game,
        file: &'a str,
        explain: bool,
        mut watch: impl FnMut(&MoveReport),
    ) -> Result<RecordVerdict<'a>, RecordError> {
        let (mut terrains, mut log) = (BTreeSet::new(), explain.then(Vec::new));
        let rerun = self.rerun(game, |step| {
            terrains.extend(step.report().battle().map(Battle::terrain));
            if let Some(log) = &mut log {
                log.extend(step.report().told(game, true).iter().map(ToString::to_string));
            }
            watch(step.report());
        })?;
        Ok(RecordVerdict {
            file,
            verdict: match (&rerun.difference, rerun.recorder.to_act()) {
                (Some(_), _) => Verdict::Mismatch,
                (None, None) => Verdict::Ok,
                (None, Some(_)) => Verdict::Unfinished,
            },
            line: rerun.difference.as_ref().map(|difference| difference.line),
            terrains: terrains.into_iter().map(|id| game[id].name.as_str()).collect(),
            fits: [],
            kind: self.battle_number().map_or("adventure", |_| "battle"),
            seed: self.seed,
            ending: rerun.recorder.result(),
            difference: rerun.difference,
            log,
        })
    }
}
