//! Reads the start of a line as one phrase, with any names and numbers in its holes.

use mokepon_engine::battle::BySide;
use mokepon_rules::game::{Hole, Piece};
use mokepon_rules::limits;
use smallvec::SmallVec;

use super::{after, numeral};

/// The start of a text, read as a phrase.
pub struct Reading<'t> {
    /// What stands in each hole, the last first.
    pub fills: SmallVec<[(Hole, &'t str); 4]>,
    pub rest: &'t str,
}

impl<'t> Reading<'t> {
    pub fn names(&self) -> BySide<Option<&'t str>> {
        let fill = |hole| self.fills.iter().rfind(|fill| fill.0 == hole).map(|fill| fill.1);
        BySide { player: fill(Hole::Player), enemy: fill(Hole::Enemy) }
    }
}

type Accept<'a> = &'a dyn Fn(Hole, &str) -> bool;
type Ends<'e> = &'e dyn Fn(&str) -> bool;

/// Reads the start of `text` as some parts, with names that `accept` takes and a rest that `ends` does.
pub fn read<'t>(parts: &[Piece], text: &'t str, accept: Accept, ends: Ends) -> Option<Reading<'t>> {
    // Holes that follow each other could be split in very many ways.
    let mut reader = Reader { accept, ends, patience: 1_000, fills: SmallVec::new() };
    reader.read(parts, text).map(|rest| Reading { fills: reader.fills, rest })
}

/// Each start of a text that is short enough to be a name, with the rest, if that starts with `next`.
pub fn name_splits<'t>(text: &'t str, next: &str) -> impl Iterator<Item = (&'t str, &'t str)> {
    let is_long = text.len() > limits::NAME;
    let longest = is_long.then(|| text.char_indices().nth(limits::NAME)).flatten();
    let (first, bytes) = (next.as_bytes().first(), text.as_bytes());
    let ends = 1..longest.map_or(text.len(), |(at, _)| at) + 1;
    let ends = ends.filter(move |&at| first.is_none() || bytes.get(at) == first);
    ends.filter_map(|at| text.split_at_checked(at)).filter(move |it| it.1.starts_with(next))
}

struct Reader<'r, 't> {
    accept: Accept<'r>,
    ends: Ends<'r>,
    patience: u32,
    fills: SmallVec<[(Hole, &'t str); 4]>,
}

impl<'t> Reader<'_, 't> {
    fn read(&mut self, parts: &[Piece], text: &'t str) -> Option<&'t str> {
        self.patience = self.patience.checked_sub(1)?;
        let [part, later @ ..] = parts else { return (self.ends)(text).then_some(text) };
        let accept = self.accept;
        let mut fill = |hole, (written, rest)| {
            self.read(later, rest).inspect(|_| self.fills.push((hole, written)))
        };
        match *part {
            Piece::Text(ref literal) => self.read(later, after(text, literal)?),
            Piece::Hole(hole) if !hole.is_name() => {
                // The digits that follow a number may be the message's own.
                let digits = text.bytes().take_while(u8::is_ascii_digit).take(20).count();
                let lengths = numeral::readings(text).into_iter().map(|numeral| numeral.len);
                lengths.chain((1..digits).rev()).find_map(|len| fill(hole, text.split_at(len)))
            }
            Piece::Hole(hole) => {
                let next = if let [Piece::Text(literal), ..] = later { literal } else { "" };
                name_splits(text, next).find_map(|it| accept(hole, it.0).then(|| fill(hole, it))?)
            }
        }
    }
}
