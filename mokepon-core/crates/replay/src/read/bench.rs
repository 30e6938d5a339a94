//! Finds the members that a battle's first lines put on the benches.

use mokepon_engine::battle::{BySide, Side};
use mokepon_rules::game::{Hole, Message, Piece};

use super::logged::Benched;
use super::recognise::Recogniser;
use crate::phrase::{Phrase, Phrasebook, Sketch};

/// The likeness from which a line in other words is taken for a bench's.
const MUCH_ALIKE: f64 = 0.7;

/// For each side, the line of its bench's message that names the member, or else the first.
pub(super) fn bench_lines(book: &Phrasebook) -> BySide<Option<Phrase>> {
    BySide::from_fn(|side| {
        let lines = book.wordings(Message::BENCHES[side]).first()?;
        lines.iter().find(|line| line.has(Hole::Thing)).or(lines.first()).map(with_creature)
    })
}

/// A phrase about a member, with a hole that is read as a creature's name.
pub(super) fn with_creature(phrase: &Phrase) -> Phrase {
    let mut phrase = phrase.clone();
    let members = phrase.parts.0.iter_mut().filter(|part| **part == Piece::Hole(Hole::Thing));
    members.for_each(|part| *part = Piece::Hole(Hole::Player));
    phrase
}

impl Recogniser<'_> {
    pub fn benched(&self, line: &str) -> Vec<Benched> {
        let (mut found, mut rest) = (Vec::new(), Some(line));
        while let Some(mut text) = rest {
            let readings = Side::BOTH.map(|side| self.message(self.benches[side].as_ref()?, text));
            if let Some(longest) = readings.iter().flatten().min_by_key(|it| it.rest.len()) {
                text = longest.rest;
                let [player, enemy] =
                    readings.each_ref().map(|it| it.iter().any(|it| it.rest == text));
                let creature = longest.names().player.and_then(|it| self.game.creature(it).ok());
                found.push(Benched { creature, sides: BySide { player, enemy } });
            }
            rest = text.split_once(' ').map(|(_, later)| later).filter(|_| self.shares_lines);
        }
        found
    }

    /// The member in a line that is much like a bench's.
    pub fn misworded_bench(&self, line: &str) -> Option<Benched> {
        let whole = Sketch::of([line]);
        let mut phrases = Side::BOTH.iter().filter_map(|&side| self.benches[side].as_ref());
        // This rules out most lines, and is quicker than looking for a name.
        phrases.find(|phrase| phrase.sketch.share_within(&whole) >= MUCH_ALIKE / 2.0)?;
        let (_, name) = self.creatures_in(line).next()?;
        let sketch = Sketch::of(line.split(name));
        let likeness = BySide::from_fn(|side| {
            self.benches[side].as_ref().map_or(0.0, |phrase| phrase.sketch.likeness(&sketch))
        });
        let most = likeness.player.max(likeness.enemy);
        (most >= MUCH_ALIKE && !self.is_ignored(line)).then(|| Benched {
            creature: self.game.creature(name).ok(),
            sides: BySide::from_fn(|side| likeness[side] == most),
        })
    }
}
