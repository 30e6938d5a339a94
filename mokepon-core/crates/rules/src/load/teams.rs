//! Reads `team.*`.

use super::section::{Named, Section};
use super::table::Table;
use crate::game::{CreatureId, Definitions, Names, Team, TeamId};
use crate::limits;
use crate::order::Order;

pub(super) fn teams(
    table: &Table,
    roster: &[Named],
    creatures: &Names<CreatureId>,
) -> Definitions<TeamId, Team> {
    let mut sections = Section::all(table, "team");
    // Any other key under `team`, such as `team.name`, is left to be reported as unknown.
    sections.retain(|section| section.get("name").or(section.get("members")).is_some());
    let all = Named::all(sections);
    // A team goes wherever a creature does, so its name can be no creature's.
    let namesakes = all.iter().flat_map(|team| [&team.name, &team.key]);
    let mut namesakes: Vec<CreatureId> = namesakes.filter_map(|word| creatures.get(word)).collect();
    namesakes.order();
    namesakes.dedup();
    let namesakes = namesakes.iter().map(|id| &roster[id.index()]);
    Named::check_distinct(namesakes.chain(&all), "creatures or teams");

    let team = |Named { section, key, name, .. }: &Named| {
        let listed = section.require("members").map(|list| list.filled(limits::TEAM, "creature"));
        let members = listed.into_iter().flatten().filter_map(|entry| entry.id(creatures));
        Team { key: key.clone(), name: name.clone(), members: members.collect() }
    };
    Definitions { all: all.iter().map(team).collect(), names: Named::names("team", &all) }
}
