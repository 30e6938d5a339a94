//! Both fighters: bars, stats and effects.

use anstyle::{AnsiColor, Style};
use mokepon_core::play::{Gauge, Panel};
use mokepon_core::rules::{AnyStat, Clock};
use mokepon_core::{Battle, BySide, CreatureId, Fighter, Game, Side, Stat, TeamPlace};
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
    let (fighter, mut panel) = (battle.fighter(side), Panel::of_fighter(game, battle, side));
    let whose = BySide { player: "Player's ", enemy: "Enemy " }[side];
    let title = Row::styled(BOLD, whose).then(title(game, fighter.creature(), &panel));
    let mut rows = vec![title];
    let names = panel.pools.iter().map(|it| it.name.width()).fold(6, usize::max);
    rows.extend(panel.pools.iter().map(|pool| {
        let name = Row::styled(DIM, &pool.name).fit(names + 1);
        name.then(bar(pool, width.saturating_sub(13 + names).min(24)))
    }));
    let speed = panel.stats.pop_if(|it| it.stat == AnyStat::SPEED);
    rows.extend(stats(game, &panel.stats, width));

    let (mut marks, inventory) = (Vec::new(), battle.inventory(side));
    marks.extend(speed.map(|speed| Row::plain("Speed").then(figure(&speed))));
    if panel.block > 0 {
        marks.push(Row::styled(FIGURES, format!("Block {}", panel.block)));
    }
    if fighter.cooldown() > 0 && battle.ending().is_none() {
        marks.push(Row::plain(format!("Acts in {} s", f64::from(fighter.cooldown()) / 1000.0)));
    }
    marks.extend(panel.tool.map(|tool| Row::plain(format!("Holding {}", tool.text))));
    // The side to act has its own items in the menu.
    if game.settings().enemy_items && battle.to_act() != Some(side) {
        let held = game.items_in_battle_order().iter().filter(|&&item| inventory.count(item) > 0);
        marks.extend(
            held.map(|&it| Row::plain(format!("{} ×{}", game[it].name, inventory.count(it)))),
        );
    }
    let style = |helps| if helps { GOOD } else { DOUBTFUL };
    marks.extend(panel.effects.iter().map(|it| Row::styled(style(it.helps), &it.text)));
    marks.extend(panel.counts.iter().map(Row::plain));
    let last = marks.len().saturating_sub(1);
    let comma = |(at, mark): (usize, Row)| if at < last { mark.and(DIM, ",") } else { mark };
    rows.extend(Row::flow(marks.into_iter().enumerate().map(comma), " ", width));
    rows
}

/// A creature's name and types, and what the ground does to it.
pub fn title(game: &Game, creature: CreatureId, panel: &Panel) -> Row {
    let row = Row::styled(BOLD, &game[creature].name);
    let row = row.and(DIM, format!("  {}", game.type_names(creature)));
    let Some((ground, factor)) = &panel.ground else { return row };
    let (style, mark) = if ground.helps { (GOOD, "▲") } else { (BAD, "▼") };
    row.and(style, format!(" {mark} ×{factor}"))
}

/// Stats as figures, marked where they have changed.
pub fn stats(game: &Game, gauges: &[Gauge], width: usize) -> Vec<Row> {
    let stat = |it: &Gauge| Row::styled(DIM, short_name(it.stat, game)).then(figure(it));
    Row::flow(gauges.iter().map(stat), "  ", width)
}

fn figure(&Gauge { now, first, .. }: &Gauge) -> Row {
    let (style, mark) = match now.cmp(&first) {
        std::cmp::Ordering::Less => (BAD, "▼"),
        std::cmp::Ordering::Equal => (Style::new(), ""),
        std::cmp::Ordering::Greater => (GOOD, "▲"),
    };
    Row::styled(style, format!(" {now}{mark}"))
}

pub fn short_name(stat: AnyStat, game: &Game) -> &str {
    match stat {
        AnyStat::Classic(it @ (Stat::Strength | Stat::Accuracy | Stat::Defence)) => &it.name()[..3],
        _ => stat.name(game),
    }
}

fn bar(&Gauge { stat, now, first: most, .. }: &Gauge, length: usize) -> Row {
    let colour = match now * 4 / most {
        _ if stat != AnyStat::HP => AnsiColor::Cyan,
        0 => AnsiColor::Red,
        1 => AnsiColor::Yellow,
        _ => AnsiColor::Green,
    };
    let filled = filled(now, most, length);
    Row::styled(colour.on_default(), "█".repeat(filled))
        .and(DIM, "░".repeat(length - filled))
        .then(Row::plain(format!(" {now}/{most}")))
}

/// A bar looks empty only at 0, and full only at the maximum.
fn filled(now: i32, most: i32, length: usize) -> usize {
    (now.max(0) as usize * length / most.max(1) as usize).max((now > 0).into()).min(length)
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
