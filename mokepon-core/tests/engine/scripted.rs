use std::collections::VecDeque;

use mokepon_core::{Dice, Roll};

/// One scripted roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// This one of `0..n`. A boost of 6 from `1..10` is `Pick(5)`.
    Pick(u32),
    /// Whether a chance comes up. A hit is `Chance(true)`.
    Chance(bool),
}

/// Dice that give set answers. Call [`finish`](Self::finish) to see that they fitted.
#[derive(Clone, Debug, Default)]
pub struct ScriptedDice {
    answers: VecDeque<Answer>,
    fault: Option<ScriptedDiceError>,
}

/// A script of rolls that did not fit the questions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptedDiceError {
    /// A question had no answer, or one that it could not have.
    Unfit {
        /// The question.
        asked: String,
        /// The next answer, if there was one.
        found: Option<Answer>,
    },
    /// These answers were never asked for.
    LeftOver(Vec<Answer>),
}

impl ScriptedDice {
    /// Dice that give these answers in order.
    pub fn new(answers: impl IntoIterator<Item = Answer>) -> Self {
        Self { answers: answers.into_iter().collect(), fault: None }
    }

    /// Fails if a roll was missing, did not fit its question, or is left over.
    pub fn finish(self) -> Result<(), ScriptedDiceError> {
        match self.fault {
            Some(fault) => Err(fault),
            None if self.answers.is_empty() => Ok(()),
            None => Err(ScriptedDiceError::LeftOver(self.answers.into())),
        }
    }

    fn unfit<T: Default>(&mut self, asked: String, found: Option<Answer>) -> T {
        self.fault.get_or_insert(ScriptedDiceError::Unfit { asked, found });
        T::default()
    }
}

impl Dice for ScriptedDice {
    fn one_of(&mut self, n: u32, _: Roll) -> u32 {
        match self.answers.pop_front() {
            Some(Answer::Pick(pick)) if pick < n => pick,
            found => self.unfit(format!("one of {n}"), found),
        }
    }

    fn chance(&mut self, a: u64, b: u64, _: Roll) -> bool {
        match self.answers.pop_front() {
            Some(Answer::Chance(comes_up)) if if comes_up { a > 0 } else { a < b } => comes_up,
            found => self.unfit(format!("a chance of {a} in {b}"), found),
        }
    }
}
