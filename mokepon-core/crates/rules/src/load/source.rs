use std::ops::Range;

use mokepon_data::Bundled;
use serde::{Deserialize, Serialize};

use super::diagnostic::{Diagnostic, LoadError, Place};
use crate::limits;
use crate::text::{self, Guess};

/// The text of one data file, and the name that diagnostics call it by.
///
/// It is a properties file, or a table of creatures in CSV or TSV. Its content tells which.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "(String, String)", into = "(String, String)")]
pub struct Source {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) guess: Option<Guess>,
    line_starts: Vec<usize>,
}

impl Source {
    /// Data that is text already.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let text = text.into();
        let line_starts = text::line_starts(&text);
        Self { name: name.into(), text, guess: None, line_starts }
    }

    /// A file's bytes, in any encoding that [`text::decode`] reads.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let refuse = |why: String| Diagnostic::new(format!("{name}: {why}"));
        if bytes.len() > limits::DATA_BYTES {
            let limit = limits::DATA_BYTES >> 20;
            return Err(refuse(format!("a data file may hold at most {limit} MiB")).into());
        }
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            let help = "if it is a spreadsheet's workbook, save the sheet as CSV";
            return Err(refuse("this is not a text file".to_owned()).help(help).into());
        }
        let decoded = text::decode(bytes).map_err(|error| refuse(error.to_string()))?;
        Ok(Self { guess: decoded.guess, ..Self::new(name, decoded.text) })
    }

    /// What diagnostics call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line of an offset, from 1.
    pub(super) fn line(&self, at: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= at)
    }

    /// The text from the start of a line on.
    pub(super) fn text_from(&self, line: usize) -> &str {
        &self.text[self.line_starts[line - 1]..]
    }

    /// The part of `span` that is on its first line.
    pub(super) fn place(&self, span: Range<usize>) -> Place {
        const CONTEXT: usize = 160;
        let line = self.line(span.start);
        let boundary = |at| self.text.floor_char_boundary(at);
        let start = boundary(self.line_starts[line - 1].max(span.start.saturating_sub(CONTEXT)));
        let next_line = self.line_starts.get(line).copied().unwrap_or(self.text.len());
        let end = boundary(next_line.min(span.start + CONTEXT));
        let shown = self.text[start..end].trim_end_matches(['\r', '\n']);
        // One byte for another, so that the span still holds.
        let tame = |c: char| match c {
            c if c.is_control() && c != '\t' => "?".repeat(c.len_utf8()),
            c => c.to_string(),
        };
        let within = |at: usize| (at - start).min(shown.len());
        Place {
            file: self.name.clone(),
            line,
            text: shown.chars().map(tame).collect(),
            span: within(span.start)..within(span.end),
        }
    }
}

impl From<Bundled> for Source {
    fn from(bundled: Bundled) -> Self {
        Self::new(bundled.name, bundled.text)
    }
}

impl From<(String, String)> for Source {
    fn from((name, text): (String, String)) -> Self {
        Self::new(name, text)
    }
}

impl From<Source> for (String, String) {
    fn from(source: Source) -> Self {
        (source.name, source.text)
    }
}
