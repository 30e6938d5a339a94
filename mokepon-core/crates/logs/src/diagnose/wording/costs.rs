//! How unlikely it is that a piece of a log tells a saying. The figures are in no unit; only their
//! order of size matters.

use std::cell::OnceCell;

use mokepon_engine::log::{LineKind, Thing, Topic};
use mokepon_rules::game::{Game, Hole, Layout, Message};

use super::dictionary::Dictionary;
use super::lexer::{Meaning, ShapeId, Shapes, Unit};
use super::roles::{Occasion, figures};
use crate::replay::phrase::{Phrase, Phrasebook};

pub(super) struct Costs<'c> {
    pub game: &'c Game,
    /// The game's own wording, of which a program often keeps a good deal.
    pub book: &'c Phrasebook,
    pub shapes: &'c Shapes,
    /// What earlier passes have found.
    pub dictionary: &'c Dictionary,
    pub shares_lines: bool,
}

/// What is the same for every saying of a topic.
pub(super) struct Expectation<'c> {
    phrases: Vec<&'c Phrase>,
    /// How like them each shape is, once that has been asked.
    likeness: Vec<OnceCell<Option<f64>>>,
    own_holes: Vec<Hole>,
    figures: Vec<Hole>,
    is_heading: bool,
    /// For leaving the saying out.
    pub silence: f32,
}

impl<'c> Costs<'c> {
    /// For passing over a piece.
    pub fn skip(&self, shape: ShapeId) -> f32 {
        if self.dictionary.has_shape(shape) { 4.0 } else { 3.0 }
    }

    pub fn expectation(&self, topic: Topic) -> Expectation<'c> {
        use Message::*;
        let phrases: Vec<_> = self.book.wordings(topic).iter().flatten().collect();
        let holes = topic.placeholders().map(|(_, hole)| hole);
        let own_holes =
            holes.filter(|&hole| phrases.iter().any(|phrase| phrase.has(hole))).collect();
        let silence = match topic {
            _ if phrases.is_empty() && self.dictionary.entries(topic).is_empty() => 0.0,
            Topic::Message(
                PlayerUsed | EnemyUsed | PlayerStopped | EnemyStopped | PlayerSwitched
                | EnemySwitched,
            )
            | Topic::Message(Begin | PlayerSent | EnemySent)
            | Topic::Item(_)
            | Topic::EnemyItem(_) => 20.0,
            _ if self.dictionary.silent.contains_key(&topic) => 1.0,
            _ => 3.5,
        };
        let figures = figures(topic).collect();
        let is_heading = topic.kind(Layout::Lines) == LineKind::Headline;
        let likeness = vec![OnceCell::new(); self.shapes.count()];
        Expectation { phrases, likeness, own_holes, figures, is_heading, silence }
    }

    pub fn telling(&self, occasion: Occasion, expected: &Expectation, unit: &Unit) -> f32 {
        let entries = self.dictionary.entries(occasion.saying.topic);
        if let Some(entry) = entries.iter().find(|entry| entry.shape == unit.shape) {
            let holes = entry.roles.iter().zip(&unit.fills);
            let wrong = holes.filter(|(role, fill)| !role.fits(occasion, fill));
            let cost = |meaning| if matches!(meaning, Meaning::Number(_)) { 0.8 } else { 6.0 };
            return wrong.map(|(_, fill)| cost(fill.meaning)).sum::<f32>() - 1.0;
        }
        let is_barred = self.dictionary.barred.contains(&(occasion.saying.topic, unit.shape));
        let taken = if self.dictionary.has_shape(unit.shape) { 2.0 } else { 0.0 };
        let taken = if is_barred { 9.0 } else { taken };
        let told = if entries.is_empty() { 0.0 } else { 1.5 };
        let misplaced = self.shares_lines && expected.is_heading && !unit.starts_line;
        self.first_guess(occasion, expected, unit)
            + taken
            + told
            + if misplaced { 2.0 } else { 0.0 }
    }

    fn first_guess(&self, occasion: Occasion, expected: &Expectation, unit: &Unit) -> f32 {
        let (saying, has) = (occasion.saying, |hole| expected.own_holes.contains(&hole));
        let sketch = self.shapes.sketch(unit.shape);
        let likeness = *expected.likeness[unit.shape].get_or_init(|| {
            expected.phrases.iter().map(|phrase| phrase.sketch.likeness(sketch)).reduce(f64::max)
        });
        let mut cost = likeness.map_or(3.2, |likeness| 2.0 - 3.0 * (likeness * likeness) as f32);
        // A line after an aimed skill is that skill's own, until it is seen after others too.
        cost += if saying.topic == Message::Miss.into() { 0.2 } else { 0.0 };

        let fighters = [Hole::Subject, Hole::Other, Hole::Player, Hole::Enemy];
        let (names_someone, has_numbers) =
            (fighters.into_iter().any(has), expected.figures.iter().copied().any(has));
        let is_of_deed = saying.topic.deed(self.game).is_some();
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
