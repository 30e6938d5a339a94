//! A place in a logged battle, and matching what the engine says against the text from there.

use mokepon_engine::battle::{Battle, BySide, Ending, Event, Side};
use mokepon_engine::log::{Narrator, Saying};
use mokepon_rules::game::CreatureId;

use super::Scenario;
use crate::phrase::{Phrase, PhraseMatch, tidy};

/// A line's index, and a byte in it where messages share lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    pub line: usize,
    pub at: usize,
}

/// How far the log agrees with what an action says.
pub(super) enum Agreement {
    /// With all of it, which ends here.
    Whole(Cursor),
    /// With all that the log has, which stops in the middle of it.
    CutShort,
    /// Up to here, where this line of this saying is due.
    Until(Cursor, Saying, usize),
}

impl Cursor {
    pub fn next_line(self) -> Self {
        Self { line: self.line + 1, at: 0 }
    }
}

impl<'a> Scenario<'a> {
    /// Whether nothing of the battle's is left.
    pub fn is_over(&self, cursor: Cursor) -> bool {
        cursor.line >= self.matter && cursor.at == 0
    }

    pub fn end(&self) -> Cursor {
        Cursor { line: self.lines.len(), at: 0 }
    }

    pub fn rest(&self, cursor: Cursor) -> Option<&'a str> {
        self.lines.get(cursor.line).map(|line| &line.text[cursor.at..])
    }

    pub fn is_foreign(&self, cursor: Cursor) -> bool {
        cursor.at == 0 && self.lines.get(cursor.line).is_some_and(|line| line.is_foreign)
    }

    pub fn past_foreign(&self, mut cursor: Cursor) -> Cursor {
        while self.is_foreign(cursor) {
            cursor = cursor.next_line();
        }
        cursor
    }

    /// The place after `len` more bytes and the space or line end that follows them.
    pub fn after(&self, cursor: Cursor, len: usize) -> Cursor {
        match cursor.at + len + 1 {
            at if at < self.lines[cursor.line].text.len() => Cursor { at, ..cursor },
            _ => cursor.next_line(),
        }
    }

    /// Where the message after this one seems to start.
    pub fn next_message(&self, cursor: Cursor) -> Cursor {
        let later = self.lines[cursor.line].starts.iter().find(|&&at| at > cursor.at);
        later.map_or(cursor.next_line(), |&at| Cursor { at, ..cursor })
    }

    /// Whether the line here is the game's messages and no more.
    pub fn is_message(&self, cursor: Cursor) -> bool {
        self.lines.get(cursor.line).is_some_and(|line| line.oddity.is_none())
    }

    /// Reads a phrase with any numbers, here or behind foreign lines, with where it starts.
    #[inline]
    pub fn find(
        &self,
        phrase: &Phrase,
        saying: &Saying,
        mut cursor: Cursor,
    ) -> Option<(Cursor, PhraseMatch)> {
        loop {
            match phrase.hear(saying, &self.names, self.rest(cursor)?) {
                None if self.is_foreign(cursor) => cursor = cursor.next_line(),
                heard => return Some((cursor, heard?)),
            }
        }
    }

    /// Whether the text here could start with a saying, in any wording and with any numbers.
    /// `None` if the log leaves that saying out.
    pub fn starts_with(&self, saying: &Saying, cursor: Cursor) -> Option<bool> {
        let mut firsts =
            self.book.wordings(saying.topic).iter().filter_map(|lines| lines.first()).peekable();
        firsts.peek()?;
        Some(firsts.any(|phrase| self.find(phrase, saying, cursor).is_some()))
    }

    /// The side that the text here has faint, as the battle ends or to be replaced.
    pub fn faint_at(&self, cursor: Cursor, fighters: BySide<CreatureId>) -> Option<Side> {
        let is_told = |saying: Saying| self.tells(&saying.among(fighters), cursor);
        let faints = |&side: &Side| {
            is_told(Saying::ending(Ending::after_faint_of(side), 0))
                || self.has_teams && is_told(Saying::faint(side))
        };
        [Side::Enemy, Side::Player].into_iter().find(faints)
    }

    /// `after` is the battle as the events left it. The ways of one move mostly start alike, so
    /// `opening` keeps the latest saying that the text at `from` agreed with, and where that ends.
    #[inline]
    pub(super) fn agreement(
        &self,
        (events, after): (&[Event], &Battle),
        from: Cursor,
        opening: &mut Option<(Saying, Cursor)>,
    ) -> Agreement {
        let mut agreement = Agreement::Whole(from);
        Saying::each_before(self.game, events, after, |saying| {
            let Agreement::Whole(mut cursor) = agreement else { return };
            let is_first = cursor == from;
            if let Some((_, end)) = opening.as_ref().filter(|it| is_first && it.0 == saying) {
                return agreement = Agreement::Whole(*end);
            }
            for (index, phrase) in self.book.phrases(&saying).iter().enumerate() {
                match self.find(phrase, &saying, cursor) {
                    Some((start, heard)) if heard.wrong.is_empty() && !heard.has_decimals => {
                        cursor = self.after(start, heard.len);
                    }
                    _ if self.stops_before(&events[saying.event], cursor) => {
                        return agreement = Agreement::CutShort;
                    }
                    _ => return agreement = Agreement::Until(cursor, saying, index),
                }
            }
            if is_first {
                *opening = Some((saying, cursor));
            }
            agreement = Agreement::Whole(cursor);
        });
        agreement
    }

    /// Whether the log stops where it should tell of an event. A foreign line in the place of the
    /// ending is more likely that ending, in other words.
    pub fn stops_before(&self, event: &Event, cursor: Cursor) -> bool {
        cursor.line == self.lines.len()
            || self.is_over(cursor) && !matches!(event, Event::Ended { .. })
    }

    /// Whether the text here starts with a saying.
    pub fn tells(&self, saying: &Saying, at: Cursor) -> bool {
        self.starts_with(saying, at) == Some(true)
    }

    /// One line of a saying.
    pub fn render(&self, saying: &Saying, line: usize) -> String {
        let narrator = Narrator::between(self.game, saying.fighters, self.lineup.terrain);
        let text = narrator.say(saying).unwrap_or_default();
        text.lines().map(tidy).filter(|it| !it.is_empty()).nth(line).unwrap_or_default().into()
    }

    /// The file's number for the line at a place, and the text from there.
    pub fn quote(&self, at: Cursor) -> (usize, &'a str) {
        let last = self.lines.last().map_or((1, ""), |line| (line.number, line.text.as_str()));
        self.lines.get(at.line).map_or(last, |line| (line.number, &line.text[at.at..]))
    }

    /// The file's numbers for the lines from a place on, without the foreign ones.
    pub fn line_numbers(&self, from: Cursor) -> impl Iterator<Item = usize> {
        let lines = self.lines[from.line..].iter();
        lines.filter(|line| !line.is_foreign).map(|line| line.number)
    }
}
