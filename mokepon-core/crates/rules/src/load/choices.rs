use super::effects::{COUNTDOWNS, STACKINGS};
use super::settings::{CLOCKS, ROUNDINGS, SIDES};

/// The words that the last part of a key takes, the default first. Any other part is a switch.
#[doc(hidden)]
pub fn choices(field: &str) -> Vec<&'static str> {
    fn words<T>(table: &[(&'static str, T)]) -> Vec<&'static str> {
        table.iter().map(|&(word, _)| word).collect()
    }
    match field {
        "stacking" => words(STACKINGS),
        "countdown" => words(COUNTDOWNS),
        "clock" => words(CLOCKS),
        "rounding" => words(ROUNDINGS),
        "lingersFirst" => words(SIDES),
        _ => vec!["false", "true"],
    }
}
