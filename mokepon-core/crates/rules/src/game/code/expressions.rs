//! An expression as operations: for its value, or for a jump on it.

use super::arithmetic::Whole;
use super::writer::Jumps;
use super::{Op, Terms, Writer};
use crate::game::{Binary, Expr, Fact, FighterFact, Meaning, SkillFact, TermRange, Unary, Whose};

/// The highest exponent that is multiplied out.
const EXPONENT: u32 = 8;

impl Writer<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Option<Terms> {
        let taken = Some(self.taken).filter(|_| self.ops.len() < self.room)?;
        let value = match expr {
            Expr::Number(number) => Terms::fixed(*number)?,
            Expr::Fact(fact, mention) => self.fact(*fact, mention.range)?,
            Expr::Lookup(table, place) => {
                let place = self.value(place)?;
                let place = self.floor(place)?.operand;
                self.read(table.range, |registers| Op::Entry(registers, place, table.clone()))?
            }
            Expr::Unary(sign, operand) => self.unary(*sign, operand)?,
            Expr::Binary(sign, operands) => self.binary(*sign, operands)?,
            Expr::Choice(parts) => {
                let otherwise = self.jump_if(&parts[0], false)?;
                self.either(otherwise, false, |writer, holds| {
                    writer.value(&parts[if holds { 1 } else { 2 }])
                })?
            }
        };
        self.taken = value.operands().iter().fold(taken, |taken, it| taken | 1 << it.register);
        Some(value)
    }

    fn fact(&mut self, fact: Fact, range: TermRange) -> Option<Terms> {
        let (game, read) = (self.game, |registers| Op::Read(registers, fact));
        match fact {
            Fact::Fighter(whose, fact) => {
                let whose = self.whose(whose);
                self.read(range, |registers| {
                    if let FighterFact::Stat(stat) = fact {
                        return Op::Stat(registers[0], whose, stat);
                    }
                    Op::Read(registers, Fact::Fighter(whose, fact))
                })
            }
            Fact::Skill(SkillFact::Is(kind)) if self.skill.is_none() => {
                self.read(range, |registers| Op::SkillIs(registers[0], kind))
            }
            Fact::Kept(place) => self.within(place, range.above).map(Terms::from),
            Fact::Formula(formula) => self.value(&game[formula].expr),
            Fact::Skill(fact) => match self.skill.and_then(|it| game.meaning(it, fact, None)) {
                Some(Meaning::Number(number)) => Terms::fixed(number),
                Some(Meaning::Formula(formula)) => self.value(&game[formula].expr),
                None => self.read(range, read),
            },
            Fact::Power => {
                let counted = self
                    .powers
                    .map(|it| TermRange { above: [0, it.most.into()], below: [it.unit.into(); 2] });
                self.read(counted.unwrap_or(range), read)
            }
            Fact::Terrain(_) | Fact::Dealt | Fact::Amount => self.read(range, read),
        }
    }

    fn whose(&self, whose: Whose) -> Whose {
        if whose == Whose::Target { self.target } else { whose }
    }

    fn read(&mut self, range: TermRange, op: impl FnOnce([u8; 2]) -> Op) -> Option<Terms> {
        let [above, below] = [self.register()?, self.register()?];
        self.push(op([above, below]));
        Some(Terms {
            above: self.within(above, range.above)?,
            below: self.within(below, range.below)?,
        })
    }

    fn unary(&mut self, sign: Unary, operand: &Expr) -> Option<Terms> {
        if sign == Unary::Not {
            let otherwise = self.jump_if(operand, true)?;
            return self.truth(otherwise);
        }
        let mut number = self.value(operand)?;
        match sign {
            Unary::Minus | Unary::Not => return self.opposite(number),
            Unary::Abs => return Some(Terms { above: self.size(number.above)?, ..number }),
            Unary::Floor => {}
            Unary::Ceil => {
                let nearly_one = self.plus(number.below, Whole::fixed(-1))?;
                number.above = self.plus(number.above, nearly_one)?;
            }
            Unary::Round => {
                let half = Terms { above: Whole::fixed(1), below: Whole::fixed(2) };
                number = self.over_one_line([number, half], Self::plus)?;
            }
        }
        self.floor(number).map(Terms::from)
    }

    fn binary(&mut self, sign: Binary, operands: &[Expr; 2]) -> Option<Terms> {
        let combine = match sign {
            Binary::Plus => Self::plus,
            Binary::Minus => Self::minus,
            Binary::Modulo => Self::remainder,
            Binary::Min => Self::min,
            Binary::Max => Self::max,
            Binary::Times | Binary::Over | Binary::ToThe => {
                let [left, right] = self.values(operands)?;
                return self.multiply(sign, left, right);
            }
            Binary::Less
            | Binary::AtMost
            | Binary::Equal
            | Binary::Unequal
            | Binary::AtLeast
            | Binary::More
            | Binary::And
            | Binary::Or => {
                let otherwise = self.jump_on_sign(sign, operands, false)?;
                return self.truth(otherwise);
            }
        };
        let both = self.values(operands)?;
        self.over_one_line(both, combine)
    }

    fn values(&mut self, [left, right]: &[Expr; 2]) -> Option<[Terms; 2]> {
        Some([self.value(left)?, self.value(right)?])
    }

    fn multiply(&mut self, sign: Binary, left: Terms, right: Terms) -> Option<Terms> {
        let (start, mut factor, exponent) = if sign == Binary::ToThe {
            (Whole::fixed(1).into(), left, self.floor(right)?.constant()?)
        } else {
            (left, right, if sign == Binary::Over { -1 } else { 1 })
        };
        if exponent < 0 {
            factor = self.inverse(factor)?;
        }
        let times = Some(exponent.unsigned_abs()).filter(|&times| times <= EXPONENT)?;
        (0..times).try_fold(start, |product, _| self.product(product, factor))
    }

    /// 1, or 0 after one of these jumps.
    fn truth(&mut self, otherwise: Jumps) -> Option<Terms> {
        self.either(otherwise, true, |_, holds| Some(Whole::fixed(holds.into()).into()))
    }

    /// What `value` gives for `true`, or for `false` after one of these jumps.
    fn either(
        &mut self,
        otherwise: Jumps,
        is_whole: bool,
        value: impl Fn(&mut Self, bool) -> Option<Terms>,
    ) -> Option<Terms> {
        if otherwise.is_empty() || !self.is_reachable {
            let holds = otherwise.is_empty();
            self.land(otherwise);
            return value(self, holds);
        }
        let registers = [self.register()?, self.register()?];
        let branch = |writer: &mut Self, holds| {
            let Terms { above, below } = value(writer, holds)?;
            writer.copy(registers[0], above);
            if !is_whole {
                writer.copy(registers[1], below);
            }
            Some([above, below])
        };
        let yes = branch(self, true)?;
        let done = self.push(Op::Jump(0));
        self.land(otherwise);
        let no = branch(self, false)?;
        self.land(done);
        let [above, below] = [0, 1].map(|at| {
            let range = [yes[at].low.min(no[at].low), yes[at].high.max(no[at].high)];
            self.within(registers[at], range.map(i128::from))
        });
        Some(Terms { above: above?, below: below? })
    }

    /// Jumps if a condition has this answer.
    pub(super) fn jump_if(&mut self, condition: &Expr, answer: bool) -> Option<Jumps> {
        let (game, taken) = (self.game, Some(self.taken).filter(|_| self.ops.len() < self.room)?);
        let jumps = match condition {
            Expr::Fact(Fact::Fighter(whose, FighterFact::Has(effect)), _) => {
                self.push(Op::JumpIfHas(0, answer, self.whose(*whose), *effect))
            }
            Expr::Fact(Fact::Formula(formula), _) => self.jump_if(&game[*formula].expr, answer)?,
            Expr::Unary(Unary::Not, operand) => self.jump_if(operand, !answer)?,
            Expr::Binary(sign, operands) => self.jump_on_sign(*sign, operands, answer)?,
            Expr::Number(_)
            | Expr::Fact(..)
            | Expr::Lookup(..)
            | Expr::Unary(..)
            | Expr::Choice(_) => {
                let number = self.value(condition)?.above;
                self.jump_if_equal([number, Whole::fixed(0)], !answer)
            }
        };
        self.taken = taken;
        Some(jumps)
    }

    fn jump_on_sign(&mut self, sign: Binary, operands: &[Expr; 2], answer: bool) -> Option<Jumps> {
        let mut compared = || {
            let [left, right] = self.values(operands)?;
            self.beside(left, right)
        };
        let (is_less, [a, b]) = match sign {
            Binary::Less => (answer, compared()?),
            Binary::AtLeast => (!answer, compared()?),
            Binary::More => (answer, compared().map(|[a, b]| [b, a])?),
            Binary::AtMost => (!answer, compared().map(|[a, b]| [b, a])?),
            Binary::Equal | Binary::Unequal => {
                let both = compared()?;
                return Some(self.jump_if_equal(both, answer == (sign == Binary::Equal)));
            }
            Binary::And | Binary::Or => {
                // The answer of the left part that settles the whole.
                let settling = sign == Binary::Or;
                let settled = self.jump_if(&operands[0], settling)?;
                let jumps = self.jump_if(&operands[1], answer)?;
                if answer == settling {
                    return Some([settled, jumps].concat());
                }
                self.land(settled);
                return Some(jumps);
            }
            Binary::Plus
            | Binary::Minus
            | Binary::Times
            | Binary::Over
            | Binary::Modulo
            | Binary::ToThe
            | Binary::Min
            | Binary::Max => {
                let number = self.binary(sign, operands)?.above;
                return Some(self.jump_if_equal([number, Whole::fixed(0)], !answer));
            }
        };
        let [a, b] = if is_less { [a, b] } else { [b, self.plus(a, Whole::fixed(1))?] };
        let known = a.constant().zip(b.constant()).map(|(a, b)| a < b);
        Some(self.jump_unless_known(known, Op::JumpIfLess(0, a.operand, b.operand)))
    }

    pub(super) fn jump_if_equal(&mut self, [a, b]: [Whole; 2], answer: bool) -> Jumps {
        let known = a.constant().zip(b.constant()).map(|(a, b)| (a == b) == answer);
        self.jump_unless_known(known, Op::JumpIfEqual(0, answer, a.operand, b.operand))
    }

    fn jump_unless_known(&mut self, known: Option<bool>, jump: Op) -> Jumps {
        match known {
            None => self.push(jump),
            Some(true) => self.push(Op::Jump(0)),
            Some(false) => Jumps::new(),
        }
    }
}
