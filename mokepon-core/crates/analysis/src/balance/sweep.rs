use std::ops::Range;
use std::str::FromStr;

use mokepon_rules::game::Game;
use mokepon_rules::load::{Number, holds_steps, normalise_key};
use mokepon_rules::text::quote;

use crate::tune::variable::is_cost;

const MOST_VALUES: usize = 50;

/// One key of the data, and the values to try for it. It is parsed from a text such as
/// `mokepon.owlet.hp=100..200:50` or `skill.bite.does=damage 50%..75%:25 | heal 5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub(super) key: String,
    values: Vec<String>,
    /// The part of each value that is swept.
    labels: Vec<String>,
}

/// Why a text is not a [`Sweep`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SweepError {
    /// It has no `=`, or an empty value.
    #[error("write KEY=FROM..TO, KEY=FROM..TO:STEP or KEY=A,B,C")]
    Form,
    /// Its range cannot be counted through.
    #[error("{}, with whole numbers and a step above 0", Self::Form)]
    Range,
    /// It has more values than a report can show.
    #[error("that is over {MOST_VALUES} values; add a step, as in 100..200:10")]
    TooMany,
    /// Its steps have several ranges, and any of them could be a roll.
    #[error("there are several ranges; give the one to sweep a step, as in 10..30:10")]
    WhichRange,
}

impl Sweep {
    /// Each whole value with the part of it that is swept. Bare numbers for a key that has steps, or a
    /// cost in some stat, go in place of the one such number in it.
    pub(super) fn settings(&self, game: &Game) -> Result<Vec<(String, &str)>, String> {
        let labels = self.labels.iter().map(String::as_str);
        let key = normalise_key(&self.key);
        let bare: Option<Vec<_>> = self.values.iter().map(|value| Number::parse(value)).collect();
        let has_words =
            |value: &&String| holds_steps(&key) || is_cost(&key) && Number::parse(value).is_none();
        let (Some(steps), Some(bare)) = (game.data().get(&key).filter(has_words), bare) else {
            return Ok(self.values.iter().cloned().zip(labels).collect());
        };
        let is_share = bare[0].is_share();
        let numbers = game.parameters_of(&key).filter(|it| !it.is_of_roll());
        let alike: Vec<_> = numbers.filter(|it| it.number.is_share() == is_share).collect();
        let [parameter] = alike.as_slice() else {
            let (count, kind) = (
                if alike.is_empty() { "no" } else { "more than one" },
                if is_share { "percentage" } else { "whole number" },
            );
            return Err(format!(
                "{} is {}, which has {count} {kind} to sweep",
                quote(&self.key),
                quote(steps)
            ));
        };
        Ok(labels.map(|label| (parameter.with(label), label)).collect())
    }
}

impl FromStr for Sweep {
    type Err = SweepError;

    fn from_str(text: &str) -> Result<Self, SweepError> {
        let (key, values) = text.split_once('=').ok_or(SweepError::Form)?;
        let has_steps = holds_steps(&normalise_key(key.trim()));
        // Commas part the values of a list, and may also part the steps of one value.
        let is_list = values.contains(',') && !(has_steps && values.split(is_gap).any(is_no_roll));
        let (labels, span) = if values.contains("..") && !is_list {
            let span = swept_span(values, has_steps)?;
            (range(&values[span.clone()]).ok_or(SweepError::Range)?, span)
        } else {
            (values.split(',').map(|value| value.trim().to_owned()).collect(), 0..values.len())
        };
        let whole = |label: &String| [&values[..span.start], label, &values[span.end..]].concat();
        let values: Vec<String> = labels.iter().map(whole).collect();
        if values.iter().any(String::is_empty) {
            return Err(SweepError::Form);
        }
        if values.len() > MOST_VALUES {
            return Err(SweepError::TooMany);
        }
        Ok(Self { key: key.trim().to_owned(), values, labels })
    }
}

/// Whether a word is a range with a `%` or a step, neither of which a roll has.
fn is_no_roll(word: &str) -> bool {
    word.contains("..") && word.contains(['%', ':'])
}

/// Where the range is. Among steps a range may also be a roll.
fn swept_span(values: &str, has_steps: bool) -> Result<Range<usize>, SweepError> {
    if !has_steps {
        return Ok(0..values.len());
    }
    let mut ranges: Vec<_> = values.split(is_gap).filter(|word| word.contains("..")).collect();
    if ranges.len() > 1 {
        ranges.retain(|word| is_no_roll(word));
    }
    let [range] = ranges[..] else { return Err(SweepError::WhichRange) };
    let start = range.as_ptr() as usize - values.as_ptr() as usize;
    Ok(start..start + range.len())
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == '|' || c == ','
}

/// The values of `3..7` or `75%..25%:25`, both ends included, or just too many of them.
fn range(text: &str) -> Option<Vec<String>> {
    let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
    let (from, to) = ends.split_once("..=").or(ends.split_once(".."))?;
    let unit = if ends.contains('%') { "%" } else { "" };
    let number = |text: &str| text.trim().trim_end_matches('%').parse::<i32>().ok().map(i64::from);
    let (from, to, step) = (number(from)?, number(to)?, number(step).filter(|&step| step > 0)?);
    let values = (0..=(to - from).abs() / step).map(|at| from + at * step * (to - from).signum());
    Some(values.take(MOST_VALUES + 1).map(|value| format!("{value}{unit}")).collect())
}
