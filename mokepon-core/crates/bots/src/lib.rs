//! Ways of choosing actions, and the solver behind the exact ones.
//!
//! Programs use it through `mokepon-core`. What is hidden from these docs is for its sibling crates.

mod bot;
mod exact;
mod greedy;
mod hint;
mod matrix;
mod policy;
mod rollout;
mod search;
#[doc(hidden)]
pub mod solver;
mod strong;

pub use bot::{Bot, Question};
pub use hint::{ActionChance, Advisor, Hint, HintError};
pub use policy::{Policy, PolicyError};
pub use solver::{Unsolved, watch};
#[doc(hidden)]
pub use strong::{LEARNINGS, Subject};
pub use strong::{Lessons, LessonsError};
