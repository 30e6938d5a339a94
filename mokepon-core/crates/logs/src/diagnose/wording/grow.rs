//! Grows each message over the pieces that always stand beside it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use mokepon_engine::log::Topic;
use mokepon_rules::game::{Hole, Message};

use super::dictionary::{Dictionary, Entry, Pass, Telling};
use super::lexer::{ShapeId, Unit};
use super::roles::{Role, escaped};

/// One wording of a topic.
pub(super) struct Sentence {
    pub topic: Topic,
    pub pieces: VecDeque<(ShapeId, Vec<Role>)>,
    /// How many of the pieces stand before the one that the tellings point at.
    before: usize,
    pub tellings: Vec<Telling>,
}

/// A shape that could join a sentence, this many places from its tellings.
struct Proposal {
    sentence: usize,
    offset: isize,
    shape: ShapeId,
    roles: Vec<Role>,
}

struct Grower<'g> {
    pass: Pass<'g>,
    sentences: Vec<Sentence>,
    /// The battle and the index of each piece that a sentence has.
    taken: BTreeSet<(usize, usize)>,
}

/// Whether `some` is all of `all`, but for a mishearing or two among many.
fn is_all(some: usize, all: usize) -> bool {
    some + (all + 12) / 20 >= all
}

pub(super) fn sentences(pass: Pass, dictionary: Dictionary) -> Vec<Sentence> {
    let all = dictionary.entries.into_iter().flat_map(|(topic, entries)| {
        entries.into_iter().map(move |Entry { shape, roles, tellings }| Sentence {
            topic,
            pieces: [(shape, roles)].into(),
            before: 0,
            tellings,
        })
    });
    // A line that could be a new message or a part of an old one is a part.
    let (old, new): (Vec<_>, Vec<_>) =
        all.partition(|sentence| !pass.own_phrases(sentence.topic).is_empty());
    let mut grower = Grower { pass, sentences: Vec::new(), taken: BTreeSet::new() };
    for more in [old, new] {
        for sentence in more {
            let places = sentence.tellings.iter().map(|telling| (telling.battle, telling.unit));
            if 2 * places.clone().filter(|place| grower.taken.contains(place)).count()
                < sentence.tellings.len()
            {
                grower.taken.extend(places);
                grower.sentences.push(sentence);
            }
        }
        while grower.grow(false) {}
    }
    while grower.grow(true) {}
    grower.sentences
}

impl Grower<'_> {
    fn neighbour(&self, telling: &Telling, offset: isize) -> Option<((usize, usize), &Unit)> {
        let at = telling.unit.checked_add_signed(offset)?;
        let unit = self.pass.battles[telling.battle].stretch.units.get(at)?;
        (!self.taken.contains(&(telling.battle, at))).then_some(((telling.battle, at), unit))
    }

    /// Adds the first shape that stands nowhere but beside sentences that always have it. With
    /// `any_numbers`, a piece of a sentence's own line may have numbers that tell of nothing.
    fn grow(&mut self, any_numbers: bool) -> bool {
        let mut by_shape = BTreeMap::<ShapeId, Vec<Proposal>>::new();
        for forwards in [true, false] {
            let proposals = (0..self.sentences.len())
                .filter_map(|index| self.propose(index, forwards, any_numbers));
            proposals
                .for_each(|proposal| by_shape.entry(proposal.shape).or_default().push(proposal));
        }
        let counts = self.pass.counts();
        for (shape, proposals) in by_shape {
            let (mut covered, mut accepted) = (BTreeSet::new(), Vec::new());
            for proposal in proposals {
                let tellings = &self.sentences[proposal.sentence].tellings;
                let place = |telling| Some(self.neighbour(telling, proposal.offset)?.0);
                let places: Vec<_> = tellings.iter().filter_map(place).collect();
                if !places.iter().any(|place| covered.contains(place)) {
                    covered.extend(places);
                    accepted.push(proposal);
                }
            }
            // A piece of a line belongs to some message, even if its shape stands elsewhere too.
            let is_elsewhere = !is_all(covered.len() + self.told(shape), counts[&shape]);
            accepted.retain(|&Proposal { sentence, offset, .. }| {
                let sentence = &self.sentences[sentence];
                !is_elsewhere
                    || self.is_on_same_line(sentence, offset)
                    || self.pass.is_own_phrase(sentence.topic, shape)
            });
            if !accepted.is_empty() {
                accepted.into_iter().for_each(|proposal| self.accept(proposal));
                return true;
            }
        }
        false
    }

    fn told(&self, shape: ShapeId) -> usize {
        let unit = |&(battle, at): &(usize, usize)| &self.pass.battles[battle].stretch.units[at];
        self.taken.iter().map(unit).filter(|unit| unit.shape == shape).count()
    }

    fn is_on_same_line(&self, sentence: &Sentence, offset: isize) -> bool {
        // The later of the two pieces says whether a line ends between them.
        let later = if offset > 0 { offset } else { offset + 1 };
        let later = sentence.tellings.first().and_then(|telling| self.pass.unit(telling, later));
        later.is_some_and(|unit| !unit.starts_line)
    }

    fn propose(&self, index: usize, forwards: bool, any_numbers: bool) -> Option<Proposal> {
        let sentence = &self.sentences[index];
        let offset =
            if forwards { sentence.pieces.len() as isize } else { -1 } - sentence.before as isize;
        let shape =
            self.neighbour(&sentence.tellings[sentence.tellings.len() / 2], offset)?.1.shape;
        let has_it = |telling: &&Telling| {
            self.neighbour(telling, offset).is_some_and(|(_, unit)| unit.shape == shape)
        };
        let tellings: Vec<Telling> = sentence.tellings.iter().filter(has_it).copied().collect();
        let is_same_line = self.is_on_same_line(sentence, offset);
        // Where messages share lines, a new line is a new action, but for an opening or an ending.
        let is_frame = matches!(
            sentence.topic,
            Topic::Message(
                Message::Begin
                    | Message::Win
                    | Message::Loss
                    | Message::Draw
                    | Message::BothFainted
            )
        );
        let starts_action =
            |it| self.pass.unit(it, offset + 1).is_some_and(|next| !next.starts_line);
        let is_apart = !is_same_line
            && (forwards && starts_action(&tellings[0]) && !is_frame
                || self.pass.corpus.outside.contains(&shape));
        if !is_all(tellings.len(), sentence.tellings.len())
            || is_apart
            || sentence.pieces.len() > 12
        {
            return None;
        }
        let taken: Vec<Role> =
            sentence.pieces.iter().flat_map(|(_, roles)| roles).cloned().collect();
        let roles = self.pass.roles(sentence.topic, &taken, &tellings, offset)?;
        let is_explained = roles.iter().all(|role| role.hole() != Some(Hole::Unchecked));
        let proposal = Proposal { sentence: index, offset, shape, roles };
        (is_explained || any_numbers && is_same_line).then_some(proposal)
    }

    fn accept(&mut self, Proposal { sentence, offset, shape, roles }: Proposal) {
        let mut tellings = std::mem::take(&mut self.sentences[sentence].tellings);
        tellings.retain(|telling| {
            self.neighbour(telling, offset).is_some_and(|(_, unit)| unit.shape == shape)
        });
        let place = |it: &Telling| (it.battle, it.unit.saturating_add_signed(offset));
        self.taken.extend(tellings.iter().map(place));
        let sentence = &mut self.sentences[sentence];
        sentence.tellings = tellings;
        if offset > 0 {
            sentence.pieces.push_back((shape, roles));
        } else {
            sentence.pieces.push_front((shape, roles));
            sentence.before += 1;
        }
    }
}

impl Sentence {
    /// The pieces of one of its tellings, each with its roles.
    pub fn units<'s>(
        &'s self,
        pass: Pass<'s>,
        telling: &Telling,
    ) -> impl Iterator<Item = (&'s Unit, &'s [Role])> {
        let units = &pass.battles[telling.battle].stretch.units[telling.unit - self.before..];
        units.iter().zip(self.pieces.iter().map(|(_, roles)| roles.as_slice()))
    }

    /// As data writes it.
    pub fn template(&self, pass: Pass) -> String {
        let piece = |(index, (unit, roles)): (usize, (&Unit, &[Role]))| {
            let joint = if unit.starts_line { "\n" } else { " " };
            let joint = if index == 0 { "" } else { joint };
            joint.to_owned()
                + &unit.spell(&pass.corpus.shapes, escaped, |hole| roles[hole].spell(self.topic))
        };
        self.units(pass, &self.tellings[0]).enumerate().map(piece).collect()
    }
}
