//! Flags, written back into a command that we print.

use mokepon_core::CommandLine;

use crate::data::DataArgs;
use crate::options::{SideArgs, TermArgs};

/// A command with the flags that load the same game.
pub fn same_game(subcommand: &str, data: &DataArgs) -> CommandLine {
    let command =
        with_each(CommandLine::new(subcommand), "data", data.data.iter().map(|it| it.display()));
    let command = with_each(command, "patch", data.patch.iter().map(|it| it.display()));
    with_each(command, "set", &data.set)
}

pub fn with_terms(command: CommandLine, sides: &SideArgs, terms: &TermArgs) -> CommandLine {
    let list = |items: &[String]| (!items.is_empty()).then(|| items.join(","));
    let command = with_each(command, "team-size", sides.team_size);
    let command = with_each(command, "items", list(&terms.items));
    let command = with_each(command, "enemy-items", list(&sides.enemy_items));
    with_each(command, "max-turns", terms.max_turns)
}

/// Adds the flag once for each value.
pub fn with_each(
    command: CommandLine,
    name: &str,
    values: impl IntoIterator<Item: std::fmt::Display>,
) -> CommandLine {
    values.into_iter().fold(command, |command, value| command.flag(name, value))
}
