use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::diagnostic::{Diagnostic, Severity};
use super::field::{Field, Integer, percents, widened};
use super::parameter::{Number, Parameter};
use super::table::Table;
use crate::game::{Fraction, Id, Names};
use crate::limits;
use crate::text::{nearest, quote, spelling};

/// The keys under one prefix, such as `skill.bite`.
pub(super) struct Section<'t> {
    pub table: &'t Table<'t>,
    pub prefix: String,
}

/// A section that defines something with a name.
pub(super) struct Named<'t> {
    pub section: Section<'t>,
    pub key: String,
    pub name: String,
    pub name_field: Field<'t>,
}

impl<'t> Section<'t> {
    pub fn new(table: &'t Table<'t>, prefix: impl Into<String>) -> Self {
        Self { table, prefix: prefix.into() }
    }

    /// One section for each id under `kind`, in the order of the ids.
    pub fn all(table: &'t Table<'t>, kind: &str) -> Vec<Self> {
        let prefixes = table.ids(kind).into_iter().map(|id| format!("{kind}.{id}")).collect();
        Self::at_most(table, prefixes, limits::DEFINITIONS, &format!("definitions under `{kind}`"))
    }

    pub fn at_most(
        table: &'t Table<'t>,
        mut prefixes: Vec<String>,
        most: usize,
        what: &str,
    ) -> Vec<Self> {
        let extra = prefixes.split_off(most.min(prefixes.len()));
        if let Some(slot) = extra.first().and_then(|prefix| table.first_under(prefix)) {
            table.on_key(Severity::Error, slot, format!("a game may have at most {most} {what}"));
        }
        extra.iter().for_each(|prefix| table.dismiss(prefix));
        prefixes.into_iter().map(|prefix| Self::new(table, prefix)).collect()
    }

    pub fn id(&self) -> &str {
        self.prefix.rsplit('.').next().unwrap_or_default()
    }

    pub fn get(&self, field: &str) -> Option<Field<'t>> {
        self.table.get(&format!("{}.{field}", self.prefix))
    }

    pub fn require(&self, field: &str) -> Option<Field<'t>> {
        let found = self.get(field);
        // What a spreadsheet's row lacks is reported all at once.
        if found.is_none() && self.get("name").and_then(Field::row).is_none() {
            self.report_missing(field, || None);
        }
        found
    }

    fn report_missing(&self, field: &str, help: impl FnOnce() -> Option<String>) {
        self.table.report.error(|| {
            let key = format!("{}.{field}", self.prefix);
            let slot = self.table.slot(&key).or_else(|| self.table.first_under(&self.prefix));
            let owner = self.get("name").map(|name| format!(" for {}", quote(name.text)));
            let message = format!("{} is missing{}", quote(&key), owner.unwrap_or_default());
            let help =
                help().unwrap_or_else(|| format!("add a line {}", quote(&format!("{key} = …"))));
            slot.iter()
                .fold(Diagnostic::new(message).help(help), |it, slot| it.at(slot.key_place()))
        });
    }

    pub fn number_or<T: Integer>(&self, field: &str, range: RangeInclusive<T>, default: T) -> T {
        let given = self.get_or_note(field, Number::Whole(default.into()), widened(range.clone()));
        given.and_then(|field| field.number(range)).unwrap_or(default)
    }

    /// A fraction up to `times` × 100%, which is 100% by default.
    pub fn factor(&self, field: &str, times: u32) -> Fraction {
        let given = self.get_or_note(field, Number::Share(Fraction::ONE), percents(times));
        given.and_then(|field| field.fraction(times)).unwrap_or(Fraction::ONE)
    }

    /// A number that is left to its default is a parameter all the same.
    pub fn get_or_note(
        &self,
        field: &str,
        default: Number,
        range: RangeInclusive<i64>,
    ) -> Option<Field<'t>> {
        let given = self.get(field);
        if given.is_none() {
            self.table.list(|| Parameter::new(&format!("{}.{field}", self.prefix), default, range));
        }
        given
    }

    /// A number that must be given. After an error the bottom of the range stands in for it.
    pub fn number<T: Integer>(&self, field: &str, range: RangeInclusive<T>) -> T {
        let stand_in = *range.start();
        self.require(field).and_then(|field| field.number(range)).unwrap_or(stand_in)
    }

    pub fn switch(&self, field: &str) -> bool {
        self.get(field).and_then(Field::switch).unwrap_or(false)
    }

    /// A keyword, which is the first of `words` by default.
    pub fn keyword<T: Copy>(&self, field: &'static str, words: &[(&str, T)]) -> T {
        self.get(field)
            .and_then(|value| value.keyword(if field == "of" { "holder" } else { field }, words))
            .unwrap_or(words[0].1)
    }
}

impl<'t> Named<'t> {
    /// Reads each section's name. A section with none is most likely a misspelt id.
    pub fn all(sections: Vec<Section<'t>>) -> Vec<Self> {
        let (named, nameless): (Vec<_>, Vec<_>) =
            sections.into_iter().partition(|s| s.get("name").is_some());
        for section in nameless {
            section.report_missing("name", || {
                let ids = named.iter().map(Section::id).filter(|id| id.parse::<u64>().is_err());
                nearest(section.id(), ids).map(|id| format!("did you mean `{id}`?"))
            });
            section.table.dismiss(&section.prefix);
        }
        let read = |section: Section<'t>| {
            let name_field = section.get("name")?;
            let name = name_field.name().unwrap_or_default();
            Some(Self { key: section.id().to_owned(), name, name_field, section })
        };
        named.into_iter().filter_map(read).collect()
    }

    pub fn names<I: Id>(kind: &'static str, all: &[Self]) -> Names<I> {
        Names::new(kind, all.iter().map(|named| (named.key.as_str(), named.name.as_str())))
    }

    /// Reports any two that one word could stand for.
    pub fn check_distinct<'n>(all: impl IntoIterator<Item = &'n Self>, what: &str)
    where
        't: 'n,
    {
        let mut seen: HashMap<String, &Self> = HashMap::default();
        for named in all {
            for word in [&named.name, &named.key].into_iter().filter(|word| !word.is_empty()) {
                let first = seen.entry(spelling(word)).or_insert(named);
                if first.section.prefix != named.section.prefix {
                    let message = format!("two {what} are called {}", quote(word));
                    named.name_field.clash(first.name_field, message);
                    break;
                }
            }
        }
    }
}
