//! Flags, written back into a command that we print.

use mokepon_core::CommandLine;

use crate::data::DataArgs;
use crate::options::TermArgs;

/// A command with the flags that load the same game.
pub fn same_game(subcommand: &str, data: &DataArgs) -> CommandLine {
    let command =
        with_each(CommandLine::new(subcommand), "data", data.data.iter().map(|it| it.display()));
    let command = with_each(command, "patch", data.patch.iter().map(|it| it.display()));
    with_each(command, "set", &data.set)
}

pub fn with_terms(command: CommandLine, terms: &TermArgs) -> CommandLine {
    let items = (!terms.items.is_empty()).then(|| terms.items.join(","));
    with_each(with_each(command, "items", items), "max-turns", terms.max_turns)
}

/// Adds the flag once for each value.
pub fn with_each(
    command: CommandLine,
    name: &str,
    values: impl IntoIterator<Item: std::fmt::Display>,
) -> CommandLine {
    values.into_iter().fold(command, |command, value| command.flag(name, value))
}
