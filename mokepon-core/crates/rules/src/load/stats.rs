//! Reads `stat.*`, and a creature's value for each stat.

use std::ops::RangeInclusive;

use super::diagnostic::Severity;
use super::field::{Field, widened};
use super::keys;
use super::language::Vocabulary;
use super::parameter::Number;
use super::section::Section;
use super::table::Table;
use crate::game::{
    AnyStat, Definitions, Expr, Fact, Facts, FighterFact, Formulas, Holder, Id, Names, OwnStat,
    Ratio, Span, Stat, StatId, StatWays, Stats,
};
use crate::limits;
use crate::text::quote;

pub(super) const HOLDERS: &[(&str, Holder)] =
    &[("fighter", Holder::Fighter), ("side", Holder::Side), ("field", Holder::Field)];
/// The speed of a creature that has none of its own.
const SPEED: i32 = 50;
/// Words that follow `self.` or `mokepon.N.` with another meaning.
const TAKEN: [&str; 5] = ["uses", "alluses", "block", "reserves", "effect"];

pub(super) fn ways(stat: &Section, scaled_by_terrain: bool, resets_on_switch: bool) -> StatWays {
    let switch = |key, default| stat.get(key).and_then(Field::switch).unwrap_or(default);
    StatWays {
        scaled_by_terrain: switch("scaledByTerrain", scaled_by_terrain),
        resets_on_switch: switch("resetsOnSwitch", resets_on_switch),
    }
}

pub(super) fn own_stats(table: &Table) -> Definitions<StatId, OwnStat> {
    let section = Section::new(table, "stat.speed");
    let speed = OwnStat {
        name: "speed".to_owned(),
        min: 0,
        max: section
            .get("max")
            .and_then(|it| it.number(1..=limits::STAT))
            .unwrap_or(limits::STAT)
            .into(),
        holder: Holder::Fighter,
        is_pool: false,
        ways: ways(&section, false, true),
        silent: false,
    };
    let made = table.made_stats().into_iter().map(|name| format!("stat.{name}"));
    let made = Section::at_most(table, made.collect(), limits::OWN_STATS, "stats of its own");
    let all: Vec<_> = [speed].into_iter().chain(made.iter().filter_map(own_stat)).collect();
    let names = Names::new("stat", all.iter().map(|stat| (&*stat.name, &*stat.name)));
    Definitions { all, names }
}

fn own_stat(section: &Section) -> Option<OwnStat> {
    let name = section.id();
    let is_word = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| !c.is_ascii_punctuation() || c == '-');
    if !is_word || TAKEN.contains(&name) || keys::is_creature_field(name) {
        let slot = section.table.slot(&format!("{}.default", section.prefix))?;
        let why =
            if is_word { "it means something else already" } else { "a stat's name is a word" };
        section.table.on_key(
            Severity::Error,
            slot,
            format!("a stat cannot be called {}: {why}", quote(name)),
        );
        section.table.dismiss(&section.prefix);
        return None;
    }
    let min = section
        .get("min")
        .and_then(|it| it.number(-limits::OWN_STAT..=limits::OWN_STAT))
        .unwrap_or(0);
    let max = section.get("max").and_then(|it| it.number(min..=limits::OWN_STAT));
    let (holder, is_pool) = (section.keyword("of", HOLDERS), section.switch("pool"));
    Some(OwnStat {
        name: name.to_owned(),
        min,
        max: max.unwrap_or(min.max(limits::STAT.into())),
        holder,
        is_pool,
        ways: match holder {
            Holder::Fighter => ways(section, false, !is_pool),
            Holder::Side | Holder::Field => {
                StatWays { scaled_by_terrain: false, resets_on_switch: false }
            }
        },
        silent: section.switch("silent"),
    })
}

impl Table<'_> {
    /// The names of the stats that the data makes.
    pub fn made_stats(&self) -> Vec<&str> {
        let is_new =
            |name: &str| name != "speed" && Stat::ALL.iter().all(|stat| stat.name() != name);
        let is_made =
            |name: &&str| is_new(name) && self.value(&format!("stat.{name}.default")).is_some();
        self.ids("stat").into_iter().filter(is_made).collect()
    }
}

/// What the data gives for one stat.
#[derive(Clone)]
enum Given<'t> {
    Number(i32),
    Worked(Expr, Field<'t>),
    /// It is being worked out, for this value.
    Awaited(Field<'t>),
}

/// One stat, with what creatures have unless they say otherwise.
struct Column<'t> {
    name: String,
    range: RangeInclusive<i32>,
    is_of_creature: bool,
    default: Option<Given<'t>>,
}

/// Reads creatures' stats: the six, and then the others.
pub(super) struct StatReader<'v, 't> {
    words: &'v Vocabulary<'t>,
    columns: Vec<Column<'t>>,
}

impl<'v, 't> StatReader<'v, 't> {
    pub fn new(words: &'v Vocabulary<'t>) -> Self {
        let caps = words.settings.stat_caps;
        let classic = Stat::ALL.map(|it| (it.name(), it.lowest().into()..=caps[it].into(), true));
        let own = words
            .stats
            .all
            .iter()
            .map(|it| (&*it.name, it.min..=it.max, it.holder == Holder::Fighter));
        let column = |(name, range, is_of_creature): (&str, RangeInclusive<i32>, bool)| {
            let default = match words.table.get(&format!("stat.{name}.default")) {
                Some(field) if is_of_creature => Some(given(words, field, &range)),
                Some(field) => {
                    Some(Given::Number(field.number(range.clone()).unwrap_or(*range.start())))
                }
                None => (name == "speed").then_some(Given::Number(SPEED.min(*range.end()))),
            };
            Column { name: name.to_owned(), range, is_of_creature, default }
        };
        Self { words, columns: classic.into_iter().chain(own).map(column).collect() }
    }

    /// The stats that every creature must give.
    pub fn required(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().filter(|it| it.default.is_none()).map(|it| &*it.name)
    }

    /// The default of one of the six, if it is a plain number.
    pub fn default(&self, stat: Stat) -> Option<u16> {
        let Some(Given::Number(number)) = self.columns[stat as usize].default else { return None };
        Some(number as u16)
    }

    pub fn read(&self, creature: &Section<'t>, name: &str) -> (Stats, Vec<i32>) {
        let read = |Column { name, range, is_of_creature, default }: &Column<'t>| {
            let field = match *default {
                _ if !is_of_creature => None,
                Some(Given::Number(number)) => {
                    creature.get_or_note(name, Number::Whole(number.into()), widened(range.clone()))
                }
                Some(_) => creature.get(name),
                None => creature.require(name),
            };
            let own = field.map(|field| given(self.words, field, range));
            own.or_else(|| default.clone()).unwrap_or(Given::Number(*range.start()))
        };
        let values = self.columns.iter().map(read).collect();
        let formulas = &self.words.formulas_so_far();
        let mut working = Working { columns: &self.columns, values, formulas, name };
        let mut all: Vec<i32> = (0..self.columns.len()).map(|at| working.value(at)).collect();
        let own = all.split_off(Stat::ALL.len());
        (Stats::from_fn(|stat| all[stat as usize] as u16), own)
    }
}

/// Only a value that names something is an expression, so that a date in a spreadsheet is none.
fn given<'t>(words: &Vocabulary<'t>, field: Field<'t>, range: &RangeInclusive<i32>) -> Given<'t> {
    let is_worked = ["self.", "foe.", "formula.", "table.", "*"]
        .iter()
        .any(|it| field.text.to_lowercase().contains(it));
    let given = match is_worked {
        true => words.of_other_stats(field).map(|expr| Given::Worked(expr, field)),
        false => field.number(range.clone()).map(Given::Number),
    };
    given.unwrap_or(Given::Number(*range.start()))
}

/// One creature's stats, each worked out when it is first asked for.
struct Working<'a, 't> {
    columns: &'a [Column<'t>],
    values: Vec<Given<'t>>,
    formulas: &'a Formulas,
    name: &'a str,
}

impl Working<'_, '_> {
    fn find_stats(&self, expr: &Expr, found: &mut Vec<usize>) {
        expr.asks(&mut |fact| {
            match fact {
                Fact::Formula(id) => self.find_stats(&self.formulas.all[id.0 as usize].expr, found),
                _ => found.extend(column_of(fact)),
            }
            false
        });
    }

    fn value(&mut self, at: usize) -> i32 {
        let Column { name: stat, range, .. } = &self.columns[at];
        let (lowest, highest) = (*range.start(), *range.end());
        let number = match self.values[at].clone() {
            Given::Number(number) => Some(number),
            Given::Awaited(field) => {
                field.fail("depends on itself", format!("{stat} cannot be worked out from {stat}"))
            }
            Given::Worked(expr, field) => {
                self.values[at] = Given::Awaited(field);
                // These come first, so that one expression is never worked out within another.
                let mut others = Vec::new();
                self.find_stats(&expr, &mut others);
                others.into_iter().for_each(|other| _ = self.value(other));
                let number = expr.value(self).floor();
                number.try_into().ok().filter(|it| range.contains(it)).or_else(|| {
                    let help = format!(
                        "{stat} is from {lowest} to {highest}; `stat.{stat}.max` sets the top"
                    );
                    field.fail(&format!("comes to {number} for {}", quote(self.name)), help)
                })
            }
        };
        self.values[at] = Given::Number(number.unwrap_or(lowest));
        number.unwrap_or(lowest)
    }
}

impl Facts for Working<'_, '_> {
    fn get(&mut self, fact: Fact, _: Span) -> Ratio {
        match fact {
            Fact::Formula(id) => self.formulas.all[id.0 as usize].expr.value(self),
            _ => Ratio::whole(column_of(fact).map_or(0, |at| self.value(at)).into()),
        }
    }
}

/// The reader has refused every other fact, since those need a battle.
fn column_of(fact: Fact) -> Option<usize> {
    match fact {
        Fact::Fighter(_, FighterFact::Stat(AnyStat::Classic(stat))) => Some(stat as usize),
        Fact::Fighter(_, FighterFact::Stat(AnyStat::Own(stat))) => {
            Some(Stat::ALL.len() + stat.index())
        }
        _ => None,
    }
}

/// Every stat that an effect can multiply, with its name. A pool is spent, and not read.
pub(super) fn multipliable(
    own: &Definitions<StatId, OwnStat>,
) -> impl Iterator<Item = (AnyStat, &str)> {
    let classic = Stat::ALL.into_iter().filter(|stat| !stat.is_pool());
    let is_free = |(_, it): &(usize, &OwnStat)| {
        !it.is_pool && (it.name == "speed" || !keys::is_effect_field(&it.name))
    };
    let own = own.all.iter().enumerate().filter(is_free);
    (classic.map(|stat| -> (AnyStat, &str) { (AnyStat::Classic(stat), stat.name()) }))
        .chain(own.map(|(at, stat)| (AnyStat::Own(StatId::at(at)), &*stat.name)))
}
