//! A record's file that takes further actions in place, so that a long game is not rewritten for
//! each. `actions` is its last field, and ends in spaces. Only the first `logged` actions are in
//! its log and its checksum.

use serde::de::Error;

use super::{Record, RecordError};

/// What a disk writes whole or not at all.
const SECTOR: usize = 512;
const CLOSING: &str = "]\n}\n";

/// The spaces that are left for actions in what [`Record::to_growing_json`] gave.
#[derive(Debug)]
pub struct Padding {
    bytes: std::ops::Range<usize>,
    actions: usize,
}

impl Padding {
    /// What to write, and at which byte, for the file to hold `record`: the game that it holds,
    /// played further. `None` if that does not fit.
    pub fn add(&mut self, record: &Record) -> Option<(u64, String)> {
        let new = record.actions.iter().enumerate().skip(self.actions);
        let entry = |(index, name): (usize, &String)| {
            format!("{}{}", if index == 0 { "" } else { "," }, serde_json::json!(name))
        };
        let (text, mut at): (String, _) = (new.map(entry).collect(), self.bytes.start);
        if at % SECTOR + text.len() > SECTOR {
            at = at.next_multiple_of(SECTOR);
        }
        (text.len() <= SECTOR && at + text.len() <= self.bytes.end).then(|| {
            (self.bytes.start, self.actions) = (at + text.len(), record.actions.len());
            (at as u64, text)
        })
    }
}

impl Record {
    /// The record with room for more actions. The room is a share of its size, so writing it again
    /// each time that it is full costs no more than in step with the game.
    pub fn to_growing_json(&self) -> (String, Padding) {
        let mut json = self.to_json();
        // The field's name cannot start a line anywhere else, and `log` comes next.
        let place = |name| json.find(&format!("\n  \"{name}\": ")).expect("it has every field");
        let field: String = json.drain(place("actions")..place("log")).collect();
        json.truncate(json.len() - "\n}\n".len());
        json += &format!(",\n  \"logged\": {},", self.actions.len());
        json += field.strip_suffix("],").expect("it is a list").trim_end();
        let bytes = json.len()..json.len() + 2 * SECTOR + json.len() / 64;
        (json + &" ".repeat(bytes.len()) + CLOSING, Padding { bytes, actions: self.actions.len() })
    }

    /// Plays the actions that were added in place, for their lines of the log.
    pub(super) fn followed_by(self, later: &[String]) -> Result<Self, RecordError> {
        fn damaged(why: impl std::fmt::Display) -> RecordError {
            RecordError::Damaged(Error::custom(why))
        }
        let game = self.loader().load().map_err(damaged)?.game;
        let mut recorder = self.resume(&game)?;
        for name in later {
            let chosen = recorder.move_named(&game, name).map_err(damaged)?;
            recorder.act(&game, chosen).map_err(damaged)?;
        }
        Ok(recorder.into_record())
    }
}
