//! A game's creatures as a table that the loader reads back.

use super::headings::FIELDS;
use crate::game::{Clock, Game, Holder};
use crate::order::Order;
use crate::text::as_cell;

impl Game {
    /// The creatures as CSV, one row each. A cell holds what the data says, and is empty where the
    /// creature takes a default. So as a patch over the same data, it changes nothing.
    ///
    /// ```
    /// # use mokepon_core::{Game, Loader, Source, bundled};
    /// let game = Game::classic();
    /// let table = Source::new("roster.csv", game.roster_csv());
    /// assert_eq!(Loader::new(bundled::CLASSIC).patch(table).load()?.game.data(), game.data());
    /// # Ok::<(), mokepon_core::LoadError>(())
    /// ```
    pub fn roster_csv(&self) -> String {
        let number =
            |key: &String| key.strip_prefix("mokepon.")?.strip_suffix(".name")?.parse().ok();
        let mut numbers: Vec<u64> = self.data.keys().filter_map(number).collect();
        numbers.order();
        let value = |number: u64, field: &str| self.data.get(&format!("mokepon.{number}.{field}"));
        let is_usual = |field| match field {
            "speed" => self.settings.clock == Clock::Speed,
            "interval" => self.settings.clock == Clock::Cooldown,
            _ => !["traits", "carries"].contains(&field),
        };
        let own = self.made_stats().map(|stat| &self[stat]);
        let own = own.map(|it| (&*it.name, it.holder == Holder::Fighter && !it.silent));
        let mut fields: Vec<_> = FIELDS.into_iter().map(|it| (it, is_usual(it))).collect();
        let lists = FIELDS.iter().take_while(|&&field| field != "skills").count();
        fields.splice(lists..lists, own);
        let is_given = |field| numbers.iter().any(|&it| value(it, field).is_some());
        fields.retain(|&(field, is_usual)| is_usual || is_given(field));
        let fields: Vec<&str> = fields.into_iter().map(|(field, _)| field).collect();
        let row = |&number: &u64| {
            let cells = fields
                .iter()
                .map(|field| value(number, field).map(|it| cell(it)).unwrap_or_default());
            cells.collect::<Vec<_>>().join(",")
        };
        [fields.join(",")]
            .into_iter()
            .chain(numbers.iter().map(row))
            .map(|row| row + "\n")
            .collect()
    }
}

/// A `.` or an `=` gets quotes too, so that no row can pass for a line of a properties file.
fn cell(value: &str) -> String {
    let text =
        if value.parse::<i32>().is_ok_and(|it| it < 0) { value.to_owned() } else { as_cell(value) };
    match text.contains([',', ';', '"', '\t', '\r', '\n', '.', '=']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}
