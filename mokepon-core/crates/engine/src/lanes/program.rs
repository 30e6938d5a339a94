//! Lays several lists of ops over each other, so that each lane can follow another.
//!
//! Every lane goes through the same stages. A list of ops is a few words, whose bit fields tell each
//! stage what to do, so a game pays only for the kinds of step that it has. Words of 0 do nothing.

use mokepon_rules::game::Fraction;
use mokepon_rules::order::Order;

use super::op::{Change, Op, Place, Source};

pub(super) const MOST_WORDS: usize = 8;
/// The top bits of the first word are a skill's cost, signed, so that one comparison tells whether
/// it is affordable.
pub(super) const COST_SHIFT: u32 = 22;

#[doc(hidden)]
pub type Words = [i32; MOST_WORDS];

#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    pub stages: Vec<Stage>,
    /// The bits that are taken of each word.
    taken: Vec<u32>,
}

/// One amount, and the changes that a lane may make with it.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub source: Source,
    /// The amount is the source × `number` ÷ `divisor`, plus a roll below `ways`.
    pub number: Field,
    pub divisor: i32,
    pub float_divisor: f32,
    pub ways: Field,
    pub power: Field,
    /// Whether a float may round that quotient to the wrong whole number.
    pub is_rough: bool,
    /// The code of the change to make.
    pub choice: Field,
    /// The rises that start from 0.
    pub clears: Vec<Rise>,
    pub rises: Vec<Rise>,
    pub falls: Vec<Fall>,
    /// From the first code on.
    changes: Vec<Change>,
    first_code: i32,
    /// What `number` is a count of.
    unit: u32,
    unit_of_power: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rise {
    pub code: i32,
    pub place: Place,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fall {
    pub code: i32,
    pub place: Place,
    pub floor: i32,
    pub harms: bool,
}

/// Some bits of one word. With none it reads as 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    pub word: usize,
    pub shift: u32,
    pub mask: i32,
}

/// The most that a source can be, above and below the line, and what else it is divided by.
pub(super) struct Extent {
    pub above: u64,
    pub below: u64,
    pub divisor: u64,
    /// What a formula takes a power as a count of.
    pub unit_of_power: u32,
}

impl Extent {
    pub fn up_to(above: u64) -> Self {
        Self { above, below: 1, divisor: 1, unit_of_power: 1 }
    }
}

impl Program {
    /// One that can follow each of `lists`, unless their numbers are too large or too fine for it.
    pub fn new(lists: &[&[Op]], extent: impl Fn(Source) -> Extent) -> Option<Self> {
        let mut longest_first = lists.to_vec();
        longest_first.order_by_key(|ops| std::cmp::Reverse(ops.len()));
        let mut stages: Vec<Vec<Op>> = Vec::new();
        for ops in longest_first {
            let mut next = 0;
            for &op in ops {
                let fits = stages[next..].iter().position(|stage| stage[0].source == op.source);
                next = fits.map_or(stages.len(), |ahead| next + ahead) + 1;
                stages.resize(stages.len().max(next), Vec::new());
                stages[next - 1].push(op);
            }
        }
        let (mut program, mut dealt) = (Self::default(), 0);
        for ops in stages {
            let source = ops[0].source;
            let of_dealt = Extent::up_to(dealt);
            let most = program
                .add_stage(&ops, if source == Source::Dealt { of_dealt } else { extent(source) })?;
            dealt += if ops.iter().any(|op| op.change.harms()) { most } else { 0 };
        }
        Some(program)
    }

    /// Returns the largest amount that the stage can have.
    fn add_stage(&mut self, ops: &[Op], extent: Extent) -> Option<u64> {
        let unit = common_denominator(ops.iter().map(|op| op.factor))?;
        let number = ops.iter().map(|op| op.factor.of(unit)).max()?;
        let ways = ops.iter().map(|op| u64::from(op.ways)).max()?;
        let divisor = extent.divisor.checked_mul(unit.into())?;
        let (above, below) =
            (extent.above.checked_mul(number)?, extent.below.checked_mul(divisor)?);
        // A float's quotient truncates as the whole numbers do while their sum is below 2²⁴. Past
        // that it is still within 1 if it is small, and its remainder tells which way.
        let is_rough = ops[0].source != Source::One && above.saturating_add(below) >= 1 << 24;
        if is_rough && (above / divisor >= 1 << 21 || below >= 1 << 29 || extent.above >= 1 << 31) {
            return None;
        }
        let mut changes = Vec::new();
        for op in ops {
            if !changes.contains(&op.change) {
                changes.push(op.change);
            }
        }
        // A lane with nothing to do here has code 0, and an amount of 0.
        let first_code = i32::from(matches!(changes[0], Change::Rise { afresh: true, .. }));
        let (mut clears, mut rises, mut falls) = (Vec::new(), Vec::new(), Vec::new());
        for (code, &change) in (first_code..).zip(&changes) {
            match change {
                Change::Rise { place, afresh } => {
                    clears.extend(afresh.then_some(Rise { code, place }));
                    rises.push(Rise { code, place });
                }
                Change::Fall { place, floor } => {
                    falls.push(Fall { code, place, floor, harms: change.harms() })
                }
            }
        }
        let stage = Stage {
            source: ops[0].source,
            number: self.field(number)?,
            divisor: divisor as i32,
            float_divisor: divisor as f32,
            ways: self.field(ways)?,
            power: self.field(ops.iter().map(|op| op.power.of(extent.unit_of_power)).max()?)?,
            is_rough,
            choice: self.field(changes.len() as u64 - 1 + first_code as u64)?,
            clears,
            rises,
            falls,
            changes,
            first_code,
            unit,
            unit_of_power: extent.unit_of_power,
        };
        self.stages.push(stage);
        Some(above / divisor + ways)
    }

    /// Sets aside room for the numbers up to `most`, if there is any left.
    pub fn field(&mut self, most: u64) -> Option<Field> {
        let bits = u64::BITS - most.leading_zeros();
        let room = |word| if word == 0 { COST_SHIFT } else { i32::BITS - 1 };
        let taken = |word: usize| self.taken.get(word).copied().unwrap_or(0);
        let word = (0..MOST_WORDS).find(|&word| taken(word) + bits <= room(word))?;
        let field = Field { word, shift: taken(word), mask: ((1_u64 << bits) - 1) as i32 };
        self.taken.resize(self.taken.len().max(word + 1), 0);
        self.taken[word] += bits;
        Some(field)
    }

    /// The words that are in use.
    pub fn words(&self) -> usize {
        self.taken.len().max(1)
    }

    /// One of the lists that it was made for.
    pub fn pack(&self, ops: &[Op]) -> Words {
        let (mut words, mut stages) = (Words::default(), self.stages.iter());
        for op in ops {
            let stage = stages.find(|stage| stage.source == op.source).expect("it has a stage");
            stage.number.put(&mut words, op.factor.of(stage.unit) as i32);
            stage.power.put(&mut words, op.power.of(stage.unit_of_power) as i32);
            stage.ways.put(&mut words, op.ways.cast_signed());
            let change = stage.changes.iter().position(|&change| change == op.change);
            stage.choice.put(&mut words, stage.first_code + change.unwrap_or(0) as i32);
        }
        words
    }
}

impl Field {
    pub fn put(self, words: &mut Words, number: i32) {
        words[self.word] |= number << self.shift;
    }
}

pub(super) fn common_denominator(mut fractions: impl Iterator<Item = Fraction>) -> Option<u32> {
    fractions.try_fold(1u32, |unit, fraction| {
        let below = fraction.denominator();
        (unit / Fraction::gcd(unit, below)).checked_mul(below).filter(|&unit| unit < 1 << 24)
    })
}
