use std::ops::Index;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize, Serializer};

use super::code::Calculation;
use super::{Expr, Fact, Fraction, Game, SkillId};

/// An expression of the data, named or not.
#[derive(Clone, Debug)]
pub struct Formula {
    /// Its key, such as `formula.damage`, if it has one to itself.
    pub key: Option<String>,
    /// As the data has it.
    pub text: String,
    #[doc(hidden)]
    pub expr: Expr,
    /// Its parts, with those of the formulas that it uses.
    #[doc(hidden)]
    pub work: u32,
    /// Whether it needs no explaining: it is a condition, or names only `max`, `current`, `dealt` and `amount`.
    #[doc(hidden)]
    pub is_short: bool,
    pub(crate) compiled: OnceLock<Option<Box<Calculation>>>,
}

/// Names a [`Formula`]. It indexes the [`Game`] that it came from, and means nothing in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(transparent)]
pub struct FormulaId(pub(crate) u32);

/// A power, a chance or a multiplier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    /// Always this.
    Fixed(Fraction),
    /// Worked out each time.
    Worked(FormulaId),
}

/// All of a game's expressions.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Formulas {
    pub all: Vec<Formula>,
    /// Each name that follows `skill.` in an expression, and what every skill has under it.
    pub skill_numbers: Vec<(String, Vec<Option<FormulaId>>)>,
    /// These two are absent while they are the classic ones, which the engine has compiled in.
    pub damage: Option<FormulaId>,
    pub hit: Option<FormulaId>,
    /// The most work that one of an effect's modifiers takes.
    pub heaviest_modifier: u32,
}

impl Share {
    /// What it always is, unless it is worked out.
    #[inline]
    pub fn fixed(self) -> Option<Fraction> {
        match self {
            Self::Fixed(share) => Some(share),
            Self::Worked(_) => None,
        }
    }
}

impl Index<FormulaId> for Game {
    type Output = Formula;

    #[inline]
    fn index(&self, id: FormulaId) -> &Formula {
        &self.formulas.all[id.0 as usize]
    }
}

impl Game {
    /// The numbers of a skill's own, each with its name.
    pub fn numbers_of(&self, skill: SkillId) -> impl Iterator<Item = (&str, &Formula)> {
        let all = self.formulas.skill_numbers.iter();
        all.filter_map(move |(name, of)| Some((name.as_str(), &self[of[skill.index()]?])))
    }

    /// Whether any expression names a fact of some kind.
    #[doc(hidden)]
    pub fn asks(&self, mut is_wanted: impl FnMut(Fact) -> bool) -> bool {
        self.formulas.all.iter().any(|formula| formula.expr.asks(&mut is_wanted))
    }
}

impl Serialize for FormulaId {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        super::named::write_id("FormulaId", self.0, to)
    }
}
