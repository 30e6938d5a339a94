//! A list of operations as it is being written: its registers and its jumps.

use super::{CAME_TO_FOE, Handover, Op, OpIndex, Part, Powers, Sum, ZERO};
use crate::game::{Game, SkillId, Whose};
use crate::limits;

pub(super) struct Writer<'g> {
    pub game: &'g Game,
    /// The skill at hand, if it is always the same.
    pub skill: Option<SkillId>,
    pub powers: Option<Powers>,
    /// Whom the step is done to.
    pub target: Whose,
    pub ops: Vec<Op>,
    /// Past so many operations no expression is written out, which bounds what named formulas cost.
    pub room: usize,
    pub widest: i64,
    /// A bit for each register that is in use.
    pub taken: u64,
    /// Nothing is written where no battle can come.
    pub is_reachable: bool,
    /// The latest place that something jumps to.
    landing: usize,
}

/// The jumps that are to land at a place which has not been written yet.
pub(super) type Jumps = Vec<usize>;

impl<'g> Writer<'g> {
    pub const RESERVED: u64 = ((1 << limits::KEPT) - 1) | 1 << CAME_TO_FOE | 1 << ZERO;

    pub fn new(game: &'g Game, room: usize) -> Self {
        Self {
            game,
            skill: None,
            powers: None,
            target: Whose::Target,
            ops: Vec::new(),
            room,
            widest: 0,
            taken: Self::RESERVED,
            is_reachable: true,
            landing: 0,
        }
    }

    pub fn register(&mut self) -> Option<u8> {
        let free = self.taken.trailing_ones();
        self.taken |= 1_u64.checked_shl(free)?;
        Some(free as u8)
    }

    /// Gives the operation's index, which for a jump must be [landed](Self::land).
    pub fn push(&mut self, op: Op) -> Jumps {
        if !self.is_reachable {
            return Jumps::new();
        }
        self.is_reachable = !matches!(op, Op::Jump(_));
        self.ops.push(op);
        vec![self.ops.len() - 1]
    }

    /// The operation that every battle does just before the next, if it is a sum.
    pub fn latest_sum(&mut self) -> Option<&mut Sum> {
        let is_sure = self.is_reachable && self.landing < self.ops.len();
        let (Op::Plus(sum)
        | Op::Minus(sum)
        | Op::Times(sum)
        | Op::Over(sum)
        | Op::Min(sum)
        | Op::Max(sum)) = self.ops.last_mut().filter(|_| is_sure)?
        else {
            return None;
        };
        Some(sum)
    }

    /// Makes these jumps come to the next operation.
    pub fn land(&mut self, mut jumps: Jumps) {
        self.is_reachable |= !jumps.is_empty();
        while jumps.last().is_some_and(|&it| it + 1 == self.ops.len() && it >= self.landing)
            && !matches!(self.ops.last(), Some(Op::Handover(_)))
        {
            jumps.pop();
            self.ops.pop();
        }
        for jump in jumps {
            self.landing = self.ops.len();
            if let Op::Jump(place)
            | Op::JumpIfLess(place, ..)
            | Op::JumpIfEqual(place, ..)
            | Op::JumpIfHas(place, ..)
            | Op::JumpIfOver(place)
            | Op::Handover(Handover {
                part: Part::Chance(place) | Part::Rounds(place), ..
            }) = &mut self.ops[jump]
            {
                *place = self.landing as OpIndex;
            }
        }
    }

    /// Takes back what `write` has written, unless it succeeds.
    pub fn attempt<T>(&mut self, write: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = (self.ops.len(), self.is_reachable, self.landing);
        self.taken = Self::RESERVED;
        write(self).or_else(|| {
            self.ops.truncate(before.0);
            (self.is_reachable, self.landing, self.taken) = (before.1, before.2, Self::RESERVED);
            None
        })
    }
}
