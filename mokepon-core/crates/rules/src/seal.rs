//! The last line of a patch or a report, which shows that it holds no work of a person's.

use sha2::{Digest, Sha256};

/// Ends `text` with a comment that names its writer and holds its checksum.
pub fn sealed(text: String, [open, close]: [&str; 2], subcommand: &str) -> String {
    let checksum = checksum(&text);
    text + &format!("{open}Written by mokepon {subcommand}, with checksum {checksum}.{close}\n")
}

/// Whether `old` is [`sealed`] by the writer of `new`, and has not been edited since.
///
/// ```
/// use mokepon_rules::seal::{sealed, supersedes};
/// let [old, new] = ["hp=1\n", "hp=2\n"].map(|text| sealed(text.into(), ["# ", ""], "tune"));
/// assert!(supersedes(&new, &old) && !supersedes(&new, &old.replace("hp=1", "hp=3")));
/// ```
pub fn supersedes(new: &str, old: &str) -> bool {
    let blank_seal = |text: &str| {
        let (body, seal) = text.split_at(text.strip_suffix('\n')?.rfind('\n')? + 1);
        let (before, after) = seal.split_once(&checksum(body))?;
        Some([before, after].concat())
    };
    blank_seal(old).is_some_and(|seal| Some(seal) == blank_seal(new))
}

fn checksum(text: &str) -> String {
    Sha256::digest(text)[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}
