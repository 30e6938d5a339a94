//! A record as a versioned, sealed JSON file.

use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::Record;
use crate::battle::StateError;
use crate::text::{UnknownName, sniff, trim};
use crate::world::NoMap;

const FORMAT: &str = "mokepon-record";

/// Why a record cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The text ends in the middle of the JSON.
    #[error("the record is cut short at line {line}")]
    #[non_exhaustive]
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
    #[non_exhaustive]
    Departs {
        /// The first such line, from 1.
        line: usize,
    },
}

impl Record {
    /// The format version that this release writes. It reads this and every earlier one.
    pub const VERSION: u64 = 1;

    /// Whether a file with these first bytes is meant as a record, and not as a plain-text log.
    pub fn is_recognised(start: &[u8]) -> bool {
        let (encoding, mark) = sniff(start);
        let start = encoding.decode_without_bom_handling(&start[mark..]).0;
        trim(&start).starts_with('{') || start.contains(FORMAT)
    }

    /// The record as indented JSON, with a version and a checksum.
    pub fn to_json(&self) -> String {
        let mut file = Map::from_iter([
            ("format".into(), FORMAT.into()),
            ("version".into(), Self::VERSION.into()),
        ]);
        if let Ok(Value::Object(content)) = serde_json::to_value(self) {
            file.extend(content);
        }
        file.insert("checksum".into(), checksum(&file).into());
        format!("{:#}\n", Value::Object(file))
    }

    /// Reads what [`to_json`](Self::to_json) wrote. Layout and the order of fields may have changed.
    pub fn from_json(text: &str) -> Result<Self, RecordError> {
        let json = serde_json::from_str(trim(text)).map_err(|error| match error.is_eof() {
            true => RecordError::CutShort { line: error.line() },
            false => RecordError::Damaged(error),
        })?;
        let Value::Object(mut file) = json else { return Err(RecordError::NotARecord) };
        let version = file.get("version").and_then(Value::as_u64);
        match version.filter(|_| file.get("format").is_some_and(|format| format == FORMAT)) {
            None | Some(0) => return Err(RecordError::NotARecord),
            Some(version) if version > Self::VERSION => return Err(RecordError::Newer(version)),
            Some(_) => {}
        }
        if file.remove("checksum") != Some(checksum(&file).into()) {
            return Err(RecordError::Edited);
        }
        serde_json::from_value(Value::Object(file)).map_err(RecordError::Damaged)
    }
}

/// SHA-256 of the compact JSON with its keys sorted. It catches accidents, and proves no authorship.
fn checksum(file: &Map<String, Value>) -> String {
    let mut content = Value::Object(file.clone());
    content.sort_all_objects();
    Sha256::digest(content.to_string()).iter().map(|byte| format!("{byte:02x}")).collect()
}
