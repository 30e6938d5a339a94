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
    /// Which edge its cells keep to.
    pub align: Align,
}

/// An edge of a [`Column`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// As for words.
    Left,
    /// As for figures.
    Right,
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
        Self { title: title.to_string(), align: Align::Left }
    }

    /// A column of figures.
    pub fn right(title: impl ToString) -> Self {
        Self { title: title.to_string(), align: Align::Right }
    }
}
