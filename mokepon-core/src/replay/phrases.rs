//! Recognises a line as one of the game's own messages, by reading its template backwards.

use super::lines::tidy;
use crate::battle::BySide;
use crate::game::{Game, Hole, Message, Piece, Template};
use crate::limits;

/// One line of a template, with its spacing tidied as a log's is.
#[derive(Clone, Debug)]
pub(super) struct Phrase(Vec<Piece>);

/// The lines of one of the game's messages.
pub(super) fn of_message(game: &Game, message: Message) -> Vec<Phrase> {
    game.message(message).map_or_else(Vec::new, of_template)
}

/// Every line that a battle of this game can print.
pub(super) fn of_battles(game: &Game) -> Vec<Phrase> {
    let messages = game.messages[..Message::Encounter as usize].iter().flatten();
    let effects = game.effects().map(|id| &game[id]);
    let deeds = (game.skills().map(|id| &game[id].deed))
        .chain(game.items().filter_map(|id| game[id].deed()))
        .chain(effects.clone().flat_map(|effect| &effect.reactions).map(|reaction| &reaction.deed));
    let said = deeds
        .flat_map(|deed| &deed.says)
        .chain(effects.filter_map(|effect| effect.says_last.as_ref()));
    messages.chain(said).flat_map(of_template).collect()
}

fn of_template(template: &Template) -> Vec<Phrase> {
    // A message has no control characters, so one can stand for each hole.
    const HOLE: char = '\x01';
    let mut holes = Vec::new();
    let text = template.render(|hole, text| {
        holes.push(hole);
        text.push(HOLE);
    });
    let mut holes = holes.into_iter();
    let phrase = |line: &str| {
        let mut pieces = Vec::new();
        for (index, literal) in tidy(line).split(HOLE).enumerate() {
            pieces.extend(holes.by_ref().take(index.min(1)).map(Piece::Hole));
            pieces.push(Piece::Text(literal.to_owned()));
        }
        Phrase(pieces)
    };
    text.lines().filter(|line| !line.is_empty()).map(phrase).collect()
}

impl Phrase {
    pub fn has(&self, hole: Hole) -> bool {
        self.0.contains(&Piece::Hole(hole))
    }

    /// Whether the line is this phrase, with the game's own names in it.
    pub fn fits(&self, game: &Game, line: &str) -> bool {
        self.read(line, &|hole, name| is_name(game, hole, name)).is_some()
    }

    /// The player's and the enemy's names, if the line is this phrase with names that `accept` takes.
    pub fn read<'l>(
        &self,
        line: &'l str,
        accept: &dyn Fn(Hole, &str) -> bool,
    ) -> Option<BySide<&'l str>> {
        // Holes that follow each other could be split in very many ways.
        let mut patience = 1_000;
        read(&self.0, line, accept, &mut patience)
    }
}

fn read<'l>(
    pieces: &[Piece],
    line: &'l str,
    accept: &dyn Fn(Hole, &str) -> bool,
    patience: &mut u32,
) -> Option<BySide<&'l str>> {
    *patience = patience.checked_sub(1)?;
    let (hole, rest) = match pieces {
        [] => return line.is_empty().then(BySide::default),
        [Piece::Text(literal), rest @ ..] => {
            return read(rest, line.strip_prefix(literal.as_str())?, accept, patience);
        }
        [Piece::Hole(hole), rest @ ..] => (*hole, rest),
    };
    let follows = if let [Piece::Text(literal), ..] = rest { literal.as_str() } else { "" };
    let ends = line.char_indices().take(limits::NAME).map(|(at, c)| at + c.len_utf8());
    ends.map(|end| line.split_at(end)).filter(|(_, after)| after.starts_with(follows)).find_map(
        |(filling, after)| {
            let is_number = || {
                filling
                    .bytes()
                    .all(|byte| byte.is_ascii_digit() || byte == b'.' && hole == Hole::Time)
            };
            let fills = if hole.is_name() { accept(hole, filling) } else { is_number() };
            let names = fills.then(|| read(rest, after, accept, patience))??;
            Some(match hole {
                Hole::Player => BySide { player: filling, ..names },
                Hole::Enemy => BySide { enemy: filling, ..names },
                _ => names,
            })
        },
    )
}

fn is_name(game: &Game, hole: Hole, name: &str) -> bool {
    match hole {
        Hole::Terrain => game.terrains.names.is_exactly(name),
        Hole::Thing => {
            game.skills.names.is_exactly(name)
                || game.items.names.is_exactly(name)
                || game.effects.names.is_exactly(name)
        }
        _ => game.creatures.names.is_exactly(name),
    }
}
