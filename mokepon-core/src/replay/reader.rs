//! Cuts a stream of lines into battles.

use super::lines::{Lines, LogLine, ReadError};
use super::phrases::{self, Phrase};
use super::slip;
use crate::battle::BySide;
use crate::game::{CreatureId, Game, Hole, Message};
use crate::limits;
use crate::log::Words;
use crate::text::{UnknownName, quote};

/// The lines of one battle, from its opening line on.
#[derive(Clone, Debug)]
pub struct LoggedBattle {
    pub(super) creatures: BySide<CreatureId>,
    pub(super) lines: Vec<LogLine>,
    /// Whether a line of it announces a draw.
    pub(super) has_draw: bool,
}

/// A part of a log that cannot be checked. The rest still can.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unusable {
    /// A battle of a creature that the game lacks.
    #[error("line {line}: {unknown}")]
    #[non_exhaustive]
    UnknownCreature {
        /// The battle's opening line, from 1.
        line: usize,
        /// The name.
        unknown: UnknownName,
    },
    /// Lines of a battle, with no opening line before them.
    #[error("line {line}: {} belongs to a battle, but none has begun", quote(.text))]
    #[non_exhaustive]
    NoOpening {
        /// The first of them, from 1.
        line: usize,
        /// Its text.
        text: String,
    },
}

/// Reads a log of any length in any encoding, a piece at a time, holding one battle at most.
pub struct LogReader<'g> {
    game: &'g Game,
    lines: Lines,
    opening: Phrase,
    /// The last line of each way for a battle to end.
    closings: Vec<Phrase>,
    running: Vec<Phrase>,
    draws: Vec<Phrase>,
    battle_talk: Vec<Phrase>,
    state: State,
    skipped: usize,
}

enum State {
    Between,
    In {
        battle: LoggedBattle,
        bytes: usize,
        /// Its last line was an ending's. It stays open, in case the log plays on.
        has_ended: bool,
    },
    /// In something that has been reported as unusable.
    Passing,
}

type Found = Vec<Result<LoggedBattle, Unusable>>;

impl<'g> LogReader<'g> {
    /// A reader for this game's logs.
    pub fn new(game: &'g Game) -> Result<Self, ReadError> {
        let opening = phrases::of_message(game, Message::Begin).into_iter().next();
        let endings = [Message::Win, Message::Loss, Message::Draw];
        Ok(Self {
            game,
            lines: Lines::default(),
            opening: opening
                .filter(|line| line.has(Hole::Player) && line.has(Hole::Enemy))
                .ok_or(ReadError::NamelessOpening)?,
            closings: endings
                .into_iter()
                .filter_map(|ending| phrases::of_message(game, ending).pop())
                .collect(),
            running: phrases::of_message(game, Message::RanAway),
            draws: phrases::of_message(game, Message::Draw),
            battle_talk: phrases::of_battles(game),
            state: State::Between,
            skipped: 0,
        })
    }

    /// Every battle of a log that is at hand whole.
    pub fn read(
        game: &'g Game,
        log: &[u8],
    ) -> Result<Vec<Result<LoggedBattle, Unusable>>, ReadError> {
        let mut found = Vec::new();
        let mut reader = Self::new(game)?;
        reader.feed(log, &mut found)?;
        reader.finish(&mut found)?;
        Ok(found)
    }

    /// Takes the next bytes, and adds the battles that they complete to `found`.
    pub fn feed(
        &mut self,
        bytes: &[u8],
        found: &mut Vec<Result<LoggedBattle, Unusable>>,
    ) -> Result<(), ReadError> {
        self.take(bytes, false, found)
    }

    /// Ends the log, and adds a last battle to `found` if one is open.
    pub fn finish(
        &mut self,
        found: &mut Vec<Result<LoggedBattle, Unusable>>,
    ) -> Result<(), ReadError> {
        self.take(&[], true, found)?;
        self.close(found);
        Ok(())
    }

    /// How many lines stood between battles and were none of a battle's, such as titles.
    pub fn skipped_lines(&self) -> usize {
        self.skipped
    }

    /// Whether some line was not UTF-8, and was read as Windows-1252.
    pub fn guessed_encoding(&self) -> bool {
        self.lines.guessed_encoding
    }

    fn take(&mut self, bytes: &[u8], last: bool, found: &mut Found) -> Result<(), ReadError> {
        let mut lines = Vec::new();
        let fed = self.lines.feed(bytes, last, &mut lines);
        lines.into_iter().try_for_each(|line| self.take_line(line, found)).and(fed)
    }

    fn take_line(&mut self, line: LogLine, found: &mut Found) -> Result<(), ReadError> {
        let game = self.game;
        let any_fits =
            |phrases: &[Phrase]| phrases.iter().any(|phrase| phrase.fits(game, &line.text));
        let closes = any_fits(&self.closings);
        if matches!(self.state, State::In { has_ended: true, .. }) && !any_fits(&self.battle_talk) {
            self.close(found);
        }
        if any_fits(&self.running) {
            self.close(found);
        } else if let Some(creatures) = self.read_opening(&line.text) {
            self.close(found);
            match creatures {
                Ok(creatures) => {
                    let battle = LoggedBattle { creatures, lines: vec![line], has_draw: false };
                    self.state = State::In { battle, bytes: 0, has_ended: false };
                }
                Err(unknown) => {
                    self.pass(Unusable::UnknownCreature { line: line.number, unknown }, found)
                }
            }
            return Ok(());
        }
        match &mut self.state {
            State::In { battle, bytes, has_ended } => {
                *bytes += line.text.len() + size_of::<LogLine>();
                if *bytes > limits::LOG_BATTLE {
                    return Err(ReadError::LongBattle { line: battle.lines[0].number });
                }
                battle.has_draw |= any_fits(&self.draws);
                *has_ended = closes;
                battle.lines.push(line);
            }
            State::Between if any_fits(&self.battle_talk) => {
                self.pass(Unusable::NoOpening { line: line.number, text: line.text }, found);
            }
            State::Between => self.skipped += 1,
            State::Passing if closes => self.state = State::Between,
            State::Passing => {}
        }
        Ok(())
    }

    fn close(&mut self, found: &mut Found) {
        if let State::In { battle, .. } = std::mem::replace(&mut self.state, State::Between) {
            found.push(Ok(battle));
        }
    }

    fn pass(&mut self, why: Unusable, found: &mut Found) {
        found.push(Err(why));
        self.state = State::Passing;
    }

    /// Who fights, if this line opens a battle.
    fn read_opening(&self, line: &str) -> Option<Result<BySide<CreatureId>, UnknownName>> {
        let game = self.game;
        let is_known =
            |hole, name: &str| hole == Hole::Terrain || game.creatures.names.get(name).is_some();
        let names =
            self.opening.read(line, &is_known).or_else(|| self.opening.read(line, &|_, _| true));
        match names {
            Some(names) => Some(
                game.creature(names.player)
                    .and_then(|player| Ok(BySide { player, enemy: game.creature(names.enemy)? })),
            ),
            None if matches!(self.state, State::Between) => {
                self.read_misworded_opening(line).map(Ok)
            }
            None => None,
        }
    }

    /// Two creatures' names in a line that is close to their opening line.
    fn read_misworded_opening(&self, line: &str) -> Option<BySide<CreatureId>> {
        let game = self.game;
        let named: Vec<CreatureId> =
            slip::runs_of_words(line).filter_map(|run| game.creatures.names.get(run)).collect();
        let (&first, &last) = (named.first()?, named[1..].last()?);
        let likeness = |creatures: BySide<CreatureId>| {
            let words = Words {
                names: BySide::from_fn(|side| game[creatures[side]].name.as_str()),
                ..Words::default()
            };
            let opening = words.say(game, Message::Begin).unwrap_or_default();
            (slip::likeness(line, opening.lines().next().unwrap_or_default()), creatures)
        };
        let seatings =
            [BySide { player: first, enemy: last }, BySide { player: last, enemy: first }]
                .map(likeness);
        let (likeness, creatures) = seatings.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        (likeness >= slip::ALIKE).then_some(creatures)
    }
}
