//! Notes on keys that the rest of the data leaves without effect.

use super::diagnostic::Severity;
use super::section::{Named, Section};
use super::table::Table;
use crate::game::{Clock, Game};

/// Notes the first of each kind, since one change mends them all.
pub(super) fn note(table: &Table, game: &Game, roster: &[Named], skills: &[Named]) {
    let first = |all: &[Named], field, default| {
        all.iter().position(|it| it.section.get(field).is_some_and(|it| it.text != default))
    };
    if game.settings().clock != Clock::Speed {
        let speed = || roster[first(roster, "speed", "")?].section.get("speed");
        let priority = || skills[first(skills, "priority", "0")?].section.get("priority");
        let of_effect = || Section::all(table, "effect").iter().find_map(|it| it.get("speed"));
        if let Some(field) = speed().or_else(priority).or_else(of_effect) {
            field.flag_as(Severity::Note, || {
                let message = "speed and priority do nothing under this game's clock";
                (message.to_owned(), "add `battle.clock = speed`".to_owned())
            });
        }
    }
    if game.has_chart()
        && game.skills().all(|id| game[id].skill_type.is_none())
        && let Some(slot) = table.first_under("type")
    {
        let message = "no skill has a `type`, so the type chart does nothing".to_owned();
        table.on_key(Severity::Note, slot, message);
    }
}
