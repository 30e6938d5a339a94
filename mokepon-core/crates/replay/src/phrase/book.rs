use mokepon_engine::battle::BySide;
use mokepon_engine::log::{Saying, Topic};
use mokepon_rules::game::{Game, Hole, Id, Layout, Message};
use mokepon_rules::sorted::Map;

use super::line::Phrase;

/// The lines of each wording of everything that a game says.
#[derive(Clone, Debug)]
pub struct Phrasebook {
    /// It starts with every message and every skill, and later has every item, said or not. Those need no search.
    wordings: Map<Topic, Vec<Vec<Phrase>>>,
    first_item: usize,
    /// Whether several messages may stand on one line.
    pub shares_lines: bool,
}

impl Phrasebook {
    pub fn new(game: &Game) -> Self {
        let mut wordings = Map::default();
        Message::ALL.iter().for_each(|&message| _ = wordings.entry(message.into()));
        game.items().for_each(|item| _ = wordings.entry(Topic::Item(item)));
        for topic in topics(game).into_iter().chain([Message::RanAway.into()]) {
            *wordings.entry(topic) = topic.templates(game).iter().map(Phrase::lines_of).collect();
        }
        let first_item = wordings.partition_point(|it| it.0 < Topic::Item(Id::at(0)));
        Self { wordings, first_item, shares_lines: game.settings().layout == Layout::Lines }
    }

    /// The lines in which a saying is told; none if the log leaves it out.
    #[inline]
    pub fn phrases(&self, saying: &Saying) -> &[Phrase] {
        self.wordings(saying.topic).get(usize::from(saying.wording)).map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub fn wordings(&self, topic: impl Into<Topic>) -> &[Vec<Phrase>] {
        match topic.into() {
            Topic::Message(message) => &self.wordings[message as usize].1,
            Topic::Skill(skill) => &self.wordings[Message::ALL.len() + skill.index()].1,
            Topic::Item(item) => &self.wordings[self.first_item + item.index()].1,
            topic => self.search(topic),
        }
    }

    fn search(&self, topic: Topic) -> &[Vec<Phrase>] {
        let first = if topic < Topic::Item(Id::at(0)) { 0 } else { self.first_item };
        let rest = &self.wordings[first..];
        rest.binary_search_by_key(&topic, |it| it.0).map_or(&[], |at| &rest[at].1)
    }

    /// Whether the log leaves a topic out.
    pub fn is_silent(&self, topic: impl Into<Topic>) -> bool {
        self.wordings(topic).is_empty()
    }

    /// Every line of every wording of a topic.
    pub fn lines(&self, topic: impl Into<Topic>) -> impl Iterator<Item = &Phrase> + Clone {
        self.wordings(topic).iter().flatten()
    }

    /// For each side, whether the log leaves out who is on its bench.
    pub fn hides_bench(&self) -> BySide<bool> {
        BySide::from_fn(|side| !self.lines(Message::BENCHES[side]).any(|it| it.has(Hole::Thing)))
    }

    /// Every line of every topic.
    pub fn all(&self) -> impl Iterator<Item = (Topic, &Phrase)> {
        self.wordings.iter().flat_map(|&(topic, _)| self.lines(topic).map(move |it| (topic, it)))
    }
}

/// All that a battle of a game could tell of. Each use of the iterator would be compiled anew.
pub fn topics(game: &Game) -> Vec<Topic> {
    let mut topics = Vec::new();
    Topic::of_battles(game).for_each(|topic| topics.push(topic));
    topics
}
