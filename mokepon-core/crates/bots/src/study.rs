//! Having `strong` learn its games ahead of a run, where that can be shown and cancelled.

use mokepon_engine::runner::{Cancelled, Runner, Task};
use mokepon_rules::game::Game;

use crate::solver::Cost;
use crate::strong;

/// Each game comes with the size of its larger team. Several are learnt side by side.
#[doc(hidden)]
pub fn study<'g>(
    subjects: impl IntoIterator<Item = (&'g Game, usize)>,
    runner: &dyn Runner,
) -> Result<(), Cancelled> {
    let is_new = |&(game, size): &(&Game, usize)| !strong::has_learnt(game, size);
    let subjects: Vec<_> = subjects.into_iter().filter(is_new).collect();
    if subjects.is_empty() {
        return Ok(());
    }
    let total = subjects.iter().map(|&(game, size)| strong::work(game, size)).sum();
    let task = Task::begin(runner, "practice positions", total);
    let learn = |(): &mut (), job: u64| {
        let (game, size) = subjects[job as usize];
        strong::study(game, size, &|cost: Cost| Ok(task.advance(cost.work)?)).map_err(|_| Cancelled)
    };
    task.share(subjects.len() as u64, || (), learn).map(drop)
}
