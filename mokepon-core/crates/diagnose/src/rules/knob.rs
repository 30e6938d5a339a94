//! One thing in a game's rules that a program may have otherwise.

use mokepon_rules::load::{Number, Parameter};

use super::{Model, Subject, model_of};

/// One change to a model.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edit {
    pub keys: Model,
    /// Its cause and its summary, where no sentence about one key would do.
    pub gloss: Option<(String, String)>,
}

/// Where in a log a rule shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bearing {
    /// In figures, faints and messages.
    #[default]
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

pub(super) struct Knob {
    pub subject: Subject,
    pub bearing: Bearing,
    /// How unlikely a change of it is beforehand, as a natural logarithm.
    pub price: f64,
    pub range: Range,
}

pub(super) enum Range {
    /// Each is the rule as easily misread.
    Near(Vec<Edit>),
    Far(Vec<Edit>),
    Number(Unknown),
}

/// A number whose value in a program is sought. Its key is as a patch is to spell it.
#[derive(Clone)]
pub(crate) struct Unknown(pub Parameter);

impl Edit {
    pub fn of(key: &str, value: String) -> Self {
        Self { keys: model_of([(key.to_owned(), value)]), gloss: None }
    }

    /// Its first key.
    pub fn key(&self) -> &str {
        self.keys.keys().next().map_or("", String::as_str)
    }

    pub fn is_about_the_same(&self, other: &Self) -> bool {
        self.keys.keys().eq(other.keys.keys())
    }
}

impl Knob {
    /// Whether an edit is about what this is about.
    pub fn turns(&self, edit: &Edit) -> bool {
        match &self.range {
            Range::Near(own) | Range::Far(own) => own.iter().any(|it| it.is_about_the_same(edit)),
            Range::Number(unknown) => edit.keys.keys().eq([&unknown.0.key]),
        }
    }

    /// The edits that differ least from the present value.
    pub fn neighbours(&self) -> Vec<Edit> {
        match &self.range {
            Range::Near(edits) => edits.clone(),
            Range::Far(_) => Vec::new(),
            Range::Number(it) => {
                let step = if it.is_percent() { 1_000 } else { (it.value() / 100).max(1) };
                vec![it.at(it.value() + step), it.at(it.value() - step)]
            }
        }
    }
}

impl Unknown {
    /// Its value in the model. A percentage is in hundredths.
    pub fn value(&self) -> i64 {
        match self.0.number {
            Number::Whole(number) => number,
            Number::Share(share) => (10_000.0 * share.to_f64()) as i64,
        }
    }

    pub fn is_percent(&self) -> bool {
        self.0.number.is_share()
    }

    /// Whether it stands after these words in a step.
    pub fn follows(&self, words: &str) -> bool {
        self.0.before.trim_end().to_lowercase().ends_with(words)
    }

    /// Whether each battle only shows on which side of something it lies, as with a speed, a
    /// threshold or the end of a range. A few battles then leave it far from settled.
    pub fn is_bound(&self) -> bool {
        matches!(self.0.field(), "speed" | "priority" | "damageRoll") || self.follows(" below")
    }

    /// The finest step that is tried.
    pub fn unit(&self) -> i64 {
        if self.is_percent() { 100 } else { 1 }
    }

    pub fn at(&self, value: i64) -> Edit {
        let text = match value % 10_000 {
            _ if !self.is_percent() => value.to_string(),
            3_333 | 6_666 => format!("{}/3", (value + 2) * 3 / 10_000),
            _ => format!("{}%", value as f64 / 100.0),
        };
        Edit::of(&self.0.key, self.0.with(text))
    }
}
