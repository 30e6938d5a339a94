use std::collections::BTreeMap;

use mokepon_engine::battle::BySide;
use mokepon_engine::log::{Saying, Topic};
use mokepon_rules::game::{Game, Hole, Layout, Message, Trigger};

use super::line::Phrase;

/// The lines of each wording of everything that a game says.
#[derive(Clone, Debug)]
pub(crate) struct Phrasebook {
    wordings: Vec<(Topic, Vec<Vec<Phrase>>)>,
    /// For each kind of topic, and each one of that kind, its place in `wordings`.
    places: [Vec<Option<u32>>; 7],
    /// The same for the lines of steps, which are few and far between.
    of_steps: BTreeMap<Topic, u32>,
    /// Whether several messages may stand on one line.
    pub shares_lines: bool,
}

impl Phrasebook {
    pub fn new(game: &Game) -> Self {
        let wordings = |topic: Topic| {
            let templates = topic.templates(game);
            (!templates.is_empty())
                .then(|| (topic, templates.iter().map(Phrase::lines_of).collect()))
        };
        let topics = Topic::of_battles(game).chain([Message::RanAway.into()]);
        let wordings: Vec<_> = topics.filter_map(wordings).collect();
        let (mut places, mut of_steps) = (<[Vec<_>; 7]>::default(), BTreeMap::new());
        for (place, &(topic, _)) in (0..).zip(&wordings) {
            let Some((kind, index)) = address(topic) else {
                of_steps.insert(topic, place);
                continue;
            };
            places[kind].resize(places[kind].len().max(index + 1), None);
            places[kind][index] = Some(place);
        }
        Self { wordings, places, of_steps, shares_lines: game.settings().layout == Layout::Lines }
    }

    /// The lines in which a saying is told; none if the log leaves it out.
    #[inline]
    pub fn phrases(&self, saying: &Saying) -> &[Phrase] {
        self.wordings(saying.topic).get(usize::from(saying.wording)).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn wordings(&self, topic: impl Into<Topic>) -> &[Vec<Phrase>] {
        let topic = topic.into();
        let place = match address(topic) {
            Some((kind, index)) => self.places[kind].get(index).copied().flatten(),
            None => self.of_steps.get(&topic).copied(),
        };
        place.map_or(&[], |place| &self.wordings[place as usize].1)
    }

    /// For each side, whether the log leaves out who is on its bench.
    pub fn hides_bench(&self) -> BySide<bool> {
        BySide::from_fn(|side| {
            !self.wordings(Message::BENCHES[side]).iter().flatten().any(|it| it.has(Hole::Thing))
        })
    }

    /// Every line of every wording.
    pub fn all(&self) -> impl Iterator<Item = (Topic, &Phrase)> {
        self.wordings.iter().flat_map(|&(topic, ref wordings)| {
            wordings.iter().flatten().map(move |phrase| (topic, phrase))
        })
    }
}

#[inline]
fn address(topic: Topic) -> Option<(usize, usize)> {
    Some(match topic {
        Topic::Message(message) => (0, message as usize),
        Topic::Skill(skill) => (1, skill.index()),
        Topic::Item(item) => (2, item.index()),
        Topic::Reaction(effect, trigger) => {
            (3, effect.index() * Trigger::ALL.len() + usize::from(trigger))
        }
        Topic::LastTurn(effect) => (4, effect.index()),
        Topic::EnemyItem(item) => (5, item.index()),
        Topic::Miss(skill) => (6, skill.index()),
        Topic::Step(..) => return None,
    })
}
