//! Steps and expressions as flat lists of operations on whole numbers, which is what a battle runs.
//!
//! Each list is made when it is first needed, with all that its skill settles worked in. What would
//! not fit in 64 bits is left to its [`Expr`](super::Expr).

mod arithmetic;
mod expressions;
mod steps;
mod writer;

use std::sync::Arc;

pub use arithmetic::Terms;
use writer::Writer;

use super::{AnyStat, Deed, EffectId, Fact, FormulaId, Game, Lookup, SkillId, SkillKind, Whose};
use crate::limits;

/// The first ones are what `let` keeps. The last is always 0.
pub const REGISTERS: usize = 2 * limits::KEPT;
const ZERO: u8 = REGISTERS as u8 - 1;
/// It is 1 once a skill with a type has come to a step on the foe, whether or not that happens.
pub const CAME_TO_FOE: u8 = ZERO - 1;

/// A register's number and a constant, added together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub register: u8,
    pub plus: i32,
}

/// A numerator, and a denominator that is at least 1.
pub type TermOperands = [Operand; 2];

/// A formula that the operations before have worked out.
#[derive(Clone, Copy, Debug)]
pub struct Worked {
    pub formula: FormulaId,
    pub terms: TermOperands,
}

/// The register for a result, and what it is made from.
#[derive(Clone, Copy, Debug)]
pub struct Sum(pub u8, pub Operand, pub Operand);

/// Where in the list to go on.
pub type OpIndex = u32;

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Op {
    Plus(Sum),
    Minus(Sum),
    Times(Sum),
    /// Rounded down. The divisor is at least 1.
    Over(Sum),
    Min(Sum),
    Max(Sum),
    /// These two are quicker than `Read`.
    Stat(u8, Whose, AnyStat),
    SkillIs(u8, SkillKind),
    /// These two give a numerator and a denominator.
    Read([u8; 2], Fact),
    Entry([u8; 2], Operand, Arc<Lookup>),
    /// Whether a condition holds that has no operations of its own.
    Holds(u8, FormulaId),
    /// Tells how a formula is worked out, if anyone listens.
    Explain(FormulaId),
    Jump(OpIndex),
    JumpIfLess(OpIndex, Operand, Operand),
    /// These two jump on the answer given.
    JumpIfEqual(OpIndex, bool, Operand, Operand),
    JumpIfHas(OpIndex, bool, Whose, EffectId),
    JumpIfOver(OpIndex),
    /// Hands a step to the engine.
    Handover(Handover),
}

/// A part of a step that rolls the dice, changes the battle or says something.
#[derive(Clone, Copy, Debug)]
pub struct Handover {
    /// The step's index in its deed.
    pub step: u16,
    pub part: Part,
    /// That part's one formula and what it has come to, unless it is still to be worked out.
    pub value: Option<Worked>,
}

#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// Rolls its chance, and jumps unless that comes up.
    Chance(OpIndex),
    /// Repeats the operations up to here.
    Rounds(OpIndex),
    Verb,
}

/// A deed's operations.
#[derive(Clone, Debug)]
pub struct CompiledDeed {
    pub ops: Vec<Op>,
    /// Where each step that is in no block starts, and then where the last one ends.
    pub starts: Vec<usize>,
    /// Whether any step is done after a faint.
    pub outlasts_a_faint: bool,
}

/// A formula's operations.
#[derive(Clone, Debug)]
pub struct Calculation {
    pub ops: Vec<Op>,
    pub value: Terms,
    /// The size of the largest number that can come up on the way.
    pub widest: i64,
}

/// The powers that a damage formula is for, each as a count of `1 / unit`.
#[derive(Clone, Copy, Debug)]
pub struct Powers {
    pub unit: u32,
    pub most: u32,
}

impl Deed {
    /// `skill` is the one whose deed it is, if any.
    #[doc(hidden)]
    #[inline]
    pub fn compiled(&self, game: &Game, skill: Option<SkillId>) -> &CompiledDeed {
        self.compiled.get_or_init(|| Writer::compile(game, self, skill))
    }
}

impl Game {
    /// That of a formula which is in no deed.
    #[doc(hidden)]
    #[inline]
    pub fn calculation(&self, formula: FormulaId) -> Option<&Calculation> {
        self[formula].compiled.get_or_init(|| Calculation::new(self, formula, None)).as_deref()
    }
}

impl Calculation {
    /// With `powers`, the numerator that is read for `power` must be such a count.
    pub fn new(game: &Game, formula: FormulaId, powers: Option<Powers>) -> Option<Box<Self>> {
        let mut writer = Writer::new(game, 2 * limits::EXPRESSION as usize);
        writer.powers = powers;
        let expr = Some(&game[formula].expr)
            .filter(|expr| !expr.asks(&mut |fact| matches!(fact, Fact::Kept(_))))?;
        let value = writer.value(expr)?;
        let widest =
            writer.widest.max(-value.above.low).max(value.above.high).max(value.below.high);
        Some(Box::new(Self { ops: writer.ops, value, widest }))
    }
}

impl Operand {
    #[inline(always)]
    pub fn of(self, registers: &[i64; REGISTERS]) -> i64 {
        registers[usize::from(self.register) % REGISTERS].wrapping_add(self.plus.into())
    }
}
