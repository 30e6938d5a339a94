//! Reads `item.*`, `items.*`, `tool.*` and `material.*`.

use super::language::{Owner, Vocabulary};
use super::section::{Named, Section};
use super::table::Table;
use crate::game::{
    Amount, AnyStat, Definitions, Id, Item, ItemId, ItemKind, Names, Step, Tool, Verb, Who,
};
use crate::limits;

/// The most damage that a kind or a material adds.
const DAMAGE: u16 = 1000;
const EFFICIENCY: u16 = 100;
pub(super) const LEVEL: u16 = 100;

impl Id for usize {
    fn at(index: usize) -> Self {
        index
    }
}

pub(super) fn items<'t>(all: &[Named<'t>], words: &Vocabulary<'t>) -> Definitions<ItemId, Item> {
    let table = words.table;
    let kinds = parts(table, "tool", |kind| {
        let damage = kind.number("damage", 0..=DAMAGE);
        let suits = kind.get("suits").map(|list| list.ids(&words.types.names, limits::LIST));
        (damage, suits.unwrap_or_default())
    });
    // A material is a tool of no kind.
    let materials = parts(table, "material", |material| Tool {
        suits: Vec::new(),
        uses: material.number("uses", 1..=limits::AMOUNT),
        level: material.number_or("level", 0..=LEVEL, 0),
        damage: material.number_or("damage", 0..=DAMAGE, 0),
        efficiency: material.number_or("efficiency", 1..=EFFICIENCY, 1),
    });
    let tool = |item: &Section| {
        let kind = item.get("tool")?.id(&kinds.names);
        let material = item.require("material")?.id(&materials.names);
        let ((damage, suits), material) = (&kinds.all[kind?], &materials.all[material?]);
        Some(Tool { damage: damage + material.damage, suits: suits.clone(), ..*material })
    };
    let item = |Named { section, key, name, .. }: &Named<'t>| {
        let tool = tool(section);
        let enemy_says = tool.is_none().then(|| section.get("enemySays")).flatten();
        Item {
            key: key.clone(),
            name: name.clone(),
            stack: section.number_or("stack", 1..=limits::ITEM_COUNT, limits::ITEM_COUNT),
            kind: tool.map_or_else(|| consumable(section, words), ItemKind::Tool),
            enemy_says: enemy_says.and_then(|says| says.template(&Owner::Item.placeholders())),
        }
    };
    Definitions { all: all.iter().map(item).collect(), names: Named::names("item", all) }
}

fn parts<T>(
    table: &Table,
    kind: &'static str,
    read: impl Fn(&Section) -> T,
) -> Definitions<usize, T> {
    let sections = Section::all(table, kind);
    let names = Names::new(kind, sections.iter().map(|section| (section.id(), section.id())));
    Definitions { all: sections.iter().map(read).collect(), names }
}

fn consumable<'t>(item: &Section<'t>, words: &Vocabulary<'t>) -> ItemKind {
    let food = item.get("food").and_then(|heals| heals.number(0..=limits::AMOUNT));
    let meal =
        food.map(|heals| Step::new(Verb::Raise(AnyStat::HP, Amount::Fixed(heals)), Who::Own));
    let deed = words.deed(item.get("does"), item, Owner::Item, meal);
    ItemKind::Consumable { deed, needs_appetite: food.is_some() && !item.switch("alwaysEdible") }
}

/// The items that the list under `key` names, then the others.
pub(super) fn order(table: &Table, key: &str, items: &Definitions<ItemId, Item>) -> Vec<ItemId> {
    let list = Section::new(table, "items").get(key);
    let mut order = Vec::new();
    for entry in list.map_or_else(Vec::new, |list| list.list(limits::DEFINITIONS)) {
        // The classic lists outlive an item that a game removes.
        order.extend(if entry.is_from_base() {
            items.names.get(entry.text)
        } else {
            entry.id(&items.names)
        });
    }
    order.extend((0..items.all.len()).map(ItemId::at));
    let mut seen = vec![false; items.all.len()];
    order.retain(|item| !std::mem::replace(&mut seen[item.index()], true));
    order
}
