//! The numbers inside a value of the data, such as the power in `damage 50% | apply bleeding`.

use std::ops::Range;

use mokepon_rules::game::Fraction;

/// One number of a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Figure {
    span: Range<usize>,
    /// A percentage or a fraction is in whole percents.
    pub number: i64,
    pub is_share: bool,
}

impl Figure {
    /// Reads a text that is one number and no more.
    pub fn parse(text: &str) -> Option<Self> {
        let share = || Some(((100.0 * Fraction::parse(text)?.to_f64()).round() as i64, true));
        let whole = text.parse::<i32>().ok().map(|number| (number.into(), false));
        whole.or_else(share).map(|(number, is_share)| Self {
            span: 0..text.len(),
            number,
            is_share,
        })
    }

    /// The words of a value that are numbers.
    pub fn all_in(value: &str) -> impl Iterator<Item = Self> {
        words(value)
            .filter_map(|span| Some(Self { span: span.clone(), ..Self::parse(&value[span])? }))
    }

    /// A number in its own unit.
    pub fn spell(&self, number: i64) -> String {
        format!("{number}{}", if self.is_share { "%" } else { "" })
    }

    /// `value` with `text` in its place.
    pub fn replaced(&self, value: &str, text: &str) -> String {
        [&value[..self.span.start], text, &value[self.span.end..]].concat()
    }
}

/// Where the words of a value are.
pub(super) fn words(value: &str) -> impl Iterator<Item = Range<usize>> {
    let is_gap = |c: char| c.is_whitespace() || c == '|' || c == ',';
    let mut start = 0;
    let spans = value.split_inclusive(is_gap).map(move |piece| {
        let span = start..start + piece.trim_end_matches(is_gap).len();
        start += piece.len();
        span
    });
    spans.filter(|span| !span.is_empty())
}

/// Whether a key's value is a list of steps. The key is as [`Game::data`](crate::Game::data) has it.
pub(super) fn holds_steps(key: &str) -> bool {
    let field = key.rsplit('.').next().unwrap_or(key);
    field == "does"
        || mokepon_rules::game::Trigger::ALL.iter().any(|it| it.key().eq_ignore_ascii_case(field))
}
