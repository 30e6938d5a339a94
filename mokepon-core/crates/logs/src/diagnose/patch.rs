//! The findings as a file of overrides.

use std::collections::BTreeMap;

use mokepon_rules::properties::{self, comment};
use mokepon_rules::seal::sealed;

use super::report::{Finding, FindingKind};

/// Each finding as a comment, with the keys that it sets under it.
pub(super) fn patch(
    program: &str,
    findings: &[Finding],
    values: &BTreeMap<String, String>,
) -> String {
    let mut text =
        comment(&format!("The wording and the rules of {program}, as its logs show them."));
    for finding in findings {
        let is_missing = finding.keys.is_empty() && finding.kind != FindingKind::Wording;
        let preface = if is_missing { "Not in this patch: " } else { "" };
        text += &format!("\n{}", comment(&format!("{preface}{}", finding.summary)));
        text.extend(finding.keys.iter().map(|key| properties::line(key, &values[key])));
    }
    sealed(text + "\n", ["# ", ""], "diagnose")
}
