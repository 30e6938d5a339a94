//! Tables of plain cells, and how a report writes the figures in them.

/// Plain cells under headings, for a front end to draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The columns, from the left.
    pub columns: Vec<Column>,
    /// The rows, each with a cell for every column.
    pub rows: Vec<Vec<String>>,
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// Its heading.
    pub title: String,
    /// If so, its cells keep to the right.
    pub has_figures: bool,
}

impl Grid {
    /// A table of these columns and rows.
    pub fn new(
        columns: impl IntoIterator<Item = Column>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        Self { columns: columns.into_iter().collect(), rows: rows.into_iter().collect() }
    }
}

impl Column {
    /// A column of words.
    pub fn left(title: impl ToString) -> Self {
        Self { title: title.to_string(), has_figures: false }
    }

    /// A column of figures.
    pub fn right(title: impl ToString) -> Self {
        Self { title: title.to_string(), has_figures: true }
    }
}
use crate::balance::Estimate;

/// A share from 0 to 1 as `51.4%`.
pub fn rate_text(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A difference of two shares in percentage points: `+1.25`.
pub fn points(difference: f64) -> String {
    signed(difference, 2)
}

/// Points with their sign. One that rounds to nothing is never `-0`.
pub(super) fn signed(difference: f64, decimals: usize) -> String {
    let text = format!("{:+.decimals$}", 100.0 * difference);
    if text.contains(|digit| ('1'..='9').contains(&digit)) { text } else { text.replace('-', "+") }
}

/// How far an interval reaches, in percentage points: `±0.20`.
pub fn margin(estimate: Estimate) -> String {
    format!("±{:.2}", 100.0 * estimate.margin())
}
