//! Reads `battle.*`, `stat.*`, `terrain.*`, `log.*` and `message.*`.

use std::collections::BTreeMap;

use super::field::Field;
use super::section::Section;
use super::table::Table;
use crate::game::{
    Catalogue, Clock, CreatureType, Fraction, Id, Layout, MESSAGES, Names, Rounding, Settings,
    Side, Stat, Stats, Template, Terrain, TerrainId, TypeId,
};
use crate::limits;
use crate::text::spelling;

/// The most that a multiplier can be: 1000%.
pub(super) const MULTIPLIER: u32 = 10;

pub(super) const CLOCKS: &[(&str, Clock)] =
    &[("turns", Clock::Turns), ("cooldown", Clock::Cooldown)];
pub(super) const SIDES: &[(&str, Side)] = &[("enemy", Side::Enemy), ("player", Side::Player)];
pub(super) const ROUNDINGS: &[(&str, Rounding)] =
    &[("down", Rounding::Down), ("nearest", Rounding::Nearest), ("up", Rounding::Up)];

pub(super) fn settings(table: &Table) -> Settings {
    let battle = Section::new(table, "battle");
    let factor =
        |key| battle.get(key).and_then(|f| f.fraction(MULTIPLIER)).unwrap_or(Fraction::ONE);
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
        lingers_first: battle.keyword("lingersFirst", SIDES),
        stat_caps: Stats::from_fn(stat_cap),
        advantage: factor("advantage"),
        disadvantage: factor("disadvantage"),
        player_grace: battle.switch("playerGrace"),
        creative: battle.switch("creative"),
        layout: Section::new(table, "log")
            .keyword("layout", &[("blocks", Layout::Blocks), ("lines", Layout::Lines)]),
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

pub(super) fn types(table: &Table) -> Catalogue<TypeId, CreatureType> {
    declared(table, "types", "creature type", |name| CreatureType { name })
}

/// Also notes each terrain's letter in `letters`.
pub(super) fn terrains<'t>(
    table: &'t Table<'t>,
    types: &Names<TypeId>,
    letters: &mut Letters<'t>,
) -> Catalogue<TerrainId, Terrain> {
    declared(table, "terrains", "terrain", |name| {
        let section = Section::new(table, format!("terrain.{}", spelling(&name)));
        let listed =
            |key| section.get(key).map_or_else(Vec::new, |list| list.ids(types, limits::LIST));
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
fn declared<I: Id, T>(
    table: &Table,
    key: &str,
    kind: &'static str,
    define: impl FnMut(String) -> T,
) -> Catalogue<I, T> {
    let mut listed: Vec<String> = Vec::new();
    if let Some(list) = Section::new(table, "battle").require(key) {
        let entries = list.list(limits::LIST);
        if entries.is_empty() {
            list.fail::<()>("is an empty list", format!("name at least one {kind}"));
        }
        for entry in entries {
            if listed.iter().any(|name| spelling(name) == spelling(entry.text)) {
                entry.fail::<()>("is listed twice", "leave one out");
            }
            listed.extend(entry.name());
        }
    }
    let names = Names::new(kind, listed.iter().map(|name| (name.as_str(), name.as_str())));
    Catalogue { all: listed.into_iter().map(define).collect(), names }
}

/// The letters that a map may use, each with one meaning.
#[derive(Default)]
pub(super) struct Letters<'t>(BTreeMap<char, Field<'t>>);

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
