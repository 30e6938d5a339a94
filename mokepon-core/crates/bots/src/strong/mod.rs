//! The policy that learns a game by playing it against itself, and then looks one action ahead.

mod book;
mod clues;
mod drill;
mod file;
mod learn;
mod lessons;
mod net;
mod outlook;
mod practice;
mod secret;
mod sweep;
mod threats;

use std::sync::Arc;

pub use file::LessonsError;
use foldhash::HashMap;
use lessons::Topic;
pub use lessons::{LEARNINGS, Lessons, Subject};
use mokepon_engine::battle::{Battle, Position, Side};
use mokepon_rules::game::Game;
use outlook::{Evaluator, Judge, Manner, Outlook, Prospect};

use super::solver::{Cost, Play, Unsolved, Watch};

/// The most decisions that are remembered.
const ROOM: usize = 1 << 13;

/// The policy. What it remembers makes it quicker, and changes neither a choice nor its work.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strong {
    pub lessons: Lessons,
    /// Which of their learnings it goes by.
    pub learning: usize,
    /// The work of its latest choice, in the units of a solver's.
    pub work: u64,
    at_hand: [Option<AtHand>; LEARNINGS],
    evaluator: Evaluator,
    prospects: Vec<Prospect>,
}

/// One learning, which can then be read with no lock, and what has been decided by it.
#[derive(Clone, Debug)]
struct AtHand {
    topic: Topic,
    judge: Arc<Judge>,
    decided: HashMap<Position, (Play, u64)>,
}

impl Strong {
    pub fn new(lessons: &Lessons) -> Self {
        Self { lessons: lessons.clone(), ..Self::default() }
    }

    /// What `side` does, which must be the side to act.
    pub fn play(
        &mut self,
        game: &Game,
        battle: &Battle,
        side: Side,
        watch: Watch,
    ) -> Result<Play, Unsolved> {
        let battle = &*battle.as_seen();
        let position = battle.position();
        let (play, work) = match self.turn_to(game, battle, watch)?.decided.get(&position) {
            Some(known) => known.clone(),
            None => {
                let decided = (Prospect::play(self.weigh(game, battle, side, watch)?), self.work);
                let all = &mut self.turn_to(game, battle, watch)?.decided;
                if all.len() == ROOM {
                    all.clear();
                }
                all.insert(position, decided.clone());
                decided
            }
        };
        self.work = work;
        watch(Cost::work(work)).map(|()| play)
    }

    /// Every legal action of `side`, in order, with what it makes of it.
    pub fn weigh(
        &mut self,
        game: &Game,
        battle: &Battle,
        side: Side,
        watch: Watch,
    ) -> Result<&[Prospect], Unsolved> {
        self.turn_to(game, battle, watch)?;
        let Self { at_hand, evaluator, prospects, .. } = self;
        let judge = &at_hand[self.learning].as_ref().expect("it has just been fetched").judge;
        let mut battle = battle.as_seen().into_owned();
        battle.set_max_turns(u32::MAX);
        evaluator.threats.turn_to(game, &battle);
        evaluator.work = 0;
        let manner = Manner::in_earnest(game, battle.larger_team(), judge);
        Outlook { game, judge, evaluator, manner, viewer: side }.weigh(&battle, side, prospects);
        self.work = evaluator.work;
        Ok(prospects)
    }

    #[inline]
    fn turn_to(
        &mut self,
        game: &Game,
        battle: &Battle,
        watch: Watch,
    ) -> Result<&mut AtHand, Unsolved> {
        let subject = Subject { game, team_size: battle.larger_team(), learning: self.learning };
        let (slot, topic) = (&mut self.at_hand[self.learning], subject.topic());
        if slot.as_ref().is_none_or(|it| it.topic != topic) {
            // Learning is no part of any solve, so a watch may only cancel it.
            let judge = self.lessons.judge(subject, &|_| watch(Cost::default()))?;
            *slot = Some(AtHand { topic, judge, decided: HashMap::default() });
        }
        Ok(slot.as_mut().expect("it has just been filled"))
    }
}
