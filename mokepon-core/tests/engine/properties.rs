//! The reader, against what Java 17 reads from the same bytes.

use std::collections::BTreeMap;

use mokepon_core::{Loader, Source};
use mokepon_rules::properties::{EscapeError, entries};
use mokepon_rules::text;
use proptest::prelude::*;

use crate::support::*;

fn read(bytes: &[u8]) -> Result<BTreeMap<String, String>, EscapeError> {
    let text = text::decode(bytes).unwrap().text;
    entries(&text)
        .map(|entry| entry.fault.map_or(Ok((entry.key, entry.value)), |fault| Err(fault.kind)))
        .collect()
}

/// What is read where Java misreads.
fn kinder(number: &str) -> Option<&'static [(&'static str, &'static str)]> {
    Some(match number {
        "21" => &[("a", "xy"), ("b", "x\u{3000}y")],
        "42" => &[("hp", "10"), ("name", "\"Sealance\""), ("note", "a\u{2028}b\u{85}c")],
        "43" => &[("hp", "10"), ("mokepon.0.name", "Sealance")],
        "44" => &[("hp", "10")],
        "45" | "46" => &[("a", "é")],
        "48" => &[("hp", "10"), ("name", "Pokémon")],
        _ => return None,
    })
}

#[test]
fn the_reader_agrees_with_java_except_where_it_is_kinder() {
    let files: Vec<_> = samples("properties")
        .into_iter()
        .filter(|(name, _)| name.ends_with(".properties"))
        .collect();
    assert_eq!(files.len(), 49);
    for (name, bytes) in files {
        if name.contains("no_bom") {
            assert!(text::decode(&bytes).unwrap_err().to_string().contains("no byte order mark"));
            continue;
        }
        let expected = if let Some(pairs) = kinder(&name[..2]) {
            Ok(pairs.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect())
        } else if name.contains("lone_surrogate") {
            Err(EscapeError::LoneSurrogate)
        } else {
            let java: serde_json::Value = serde_json::from_str(&sample(&format!(
                "properties/{}",
                name.replace(".properties", ".json")
            )))
            .unwrap();
            serde_json::from_value(java["entries"].clone())
                .map_err(|_| EscapeError::MalformedEscape)
        };
        assert_eq!(read(&bytes), expected, "{name}");
    }
}

#[test]
fn spans_cover_the_key_and_every_line_of_the_value() {
    let text = "# é\n  skills = Bite|\\\n   Wait\nnext";
    let entry = entries(text).next().unwrap();
    assert_eq!((&text[entry.key_span], &text[entry.value_span]), ("skills", "Bite|\\\n   Wait"));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_reader_never_panics_and_its_spans_are_in_the_text(text in r"([ \t\n\r\\=:#!u0dD8é\u{a0}]|mokepon\.0\.|hp|name|\\uD83D){0,40}") {
        for entry in entries(&text) {
            prop_assert!(text.get(entry.key_span).is_some() && text.get(entry.value_span).is_some());
        }
        prop_assert!(Loader::new(Source::new("rubbish", text)).check().is_err());
    }
}
