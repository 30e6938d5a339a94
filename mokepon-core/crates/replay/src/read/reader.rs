//! Cuts a stream of lines into battles.

use mokepon_engine::battle::{BySide, Side};
use mokepon_rules::game::{Game, TerrainId};
use mokepon_rules::limits;
use mokepon_rules::text::Guess;

use super::recognise::{Names, Recogniser, Sense};
use super::{Lines, LogLine, LoggedBattle, Prefix, ReadError, TextLine, Unusable};

/// Reads a log of any length in any encoding, a piece at a time, holding one battle at most.
pub struct LogReader<'g> {
    game: &'g Game,
    lines: Lines,
    recogniser: Recogniser<'g>,
    /// What stood before the last opening line.
    prefix: Prefix,
    /// The terrain of a `# terrain:` line that no battle has taken yet.
    pinned: Option<TerrainId>,
    state: State,
    /// What the caller has yet to be given, and whether there has been any.
    found: Found,
    has_found: bool,
    skipped: usize,
}

enum State {
    Between,
    In(OpenBattle),
    /// In something that has been reported as unusable.
    Passing,
}

#[derive(Default)]
struct OpenBattle {
    battle: LoggedBattle,
    bytes: usize,
    /// That of its last message. One that closes it leaves it open, in case the log plays on.
    last: Sense,
    /// It has had an action, so no more members can be announced.
    is_under_way: bool,
}

type Found = Vec<Result<LoggedBattle, Unusable>>;

impl<'g> LogReader<'g> {
    /// A reader for this game's logs.
    pub fn new(game: &'g Game) -> Self {
        let (lines, prefix, pinned, found, has_found, skipped) = Default::default();
        let (recogniser, state) = (Recogniser::new(game), State::Between);
        Self { game, lines, recogniser, prefix, pinned, state, found, has_found, skipped }
    }

    /// Every battle of a log that is at hand whole.
    pub fn read(game: &'g Game, log: &[u8]) -> Result<Found, ReadError> {
        let mut found = Vec::new();
        Self::new(game).feed(log, true, &mut found).map(|()| found)
    }

    /// Takes the next bytes, and adds the battles that they complete `to` a list.
    pub fn feed(&mut self, bytes: &[u8], is_last: bool, to: &mut Found) -> Result<(), ReadError> {
        let mut lines = Vec::new();
        let fed = self.lines.feed(bytes, is_last, &mut lines);
        let fed = lines.iter().try_for_each(|line| self.take_line(line)).and(fed);
        if is_last && fed.is_ok() {
            self.close();
            // Where nothing opens a battle, a battle may print nothing at all.
            if self.recogniser.opening.is_none() && !self.has_found && self.skipped == 0 {
                self.open(1, Names::default());
                self.close();
            }
        }
        to.append(&mut self.found);
        fed.and(if is_last && !self.has_found { Err(ReadError::NoBattle) } else { Ok(()) })
    }

    /// How many lines stood between battles and were none of a battle's, such as titles.
    #[doc(hidden)]
    pub fn skipped_lines(&self) -> usize {
        self.skipped
    }

    /// The log's encoding, if that is not Unicode.
    #[doc(hidden)]
    pub fn guess(&self) -> Option<Guess> {
        self.lines.decoder.guess()
    }

    /// Whether a line is the game's opening line, with any names in it.
    #[doc(hidden)]
    pub fn opens_battle(&self, line: &str) -> bool {
        [true, false].iter().any(|&known| self.recogniser.find_opening(line, known).is_some())
    }

    /// Reads a whole log that has been decoded already.
    #[doc(hidden)]
    pub fn read_lines(&mut self, lines: &[TextLine]) -> Result<Found, ReadError> {
        (self.prefix, self.pinned) = Default::default();
        lines.iter().try_for_each(|line| self.take_line(line))?;
        self.close();
        Ok(std::mem::take(&mut self.found))
    }

    fn take_line(&mut self, line: &TextLine) -> Result<(), ReadError> {
        let (number, whole) = (line.number, line.text.as_str());
        let (text, sense) = self.without_prefix(whole);
        let is_fighting = matches!(&self.state, State::In(open) if !open.last.closes);
        if let Some((before, name)) = terrain_line(text).filter(|_| sense.is_none()) {
            if let Some(sense) = self.recogniser.talk(before) {
                self.add(number, before, Some(sense))?;
            }
            let unusable = |unknown| Err(Unusable::UnknownTerrain { line: number, unknown });
            self.pinned = self.game.terrain(name).map_err(|it| self.give(unusable(it))).ok();
            return Ok(());
        }
        if sense.is_none() && self.recogniser.is_running(text) {
            self.close();
        }
        let opening = self.recogniser.find_opening(whole, true);
        let opening = opening
            .or_else(|| self.recogniser.find_opening(whole, false).filter(|_| sense.is_none()));
        if let Some((start, names)) = opening {
            let (before, text) = whole.split_at(start);
            // Logs that were joined without a line end have one battle's last line before it.
            let last = self.prefix.strip(before).filter(|_| matches!(self.state, State::In(_)));
            let last = last.and_then(|last| Some((last, self.recogniser.after_talk(last, true)?)));
            let follows_ending = last.is_some_and(|(_, (_, sense))| sense.closes);
            if sense.is_none() || follows_ending || start == 0 && !is_fighting {
                let mut prefix = before;
                if let Some((last, (rest, sense))) = last {
                    self.add(number, &last[..last.len() - rest.len()], Some(sense))?;
                    prefix = rest;
                }
                self.prefix = Prefix::of(prefix);
                self.open(number, names);
                return self.add(number, text, Some(Sense::default()));
            }
        }
        let opens = match sense {
            None => self.recogniser.misworded_opening(text, is_fighting),
            Some(_) => (self.recogniser.opening.is_none() && !is_fighting).then(Names::default),
        };
        opens.into_iter().for_each(|names| self.open(number, names));
        if sense.is_none()
            && is_fighting
            && let Some((ending, sense)) = self.recogniser.ending_before_glue(text)
            && self.is_in_place(sense)
        {
            self.add(number, ending, Some(sense))?;
            return self.add(number, &text[ending.len()..], None);
        }
        self.add(number, text, sense)
    }

    /// A line without the prefix that its battle's lines share, and its sense if it is a message.
    fn without_prefix<'t>(&self, line: &'t str) -> (&'t str, Option<Sense>) {
        let as_talk = |text: &'t str| {
            // Where messages share lines, another program's line may start as one does.
            let is_meant = |&sense: &Sense| {
                sense.announces
                    || self.recogniser.later_messages(text).is_some()
                    || sense.follows && self.is_in_place(sense)
                    || self.recogniser.creatures_in(text).next().is_some()
            };
            Some((text, Some(self.recogniser.talk(text).filter(is_meant)?)))
        };
        let within = || {
            as_talk(self.recogniser.talk_within(line)?)
                .filter(|(_, sense)| sense.is_some_and(|sense| self.is_in_place(sense)))
        };
        if self.prefix.is_empty() {
            return as_talk(line).unwrap_or((line, None));
        }
        match self.prefix.strip(line) {
            Some(rest) => as_talk(rest).or_else(|| as_talk(line)).unwrap_or((rest, None)),
            // A logger's prefix can vary in form, with the thread or the class that printed.
            None => as_talk(line).or_else(within).unwrap_or((line, None)),
        }
    }

    /// Whether a message that is only a part of its line can stand here. `Drawing the map` has no
    /// `Draw` in it, unless a draw is being told.
    fn is_in_place(&self, sense: Sense) -> bool {
        match self.state {
            _ if !sense.follows => true,
            State::In(OpenBattle { last, .. }) => last.ends && last.draws == sense.draws,
            State::Between => false,
            State::Passing => true,
        }
    }

    fn open(&mut self, first_line: usize, names: Names) {
        self.close();
        let terrain = self.pinned.take();
        self.recogniser.has_teams = self.recogniser.hides_bench;
        let creature = |side| names[side].map(|name| self.game.creature(name)).transpose();
        match Side::BOTH.map(creature) {
            [Ok(player), Ok(enemy)] => {
                let creatures = BySide { player, enemy };
                let battle = LoggedBattle { creatures, terrain, first_line, ..Default::default() };
                self.state = State::In(OpenBattle { battle, ..OpenBattle::default() });
            }
            [Err(unknown), _] | [_, Err(unknown)] => {
                self.pass(Unusable::UnknownCreature { line: first_line, unknown })
            }
        }
    }

    fn add(&mut self, number: usize, text: &str, sense: Option<Sense>) -> Result<(), ReadError> {
        if text.is_empty() {
            return Ok(());
        }
        if sense.is_none() && matches!(&self.state, State::In(open) if open.last.closes) {
            self.close();
        }
        let Sense { closes, draws, breaks, announces, .. } = sense.unwrap_or_default();
        match &mut self.state {
            State::In(OpenBattle { battle, bytes, last, is_under_way }) => {
                *bytes += text.len() + if sense.is_some() { size_of::<LogLine>() } else { 200 };
                if *bytes > limits::LOG_BATTLE {
                    return Err(ReadError::LongBattle { line: battle.first_line });
                }
                // A program may name the terrain just after its opening line.
                battle.terrain = battle.terrain.or(self.pinned.take_if(|_| sense.is_some()));
                if !*is_under_way && battle.benched.len() < 2 * limits::TEAM {
                    let benched = match sense {
                        Some(_) => self.recogniser.benched(text),
                        None => Vec::from_iter(self.recogniser.misworded_bench(text)),
                    };
                    *is_under_way = announces && benched.is_empty();
                    self.recogniser.has_teams |= !benched.is_empty();
                    battle.benched.extend(benched);
                }
                let mut line = LogLine { number, text: text.to_owned(), ..LogLine::default() };
                match sense.and_then(|_| self.recogniser.later_messages(text)) {
                    _ if sense.is_some() && battle.lines.is_empty() => {}
                    Some(starts) => line.starts = starts,
                    None => self.recogniser.judge_odd(&mut line, battle, sense.is_some()),
                }
                // Where messages share lines, only the first on each has been told apart.
                battle.has_break |= breaks || self.recogniser.shares_lines;
                battle.has_draw |= draws;
                *last = sense.unwrap_or(*last);
                battle.lines.push(line);
            }
            State::Between if sense.is_some() || self.recogniser.hides_action(text) => {
                self.pass(Unusable::NoOpening { line: number, text: text.to_owned() });
            }
            State::Between => self.skipped += 1,
            State::Passing if closes => self.state = State::Between,
            State::Passing => {}
        }
        Ok(())
    }

    fn close(&mut self) {
        if let State::In(open) = std::mem::replace(&mut self.state, State::Between) {
            self.give(Ok(open.battle));
        }
    }

    fn pass(&mut self, why: Unusable) {
        self.give(Err(why));
        self.state = State::Passing;
    }

    fn give(&mut self, found: Result<LoggedBattle, Unusable>) {
        self.found.push(found);
        self.has_found = true;
    }
}

/// What stands before `# terrain: NAME` in a line, and the name.
pub fn terrain_line(line: &str) -> Option<(&str, &str)> {
    let (before, remark) = line.rsplit_once('#')?;
    let (word, name) = remark.split_once([':', '='])?;
    word.trim().eq_ignore_ascii_case("terrain").then_some((before.trim_end(), name.trim()))
}
