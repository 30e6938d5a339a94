//! Reads `mokepon.*` and `drop.*`.

use super::diagnostic::Diagnostic;
use super::field::Field;
use super::items::LEVEL;
use super::language::Vocabulary;
use super::section::{Named, Section};
use super::sheet::report_gaps;
use super::stats::StatReader;
use super::table::Table;
use crate::game::{
    Carried, Creature, CreatureId, Definitions, EffectId, Game, Holder, Id, Loot, Menu, Names,
    Stat, Stats, Trait, TypeId,
};
use crate::limits;
use crate::order::Order;
use crate::text::quote;

pub(super) fn roster<'t>(table: &'t Table<'t>) -> Vec<Named<'t>> {
    let sections = Section::at_most(table, table.series("mokepon"), limits::CREATURES, "creatures");
    if sections.is_empty() {
        table.report.error(|| {
            Diagnostic::new("the data has no creatures".to_owned())
                .help("a game starts with `mokepon.0.name`; rules alone go over a game, as a patch")
        });
    }
    let mut roster = Named::all(sections);
    // A creature's number is its place in the file, and no name for it.
    roster.iter_mut().for_each(|creature| creature.key = creature.name.clone());
    Named::check_distinct(&roster, "creatures");
    roster
}

/// `game` has everything but its creatures and its map.
pub(super) fn creatures<'t>(
    words: &Vocabulary<'t>,
    roster: &[Named<'t>],
    game: &Game,
) -> Definitions<CreatureId, Creature> {
    let (table, stat_reader) = (words.table, StatReader::new(words));
    let required: Vec<&str> = stat_reader.required().chain(["skills"]).collect();
    roster.iter().for_each(|creature| report_gaps(creature, &required, roster));
    let traits_in = |list: Option<Field>| {
        let traits = counted(list, &game.effects.names, limits::AMOUNT, |id| game[id].amount);
        list.inspect(|&list| check_traits(list, &traits, game));
        traits
    };
    let common_traits = traits_in(table.get("battle.traits"));
    let creature = |Named { section, name, .. }: &Named<'t>| {
        let (stats, own_stats) = stat_reader.read(section, name);
        let types = section.get("type").map(|list| list.ids(&game.types.names, limits::LIST));
        let types = types.filter(|types| !types.is_empty()).unwrap_or(vec![TypeId::at(0)]);

        let skills =
            section.require("skills").map(|list| list.ids(&game.skills.names, limits::LIST));
        let skills = skills.unwrap_or_default();
        let own = traits_in(section.get("traits"));
        let common = common_traits.iter().filter(|it| own.iter().all(|own| own.0 != it.0));
        let traits = own.iter().chain(common).map(|&(effect, amount)| Trait { effect, amount });
        let carried = counted(section.get("carries"), &game.items.names, limits::ITEM_COUNT, |_| 1);
        Creature {
            name: name.clone(),
            stats,
            stats_by_terrain: game.stats_by_terrain(stats, &types),
            types,
            menu: Menu::new(&skills, |skill| game[skill].cost),
            skills,
            traits: traits.collect(),
            carries: carried.into_iter().map(|(item, count)| Carried { item, count }).collect(),
            own_stats,
            interval: section.number_or("interval", 1..=limits::AMOUNT, game.settings.turn_length),
            loot: None,
        }
    };
    let all: Vec<_> = roster.iter().map(creature).collect();
    for stat in Stat::ALL {
        let highest = all.iter().map(|it| it.stats[stat]).chain(stat_reader.default(stat)).max();
        table.raise_floor(&format!("stat.{stat}.max"), highest.unwrap_or(0));
    }
    Definitions { all, names: Named::names("creature", roster) }
}

impl Game {
    /// These rules with another game's creatures and teams, which is quicker than reading those again. Every
    /// id must mean the same in both, and so must the defaults that creatures take.
    #[doc(hidden)]
    pub fn with_roster_of(mut self, other: &Self) -> Self {
        let mut creatures = other.creatures.clone();
        for creature in &mut creatures.all {
            creature.stats_by_terrain = self.stats_by_terrain(creature.stats, &creature.types);
            if creature.skills.iter().any(|&skill| self[skill].cost != other[skill].cost) {
                creature.menu = Menu::new(&creature.skills, |skill| self[skill].cost);
            }
        }
        (self.creatures, self.teams) = (creatures, other.teams.clone());
        self
    }

    fn stats_by_terrain(&self, stats: Stats, types: &[TypeId]) -> Vec<Stats> {
        self.terrains().map(|id| self.settings.scale(stats, self[id].affinity(types))).collect()
    }
}

fn check_traits(list: Field, traits: &[(EffectId, u16)], game: &Game) {
    for (place, &(id, _)) in traits.iter().enumerate() {
        let (effect, name) = (&game[id], quote(&game[id].name));
        if effect.holder != Holder::Fighter {
            let help = "give it a trait whose `onEnter` applies that effect";
            list.fail::<()>(&format!("has {name}, which is no one fighter's"), help);
        } else if effect.group.is_some()
            && traits[..place].iter().any(|it| game[it.0].group == effect.group)
        {
            list.fail::<()>(&format!("has {name} and another of its group"), "leave one out");
        }
    }
}

/// A list such as `thorns 3 | ward`.
fn counted<I: Id + PartialEq>(
    list: Option<Field>,
    names: &Names<I>,
    most: u16,
    default: impl Fn(I) -> u16,
) -> Vec<(I, u16)> {
    let mut all: Vec<(I, u16)> = Vec::new();
    for entry in list.map_or_else(Vec::new, |list| list.list(limits::LIST)) {
        let Some((id, count)) = entry.id_and_rest(names) else { continue };
        if all.iter().any(|&(earlier, _)| earlier == id) {
            entry.fail::<()>("is listed twice", "leave one out");
        }
        all.push((id, count.and_then(|count| count.number(1..=most)).unwrap_or(default(id))));
    }
    all
}

/// `game` has its creatures and its teams.
pub(super) fn add_drops(table: &Table, game: &mut Game) {
    let mut claims: Vec<Option<Field>> = vec![None; game.creatures.all.len()];
    for drop in Section::all(table, "drop") {
        let item = drop.require("item").and_then(|item| item.id(&game.items.names));
        let level = drop.get("level").and_then(|level| level.number(0..=LEVEL));
        for entry in drop.require("from").map_or_else(Vec::new, |list| list.list(limits::CREATURES))
        {
            let members = game.members_named(entry.text);
            let members = members.or_else(|| entry.unknown(|| game.unknown_members(entry.text)));
            let mut members: Vec<_> = members.into_iter().flatten().collect();
            members.order();
            members.dedup();
            for beaten in members {
                let creature = &mut game.creatures.all[beaten.index()];
                if let Some(earlier) = claims[beaten.index()].replace(entry) {
                    let message = format!("{} can have only one drop", quote(&creature.name));
                    entry.clash(earlier, message);
                }
                creature.loot = item.map(|item| Loot { item, level });
            }
        }
    }
}
