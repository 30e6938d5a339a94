//! Figures as a balance report writes them.

use super::estimate::Estimate;

/// A share from 0 to 1 as `51.4%`.
pub fn rate_text(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A difference of two shares in percentage points: `+1.25`.
pub fn points(difference: f64) -> String {
    format!("{:+.2}", 100.0 * difference)
}

/// How far an interval reaches, in percentage points: `±0.20`.
pub fn margin(estimate: Estimate) -> String {
    format!("±{:.2}", 100.0 * estimate.margin())
}
