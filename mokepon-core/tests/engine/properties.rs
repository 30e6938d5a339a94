//! The reader, against what Java 17 reads from the same bytes.

use std::collections::BTreeMap;

use mokepon_core::properties::{EscapeError, entries};
use mokepon_core::{Loader, Source, text};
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
        "47" => &[("a", "1")],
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

    #[test]
    fn any_bytes_are_decoded_or_refused(bytes in prop::collection::vec(prop_oneof![any::<u8>(), 0..128u8, Just(0)], 0..24)) {
        // Whatever is taken must give the very bytes back in some encoding, so nothing was dropped or made up.
        match text::decode(&bytes) {
            Ok(decoded) => {
                let marks = ["", "\u{feff}"];
                let ends = (0..4).map(|count| "\x1a".repeat(count));
                let whole = ends.flat_map(|end| marks.map(|mark| format!("{mark}{}{end}", decoded.text)));
                prop_assert!(whole.flat_map(|text| saved(&text, decoded.guessed)).any(|again| again == bytes), "{decoded:?}");
                prop_assert!(!decoded.text.contains('\0'));
            }
            Err(_) => prop_assert!(bytes.contains(&0) || bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff")),
        }
    }

    #[test]
    fn any_text_is_read_back_from_each_unicode_encoding(text in r"key=\PC{0,40}", mark in "\u{feff}?") {
        for bytes in saved(&format!("{mark}{text}"), false) {
            prop_assert_eq!(&text::decode(&bytes).unwrap().text, &text);
        }
    }
}

/// A text in Windows-1252, or else in each Unicode encoding.
fn saved(text: &str, windows: bool) -> Vec<Vec<u8>> {
    let utf_16 = |bytes_of: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes_of).collect();
    if windows {
        vec![encoding_rs::WINDOWS_1252.encode(text).0.into()]
    } else {
        vec![text.into(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)]
    }
}
