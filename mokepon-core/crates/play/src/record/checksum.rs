//! A record's checksum: SHA-256 of its other fields as compact JSON with sorted keys. It catches
//! accidents, and proves no authorship.

use std::collections::BTreeMap;

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

/// As deep as `serde_json` itself reads.
const DEEPEST: u8 = 128;

/// The checksum that a file should have. Fields that this release does not know count too.
pub(super) fn of_json(text: &str) -> serde_json::Result<String> {
    let mut fields = Canonical::fields(text, 0)?;
    fields.remove("checksum");
    let digest = Sha256::digest(serde_json::to_vec(&fields)?);
    Ok(digest.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// JSON text that serialises with its keys sorted. It is parsed one level at a time.
struct Canonical<'t> {
    json: &'t RawValue,
    depth: u8,
}

impl<'t> Canonical<'t> {
    fn fields(text: &'t str, depth: u8) -> serde_json::Result<BTreeMap<String, Self>> {
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(text)?;
        Ok(fields.into_iter().map(|(key, json)| (key, Self { json, depth })).collect())
    }
}

impl Serialize for Canonical<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (text, depth) = (self.json.get(), self.depth + 1);
        match text.as_bytes().first() {
            _ if depth > DEEPEST => Err(Error::custom("it is nested too deeply")),
            Some(b'{') => Self::fields(text, depth).map_err(Error::custom)?.serialize(serializer),
            Some(b'[') => {
                let items: Vec<&RawValue> = serde_json::from_str(text).map_err(Error::custom)?;
                serializer.collect_seq(items.into_iter().map(|json| Canonical { json, depth }))
            }
            _ => serde_json::from_str::<Value>(text).map_err(Error::custom)?.serialize(serializer),
        }
    }
}
