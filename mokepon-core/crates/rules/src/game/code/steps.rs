//! A deed's steps as operations. Blocks and conditions become jumps.

use std::ops::Range;

use super::arithmetic::Whole;
use super::writer::Jumps;
use super::{CAME_TO_FOE, CompiledDeed, Handover, Op, Part, Worked, Writer};
use crate::game::{
    Amount, Condition, Control, Deed, FormulaId, Game, Share, SkillId, Verb, Who, Whose,
};
use crate::limits;

/// The operations that a deed has room for, for each of its steps, and beside those.
const ROOM_OF_STEP: usize = 8;
const SPARE_ROOM: usize = 200;

impl<'g> Writer<'g> {
    pub(super) fn compile(game: &'g Game, deed: &Deed, skill: Option<SkillId>) -> CompiledDeed {
        let mut writer = Self::new(game, SPARE_ROOM + ROOM_OF_STEP * deed.steps.len());
        writer.skill = skill;
        let outlasts_a_faint = deed.steps.iter().any(|step| step.always);
        let mut starts = vec![0];
        for index in deed.row(0..deed.steps.len()) {
            writer.step(deed, index, outlasts_a_faint);
            starts.push(writer.ops.len());
        }
        CompiledDeed { ops: writer.ops, starts, outlasts_a_faint }
    }

    fn block(&mut self, deed: &Deed, steps: Range<usize>, may_be_over: bool) {
        deed.row(steps).for_each(|index| self.step(deed, index, may_be_over));
    }

    fn step(&mut self, deed: &Deed, index: usize, may_be_over: bool) {
        if !self.is_reachable {
            return;
        }
        let step = &deed.steps[index];
        let mut done =
            if may_be_over && !step.always { self.push(Op::JumpIfOver(0)) } else { Jumps::new() };
        if step.on == Who::Foe && self.skill.is_some_and(|it| !self.game[it].types.is_empty()) {
            self.copy(CAME_TO_FOE, Whole::fixed(1));
        }
        self.target = Whose::Own;
        let mut otherwise = step.condition.map_or_else(Jumps::new, |it| self.jump_unless(it));
        if let Some(chance) = step.chance {
            otherwise.extend(self.handover(index, Part::Chance(0), chance.formula()));
        }
        self.target = match step.on {
            Who::Own => Whose::Own,
            Who::Foe => Whose::Foe,
            Who::Applier => Whose::Applier,
        };

        let (first, end) = (index + 1, index + 1 + step.inner_steps());
        let (has_line, mut middle) = (deed.line(index).is_some(), end);
        let is_written = match step.verb.control() {
            Some(Control::Branch { steps, .. }) => {
                middle = first + usize::from(steps);
                self.block(deed, first..middle, may_be_over);
                true
            }
            Some(Control::Repeat { times, .. }) => {
                let rounds = self.handover(index, Part::Rounds(0), times.formula());
                self.block(deed, first..end, may_be_over);
                self.land(rounds);
                true
            }
            Some(Control::Let(place, amount)) if !has_line => {
                self.attempt(|writer| writer.keep(place, amount)).is_some()
            }
            Some(
                Control::Let(..)
                | Control::Say(_)
                | Control::Stop
                | Control::Cancel
                | Control::Draw,
            )
            | None => false,
        };
        if !is_written || has_line {
            self.handover(index, Part::Verb, step.verb.formula());
        }
        if middle < end {
            done.extend(self.push(Op::Jump(0)));
        }
        self.land(otherwise);
        self.block(deed, middle..end, may_be_over);
        self.land(done);
    }

    fn jump_unless(&mut self, Condition { test, wanted }: Condition) -> Jumps {
        let game = self.game;
        self.attempt(|writer| writer.jump_if(&game[test].expr, !wanted)).unwrap_or_else(|| {
            let register = limits::KEPT as u8;
            self.push(Op::Holds(register, test));
            let answer = self.within(register, [0, 1]).expect("these are small");
            self.jump_if_equal([answer, Whole::fixed(0)], wanted)
        })
    }

    fn handover(&mut self, index: usize, part: Part, formula: Option<FormulaId>) -> Jumps {
        let game = self.game;
        let value = formula.and_then(|formula| {
            let terms = self.attempt(|writer| writer.value(&game[formula].expr))?.operands();
            Some(Worked { formula, terms })
        });
        self.push(Op::Handover(Handover { step: index as u16, part, value }))
    }

    /// A `let` that rolls no dice.
    fn keep(&mut self, place: u8, amount: Amount) -> Option<()> {
        let game = self.game;
        let number = match amount {
            Amount::Fixed(number) => Whole::fixed(number.into()),
            Amount::Worked(formula) => {
                if !game[formula].is_short {
                    self.push(Op::Explain(formula));
                }
                let value = self.value(&game[formula].expr)?;
                let whole = self.floor(value)?;
                self.held(whole, limits::KEPT_NUMBER)?
            }
            Amount::Between(..) | Amount::WorkedBetween(..) => return None,
        };
        self.put(place, number);
        Some(())
    }
}

impl Share {
    fn formula(self) -> Option<FormulaId> {
        if let Self::Worked(formula) = self { Some(formula) } else { None }
    }
}

impl Amount {
    fn formula(self) -> Option<FormulaId> {
        if let Self::Worked(formula) = self { Some(formula) } else { None }
    }
}

impl Verb {
    /// That of its number, unless that is plain or a roll.
    fn formula(self) -> Option<FormulaId> {
        match self {
            Self::Damage(power) => power.formula(),
            Self::Strike(amount)
            | Self::StrikeExactly(amount)
            | Self::Hurt(amount)
            | Self::Raise(_, amount)
            | Self::Lower(_, amount)
            | Self::Set(_, amount)
            | Self::Block(amount)
            | Self::Apply(_, amount)
            | Self::Reduce(_, amount)
            | Self::Control(Control::Let(_, amount) | Control::Say(Some(amount))) => {
                amount.formula()
            }
            Self::Remove(_) | Self::Control(_) => None,
        }
    }
}
