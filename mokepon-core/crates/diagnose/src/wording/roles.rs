//! What each hole of a shape stands for.

use mokepon_engine::first_best;
use mokepon_engine::log::{Saying, Thing, Topic};
use mokepon_replay::phrase::{Phrase, figure, is_figure};
use mokepon_rules::game::{Amount, Game, Hole, TerrainId, Verb};

use super::{Fill, Meaning, Sample, Telling};

/// A saying, and the battle that it is said in.
#[derive(Clone, Copy)]
pub(super) struct Occasion<'s> {
    pub game: &'s Game,
    pub saying: &'s Saying,
    pub terrain: Option<TerrainId>,
}

#[derive(Clone)]
pub(super) struct Role {
    /// `None` for the message's own text, which happens to be a name or a number.
    pub hole: Option<Hole>,
    /// That text, or what the program writes after a whole number, such as `.0`.
    text: String,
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
        self.hole.map_or_else(|| *self.text == *fill.written, |hole| occasion.fills(hole, fill))
    }

    /// As a message of this topic writes it.
    pub fn spell(&self, topic: Topic) -> String {
        let word = topic.placeholders().find(|&(_, hole)| Some(hole) == self.hole);
        word.map_or_else(String::new, |(word, _)| format!("{{{word}}}")) + &escaped(&self.text)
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

impl Sample<'_> {
    /// The roles of the holes of the piece that stands `offset` after each of some tellings of one
    /// topic. `taken` are the roles in the rest of the message.
    pub fn roles(&self, taken: &[Role], tellings: &[Telling], offset: isize) -> Option<Vec<Role>> {
        let (topic, mut roles) = (tellings.first()?.saying.topic, taken.to_vec());
        let own = self.book.wordings(topic).first().into_iter().flatten().flat_map(Phrase::numbers);
        for index in 0..self.unit(&tellings[0], offset)?.fills.len() {
            let seen = tellings.iter().filter_map(|it @ Telling { saying, battle, .. }| {
                let (game, terrain) = (self.game, self.battles[*battle].terrain);
                Some((Occasion { game, saying, terrain }, &self.unit(it, offset)?.fills[index]))
            });
            let column = HoleFills { topic, seen: seen.collect() };
            let is_free = |hole: &Hole| roles.iter().all(|role| role.hole != Some(*hole));
            roles.push(match column.seen[0].1.meaning {
                Meaning::Number(_) => column.number(&Vec::from_iter(own.clone().filter(is_free))),
                _ => column.name(is_free)?,
            });
        }
        Some(roles.split_off(taken.len()))
    }
}

/// One hole, on each of the times that it was filled.
struct HoleFills<'c> {
    topic: Topic,
    seen: Vec<(Occasion<'c>, &'c Fill)>,
}

impl HoleFills<'_> {
    fn share(&self, holds: impl Fn(&Occasion, &Fill) -> bool) -> f64 {
        self.seen.iter().filter(|it| holds(&it.0, it.1)).count() as f64 / self.seen.len() as f64
    }

    fn agreement(&self, hole: Hole) -> f64 {
        self.share(|occasion, fill| occasion.fills(hole, fill))
    }

    fn constant(&self) -> Option<Role> {
        let middle = &self.seen[self.seen.len() / 2].1.written;
        let is_constant = self.share(|_, fill| fill.written == *middle) >= 0.9;
        is_constant.then(|| Role { hole: None, text: middle.to_string() })
    }

    fn name(&self, is_free: impl Fn(&Hole) -> bool) -> Option<Role> {
        let holes = self.topic.placeholders().map(|(_, hole)| hole).filter(|hole| hole.is_name());
        let best = first_best(holes.map(|hole| (hole, (self.agreement(hole), is_free(&hole)))));
        // A skill's or an item's own message can spell a name as it likes.
        let is_respelt = |fill: &Fill| !fill.is_exact && matches!(fill.meaning, Meaning::Thing(_));
        let is_own_word =
            !matches!(self.topic, Topic::Message(_)) && self.seen.iter().all(|it| is_respelt(it.1));
        let best = best.filter(|&hole| self.agreement(hole) >= 0.7 && !is_own_word);
        best.map(|hole| Role { hole: Some(hole), text: String::new() }).or_else(|| self.constant())
    }

    /// A number is the one that the game's own message has, even if other rules make it differ.
    fn number(&self, due: &[Hole]) -> Role {
        let nearness = |hole: Hole| {
            let gaps = self.seen.iter().map(|(occasion, fill)| {
                let Meaning::Number(found) = fill.meaning else { return 0.0 };
                ((found.abs() + 1.0) / (figure(hole, occasion.saying) + 1.0)).ln().abs()
            });
            self.agreement(hole) - 0.2 * gaps.sum::<f64>() / self.seen.len() as f64
        };
        // A figure that a message has no use for is 0, and so agrees with any other 0.
        let holes = figures(self.topic)
            .filter(|&hole| self.share(|it, _| figure(hole, it.saying) > 0.0) > 0.0);
        let any = first_best(holes.map(|hole| (hole, self.agreement(hole))))
            .filter(|&hole| self.agreement(hole) >= 0.5);
        let own = first_best(due.iter().map(|&hole| (hole, nearness(hole))));
        let hole = match (own, any, self.constant()) {
            (Some(own), Some(any), _) if 2.0 * self.agreement(own) < self.agreement(any) => any,
            // A message that never shows what was rolled tells of something else, such as the new total.
            (Some(own), ..) if self.is_of_roll() && self.agreement(own) < 0.1 => Hole::Unchecked,
            (Some(own), ..) => own,
            (None, any, Some(constant)) if any.is_none() || self.seen.len() > 3 => return constant,
            (None, any, _) => any.unwrap_or(Hole::Unchecked),
        };
        let zeros = self.zeros().filter(|_| !matches!(hole, Hole::Time | Hole::Unchecked));
        Role { hole: Some(hole), text: zeros.unwrap_or_default().to_owned() }
    }

    fn is_of_roll(&self) -> bool {
        let first = self.topic.deed(self.seen[0].0.game).and_then(|deed| deed.steps.first());
        first.is_some_and(|step| matches!(step.verb, Verb::Raise(_, Amount::Between(..))))
    }

    /// The `.0` of a program that prints whole numbers so.
    fn zeros(&self) -> Option<&str> {
        let first = self.seen.iter().find_map(|(_, fill)| zeros(fill));
        first.filter(|_| self.share(|_, fill| zeros(fill) == first) > 0.5)
    }
}

fn zeros(fill: &Fill) -> Option<&str> {
    let end = &fill.written[fill.written.rfind(['.', ','])?..];
    let is_group =
        matches!(fill.meaning, Meaning::Number(it) if it.abs() >= 1000.0) && end.len() == 4;
    Some(end).filter(|_| !is_group && end.bytes().skip(1).all(|digit| digit == b'0'))
}
