//! A game's own formula for damage or for a hit: the engine's operations, in every lane at once.

use fearless_simd::Simd;
use mokepon_rules::game::code::{self, Calculation, Powers, Sum};
use mokepon_rules::game::{AnyStat, Fact, FighterFact, FormulaId, Game, Side, Stat, Whose};

use super::op::{LaneRegisters, Place};
use super::wide::Ints;

/// Below this, a quotient of floats is rounded as that of the whole numbers is.
const EXACT: i64 = 1 << 23;

#[derive(Clone, Debug)]
pub(super) struct Formula {
    lines: Vec<(Place, Line)>,
    terms: [Operand; 2],
    /// The most that each of those can be.
    pub most: [u64; 2],
    /// The stats that it reads, of either fighter.
    stats: Vec<Stat>,
}

/// A register, and what is added to it.
type Operand = (Place, i32);

#[derive(Clone, Copy, Debug)]
enum Line {
    Plus([Operand; 2]),
    Minus([Operand; 2]),
    Times([Operand; 2]),
    Over([Operand; 2]),
    Min([Operand; 2]),
    Max([Operand; 2]),
    Most(Place),
    Power,
}

impl Formula {
    /// It is `None` if it has a condition, names more than stats, or is too large for a lane.
    pub fn new(game: &Game, formula: FormulaId, powers: Powers) -> Option<Self> {
        let Calculation { ops, value, widest } = *Calculation::new(game, formula, Some(powers))?;
        // A stat is read where it lies.
        let mut places: [Place; code::REGISTERS] = std::array::from_fn(Place::scratch);
        let operand =
            |places: &[Place], it: code::Operand| (places[usize::from(it.register)], it.plus);
        let of = |whose, stat: Stat| Place::new(whose == Whose::Foe, stat as usize);
        let (mut lines, mut stats) = (Vec::new(), Vec::new());
        for op in ops {
            let sum = |line: fn(_) -> _, Sum(register, left, right)| {
                (register, line([left, right].map(|it| operand(&places, it))))
            };
            let (register, line) = match op {
                code::Op::Plus(it) => sum(Line::Plus, it),
                code::Op::Minus(it) => sum(Line::Minus, it),
                code::Op::Times(it) => sum(Line::Times, it),
                code::Op::Over(it) if widest < EXACT => sum(Line::Over, it),
                code::Op::Min(it) => sum(Line::Min, it),
                code::Op::Max(it) => sum(Line::Max, it),
                code::Op::Read([register, _], Fact::Power) => (register, Line::Power),
                code::Op::Read(
                    [register, _],
                    Fact::Fighter(whose, FighterFact::Max(AnyStat::Classic(stat))),
                ) => (register, Line::Most(of(whose, stat))),
                code::Op::Stat(register, whose, AnyStat::Classic(stat)) => {
                    places[usize::from(register)] = of(whose, stat);
                    stats.push(stat);
                    continue;
                }
                _ => return None,
            };
            places[usize::from(register)] = Place::scratch(register.into());
            lines.push((Place::scratch(register.into()), line));
        }
        let terms = value.operands().map(|it| operand(&places, it));
        let most = [value.above, value.below].map(|it| it.high.max(0) as u64);
        (widest < 1 << 31).then_some(Self { lines, terms, most, stats })
    }

    pub fn reads(&self, place: Place) -> bool {
        self.stats.iter().any(|&stat| stat as usize == place.register())
    }

    /// Its numerator, which counts as at least 0, and its denominator, with `side` as `self`.
    #[inline(always)]
    pub fn work_out<S: Simd>(
        &self,
        simd: S,
        (now, most): (&mut LaneRegisters<S>, &LaneRegisters<S>),
        side: Side,
        power: Ints<S>,
    ) -> [Ints<S>; 2] {
        macro_rules! read {
            ($operand:expr) => {
                now[$operand.0.index(side)] + $operand.1
            };
        }
        for (place, line) in &self.lines {
            now[place.index(side)] = match line {
                Line::Plus([a, b]) => read!(a) + read!(b),
                Line::Minus([a, b]) => read!(a) - read!(b),
                Line::Times([a, b]) => read!(a) * read!(b),
                Line::Over([a, b]) => {
                    let (above, below) = (read!(a), read!(b));
                    let near = above.scaled(Ints::splat(simd, 1), below, 1.0);
                    above.is_below(near * below).select(near - 1, near)
                }
                Line::Min([a, b]) => read!(a).min(read!(b)),
                Line::Max([a, b]) => read!(a).max(read!(b)),
                Line::Most(place) => most[place.index(side)],
                Line::Power => power,
            };
        }
        [read!(self.terms[0]).max(0), read!(self.terms[1])]
    }
}
