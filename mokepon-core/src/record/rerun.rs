use serde::Serialize;

use super::{Record, RecordError, Recorder, Start};
use crate::battle::{Action, Inventory, Setup};
use crate::chooser::StepFault;
use crate::game::Game;
use crate::text::quote;

/// A record's actions, played again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rerun {
    /// The battle as far as it went, ready to go on.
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
        let Start::Battle { battle, player, enemy, terrain, inventory, equipped, max_turns } =
            &self.start;
        let setup = Setup {
            player: Some(game.creature(player)?),
            enemy: Some(game.creature(enemy)?),
            terrain: Some(game.terrain(terrain)?),
            inventory: Inventory::from_state(game, inventory, equipped.as_deref())?,
            max_turns: *max_turns,
        };
        let mut recorder = Recorder::start(game, &setup, self.seed, *battle);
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
            let action = Action::named(game, name).map_err(StepFault::from);
            if let Err(why) = action.and_then(|action| Ok(recorder.act(game, action)?)) {
                refusal =
                    Some(format!("the recorded action {} cannot be taken: {why}", quote(name)));
                break;
            }
        }
        let difference = Difference::between(&self.log, recorder.record().log(), agreed, refusal);
        Ok(Rerun { recorder, difference })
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
