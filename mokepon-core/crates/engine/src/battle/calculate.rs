//! Runs the operations that steps and expressions are compiled to.

use mokepon_rules::game::code::{Handover, Op, REGISTERS, Sum, TermOperands};
use mokepon_rules::game::{FormulaId, Ratio, Whose};

use super::viewpoint::Viewpoint;
use super::{Event, Phase};

pub(super) type Registers = [i64; REGISTERS];

impl Viewpoint<'_> {
    pub fn value(&self, formula: FormulaId) -> Ratio {
        if let Some(constant) = self.game[formula].expr.constant() {
            self.count_work(self.game[formula].work);
            return constant;
        }
        let Some(calculation) = self.game.calculation(formula) else {
            return self.value_of_any_size(formula);
        };
        self.count_work(self.game[formula].work);
        let mut registers = [0; REGISTERS];
        self.calculate(&calculation.ops, 0, &mut registers, None);
        ratio(&calculation.value.operands(), &registers)
    }

    /// Goes on from `next` to the end, or to a handover, which it gives with the place after it.
    /// `events` is told of the formulas on the way. One that can be told counts in full as work, however
    /// few operations it takes, since a battle must go the same way whether or not anyone listens.
    #[inline(never)]
    pub fn calculate<'o>(
        &self,
        ops: &'o [Op],
        mut next: usize,
        registers: &mut Registers,
        mut events: Option<&mut Vec<Event>>,
    ) -> Option<(&'o Handover, usize)> {
        let members = [self.own, self.foe, self.member(self.applier), self.target];
        let (member, mut work) = (|whose: Whose| members[whose as usize], 0);
        let handover = loop {
            let Some(op) = ops.get(next) else { break None };
            (next, work) = (next + 1, work + 1);
            let mut jump = |place, is_taken| {
                if is_taken {
                    next = place as usize;
                    // Or the compiler picks the place with no branch, and the processor guesses worse.
                    std::hint::black_box(());
                }
            };
            match *op {
                Op::Plus(ref sum) => work_out(registers, sum, i64::wrapping_add),
                Op::Minus(ref sum) => work_out(registers, sum, i64::wrapping_sub),
                Op::Times(ref sum) => work_out(registers, sum, i64::wrapping_mul),
                Op::Over(ref sum) => work_out(registers, sum, |a, b| a.div_euclid(b.max(1))),
                Op::Min(ref sum) => work_out(registers, sum, Ord::min),
                Op::Max(ref sum) => work_out(registers, sum, Ord::max),
                Op::Stat(register, whose, stat) => {
                    put(registers, register, self.stat(member(whose), stat).into());
                }
                Op::SkillIs(register, kind) => {
                    let is = self.skill.is_some_and(|skill| self.game.is_of_kind(skill, kind));
                    put(registers, register, is.into());
                }
                Op::Read(places, fact) => put_terms(registers, places, self.fact(fact)),
                Op::Entry(places, place, ref table) => {
                    put_terms(registers, places, table.entry(place.of(registers).into()));
                }
                Op::Holds(register, formula) => {
                    put(registers, register, self.holds_with(registers, formula).into());
                }
                Op::Explain(formula) => {
                    work += self.game[formula].work;
                    if let Some(events) = events.as_deref_mut() {
                        self.explain(formula, registers, events);
                    }
                }
                Op::Jump(place) => jump(place, true),
                Op::JumpIfLess(place, a, b) => jump(place, a.of(registers) < b.of(registers)),
                Op::JumpIfEqual(place, answer, a, b) => {
                    jump(place, (a.of(registers) == b.of(registers)) == answer);
                }
                Op::JumpIfHas(place, answer, whose, effect) => {
                    jump(place, member(whose).1.has_effect(effect) == answer);
                }
                Op::JumpIfOver(place) => jump(place, matches!(self.battle.phase, Phase::Over(_))),
                Op::Handover(ref handover) => {
                    work += handover.value.map_or(0, |it| self.game[it.formula].work);
                    break Some((handover, next));
                }
            }
        };
        self.count_work(work);
        handover
    }

    #[cold]
    #[inline(never)]
    fn holds_with(&self, kept: &[i64], condition: FormulaId) -> bool {
        Viewpoint { kept, ..*self }.value_of_any_size(condition).holds()
    }
}

#[inline(always)]
pub(super) fn ratio([above, below]: &TermOperands, registers: &Registers) -> Ratio {
    Ratio::over(above.of(registers), below.of(registers))
}

#[inline(always)]
fn work_out(registers: &mut Registers, &Sum(register, a, b): &Sum, of: impl Fn(i64, i64) -> i64) {
    put(registers, register, of(a.of(registers), b.of(registers)));
}

#[inline(always)]
fn put(registers: &mut Registers, register: u8, number: i64) {
    registers[usize::from(register) % REGISTERS] = number;
}

#[inline(always)]
fn put_terms(registers: &mut Registers, places: [u8; 2], number: Ratio) {
    let (above, below) = number.terms();
    put(registers, places[0], above as i64);
    put(registers, places[1], below as i64);
}
