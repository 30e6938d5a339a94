//! Whole numbers as spreadsheets show them.

use unicode_normalization::UnicodeNormalization;

/// The plain digits of `120.00`, `1.2E+02`, `1 500` and the like. `1.500` has none, since it could
/// mean two things. So could `1,500`, except where commas part the cells, and so mark no decimals.
pub(super) fn plain(cell: &str, delimiter: u8) -> Option<String> {
    let text: String = cell.nfkc().collect();
    let (sign, text) = text.strip_prefix(['-', '−']).map_or(("", &*text), |size| ("-", size));
    digits(text, delimiter).map(|digits| format!("{sign}{digits}"))
}

fn digits(text: &str, delimiter: u8) -> Option<String> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if text.contains(['e', 'E']) {
        return Some(text.replace(',', ".").parse::<f64>().ok()?.to_string())
            .filter(|it| is_digits(it));
    }
    let split =
        text.rsplit_once(['.', ',']).filter(|(_, decimals)| matches!(*decimals, "0" | "00"));
    let whole = split.map_or(text, |(whole, _)| whole);
    let is_separator = |c| matches!(c, ' ' | '\'' | '’') || c == ',' && delimiter == b',';
    let groups: Vec<&str> = whole.split(is_separator).collect();
    let is_grouped =
        groups.iter().all(|it| is_digits(it)) && groups[1..].iter().all(|it| it.len() == 3);
    is_grouped.then(|| groups.concat())
}

/// Whether a cell is a number in any spelling, whole or not.
pub(super) fn is_figure(cell: &str) -> bool {
    cell.contains(char::is_numeric) && !cell.contains(|c: char| c.is_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn a_number_is_read_only_if_it_can_mean_one_thing() {
        for cell in ["1500.0", "1500,00", "1.5E+03", "1\u{a0}500", "1'500", "1,500.00", "１５００"]
        {
            assert_eq!(plain(cell, b',').as_deref(), Some("1500"), "{cell}");
        }
        assert_eq!(plain("−3.00", b',').as_deref(), Some("-3"));
        for cell in ["1.500", "1,500", "1.000", "12.5", "1 50", "1e-1", ".0", "none"] {
            assert_eq!(plain(cell, b';'), None, "{cell}");
        }
    }
}
