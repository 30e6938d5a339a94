//! A log's lines as a console shows them, a piece at a time.

use mokepon_rules::limits;
use mokepon_rules::text::{self, Decoder, Guess};

use super::console;
use super::error::ReadError;
use crate::replay::phrase::tidy;

/// A line that is not blank, with its layout and escapes taken out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TextLine {
    pub number: usize,
    pub text: String,
}

#[derive(Default)]
pub(crate) struct Lines {
    decoder: Decoder,
    finished: usize,
}

impl Lines {
    /// Adds the lines that these bytes complete to `lines`.
    pub fn feed(
        &mut self,
        bytes: &[u8],
        last: bool,
        lines: &mut Vec<TextLine>,
    ) -> Result<(), ReadError> {
        for line in text::lines(&self.decoder.feed(bytes, last)?) {
            let line = self.within_limit(line)?;
            self.finished += 1;
            let mut add = |text: &str| {
                let (number, text) = (self.finished, tidy(text).into_owned());
                lines.extend((!text.is_empty()).then_some(TextLine { number, text }));
            };
            if line.contains(|c: char| c.is_control() && c != '\t') {
                console::shown(line).iter().for_each(|row| add(row));
            } else {
                add(line);
            }
        }
        self.within_limit(&self.decoder.unfinished).map(drop)
    }

    pub fn guess(&self) -> Option<Guess> {
        self.decoder.guess()
    }

    /// The next line without its end.
    fn within_limit<'t>(&self, line: &'t str) -> Result<&'t str, ReadError> {
        Some(line.trim_end_matches(['\r', '\n']))
            .filter(|line| line.len() <= limits::LOG_LINE)
            .ok_or(ReadError::LongLine { line: self.finished + 1 })
    }
}
