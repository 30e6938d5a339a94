//! A record as a versioned, sealed JSON file.

use mokepon_engine::battle::StateError;
use mokepon_rules::limits;
use mokepon_rules::text::{UnknownName, trim};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Record, checksum};
use crate::world::NoMap;

pub(super) const FORMAT: &str = "mokepon-record";

/// Why a record cannot be used, or made.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// The text ends in the middle of the JSON.
    #[error("the record is cut short at line {line}")]
    CutShort {
        /// The last line.
        line: usize,
    },
    /// The text is not JSON, or not of a record's shape.
    #[error("the record is damaged: {0}")]
    Damaged(serde_json::Error),
    /// The text is JSON of some other kind.
    #[error("this is JSON, but not a record: it lacks `\"format\": \"{FORMAT}\"` and a version")]
    NotARecord,
    /// A later release wrote it.
    #[error("the record is of version {0}, and this release reads up to version {v}: upgrade mokepon", v = Record::VERSION)]
    Newer(u64),
    /// Its content has changed since it was written.
    #[error("the record was edited: its content does not match its checksum")]
    Edited,
    /// The game lacks the creature or terrain that the record starts with.
    #[error("the record does not fit this data")]
    Unknown(#[from] UnknownName),
    /// The game cannot hold the inventory that the record starts with.
    #[error("the record does not fit this data")]
    Inventory(#[from] StateError),
    /// The record is of an adventure, and the game has no map.
    #[error("the record does not fit this data")]
    NoMap(#[from] NoMap),
    /// Its actions do not give its log, so there is no game to go on with.
    #[error("the record's actions do not give line {line} of its log")]
    Departs {
        /// The first such line, from 1.
        line: usize,
    },
    /// Its bytes are not text.
    #[error(transparent)]
    Decode(#[from] mokepon_rules::text::DecodeError),
    /// It would be larger than [`limits::RECORD_BYTES`], so it is not made.
    #[error("a record may hold at most {} MiB, and this one could not be read back; set a lower turn limit", limits::RECORD_BYTES >> 20)]
    TooLarge,
    /// The battle was [taken up midway](crate::episode::Episode::imagine).
    #[error("this battle was taken up midway with other dice, so no seed gives it")]
    Imagined,
}

/// A record's file, in the order of its fields.
#[derive(Serialize)]
struct Sealed<'r> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    record: &'r Record,
    checksum: String,
}

/// What says that JSON is a record. Reading it stores nothing else, however long the JSON is.
#[derive(Default, Deserialize)]
struct Seal<'t> {
    #[serde(borrow)]
    format: Option<&'t RawValue>,
    version: Option<&'t RawValue>,
    checksum: Option<&'t RawValue>,
    logged: Option<&'t RawValue>,
}

impl Record {
    /// The latest format version, which this release reads with every earlier one. It writes the
    /// oldest that can hold a record.
    pub const VERSION: u64 = 2;

    /// The record as indented JSON, with a version and a checksum.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.sealed()).expect("a record is plain data") + "\n"
    }

    fn sealed(&self) -> Sealed<'_> {
        let (version, checksum) = (self.version(), String::new());
        let open = Sealed { format: FORMAT, version, record: self, checksum };
        let checksum = serde_json::to_string(&open).and_then(|json| checksum::of_json(&json));
        Sealed { checksum: checksum.expect("a record is plain data"), ..open }
    }

    /// Reads a record's file, in any encoding that [`decode`](mokepon_rules::text::decode) reads.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordError> {
        Self::from_json(&mokepon_rules::text::decode(bytes)?.text)
    }

    /// Reads what [`to_json`](Self::to_json) or [`to_growing_json`](Self::to_growing_json) wrote.
    /// Layout and the order of fields may have changed.
    pub fn from_json(text: &str) -> Result<Self, RecordError> {
        let text = trim(text);
        let seal = match text.starts_with('{') {
            true => serde_json::from_str(text),
            false => serde_json::from_str(text).map(|IgnoredAny| Seal::default()),
        };
        let seal = seal.map_err(|error| match error.is_eof() {
            true => RecordError::CutShort { line: error.line() },
            false => RecordError::Damaged(error),
        })?;
        let is_ours = read::<String>(seal.format).is_some_and(|format| format == FORMAT);
        match read::<u64>(seal.version).filter(|_| is_ours) {
            None | Some(0) => return Err(RecordError::NotARecord),
            Some(version) if version > Self::VERSION => return Err(RecordError::Newer(version)),
            Some(_) => {}
        }
        if let Some(logged) = read::<usize>(seal.logged) {
            let mut record: Self = serde_json::from_str(text).map_err(RecordError::Damaged)?;
            let later = record.actions.split_off(logged.min(record.actions.len()));
            let is_sound = read(seal.checksum) == Some(record.sealed().checksum);
            return if is_sound { record.followed_by(&later) } else { Err(RecordError::Edited) };
        }
        if read(seal.checksum) != Some(checksum::of_json(text).map_err(RecordError::Damaged)?) {
            return Err(RecordError::Edited);
        }
        serde_json::from_str(text).map_err(RecordError::Damaged)
    }
}

fn read<'t, T: Deserialize<'t>>(field: Option<&'t RawValue>) -> Option<T> {
    serde_json::from_str(field?.get()).ok()
}
