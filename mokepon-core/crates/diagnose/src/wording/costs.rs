//! How unlikely it is that a piece of a log tells a saying. The figures are in no unit; only their
//! order of size matters.

use std::cell::OnceCell;

use mokepon_engine::log::{LineKind, Saying, Thing, Topic};
use mokepon_replay::phrase::topics;
use mokepon_rules::game::{Game, Hole, Layout, Message};
use mokepon_rules::sorted::Map;

use super::listen::BeamSearch;
use super::roles::figures;
use super::{Meaning, Occasion, Sample, ShapeId, Unit};

/// What is the same for every saying of a topic.
#[derive(Default)]
pub(super) struct Expectation {
    /// How like the game's own words each shape is, once that has been asked.
    likeness: Vec<OnceCell<Option<f64>>>,
    figures: Vec<Hole>,
}

pub(super) fn expectations(game: &Game, shapes: usize) -> Map<Topic, Expectation> {
    let mut all = Map::default();
    for topic in topics(game) {
        let likeness = vec![OnceCell::new(); shapes];
        *all.entry(topic) = Expectation { likeness, figures: figures(topic).collect() };
    }
    all
}

impl BeamSearch<'_> {
    /// For passing over a piece.
    pub fn skip(&self, shape: ShapeId) -> f32 {
        if self.dictionary.has_shape(shape) { 4.0 } else { 3.0 }
    }

    /// For leaving a saying out.
    pub fn silence(&self, topic: Topic) -> f32 {
        use Message::*;
        match topic {
            _ if self.sample.book.is_silent(topic) && self.dictionary.entries(topic).is_empty() => {
                0.0
            }
            Topic::Message(PlayerUsed | EnemyUsed | PlayerStopped | EnemyStopped | Begin)
            | Topic::Message(PlayerSwitched | EnemySwitched | PlayerSent | EnemySent)
            | Topic::Item(_)
            | Topic::EnemyItem(_) => 20.0,
            _ if self.dictionary.silent.get(&topic).is_some() => 1.0,
            _ => 3.5,
        }
    }

    /// For the piece at `at` telling a saying.
    pub fn telling(&self, saying: &Saying, at: usize) -> f32 {
        let occasion = Occasion { game: self.sample.game, saying, terrain: self.stretch.terrain };
        let (topic, unit) = (saying.topic, &self.stretch.units[at]);
        let entries = self.dictionary.entries(topic);
        if let Some(entry) = entries.iter().find(|entry| entry.shape == unit.shape) {
            let holes = entry.pieces[0].iter().zip(&unit.fills);
            let wrong = holes.filter(|(role, fill)| !role.fits(occasion, fill));
            let cost = |meaning| if matches!(meaning, Meaning::Number(_)) { 0.8 } else { 6.0 };
            return wrong.map(|(_, fill)| cost(fill.meaning)).sum::<f32>() - 1.0;
        }
        let taken = if self.dictionary.has_shape(unit.shape) { 2.0 } else { 0.0 };
        let taken = if self.dictionary.barred.contains(&(topic, unit.shape)) { 9.0 } else { taken };
        let told = if entries.is_empty() { 0.0 } else { 1.5 };
        let is_misplaced = !unit.starts_line && topic.kind(Layout::Lines) == LineKind::Headline;
        let expected = self.sample.expectations.get(&topic);
        let guess = expected.map(|it| self.first_guess(occasion, it, unit));
        guess.unwrap_or(f32::INFINITY) + taken + told + if is_misplaced { 2.0 } else { 0.0 }
    }

    fn first_guess(&self, occasion: Occasion, expected: &Expectation, unit: &Unit) -> f32 {
        let (saying, Sample { book, corpus, .. }) = (occasion.saying, self.sample);
        let has = |hole| book.lines(saying.topic).any(|phrase| phrase.has(hole));
        let sketch = &corpus.shapes.sketches[unit.shape];
        let likeness = *expected.likeness[unit.shape].get_or_init(|| {
            book.lines(saying.topic).map(|it| it.sketch.likeness(sketch)).reduce(f64::max)
        });
        let mut cost = likeness.map_or(3.2, |likeness| 2.0 - 3.0 * (likeness * likeness) as f32);
        // A line after an aimed skill is that skill's own, until it is seen after others too.
        cost += if saying.topic == Message::Miss.into() { 0.2 } else { 0.0 };

        let fighters = [Hole::Subject, Hole::Other, Hole::Player, Hole::Enemy];
        let (names_someone, has_numbers) =
            (fighters.into_iter().any(has), expected.figures.iter().copied().any(has));
        let is_of_deed = saying.topic.deed(occasion.game).is_some();
        let (mut creatures, mut thing, mut numbers) = (0, false, 0);
        for fill in &unit.fills {
            cost += match fill.meaning {
                Meaning::Creature(_) if !thing && occasion.fills(Hole::Thing, fill) => {
                    thing = true;
                    -1.5
                }
                Meaning::Creature(_) => {
                    creatures += 1;
                    let is_due =
                        fighters.into_iter().any(|hole| has(hole) && occasion.fills(hole, fill));
                    let undue = if names_someone { 1.0 } else { 0.4 };
                    if is_due || likeness.is_none() { 0.0 } else { undue }
                }
                Meaning::Thing(_) if occasion.fills(Hole::Thing, fill) => {
                    let named = if fill.is_exact { -1.5 } else { -1.0 };
                    if std::mem::replace(&mut thing, true) { 0.0 } else { named }
                }
                // A skill's message may name the effect that it applies, but hardly another skill.
                Meaning::Thing(Thing::Effect(_)) if fill.is_exact && is_of_deed => 1.0,
                Meaning::Thing(_) if fill.is_exact => 3.0,
                Meaning::Thing(_) | Meaning::Terrain(_) | Meaning::Type => 0.0,
                Meaning::Number(found) => {
                    numbers += 1;
                    let mut holes = expected.figures.iter();
                    let is_right =
                        holes.any(|&hole| occasion.fills(hole, fill) && (found > 1.0 || has(hole)));
                    let wrong = if has_numbers { 0.7 } else { 2.5 };
                    if is_right { -0.7 } else { wrong }
                }
            };
        }
        let needs_thing = if matches!(saying.topic, Topic::Message(_)) { 4.0 } else { 1.0 };
        let lacks = [
            (names_someone && creatures == 0, 0.7),
            (has(Hole::Thing) && !thing, needs_thing),
            (has_numbers && numbers == 0, 2.0),
        ];
        cost + lacks.into_iter().filter(|&(lacks, _)| lacks).map(|(_, cost)| cost).sum::<f32>()
    }
}
