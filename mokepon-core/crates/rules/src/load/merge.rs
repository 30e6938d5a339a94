//! Works patches and tables into a data file's text, for an editor that holds one file.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::diagnostic::{Diagnostics, LoadError};
use super::keys::normalise;
use super::loader::{Layer, Loader, Role, read};
use super::sheet::Sheet;
use super::source::Source;
use super::table::{Slot, Table};
use crate::order::Order;
use crate::properties::{self, Entry, line};
use crate::text::trim;

impl Source {
    /// Whether it is a table of creatures, and not a properties file.
    pub fn is_table(&self) -> bool {
        Sheet::recognise(&Layer { source: self.clone(), role: Role::File }, &[]).is_some()
    }

    /// The text of one data file for the game that this gives with these patches on top.
    ///
    /// A changed key is rewritten where it stands, a removed one becomes a comment, and a new one
    /// goes at the end. What a [`Loader`] would not read, such as an unknown column, is left out.
    ///
    /// ```
    /// # use mokepon_core::{Source, bundled};
    /// let table = Source::new("roster.csv", "name,hp\nOwlet,321");
    /// assert!(Source::from(bundled::CLASSIC).merged_with(&[table])?.contains(".hp=321\n"));
    /// # Ok::<(), mokepon_core::LoadError>(())
    /// ```
    pub fn merged_with(&self, patches: &[Source]) -> Result<String, LoadError> {
        let (base, table) = match self.is_table() {
            true => (Source::new("", ""), Some(self)),
            false => (self.clone(), None),
        };
        let patches = table.into_iter().chain(patches).cloned();
        let loader = patches.fold(Loader::new(base), Loader::patch);
        loader.load()?;

        let (layers, unheeded) = (&loader.layers, Diagnostics::default());
        let [rules, before, after] = [1, 2, layers.len()].map(|count| {
            Table::new(&layers[..count], &unheeded).expect("the loader has read these layers")
        });
        // This tells which empty values the game looks at.
        read(&after, false);
        let is_needed = |&(key, slot): &(&str, &Slot)| match slot.depth {
            0 => false,
            1 => true,
            _ if !slot.value().is_empty() || slot.is_read() => true,
            _ => {
                slot.removes && rules.first_under(&normalise(spelling(key, &slot.entry))).is_some()
            }
        };
        let mut wanted = after.slots().filter(is_needed).collect();
        let mut text = rewritten(&layers[1].source.text, &before, &mut wanted);

        let mut added: Vec<_> = wanted.into_iter().collect();
        added.order_by_key(|(_, slot)| (slot.depth, slot.entry.value_span.start));
        let line_end = ["\r\n", "\r"].into_iter().find(|&it| text.contains(it)).unwrap_or("\n");
        if !text.is_empty() && !added.is_empty() {
            // An empty line ends even a value with a backslash at its end.
            text += &line_end.repeat(if text.ends_with(line_end) { 1 } else { 2 });
        }
        for (key, slot) in added {
            text += &line(spelling(key, &slot.entry), slot.value()).replace('\n', line_end);
        }
        Ok(text)
    }
}

/// `text` with its entries as they are in `wanted`, from which it takes them.
fn rewritten<'a>(text: &str, before: &'a Table, wanted: &mut BTreeMap<&'a str, &Slot>) -> String {
    let own = before.slots().filter(|(_, slot)| slot.depth == 1);
    let keys: HashMap<_, _> = own.map(|(key, slot)| (slot.entry.key_span.start, key)).collect();
    let (mut rewritten, mut done) = (String::new(), 0);
    for entry in properties::entries(text) {
        let span = entry.key_span.start..entry.value_span.end;
        let instead = match keys.get(&span.start).and_then(|key| wanted.remove_entry(key)) {
            None => commented_out(&text[span.clone()]),
            Some((key, slot)) => {
                let key = spelling(key, &entry);
                if key == entry.key && slot.value() == trim(&entry.value) {
                    continue;
                }
                line(key, slot.value()).replace('\n', "")
            }
        };
        rewritten.extend([&text[done..span.start], &instead]);
        done = span.end;
    }
    rewritten + &text[done..]
}

fn commented_out(lines: &str) -> String {
    let mark = |line: &str| if line == "\n" { line.to_owned() } else { format!("# {line}") };
    lines.split_inclusive(['\r', '\n']).map(mark).collect()
}

/// A key as its author wrote it, unless that was a column's heading or went by a creature's name,
/// which a patch may change.
fn spelling<'a>(key: &'a str, entry: &'a Entry) -> &'a str {
    if normalise(&entry.key) == key || !key.contains('.') { &entry.key } else { key }
}
