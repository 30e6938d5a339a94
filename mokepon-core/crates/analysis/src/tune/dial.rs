//! One number of the data that the tuner may turn.

use std::ops::RangeInclusive;

use mokepon_rules::game::{Clock, CreatureId, Game, Stat};
use mokepon_rules::load::{Loader, Source, key_fits, known_keys, normalise_key};
use mokepon_rules::text::{UnknownName, nearest, quote, spelling};
use mokepon_rules::{limits, properties};

use super::request::{TuneError, Vary};
use crate::figure::{Figure, holds_steps};

/// With no range, a key that is no creature's goes to at most this many times its size.
const REACH: i64 = 10;

#[derive(Clone, Debug)]
pub(super) struct Dial {
    pub key: String,
    /// The creature and the field, if it is a creature's own.
    pub owner: Option<(CreatureId, &'static str)>,
    pub start: i64,
    pub range: RangeInclusive<i64>,
    /// The key's value in the game as it is, and the number's place in that.
    value: String,
    figure: Figure,
}

impl Dial {
    pub fn all(loader: &Loader, game: &Game, vary: &Vary) -> Result<Vec<Self>, TuneError> {
        let refuse = |why: String| TuneError::Keys { keys: vary.keys.clone(), why };
        if vary.keys.starts_with('*') {
            return Err(refuse(
                "must start with a kind of thing, such as `mokepon` or `skill`".to_owned(),
            ));
        }
        let own = vary.keys.split_once('.').filter(|(kind, _)| spelling(kind) == "mokepon");
        let mut dials = match own.and_then(|(_, rest)| rest.rsplit_once('.')) {
            Some((name, field)) => Self::of_creatures(game, name, field)?,
            None => Self::of_rules(game, &normalise_key(&vary.keys)).map_err(refuse)?,
        };
        for dial in &mut dials {
            match &vary.range {
                Some([low, high]) if (low.is_share || high.is_share) != dial.figure.is_share => {
                    let range = [low, high].map(|end| dial.figure.spell(end.number)).join("..");
                    return Err(refuse(format!(
                        "is {} now, so write its range as {range}",
                        quote(&dial.value)
                    )));
                }
                Some([low, high]) => dial.range = low.number..=high.number,
                None if dial.owner.is_none() => dial.narrow(loader),
                None => {}
            }
        }
        for end in
            [RangeInclusive::start, RangeInclusive::end].iter().filter(|_| vary.range.is_some())
        {
            let values: Vec<i64> = dials.iter().map(|dial| *end(&dial.range)).collect();
            load(loader, &dials, &values)?;
        }
        Ok(dials)
    }

    fn of_creatures(game: &Game, name: &str, field: &str) -> Result<Vec<Self>, UnknownName> {
        let numbered = |number: u64| game.data().get(&format!("mokepon.{number}.name"));
        let named = name.parse().ok().and_then(numbered).map_or(name, String::as_str);
        let creatures =
            if name == "*" { game.creatures().collect() } else { vec![game.creature(named)?] };
        let (clock, caps) = (game.settings().clock, game.settings().stat_caps);
        let mut dials = Vec::new();
        for id in creatures {
            let creature = &game[id];
            let stats = Stat::ALL
                .map(|stat| (stat.name(), creature.stats[stat], stat.lowest()..=caps[stat], true));
            let fields: Vec<_> = stats
                .into_iter()
                .chain([
                    ("speed", creature.speed, 0..=limits::STAT, clock == Clock::Speed),
                    ("interval", creature.interval, 1..=limits::AMOUNT, clock == Clock::Cooldown),
                ])
                .collect();
            let before = dials.len();
            for (word, now, range, counts) in &fields {
                if spelling(field) == *word || field == "*" && *counts {
                    let (key, value) =
                        (format!("mokepon.{}.{word}", handle(game, id)), now.to_string());
                    let range = (*range.start()).into()..=(*range.end()).into();
                    let figure = Figure::parse(&value).expect("it is a whole number");
                    dials.push(Self {
                        key,
                        owner: Some((id, word)),
                        start: figure.number,
                        range,
                        value,
                        figure,
                    });
                }
            }
            if dials.len() == before {
                return Err(UnknownName::new(
                    "number of a creature",
                    field,
                    fields.iter().map(|it| it.0),
                ));
            }
        }
        Ok(dials)
    }

    fn of_rules(game: &Game, pattern: &str) -> Result<Vec<Self>, String> {
        let dial = |(key, value): (&String, &String)| {
            let mut figures = Figure::all_in(value).filter(|_| holds_steps(key));
            let only = figures.next().filter(|_| figures.next().is_none());
            let figure = Figure::parse(value).or(only).filter(|_| !key.ends_with(".name"))?;
            let (start, reach) = (figure.number, REACH * figure.number.abs().max(1));
            let range = if start < 0 { -reach..=0 } else { 0..=reach };
            Some(Self { key: key.clone(), owner: None, start, range, value: value.clone(), figure })
        };
        let matches = || game.data().iter().filter(|(key, _)| key_fits(pattern, key));
        let dials: Vec<_> = matches().filter_map(dial).collect();
        if !dials.is_empty() {
            return Ok(dials);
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

    /// Cuts the range down to the values that the game loads with.
    fn narrow(&mut self, loader: &Loader) {
        let loads = |value| load(loader, std::slice::from_ref(self), &[value]).is_ok();
        let furthest = |end: i64| {
            let (mut good, mut bad) = (self.start, end);
            if loads(end) {
                return end;
            }
            while good.abs_diff(bad) > 1 {
                let middle = good.midpoint(bad);
                *if loads(middle) { &mut good } else { &mut bad } = middle;
            }
            good
        };
        self.range = furthest(*self.range.start())..=furthest(*self.range.end());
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
            true => self.value.clone(),
            false => self.figure.replaced(&self.value, &self.figure.spell(value)),
        }
    }
}

/// Whether two keys are of the same thing, as `skill.bite.cost` and `skill.bite.name` are.
fn is_sibling(key: &str, pattern: &str) -> bool {
    pattern.rsplit_once('.').is_some_and(|(thing, _)| key_fits(&format!("{thing}.*"), key))
}

/// What a key calls a creature: its name, unless that would be misread.
fn handle(game: &Game, creature: CreatureId) -> String {
    let (name, spelt) = (&game[creature].name, spelling(&game[creature].name));
    let is_plain = !spelt.contains('.') && spelt != "type" && spelt.parse::<u64>().is_err();
    let number = |(key, value): (&String, &String)| {
        let number = key.strip_prefix("mokepon.")?.strip_suffix(".name")?;
        (value == name).then(|| number.to_owned())
    };
    if is_plain { spelt } else { game.data().iter().find_map(number).unwrap_or(spelt) }
}

/// The game with its dials at these values.
pub(super) fn load(loader: &Loader, dials: &[Dial], values: &[i64]) -> Result<Game, TuneError> {
    let line = |(dial, &value): (&Dial, &i64)| properties::line(&dial.key, &dial.text(value));
    let text: String = dials.iter().zip(values).map(line).collect();
    Ok(loader.clone().patch(Source::new("--vary", text)).load()?.game)
}
