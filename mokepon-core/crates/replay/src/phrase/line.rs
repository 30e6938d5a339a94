//! One line of a message, and reading a log's text as that line.

use std::borrow::Cow;

use mokepon_engine::battle::{BySide, Side};
use mokepon_engine::log::Saying;
use mokepon_rules::game::{CreatureId, Game, Hole, Layout, Piece, Template, TerrainId};
use smallvec::SmallVec;

use super::{Sketch, after, numeral, read, tidy};

/// One line of a message, tidied as a log's lines are.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub parts: Template,
    /// Of its text, without the holes.
    pub sketch: Sketch,
}

/// The names that one battle's messages are filled with.
#[derive(Clone)]
pub struct BattleNames<'g> {
    pub game: &'g Game,
    /// Those who begin the battle, whose names are kept at hand.
    pub leads: BySide<CreatureId>,
    of_leads: BySide<Cow<'g, str>>,
    terrain: Cow<'g, str>,
    shares_lines: bool,
}

/// A text that is a phrase with the right names in it.
#[derive(Default)]
pub struct PhraseMatch {
    /// The bytes that the phrase takes.
    pub len: usize,
    /// The numbers that are not the saying's.
    pub wrong: SmallVec<[(Hole, f64); 2]>,
    /// Whether a whole number has decimals, as in `83.0`.
    pub has_decimals: bool,
}

impl<'g> BattleNames<'g> {
    pub fn new(game: &'g Game, leads: BySide<CreatureId>, terrain: TerrainId) -> Self {
        let of_leads = BySide::from_fn(|side| tidy(&game[leads[side]].name));
        let shares_lines = game.settings().layout == Layout::Lines;
        Self { game, leads, of_leads, terrain: tidy(&game[terrain].name), shares_lines }
    }

    #[inline]
    pub fn fighter(&self, fighters: BySide<CreatureId>, side: Side) -> Cow<'_, str> {
        match fighters[side] == self.leads[side] {
            true => Cow::Borrowed(&self.of_leads[side]),
            false => tidy(&self.game[fighters[side]].name),
        }
    }

    /// What follows a hole's name, if the text starts with that.
    #[inline]
    fn strip<'t>(&self, text: &'t str, hole: Hole, saying: &Saying) -> Option<&'t str> {
        let name = self.name(hole, saying);
        if !self.game.settings().any_case {
            return after(text, &name);
        }
        let (written, rest) = text.split_at_checked(name.len())?;
        written.eq_ignore_ascii_case(&name).then_some(rest)
    }

    pub fn name(&self, hole: Hole, saying: &Saying) -> Cow<'_, str> {
        let fighter = |side| self.fighter(saying.fighters, side);
        match hole {
            Hole::Player => fighter(Side::Player),
            Hole::Enemy => fighter(Side::Enemy),
            Hole::Terrain => Cow::Borrowed(&self.terrain),
            Hole::Subject => fighter(saying.subject),
            Hole::Other => fighter(saying.subject.other()),
            _ => match saying.thing.map(|thing| thing.name(self.game)) {
                Some(Cow::Borrowed(name)) => tidy(name),
                other => other.unwrap_or_default(),
            },
        }
    }
}

/// The number that fills a hole. Time is in seconds.
pub fn figure(hole: Hole, saying: &Saying) -> f64 {
    match hole {
        Hole::Time => saying.time as f64 / 1000.0,
        _ => saying.number(hole) as f64,
    }
}

pub fn is_figure(hole: Hole, saying: &Saying, value: f64) -> bool {
    hole == Hole::Unchecked || (value - figure(hole, saying)).abs() < 1e-6
}

impl Phrase {
    pub fn lines_of(template: &Template) -> Vec<Self> {
        // A message has no control characters, so one can stand for each hole.
        const HOLE: char = '\x01';
        let text = template.render(|_, text| text.push(HOLE));
        let mut holes = template.0.iter().filter(|piece| matches!(piece, Piece::Hole(_))).cloned();
        let phrase = |line: Cow<str>| {
            let mut parts = Vec::new();
            for (index, text) in line.split(HOLE).enumerate() {
                parts.extend(holes.by_ref().take(index.min(1)));
                parts.extend((!text.is_empty()).then(|| Piece::Text(text.to_owned())));
            }
            Self { parts: Template(parts), sketch: Sketch::of(line.split(HOLE)) }
        };
        text.lines().map(tidy).filter(|line| !line.is_empty()).map(phrase).collect()
    }

    pub fn has(&self, hole: Hole) -> bool {
        self.parts.has(hole)
    }

    pub fn numbers(&self) -> impl Iterator<Item = Hole> + Clone {
        self.parts.0.iter().filter_map(|part| match *part {
            Piece::Hole(hole) if !hole.is_name() => Some(hole),
            Piece::Text(_) | Piece::Hole(_) => None,
        })
    }

    /// A text that is the same for two phrases that say the same of a thing with this name.
    pub fn outline(&self, thing: Option<&str>) -> String {
        self.parts.render(|hole, text| match (hole, thing) {
            (Hole::Thing, Some(name)) => *text += name,
            _ => *text += &format!("\u{1}{}", hole as u8),
        })
    }

    /// Reads `text` as this phrase. If messages share lines, more may follow it after a space.
    pub fn hear(&self, saying: &Saying, names: &BattleNames, text: &str) -> Option<PhraseMatch> {
        let (mut rest, mut from_number, mut wrong) = (Some(text), None, SmallVec::new());
        for (at, part) in self.parts.0.iter().enumerate() {
            let Some(unread) = rest else { break };
            rest = match *part {
                Piece::Text(ref literal) => after(unread, literal),
                Piece::Hole(hole) if hole.is_name() => names.strip(unread, hole, saying),
                Piece::Hole(hole) => {
                    from_number.get_or_insert((&self.parts.0[at..], unread));
                    strip_figure(unread, hole, saying).or_else(|| {
                        let (number, rest) = numeral::plain(unread)?;
                        wrong.extend((!is_figure(hole, saying, number)).then_some((hole, number)));
                        (hole != Hole::Time).then_some(rest)
                    })
                }
            };
        }
        if let Some(rest) = rest.filter(|rest| is_end(rest, names.shares_lines)) {
            return Some(PhraseMatch { len: text.len() - rest.len(), wrong, has_decimals: false });
        }
        // It may still be the phrase with other numbers, or with its own in another spelling.
        let (parts, unread) = from_number?;
        let accept = |hole, name: &str| names.strip(name, hole, saying) == Some("");
        let reading = read(parts, unread, &accept, &|rest| is_end(rest, names.shares_lines))?;
        let mut heard = PhraseMatch { len: text.len() - reading.rest.len(), ..Default::default() };
        for &(hole, written) in reading.fills.iter().rev().filter(|fill| !fill.0.is_name()) {
            // `1.666` can be read in two ways, and the right one counts.
            let readings = numeral::readings(written);
            let mut whole = readings.iter().filter(|numeral| numeral.len == written.len());
            let right = whole.clone().find(|numeral| is_figure(hole, saying, numeral.value));
            let numeral = right.or(whole.next())?;
            heard.wrong.extend(right.is_none().then_some((hole, numeral.value)));
            heard.has_decimals |= hole != Hole::Unchecked
                && numeral.decimals != if hole == Hole::Time { 3 } else { 0 };
        }
        Some(heard)
    }
}

pub fn is_end(rest: &str, shares: bool) -> bool {
    rest.is_empty() || shares && rest.starts_with(' ')
}

/// Strips a figure as the narrator writes it.
#[inline]
fn strip_figure<'t>(text: &'t str, hole: Hole, saying: &Saying) -> Option<&'t str> {
    let strip = |text: &'t str, number: u64, least_digits: u32| {
        let digits = (number.checked_ilog10().unwrap_or(0) + 1).max(least_digits);
        let (written, rest) = text.split_at_checked(digits as usize)?;
        (!written.starts_with('+') && written.parse() == Ok(number)).then_some(rest)
    };
    match (hole, saying.number(hole)) {
        (Hole::Time, time) => {
            strip(strip(text, time / 1000, 1)?.strip_prefix('.')?, time % 1000, 3)
        }
        (_, number) => strip(text, number, 1),
    }
}
