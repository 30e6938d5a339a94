//! The policy that learns a game by playing it against itself, and then looks one action ahead.

mod clues;
mod learn;
mod net;
mod outlook;
mod secret;
mod threats;

use std::sync::{Mutex, OnceLock};

use mokepon_engine::battle::{Battle, Side};
use mokepon_engine::runner::{Cancelled, Runner, Task};
use mokepon_rules::game::Game;
use mokepon_rules::limits;
pub(crate) use outlook::Evaluator;
use outlook::{Judge, Outlook, Prospect};

use super::solver::{Cost, Play, Unsolved, Watch};

const ZEAL: f32 = 0.04;

/// What has been learnt of a game, by the size of the larger team. It serves every bot.
#[derive(Default)]
struct Lessons([Lesson; limits::TEAM]);

#[derive(Debug, Default)]
struct Lesson {
    learnt: OnceLock<Judge>,
    /// Held while it is being learnt, which may be cancelled. Reading takes no lock.
    learning: Mutex<()>,
}

fn judge<'g>(game: &'g Game, size: usize, watch: Watch) -> Result<&'g Judge, Unsolved> {
    let Lesson { learnt, learning } = &game.memo::<Lessons>().0[size - 1];
    let _alone = learnt.get().is_none().then(|| learning.lock());
    match learnt.get() {
        Some(judge) => Ok(judge),
        None => learn::learn(game, size, watch).map(|judge| learnt.get_or_init(|| judge)),
    }
}

impl Evaluator {
    /// What `side` does, which must be the side to act.
    pub fn play(
        &mut self,
        game: &Game,
        battle: &Battle,
        side: Side,
        watch: Watch,
    ) -> Result<Play, Unsolved> {
        let taken = self.weigh(game, battle, side, watch)?.iter().filter(|it| it.share > 0.0);
        Ok(Play::Mixed(taken.map(|it| (it.action, it.share)).collect()))
    }

    /// Every legal action of `side`, in order, with what it makes of it.
    pub fn weigh(
        &mut self,
        game: &Game,
        battle: &Battle,
        side: Side,
        watch: Watch,
    ) -> Result<&[Prospect], Unsolved> {
        // Learning is no part of any solve, so a watch may only cancel it.
        let judge = judge(game, battle.larger_team(), &|_| watch(Cost::default()))?;
        let mut battle = battle.as_seen().into_owned();
        battle.set_max_turns(u32::MAX);
        self.threats.turn_to(game, &battle);
        self.work = 0;
        let mut prospects = std::mem::take(&mut self.prospects);
        Outlook { game, judge, evaluator: self, zeal: ZEAL }.weigh(&battle, side, &mut prospects);
        self.prospects = prospects;
        watch(Cost::work(self.work)).map(|()| &*self.prospects)
    }
}

/// Learns games ahead of a run, where that can be shown and cancelled.
///
/// Each game comes with the size of its larger team. Several are learnt side by side.
#[doc(hidden)]
pub fn study<'g>(
    subjects: impl IntoIterator<Item = (&'g Game, usize)>,
    runner: &dyn Runner,
) -> Result<(), Cancelled> {
    let is_new =
        |&(game, size): &(&Game, usize)| game.memo::<Lessons>().0[size - 1].learnt.get().is_none();
    let subjects: Vec<_> = subjects.into_iter().filter(is_new).collect();
    if subjects.is_empty() {
        return Ok(());
    }
    let total = subjects.iter().map(|&(game, size)| learn::work(game, size)).sum();
    let task = Task::begin(runner, "practice positions", total);
    let learn = |(): &mut (), job: u64| {
        let (game, size) = subjects[job as usize];
        let learnt = judge(game, size, &|cost: Cost| Ok(task.advance(cost.work)?));
        learnt.map(drop).map_err(|_| Cancelled)
    };
    task.share(subjects.len() as u64, || (), learn).map(drop)
}
