//! Reads `battle.types` and the type chart.

use super::section::Section;
use super::settings::declared;
use super::table::Table;
use crate::game::{CreatureType, Definitions, Fraction, Names, TypeId};
use crate::limits::MULTIPLIER;

pub(super) fn types(table: &Table) -> Definitions<TypeId, CreatureType> {
    let mut types: Definitions<TypeId, _> =
        declared(table, "types", "creature type", |name| CreatureType { name, chart: Vec::new() });
    for row in Section::all(table, "type") {
        let prefix = format!("{}.against", row.prefix);
        for column in table.ids(&prefix) {
            let key = format!("{prefix}.{column}");
            let Some(factor) = table.get(&key) else { continue };
            let [own, other] =
                [(1, row.id()), (3, column)].map(|part| named_in(table, &key, part, &types.names));
            let factor = factor.fraction(MULTIPLIER).filter(|&factor| factor != Fraction::ONE);
            if let (Some(own), Some(other), Some(factor)) = (own, other, factor) {
                types.all[own.index()].chart.push((other, factor));
            }
        }
    }
    types
}

/// The type that one part of a key names.
fn named_in(
    table: &Table,
    key: &str,
    (part, name): (usize, &str),
    names: &Names<TypeId>,
) -> Option<TypeId> {
    let found = names.get(name);
    if let Some(slot) = table.slot(key).filter(|_| found.is_none()) {
        let written = slot.entry.key.split('.').nth(part).unwrap_or(name);
        table.unknown_in_key(slot, || names.unknown(written));
    }
    found
}
