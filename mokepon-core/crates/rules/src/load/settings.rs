//! Reads `battle.*`, `stat.*`, `terrain.*`, `log.*` and `message.*`.

use foldhash::HashMap;

use super::field::{Field, percents};
use super::parameter::Number;
use super::section::Section;
use super::table::Table;
use crate::game::{
    Clock, DamageRoll, Definitions, Fraction, Id, Layout, MESSAGES, Names, Rounding, Settings,
    Side, SkillId, Stat, Stats, Template, Terrain, TerrainId, TypeId,
};
use crate::limits::{self, MULTIPLIER};
use crate::text::spelling;

pub(super) const CLOCKS: &[(&str, Clock)] =
    &[("turns", Clock::Turns), ("cooldown", Clock::Cooldown), ("speed", Clock::Speed)];
pub(super) const SIDES: &[(&str, Side)] = &[("enemy", Side::Enemy), ("player", Side::Player)];
pub(super) const ROUNDINGS: &[(&str, Rounding)] =
    &[("down", Rounding::Down), ("nearest", Rounding::Nearest), ("up", Rounding::Up)];

pub(super) fn settings(table: &Table, skills: &Names<SkillId>) -> Settings {
    let battle = Section::new(table, "battle");
    let factor = |key| battle.factor(key, MULTIPLIER);
    let stat_cap = |stat| {
        let top = if stat == Stat::Hp { limits::AMOUNT } else { limits::STAT };
        Section::new(table, format!("stat.{stat}")).number_or("max", 1..=top, top)
    };
    Settings {
        clock: battle.keyword("clock", CLOCKS),
        max_turns: battle.number("maxTurns", 1..=limits::TURNS),
        turn_length: battle.number_or("turnLength", 1..=limits::AMOUNT, 1000),
        damage_scale: battle.number("damageScale", 1..=limits::STAT),
        rounding: battle.keyword("rounding", ROUNDINGS),
        same_type_bonus: factor("sameTypeBonus"),
        damage_roll: battle.get("damageRoll").and_then(damage_roll).unwrap_or(DamageRoll::NONE),
        team_size: battle.number_or("teamSize", 1..=limits::TEAM as u8, 1),
        enemy_items: battle.switch("enemyItems"),
        lingers_first: battle.keyword("lingersFirst", SIDES),
        stat_caps: Stats::from_fn(stat_cap),
        stat_ways: Stat::ALL.map(|stat| {
            let ways = super::stats::ways(
                &Section::new(table, format!("stat.{stat}")),
                true,
                !stat.is_pool(),
            );
            if ways.resets_on_switch && stat == Stat::Hp {
                let help =
                    "an effect's `onLeave = set hp max` heals a fighter that leaves by choice";
                table
                    .get("stat.hp.resetsOnSwitch")
                    .inspect(|it| _ = it.fail::<()>("cannot be so of hp", help));
            }
            ways
        }),
        fallback: battle.get("fallback").and_then(|skill| skill.id(skills)),
        advantage: factor("advantage"),
        disadvantage: factor("disadvantage"),
        player_grace: battle.switch("playerGrace"),
        creative: battle.switch("creative"),
        layout: Section::new(table, "log")
            .keyword("layout", &[("blocks", Layout::Blocks), ("lines", Layout::Lines)]),
        any_case: Section::new(table, "log").switch("anyCase"),
    }
}

fn damage_roll(range: Field) -> Option<DamageRoll> {
    let whole_percents = |end| {
        let end = range.piece(end);
        let read = end.text.strip_suffix('%').and_then(|it| it.trim_end().parse::<u16>().ok());
        let Some(read) = read.filter(|&it| percents(MULTIPLIER).contains(&it.into())) else {
            let help = format!("write whole percents up to {MULTIPLIER}00%, as in `85%..100%`");
            return end.fail("cannot be an end of the damage roll", help);
        };
        end.note_parameter(Number::Share(Fraction::percents(read.into())), percents(MULTIPLIER));
        Some(read)
    };
    let ends = match range.text.split_once("..") {
        Some((low, high)) => (whole_percents(low)?, whole_percents(high)?),
        None => whole_percents(range.text).map(|both| (both, both))?,
    };
    match ends {
        (low, high) if high < low => range.fail("runs backwards", "put the lower number first"),
        (low, high) => Some(DamageRoll { low, high }),
    }
}

pub(super) fn ignored(table: &Table) -> Vec<String> {
    let patterns = table.get("log.ignore").map(|list| list.between_bars(limits::DEFINITIONS));
    patterns.into_iter().flatten().map(|pattern| pattern.text.to_owned()).collect()
}

pub(super) fn messages(table: &Table) -> Vec<Option<Template>> {
    let section = Section::new(table, "message");
    MESSAGES.iter().map(|(key, placeholders)| section.get(key)?.template(placeholders)).collect()
}

/// Also notes each terrain's letter in `letters`.
pub(super) fn terrains<'t>(
    table: &'t Table<'t>,
    types: &Names<TypeId>,
    letters: &mut Letters<'t>,
) -> Definitions<TerrainId, Terrain> {
    declared(table, "terrains", "terrain", |name| {
        let section = Section::new(table, format!("terrain.{}", spelling(&name)));
        let listed = |key| match section.get(key) {
            // The classic terrains outlive a type that a game leaves out.
            Some(list) if list.is_from_base() => {
                list.list(limits::LIST).iter().filter_map(|it| types.get(it.text)).collect()
            }
            list => list.map_or_else(Vec::new, |list| list.ids(types, limits::LIST)),
        };
        let (favours, hinders) = (listed("favours"), listed("hinders"));
        if let Some(list) =
            section.get("hinders").filter(|_| hinders.iter().any(|id| favours.contains(id)))
        {
            list.fail::<()>("has a type that this terrain also favours", "list each type once");
        }
        let tile = section.get("tile").and_then(|tile| letters.claim(tile));
        Terrain { name, tile, favours, hinders }
    })
}

/// Definitions whose names and order stand in one list.
pub(super) fn declared<I: Id, T>(
    table: &Table,
    key: &str,
    kind: &'static str,
    define: impl FnMut(String) -> T,
) -> Definitions<I, T> {
    let mut listed: Vec<String> = Vec::new();
    if let Some(list) = Section::new(table, "battle").require(key) {
        for entry in list.filled(limits::LIST, kind) {
            if listed.iter().any(|name| spelling(name) == spelling(entry.text)) {
                entry.fail::<()>("is listed twice", "leave one out");
            }
            listed.extend(entry.name());
        }
    }
    let names = Names::new(kind, listed.iter().map(|name| (name.as_str(), name.as_str())));
    Definitions { all: listed.into_iter().map(define).collect(), names }
}

/// The letters that a map may use, each with one meaning.
#[derive(Default)]
pub(super) struct Letters<'t>(HashMap<char, Field<'t>>);

impl<'t> Letters<'t> {
    pub fn claim(&mut self, field: Field<'t>) -> Option<char> {
        let Some(letter) = field.text.parse::<char>().ok().filter(char::is_ascii_graphic) else {
            return field.fail("is not a tile", "a tile is one letter, digit or sign from ASCII");
        };
        let letter = letter.to_ascii_uppercase();
        if let Some(earlier) = self.0.insert(letter, field) {
            field.clash(earlier, format!("two kinds of tile have the letter `{letter}`"));
        }
        Some(letter)
    }
}
