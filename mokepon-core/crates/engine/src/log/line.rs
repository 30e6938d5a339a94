use std::fmt;

use crate::battle::{Ending, Side};

/// One line of output, without its line feed. `Display` adds the indentation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// What sort of line it is.
    pub kind: LineKind,
    /// Its text.
    pub text: String,
    /// What it tells of, for a front end to colour it by.
    pub tone: Tone,
    /// The index of the event that it tells of.
    #[doc(hidden)]
    pub event: usize,
}

/// What a [`Line`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Nothing of note.
    Plain,
    /// The start of the battle.
    Opening,
    /// This side acts.
    Action(Side),
    /// Damage is dealt.
    Damage,
    /// A skill misses.
    Miss,
    /// The battle ends.
    Ending(Ending),
}

impl Line {
    #[doc(hidden)]
    pub fn plain(kind: LineKind, text: String, event: usize) -> Self {
        Self { kind, text, tone: Tone::Plain, event }
    }
}

/// What sort of line a [`Line`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// An empty line of the log.
    Blank,
    /// A line of the log at the margin.
    Headline,
    /// An indented line of the log.
    Detail,
    /// An explanation of the line above.
    Note,
    /// An explanation of a change that the log does not show.
    Hidden,
    /// A fighter's state.
    Status,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = match self.kind {
            LineKind::Blank | LineKind::Headline => "",
            LineKind::Detail => "\t",
            LineKind::Note => "\t  · ",
            LineKind::Hidden => "\t  ! ",
            LineKind::Status => "  = ",
        };
        write!(f, "{margin}{}", self.text)
    }
}
