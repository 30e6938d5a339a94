//! What `strong` has learnt, as a value that its caller holds.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use mokepon_engine::runner::{Cancelled, Runner, Task};
use mokepon_rules::game::Game;
use mokepon_rules::limits;

use super::clues::RowLayout;
use super::outlook::Judge;
use super::{drill, learn};
use crate::solver::{Cost, Unsolved, Watch};

/// How many times a balance run has a game learnt, to see how much comes of the luck of learning.
/// Everything else goes by the first.
pub const LEARNINGS: usize = 4;
/// The most learnings that are kept, which is twice as many as the longest sweep has. One that is
/// dropped is learnt again just as it was.
const ROOM: usize = 512;

/// What [`Policy::Strong`](crate::Policy::Strong) has learnt, of any number of games. Clones share
/// it, so give the same to every bot, and no game is learnt twice.
///
/// ```
/// # use mokepon_core::{*, analysis::OneThread};
/// let game = Loader::new(bundled::DUEL).load()?.game;
/// let lessons = Lessons::default();
/// lessons.learn(&game, 1, &OneThread)?;
/// let bytes = lessons.save(&game);
///
/// // At a later launch, this bot has nothing to learn.
/// let bot = Bot::new(Policy::Strong).with_lessons(&Lessons::load(&game, &bytes)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Lessons {
    pub(super) seed: u64,
    /// How many times the usual work of a learning is halved.
    pub(super) haste: u32,
    shelf: Arc<Mutex<BTreeMap<Topic, Arc<Lesson>>>>,
}

/// One learning of a game, for battles whose larger team has this size.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Subject<'g> {
    pub game: &'g Game,
    pub team_size: usize,
    /// From 0, and below [`LEARNINGS`].
    pub learning: usize,
}

/// A subject's fingerprint, size of team and learning.
pub(super) type Topic = (u64, usize, usize);

#[derive(Default)]
pub(super) struct Lesson {
    pub learnt: OnceLock<Arc<Judge>>,
    /// Held while it is being learnt, which may be cancelled.
    learning: Mutex<()>,
}

impl<'g> Subject<'g> {
    /// The first so many learnings of a game.
    pub fn all(game: &'g Game, team_size: usize, count: usize) -> impl Iterator<Item = Self> {
        let team_size = team_size.clamp(1, limits::TEAM);
        (0..count).map(move |learning| Self { game, team_size, learning })
    }

    pub(super) fn topic(self) -> Topic {
        (self.game.fingerprint, self.team_size, self.learning)
    }
}

impl Lessons {
    /// Nothing yet. What they learn will be independent of what is learnt with any other seed. The
    /// default has seed 0.
    pub fn with_seed(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Nothing yet, with another seed than these, and with the work of a learning halved so often.
    #[doc(hidden)]
    #[must_use]
    pub fn others(&self, haste: u32) -> Self {
        Self { haste: self.haste + haste, ..Self::with_seed(!self.seed) }
    }

    /// Lessons that learn a subject in no more than this work. They are these, if these do.
    pub(crate) fn hurried(&self, subject: Subject, most: u64) -> Self {
        let haste = learn::work(subject, 0).div_ceil(most).next_power_of_two().ilog2();
        if haste == self.haste { self.clone() } else { Self { haste, ..Self::default() } }
    }

    /// Learns a game for teams of this size now, unless it has. A bot would else do so at its first
    /// choice, where nothing shows the progress.
    pub fn learn(
        &self,
        game: &Game,
        team_size: usize,
        runner: &dyn Runner,
    ) -> Result<(), Cancelled> {
        self.study(Subject::all(game, team_size, 1), runner)
    }

    /// As [`learn`](Self::learn), and also the further learnings that a balance run goes by.
    pub fn learn_for_balance(
        &self,
        game: &Game,
        team_size: usize,
        runner: &dyn Runner,
    ) -> Result<(), Cancelled> {
        self.study(Subject::all(game, team_size, LEARNINGS), runner)
    }

    /// Learns those that are new, side by side.
    #[doc(hidden)]
    pub fn study<'g>(
        &self,
        subjects: impl IntoIterator<Item = Subject<'g>>,
        runner: &dyn Runner,
    ) -> Result<(), Cancelled> {
        let subjects: Vec<_> = subjects.into_iter().filter(|&it| !self.has(it)).collect();
        if subjects.is_empty() {
            return Ok(());
        }
        let total =
            subjects.iter().map(|&it| learn::work(it, self.haste) + drill::work(self.haste)).sum();
        let task = Task::begin(runner, "practice positions", total);
        let learn = |(): &mut (), job: u64| {
            let watch = &|cost: Cost| Ok(task.advance(cost.work)?);
            self.judge(subjects[job as usize], watch).map(drop).map_err(|_| Cancelled)
        };
        task.share(subjects.len() as u64, || (), learn).map(drop)
    }

    #[doc(hidden)]
    pub fn has(&self, subject: Subject) -> bool {
        self.shelf().get(&subject.topic()).is_some_and(|it| it.learnt.get().is_some())
    }

    /// Whether `other` learns just what these do.
    pub(crate) fn are_like(&self, other: &Self) -> bool {
        (self.seed, self.haste) == (other.seed, other.haste)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.shelf().is_empty()
    }

    /// Lessons that play `other` by what these have learnt of `game`. The two may differ only in
    /// their numbers. A book holds only for its own numbers, so a game that has one is learnt anew.
    #[doc(hidden)]
    #[must_use]
    pub fn lent(&self, game: &Game, other: &Game) -> Self {
        let rows = RowLayout::new(other).rows;
        let lend = |(&(fingerprint, size, learning), lesson): (&Topic, &Arc<Lesson>)| {
            let Judge { layout, book, .. } = &**lesson.learnt.get()?;
            let fits = fingerprint == game.fingerprint && layout.rows == rows && book.is_empty();
            fits.then(|| ((other.fingerprint, size, learning), Arc::clone(lesson)))
        };
        let shelf = Mutex::new(self.shelf().iter().filter_map(lend).collect()).into();
        Self { shelf, ..*self }
    }

    pub(super) fn judge(&self, subject: Subject, watch: Watch) -> Result<Arc<Judge>, Unsolved> {
        let lesson = self.lesson(subject);
        let _alone = lesson.learning.lock();
        if let Some(judge) = lesson.learnt.get() {
            return Ok(Arc::clone(judge));
        }
        let judge = learn::learn(subject, self.seed, self.haste, watch)?;
        Ok(Arc::clone(lesson.learnt.get_or_init(|| judge.into())))
    }

    pub(super) fn lesson(&self, subject: Subject) -> Arc<Lesson> {
        let mut shelf = self.shelf();
        if shelf.len() >= ROOM && !shelf.contains_key(&subject.topic()) {
            shelf.clear();
        }
        Arc::clone(shelf.entry(subject.topic()).or_default())
    }

    fn shelf(&self) -> MutexGuard<'_, BTreeMap<Topic, Arc<Lesson>>> {
        self.shelf.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Lessons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lessons").field("seed", &self.seed).finish_non_exhaustive()
    }
}
