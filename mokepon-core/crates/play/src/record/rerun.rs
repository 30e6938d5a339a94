//! Playing a record again, and judging whether the rules still give its log.

use std::collections::BTreeSet;

use mokepon_engine::battle::Battle;
use mokepon_engine::log::Verdict;
use mokepon_rules::game::Game;
use mokepon_rules::text::{as_string, quote};
use serde::Serialize;

use super::recorder::GameResult;
use super::{Record, RecordError, Recorder};
use crate::world::MoveReport;

/// A record's actions, played again.
#[derive(Clone, Debug)]
pub struct Rerun {
    /// The game as far as it went, ready to go on.
    pub recorder: Recorder,
    /// Where it first departed from the recorded log, if it did.
    pub difference: Option<Difference>,
}

/// The first line at which a rerun departs from its record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// The line of the log, from 1.
    pub line: usize,
    /// That line in the record, unless its log had ended.
    pub recorded: Option<String>,
    /// That line now, unless the log has ended.
    pub now: Option<String>,
    /// Why the log has ended, if the rules refuse a recorded action.
    pub refusal: Option<String>,
}

impl Record {
    /// Plays the recorded actions with the recorded dice under `game`, which may have other rules,
    /// and stops after the first action that tells a different story. `watch` sees the start and
    /// each action.
    ///
    /// A log that repeats a `saysLast`, as version 0.1.0 did under the cooldown clock, tells the
    /// same story. The recorder has the corrected log.
    pub fn rerun(
        &self,
        game: &Game,
        mut watch: impl FnMut(&Recorder),
    ) -> Result<Rerun, RecordError> {
        let repeating = game.with_repeated_says_last();
        let mut now = self.follow(game)?;
        let mut as_written = repeating.as_ref().map(|game| self.follow(game)).transpose()?;
        let (mut actions, mut refusal) = (self.actions.iter(), None);
        loop {
            watch(&now.recorder);
            as_written.take_if(|it| !it.agrees() && now.agrees());
            let agrees = as_written.as_ref().unwrap_or(&now).agrees();
            let Some(name) = actions.next().filter(|_| agrees) else { break };
            let made =
                std::iter::once(&mut now).chain(&mut as_written).try_for_each(|it| it.act(name));
            if let Err(why) = made {
                refusal =
                    Some(format!("the recorded action {} cannot be taken: {why}", quote(name)));
                break;
            }
        }
        let differences = [Some(&now), as_written.as_ref()].into_iter().flatten();
        let differences = differences.map(|it| it.difference(refusal.clone()));
        let difference =
            differences.max_by_key(|found| found.as_ref().map_or(usize::MAX, |it| it.line));
        Ok(Rerun { recorder: now.recorder, difference: difference.flatten() })
    }

    /// The game as the record left it, dice included, ready to go on. `game` is the one that
    /// [`loader`](Self::loader) gives.
    pub fn resume(&self, game: &Game) -> Result<Recorder, RecordError> {
        match self.rerun(game, |_| {})? {
            Rerun { recorder, difference: None } => Ok(recorder),
            Rerun { difference: Some(Difference { line, .. }), .. } => {
                Err(RecordError::Departs { line })
            }
        }
    }

    fn follow<'a>(&'a self, game: &'a Game) -> Result<Follower<'a>, RecordError> {
        let setup = self.start.setup(game)?;
        let mut recorder = match self.battle_number() {
            Some(number) => Recorder::start(game, &setup, self.seed, number),
            None => Recorder::start_adventure(game, &setup, self.seed)?,
        };
        recorder.set_policies(self.policies);
        let mut follower = Follower { game, recorder, recorded: &self.log, agreed: 0 };
        follower.compare();
        Ok(follower)
    }
}

/// A game that takes a record's actions, and how far its log is the record's.
struct Follower<'a> {
    game: &'a Game,
    recorder: Recorder,
    recorded: &'a [String],
    /// How many lines the two logs start with alike.
    agreed: usize,
}

impl Follower<'_> {
    fn act(&mut self, name: &str) -> Result<(), String> {
        let chosen = self.recorder.move_named(self.game, name).map_err(|why| why.to_string())?;
        self.recorder.act(self.game, chosen).map_err(|why| why.to_string())?;
        self.compare();
        Ok(())
    }

    fn compare(&mut self) {
        let pairs = self.log()[self.agreed..].iter().zip(&self.recorded[self.agreed..]);
        self.agreed += pairs.take_while(|(now, then)| now == then).count();
    }

    fn log(&self) -> &[String] {
        self.recorder.record().log()
    }

    fn agrees(&self) -> bool {
        self.agreed == self.log().len()
    }

    /// Blank lines after those that agree are layout, and say nothing.
    fn difference(&self, refusal: Option<String>) -> Option<Difference> {
        let (recorded, now, agreed) = (self.recorded, self.log(), self.agreed);
        let next = |log: &[String]| (agreed..log.len()).find(|&at| !log[at].is_empty());
        (agreed < recorded.len().max(now.len()) || refusal.is_some()).then(|| Difference {
            line: 1 + next(recorded).or(next(now)).unwrap_or(agreed),
            recorded: next(recorded).map(|at| recorded[at].clone()),
            now: next(now).map(|at| now[at].clone()),
            refusal,
        })
    }
}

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
