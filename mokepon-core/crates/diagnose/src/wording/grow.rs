//! Grows each message over the pieces that always stand beside it.

use mokepon_engine::log::Topic;
use mokepon_rules::game::{Hole, Message};
use mokepon_rules::sorted::{Map, Set, groups};

use super::lexer::HOLES;
use super::roles::escaped;
use super::{Role, Sample, ShapeId, Telling};

/// One wording of a topic.
#[derive(Clone)]
pub(super) struct Sentence {
    pub topic: Topic,
    /// Of its first piece.
    pub shape: ShapeId,
    /// The roles in each of its pieces.
    pub pieces: Vec<Vec<Role>>,
    /// Each points at its first piece.
    pub tellings: Vec<Telling>,
}

/// A piece that could join a sentence, this many places from its start.
struct Proposal {
    sentence: usize,
    offset: isize,
    shape: ShapeId,
    roles: Vec<Role>,
    /// Those of the sentence that have it.
    tellings: Vec<Telling>,
}

struct Grower<'g> {
    sample: &'g Sample<'g>,
    sentences: Vec<Sentence>,
    /// For each piece of each battle, whether a sentence has it.
    taken: Vec<Vec<bool>>,
}

/// Whether `some` is all of `all`, but for a mishearing or two among many.
fn is_all(some: usize, all: usize) -> bool {
    some + (all + 12) / 20 >= all
}

pub(super) fn sentences(sample: &Sample, entries: Map<Topic, Vec<Sentence>>) -> Vec<Sentence> {
    let taken = sample.battles.iter().map(|battle| vec![false; battle.units.len()]).collect();
    let mut grower = Grower { sample, sentences: Vec::new(), taken };
    // A line that could be a new message or a part of an old one is a part.
    let (old, new): (Vec<_>, _) = entries.into_iter().partition(|it| !sample.book.is_silent(it.0));
    for more in [old, new] {
        for sentence in more.into_iter().flat_map(|(_, all)| all) {
            let tellings = &sentence.tellings;
            let free = tellings.iter().filter_map(|telling| grower.free(telling, 0)).count();
            if 2 * free > tellings.len() {
                tellings.iter().for_each(|it| grower.taken[it.battle][it.unit] = true);
                grower.sentences.push(sentence);
            }
        }
        while grower.grow(false) {}
    }
    while grower.grow(true) {}
    grower.sentences
}

impl Grower<'_> {
    /// The shape of the piece that stands `offset` after a telling, unless a sentence has that.
    fn free(&self, telling: &Telling, offset: isize) -> Option<ShapeId> {
        let is_taken = self.taken[telling.battle].get(telling.unit.checked_add_signed(offset)?)?;
        self.sample.unit(telling, offset).filter(|_| !is_taken).map(|unit| unit.shape)
    }

    /// Adds the first shape that stands nowhere but beside sentences that always have it. With
    /// `any_numbers`, a piece of a sentence's own line may have numbers that tell of nothing.
    fn grow(&mut self, any_numbers: bool) -> bool {
        let ends = self.sentences.iter().map(|it| it.pieces.len() as isize).enumerate();
        let places = ends.chain((0..self.sentences.len()).map(|index| (index, -1)));
        let proposals =
            places.filter_map(|(index, offset)| self.propose(index, offset, any_numbers));
        for (shape, mut proposals) in groups(proposals.map(|it| (it.shape, it))) {
            let mut covered = Set::default();
            proposals.retain(|Proposal { tellings, offset, .. }| {
                let places =
                    tellings.iter().map(|it| (it.battle, it.unit.saturating_add_signed(*offset)));
                let is_apart = places.clone().all(|place| covered.binary_search(&place).is_err());
                covered.extend(places.filter(|_| is_apart));
                is_apart
            });
            let units = self.sample.battles.iter().flat_map(|battle| &battle.units);
            let told =
                units.zip(self.taken.iter().flatten()).filter(|it| *it.1 && it.0.shape == shape);
            // A piece of a line belongs to some message, even if its shape stands elsewhere too.
            let is_elsewhere = !is_all(covered.len() + told.count(), self.sample.counts[shape]);
            proposals.retain(|Proposal { tellings, offset, .. }| {
                !is_elsewhere
                    || self.is_on_same_line(&tellings[0], *offset)
                    || self.sample.is_own_phrase(tellings[0].saying.topic, shape)
            });
            if !proposals.is_empty() {
                proposals.into_iter().for_each(|proposal| self.accept(proposal));
                return true;
            }
        }
        false
    }

    fn is_on_same_line(&self, telling: &Telling, offset: isize) -> bool {
        // The later of the two pieces says whether a line ends between them.
        self.sample.unit(telling, offset.max(0)).is_some_and(|unit| !unit.starts_line)
    }

    fn propose(&self, sentence: usize, offset: isize, any_numbers: bool) -> Option<Proposal> {
        use Message::*;
        let Sentence { topic, pieces, tellings: all, .. } = &self.sentences[sentence];
        let shape = self.free(&all[all.len() / 2], offset).filter(|_| pieces.len() <= 12)?;
        let has_it = |telling: &Telling| self.free(telling, offset) == Some(shape);
        let tellings: Vec<Telling> = all.iter().copied().filter(has_it).collect();
        let is_same_line = self.is_on_same_line(&tellings[0], offset);
        // Where messages share lines, a new line is a new action, but for an opening or an ending.
        let is_frame = matches!(topic, Topic::Message(Begin | Win | Loss | Draw | BothFainted));
        let starts_action =
            offset > 0 && self.is_on_same_line(&tellings[0], offset + 1) && !is_frame;
        let is_apart =
            !is_same_line && (starts_action || self.sample.corpus.outside.contains(&shape));
        if is_apart || !is_all(tellings.len(), all.len()) {
            return None;
        }
        let roles = self.sample.roles(&pieces.concat(), &tellings, offset)?;
        let is_explained = roles.iter().all(|role| role.hole != Some(Hole::Unchecked));
        let proposal = Proposal { sentence, offset, shape, roles, tellings };
        (is_explained || any_numbers && is_same_line).then_some(proposal)
    }

    fn accept(&mut self, Proposal { sentence, offset, shape, roles, mut tellings }: Proposal) {
        for telling in &mut tellings {
            let place = telling.unit.saturating_add_signed(offset);
            (self.taken[telling.battle][place], telling.unit) = (true, telling.unit.min(place));
        }
        let own = &mut self.sentences[sentence];
        own.pieces.insert(offset.max(0) as usize, roles);
        (own.shape, own.tellings) = (if offset < 0 { shape } else { own.shape }, tellings);
    }
}

impl Sentence {
    /// As data writes it.
    pub fn template(&self, sample: &Sample) -> String {
        let mut template = String::new();
        for (unit, roles) in sample.units(&self.tellings[0]).iter().zip(&self.pieces) {
            template.push(if unit.starts_line { '\n' } else { ' ' });
            let holes = roles.iter().map(|role| role.spell(self.topic)).chain([String::new()]);
            let texts = sample.corpus.shapes.texts[unit.shape].split(HOLES).map(escaped);
            template.extend(texts.zip(holes).map(|(text, hole)| text + &hole));
        }
        template.split_off(1)
    }
}
