//! Both fighters: bars, stats and effects.

use anstyle::{AnsiColor, Style};
use mokepon_core::rules::{Affinity, Clock, EffectKind};
use mokepon_core::{
    Battle, BySide, CreatureId, Fighter, Game, Side, Stat, Stats, TeamPlace, TerrainId,
};
use unicode_width::UnicodeWidthStr;

use super::Row;
use crate::output::{BAD, BOLD, DIM, DOUBTFUL, FIGURES, GOOD};

/// A heading, and under it the two fighters side by side, and then their benches.
pub fn rows(game: &Game, battle: &Battle, width: usize) -> Vec<Row> {
    let when = match game.settings().clock {
        Clock::Cooldown => format!("{} s", battle.time() as f64 / 1000.0),
        _ => format!("Turn {}", battle.turn()),
    };
    let heading =
        Row::styled(DIM, "── ").and(BOLD, format!("{when} on {} ", game[battle.terrain()].name));
    let rule = "─".repeat(width.saturating_sub(heading.width()));
    let half = width.saturating_sub(2) / 2;
    let [player, enemy] = Side::BOTH.map(|side| fighter(game, battle, side, half));
    let [own_bench, other_bench] = Side::BOTH.map(|side| bench(game, battle, side));
    [
        vec![heading.and(DIM, rule)],
        Row::beside(player, half, enemy),
        Row::beside(own_bench, half, other_bench),
    ]
    .concat()
}

fn fighter(game: &Game, battle: &Battle, side: Side, width: usize) -> Vec<Row> {
    let fighter = battle.fighter(side);
    let whose = BySide { player: "Player's ", enemy: "Enemy " }[side];
    let title = Row::styled(BOLD, whose).then(title(game, fighter.creature(), battle.terrain()));
    let mut rows = vec![title];
    for pool in [Stat::Hp, Stat::Energy] {
        let (now, most) = (fighter.stats()[pool], fighter.max(game, pool));
        rows.extend((most > 0).then(|| bar(pool, now, most, width.saturating_sub(19).min(24))));
    }
    rows.push(stats(fighter.stats(), game[fighter.creature()].stats_on(battle.terrain())));

    let (mut marks, inventory) = (Vec::new(), battle.inventory(side));
    if game.settings().clock == Clock::Speed {
        let (now, usual) = (battle.speeds(game)[side], game[fighter.creature()].speed);
        marks.push(Row::plain("Speed").then(figure(now, usual.into())));
    }
    if fighter.block() > 0 {
        marks.push(Row::styled(FIGURES, format!("Block {}", fighter.block())));
    }
    if fighter.cooldown() > 0 && battle.ending().is_none() {
        marks.push(Row::plain(format!("Acts in {} s", f64::from(fighter.cooldown()) / 1000.0)));
    }
    if let Some(tool) = inventory.equipped() {
        marks.push(Row::plain(format!("Holding {}", game[tool].name)));
    }
    // The side to act has its own items in the menu.
    if game.settings().enemy_items && battle.to_act() != Some(side) {
        let held = game.items_in_battle_order().iter().filter(|&&item| inventory.count(item) > 0);
        marks.extend(
            held.map(|&it| Row::plain(format!("{} ×{}", game[it].name, inventory.count(it)))),
        );
    }
    marks.extend(fighter.effects().iter().map(|instance| {
        let is_buff = game[instance.effect].kind == EffectKind::Buff;
        Row::styled(if is_buff { GOOD } else { DOUBTFUL }, instance.describe(game))
    }));
    let last = marks.len().saturating_sub(1);
    let comma = |(at, mark): (usize, Row)| if at < last { mark.and(DIM, ",") } else { mark };
    rows.extend(Row::flow(marks.into_iter().enumerate().map(comma), " ", width));
    rows
}

/// A creature's name and types, and what the ground does to it.
pub fn title(game: &Game, creature: CreatureId, terrain: TerrainId) -> Row {
    let row = Row::styled(BOLD, &game[creature].name);
    let row = row.and(DIM, format!("  {}", game.type_names(creature)));
    match game.affinity(creature, terrain) {
        Affinity::Advantage => row.and(GOOD, format!(" ▲ ×{}", game.settings().advantage.to_f64())),
        Affinity::Neutral => row,
        Affinity::Disadvantage => {
            row.and(BAD, format!(" ▼ ×{}", game.settings().disadvantage.to_f64()))
        }
    }
}

/// The four stats that have no bar, marked where they differ from `start`.
pub fn stats(now: Stats, start: Stats) -> Row {
    let stat =
        |it: Stat| Row::styled(DIM, short_name(it)).then(figure(now[it].into(), start[it].into()));
    Row::join(Stat::ALL.into_iter().filter(|stat| !stat.is_pool()).map(stat), "  ")
}

fn figure(now: u32, start: u32) -> Row {
    let (style, mark) = match now.cmp(&start) {
        std::cmp::Ordering::Less => (BAD, "▼"),
        std::cmp::Ordering::Equal => (Style::new(), ""),
        std::cmp::Ordering::Greater => (GOOD, "▲"),
    };
    Row::styled(style, format!(" {now}{mark}"))
}

pub fn short_name(stat: Stat) -> &'static str {
    if stat == Stat::Dodge || stat.is_pool() { stat.name() } else { &stat.name()[..3] }
}

fn bar(pool: Stat, now: u16, most: u16, length: usize) -> Row {
    let colour = match u32::from(now) * 4 / u32::from(most) {
        _ if pool == Stat::Energy => AnsiColor::Cyan,
        0 => AnsiColor::Red,
        1 => AnsiColor::Yellow,
        _ => AnsiColor::Green,
    };
    let filled = filled(now, most, length);
    Row::styled(DIM, format!("{pool:<7}"))
        .and(colour.on_default(), "█".repeat(filled))
        .and(DIM, "░".repeat(length - filled))
        .then(Row::plain(format!(" {now}/{most}")))
}

/// A bar looks empty only at 0, and full only at the maximum.
fn filled(now: u16, most: u16, length: usize) -> usize {
    (usize::from(now) * length / usize::from(most)).max((now > 0).into()).min(length)
}

/// So that one long name cannot push the hp out of sight.
const WIDEST_NAME: usize = 14;

/// A row for each member who is not fighting: its place in the team, its name, its hp, its types, and
/// the effects that it kept.
fn bench(game: &Game, battle: &Battle, side: Side) -> Vec<Row> {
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

#[cfg(test)]
mod tests {
    use super::filled;

    #[test]
    fn a_bar_is_empty_only_at_zero_and_full_only_at_the_maximum() {
        assert_eq!([0, 1, 500, 999, 1000].map(|hp| filled(hp, 1000, 20)), [0, 1, 10, 19, 20]);
    }
}
