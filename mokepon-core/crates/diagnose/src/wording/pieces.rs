//! Cuts lines that hold several messages into pieces that hold one at most.
//!
//! Where one line is another with some words put in, those words are a message. A cut too many does
//! no harm, since pieces that always stand together are joined again.

use std::collections::BTreeSet;

use mokepon_engine::first_best;
use mokepon_rules::sorted::{Map, Set};

use super::lexer::HOLES;
use super::{Corpus, ShapeId, Unit, commonest_first};

/// The commonest shapes are compared with each other.
const MOST_COMPARED: usize = 250;

impl Corpus {
    pub(super) fn in_pieces(&self) -> Self {
        let ids: Vec<ShapeId> = commonest_first(self.units().map(|unit| unit.shape)).collect();
        let lines =
            Vec::from_iter(ids.iter().map(|&id| self.shapes.texts[id].split(' ').collect()));
        let (mut cut, mut parts) = (self.clone(), vec![Vec::new(); self.shapes.texts.len()]);
        for (id, pieces) in ids.into_iter().zip(pieces(&lines)) {
            let texts = pieces.into_iter().map(|words| words.join(" "));
            parts[id].extend(texts.map(|text| (cut.shapes.id(&text), text.matches(HOLES).count())));
        }
        let split = |unit: Unit| {
            let mut fills = unit.fills.into_iter();
            parts[unit.shape].iter().enumerate().map(move |(at, &(shape, holes))| {
                let fills = fills.by_ref().take(holes).collect();
                Unit { shape, fills, starts_line: at == 0 }
            })
        };
        for battle in &mut cut.battles {
            battle.units = std::mem::take(&mut battle.units).into_iter().flat_map(split).collect();
        }
        cut
    }
}

fn pieces<'l>(lines: &'l [Vec<&'l str>]) -> Vec<Vec<&'l [&'l str]>> {
    let after_sentences =
        |words: &Vec<&str>| (1..words.len()).filter(|&at| ends_sentence(words[at - 1])).collect();
    let mut cuts: Vec<Set<usize>> = lines.iter().map(after_sentences).collect();
    let insertions = insertions(&lines[..lines.len().min(MOST_COMPARED)]);
    // A cut in one line is a cut in the lines that differ from it by an insertion.
    for _ in 0..4 {
        for &[short, long, at] in &insertions {
            let more = lines[long].len() - lines[short].len();
            let upwards: Vec<_> =
                cuts[short].iter().map(|&cut| if cut <= at { cut } else { cut + more }).collect();
            cuts[long].extend(upwards.into_iter().chain([at, at + more]));
            let without =
                |&cut: &usize| if cut <= at { cut } else { cut.saturating_sub(more).max(at) };
            let downwards: Vec<_> = cuts[long].iter().map(without).collect();
            cuts[short].extend(downwards);
        }
    }
    let cut_up = |(words, cuts): (&'l Vec<&'l str>, Set<usize>)| {
        let bounds: Vec<usize> = [0].into_iter().chain(cuts).chain([words.len()]).collect();
        let pieces = bounds.windows(2).map(|pair| &words[pair[0]..pair[1]]);
        pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>()
    };
    let first: Vec<_> = lines.iter().zip(cuts).map(cut_up).collect();
    let mut known = BTreeSet::new();
    known.extend(first.iter().flatten().copied());
    let finest = |piece: &'l [&'l str]| {
        // A message that never stands alone is what is left once a known one is cut off.
        let is_known = |&at: &usize| known.contains(&piece[at..]) && piece[at].contains(HOLES);
        let halves = (1..piece.len()).find(is_known).map(|at| vec![&piece[..at], &piece[at..]]);
        made_of(piece, &known).filter(|it| it.len() > 1).or(halves).unwrap_or_else(|| vec![piece])
    };
    first.iter().map(|pieces| pieces.iter().copied().flat_map(finest).collect()).collect()
}

fn ends_sentence(word: &str) -> bool {
    word.ends_with(['.', '!', '?', '…', '。', '！', '？'])
}

/// Each shape, a longer one that is the same with more words, and the word at which those start.
fn insertions(lines: &[Vec<&str>]) -> Vec<[usize; 3]> {
    let mut found = Vec::new();
    let mut votes = Map::<&[&str], f64>::default();
    for (short, words) in lines.iter().enumerate() {
        for (long, more) in lines.iter().enumerate().filter(|(_, more)| more.len() > words.len()) {
            let head = words.iter().zip(more).take_while(|(a, b)| a == b).count();
            let tail =
                words.iter().rev().zip(more.iter().rev()).take_while(|(a, b)| a == b).count();
            // Where the new words start or end as their neighbours do, they could start in several places.
            let places = words.len() - tail..=head;
            let inserted = move |at: usize| &more[at..at + more.len() - words.len()];
            let share = 1.0 / places.clone().count() as f64;
            places.clone().for_each(|at| *votes.entry(inserted(at)) += share);
            found.push((short, long, places, inserted));
        }
    }
    let settled = found.into_iter().filter_map(|(short, long, places, inserted)| {
        let merit = |at: usize| {
            (inserted(at).last().is_some_and(|word| ends_sentence(word)), votes.get(&inserted(at)))
        };
        let at = first_best(places.map(|at| (at, merit(at))))?;
        Some([short, long, at])
    });
    settled.collect()
}

/// A piece as the most of the known ones, if it is a run of several.
fn made_of<'l>(piece: &'l [&'l str], known: &BTreeSet<&[&str]>) -> Option<Vec<&'l [&'l str]>> {
    let mut ways: Vec<Option<Vec<&[&str]>>> = vec![Some(Vec::new())];
    for end in 1..=piece.len().min(100) {
        let with_last = |start: usize| {
            let last = &piece[start..end];
            Some([ways[start].as_deref().filter(|_| known.contains(last))?, &[last]].concat())
        };
        ways.push((0..end).filter_map(with_last).max_by_key(Vec::len));
    }
    ways.get(piece.len())?.clone()
}
