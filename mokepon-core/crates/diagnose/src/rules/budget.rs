//! Bounds the work on one program by count, so that the same logs always give the same report.

use std::cell::Cell;

use mokepon_engine::runner::Task;

/// Work is counted in events of battles. Some millions take a second.
pub(crate) struct Budget<'t> {
    pub task: &'t Task<'t>,
    spent: Cell<usize>,
    /// The rules that were passed over since the work had run out.
    pub untried: Cell<usize>,
}

impl<'t> Budget<'t> {
    /// What the progress is counted in.
    pub const STEPS: u64 = 100;
    pub const WHOLE: usize = 33_000_000;
    /// Wrong lines may take this much, which leaves the rest for the counts.
    pub const FOR_LINES: usize = Self::WHOLE / 3 * 2;
    /// One pass over every rule of the game may take this much.
    pub const FOR_A_PASS: usize = Self::WHOLE / 3;
    /// The battles that test an open rule may take this much more, once the rest is done.
    pub const FOR_TESTS: usize = Self::WHOLE / 10;

    pub fn new(task: &'t Task<'t>) -> Self {
        Self { task, spent: Cell::new(0), untried: Cell::new(0) }
    }

    pub fn spend(&self, work: usize) {
        let step = |spent: usize| spent.min(Self::WHOLE) / (Self::WHOLE / Self::STEPS as usize);
        let before = self.spent.replace(self.spent.get().saturating_add(work));
        self.task.runner().advance((step(self.spent.get()) - step(before)) as u64);
    }

    pub fn spent(&self) -> usize {
        self.spent.get()
    }

    /// Whether one more rule can be tried before `limit` is spent. None can once the task is cancelled.
    pub fn allows(&self, limit: usize) -> bool {
        self.untried.update(|untried| untried + usize::from(self.spent() >= limit));
        self.spent() < limit && self.task.check().is_ok()
    }
}
