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
