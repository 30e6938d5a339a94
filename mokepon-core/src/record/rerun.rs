use serde::Serialize;

use super::{Record, RecordError, Recorder, Start};
use crate::battle::{Inventory, Setup};
use crate::game::Game;
use crate::text::quote;
use crate::world::AdventureSetup;

/// A record's actions, played again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rerun {
    /// The game as far as it went, ready to go on.
    pub recorder: Recorder,
    /// Where it first departed from the recorded log, if it did.
    pub difference: Option<Difference>,
}

/// The first line at which a rerun departs from its record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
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
    pub fn rerun(
        &self,
        game: &Game,
        mut watch: impl FnMut(&Recorder),
    ) -> Result<Rerun, RecordError> {
        let mut recorder = self.restart(game)?;
        recorder.set_policies(self.policies);
        let (mut actions, mut agreed, mut refusal) = (self.actions.iter(), 0, None);
        loop {
            watch(&recorder);
            let log = recorder.record().log();
            agreed += log[agreed..]
                .iter()
                .zip(&self.log[agreed..])
                .take_while(|(now, then)| now == then)
                .count();
            let Some(name) = actions.next().filter(|_| agreed == log.len()) else { break };
            let chosen = recorder.move_named(game, name).map_err(|unknown| unknown.to_string());
            let made = chosen.and_then(|it| recorder.act(game, it).map_err(|why| why.to_string()));
            if let Err(why) = made {
                refusal =
                    Some(format!("the recorded action {} cannot be taken: {why}", quote(name)));
                break;
            }
        }
        let difference = Difference::between(&self.log, recorder.record().log(), agreed, refusal);
        Ok(Rerun { recorder, difference })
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

    fn restart(&self, game: &Game) -> Result<Recorder, RecordError> {
        let (Start::Battle { outfit, .. } | Start::Adventure(outfit)) = &self.start;
        let (player, max_turns) = (Some(game.creature(&outfit.player)?), outfit.max_turns);
        let inventory = Inventory::from_state(game, &outfit.inventory, outfit.equipped.as_deref())?;
        Ok(match &self.start {
            Start::Battle { battle, enemy, terrain, .. } => {
                let (enemy, terrain) = (Some(game.creature(enemy)?), Some(game.terrain(terrain)?));
                let setup = Setup { player, enemy, terrain, inventory, max_turns };
                Recorder::start(game, &setup, self.seed, *battle)
            }
            Start::Adventure(_) => {
                let setup = AdventureSetup { player, inventory, max_turns };
                Recorder::start_adventure(game, &setup, self.seed)?
            }
        })
    }
}

impl Difference {
    /// The logs agree on their first `agreed` lines. Blank lines after those are layout, and say nothing.
    fn between(
        recorded: &[String],
        now: &[String],
        agreed: usize,
        refusal: Option<String>,
    ) -> Option<Self> {
        let next = |log: &[String]| (agreed..log.len()).find(|&at| !log[at].is_empty());
        (agreed < recorded.len().max(now.len()) || refusal.is_some()).then(|| Self {
            line: 1 + next(recorded).or(next(now)).unwrap_or(agreed),
            recorded: next(recorded).map(|at| recorded[at].clone()),
            now: next(now).map(|at| now[at].clone()),
            refusal,
        })
    }
}
