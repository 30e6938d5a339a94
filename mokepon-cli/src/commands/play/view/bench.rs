//! The members of a team who are not fighting.

use mokepon_core::{Battle, Fighter, Game, Side, Stat, TeamPlace};
use unicode_width::UnicodeWidthStr;

use super::Row;
use crate::output::{DIM, DOUBTFUL};

/// So that one long name cannot push the hp out of sight.
const WIDEST_NAME: usize = 14;

/// One row each: its place in the team, its name, its hp, its types, and the effects that it kept.
pub fn rows(game: &Game, battle: &Battle, side: Side) -> Vec<Row> {
    let name = |member: &Fighter| &game[member.creature()].name;
    let widest = battle.bench(side).map(|(_, member)| name(member).width()).max().unwrap_or(0);
    let row = |(place, member): (TeamPlace, &Fighter)| {
        let row = Row::styled(DIM, format!("#{place} "))
            .then(Row::plain(name(member)).fit(widest.min(WIDEST_NAME)));
        if member.hp() == 0 {
            return row.and(DIM, " fainted").restyle(|_| DIM);
        }
        let traits = &game[member.creature()].traits;
        let kept =
            member.effects().iter().filter(|it| traits.iter().all(|own| own.effect != it.effect));
        let row =
            row.then(Row::plain(format!(" {:>3}/{}", member.hp(), member.max(game, Stat::Hp))));
        let row = row.and(DIM, format!(" {}", game.type_names(member.creature())));
        kept.fold(row, |row, instance| {
            row.and(DOUBTFUL, format!(" {}", game[instance.effect].name))
        })
    };
    battle.bench(side).map(row).collect()
}
