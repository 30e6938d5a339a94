//! Figures as a balance report writes them.

use crate::balance::Estimate;

/// A share from 0 to 1 as `51.4%`.
pub fn rate_text(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A difference of two shares in percentage points: `+1.25`.
pub fn points(difference: f64) -> String {
    signed(difference, 2)
}

/// Points with their sign. One that rounds to nothing is never `-0`.
pub(super) fn signed(difference: f64, decimals: usize) -> String {
    let text = format!("{:+.decimals$}", 100.0 * difference);
    if text.contains(|digit| ('1'..='9').contains(&digit)) { text } else { text.replace('-', "+") }
}

/// How far an interval reaches, in percentage points: `±0.20`.
pub fn margin(estimate: Estimate) -> String {
    format!("±{:.2}", 100.0 * estimate.margin())
}
