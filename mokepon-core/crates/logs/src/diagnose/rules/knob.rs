//! One thing in a game's rules that a program may have otherwise.

use mokepon_engine::battle::Side;
use mokepon_rules::game::{CreatureId, EffectId, ItemId, SkillId, Stat, TerrainId, TypeId};
use mokepon_rules::load::{Number, Parameter};

use crate::replay::follow::Quirk;

/// One change to a model.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::diagnose) enum Edit {
    Key(String, String),
    Quirk(Quirk),
}

/// What a rule is about. It can only matter to a battle in which that comes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::diagnose) enum Subject {
    Game,
    Terrain(TerrainId),
    Skill(SkillId),
    Effect(EffectId),
    Item(ItemId),
    Creature(CreatureId),
    /// The type chart's entry for a skill of one type on a foe of the other.
    Chart(TypeId, TypeId),
}

/// Where in a log a rule shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::diagnose) enum Bearing {
    /// In figures, faints and messages.
    Play,
    /// In what can be afforded, and so in the enemy's choices.
    Energy,
    /// In who moves first under the speed clock.
    Order,
    /// In how often skills hit.
    Aim,
    /// In how often other things happen.
    Luck,
    /// Only in what a message says, or in whether it is said.
    Words,
}

#[derive(Clone, Debug)]
pub(in crate::diagnose) struct Knob {
    pub subject: Subject,
    pub bearing: Bearing,
    /// How unlikely a change of it is beforehand, as a natural logarithm.
    pub price: f64,
    pub range: Range,
}

#[derive(Clone, Debug)]
pub(in crate::diagnose) enum Range {
    /// The other values that a key could have.
    Choice(String, Vec<String>, Values),
    Number(Unknown),
    Quirk(Quirk),
}

/// How the other values of a key stand to its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::diagnose) enum Values {
    /// Each is the rule as easily misread.
    Near,
    Far,
    /// The lists that are one step away from it.
    Steps,
}

/// A number whose value in a program is sought.
#[derive(Clone, Debug)]
pub(in crate::diagnose) enum Unknown {
    /// One of the game's, with its key as a patch is to spell it.
    Key(String, Parameter),
    /// A stat that one side starts with, whatever its creature.
    Start(Side, Stat, u16),
}

impl Edit {
    pub fn key(&self) -> Option<&String> {
        match self {
            Self::Key(key, _) => Some(key),
            Self::Quirk(_) => None,
        }
    }

    pub fn is_about_the_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Key(one, _), Self::Key(other, _)) => one == other,
            (
                Self::Quirk(Quirk::Start(side, stat, _)),
                Self::Quirk(Quirk::Start(other, its, _)),
            ) => (side, stat) == (other, its),
            _ => self == other,
        }
    }
}

impl Knob {
    pub fn is_of_steps(&self) -> bool {
        matches!(self.range, Range::Choice(.., Values::Steps))
    }

    /// Whether each battle only shows on which side of something its value lies, as with a speed,
    /// a threshold or the end of a range. A few battles then leave it far from settled.
    pub fn is_bound(&self) -> bool {
        self.bearing == Bearing::Order
            || matches!(&self.range, Range::Number(it @ Unknown::Key(key, _)) if key == "battle.damageRoll" || it.is_threshold())
    }

    /// Whether an edit is about what this is about.
    pub fn turns(&self, edit: &Edit) -> bool {
        match &self.range {
            Range::Choice(key, ..) => edit.key() == Some(key),
            Range::Number(unknown) => unknown.at(unknown.value()).is_about_the_same(edit),
            &Range::Quirk(quirk) => *edit == Edit::Quirk(quirk),
        }
    }

    /// The edits that differ least from the present value.
    pub fn neighbours(&self) -> Vec<Edit> {
        match &self.range {
            Range::Choice(key, values, Values::Near) => {
                values.iter().map(|value| Edit::Key(key.clone(), value.clone())).collect()
            }
            Range::Choice(..) | Range::Quirk(_) => Vec::new(),
            Range::Number(unknown) => {
                let (value, step) = (unknown.value(), unknown.neighbour_step());
                [value + step, value - step].map(|value| unknown.at(value)).into()
            }
        }
    }
}

impl Unknown {
    pub const THIRD: i64 = 3_333;

    /// Its value in the model. A percentage is in hundredths.
    pub fn value(&self) -> i64 {
        match *self {
            Self::Key(_, Parameter { number: Number::Whole(number), .. }) => number,
            Self::Key(_, Parameter { number: Number::Share(share), .. }) => {
                (10_000.0 * share.to_f64()) as i64
            }
            Self::Start(.., value) => value.into(),
        }
    }

    pub fn is_percent(&self) -> bool {
        matches!(self, Self::Key(_, parameter) if parameter.number.is_share())
    }

    /// Whether it stands after these words in a step.
    pub fn follows(&self, words: &str) -> bool {
        matches!(self, Self::Key(_, it) if it.before.trim_end().to_lowercase().ends_with(words))
    }

    pub fn is_threshold(&self) -> bool {
        self.follows(" below")
    }

    /// The finest step that is tried.
    pub fn unit(&self) -> i64 {
        if self.is_percent() { 100 } else { 1 }
    }

    fn neighbour_step(&self) -> i64 {
        match self.value() {
            _ if self.is_percent() => 1_000,
            ..=200 => 1,
            value => value / 100,
        }
    }

    pub fn at(&self, value: i64) -> Edit {
        let text = match value % 10_000 {
            _ if !self.is_percent() => value.to_string(),
            3_333 | 6_666 => format!("{}/3", (value + 2) * 3 / 10_000),
            _ => format!("{}%", value as f64 / 100.0),
        };
        match self {
            Self::Key(key, parameter) => Edit::Key(key.clone(), parameter.with(text)),
            &Self::Start(side, stat, _) => {
                Edit::Quirk(Quirk::Start(side, stat, value.clamp(1, u16::MAX.into()) as u16))
            }
        }
    }
}
