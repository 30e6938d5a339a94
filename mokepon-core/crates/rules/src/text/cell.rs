//! Text that a spreadsheet opens safely.

/// A spreadsheet that splits rows on something else than commas ignores our quotes, so it would
/// begin a cell after any of these.
const BREAKS: [char; 4] = [';', '\t', '\r', '\n'];

/// Keeps a spreadsheet from running text as a formula, with an apostrophe.
#[doc(hidden)]
pub fn as_cell(text: &str) -> String {
    let guarded = |part| [if needs_guard(part) { "'" } else { "" }, part];
    text.split_inclusive(BREAKS).flat_map(guarded).collect()
}

/// Undoes [`as_cell`].
pub(crate) fn from_cell(cell: &str) -> String {
    fn bare(part: &str) -> &str {
        part.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(part)
    }
    cell.split_inclusive(BREAKS).map(bare).collect()
}

/// Apostrophes are looked past, so that text which starts with its own keeps it.
fn needs_guard(part: &str) -> bool {
    let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'');
    start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}
