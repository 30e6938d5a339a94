use std::cmp::Reverse;

use mokepon_engine::battle::{BySide, Side};
use mokepon_rules::game::{CreatureId, TerrainId};
use mokepon_rules::sorted::sorted;
use smallvec::SmallVec;

use crate::phrase::{Sketch, numeral};

/// The lines of one battle, from its opening line on.
#[derive(Clone, Debug, Default)]
pub struct LoggedBattle {
    /// Those that the opening line names.
    pub(crate) creatures: BySide<Option<CreatureId>>,
    /// The one that a `# terrain:` line pins.
    #[doc(hidden)]
    pub terrain: Option<TerrainId>,
    /// The file's line at which it opens, from 1.
    pub first_line: usize,
    #[doc(hidden)]
    pub lines: Vec<LogLine>,
    /// Whether a line of it announces a draw.
    pub(crate) has_draw: bool,
    /// Whether a line of it tells of a tool that breaks.
    pub(crate) has_break: bool,
    /// What its first lines seem to put on the benches.
    pub(crate) benched: Vec<Benched>,
}

/// A text that reads as a bench's message.
#[derive(Clone, Copy, Debug)]
pub struct Benched {
    /// `None` if the message names nobody.
    pub creature: Option<CreatureId>,
    /// Whose message it can be.
    pub sides: BySide<bool>,
}

/// A line of a battle, without any prefix.
#[derive(Clone, Debug, Default)]
pub struct LogLine {
    pub number: usize,
    pub text: String,
    /// Where any second and later messages on it start.
    pub starts: Vec<usize>,
    /// `None` if it is the game's messages and no more.
    pub oddity: Option<Box<Oddity>>,
    /// Whether it has nothing to do with the game, unless it stands where a message is missing.
    /// An odd line that is not foreign is about a fighter, or is a message with a typo.
    pub is_foreign: bool,
}

/// What can be made of a text without knowing its message.
#[derive(Clone, Debug)]
pub struct Oddity {
    /// Of all but the fighters' names.
    pub sketch: Sketch,
    pub numbers: SmallVec<[f64; 3]>,
    pub names: BySide<bool>,
}

impl Oddity {
    pub fn of(text: &str, fighters: BySide<&str>) -> Self {
        let names =
            BySide::from_fn(|side| !fighters[side].is_empty() && text.contains(fighters[side]));
        // One name may be a part of the other.
        let named = Side::BOTH.into_iter().filter(|&side| names[side]).map(|side| fighters[side]);
        let named = sorted(named, |name| Reverse(name.len()));
        let rest = named.iter().fold(text.to_owned(), |rest, name| rest.replace(name, " "));
        let numbers = numeral::all(&rest).map(|(_, numeral)| numeral.value).collect();
        Self { sketch: Sketch::of([rest.as_str()]), numbers, names }
    }
}

impl LoggedBattle {
    /// Its lines that are not blank, each with its number in the file.
    #[doc(hidden)]
    pub fn numbered_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.lines.iter().map(|line| (line.number, line.text.as_str()))
    }

    /// How many of its lines are nothing to do with the game, such as a build tool's.
    pub fn foreign_lines(&self) -> usize {
        self.lines.iter().filter(|line| line.is_foreign).count()
    }
}
