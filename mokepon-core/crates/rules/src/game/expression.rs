//! Expressions, with every name resolved. They roll no dice, change nothing, and always end.

use std::sync::Arc;

use super::{AnyStat, CreatureId, EffectId, FormulaId, Game, Ratio, SkillId, TerrainId, TypeId};

#[derive(Clone, Debug)]
#[doc(hidden)]
pub enum Expr {
    Number(Ratio),
    Fact(Fact, Mention),
    Lookup(Arc<Lookup>, Box<Self>),
    Unary(Unary, Box<Self>),
    Binary(Binary, Box<[Self; 2]>),
    /// A condition, and the value for each answer.
    Choice(Box<[Self; 3]>),
}

/// The bytes of a formula's text that a name takes up.
#[doc(hidden)]
pub type Span = [u32; 2];

/// A name in a formula's text, and what it can come to there.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Mention {
    pub span: Span,
    pub range: TermRange,
}

/// The least and the most that the terms of a value can be.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct TermRange {
    pub above: [i128; 2],
    pub below: [i128; 2],
}

/// What a name in an expression stands for. A condition is 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Fact {
    Fighter(Whose, FighterFact),
    /// It is 0 while no skill is at hand.
    Skill(SkillFact),
    Terrain(TerrainId),
    Formula(FormulaId),
    /// The power of the `damage` step that the damage formula is for.
    Power,
    /// The damage of the attack and of the steps so far.
    Dealt,
    /// The amount of the effect whose steps or modifier this is.
    Amount,
    /// What `let` keeps in this place.
    Kept(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Whose {
    Own,
    Foe,
    Applier,
    /// The fighter that the step is done to.
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum FighterFact {
    /// Under the effects that multiply it.
    Stat(AnyStat),
    /// Without those.
    Current(AnyStat),
    Max(AnyStat),
    First(AnyStat),
    Has(EffectId),
    HasOneOf(Group),
    AmountOf(EffectId),
    Is(TypeId),
    Block,
    /// The members on its bench who can still fight.
    Reserves,
    /// The uses left of all its skills. One that has no limit counts 1.
    AllUses,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum SkillFact {
    Is(SkillKind),
    /// By its place among the names of skills' numbers.
    Number(u16),
    /// The type chart's factor against the foe: for all its types, or the one at this place.
    Chart(Option<u8>),
    /// Whether `self` has one of the skill's types.
    SameType,
}

/// What a skill is, or is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum SkillKind {
    Just(SkillId),
    OfType(TypeId),
    /// By its place among the game's tags.
    Tagged(u16),
}

/// What a [`SkillFact`] comes to for one skill.
#[doc(hidden)]
pub enum Meaning {
    Number(Ratio),
    Formula(FormulaId),
}

/// Effects of which a fighter has one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group(pub(crate) u16);

/// A table of numbers, whose first entry is at `from`.
#[derive(Debug)]
#[doc(hidden)]
pub struct Lookup {
    pub from: i32,
    /// There is at least one.
    pub entries: Vec<Ratio>,
    pub range: TermRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Unary {
    Minus,
    Not,
    Floor,
    Ceil,
    Round,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Binary {
    Plus,
    Minus,
    Times,
    Over,
    Modulo,
    ToThe,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    More,
    And,
    Or,
}

/// What knows the facts that an expression asks for.
#[doc(hidden)]
pub trait Facts {
    fn get(&mut self, fact: Fact, span: Span) -> Ratio;
}

impl Expr {
    pub fn value(&self, facts: &mut impl Facts) -> Ratio {
        match self {
            Self::Number(number) => *number,
            Self::Fact(fact, mention) => facts.get(*fact, mention.span),
            Self::Lookup(table, place) => table.entry(place.value(facts).floor()),
            Self::Unary(sign, operand) => sign.of(operand.value(facts)),
            Self::Binary(sign, operands) => match (sign, operands[0].value(facts)) {
                (Binary::And, left) if !left.holds() => Ratio::ZERO,
                (Binary::Or, left) if left.holds() => Ratio::ONE,
                (_, left) => sign.of(left, operands[1].value(facts)),
            },
            Self::Choice(parts) => {
                parts[if parts[0].value(facts).holds() { 1 } else { 2 }].value(facts)
            }
        }
    }

    #[inline]
    pub fn constant(&self) -> Option<Ratio> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// Whether it names a fact of some kind, on any branch.
    pub fn asks(&self, is_wanted: &mut impl FnMut(Fact) -> bool) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Fact(fact, _) => is_wanted(*fact),
            Self::Lookup(_, part) | Self::Unary(_, part) => part.asks(is_wanted),
            Self::Binary(_, parts) => parts.iter().any(|part| part.asks(is_wanted)),
            Self::Choice(parts) => parts.iter().any(|part| part.asks(is_wanted)),
        }
    }

    /// Its two parts, if it is a number times a fact, as `50% of max` and `amount` are.
    #[inline]
    pub fn as_share(&self) -> Option<(Ratio, Fact)> {
        if let Self::Binary(Binary::Times, parts) = self
            && let [Self::Number(share), Self::Fact(fact, _)] = **parts
        {
            return Some((share, fact));
        }
        if let Self::Fact(fact, _) = *self { Some((Ratio::ONE, fact)) } else { None }
    }
}

impl Game {
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_of_kind(&self, id: SkillId, kind: SkillKind) -> bool {
        match kind {
            SkillKind::Just(other) => id == other,
            SkillKind::OfType(wanted) => self[id].types.contains(&wanted),
            SkillKind::Tagged(tag) => self[id].tags.binary_search(&tag).is_ok(),
        }
    }

    /// `creatures` are the skill's user and its foe. Without them only some facts have a meaning.
    #[doc(hidden)]
    #[inline]
    pub fn meaning(
        &self,
        id: SkillId,
        fact: SkillFact,
        creatures: Option<[CreatureId; 2]>,
    ) -> Option<Meaning> {
        let skill = &self[id];
        Some(Meaning::Number(match fact {
            SkillFact::Is(kind) => self.is_of_kind(id, kind).into(),
            SkillFact::SameType => self.shares_type(id, creatures?[0]).into(),
            SkillFact::Chart(None) => self.effectiveness(id, creatures?[1]).into(),
            SkillFact::Chart(Some(place)) => {
                let one = self[creatures?[1]].types.get(usize::from(place));
                self.chart(&skill.types, one.map_or(&[], std::slice::from_ref)).into()
            }
            SkillFact::Number(column) => {
                let (name, all) = &self.formulas.skill_numbers[usize::from(column)];
                match all[id.index()] {
                    Some(formula) => return Some(Meaning::Formula(formula)),
                    None => (name == "accuracy").into(),
                }
            }
        }))
    }
}

impl Lookup {
    /// A place past either end has the entry at that end.
    #[inline]
    pub fn entry(&self, place: i128) -> Ratio {
        let last = self.entries.len() as i128 - 1;
        self.entries[(place - i128::from(self.from)).clamp(0, last) as usize]
    }
}
