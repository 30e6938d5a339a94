use mokepon_engine::battle::BySide;
use mokepon_engine::log::{Saying, Topic};
use mokepon_rules::game::{Game, Hole, Layout, Message};
use mokepon_rules::sorted::Map;

use super::line::Phrase;

/// The lines of each wording of everything that a game says.
#[derive(Clone, Debug)]
pub struct Phrasebook {
    /// It starts with every message and every skill, said or not, so that those need no search.
    wordings: Map<Topic, Vec<Vec<Phrase>>>,
    /// Whether several messages may stand on one line.
    pub shares_lines: bool,
}

impl Phrasebook {
    pub fn new(game: &Game) -> Self {
        let mut wordings = Map::default();
        Message::ALL.iter().for_each(|&message| _ = wordings.entry(message.into()));
        for topic in topics(game).into_iter().chain([Message::RanAway.into()]) {
            *wordings.entry(topic) = topic.templates(game).iter().map(Phrase::lines_of).collect();
        }
        Self { wordings, shares_lines: game.settings().layout == Layout::Lines }
    }

    /// The lines in which a saying is told; none if the log leaves it out.
    #[inline]
    pub fn phrases(&self, saying: &Saying) -> &[Phrase] {
        self.wordings(saying.topic).get(usize::from(saying.wording)).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn wordings(&self, topic: impl Into<Topic>) -> &[Vec<Phrase>] {
        match topic.into() {
            Topic::Message(message) => &self.wordings[message as usize].1,
            Topic::Skill(skill) => &self.wordings[Message::ALL.len() + skill.index()].1,
            topic => self.wordings.get(&topic).map_or(&[], Vec::as_slice),
        }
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
