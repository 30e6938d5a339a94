//! Bytes to text.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use mokepon_core::replay::LogReader;
use mokepon_core::{Game, Source};
use mokepon_rules::text::decode;
use proptest::prelude::*;

use crate::support::*;

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[track_caller]
fn assert_refused(bytes: &[u8], start: &str) {
    let of_data = decode(bytes).unwrap_err().to_string();
    let of_log = LogReader::read(&Game::classic(), bytes).unwrap_err().to_string();
    for error in [of_data, of_log] {
        assert!(error.starts_with(start) && error.ends_with("as UTF-8"), "{error}");
    }
}

#[test]
fn a_code_page_is_read_and_named_wherever_its_first_accent_stands() {
    for (encoding, names) in [
        (WINDOWS_1252, "Käfer\nPokéowl\n"),
        (WINDOWS_1251, "Светлячок\nЧерепаха\n"),
        (SHIFT_JIS, "ほのおのドラゴン\nみずのカメ\n"),
        (GBK, "这是一只小火龙\n水箭龟的数据\n"),
    ] {
        for lines_before in [0, 100_000] {
            let text = "# plain\n".repeat(lines_before) + names;
            let decoded = decode(&encoding.encode(&text).0).unwrap();
            assert_eq!(decoded.guess.unwrap().to_string(), encoding.name());
            assert!(decoded.text == text, "{names}");
        }
    }
}

#[test]
fn utf_16_is_read_in_any_script_if_it_has_a_mark() {
    for text in [
        "a=1",
        "#これはたいせつなことですけど\n",
        "#精灵宝可梦数据文件说明\n",
        "#❤❤❤❤❤❤❤❤═════════",
    ] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(decode(&utf_16(&format!("\u{feff}{text}"), bytes)).unwrap().text, text);
            assert_refused(&utf_16(&format!("# mine\n{text}"), bytes), "line 1 has a NUL");
        }
    }
}

#[test]
fn a_stray_nul_in_data_is_refused_at_its_line() {
    for stray in [&b"a=1\n\0"[..], b"a=Pok\xe9owl\n# \0.\n", b"a=12\r#\0\0\0\n"] {
        let error = Source::decode("my.patch", stray).unwrap_err().to_string();
        assert!(error.contains("my.patch: line 2 has a NUL"), "{error}");
    }
}

#[test]
fn two_encodings_in_one_file_are_refused_at_a_line() {
    assert_refused(b"Pok\xc3\xa9owl\n\nK\xe4fer\n", "line 3 is not in UTF-8");
    assert_refused(b"K\xe4fer\nPok\xc3\xa9owl\n", "line 1 is not in UTF-8");
    let long = "Pokéowl\n".repeat(10_000);
    assert_refused(&[long.as_bytes(), b"K\xe4fer\n"].concat(), "line 10001 is not in UTF-8");

    let log = sample("logs/poison.log");
    let next = format!("line {} ", log.lines().count() + 1);
    let [little, big] =
        [u16::to_le_bytes, u16::to_be_bytes].map(|it| utf_16(&format!("\u{feff}{log}"), it));
    let (padded, out_of_step) = (format!("{log} "), [b"\n", &little[..], b"\n"].concat());
    for appended in [log.as_bytes(), padded.as_bytes(), &big, &out_of_step] {
        assert_refused(&[&little, appended].concat(), &next);
    }
    assert_refused(&[log.as_bytes(), &little].concat(), &next);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_is_read_back_from_each_unicode_encoding(text in r"key=\PC{0,40}") {
        let marked = format!("\u{feff}{text}");
        let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| utf_16(&marked, bytes));
        for bytes in [text.as_bytes(), marked.as_bytes(), &wide[0], &wide[1]] {
            let decoded = decode(bytes).unwrap();
            prop_assert_eq!((&decoded.text, decoded.guess), (&text, None));
        }
    }

    #[test]
    fn any_bytes_are_decoded_with_nothing_made_up_or_are_refused(bytes in prop::collection::vec(prop_oneof![any::<u8>(), 0..128u8], 0..24)) {
        if let Ok(decoded) = decode(&bytes) {
            prop_assert!(!decoded.text.contains(['\0', char::REPLACEMENT_CHARACTER]));
        }
    }
}
