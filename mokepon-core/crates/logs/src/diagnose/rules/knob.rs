//! One thing in a game's rules that a program may have otherwise.

use mokepon_rules::load::{Number, Parameter};

use super::{Model, Subject};

/// One change to a model.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::diagnose) struct Edit {
    pub keys: Model,
    /// Its cause and its summary, where no sentence about one key would do.
    pub gloss: Option<(String, String)>,
}

/// Where in a log a rule shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// In which figure a message shows.
    Shown,
    /// Only in a message's words, or in whether it is said.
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
    Choice(Vec<Edit>, Values),
    Number(Unknown),
}

/// How the choices stand to the present rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::diagnose) enum Values {
    /// Each is the rule as easily misread.
    Near,
    Far,
}

/// A number whose value in a program is sought.
#[derive(Clone, Debug)]
pub(in crate::diagnose) struct Unknown {
    /// As a patch is to spell it.
    pub key: String,
    pub parameter: Parameter,
    /// The values to try first, beside those near its own.
    pub hints: Vec<i64>,
}

impl Edit {
    pub fn of(key: &str, value: String) -> Self {
        Self { keys: [(key.to_owned(), value)].into(), gloss: None }
    }

    /// Its first key, and that key's value.
    pub fn first(&self) -> (&str, &str) {
        self.keys.first_key_value().map_or(("", ""), |(key, value)| (key, value))
    }

    pub fn is_about_the_same(&self, other: &Self) -> bool {
        self.keys.keys().eq(other.keys.keys())
    }
}

impl Knob {
    /// Whether each battle only shows on which side of something its value lies, as with a speed,
    /// a threshold or the end of a range. A few battles then leave it far from settled.
    pub fn is_bound(&self) -> bool {
        self.bearing == Bearing::Order
            || matches!(&self.range, Range::Number(it) if it.key == "battle.damageRoll" || it.is_threshold())
    }

    /// Whether an edit is about what this is about.
    pub fn turns(&self, edit: &Edit) -> bool {
        match &self.range {
            Range::Choice(edits, _) => edits.iter().any(|own| own.is_about_the_same(edit)),
            Range::Number(unknown) => edit.keys.keys().eq([&unknown.key]),
        }
    }

    /// The edits that differ least from the present value.
    pub fn neighbours(&self) -> Vec<Edit> {
        match &self.range {
            Range::Choice(edits, Values::Near) => edits.clone(),
            Range::Choice(..) => Vec::new(),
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
        match self.parameter.number {
            Number::Whole(number) => number,
            Number::Share(share) => (10_000.0 * share.to_f64()) as i64,
        }
    }

    pub fn is_percent(&self) -> bool {
        self.parameter.number.is_share()
    }

    /// Whether it stands after these words in a step.
    pub fn follows(&self, words: &str) -> bool {
        self.parameter.before.trim_end().to_lowercase().ends_with(words)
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
        Edit::of(&self.key, self.parameter.with(text))
    }
}
