//! A parameter of the game that the tuner may change.

use std::ops::RangeInclusive;

use mokepon_rules::game::{Clock, CreatureId, Game};
use mokepon_rules::load::{
    LoadError, Loader, Number, Parameter, Source, holds_steps, key_fits, known_keys, normalise_key,
};
use mokepon_rules::properties;
use mokepon_rules::text::{UnknownName, nearest, quote, spelling};

use super::request::{TuneError, Vary};

/// With no range, a key that is no creature's goes to at most this many times its size.
const REACH: i64 = 10;

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub parameter: Parameter,
    /// As the patch spells it.
    pub key: String,
    pub start: i64,
    pub range: RangeInclusive<i64>,
    /// The key's value in the game as it is.
    present: String,
}

impl Variable {
    pub fn all(loader: &Loader, game: &Game, vary: &Vary) -> Result<Vec<Self>, TuneError> {
        let refuse = |why: String| TuneError::Keys { keys: vary.keys.clone(), why };
        if vary.keys.starts_with('*') {
            return Err(refuse(
                "must start with a kind of thing, such as `mokepon` or `skill`".to_owned(),
            ));
        }
        let own = vary.keys.split_once('.').filter(|(kind, _)| spelling(kind) == "mokepon");
        let mut all = match own.and_then(|(_, rest)| rest.rsplit_once('.')) {
            Some((name, field)) => Self::of_creatures(game, name, field)?,
            None => Self::of_rules(game, &normalise_key(&vary.keys)).map_err(refuse)?,
        };
        let Some(ends) = vary.range else { return Ok(all) };
        let [low, high] = ends.map(Number::rounded);
        for it in &mut all {
            if ends.iter().any(|end| end.is_share()) != it.parameter.number.is_share() {
                let (now, range) = (quote(&it.present), [it.spell(low), it.spell(high)].join(".."));
                return Err(refuse(format!("is {now} now, so write its range as {range}")));
            }
            it.range = low..=high;
        }
        for end in [low, high] {
            load(loader, &all, &vec![end; all.len()])?;
        }
        Ok(all)
    }

    fn of_creatures(game: &Game, name: &str, field: &str) -> Result<Vec<Self>, UnknownName> {
        let numbered = |number: u64| game.data().get(&format!("mokepon.{number}.name"));
        let named = name.parse().ok().and_then(numbered).map_or(name, String::as_str);
        let only = (name != "*").then(|| game.creature(named)).transpose()?;
        // A number within a list, such as a trait's amount, is none of a creature's own.
        let own = game.parameters().iter().filter(|it| it.before.is_empty());
        let own = own.filter_map(|it| Some((it.creature?, it)));
        let counts = |word| match word {
            "speed" => game.settings().clock == Clock::Speed,
            "interval" => game.settings().clock == Clock::Cooldown,
            _ => true,
        };
        let mut all = Vec::new();
        for (id, it) in own.clone().filter(|&(id, _)| only.is_none_or(|only| only == id)) {
            if spelling(field) == it.field() || field == "*" && counts(it.field()) {
                let (key, start) = (key_by_name(&game[id].name, it), it.number.rounded());
                let (range, present) = (it.range.clone(), start.to_string());
                all.push(Self { parameter: it.clone(), key, start, range, present });
            }
        }
        if all.is_empty() {
            let fields = own.filter(|(id, _)| id.index() == 0).map(|(_, it)| it.field());
            return Err(UnknownName::new("number of a creature", field, fields));
        }
        Ok(all)
    }

    fn of_rules(game: &Game, pattern: &str) -> Result<Vec<Self>, String> {
        let variable = |(key, value): (&String, &String)| {
            let mut numbers = game.parameters_of(key).filter(|it| !it.is_of_roll());
            let is_plain = holds_steps(key) || Number::parse(value).is_some();
            let only = numbers.next().filter(|_| is_plain && numbers.next().is_none())?;
            let start = only.number.rounded();
            let reach = REACH * start.abs().max(1);
            let (low, high) = if start < 0 { (-reach, 0) } else { (0, reach) };
            let range = low.max(*only.range.start())..=high.min(*only.range.end());
            Some(Self {
                parameter: only.clone(),
                key: key.clone(),
                start,
                range,
                present: value.clone(),
            })
        };
        let matches = || game.data().iter().filter(|(key, _)| key_fits(pattern, key));
        let all: Vec<_> = matches().filter_map(variable).collect();
        if !all.is_empty() {
            return Ok(all);
        }
        let is_left_to_default = known_keys().iter().any(|shape| key_fits(shape, pattern))
            && game.data().keys().any(|key| is_sibling(key, pattern));
        Err(match (matches().next(), nearest(pattern, game.data().keys())) {
            (Some((_, value)), _) => format!("is {}, which is not one number", quote(value)),
            (None, Some(key)) if !is_left_to_default => {
                format!("matches no key of the data; did you mean {}?", quote(key))
            }
            (None, _) => "matches no key of the data; a key that is left to its default must be given a value first".to_owned(),
        })
    }

    /// The creature whose own it is.
    pub fn owner(&self) -> Option<CreatureId> {
        self.parameter.creature
    }

    /// The change from `value` that counts as a whole one. Win rates go by ratios, so large and small
    /// numbers then weigh alike.
    pub fn scale(&self, value: i64) -> f64 {
        value.abs().max(self.start.abs() / 4).max(1) as f64
    }

    /// The nearest value that it may have.
    pub fn allowed(&self, value: i64) -> i64 {
        value.clamp(*self.range.start(), *self.range.end())
    }

    /// The key's whole value with the number at `value`.
    pub fn text(&self, value: i64) -> String {
        match value == self.start {
            true => self.present.clone(),
            false => self.parameter.with(self.spell(value)),
        }
    }

    fn spell(&self, value: i64) -> String {
        format!("{value}{}", if self.parameter.number.is_share() { "%" } else { "" })
    }
}

/// Whether two keys are of the same thing, as `skill.bite.cost` and `skill.bite.name` are.
fn is_sibling(key: &str, pattern: &str) -> bool {
    pattern.rsplit_once('.').is_some_and(|(thing, _)| key_fits(&format!("{thing}.*"), key))
}

/// A creature's key with its name in place of its number, unless that would be misread.
fn key_by_name(name: &str, parameter: &Parameter) -> String {
    let name = spelling(name);
    let is_plain = !name.contains('.') && name != "type" && name.parse::<u64>().is_err();
    if is_plain { format!("mokepon.{name}.{}", parameter.field()) } else { parameter.key.clone() }
}

/// The game with its variables at these values.
pub(super) fn load(
    loader: &Loader,
    variables: &[Variable],
    values: &[i64],
) -> Result<Game, TuneError> {
    let line = |(variable, &value): (&Variable, &i64)| {
        properties::line(&variable.key, &variable.text(value))
    };
    let text: String = variables.iter().zip(values).map(line).collect();
    let loaded = loader.clone().patch(Source::new("--vary", text)).load();
    // A range that does not load is the same fault for each of its keys.
    Ok(loaded.map_err(|error| LoadError::from(error.diagnostics[0].clone()))?.game)
}
