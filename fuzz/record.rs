//! Any bytes are refused as a record or play again. JSON is sealed afresh, to get past the checksum.
#![no_main]

use mokepon_core::record::Record;
use mokepon_rules::text;
use serde_json::Value;
use sha2::{Digest, Sha256};

fn reseal(text: &str) -> Option<String> {
    let mut json: Value = serde_json::from_str(text).ok()?;
    json.as_object_mut()?.remove("checksum");
    json.sort_all_objects();
    json["checksum"] = Sha256::digest(json.to_string())
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect::<String>()
        .into();
    Some(json.to_string())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(decoded) = text::decode(bytes) else { return };
    let Ok(record) = Record::from_json(&reseal(&decoded.text).unwrap_or(decoded.text)) else {
        return;
    };
    assert_eq!(Record::from_json(&record.to_json()).unwrap(), record);
    if let Ok(loaded) = record.loader().load() {
        _ = record.rerun(&loaded.game, |step| _ = step.report().told(&loaded.game, true));
    }
});
