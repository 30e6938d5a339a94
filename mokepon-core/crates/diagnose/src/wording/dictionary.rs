//! Which shapes tell which topic, going by one pass over the battles.

use mokepon_engine::first_best;
use mokepon_engine::log::{Saying, Topic};
use mokepon_rules::game::{Clock, Message};
use mokepon_rules::sorted::{Map, Set, groups, sorted};

use super::grow::Sentence;
use super::listen::Told;
use super::{Sample, ShapeId, tally};

/// One time that a piece told a saying.
#[derive(Clone, Copy)]
pub(super) struct Telling {
    pub battle: usize,
    pub saying: Saying,
    pub unit: usize,
}

#[derive(Default)]
pub(super) struct Dictionary {
    /// The commonest wording first.
    pub entries: Map<Topic, Vec<Sentence>>,
    /// The topics that came up and were hardly ever told, with how often they came up.
    pub silent: Map<Topic, usize>,
    pub barred: Set<(Topic, ShapeId)>,
    /// How often each shape tells anything.
    told: Vec<usize>,
}

impl Sample<'_> {
    /// Whether this is an item with one wording, whose place in a turn does not tell who uses it.
    fn may_be_enemys(&self, topic: Topic) -> bool {
        let settings = self.game.settings();
        let is_unsure = settings.enemy_items && settings.clock == Clock::Speed;
        is_unsure && matches!(topic, Topic::Item(_)) && self.book.wordings(topic).len() == 1
    }

    /// The shapes that always have one certain other shape before or after them, and it them.
    fn bonded(&self) -> Vec<ShapeId> {
        let neighbours = self.battles.iter().flat_map(|battle| battle.units.windows(2));
        let mut pairs = tally(neighbours.map(|it| [it[0].shape, it[1].shape]));
        pairs.retain(|&(pair, together)| {
            together > 2 && pair.map(|it| self.counts[it]) == [together; 2]
        });
        pairs.into_iter().flat_map(|(pair, _)| pair).collect()
    }
}

impl Dictionary {
    pub fn entries(&self, topic: Topic) -> &[Sentence] {
        self.entries.get(&topic).map_or(&[], Vec::as_slice)
    }

    pub fn has_shape(&self, shape: ShapeId) -> bool {
        self.told.get(shape).is_some_and(|&told| told > 0)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.told == other.told && self.silent == other.silent && self.barred == other.barred
    }

    /// `heard` is what each battle says, and `barred` are the pairs that earlier passes have ruled out.
    pub fn new(sample: &Sample, heard: &[Vec<Told>], mut barred: Set<(Topic, ShapeId)>) -> Self {
        let (counts, bonded) = (&sample.counts, sample.bonded());
        let (mut entries, mut told) = (Vec::new(), vec![0; counts.len()]);
        let all = (0..).zip(heard).flat_map(|(battle, all)| all.iter().map(move |it| (battle, it)));
        let (mut silent, mut miss) = (Map::default(), None);
        for (topic, occasions) in groups(all.map(|it| (it.1.0.topic, it))) {
            *silent.entry(topic) = occasions.len();
            let mut shapes = groups(occasions.iter().filter_map(|&(battle, &(saying, unit))| {
                let telling = Telling { battle, saying, unit: unit? };
                Some((sample.unit(&telling, 0)?.shape, telling))
            }));
            let total = |shapes: &[(_, Vec<_>)]| shapes.iter().map(|it| it.1.len()).sum::<usize>();
            let commonest =
                |shapes: &[(_, Vec<_>)]| shapes.iter().max_by_key(|it| it.1.len()).map(|it| it.0);
            miss = if topic == Message::Miss.into() { commonest(&shapes) } else { miss };
            // A line that comes with another, and with this topic only now and then, is not about it.
            let is_sporadic = 5 * total(&shapes) < 4 * occasions.len();
            let others = shapes.iter().filter(|(shape, _)| is_sporadic && bonded.contains(shape));
            barred.extend(others.map(|&(shape, _)| (topic, shape)));
            shapes.retain(|&(shape, _)| !barred.contains(&(topic, shape)));
            // A miss is told alike after every skill, so a skill's own message is its other line.
            shapes.retain(|&(shape, _)| Some(shape) != miss || !matches!(topic, Topic::Skill(_)));
            let share = |(shape, all): &(ShapeId, Vec<_>)| all.len() as f64 / counts[*shape] as f64;
            let (first, has_wordings) = match sample.may_be_enemys(topic) {
                // A line was heard as the player's unless something spoke against that.
                true => (first_best(shapes.iter().map(|it| (it.0, share(it)))), false),
                false => (commonest(&shapes), topic.deed(sample.game).is_some()),
            };
            shapes.retain(|it| Some(it.0) == first || has_wordings && share(it) > 0.5);
            // What the game does not tell takes more showing.
            let least = if sample.book.is_silent(topic) { 0.7 } else { 0.3 };
            let is_shown = total(&shapes) as f64 >= least * occasions.len() as f64;
            for (shape, tellings) in sorted(shapes, |it| std::cmp::Reverse(it.1.len())) {
                let Some(roles) = sample.roles(&[], &tellings, 0) else { continue };
                if is_shown {
                    told[shape] += tellings.len();
                    entries.push(Sentence { topic, shape, pieces: vec![roles], tellings });
                } else if sample.book.is_silent(topic) {
                    // Or it would be kept from the topic that it does tell.
                    barred.insert((topic, shape));
                }
            }
        }
        // A shape that mostly stands where nothing is told is the program's own.
        let unless_stray = |(told, all)| if 5 * told < 2 * all { 0 } else { told };
        let told: Vec<usize> = told.into_iter().zip(counts.clone()).map(unless_stray).collect();
        entries.retain(|entry| told[entry.shape] > 0);
        let entries = groups(entries.into_iter().map(|entry| (entry.topic, entry)));
        silent.retain(|(topic, _)| entries.get(topic).is_none());
        Self { entries, silent, barred, told }
    }
}
