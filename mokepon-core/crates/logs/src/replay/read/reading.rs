//! Reads the start of a line as one phrase, with any names and numbers in its holes.

use mokepon_engine::battle::BySide;
use mokepon_rules::game::Hole;
use mokepon_rules::limits;

use crate::replay::phrase::{Part, Phrase, after, numeral};

/// The start of a text, read as a phrase.
pub(super) struct Reading<'t> {
    pub names: BySide<Option<&'t str>>,
    pub rest: &'t str,
}

/// Reads the start of `text` as a phrase with names that `accept` takes and a rest that `ends` does.
pub(super) fn read<'t>(
    phrase: &Phrase,
    text: &'t str,
    accept: &dyn Fn(Hole, &str) -> bool,
    ends: &dyn Fn(&str) -> bool,
) -> Option<Reading<'t>> {
    // Holes that follow each other could be split in very many ways.
    PhraseReader { accept, ends, patience: 1_000 }.read(&phrase.parts, text)
}

/// Each start of a text that is short enough to be a name, with the rest, if that starts with `next`.
pub(super) fn name_splits<'t>(
    text: &'t str,
    next: &str,
) -> impl Iterator<Item = (&'t str, &'t str)> {
    let is_long = text.len() > limits::NAME;
    let longest = is_long.then(|| text.char_indices().nth(limits::NAME)).flatten();
    let (first, bytes) = (next.as_bytes().first(), text.as_bytes());
    let ends = 1..longest.map_or(text.len(), |(at, _)| at) + 1;
    ends.filter(move |&at| first.is_none() || bytes.get(at) == first)
        .filter_map(|at| text.split_at_checked(at))
        .filter(move |(_, rest)| rest.starts_with(next))
}

struct PhraseReader<'r> {
    accept: &'r dyn Fn(Hole, &str) -> bool,
    ends: &'r dyn Fn(&str) -> bool,
    patience: u32,
}

impl PhraseReader<'_> {
    fn read<'t>(&mut self, parts: &[Part], text: &'t str) -> Option<Reading<'t>> {
        self.patience = self.patience.checked_sub(1)?;
        let Some((part, later)) = parts.split_first() else {
            return (self.ends)(text).then_some(Reading { names: BySide::default(), rest: text });
        };
        match *part {
            Part::Text(ref literal) => self.read(later, after(text, literal)?),
            Part::Number(_) => {
                // The digits that follow a number may be the message's own.
                let digits = text.bytes().take_while(u8::is_ascii_digit).take(20).count();
                let lengths = numeral::readings(text).into_iter().map(|numeral| numeral.len);
                lengths.chain((1..digits).rev()).find_map(|len| self.read(later, &text[len..]))
            }
            Part::Name(hole) => {
                let follows =
                    if let [Part::Text(literal), ..] = later { literal.as_str() } else { "" };
                name_splits(text, follows).find_map(|(name, rest)| {
                    let is_name = (self.accept)(hole, name);
                    let mut reading = is_name.then(|| self.read(later, rest))??;
                    match hole {
                        Hole::Player => reading.names.player = Some(name),
                        Hole::Enemy => reading.names.enemy = Some(name),
                        _ => {}
                    }
                    Some(reading)
                })
            }
        }
    }
}
