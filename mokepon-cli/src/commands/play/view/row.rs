//! A line of styled text that knows how wide it is.

use std::fmt::{self, Display};

use anstyle::Style;
use mokepon_rules::text;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Default)]
pub struct Row(Vec<(Style, String)>);

impl Row {
    pub fn plain(text: impl Display) -> Self {
        Self::styled(Style::new(), text)
    }

    pub fn styled(style: Style, text: impl Display) -> Self {
        Self::default().and(style, text)
    }

    pub fn and(mut self, style: Style, text: impl Display) -> Self {
        self.0.push((style, text::printable(&text.to_string().replace('\t', "    "))));
        self
    }

    pub fn then(mut self, rest: Self) -> Self {
        self.0.extend(rest.0);
        self
    }

    pub fn join(pieces: impl IntoIterator<Item = Self>, gap: &str) -> Self {
        Self::flow(pieces, gap, usize::MAX).pop().unwrap_or_default()
    }

    /// Text on as many rows as it needs, broken between words, and within one that is too wide.
    pub fn wrap(style: Style, text: &str, width: usize) -> Vec<Self> {
        let pieces = text.split_whitespace().flat_map(|word| match word.width() <= width {
            true => vec![Self::styled(style, word)],
            false => Self::flow(word.graphemes(true).map(|it| Self::styled(style, it)), "", width),
        });
        Self::flow(pieces, " ", width)
    }

    /// Pieces side by side, on as many rows as they need.
    pub fn flow(pieces: impl IntoIterator<Item = Self>, gap: &str, width: usize) -> Vec<Self> {
        let mut rows: Vec<Self> = Vec::new();
        for piece in pieces {
            match rows.pop_if(|row| row.width() + gap.len() + piece.width() <= width) {
                Some(row) => rows.push(row.then(Self::plain(gap)).then(piece)),
                None => rows.push(piece),
            }
        }
        rows
    }

    /// Two columns, of which the left is `width` wide.
    pub fn beside(left: Vec<Self>, width: usize, right: Vec<Self>) -> Vec<Self> {
        let height = left.len().max(right.len());
        let (mut left, mut right) = (left.into_iter(), right.into_iter());
        let row = |_| match (left.next().unwrap_or_default(), right.next()) {
            (left, Some(right)) => left.fit(width).then(Self::plain("  ")).then(right),
            (left, None) => left.clip(width),
        };
        (0..height).map(row).collect()
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    /// At most `width` wide, with an ellipsis where it was cut.
    pub fn clip(&self, width: usize) -> Self {
        if self.width() <= width {
            return self.clone();
        }
        let (mut clipped, mut used) = (Self::default(), 0);
        for (style, text) in &self.0 {
            let fits = |letter: &&str| {
                used += letter.width();
                used < width
            };
            clipped.0.push((*style, text.graphemes(true).take_while(fits).collect()));
        }
        clipped.then(Self::plain(if width > 0 { "…" } else { "" }))
    }

    /// Exactly `width` wide.
    pub fn fit(&self, width: usize) -> Self {
        let clipped = self.clip(width);
        let padding = " ".repeat(width.saturating_sub(clipped.width()));
        clipped.then(Self::plain(padding))
    }

    pub fn restyle(mut self, change: impl Fn(Style) -> Style) -> Self {
        self.0.iter_mut().for_each(|(style, _)| *style = change(*style));
        self
    }
}

impl Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(style, text)| write!(f, "{style}{text}{style:#}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_letter_is_never_cut_in_half() {
        let row = Row::plain("火の").then(Row::plain("鳥です"));
        assert_eq!(row.fit(6).to_string(), "火の… ");
        assert_eq!(row.fit(0).to_string(), "");
    }

    #[test]
    fn a_letter_of_several_characters_is_kept_whole_and_measured_as_one() {
        assert_eq!(Row::plain("❤\u{fe0f}👩‍🔬❤\u{fe0f}!").fit(5).to_string(), "❤\u{fe0f}👩‍🔬…");
    }

    #[test]
    fn text_without_spaces_is_wrapped_too() {
        let rows = Row::wrap(Style::new(), "火の鳥です ok", 5);
        assert_eq!(rows.iter().map(Row::to_string).collect::<Vec<_>>(), ["火の", "鳥で", "す ok"]);
    }

    #[test]
    fn text_cannot_steer_the_terminal() {
        assert_eq!(Row::plain("\x1b[2J").to_string(), r"\u{1b}[2J");
    }
}
