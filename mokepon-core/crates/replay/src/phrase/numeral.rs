//! Numbers as programs print them: `1,666`, `1 666`, `83.0`, `83,0`, `+5`, `８３`.

use std::ops::Range;

use smallvec::SmallVec;

/// The zero of each script that Java's number formats use.
const ZEROS: [u32; 9] = [0x30, 0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0x1040, 0xf20, 0xff10];
const GROUPERS: &str = ",.'’_ ٬";
const POINTS: &str = ".,٫";
/// No figure of a battle has more characters than this.
const LONGEST: usize = 40;

/// One way to read the number at the start of a text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numeral {
    /// The bytes that it takes.
    pub len: usize,
    pub value: f64,
    /// The digits after its point.
    pub decimals: usize,
}

fn digit(c: char) -> Option<u32> {
    ZEROS.iter().find_map(|&zero| u32::from(c).checked_sub(zero).filter(|&digit| digit < 10))
}

/// Every way to read a number at the start of `text`, longest first. `1.666` has three.
pub fn readings(text: &str) -> SmallVec<[Numeral; 3]> {
    let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let sign = if text.starts_with(['-', '−']) { -1.0 } else { 1.0 };
    let (mut found, mut at) = (SmallVec::new(), text.len() - unsigned.len());
    let (mut whole, mut before, mut grouper) = (0.0, None, None);
    while at < LONGEST {
        let (mut value, mut digits) = (0.0, 0);
        for (c, digit) in text[at..].chars().map_while(|c| Some((c, digit(c)?))).take(LONGEST) {
            (value, digits, at) = (value * 10.0 + f64::from(digit), digits + 1, at + c.len_utf8());
        }
        if digits == 0 {
            break;
        }
        if before.is_some_and(|mark| POINTS.contains(mark)) && before != grouper {
            let value = sign * (whole + value / 10_f64.powi(digits as i32));
            found.push(Numeral { len: at, value, decimals: digits });
        }
        if before.is_some() && (digits != 3 || grouper.is_some_and(|_| grouper != before)) {
            break;
        }
        (whole, grouper) = (whole * 1000.0 + value, before);
        found.push(Numeral { len: at, value: sign * whole, decimals: 0 });
        before = text[at..].chars().next().filter(|&c| GROUPERS.contains(c) || POINTS.contains(c));
        let Some(mark) = before else { break };
        at += mark.len_utf8();
    }
    found.reverse();
    found
}

/// The whole number at the start of `text` and the rest, if it can plainly be read in no other way.
#[inline]
pub fn plain(text: &str) -> Option<(f64, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let goes_on = rest.bytes().take(2).any(|byte| byte.is_ascii_digit() || !byte.is_ascii());
    Some((digits.parse::<u32>().ok().filter(|_| !goes_on)?.into(), rest))
}

/// Each number in a line, read as it most often is: a point starts decimals, and a space ends it.
pub fn all(text: &str) -> impl Iterator<Item = (Range<usize>, Numeral)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let first_digit = from + text[from..].find(|c| digit(c).is_some())?;
        // A hyphen is a sign only at the start of a word.
        let before = text[..first_digit].strip_suffix(['-', '−']);
        let signed = before.filter(|rest| rest.len() >= from && rest.ends_with(' '));
        let start = signed.map_or(first_digit, str::len);
        let is_usual = |numeral: &Numeral| {
            let written = &text[start..start + numeral.len];
            !written.contains(' ') && (numeral.decimals > 0 || written.matches('.').count() != 1)
        };
        let numeral = readings(&text[start..]).into_iter().find(is_usual)?;
        from = start + numeral.len;
        Some((start..from, numeral))
    })
}
