//! `simulate` commands that show one battle of a report.

use mokepon_core::analysis::Cell;
use mokepon_core::{BySide, Policy};

use crate::data::DataArgs;
use crate::options::TermArgs;

/// The flags that load the same game and set the same terms, each with a space before it.
pub fn flags(data: &DataArgs, terms: &TermArgs) -> String {
    let files =
        data.data.iter().map(|it| ("data", it)).chain(data.patch.iter().map(|it| ("patch", it)));
    let files = files.map(|(name, path)| flag(name, &path.to_string_lossy()));
    let sets = data.set.iter().map(|assignment| flag("set", assignment));
    let items = (!terms.items.is_empty()).then(|| flag("items", &terms.items.join(",")));
    let turns = terms.max_turns.map(|turns| flag("max-turns", &turns.to_string()));
    files.chain(sets).chain(items).chain(turns).collect()
}

pub fn command(flags: &str, policies: BySide<Policy>, cell: &Cell, battle: u64) -> String {
    let mut command = format!("mokepon simulate{flags}");
    let matchup = cell.matchup;
    for (name, value) in
        [("player", matchup.player), ("enemy", matchup.enemy), ("terrain", matchup.terrain)]
    {
        command += &flag(name, value);
    }
    for (name, policy) in [("policy", policies.player), ("enemy-policy", policies.enemy)] {
        if policy != Policy::default() {
            command += &flag(name, policy.name());
        }
    }
    format!("{command} --seed {} --battle {battle}", cell.seed)
}

/// Quoted for a POSIX shell where it must be.
fn flag(name: &str, value: &str) -> String {
    let joint = if value.len() > 1 && value.starts_with('-') { '=' } else { ' ' };
    let is_plain = |c: char| c.is_alphanumeric() || "-_./,=%+:".contains(c);
    if !value.is_empty() && !value.starts_with('=') && value.chars().all(is_plain) {
        format!(" --{name}{joint}{value}")
    } else {
        format!(" --{name}{joint}'{}'", value.replace('\'', r"'\''"))
    }
}
