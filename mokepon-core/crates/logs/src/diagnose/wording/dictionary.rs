//! Which shapes tell which topic, going by one pass over the battles.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::first_best;
use mokepon_engine::log::{Saying, Topic};
use mokepon_rules::game::{Clock, Game, Message};

use super::battles::{Corpus, Stretch};
use super::lexer::{Fill, ShapeId, Unit};
use super::listen::Told;
use super::roles::{Occasion, Role, roles};
use super::tally;
use crate::replay::phrase::{Phrase, Phrasebook};

/// One battle, as a pass has heard it.
pub(super) struct HeardBattle<'h> {
    pub stretch: &'h Stretch,
    pub told: Vec<Told>,
}

/// One time that a piece told a saying.
#[derive(Clone, Copy)]
pub(super) struct Telling {
    pub battle: usize,
    pub saying: Saying,
    pub unit: usize,
}

pub(super) struct Entry {
    pub shape: ShapeId,
    pub roles: Vec<Role>,
    pub tellings: Vec<Telling>,
}

#[derive(Default)]
pub(super) struct Dictionary {
    /// The commonest wording first.
    pub entries: BTreeMap<Topic, Vec<Entry>>,
    /// The topics that came up and were hardly ever told, with how often they came up.
    pub silent: BTreeMap<Topic, usize>,
    pub barred: BTreeSet<(Topic, ShapeId)>,
    shapes: BTreeSet<ShapeId>,
}

/// All that a pass has heard, and the game that it was heard in.
#[derive(Clone, Copy)]
pub(super) struct Pass<'p> {
    pub game: &'p Game,
    pub book: &'p Phrasebook,
    pub corpus: &'p Corpus,
    pub battles: &'p [HeardBattle<'p>],
}

impl<'p> Pass<'p> {
    pub fn own_phrases(&self, topic: Topic) -> Vec<&'p Phrase> {
        self.book.wordings(topic).iter().flatten().collect()
    }

    /// Whether a shape has the very letters of the game's own message for a topic.
    pub fn is_own_phrase(&self, topic: Topic, shape: ShapeId) -> bool {
        self.own_phrases(topic).iter().any(|it| it.sketch.is_same(self.corpus.shapes.sketch(shape)))
    }

    /// The piece that stands `offset` after a telling.
    pub fn unit(&self, telling: &Telling, offset: isize) -> Option<&'p Unit> {
        self.battles[telling.battle].stretch.units.get(telling.unit.saturating_add_signed(offset))
    }

    /// The roles of the holes in the piece that stands `offset` after each of some tellings.
    pub fn roles(
        &self,
        topic: Topic,
        taken: &[Role],
        tellings: &[Telling],
        offset: isize,
    ) -> Option<Vec<Role>> {
        let seen = tellings.iter().map(|Telling { battle, saying, unit }| {
            let stretch = self.battles[*battle].stretch;
            let occasion = Occasion { game: self.game, saying, terrain: stretch.terrain };
            (occasion, stretch.units[unit.saturating_add_signed(offset)].fills.as_slice())
        });
        let seen: Vec<(Occasion, &[Fill])> = seen.collect();
        let own =
            self.book.wordings(topic).first().map_or_else(Vec::new, |lines| lines.iter().collect());
        roles(topic, &own, taken, &seen)
    }

    /// Whether this is an item with one wording, whose place in a turn does not tell who uses it.
    fn may_be_enemys(&self, topic: Topic) -> bool {
        let settings = self.game.settings();
        matches!(topic, Topic::Item(_))
            && settings.enemy_items
            && settings.clock == Clock::Speed
            && self.book.wordings(topic).len() == 1
    }

    /// The shapes that always have one certain other shape before or after them, and it them.
    fn bonded(&self) -> BTreeSet<ShapeId> {
        let neighbours = self.battles.iter().flat_map(|battle| battle.stretch.units.windows(2));
        let (counts, mut pairs) =
            (self.counts(), tally(neighbours.map(|it| [it[0].shape, it[1].shape])));
        pairs.retain(|pair, together| {
            *together > 2 && pair.iter().all(|shape| counts[shape] == *together)
        });
        pairs.into_keys().flatten().collect()
    }

    /// How often each shape stands in the battles.
    pub fn counts(&self) -> BTreeMap<ShapeId, usize> {
        tally(self.battles.iter().flat_map(|battle| &battle.stretch.units).map(|unit| unit.shape))
    }
}

impl Dictionary {
    pub fn entries(&self, topic: Topic) -> &[Entry] {
        self.entries.get(&topic).map_or(&[], Vec::as_slice)
    }

    pub fn has_shape(&self, shape: ShapeId) -> bool {
        self.shapes.contains(&shape)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let pairs = |it: &Self| {
            Vec::from_iter(it.entries.iter().flat_map(|(&topic, all)| {
                all.iter().map(move |entry| (topic, entry.shape, entry.tellings.len()))
            }))
        };
        pairs(self) == pairs(other) && self.barred == other.barred
    }

    /// `barred` are the pairs that earlier passes have ruled out.
    pub fn new(pass: Pass, mut barred: BTreeSet<(Topic, ShapeId)>) -> Self {
        let mut occasions = tally(pass.battles.iter().flat_map(|it| &it.told).map(|it| it.0.topic));
        let mut by_topic = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for (battle, heard) in pass.battles.iter().enumerate() {
            for &(saying, unit) in &heard.told {
                let Some(unit) = unit else { continue };
                let (shapes, shape) =
                    (by_topic.entry(saying.topic).or_default(), heard.stretch.units[unit].shape);
                shapes.entry(shape).or_default().push(Telling { battle, saying, unit });
            }
        }
        let commonest = |shapes: &BTreeMap<ShapeId, Vec<Telling>>| {
            shapes.iter().max_by_key(|(_, all)| all.len()).map(|(&shape, _)| shape)
        };
        let miss = by_topic.get(&Message::Miss.into()).and_then(commonest);
        let (counts, bonded, mut dictionary) = (pass.counts(), pass.bonded(), Self::default());
        for (topic, mut shapes) in by_topic {
            // A line that comes with another, and with this topic only now and then, is not about it.
            let is_sporadic =
                5 * shapes.values().map(Vec::len).sum::<usize>() < 4 * occasions[&topic];
            let others = shapes.keys().filter(|shape| is_sporadic && bonded.contains(shape));
            barred.extend(others.map(|&shape| (topic, shape)));
            shapes.retain(|&shape, _| !barred.contains(&(topic, shape)));
            // A miss is told alike after every skill, so a skill's own message is its other line.
            shapes.retain(|&shape, _| Some(shape) != miss || !matches!(topic, Topic::Skill(_)));
            if pass.may_be_enemys(topic) {
                // A line was heard as the player's unless something spoke against that.
                let shares = shapes
                    .iter()
                    .map(|(&shape, all)| (shape, all.len() as f64 / counts[&shape] as f64));
                let surest = first_best(shares);
                shapes.retain(|&shape, _| Some(shape) == surest);
            }
            let (first, has_wordings) = (commonest(&shapes), topic.deed(pass.game).is_some());
            shapes.retain(|shape, all| {
                Some(*shape) == first || has_wordings && 2 * all.len() > counts[shape]
            });
            let told: usize = shapes.values().map(Vec::len).sum();
            // What the game does not tell takes more showing.
            let least = if pass.own_phrases(topic).is_empty() { 0.7 } else { 0.3 };
            let entry = |(shape, tellings): (ShapeId, Vec<Telling>)| {
                Some(Entry { shape, roles: pass.roles(topic, &[], &tellings, 0)?, tellings })
            };
            let mut entries: Vec<Entry> = shapes.into_iter().filter_map(entry).collect();
            entries.sort_by_key(|entry| std::cmp::Reverse(entry.tellings.len()));
            if told as f64 >= least * occasions[&topic] as f64 {
                dictionary.entries.insert(topic, entries);
            } else if pass.own_phrases(topic).is_empty() {
                // Or they would be kept from the topic that they do tell.
                barred.extend(entries.iter().map(|entry| (topic, entry.shape)));
            }
        }
        dictionary.drop_stray_shapes(&counts);
        occasions.retain(|topic, _| !dictionary.entries.contains_key(topic));
        Self { silent: occasions, barred, ..dictionary }
    }

    /// A shape that mostly stands where nothing is told is the program's own.
    fn drop_stray_shapes(&mut self, counts: &BTreeMap<ShapeId, usize>) {
        let tellings =
            self.entries.values().flatten().flat_map(|it| it.tellings.iter().map(|_| it.shape));
        let told =
            tally(tellings).into_iter().filter(|(shape, told)| 5 * told >= 2 * counts[shape]);
        self.shapes = told.map(|(shape, _)| shape).collect();
        for entries in self.entries.values_mut() {
            entries.retain(|entry| self.shapes.contains(&entry.shape));
        }
        self.entries.retain(|_, entries| !entries.is_empty());
    }
}
