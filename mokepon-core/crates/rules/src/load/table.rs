//! Lays sources over one another into one table of keys.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Bound;

use foldhash::HashMap;

use super::accents::Accents;
use super::diagnostic::{Diagnostic, Diagnostics, Place, Severity};
use super::field::Field;
use super::keys;
use super::loader::{Layer, Role};
use super::parameter::Parameter;
use super::sheet::{Address, Sheet};
use crate::limits;
use crate::order::Order;
use crate::properties::{self, Entry};
use crate::text::{UnknownName, fold, printable, quote, trim};

/// An entry, and the layer that it is from.
pub(super) struct Slot<'a> {
    pub layer: &'a Layer,
    pub entry: Entry,
    /// Its layer's place, from 0 for the lowest.
    pub depth: usize,
    read: Cell<bool>,
    /// It has no value, and took a lower layer's keys away.
    pub removes: bool,
    /// Where it stands, if its layer is a spreadsheet. Its key is then the column's heading.
    pub address: Option<Address>,
}

pub(super) struct Table<'a> {
    slots: BTreeMap<String, Slot<'a>>,
    pub report: &'a Diagnostics,
    /// The numbers that have been read, if they are being listed.
    pub parameters: Option<RefCell<Vec<Parameter>>>,
}

impl<'a> Slot<'a> {
    pub fn new(layer: &'a Layer, depth: usize, entry: Entry) -> Self {
        Self { layer, entry, depth, read: Cell::new(false), removes: false, address: None }
    }

    pub fn at(self, address: Address) -> Self {
        Self { address: Some(address), ..self }
    }

    /// A message about it, led by its row and column if it has them.
    pub fn locate(&self, message: String) -> String {
        match self.address {
            Some(address) => format!("{address} ({}): {message}", printable(&self.entry.key)),
            None => message,
        }
    }

    pub fn value(&self) -> &str {
        trim(&self.entry.value)
    }

    pub fn is_read(&self) -> bool {
        self.read.get()
    }

    pub fn key_place(&self) -> Place {
        self.layer.source.place(self.entry.key_span.clone())
    }
}

impl<'a> Table<'a> {
    /// Returns nothing if a source is past a limit.
    pub fn new(layers: &'a [Layer], report: &'a Diagnostics) -> Option<Self> {
        let mut table = Self { slots: BTreeMap::new(), report, parameters: None };
        let sheets: Vec<_> = layers.iter().map(|layer| Sheet::recognise(layer, layers)).collect();
        let read = layers.iter().zip(&sheets).enumerate().map(|(depth, (layer, sheet))| {
            table.note_encoding(layer);
            if sheet.is_some() { Some(Vec::new()) } else { table.read(depth, layer) }
        });
        let layers: Vec<_> = read.collect::<Option<_>>()?;
        let accents =
            Accents::new(layers.iter().flatten().map(|(key, slot)| (key.as_str(), slot.value())));
        let mut unchanged = Vec::new();
        for (depth, (slots, sheet)) in layers.into_iter().zip(sheets).enumerate() {
            unchanged.extend(sheet.map(|sheet| sheet.lay(&mut table, depth)));
            let mut by_name = Vec::new();
            for (key, slot) in slots {
                match creature_named_in(&key) {
                    Some(_) => by_name.push((key, slot)),
                    None => table.insert(accents.respell(key), slot),
                }
            }
            table.insert_by_name(by_name);
        }
        unchanged.iter().for_each(|it| it.report(&table));
        Some(table)
    }

    fn note_encoding(&self, Layer { source, .. }: &Layer) {
        if let Some(message) = source.guess.map(|guess| guess.note(&source.name)) {
            self.report.note(|| Diagnostic::new(message));
        }
    }

    fn read(&self, depth: usize, layer: &'a Layer) -> Option<Vec<(String, Slot<'a>)>> {
        let mut slots = Vec::new();
        for (count, entry) in properties::entries(&layer.source.text).enumerate() {
            let key = keys::normalise(&entry.key);
            let slot = Slot::new(layer, depth, entry);
            if count == limits::KEYS {
                let message = format!("a file may hold at most {count} keys");
                self.on_key(Severity::Error, &slot, message);
                return None;
            }
            self.check_backslashes(&key, &slot);
            slots.push((key, slot));
        }
        Some(slots)
    }

    /// Each creature's number and name, by that name as a key spells it.
    pub fn roster(&self) -> BTreeMap<String, (u64, String)> {
        let entry =
            |(number, name): (u64, &str)| (keys::normalise(name), (number, name.to_owned()));
        self.creature_names().map(entry).collect()
    }

    pub fn creature_names(&self) -> impl Iterator<Item = (u64, &str)> {
        self.numbered("mokepon").filter_map(|(number, key)| {
            Some((number, self.slots.get(&format!("{key}.name"))?.value()))
        })
    }

    /// A look at a key's value, if it has one, which does not count as reading it.
    pub fn value(&self, key: &str) -> Option<&str> {
        self.slots.get(key).map(Slot::value).filter(|value| !value.is_empty())
    }

    /// Sets one key, and touches no other.
    pub fn put(&mut self, key: String, slot: Slot<'a>) {
        self.slots.insert(key, slot);
    }

    /// Files `mokepon.owlet.hp` under Owlet's number.
    fn insert_by_name(&mut self, slots: Vec<(String, Slot<'a>)>) {
        if slots.is_empty() {
            return;
        }
        let roster = self.roster();
        let composed: HashMap<_, _> = roster.iter().map(|(name, it)| (fold(name), it)).collect();
        let find = |name: &str| roster.get(name).or_else(|| composed.get(&fold(name)).copied());
        for (key, slot) in slots {
            let rest = creature_named_in(&key).unwrap_or_default();
            let (name, field) = match rest.rsplit_once('.') {
                Some((name, field)) if find(rest).is_none() => (name, format!(".{field}")),
                _ => (rest, String::new()),
            };
            match find(name) {
                Some((number, _)) => self.insert(format!("mokepon.{number}{field}"), slot),
                None => self.unknown(&slot, || {
                    let known = roster.values().map(|(_, name)| name.as_str());
                    let next = roster
                        .values()
                        .map(|(number, _)| number.saturating_add(1))
                        .max()
                        .unwrap_or(0);
                    let unknown = UnknownName::new("creature", name, known);
                    Some(format!(
                        "{unknown}; a new creature needs a number, as in `mokepon.{next}.name`"
                    ))
                }),
            }
        }
    }

    fn insert(&mut self, key: String, mut slot: Slot<'a>) {
        // A bare word may be a title, so it removes nothing unless it has an `=`.
        let between = &slot.layer.source.text[slot.entry.key_span.end..slot.entry.value_span.start];
        if slot.value().is_empty() && (key.contains('.') || between.contains('=')) {
            let below = self.under(&key).filter(|(_, lower)| lower.depth < slot.depth);
            for removed in below.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
                self.slots.remove(&removed);
                slot.removes = true;
            }
            slot.removes |= self.slots.get(&key).is_some_and(|lower| lower.depth < slot.depth);
        }
        let is_repeat = |first: &&Slot| first.depth == slot.depth && key.contains('.');
        if let Some(other) = self.slots.get(&key).filter(is_repeat) {
            // Keys that name a creature are filed after those that number it, wherever they stand.
            let is_later = slot.entry.key_span.start > other.entry.key_span.start;
            let (first, last) = if is_later { (other, &slot) } else { (&slot, other) };
            self.report.warn(|| {
                let message = format!("{} is given twice", quote(&last.entry.key));
                Diagnostic::new(message)
                    .at(last.key_place())
                    .at(first.key_place())
                    .help("the last value counts")
            });
            if !is_later {
                return;
            }
        }
        // A word with no dot is no key: a title, say. Each such line gets its own warning.
        let key = if key.contains('.') { key } else { format!("{key} {}", self.slots.len()) };
        self.slots.insert(key, slot);
    }

    fn check_backslashes(&self, key: &str, slot: &Slot) {
        let (source, entry) = (&slot.layer.source, &slot.entry);
        if let Some(fault) = entry.fault.as_ref().filter(|_| !keys::is_artwork(key)) {
            self.report.error(|| {
                let place = source.place(fault.span.clone());
                Diagnostic::new(fault.kind.to_string())
                    .at(place)
                    .help("write `\\\\` for a backslash itself")
            });
        }
        let written = &source.text[entry.value_span.clone()];
        for (line_end, _) in written.match_indices(['\n', '\r']) {
            let next_line = written[line_end + 1..].lines().next().unwrap_or_default();
            let swallowed = trim(next_line.split(['=', ':']).next().unwrap_or_default());
            let is_key = swallowed.contains('.')
                && !swallowed.contains([' ', '('])
                && !["self.", "foe."].iter().any(|fighter| swallowed.starts_with(fighter))
                && swallowed.len() < trim(next_line).len();
            if is_key && !next_line.starts_with('\n') {
                self.report.warn(|| {
                    let at = entry.value_span.start + written[..line_end].rfind('\\').unwrap_or(0);
                    let message = format!("this backslash swallows the key {}", quote(swallowed));
                    Diagnostic::new(message).at(source.place(at..at + 1)).help(
                        "a backslash at a line's end joins the next line on; write `\\\\` or `/`",
                    )
                });
                return;
            }
        }
    }

    fn under<'t>(
        &'t self,
        prefix: &str,
    ) -> impl Iterator<Item = (&'t String, &'t Slot<'a>)> + use<'t, 'a> {
        // `/` is the character after `.`.
        let range = (Bound::Included(format!("{prefix}.")), Bound::Excluded(format!("{prefix}/")));
        self.slots.range(range)
    }

    pub fn slots(&self) -> impl Iterator<Item = (&str, &Slot<'a>)> {
        self.slots.iter().map(|(key, slot)| (key.as_str(), slot))
    }

    /// The entry for a key, even one with no value.
    pub fn slot(&self, key: &str) -> Option<&Slot<'a>> {
        self.slots.get(&key.to_ascii_lowercase()).inspect(|slot| slot.read.set(true))
    }

    /// The value of a key, unless it is absent or empty.
    pub fn get(&self, key: &str) -> Option<Field<'_>> {
        self.slot(key).filter(|slot| !slot.value().is_empty()).map(|slot| Field::new(slot, self))
    }

    /// The first entry with a value under a prefix, in the highest layer that has one.
    pub fn first_under(&self, prefix: &str) -> Option<&Slot<'a>> {
        let filled =
            self.under(prefix).map(|(_, slot)| slot).filter(|slot| !slot.value().is_empty());
        filled.min_by_key(|slot| (std::cmp::Reverse(slot.depth), slot.entry.key_span.start))
    }

    /// Takes the keys under a prefix as read, so that one mistake gets one report.
    pub fn dismiss(&self, prefix: &str) {
        self.under(prefix).for_each(|(_, slot)| slot.read.set(true));
    }

    /// The parts that follow a prefix in keys with a value: `bite` for `skill`.
    pub fn ids(&self, prefix: &str) -> Vec<&str> {
        let prefix = prefix.to_ascii_lowercase();
        let meant =
            |(key, slot): &(&String, &Slot)| !slot.value().is_empty() && !keys::is_artwork(key);
        let rests = self.under(&prefix).filter(meant).map(|(key, _)| &key[prefix.len() + 1..]);
        let mut ids: Vec<&str> = rests.filter_map(|rest| rest.split('.').next()).collect();
        ids.order();
        ids.dedup();
        ids
    }

    pub fn numbered(&self, prefix: &str) -> impl Iterator<Item = (u64, String)> {
        let mut numbers: Vec<u64> =
            self.ids(prefix).iter().filter_map(|id| id.parse().ok()).collect();
        numbers.order();
        numbers.into_iter().map(move |number| (number, format!("{prefix}.{number}")))
    }

    /// The keys `prefix.0`, `prefix.1` and so on that are in use, with a warning at each gap.
    pub fn series(&self, prefix: &str) -> Vec<String> {
        let was_removed = |number| self.slot(&format!("{prefix}.{number}")).is_some();
        let mut expected = 0;
        let check_gap = |(number, key): &(u64, String)| {
            let slot = self.first_under(&key.to_ascii_lowercase()).or_else(|| self.slot(key));
            let gap = (expected..*number).find(|&missing| !was_removed(missing));
            if let (Some(missing), Some(slot)) = (gap, slot.filter(|s| s.layer.role != Role::Base))
            {
                self.report.warn(|| {
                    let message = format!("there is a `{key}` but no `{prefix}.{missing}`");
                    Diagnostic::new(message)
                        .at(slot.key_place())
                        .help("all are kept, in the order of their numbers")
                });
            }
            expected = number.saturating_add(1);
        };
        self.numbered(prefix).inspect(check_gap).map(|(_, key)| key).collect()
    }

    pub fn on_key(&self, severity: Severity, slot: &Slot, message: String) {
        self.report.add(severity, || Diagnostic::new(slot.locate(message)).at(slot.key_place()));
    }

    /// Reports a key with a name in it that names nothing.
    pub fn unknown_in_key(&self, slot: &Slot, unknown: impl FnOnce() -> UnknownName) {
        self.report.error(|| {
            let unknown = unknown();
            let message = format!("there is no {} {}", unknown.kind, quote(&unknown.name));
            Diagnostic::new(message).at(slot.key_place()).help(unknown.help())
        });
    }

    /// The entries that nothing has read, and that someone meant.
    pub fn unread(&self) -> impl Iterator<Item = (&String, &Slot<'a>)> {
        self.slots.iter().filter(|(key, slot)| {
            !(slot.read.get()
                || slot.removes
                || slot.layer.role == Role::Base
                || keys::is_artwork(key))
        })
    }

    /// Whether something has read a key under this prefix.
    pub fn has_read(&self, prefix: &str) -> bool {
        self.under(prefix).any(|(_, slot)| slot.read.get())
    }

    pub fn unknown(&self, slot: &Slot, help: impl FnOnce() -> Option<String>) {
        self.report_unread(slot, "unknown key", Some("unknown keys"), help);
    }

    pub fn report_unread(
        &self,
        slot: &Slot,
        what: &str,
        topic: Option<&'static str>,
        help: impl FnOnce() -> Option<String>,
    ) {
        let severity =
            if slot.layer.role == Role::Set { Severity::Error } else { Severity::Warning };
        self.report.add(severity, || {
            let message = format!("{what} {}", quote(&slot.entry.key));
            Diagnostic { help: help(), topic, ..Diagnostic::new(message).at(slot.key_place()) }
        });
    }

    /// The keys that were read, and their values.
    pub fn into_data(self) -> BTreeMap<String, String> {
        let used =
            self.slots.into_iter().filter(|(_, slot)| slot.read.get() && !slot.value().is_empty());
        used.map(|(key, slot)| (key, slot.value().to_owned())).collect()
    }
}

/// What follows `mokepon.` in a key that names a creature instead of numbering it.
fn creature_named_in(key: &str) -> Option<&str> {
    let rest = key.strip_prefix("mokepon.")?;
    let numbered = rest.split('.').next()?.parse::<u64>().is_ok();
    (!numbered && !keys::fits("mokepon.type.*", key)).then_some(rest)
}
