//! Lessons as the bytes of a file.
//!
//! After `HEADING` come the edition, the seed, and the SHA-256 of the game's data. Each learning is
//! then its size of team, its number, its weights, and its book's length and entries. Last is the
//! SHA-256 of all that. Numbers are little-endian.

use mokepon_rules::game::Game;
use mokepon_rules::limits;
use sha2::{Digest, Sha256};

use super::book::Book;
use super::clues::RowLayout;
use super::lessons::{LEARNINGS, Lessons, Subject};
use super::net::Net;
use super::outlook::Judge;

/// Raise it whenever a clue or the network changes, since old weights then mean something else.
const EDITION: u8 = 2;

/// Why bytes are not [`Lessons`] of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LessonsError {
    /// They are of another kind of file.
    #[error("it is not a file of what `strong` has learnt")]
    NotLessons,
    /// They were cut short or changed.
    #[error("it is damaged, so learn the game anew")]
    Damaged,
    /// They are of a release whose `strong` judges otherwise.
    #[error("it was learnt by another release's `strong`, so learn the game anew")]
    OtherRelease,
    /// They were learnt on other data.
    #[error("it was learnt on other data, so give that data or learn this game anew")]
    OtherData,
}

impl Lessons {
    /// How every file of lessons begins.
    pub const HEADING: &[u8] = b"mokepon lessons\n";
    /// The most that a front end reads of a file of lessons.
    pub const MOST_BYTES: usize = 256 << 20;

    /// All that has been learnt of one game. The bytes are the same on every machine.
    pub fn save(&self, game: &Game) -> Vec<u8> {
        let mut bytes =
            [Self::HEADING, &[EDITION], &self.seed.to_le_bytes(), &digest(game)].concat();
        let subjects = (1..=limits::TEAM).flat_map(|size| Subject::all(game, size, LEARNINGS));
        for subject in subjects.filter(|&it| self.has(it)) {
            let Some(judge) = self.lesson(subject).learnt.get().cloned() else { continue };
            bytes.extend([subject.team_size as u8, subject.learning as u8]);
            bytes.extend(judge.net.weights().flat_map(f32::to_le_bytes));
            let entries = judge.book.entries();
            bytes.extend((entries.len() as u32).to_le_bytes());
            bytes.extend(entries.into_iter().flat_map(u64::to_le_bytes));
        }
        bytes.extend(Sha256::digest(&bytes));
        bytes
    }

    /// What was [saved](Self::save) of this game. They go on to learn whatever else is asked of them.
    pub fn load(game: &Game, bytes: &[u8]) -> Result<Self, LessonsError> {
        use LessonsError::{Damaged, NotLessons, OtherData, OtherRelease};
        bytes.strip_prefix(Self::HEADING).ok_or(NotLessons)?;
        let (sealed, seal) = bytes.split_last_chunk::<32>().ok_or(Damaged)?;
        let body = sealed.strip_prefix(Self::HEADING).filter(|_| Sha256::digest(sealed) == *seal);
        let body = body.ok_or(Damaged)?.strip_prefix(&[EDITION]).ok_or(OtherRelease)?;
        let (seed, body) = body.split_first_chunk().ok_or(Damaged)?;
        let mut body = body.strip_prefix(&digest(game)).ok_or(OtherData)?;

        let (lessons, layout) = (Self::with_seed(u64::from_le_bytes(*seed)), RowLayout::new(game));
        while let [team_size, learning, rest @ ..] = body {
            let subject =
                Subject { game, team_size: (*team_size).into(), learning: (*learning).into() };
            let mut weights = rest.as_chunks().0.iter().copied().map(f32::from_le_bytes);
            let net = Net::of_weights(layout.rows, &mut weights).ok_or(Damaged)?;
            let (length, rest) =
                rest[4 * net.weights().count()..].split_first_chunk().ok_or(Damaged)?;
            let entries =
                rest.as_chunks().0.get(..u32::from_le_bytes(*length) as usize).ok_or(Damaged)?;
            let mut book = Book::default();
            entries.iter().for_each(|&entry| book.add(u64::from_le_bytes(entry)));
            body = &rest[size_of_val(entries)..];
            let judge = Judge { layout: layout.clone(), net, book };
            _ = lessons.lesson(subject).learnt.set(judge.into());
        }
        if body.is_empty() { Ok(lessons) } else { Err(Damaged) }
    }
}

/// A game's own fingerprint differs between machines.
fn digest(game: &Game) -> [u8; 32] {
    let texts = game.data().iter().flat_map(|(key, value)| [key, value]);
    let add = |hash: Sha256, text: &String| {
        hash.chain_update((text.len() as u64).to_le_bytes()).chain_update(text)
    };
    texts.fold(Sha256::new(), add).finalize().into()
}
