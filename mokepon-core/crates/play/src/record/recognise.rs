//! Telling a record from a plain-text log.

use std::fmt;

use mokepon_rules::text::{is_blank, skim};
use serde::Deserializer as _;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::{Deserializer, Value};

use super::Record;
use super::file::FORMAT;

/// How many bytes of stray text may stand before a record.
const STRAY: usize = 1024;

impl Record {
    /// Whether a file with these first bytes is meant as a record, and not as a plain-text log.
    ///
    /// It is if it is one JSON object as far as it goes, or if an object near its start parses as a
    /// record's. [`from_json`](Self::from_json) then reads it, or says what is wrong with it.
    pub fn is_recognised(start: &[u8]) -> bool {
        let text = skim(start);
        // `start` may end in the middle of a character, and DOS tools end a file with Ctrl-Z.
        let text = text.trim_matches(|c| is_blank(c) || matches!(c, '\u{fffd}' | '\x1a'));
        let is_json = || serde_json::from_str::<IgnoredAny>(text).err().is_none_or(|e| e.is_eof());
        let mut objects = text.match_indices('{').take_while(|&(at, _)| at <= STRAY);
        (text.starts_with('{') && is_json()) || objects.any(|(at, _)| opens_a_record(&text[at..]))
    }
}

fn opens_a_record(text: &str) -> bool {
    let mut seen = Fields::default();
    match Deserializer::from_str(text).deserialize_map(&mut seen) {
        Ok(()) => seen.format && seen.actions,
        Err(error) if error.is_eof() => seen.format || seen.actions,
        // Sorted keys put `format` after the bulk of the file.
        Err(_) => seen.format || (seen.actions && seen.checksum),
    }
}

/// Which of a record's fields an object has shown, up to its end or its first fault.
#[derive(Default)]
struct Fields {
    format: bool,
    actions: bool,
    checksum: bool,
}

impl<'t> Visitor<'t> for &mut Fields {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'t>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(key) = object.next_key::<String>()? {
            self.actions |= key == "actions";
            self.checksum |= key == "checksum";
            if key == "format" {
                self.format = object.next_value::<Value>()? == FORMAT;
            } else {
                object.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}
