//! What each hole of a shape stands for.

use mokepon_engine::first_best;
use mokepon_engine::log::{Saying, Thing, Topic};
use mokepon_rules::game::{Amount, Game, Hole, TerrainId, Verb};

use super::lexer::{Fill, Meaning};
use crate::replay::phrase::{Phrase, figure, is_figure};

/// A saying, and the battle that it is said in.
#[derive(Clone, Copy)]
pub(super) struct Occasion<'s> {
    pub game: &'s Game,
    pub saying: &'s Saying,
    pub terrain: Option<TerrainId>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    /// With what the program writes after a whole number, such as `.0`.
    Placeholder(Hole, String),
    /// The message's own text, which happens to be a name or a number.
    Text(String),
}

impl Occasion<'_> {
    pub fn fills(&self, hole: Hole, fill: &Fill) -> bool {
        let &Saying { subject, fighters, .. } = self.saying;
        match (hole, fill.meaning) {
            (Hole::Player, Meaning::Creature(id)) => id == fighters.player,
            (Hole::Enemy, Meaning::Creature(id)) => id == fighters.enemy,
            (Hole::Subject, Meaning::Creature(id)) => id == fighters[subject],
            (Hole::Other, Meaning::Creature(id)) => id == fighters[subject.other()],
            (Hole::Thing, Meaning::Creature(id)) => self.saying.thing == Some(Thing::Creature(id)),
            // A skill and an effect may have one name.
            (Hole::Thing, Meaning::Thing(thing)) => self.saying.thing.is_some_and(|own| {
                own == thing || own.name(self.game).eq_ignore_ascii_case(&thing.name(self.game))
            }),
            (Hole::Terrain, Meaning::Terrain(id)) => self.terrain.is_none_or(|known| known == id),
            (_, Meaning::Number(found)) => !hole.is_name() && is_figure(hole, self.saying, found),
            _ => false,
        }
    }
}

impl Role {
    pub fn fits(&self, occasion: Occasion, fill: &Fill) -> bool {
        match self {
            Self::Placeholder(hole, _) => occasion.fills(*hole, fill),
            Self::Text(text) => **text == *fill.written,
        }
    }

    pub fn hole(&self) -> Option<Hole> {
        match self {
            Self::Placeholder(hole, _) => Some(*hole),
            Self::Text(_) => None,
        }
    }

    /// As a message of this topic writes it.
    pub fn spell(&self, topic: Topic) -> String {
        match self {
            Self::Placeholder(hole, suffix) => {
                let word =
                    topic.placeholders().find(|(_, its)| its == hole).map_or("", |(word, _)| word);
                format!("{{{word}}}{suffix}")
            }
            Self::Text(text) => escaped(text),
        }
    }
}

/// The holes for numbers that a topic's words may have, and that are checked.
pub(super) fn figures(topic: Topic) -> impl Iterator<Item = Hole> {
    let holes = topic.placeholders().map(|(_, hole)| hole);
    holes.filter(|&hole| !hole.is_name() && hole != Hole::Unchecked)
}

pub(super) fn escaped(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

/// The roles of the holes of one shape, going by all the times that it told a topic. `taken` are the
/// roles in the rest of the message, and `own` the game's own lines for it.
pub(super) fn roles(
    topic: Topic,
    own: &[&Phrase],
    taken: &[Role],
    seen: &[(Occasion, &[Fill])],
) -> Option<Vec<Role>> {
    let mut roles = taken.to_vec();
    for index in 0..seen.first()?.1.len() {
        let seen = seen.iter().map(|&(occasion, fills)| (occasion, &fills[index])).collect();
        let column = HoleFills { topic, seen };
        let is_free = |hole: &Hole| !roles.iter().any(|role| role.hole() == Some(*hole));
        let role = match column.seen[0].1.meaning {
            Meaning::Number(_) => {
                let due: Vec<Hole> =
                    own.iter().flat_map(|phrase| phrase.numbers()).filter(is_free).collect();
                column.number(&due)
            }
            _ => column.name(is_free)?,
        };
        roles.push(role);
    }
    Some(roles.split_off(taken.len()))
}

/// One hole, on each of the times that it was filled.
struct HoleFills<'c> {
    topic: Topic,
    seen: Vec<(Occasion<'c>, &'c Fill)>,
}

impl HoleFills<'_> {
    fn share(&self, holds: impl Fn(&Occasion, &Fill) -> bool) -> f64 {
        self.seen.iter().filter(|(occasion, fill)| holds(occasion, fill)).count() as f64
            / self.seen.len() as f64
    }

    fn agreement(&self, hole: Hole) -> f64 {
        self.share(|occasion, fill| occasion.fills(hole, fill))
    }

    fn constant(&self) -> Option<Role> {
        let middle = &self.seen[self.seen.len() / 2].1.written;
        (self.share(|_, fill| fill.written == *middle) >= 0.9)
            .then(|| Role::Text(middle.to_string()))
    }

    fn name(&self, is_free: impl Fn(&Hole) -> bool) -> Option<Role> {
        let holes = self.topic.placeholders().map(|(_, hole)| hole).filter(|hole| hole.is_name());
        let best = first_best(holes.map(|hole| (hole, (self.agreement(hole), is_free(&hole)))));
        // A skill's or an item's own message can spell a name as it likes.
        let is_respelt = |fill: &Fill| !fill.is_exact && matches!(fill.meaning, Meaning::Thing(_));
        let is_own_word =
            !matches!(self.topic, Topic::Message(_)) && self.seen.iter().all(|it| is_respelt(it.1));
        let best = best.filter(|&hole| self.agreement(hole) >= 0.7 && !is_own_word);
        best.map(|hole| Role::Placeholder(hole, String::new())).or_else(|| self.constant())
    }

    /// A number is the one that the game's own message has, even if other rules make it differ.
    fn number(&self, due: &[Hole]) -> Role {
        let nearness = |hole: Hole| {
            let gap = |(occasion, fill): &(Occasion, &Fill)| match fill.meaning {
                Meaning::Number(found) => {
                    ((found.abs() + 1.0) / (figure(hole, occasion.saying) + 1.0)).ln().abs()
                }
                _ => 0.0,
            };
            self.agreement(hole)
                - 0.2 * self.seen.iter().map(gap).sum::<f64>() / self.seen.len() as f64
        };
        // A figure that a message has no use for is 0, and so agrees with any other 0.
        let holes = figures(self.topic)
            .filter(|&hole| self.share(|it, _| figure(hole, it.saying) > 0.0) > 0.0);
        let any = first_best(holes.map(|hole| (hole, self.agreement(hole))))
            .filter(|&hole| self.agreement(hole) >= 0.5);
        let own = first_best(due.iter().map(|&hole| (hole, nearness(hole))));
        let constant = self.constant();
        let hole = match (own, any, constant) {
            (Some(own), Some(any), _) if 2.0 * self.agreement(own) < self.agreement(any) => any,
            // A message that never shows what was rolled tells of something else, such as the new total.
            (Some(own), ..) if self.is_of_roll() && self.agreement(own) < 0.1 => Hole::Unchecked,
            (Some(own), ..) => own,
            (None, any, Some(constant)) if any.is_none() || self.seen.len() > 3 => return constant,
            (None, any, _) => any.unwrap_or(Hole::Unchecked),
        };
        let is_whole = !matches!(hole, Hole::Time | Hole::Unchecked);
        Role::Placeholder(hole, if is_whole { self.zeros() } else { String::new() })
    }

    fn is_of_roll(&self) -> bool {
        let first = self.topic.deed(self.seen[0].0.game).and_then(|deed| deed.steps.first());
        first.is_some_and(|step| matches!(step.verb, Verb::Raise(_, Amount::Between(..))))
    }

    /// The `.0` of a program that prints whole numbers so.
    fn zeros(&self) -> String {
        let zeros = |fill: &'_ Fill| {
            let point = fill.written.rfind(['.', ','])?;
            let is_whole = matches!(fill.meaning, Meaning::Number(value) if value.abs() < 1000.0 || fill.written.len() - point != 4);
            (is_whole && fill.written[point + 1..].bytes().all(|digit| digit == b'0'))
                .then(|| fill.written[point..].to_owned())
        };
        let first = self.seen.iter().find_map(|(_, fill)| zeros(fill));
        first
            .filter(|first| self.share(|_, fill| zeros(fill).as_ref() == Some(first)) > 0.5)
            .unwrap_or_default()
    }
}
